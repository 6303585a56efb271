/* Reports which values of a knob (a compile-time option of a strategy, or string implementation) gave the
 * least time and the least memory. A variant is the strategy built with one choice of values, and an
 * sl_variant_ranking ranks the variants on one workload, over several groups (sets of parameters). A
 * ranking's `family` is the name of the strategy. */
#include "analysis/knobs.h"

#include <math.h>

#include "analysis/averages.h"
#include "analysis/partition.h"
#include "report/model/leaders.h"

enum { MAX_NAMED_VARIANTS = 4, MAX_BRIEF_RANKINGS = 3, MAX_BRIEF_VARIANTS = 5, MAX_UNFOLDED_VARIANTS = 12 };

/* Returns a variant's name without the name of its strategy: "SSO_INLINE=39" for "sso:SSO_INLINE=39". */
static const char *knob_values_of(const sl_variant_ranking *ranking, const char *variant)
{
    const size_t len = strlen(ranking->family);
    return g_str_has_prefix(variant, ranking->family) && variant[len] == ':' ? variant + len + 1 : variant;
}

static const sl_standing *standing_by_time(const sl_variant_ranking *ranking, guint place)
{
    return &g_array_index(ranking->standings, sl_standing, place);
}

static const sl_standing *standing_by_memory(const sl_variant_ranking *ranking, guint place)
{
    return ranking->by_memory->pdata[place];
}

/* Returns "counting words", "copying, averaged over 10 cases", and so on. */
static const char *describe_work(const sl_results *results, const sl_variant_ranking *ranking)
{
    const sl_group *const first = ranking->groups->pdata[0];
    if (ranking->groups->len == 1)
        return sl_describe_case(results, first);
    g_autofree char *scenario = sl_scenario_label(first, sl_has_several_hosts(results->groups));
    const char *const settings = scenario + strlen(first->workload);
    return sl_intern_printf("%s%s%s (averaged over %u cases)", sl_describe_activity(results, first->workload),
                            *settings ? " with" : "", settings, ranking->groups->len);
}

static sl_estimate invert(sl_estimate ratio)
{
    return (sl_estimate){1 / ratio.median, 1 / ratio.high, 1 / ratio.low};
}

/* A second measurement may have reversed the order of the first two. */
static void append_first_two(sl_node *text, const sl_variant_ranking *ranking)
{
    const bool was_overtaken = ranking->over_second.median > 1;
    const char *const faster = knob_values_of(ranking, sl_variant_name_at_rank(ranking, was_overtaken));
    const char *const slower = knob_values_of(ranking, sl_variant_name_at_rank(ranking, !was_overtaken));
    const sl_estimate ratio = was_overtaken ? ranking->over_second : invert(ranking->over_second);
    const sl_verdict verdict = sl_ratio_verdict(ratio);
    sl_append_text(text, "Speed: %s is %s%s.", faster,
                   sl_describe_ratio(SL_BY_TIME, ratio, sl_intern_printf("the next best, %s", slower)),
                   verdict == SL_SLOWER ? ""
                   : isnan(ratio.low)   ? ", but there are too few rounds to be sure"
                                        : ", so neither is clearly faster");
}

static void append_ratio_to_baseline(sl_node *text, const sl_variant_ranking *ranking)
{
    const char *const baseline = ((const sl_group *)ranking->groups->pdata[0])->baseline,
                      *const first = sl_variant_name_at_rank(ranking, 0);
    if (baseline != first && baseline != sl_variant_name_at_rank(ranking, 1) &&
        (baseline == ranking->family ? sl_ratio_verdict(ranking->over_baseline) == SL_FASTER
                                     : !isnan(ranking->over_baseline.median)))
        sl_append_text(text, " %s is %s.", knob_values_of(ranking, first),
                       sl_describe_ratio(SL_BY_TIME, invert(ranking->over_baseline),
                                         baseline == ranking->family
                                             ? sl_intern_printf("the default %s", baseline)
                                             : sl_strategy_in_sentence(baseline)));
}

/* Returns the gap that explains a clear win over the second fastest, or else a blank one. */
static sl_gap find_gap_in_time(const sl_variant_ranking *ranking)
{
    if (sl_ratio_verdict(ranking->over_second) != SL_FASTER)
        return (sl_gap){0};
    return sl_find_widest_gap(ranking->groups, SL_BY_TIME, sl_variant_name_at_rank(ranking, 0),
                              sl_variant_name_at_rank(ranking, 1));
}

static sl_gap find_gap_in_memory(const sl_variant_ranking *ranking)
{
    if (ranking->smallest == ranking->by_memory->len)
        return (sl_gap){0};
    return sl_find_widest_gap(ranking->groups, SL_BY_MEMORY, standing_by_memory(ranking, 0)->strategy,
                              standing_by_memory(ranking, ranking->smallest)->strategy);
}

