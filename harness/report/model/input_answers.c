/* Writes the answer for each of the user's own inputs (data files): which strategy (string implementation) is
 * the fastest and which the smallest, on average over the workloads, against std::string and the next best.
 */
#include <math.h>

#include "analysis/averages.h"
#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/leaders.h"

enum { MAX_NAMED_LEADERS = 4, MAX_NAMES = 6 };

/* Results with different allocators or machines are never averaged together. */
static char *own_input_key(const sl_group *group)
{
    g_autofree char *settings = sl_format_common_settings(group);
    return sl_group_has_own_input(group) ? g_strjoin("\n", sl_group_input(group), settings, group->host, NULL)
                                         : NULL;
}

static void add_heading(sl_node *parent, const sl_results *results, const GPtrArray *groups)
{
    const sl_group *const first = groups->pdata[0];
    g_autoptr(GPtrArray) activities = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        sl_names_add(activities,
                     sl_describe_activity(results, ((const sl_group *)groups->pdata[i])->workload));
    g_autofree char *settings = sl_format_common_settings(first);
    sl_node *const heading = sl_add_text(parent, SL_NODE_PARAGRAPH, "On the input ");
    sl_add_text(heading, SL_NODE_BOLD, "%s", sl_group_input(first));
    sl_append_text(heading, "%s%s%s%s, ", *settings ? " with" : "", settings,
                   sl_has_several_hosts(results->groups) ? " on " : "",
                   sl_has_several_hosts(results->groups) ? first->host : "");
    if (groups->len > 1)
        sl_append_text(heading, "averaged over %u cases of ", groups->len);
    sl_append_text(heading, "%s%s:", groups->len > 1 ? "" : "for ", sl_list_names(activities, MAX_NAMES));
}

static void append_leaders(sl_node *text, const sl_average_lead *lead, sl_criterion criterion)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < lead->leaders->len; i++)
        g_ptr_array_add(names, (gpointer)sl_strategy_in_sentence(lead->leaders->pdata[i]));
    sl_append_text(text, criterion == SL_BY_TIME ? "For speed, use " : "For the least memory, use ");
    sl_add_text(text, SL_NODE_BOLD, "%s", sl_list_choices(names, MAX_NAMED_LEADERS));
    sl_append_text(text, names->len == 1           ? "."
                         : criterion == SL_BY_TIME ? ": this run cannot tell which is faster."
                                                   : ", which are within 2%% of each other.");
}

static void append_margins(sl_node *text, const sl_average_lead *lead, sl_criterion criterion)
{
    const bool has_other = lead->next_best.strategy && lead->next_best.strategy != lead->standard.strategy;
    const bool has_standard =
        lead->standard.strategy &&
        (criterion == SL_BY_TIME || !sl_names_have(lead->leaders, lead->standard.strategy));
    if (!has_other && !has_standard)
        return;
    sl_append_text(text, " %s %s ",
                   lead->leaders->len > 1 ? sl_strategy_in_sentence(lead->leaders->pdata[0]) : "It",
                   criterion == SL_BY_TIME ? "is" : "needs");
    if (has_standard)
        sl_append_text(text, "%s%s", sl_describe_ratio(criterion, lead->standard.ratio, "std::string"),
                       has_other ? ", and " : "");
    if (has_other)
        sl_append_text(text, "%s",
                       sl_describe_ratio(criterion, lead->next_best.ratio,
                                         sl_intern_printf("the next best, %s", lead->next_best.strategy)));
    sl_append_text(text, ".");
}

/* Returns whether the best strategy clearly beats the other one, so that there is something to explain. */
static bool is_beaten(const sl_average_lead *lead, sl_average_gap other)
{
    return other.strategy && other.widest.behind && !sl_names_have(lead->leaders, other.strategy);
}

static void append_cause(sl_node *text, const sl_results *results, sl_gap widest, bool names_case,
                         bool names_leader)
{
    const sl_group *const group = widest.ahead->group;
    if (names_case)
        sl_append_text(text, " The widest lead over %s is in %s.",
                       sl_strategy_in_sentence(widest.behind->strategy),
                       (sl_group_has_length(group) ? sl_describe_case : sl_describe_work)(results, group));
    sl_append_text(text, " %s", sl_state_main_cause(results, widest, names_leader));
}

static void add_answer(sl_node *list, const sl_results *results, const GPtrArray *groups,
                       sl_criterion criterion)
{
    g_auto(sl_average_lead) lead = sl_find_average_lead(groups, criterion);
    if (lead.leaders->len == 0)
        return;
    sl_node *const text = sl_add_node(list, SL_NODE_BULLET, NULL);
    append_leaders(text, &lead, criterion);
    append_margins(text, &lead, criterion);
    const sl_average_gap other = is_beaten(&lead, lead.standard) ? lead.standard : lead.next_best;
    if (is_beaten(&lead, other))
        append_cause(text, results, other.widest, groups->len > 1, lead.leaders->len > 1);
    for (guint i = 0; criterion == SL_BY_MEMORY && i < groups->len; i++)
        if (sl_append_garbage_note(text, sl_timed_cell(groups->pdata[i], lead.leaders->pdata[0])))
            break;
    if (lead.passed_over)
        sl_append_text(
            text,
            " %s averages less, but some of its figures leave out garbage, which can double its memory.",
            lead.passed_over);
}

static void add_left_out(sl_node *list, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups), left_out = g_ptr_array_new();
    for (guint s = 0; s < strategies->len; s++)
        for (guint i = 0; i < groups->len; i++)
            if (!sl_timed_cell(groups->pdata[i], strategies->pdata[s]))
                sl_names_add(left_out, strategies->pdata[s]);
    if (left_out->len > 0)
        sl_add_text(list, SL_NODE_BULLET, "%s %s no average, for lack of a result in some case.",
                    sl_list_names(left_out, MAX_NAMES), left_out->len > 1 ? "have" : "has");
    else if (list->children->len == 0)
        sl_add_text(list, SL_NODE_BULLET, "Only one strategy ran on it.");
}

void sl_add_input_answers(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) inputs = sl_partition(report->results->groups, own_input_key);
    for (guint i = 0; i < inputs->len; i++) {
        g_autoptr(GPtrArray) groups = sl_timed_groups(inputs->pdata[i]);
        if (groups->len == 0)
            continue;
        add_heading(parent, report->results, groups);
        sl_node *const list = sl_add_node(parent, SL_NODE_BULLETS, NULL);
        for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
            add_answer(list, report->results, groups, criterion);
        add_left_out(list, groups);
    }
}

void sl_explain_input_answers(sl_node *entries, const sl_report *report)
{
    g_autoptr(GPtrArray) inputs = sl_partition(report->results->groups, own_input_key);
    for (guint i = 0; i < inputs->len; i++) {
        for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++) {
            g_auto(sl_average_lead) lead = sl_find_average_lead(inputs->pdata[i], criterion);
            if (is_beaten(&lead, lead.next_best))
                sl_add_explanation(entries, report->results, lead.next_best.widest);
            if (is_beaten(&lead, lead.standard) && lead.standard.strategy != lead.next_best.strategy)
                sl_add_explanation(entries, report->results, lead.standard.widest);
        }
    }
}
