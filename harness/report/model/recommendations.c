/* Writes the answer for generated strings: which strategy (string implementation) to use for which work, by
 * how much it wins there, and why. A use is a range of lengths, or an input, at which a strategy leads a
 * workload. */
#include "analysis/recommendations.h"

#include <math.h>

#include "analysis/averages.h"
#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/leaders.h"

/* These keep the answer to a default run within one screen. A line of a terminal holds at least LINE_WIDTH
 * characters after wrapping. */
static const guint most_recommendations[SL_CRITERION_COUNT] = {[SL_BY_TIME] = 4, [SL_BY_MEMORY] = 2};
static const int most_lines[SL_CRITERION_COUNT] = {[SL_BY_TIME] = 13, [SL_BY_MEMORY] = 6};
enum { LINE_WIDTH = 90 };

/* A range of leads whose ends differ by more than this factor is given with its median. */
enum { WIDE_RANGE = 2 };
enum { WIDEST_LIST_BY_LENGTH = 80, WIDEST_LIST_OF_OTHERS = 45 };

/* The work that one recommendation names, and the gaps in just that work. */
typedef struct named_work {
    GString *words; /* such as "strings of 8 to 23 bytes: joining. Also use it for counting words" */
    GArray *gaps, *gaps_to_standard;
    const sl_lead *heaviest;
    double uncertainty; /* as in sl_lead */
} named_work;

static void clear_named_work(named_work *work)
{
    g_string_free(work->words, TRUE);
    g_array_unref(work->gaps);
    g_array_unref(work->gaps_to_standard);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(named_work, clear_named_work)

/* Returns how many uses with the same lengths it would take to cover a whole workload. */
static guint count_possible_uses(const GPtrArray *map, const char *workload)
{
    guint count = 0;
    for (guint i = 0; i < map->len; i++) {
        const sl_map_row *const row = map->pdata[i];
        if (row->workload == workload)
            count += row->has_length ? 1 : row->groups->len;
    }
    return count;
}

static bool covers_workload(const GPtrArray *map, const GArray *uses, const char *workload)
{
    guint count = 0;
    for (guint i = 0; i < uses->len; i++)
        count += g_array_index(uses, sl_use, i).row->workload == workload;
    return count == count_possible_uses(map, workload);
}

static void add_use(named_work *work, sl_use use)
{
    sl_append_gaps(work->gaps, use.lead, sl_rival_of(use.lead));
    sl_append_gaps(work->gaps_to_standard, use.lead, SL_STANDARD);
    work->heaviest = work->heaviest ? work->heaviest : use.lead;
    work->uncertainty = MAX(work->uncertainty, use.lead->uncertainty);
}

static void add_uses_of_workload(named_work *work, const GArray *uses, const char *workload)
{
    for (guint i = 0; i < uses->len; i++)
        if (g_array_index(uses, sl_use, i).row->workload == workload)
            add_use(work, g_array_index(uses, sl_use, i));
}

/* Adds an activity to the list if it is the first, or if it fits in what is left of `*width`. */
static bool add_activity(GPtrArray *activities, const char *activity, int *width)
{
    if (activities->len > 0 && sl_text_width(activity) > *width)
        return false;
    *width -= sl_text_width(activity) + (int)strlen(", ");
    sl_names_add(activities, activity);
    return true;
}

/* Names as many of the uses' workloads as fit in `width` characters, and at least one. The workloads that the
 * uses cover at all their settings come first. Of any other workload, only the heaviest use is named. */
static void name_uses(named_work *work, const sl_report *report, const GArray *uses, int width)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) partial_uses = g_array_new(FALSE, FALSE, sizeof(sl_use));
    g_autoptr(GPtrArray) activities = g_ptr_array_new();
    for (guint i = 0; i < uses->len; i++) {
        const sl_use use = g_array_index(uses, sl_use, i);
        const char *const workload = use.row->workload;
        if (!g_hash_table_add(seen, (gpointer)workload))
            continue;
        if (!covers_workload(report->map, uses, workload))
            g_array_append_val(partial_uses, use);
        else if (add_activity(activities, sl_describe_activity(report->results, workload), &width))
            add_uses_of_workload(work, uses, workload);
    }
    for (guint i = 0; i < partial_uses->len; i++) {
        const sl_use use = g_array_index(partial_uses, sl_use, i);
        const sl_group *const group = use.lead->groups->pdata[0];
        const char *const activity = use.row->has_length ? sl_describe_work(report->results, group)
                                                         : sl_describe_case(report->results, group);
        if (add_activity(activities, activity, &width))
            add_use(work, use);
    }
    g_string_append(work->words, sl_list_names(activities, G_MAXUINT));
}

