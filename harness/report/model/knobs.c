/* Reports which values of a knob (a compile-time option of a strategy, or string implementation) gave the
 * least time and the least memory. A variant is the strategy built with one choice of values, and an
 * sl_variant_ranking ranks the variants on one workload, over several groups (sets of parameters). A
 * ranking's `family` is the name of the strategy. */
#include "analysis/knobs.h"
#include "analysis/estimates.h"

#include <math.h>

#include "analysis/partition.h"
#include "report/model/report.h"

enum { MAX_NAMED_VARIANTS = 4, MAX_BRIEF_RANKINGS = 3, MAX_UNFOLDED_VARIANTS = 12 };

/* Returns a variant's name without the name of its strategy: "SSO_INLINE=39" for "sso:SSO_INLINE=39". */
static const char *knob_values_of(const sl_variant_ranking *ranking, const char *variant)
{
    const size_t len = strlen(ranking->family);
    return g_str_has_prefix(variant, ranking->family) && variant[len] == ':' ? variant + len + 1 : variant;
}

static void append_what_was_ranked(sl_node *text, const sl_results *results,
                                   const sl_variant_ranking *ranking)
{
    g_autofree char *scenario =
        sl_scenario_label(ranking->groups->pdata[0], sl_has_several_hosts(results->groups));
    g_autofree char *weights = sl_describe_weights(ranking->groups);
    sl_append_text(text, "%u variants of %s on %s", ranking->standings->len, ranking->family, scenario);
    if (*weights)
        sl_append_text(text, ", by %s", weights);
    if (ranking->left_out)
        sl_append_text(text, "; %u more left out for lack of a time", ranking->left_out);
    sl_append_text(text, ".");
}

/* Appends `before` and then words such as "0.90x (0.88-0.93) the time of eager". */
static void append_time_ratio(sl_node *text, const char *before, sl_estimate ratio, const char *other)
{
    sl_append_text(text, "%s%sx", before, sl_rounded(ratio.median).text);
    if (!isnan(ratio.low))
        sl_append_text(text, " (%s-%s)", sl_rounded(ratio.low).text, sl_rounded(ratio.high).text);
    sl_append_text(text, " the time of %s", other);
}

/* Returns a space and a sentence on whether the fastest variant really beats the second. May return "". */
static const char *describe_lead_over_second(const sl_variant_ranking *ranking)
{
    switch (sl_ratio_verdict(ranking->over_second)) {
    case SL_FASTER:
        return ranking->was_rechecked ? " Its lead held." : "";
    case SL_SLOWER:
        return " Its lead was luck: the second is faster.";
    case SL_SAME:
        return " The two are as fast as each other.";
    default:
        return isnan(ranking->over_second.low) ? " There are too few rounds to judge."
                                               : " Its lead may be luck.";
    }
}

/* Names the variants, after the first two, that were not shown to be slower than the fastest. */
static void append_variants_not_slower(sl_node *text, const sl_variant_ranking *ranking)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 2; i < ranking->standings->len; i++) {
        const sl_standing *const standing = &g_array_index(ranking->standings, sl_standing, i);
        if (standing->may_be_fastest && !isnan(standing->over_leader.low))
            g_ptr_array_add(names, (gpointer)knob_values_of(ranking, standing->strategy));
    }
    if (names->len > 0)
        sl_append_text(text, " The sweep did not show %s to be slower.",
                       sl_list_names(names, MAX_NAMED_VARIANTS));
}

static void append_fastest_variant(sl_node *text, const sl_variant_ranking *ranking)
{
    const char *const fastest = sl_variant_name_at_rank(ranking, 0), *const second =
                                                                         sl_variant_name_at_rank(ranking, 1);
    const char *const baseline = ((const sl_group *)ranking->groups->pdata[0])->baseline;
    sl_append_text(text, "%s was fastest", knob_values_of(ranking, fastest));
    if (ranking->beaten_in)
        sl_append_text(text, " on average, though another value beat it in %u of the %u groups",
                       ranking->beaten_in, ranking->groups->len);
    sl_append_text(text, ranking->was_rechecked ? ". Measured again in fresh rounds, it"
                         : ranking->needs_recheck
                             ? ". It was not measured again; in the rounds that chose it, it"
                             : ". It");
    append_time_ratio(text, " took ", ranking->over_second, knob_values_of(ranking, second));
    if (baseline != fastest && baseline != second && !isnan(ranking->over_baseline.median))
        append_time_ratio(text, ", and ", ranking->over_baseline, baseline);
    sl_append_text(text, ".%s", describe_lead_over_second(ranking));
    append_variants_not_slower(text, ranking);
}

/* Says how many times the smallest peak heap a larger variant needs. `place` is its index in the order of
 * memory, and `which` is the word for it, such as "next" or "largest". */
static void append_larger_heap(sl_node *text, const char *which, const sl_variant_ranking *ranking,
                               guint place)
{
    const double least = ((const sl_standing *)ranking->by_memory->pdata[0])->peak_heap_bytes;
    const sl_standing *const larger = ranking->by_memory->pdata[place];
    sl_append_text(text, " The %s, %s, needs ", which, knob_values_of(ranking, larger->strategy));
    if (least > 0)
        sl_append_text(text, "%sx that.", sl_rounded(larger->peak_heap_bytes / least).text);
    else
        sl_append_text(text, "%s bytes.", sl_whole(larger->peak_heap_bytes).text);
}