static void append_fastest_variant(sl_node *text, const sl_results *results,
                                   const sl_variant_ranking *ranking)
{
    append_first_two(text, ranking);
    const sl_gap gap = find_gap_in_time(ranking);
    if (gap.behind)
        sl_append_text(text, " %s", sl_state_main_cause(results, gap, false));
    if (ranking->needs_recheck)
        sl_append_text(text, ranking->was_rechecked
                                 ? " These two were timed again, to rule out luck."
                                 : " These two were not measured again, so the lead may be luck.");
    append_ratio_to_baseline(text, ranking);
    g_autoptr(GPtrArray) not_slower = g_ptr_array_new();
    for (guint i = 2; i < ranking->standings->len; i++)
        if (standing_by_time(ranking, i)->may_be_fastest &&
            !isnan(standing_by_time(ranking, i)->over_leader.low))
            g_ptr_array_add(not_slower,
                            (gpointer)knob_values_of(ranking, sl_variant_name_at_rank(ranking, i)));
    if (not_slower->len > 0)
        sl_append_text(text, " %s may be as fast.", sl_list_names(not_slower, MAX_NAMED_VARIANTS));
    if (ranking->beaten_in)
        sl_append_text(text, " Another value is faster in %u of the %u cases.", ranking->beaten_in,
                       ranking->groups->len);
}

static void append_smallest_variant(sl_node *text, const sl_results *results,
                                    const sl_variant_ranking *ranking)
{
    const sl_gap gap = find_gap_in_memory(ranking);
    if (!gap.behind) {
        sl_append_text(text, ranking->by_memory->len ? "Memory: all need about the same."
                                                     : "Memory: it is not known.");
        return;
    }
    const sl_standing *const least = standing_by_memory(ranking, 0),
                             *const next = standing_by_memory(ranking, ranking->smallest),
                             *const largest = standing_by_memory(ranking, ranking->by_memory->len - 1);
    const double ratio = next->peak_heap_bytes / least->peak_heap_bytes;
    sl_append_text(text, "Memory: %s needs the least, %s. %s", knob_values_of(ranking, least->strategy),
                   sl_describe_ratio(SL_BY_MEMORY, (sl_estimate){ratio, ratio, ratio},
                                     knob_values_of(ranking, next->strategy)),
                   sl_state_main_cause(results, gap, false));
    sl_append_garbage_note(text, gap.ahead);
    g_autoptr(GPtrArray) as_small = g_ptr_array_new();
    for (guint i = 1; i < ranking->smallest; i++)
        g_ptr_array_add(as_small,
                        (gpointer)knob_values_of(ranking, standing_by_memory(ranking, i)->strategy));
    if (as_small->len > 0)
        sl_append_text(text, " %s need%s about as little.", sl_list_names(as_small, MAX_NAMED_VARIANTS),
                       as_small->len > 1 ? "" : "s");
    if (largest != next && least->peak_heap_bytes > 0)
        sl_append_text(text, " The largest, %s, needs %s.", knob_values_of(ranking, largest->strategy),
                       sl_more_or_less(largest->peak_heap_bytes / least->peak_heap_bytes));
}

static void add_best_values(sl_node *parent, const sl_results *results, const sl_variant_ranking *ranking)
{
    const sl_verdict verdict = sl_ratio_verdict(ranking->over_second);
    sl_node *const heading =
        sl_add_text(parent, SL_NODE_PARAGRAPH, "For %s, use ", describe_work(results, ranking));
    const char *const chosen = sl_choose_variant(ranking),
                      *const code = sl_manifest_find_strategy(results->manifest, chosen)->sha256;
    sl_add_text(heading, SL_NODE_BOLD, "%s", knob_values_of(ranking, chosen));
    if (code && code == sl_manifest_find_strategy(results->manifest, ranking->family)->sha256)
        sl_append_text(heading, " (the default)");
    if (verdict == SL_FASTER || verdict == SL_SLOWER)
        sl_append_text(heading, ", the fastest of %u builds of %s.", ranking->standings->len,
                       ranking->family);
    else
        sl_append_text(heading, ". None of the %u builds of %s is clearly faster than that%s.",
                       ranking->standings->len, ranking->family,
                       ranking->by_memory->len ? ", and of those that are as fast it needs the least memory"
                                               : "");
    if (ranking->left_out)
        sl_append_text(heading, " Another %u lack a result.", ranking->left_out);
    sl_node *const list = sl_add_node(parent, SL_NODE_BULLETS, NULL);
    append_fastest_variant(sl_add_node(list, SL_NODE_BULLET, NULL), results, ranking);
    append_smallest_variant(sl_add_node(list, SL_NODE_BULLET, NULL), results, ranking);
}

/* The answer, which is built from the map, shows only the first few rankings. */
static guint count_shown(const sl_report *report, const GPtrArray *rankings)
{
    return report->map ? MIN(rankings->len, MAX_BRIEF_RANKINGS) : rankings->len;
}

void sl_add_best_knob_values(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) rankings = sl_rank_variants(report->results);
    for (guint i = 0; i < count_shown(report, rankings); i++)
        add_best_values(parent, report->results, rankings->pdata[i]);
    if (count_shown(report, rankings) < rankings->len)
        sl_add_text(parent, SL_NODE_PARAGRAPH,
                    "The page and 'strlab report' give the best values for the other workloads.");
}