static named_work name_work(const sl_report *report, const sl_recommendation *recommendation)
{
    named_work work = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(sl_gap)),
                       g_array_new(FALSE, FALSE, sizeof(sl_gap)), .uncertainty = 1};
    if (recommendation->by_length->len > 0) {
        const sl_use first = g_array_index(recommendation->by_length, sl_use, 0);
        const char *const place = sl_use_covers_all_lengths(first) ? "every length measured"
                                                                   : sl_describe_place(first.lead->groups);
        const bool is_mix = isnan(sl_group_length(first.lead->groups->pdata[0]));
        g_string_append_printf(work.words, is_mix ? "%s: " : "strings of %s: ", place);
        name_uses(&work, report, recommendation->by_length, WIDEST_LIST_BY_LENGTH);
        if (recommendation->others->len > 0)
            g_string_append_printf(work.words, ". Also use %s for ",
                                   recommendation->leaders->len > 1 ? "them" : "it");
    }
    name_uses(&work, report, recommendation->others, WIDEST_LIST_OF_OTHERS);
    return work;
}

/* Returns "the next best", and its name too if it is the same strategy in every gap. */
static const char *name_rival(const named_work *work)
{
    const char *const role = work->heaviest->leaders->len == 1         ? "next best"
                             : work->heaviest->criterion == SL_BY_TIME ? "slowest"
                                                                       : "largest";
    const char *const rival = g_array_index(work->gaps, sl_gap, 0).behind->strategy;
    for (guint i = 1; i < work->gaps->len; i++)
        if (g_array_index(work->gaps, sl_gap, i).behind->strategy != rival)
            return sl_intern_printf("the %s", role);
    return sl_intern_printf("%s, the %s", sl_strategy_in_sentence(rival), role);
}

static double median_ratio(const GArray *gaps)
{
    g_autofree double *ratios = g_new(double, gaps->len);
    for (guint i = 0; i < gaps->len; i++)
        ratios[i] = g_array_index(gaps, sl_gap, i).ratio.median;
    return sl_quantile(ratios, gaps->len, 0.5);
}

static void append_margins(sl_node *text, const named_work *work, sl_criterion criterion)
{
    const bool is_tie = work->heaviest->leaders->len > 1, is_time = criterion == SL_BY_TIME;
    const char *const than = is_time ? "as" : "than", *const rival = name_rival(work);
    if (is_tie && work->uncertainty > 1 + SL_MARGIN)
        sl_append_text(text, " The noise hides their order, and they may differ by %.0f%%.",
                       ceil(100 * (work->uncertainty - 1)));
    sl_append_text(text, " In that work %s %s %s %s",
                   is_tie ? (is_time ? "they are" : "they need") : (is_time ? "it is" : "it needs"),
                   sl_describe_margin(criterion, sl_margin_of(work->gaps)), than, rival);
    const sl_margin margin = sl_margin_of(work->gaps);
    if (is_time && margin.most > WIDE_RANGE * margin.least && work->gaps->len > 2)
        sl_append_text(text, " (typically %s)", sl_rounded(median_ratio(work->gaps)).text);
    if (work->gaps_to_standard->len > 0 && !g_str_has_prefix(rival, "std::string"))
        sl_append_text(text, ", and %s %s std::string",
                       sl_describe_margin(criterion, sl_margin_of(work->gaps_to_standard)), than);
    sl_append_text(text, ".");
}

/* Returns how many lines the recommendation may take in a terminal. */
static int add_recommendation(sl_node *list, const sl_report *report, const named_work *work)
{
    const sl_criterion criterion = work->heaviest->criterion;
    const sl_gap gap = sl_typical_gap(work->gaps);
    const bool is_tie = work->heaviest->leaders->len > 1;
    sl_node *const text = sl_add_text(list, SL_NODE_BULLET, "Use ");
    sl_add_text(text, SL_NODE_BOLD, "%s", sl_strategy_in_sentence(sl_name_leaders(work->heaviest)));
    sl_append_text(text, " for %s.", work->words->str);
    append_margins(text, work, criterion);
    sl_append_text(text, " %s", sl_state_main_cause(report->results, gap, is_tie));
    for (guint i = 0; criterion == SL_BY_MEMORY && i < work->gaps->len; i++)
        if (sl_append_garbage_note(text, g_array_index(work->gaps, sl_gap, i).ahead))
            break;
    g_autofree char *words = sl_node_plain_text(text);
    return (sl_text_width(words) + LINE_WIDTH - 1) / LINE_WIDTH;
}

/* Returns the groups of generated strings in which strategies could be compared. */
static GPtrArray *list_generated_groups(const GPtrArray *map)
{
    GPtrArray *const found = g_ptr_array_new();
    for (guint r = 0; r < map->len; r++) {
        const GPtrArray *const groups = ((const sl_map_row *)map->pdata[r])->groups;
        for (guint i = 0; i < groups->len; i++)
            if (!sl_group_has_own_input(groups->pdata[i]) && sl_count_successful_cells(groups->pdata[i]) > 1)
                g_ptr_array_add(found, groups->pdata[i]);
    }
    return found;
}

static char *settings_key(const sl_group *group)
{
    g_autofree char *settings = sl_format_common_settings(group);
    return g_strconcat(settings, group->host, NULL);
}