static void append_smallest_variant(sl_node *text, const sl_variant_ranking *ranking)
{
    const GPtrArray *const ranked = ranking->by_memory;
    if (ranking->smallest == ranked->len) {
        sl_append_text(text, ranked->len ? "The peak heap is about the same for all."
                                         : "The peak heap is not known.");
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < ranking->smallest; i++)
        g_ptr_array_add(names,
                        (gpointer)knob_values_of(ranking, ((const sl_standing *)ranked->pdata[i])->strategy));
    const sl_standing *const least = ranked->pdata[0];
    const bool is_modelled =
        sl_cell_memory_is_modelled(sl_group_cell(ranking->groups->pdata[0], least->strategy));
    sl_append_text(text, "%s %s the smallest peak heap, %s bytes%s.",
                   sl_list_names(names, MAX_NAMED_VARIANTS), names->len > 1 ? "have" : "has",
                   sl_whole(least->peak_heap_bytes).text, is_modelled ? " (modelled)" : "");
    append_larger_heap(text, "next", ranking, ranking->smallest);
    if (ranking->smallest + 1 < ranked->len)
        append_larger_heap(text, "largest", ranking, ranked->len - 1);
    if (sl_any_cell(ranking->groups, sl_is_compared_on_live_bytes))
        sl_append_text(text, " " SL_LIVE_BYTES_NOTE);
}

void sl_add_best_knob_values(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) rankings = sl_rank_variants(report->results);
    const guint shown = report->is_brief ? MIN(rankings->len, MAX_BRIEF_RANKINGS) : rankings->len;
    for (guint i = 0; i < shown; i++) {
        sl_node *const answer = sl_add_node(parent, SL_NODE_ANSWER, NULL);
        append_what_was_ranked(sl_add_node(answer, SL_NODE_ENTRY, "Knobs"), report->results,
                               rankings->pdata[i]);
        append_fastest_variant(sl_add_node(answer, SL_NODE_SUBENTRY, "Time"), rankings->pdata[i]);
        append_smallest_variant(sl_add_node(answer, SL_NODE_SUBENTRY, "Memory"), rankings->pdata[i]);
    }
    if (shown < rankings->len)
        sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, "Knobs",
                             "'strlab report' gives the best values for the other workloads.");
}

static sl_table *tabulate_variants(const sl_variant_ranking *ranking)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_VARIANTS, "", "");
    sl_table_add_columns(
        table, "strategy", "time over the first's",
        sl_intern_printf("%speak %s (B)", ranking->groups->len > 1 ? "mean " : "",
                         sl_any_cell(ranking->groups, sl_is_compared_on_live_bytes) ? "live" : "heap"),
        "over the smallest", NULL);
    const double least =
        ranking->by_memory->len ? ((const sl_standing *)ranking->by_memory->pdata[0])->peak_heap_bytes : NAN;
    for (guint i = 0; i < ranking->standings->len; i++) {
        const sl_standing *const standing = &g_array_index(ranking->standings, sl_standing, i);
        sl_table_add_row(table, "", standing->strategy);
        sl_table_add_rank(table, i == 0, standing->over_leader);
        sl_table_add_value(table, sl_whole(standing->peak_heap_bytes).text);
        sl_table_add_value(table, sl_rounded(standing->peak_heap_bytes / least).text);
    }
    return table;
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
        sl_node *const paragraph = sl_add_node(tables, SL_NODE_PARAGRAPH, NULL);
        append_what_was_ranked(paragraph, report->results, ranking);
        sl_append_text(paragraph, " ");
        append_fastest_variant(paragraph, ranking);
        const sl_node_kind fold =
            ranking->standings->len <= MAX_UNFOLDED_VARIANTS ? SL_NODE_OPEN_FOLD : SL_NODE_FOLD;
        sl_add_table(sl_add_node(tables, fold, "Every variant"), tabulate_variants(ranking));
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
        sl_add_anchored_text(parent, SL_NODE_LINK, "knobs", "Knobs");
}

void sl_add_knobs_section(sl_node *parent, const sl_report *report)
{
    if (!any_knob_was_set(report->results))
        return;
    sl_add_anchored_text(parent, SL_NODE_HEADING, "knobs", "Knobs");
    sl_node *const key = sl_add_text(
        parent, SL_NODE_ASIDE,
        "Each table ranks the variants by the sweep's own rounds, with 95%% intervals: %s ", SL_RATIO_KEY);
    sl_add_text(key, SL_NODE_CODE, "strlab plot --x MACRO");
    sl_append_text(key, " draws any curves that are not here.");
    g_autoptr(GPtrArray) rankings = sl_rank_variants(report->results);
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(report->results->groups);
    for (guint i = 0; i < workloads->len; i++) {
        const sl_group *const first = ((const GPtrArray *)workloads->pdata[i])->pdata[0];
        add_knobs_of_workload(parent, report, first->workload, rankings);
    }
}
