#include "analysis/ranking.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/caveats.h"
#include "analysis/estimates.h"
#include "analysis/partition.h"

/* An empty heap counts as one byte, since one zero would make the geometric mean zero. A peak that depends on
 * a race ranks nothing. */
static sl_standing average(const GPtrArray *groups, const char *strategy)
{
    double log_ns = 0, log_peak = 0, total_peak = 0;
    guint peaks = 0;
    for (guint i = 0; i < groups->len; i++) {
        const sl_cell *const cell = sl_timed_cell(groups->pdata[i], strategy);
        log_ns += log(sl_shown_ns(cell));
        if (sl_count_is_racy(cell->group, SL_PEAK_HEAP_BYTES))
            continue;
        peaks++;
        log_peak += log(fmax(cell->figure[SL_PEAK_HEAP_BYTES], 1));
        total_peak += cell->figure[SL_PEAK_HEAP_BYTES];
    }
    return (sl_standing){
        .strategy = strategy,
        .ns_per_op = exp(log_ns / groups->len),
        .peak_heap_bytes = peaks == 0                    ? NAN
                           : peaks > 1 && total_peak > 0 ? exp(log_peak / peaks)
                                                         : total_peak,
    };
}

static void place_on_front(sl_standing *standing, const GArray *standings)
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

static int faster_first(const void *a, const void *b)
{
    const double left = ((const sl_standing *)a)->ns_per_op, right = ((const sl_standing *)b)->ns_per_op;
    return (left > right) - (left < right);
}

/* By the ratio that is shown, whose order may differ a little from that of the times. */
static int nearer_first(const void *a, const void *b)
{
    const double left = ((const sl_standing *)a)->over_leader.median,
                 right = ((const sl_standing *)b)->over_leader.median;
    return left > right ? 1 : left < right ? -1 : faster_first(a, b);
}

/* Medians of ratios are not transitive, so the direct comparison decides who is first. */
static void choose_leader(GArray *standings, const GPtrArray *groups, size_t pairs)
{
    for (guint i = 1; i < standings->len; i++) {
        const sl_standing rival = g_array_index(standings, sl_standing, i);
        const char *const leader = g_array_index(standings, sl_standing, 0).strategy;
        if (sl_mean_ratio(groups, rival.strategy, leader, pairs).median < 1)
            g_array_prepend_val(g_array_remove_index(standings, i), rival);
    }
}

/* A noisy leader may leave open what a steadier rival shows. */
static bool is_behind_an_earlier(const GArray *standings, guint place, const GPtrArray *groups, size_t pairs)
{
    const char *const strategy = g_array_index(standings, sl_standing, place).strategy;
    for (guint i = 0; i < place; i++) {
        const char *const rival = g_array_index(standings, sl_standing, i).strategy;
        if (sl_judge(sl_mean_ratio(groups, strategy, rival, pairs)) == SL_SLOWER)
            return true;
    }
    return false;
}

GArray *sl_rank(const GPtrArray *groups, const GPtrArray *strategies)
{
    GArray *const standings = g_array_new(FALSE, FALSE, sizeof(sl_standing));
    for (guint i = 0; i < strategies->len; i++) {
        const sl_standing standing = average(groups, strategies->pdata[i]);
        g_array_append_val(standings, standing);
    }
    g_array_sort(standings, faster_first);

    /* The leader is chosen from the same data, so the Bonferroni correction counts every pair. */
    const size_t pairs = (size_t)standings->len * (standings->len - 1) / 2;
    choose_leader(standings, groups, pairs);
    for (guint i = 0; i < standings->len; i++) {
        sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        const char *const leader = g_array_index(standings, sl_standing, 0).strategy;
        standing->over_leader = sl_mean_ratio(groups, standing->strategy, leader, pairs);
        standing->may_be_fastest = !is_behind_an_earlier(standings, i, groups, pairs);
        place_on_front(standing, standings);
    }
    if (standings->len > 1)
        qsort(&g_array_index(standings, sl_standing, 1), standings->len - 1, sizeof(sl_standing),
              nearer_first);
    return standings;
}

GArray *sl_rank_shared(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) timed = sl_timed_groups(groups);
    g_autoptr(GPtrArray) strategies = sl_strategies_of(timed);
    for (guint i = 0; i < timed->len; i++)
        for (guint s = strategies->len; s-- > 0;)
            if (!sl_timed_cell(timed->pdata[i], strategies->pdata[s]))
                g_ptr_array_remove_index(strategies, s);
    return sl_rank(timed, strategies);
}

GArray *sl_rank_group(const sl_group *group, const GPtrArray *strategies)
{
    g_autoptr(GPtrArray) alone = g_ptr_array_new();
    g_autoptr(GPtrArray) timed = g_ptr_array_new();
    g_ptr_array_add(alone, (sl_group *)group);
    for (guint i = 0; i < strategies->len; i++)
        if (sl_timed_cell(group, strategies->pdata[i]))
            g_ptr_array_add(timed, strategies->pdata[i]);
    return sl_rank(alone, timed);
}

sl_estimate sl_pair_ratio(const sl_group *group, const char *strategy, const char *other)
{
    size_t timed = 0;
    for (guint i = 0; i < group->cells->len; i++)
        timed += ((const sl_cell *)group->cells->pdata[i])->status == SL_CELL_OK;
    return sl_paired_ratio(sl_timed_cell(group, strategy), sl_timed_cell(group, other),
                           timed * (timed - 1) / 2);
}

const sl_standing *sl_standing_of(const GArray *standings, const char *strategy)
{
    for (guint i = 0; i < standings->len; i++)
        if (g_array_index(standings, sl_standing, i).strategy == strategy)
            return &g_array_index(standings, sl_standing, i);
    return NULL;
}

GPtrArray *sl_fastest_names(const GArray *standings)
{
    GPtrArray *const names = g_ptr_array_new();
    for (guint i = 0; i < standings->len; i++)
        if (g_array_index(standings, sl_standing, i).may_be_fastest)
            g_ptr_array_add(names, (char *)g_array_index(standings, sl_standing, i).strategy);
    return names;
}
