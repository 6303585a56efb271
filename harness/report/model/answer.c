/* Puts together the answer with which a run's summary and its page both open: which strategy (string
 * implementation) to use, how sure that is, one small table, and what each strategy is. Reports call a group
 * (one workload with one set of parameters) a case. */
#include <math.h>

#include "analysis/caveats.h"
#include "analysis/estimates.h"
#include "analysis/knobs.h"
#include "analysis/partition.h"
#include "analysis/recommendations.h"
#include "base/names.h"
#include "report/model/leaders.h"

/* If a table of the cases would be longer than this, the answer has a table of the strategies. */
enum { MAX_ROWS_OF_CASES = 16 };

/* Returns whether the run compared only variants (builds with other compile-time options) with each other,
 * with the strategy that they come from, and with the baseline. The best variant is then the whole answer. */
static bool compares_only_variants(const sl_results *results)
{
    g_autoptr(GPtrArray) rankings = sl_rank_variants(results), cells = sl_cells_of(results->groups);
    g_autoptr(GPtrArray) families = g_ptr_array_new();
    for (guint i = 0; i < rankings->len; i++)
        sl_names_add(families, ((const sl_variant_ranking *)rankings->pdata[i])->family);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (!sl_names_have(families, cell->family ? cell->family : cell->strategy) &&
            cell->strategy != cell->group->baseline)
            return false;
    }
    return rankings->len > 0;
}

static void add_how_sure(sl_node *parent, const sl_report *report)
{
    guint cases = 0, without_winner = 0;
    for (guint r = 0; r < report->map->len; r++) {
        const GPtrArray *const leads = ((const sl_map_row *)report->map->pdata[r])->leads[SL_BY_TIME];
        for (guint i = 0; i < leads->len; i++) {
            const sl_lead *const lead = leads->pdata[i];
            cases += lead->groups->len;
            without_winner += lead->outcome == SL_WIN ? 0 : lead->groups->len;
        }
    }
    const double rounds = sl_median_over_cells(report->results, SL_ROUNDS);
    if (isnan(rounds))
        return;
    sl_node *const text = sl_add_labelled_text(
        parent, SL_NODE_PARAGRAPH, "How sure",
        "To count as faster, a strategy must lead by over 2%% with 95%% confidence, in %s round%s of timing.",
        sl_whole(rounds).text, sl_plural(rounds));
    if (without_winner > 0 && without_winner < cases)
        sl_append_text(text, " In %u of the %u cases none was clearly the fastest.", without_winner, cases);
    sl_append_text(text, " %s", sl_describe_noise(report->results));
}

void sl_add_answer(sl_node *parent, const sl_report *report)
{
    sl_add_advice(parent, report);
    sl_add_best_knob_values(parent, report);
    if (report->map->len == 0)
        return;
    g_autoptr(GPtrArray) strategies = sl_strategies_of(report->results->groups);
    if (strategies->len == 1) {
        sl_add_text(parent, SL_NODE_PARAGRAPH,
                    "There is only one strategy, %s, and so nothing to compare. Name others with -s.",
                    (const char *)strategies->pdata[0]);
        return;
    }
    if (!compares_only_variants(report->results)) {
        sl_add_input_answers(parent, report);
        sl_add_recommendations(parent, report);
    }
    add_how_sure(parent, report);
}

void sl_add_explanations(sl_node *parent, const sl_report *report)
{
    g_autoptr(sl_node) entries = sl_node_new();
    entries->kind = SL_NODE_ENTRIES;
    if (compares_only_variants(report->results)) {
        sl_explain_best_knob_values(entries, report);
    } else {
        sl_explain_input_answers(entries, report);
        sl_explain_recommendations(entries, report);
    }
    if (entries->children->len == 0)
        return;
    sl_add_anchored_text(parent, SL_NODE_HEADING, "why", "Why");
    sl_add_text(parent, SL_NODE_ASIDE,
                "The counts of allocations and bytes are exact. They suggest a cause, and do not prove it. A "
                "string object is the string itself, without any text that it keeps on the heap.");
    g_ptr_array_add(parent->children, g_steal_pointer(&entries));
}