void sl_explain_best_knob_values(sl_node *entries, const sl_report *report)
{
    g_autoptr(GPtrArray) rankings = sl_rank_variants(report->results);
    for (guint i = 0; i < count_shown(report, rankings); i++) {
        const sl_gap gaps[] = {find_gap_in_time(rankings->pdata[i]), find_gap_in_memory(rankings->pdata[i])};
        for (size_t g = 0; g < G_N_ELEMENTS(gaps); g++)
            if (gaps[g].behind)
                sl_add_explanation(entries, report->results, gaps[g]);
    }
}

static sl_table *new_variant_table(const char *title)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_VARIANTS, title, "work");
    sl_table_add_columns(table, "build", "slowdown (95% interval)", "peak bytes", "relative memory", NULL);
    return table;
}

static void add_variant_rows(sl_table *table, const char *block, const sl_variant_ranking *ranking,
                             guint most)
{
    const double least = ranking->by_memory->len ? standing_by_memory(ranking, 0)->peak_heap_bytes : NAN;
    for (guint i = 0; i < MIN(ranking->standings->len, most); i++) {
        const sl_standing *const standing = standing_by_time(ranking, i);
        const double peak = standing->peak_heap_bytes;
        sl_table_add_row(table, block, standing->strategy);
        sl_table_add_rank(table, i == 0, standing->over_leader);
        sl_table_add_number(table, sl_whole(peak).text, peak, NULL);
        sl_table_add_number(table, sl_rounded(peak / least).text, peak / least, NULL);
    }
}

void sl_add_variant_table(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) rankings = sl_rank_variants(report->results);
    sl_table *const table = new_variant_table("The fastest builds, in the first timing");
    for (guint i = 0; i < count_shown(report, rankings); i++)
        add_variant_rows(table, describe_work(report->results, rankings->pdata[i]), rankings->pdata[i],
                         MAX_BRIEF_VARIANTS);
    sl_add_table(parent, table);
}

/* Adds the page's section on one workload's knobs, unless it would have neither tables nor main figures. */
static void add_knobs_of_workload(sl_node *parent, const sl_report *report, const char *workload,
                                  const GPtrArray *rankings)
{
    sl_node *const section = sl_add_node(parent, SL_NODE_SECTION, NULL);
    sl_add_text(section, SL_NODE_SUBHEADING, "%s", workload);
    sl_node *const sides = sl_add_node(section, SL_NODE_SIDE_BY_SIDE, NULL);
    sl_node *const tables = sl_add_node(sides, SL_NODE_COLUMN, NULL);
    for (guint i = 0; i < rankings->len; i++) {
        const sl_variant_ranking *const ranking = rankings->pdata[i];
        if (((const sl_group *)ranking->groups->pdata[0])->workload != workload)
            continue;
        add_best_values(tables, report->results, ranking);
        sl_table *const table =
            new_variant_table(sl_intern_printf("The builds of %s, in the first timing", ranking->family));
        add_variant_rows(table, "", ranking, G_MAXUINT);
        const sl_node_kind fold =
            ranking->standings->len <= MAX_UNFOLDED_VARIANTS ? SL_NODE_OPEN_FOLD : SL_NODE_FOLD;
        sl_add_table(sl_add_node(tables, fold, "Every build"), table);
    }
    const guint figures = sl_add_figures(
        sides, report, (sl_figure_place){.workload = workload, .is_of_knob = true, .is_main = true});
    sl_add_folded_figures(section, report, (sl_figure_place){.workload = workload, .is_of_knob = true});
    if (figures == 0 && tables->children->len == 0)
        g_ptr_array_remove(parent->children, section);
}

static bool any_knob_was_set(const sl_results *results)
{
    g_autoptr(GPtrArray) macros = sl_knob_names_of(results->groups);
    return macros->len > 0;
}

void sl_add_knobs_link(sl_node *parent, const sl_report *report)
{
    if (any_knob_was_set(report->results))
        sl_add_anchored_text(parent, SL_NODE_LINK, "knobs", "Options");
}

void sl_add_knobs_section(sl_node *parent, const sl_report *report)
{
    if (!any_knob_was_set(report->results))
        return;
    sl_add_anchored_text(parent, SL_NODE_HEADING, "knobs", "Compile-time options");
    sl_node *const key = sl_add_node(parent, SL_NODE_ASIDE, NULL);
    sl_add_text(key, SL_NODE_CODE, "strlab plot --x MACRO");
    sl_append_text(key, " draws any curves that are not here.");
    g_autoptr(GPtrArray) rankings = sl_rank_variants(report->results);
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(report->results->groups);
    for (guint i = 0; i < workloads->len; i++) {
        const sl_group *const first = ((const GPtrArray *)workloads->pdata[i])->pdata[0];
        add_knobs_of_workload(parent, report, first->workload, rankings);
    }
}