/* Names the strategy that is clearly the fastest on average, if there is one and every strategy ran
 * everywhere, with one allocator on one machine. The mean depends on the choice of work far more than on
 * noise, so it gets no interval. */
static void add_single_choice(sl_node *parent, const sl_results *results, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups), settings = sl_partition(groups, settings_key);
    for (guint i = 0; i < groups->len; i++)
        if (settings->len > 1 || sl_count_successful_cells(groups->pdata[i]) < strategies->len)
            return;
    g_auto(sl_average_lead) lead = sl_find_average_lead(groups, SL_BY_TIME);
    if (lead.leaders->len != 1)
        return;
    sl_node *const text =
        sl_add_text(parent, SL_NODE_PARAGRAPH, "If you pick one kind of string for everything, use ");
    sl_add_text(text, SL_NODE_BOLD, "%s", sl_strategy_in_sentence(lead.leaders->pdata[0]));
    sl_append_text(text, ". On average over %s cases it is %s", sl_whole(groups->len).text,
                   sl_describe_ratio(SL_BY_TIME, (sl_estimate){lead.next_best.ratio.median, NAN, NAN},
                                     sl_intern_printf("the next best, %s",
                                                      sl_strategy_in_sentence(lead.next_best.strategy))));
    sl_gap worst = {0};
    for (guint i = 0; i < strategies->len; i++) {
        const sl_gap gap =
            sl_find_widest_gap(groups, SL_BY_TIME, strategies->pdata[i], lead.leaders->pdata[0]);
        worst = gap.ratio.median > worst.ratio.median ? gap : worst;
    }
    if (worst.ahead && sl_ratio_verdict(worst.ratio) == SL_SLOWER)
        sl_append_text(text, ". At worst, %s, it takes %s times as long as %s",
                       sl_describe_case(results, worst.ahead->group), sl_rounded(worst.ratio.median).text,
                       sl_strategy_in_sentence(worst.ahead->strategy));
    sl_append_text(text, ".");
}

static const char *explain_lack_of_recommendations(const GPtrArray *map, sl_criterion criterion)
{
    bool was_compared = false, omits_garbage = false;
    for (guint r = 0; r < map->len; r++) {
        const GPtrArray *const leads = ((const sl_map_row *)map->pdata[r])->leads[criterion];
        for (guint i = 0; i < leads->len; i++) {
            const sl_lead *const lead = leads->pdata[i];
            was_compared |= lead->outcome == SL_WIN || lead->outcome == SL_TIE;
            omits_garbage |= lead->outcome == SL_WIN && lead->omits_garbage;
        }
    }
    return criterion == SL_BY_TIME ? "This run cannot tell which strategy is fastest."
           : omits_garbage         ? "The only wins in memory leave out garbage, which can double the memory."
           : was_compared          ? "No one strategy needs clearly the least memory."
                                   : "The strategies' memory cannot be compared in this work.";
}

void sl_add_recommendations(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) groups = list_generated_groups(report->map);
    for (sl_criterion criterion = 0; groups->len > 0 && criterion < SL_CRITERION_COUNT; criterion++) {
        g_autoptr(GPtrArray) recommendations = sl_recommend(report->map, criterion);
        const bool is_time = criterion == SL_BY_TIME;
        if (recommendations->len == 0) {
            sl_add_text(parent, SL_NODE_PARAGRAPH, "%s",
                        explain_lack_of_recommendations(report->map, criterion));
            continue;
        }
        if (is_time && recommendations->len > 1)
            add_single_choice(parent, report->results, groups);
        sl_add_text(parent, SL_NODE_PARAGRAPH, is_time ? "For speed:" : "For the least memory:");
        sl_node *const list = sl_add_node(parent, SL_NODE_BULLETS, NULL);
        int lines = 0;
        for (guint i = 0; i < MIN(recommendations->len, most_recommendations[criterion]); i++) {
            g_auto(named_work) work = name_work(report, recommendations->pdata[i]);
            lines += add_recommendation(list, report, &work);
            if (i > 0 && lines > most_lines[criterion])
                g_ptr_array_remove_index(list->children, list->children->len - 1);
        }
    }
}

void sl_explain_recommendations(sl_node *entries, const sl_report *report)
{
    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++) {
        g_autoptr(GPtrArray) recommendations = sl_recommend(report->map, criterion);
        for (guint i = 0; i < MIN(recommendations->len, most_recommendations[criterion]); i++) {
            g_auto(named_work) work = name_work(report, recommendations->pdata[i]);
            const sl_gap gap = sl_typical_gap(work.gaps);
            sl_add_explanation(entries, report->results, gap);
            if (work.gaps_to_standard->len > 0 && !g_str_equal(gap.behind->strategy, SL_STANDARD_STRING))
                sl_add_explanation(entries, report->results, sl_typical_gap(work.gaps_to_standard));
        }
    }
}
