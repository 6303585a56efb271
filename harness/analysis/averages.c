/* Turns a ranking by geometric means into the leaders, the next best strategy (string implementation), and
 * the distance to std::string. A group is one workload with one set of parameters. */
#include "analysis/averages.h"

#include <math.h>

#include "analysis/caveats.h"
#include "analysis/partition.h"
#include "analysis/ranking.h"

sl_gap sl_find_widest_gap(const GPtrArray *groups, sl_criterion criterion, const char *ahead,
                          const char *behind)
{
    sl_gap widest = {0};
    for (guint i = 0; i < groups->len; i++) {
        sl_gap gap = {criterion, sl_timed_cell(groups->pdata[i], ahead),
                      .behind = sl_timed_cell(groups->pdata[i], behind)};
        if (!gap.ahead || !gap.behind ||
            (criterion == SL_BY_MEMORY && sl_count_is_racy(groups->pdata[i], SL_PEAK_HEAP_BYTES)))
            continue;
        gap.ratio = sl_ratio_by(criterion, gap.behind, gap.ahead);
        widest = !widest.behind || gap.ratio.median > widest.ratio.median ? gap : widest;
    }
    return widest;
}

static int compare_peaks(gconstpointer a, gconstpointer b)
{
    const double first = ((const sl_standing *)a)->peak_heap_bytes,
                 second = ((const sl_standing *)b)->peak_heap_bytes;
    return sl_compare_numbers(first, second);
}

static bool garbage_may_undo_first_place(const GArray *standings, const GPtrArray *groups)
{
    const sl_standing *const ranked = (const sl_standing *)standings->data;
    for (guint i = 0; standings->len > 1 && i < groups->len; i++) {
        const sl_cell *const cell = sl_timed_cell(groups->pdata[i], ranked[0].strategy);
        if (cell && sl_garbage_may_undo_lead(cell, ranked[1].peak_heap_bytes / ranked[0].peak_heap_bytes))
            return true;
    }
    return false;
}

/* Reorders a ranking by memory, and sets each `over_leader` to a ratio of memory. Returns the name of any
 * strategy that it removed for its garbage. */
static const char *rank_by_memory(GArray *standings, const GPtrArray *groups)
{
    for (guint i = standings->len; i-- > 0;)
        if (isnan(g_array_index(standings, sl_standing, i).peak_heap_bytes))
            g_array_remove_index(standings, i);
    g_array_sort(standings, compare_peaks);
    const char *const passed_over = garbage_may_undo_first_place(standings, groups)
                                        ? g_array_index(standings, sl_standing, 0).strategy
                                        : NULL;
    if (passed_over)
        g_array_remove_index(standings, 0);
    for (guint i = 0; i < standings->len; i++) {
        sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        const double least = g_array_index(standings, sl_standing, 0).peak_heap_bytes;
        const double ratio = standing->peak_heap_bytes == least ? 1 : standing->peak_heap_bytes / least;
        standing->over_leader = (sl_estimate){ratio, ratio, ratio};
    }
    return passed_over;
}

sl_average_lead sl_find_average_lead(const GPtrArray *groups, sl_criterion criterion)
{
    sl_average_lead lead = {.leaders = g_ptr_array_new()};
    g_autoptr(GArray) standings = sl_rank_strategies_timed_in_all(groups);
    if (criterion == SL_BY_MEMORY)
        lead.passed_over = rank_by_memory(standings, groups);
    for (guint i = 0; (standings->len > 1 || lead.passed_over) && i < standings->len; i++) {
        const sl_standing standing = g_array_index(standings, sl_standing, i);
        const char *const best = g_array_index(standings, sl_standing, 0).strategy;
        const sl_average_gap gap = {standing.strategy, standing.over_leader,
                                    sl_find_widest_gap(groups, criterion, best, standing.strategy)};
        if (criterion == SL_BY_TIME ? standing.may_be_fastest : gap.ratio.median <= 1 + SL_MARGIN)
            g_ptr_array_add(lead.leaders, (gpointer)standing.strategy);
        else if (!lead.next_best.strategy)
            lead.next_best = gap;
        if (i > 0 && g_str_equal(standing.strategy, SL_STANDARD_STRING))
            lead.standard = gap;
    }
    return lead;
}

void sl_average_lead_clear(sl_average_lead *lead)
{
    g_ptr_array_unref(lead->leaders);
}