static sl_table *tabulate_strategies(const sl_report *report)
{
    g_autoptr(GArray) overall = sl_compute_overall_results(report->map);
    guint cases = 0;
    for (guint r = 0; r < report->map->len; r++)
        cases += ((const sl_map_row *)report->map->pdata[r])->groups->len;
    sl_table *const table = sl_table_new(
        SL_TABLE_OF_STRATEGIES,
        sl_intern_printf(
            "Each strategy against the fastest, in %s cases (a workload at one length or setting)",
            sl_whole(cases).text),
        "");
    sl_table_add_columns(table, "strategy", "mean slowdown", "worst slowdown", "clear wins in speed",
                         "in memory", NULL);
    for (guint i = 0; i < overall->len; i++) {
        const sl_overall_result result = g_array_index(overall, sl_overall_result, i);
        sl_table_add_row(table, "", result.strategy);
        sl_table_add_number(table, sl_intern_printf("%s times", sl_rounded(result.mean).text), result.mean,
                            NULL);
        sl_table_add_number(table, sl_intern_printf("%s times", sl_rounded(result.worst).text), result.worst,
                            NULL);
        for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
            sl_table_add_number(table, sl_whole(result.wins[criterion]).text, result.wins[criterion], NULL);
        if (result.timed < cases)
            sl_table_set_note(table, sl_intern_printf("no result in %u", cases - result.timed));
    }
    if (sl_any_cell(report->results->groups, sl_is_compared_on_live_bytes))
        sl_table_add_to_key(
            table, "Some wins in memory leave out a collector's garbage, which can double the memory.");
    return table;
}

void sl_add_answer_table(sl_node *parent, const sl_report *report)
{
    sl_add_program_table(parent, report);
    if (report->map->len == 0)
        return;
    g_autoptr(GPtrArray) strategies = sl_strategies_of(report->results->groups);
    if (strategies->len == 1) {
        if (report->results->groups->len <= MAX_ROWS_OF_CASES)
            sl_add_result_tables(parent, report);
        return;
    }
    if (compares_only_variants(report->results)) {
        sl_add_variant_table(parent, report);
        return;
    }
    g_autoptr(sl_table) cases = report->map->len <= MAX_ROWS_OF_CASES ? sl_tabulate_map(report) : NULL;
    sl_add_table(parent, cases && cases->rows->len <= MAX_ROWS_OF_CASES ? g_steal_pointer(&cases)
                                                                        : tabulate_strategies(report));
}

static void add_strategy(sl_node *list, const sl_results *results, const sl_manifest_strategy *strategy)
{
    sl_node *const bullet = sl_add_node(list, SL_NODE_BULLET, NULL);
    sl_add_node(bullet, SL_NODE_SWATCH, strategy->name);
    sl_add_text(bullet, SL_NODE_BOLD, "%s", strategy->name);
    sl_append_text(bullet, ": %s.",
                   strategy->summary && *strategy->summary ? strategy->summary
                                                           : "It gives no summary of itself");
    if (sl_strategy_memory_is_modelled(results->groups, strategy->name))
        sl_append_text(bullet, " This is a model in C, so its times are not those of the real runtime.");
}

/* `described` holds the knobs (compile-time options) that are in the list already. */
static void add_knobs_of_variant(sl_node *list, const sl_manifest_strategy *variant, GPtrArray *described)
{
    const char *macro;
    json_t *summary;
    json_object_foreach(variant->knob_summaries, macro, summary) {
        if (sl_names_have(described, macro) || !json_is_string(summary))
            continue;
        sl_names_add(described, macro);
        sl_node *const bullet = sl_add_node(list, SL_NODE_BULLET, NULL);
        sl_add_text(bullet, SL_NODE_BOLD, "%s", macro);
        sl_append_text(bullet, ", a compile-time option of %s: %s.", variant->family,
                       json_string_value(summary));
    }
}

/* The terminal lists only the first of a strategy and its variants. The page needs each one's colour. */
void sl_add_strategy_list(sl_node *parent, const sl_report *report)
{
    const sl_results *const results = report->results;
    g_autoptr(GPtrArray) strategies = sl_strategies_of(results->groups);
    g_autoptr(GPtrArray) families = g_ptr_array_new(), knobs = g_ptr_array_new();
    sl_node *const list = sl_add_node(parent, SL_NODE_STRATEGIES, NULL);
    for (guint i = 0; i < strategies->len; i++) {
        sl_manifest_strategy strategy = *sl_manifest_find_strategy(results->manifest, strategies->pdata[i]);
        strategy.name = strategies->pdata[i];
        const char *const family = strategy.family ? strategy.family : strategy.name;
        if (report->figures || !sl_names_have(families, family))
            add_strategy(list, results, &strategy);
        sl_names_add(families, family);
        add_knobs_of_variant(list, &strategy, knobs);
    }
}
