/* Ranks strategies (string implementations) by the geometric mean of their times over some groups. A group is
 * one workload with one set of parameters, and a standing is one strategy's entry in the ranking. This file
 * also finds which strategies may be the fastest, and which are on the Pareto front of time and memory. */
#include "analysis/ranking.h"

#include <math.h>

#include "analysis/caveats.h"
#include "analysis/estimates.h"
#include "analysis/partition.h"

/* Returns a strategy's mean time and mean peak heap. An empty heap counts as one byte, since a single zero
 * would make the geometric mean zero. A peak that depends on a race between threads is left out. */
static sl_standing average_over_groups(const GPtrArray *groups, const char *strategy)
{
    double log_ns = 0, log_peak = 0, total_peak = 0;
    guint peaks = 0;
    for (guint i = 0; i < groups->len; i++) {
        const sl_cell *const cell = sl_timed_cell(groups->pdata[i], strategy);
        log_ns += log(cell->result[SL_PAIRED_NS_PER_OP]);
        if (sl_count_is_racy(cell->group, SL_PEAK_HEAP_BYTES))
            continue;
        peaks++;
        log_peak += log(fmax(cell->result[SL_COMPARED_PEAK_BYTES], 1));
        total_peak += cell->result[SL_COMPARED_PEAK_BYTES];
    }
    return (sl_standing){
        .strategy = strategy,
        .ns_per_op = exp(log_ns / groups->len),
        .peak_heap_bytes = peaks == 0                    ? NAN
                           : peaks > 1 && total_peak > 0 ? exp(log_peak / peaks)
                                                         : total_peak,
    };
}

static void mark_if_on_pareto_front(sl_standing *standing, const GArray *standings)
{
    const double ns = standing->ns_per_op, peak = standing->peak_heap_bytes;
    standing->on_pareto_front = !isnan(peak);
    for (guint i = 0; i < standings->len; i++) {
        const sl_standing *const other = &g_array_index(standings, sl_standing, i);
        if (other->ns_per_op <= ns && other->peak_heap_bytes <= peak &&
            (other->ns_per_op < ns || other->peak_heap_bytes < peak))
            standing->on_pareto_front = false;
    }
}

static int compare_times(const void *a, const void *b)
{
    const double left = ((const sl_standing *)a)->ns_per_op, right = ((const sl_standing *)b)->ns_per_op;
    return sl_compare_numbers(left, right);
}

/* Orders by the ratio to the leader (the first strategy), which reports show, and then by mean time. */
static int compare_ratios_to_leader(const void *a, const void *b)
{
    const double left = ((const sl_standing *)a)->over_leader.median,
                 right = ((const sl_standing *)b)->over_leader.median;
    return left > right ? 1 : left < right ? -1 : compare_times(a, b);
}

/* Moves a strategy to the front if it beats the current leader round by round. Medians of ratios are not
 * transitive, so the strategy with the lowest mean time does not always win that direct comparison. */
static void move_leader_first(GArray *standings, const GPtrArray *groups, size_t comparisons)
{
    for (guint i = 1; i < standings->len; i++) {
        const sl_standing rival = g_array_index(standings, sl_standing, i);
        const char *const leader = g_array_index(standings, sl_standing, 0).strategy;
        if (sl_mean_time_ratio(groups, rival.strategy, leader, comparisons).median < 1)
            g_array_prepend_val(g_array_remove_index(standings, i), rival);
    }
}

/* Returns whether the strategy at `place` is shown to be slower than any that ranks above it. Comparing with
 * the leader alone is not enough, since a leader with noisy times may give too wide an interval. */
static bool is_slower_than_any_above(const GArray *standings, guint place, const GPtrArray *groups,
                                     size_t comparisons)
{
    const char *const strategy = g_array_index(standings, sl_standing, place).strategy;
    for (guint i = 0; i < place; i++) {
        const char *const rival = g_array_index(standings, sl_standing, i).strategy;
        if (sl_ratio_verdict(sl_mean_time_ratio(groups, strategy, rival, comparisons)) == SL_SLOWER)
            return true;
    }
    return false;
}

GArray *sl_rank_strategies(const GPtrArray *groups, const GPtrArray *strategies)
{
    GArray *const standings = g_array_new(FALSE, FALSE, sizeof(sl_standing));
    for (guint i = 0; i < strategies->len; i++) {
        const sl_standing standing = average_over_groups(groups, strategies->pdata[i]);
        g_array_append_val(standings, standing);
    }
    g_array_sort(standings, compare_times);

    /* The strategy that is truly fastest is wrongly called slower only if one of the others seems to beat it.
     * So the Bonferroni correction counts those others, and not every pair. */
    const size_t comparisons = MAX(standings->len, 2) - 1;
    move_leader_first(standings, groups, comparisons);
    for (guint i = 0; i < standings->len; i++) {
        sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        const char *const leader = g_array_index(standings, sl_standing, 0).strategy;
        standing->over_leader = sl_mean_time_ratio(groups, standing->strategy, leader, comparisons);
        standing->may_be_fastest = !is_slower_than_any_above(standings, i, groups, comparisons);
        mark_if_on_pareto_front(standing, standings);
    }
    if (standings->len > 1)
        qsort(&g_array_index(standings, sl_standing, 1), standings->len - 1, sizeof(sl_standing),
              compare_ratios_to_leader);
    return standings;
}

/* Returns the names of the strategies that have a time in every one of the groups. */
static GPtrArray *strategies_timed_in_all(const GPtrArray *groups)
{
    GPtrArray *const strategies = sl_strategies_of(groups);
    for (guint g = 0; g < groups->len; g++)
        for (guint s = strategies->len; s-- > 0;)
            if (!sl_timed_cell(groups->pdata[g], strategies->pdata[s]))
                g_ptr_array_remove_index(strategies, s);
    return strategies;
}

GArray *sl_rank_strategies_timed_in_all(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) timed = sl_timed_groups(groups);
    g_autoptr(GPtrArray) strategies = strategies_timed_in_all(timed);
    return sl_rank_strategies(timed, strategies);
}

GArray *sl_rank_within_group(const sl_group *group, const GPtrArray *strategies)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    g_ptr_array_add(alone, (sl_group *)group);
    for (guint i = 0; i < strategies->len; i++)
        if (sl_timed_cell(group, strategies->pdata[i]))
            g_ptr_array_add(timed, strategies->pdata[i]);
    return sl_rank_strategies(alone, timed);
}

sl_estimate sl_ratio_between_strategies(const sl_group *group, const char *strategy, const char *other)
{
    const size_t timed = sl_count_successful_cells(group);
    return sl_paired_time_ratio(sl_timed_cell(group, strategy), sl_timed_cell(group, other),
                                timed * (timed - 1) / 2);
}

const sl_standing *sl_standing_of(const GArray *standings, const char *strategy)
{
    for (guint i = 0; i < standings->len; i++)
        if (g_array_index(standings, sl_standing, i).strategy == strategy)
            return &g_array_index(standings, sl_standing, i);
    return NULL;
}
