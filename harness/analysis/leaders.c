/* Finds the leaders: the strategies (string implementations) that are not shown to be slower, or larger, than
 * another. The leaders are found in each group (one workload with one set of parameters), and then groups of
 * neighbouring lengths are combined. */
#include "analysis/leaders.h"

#include <math.h>

#include "analysis/caveats.h"
#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "analysis/ranking.h"
#include "base/names.h"

void sl_lead_free(sl_lead *lead)
{
    g_ptr_array_unref(lead->groups);
    g_ptr_array_unref(lead->leaders);
    g_free(lead);
}

sl_estimate sl_ratio_by(sl_criterion criterion, const sl_cell *cell, const sl_cell *other)
{
    if (criterion == SL_BY_TIME)
        return sl_paired_time_ratio(cell, other, MAX(sl_count_successful_cells(cell->group), 2) - 1);
    const double own = cell->result[SL_COMPARED_PEAK_BYTES], others = other->result[SL_COMPARED_PEAK_BYTES];
    const double ratio = own == others ? 1 : own / others;
    return (sl_estimate){ratio, ratio, ratio};
}

bool sl_garbage_may_undo_lead(const sl_cell *cell, double ratio)
{
    return sl_is_compared_on_live_bytes(cell) && ratio < 2;
}

/* Both find_ functions fill in the leaders of one group, and return how many strategies have a result. */
static guint find_fastest(sl_lead *lead, const sl_group *group)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(lead->groups);
    g_autoptr(GArray) standings = sl_rank_within_group(group, strategies);
    for (guint i = 0; i < standings->len; i++) {
        const sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        if (!standing->may_be_fastest)
            continue;
        g_ptr_array_add(lead->leaders, (gpointer)standing->strategy);
        const sl_estimate ratio = standing->over_leader;
        const double most = isnan(ratio.low) ? INFINITY : fmax(ratio.high, 1 / ratio.low);
        lead->uncertainty = i > 0 ? fmax(lead->uncertainty, most) : 1;
    }
    return standings->len;
}

static int compare_peaks(gconstpointer a, gconstpointer b)
{
    const double first = (*(const sl_cell *const *)a)->result[SL_COMPARED_PEAK_BYTES],
                 second = (*(const sl_cell *const *)b)->result[SL_COMPARED_PEAK_BYTES];
    return sl_compare_numbers(first, second);
}

static guint find_smallest(sl_lead *lead, const sl_group *group)
{
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++)
        if (!isnan(((const sl_cell *)group->cells->pdata[i])->result[SL_COMPARED_PEAK_BYTES]))
            g_ptr_array_add(cells, group->cells->pdata[i]);
    g_ptr_array_sort(cells, compare_peaks);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (sl_ratio_by(SL_BY_MEMORY, cell, cells->pdata[0]).median > 1 + SL_MARGIN)
            break;
        g_ptr_array_add(lead->leaders, (gpointer)cell->strategy);
        lead->omits_garbage |= sl_is_compared_on_live_bytes(cell);
    }
    return cells->len;
}

static sl_lead *find_lead_in_group(const sl_group *group, sl_criterion criterion)
{
    sl_lead *const lead = g_new(sl_lead, 1);
    *lead = (sl_lead){criterion, g_ptr_array_new(), SL_RACY, g_ptr_array_new(), .uncertainty = 1};
    g_ptr_array_add(lead->groups, (sl_group *)group);
    if (criterion == SL_BY_MEMORY && sl_count_is_racy(group, SL_PEAK_HEAP_BYTES))
        return lead;
    const guint with_result = (criterion == SL_BY_TIME ? find_fastest : find_smallest)(lead, group);
    lead->incomplete = with_result < group->cells->len;
    if (with_result < 2)
        lead->outcome = with_result ? SL_UNOPPOSED : SL_NO_RESULT;
    else if (lead->leaders->len == 1)
        lead->outcome = SL_WIN;
    else
        lead->outcome = lead->uncertainty > 1 + SL_MARGIN ? SL_UNDECIDED : SL_TIE;
    return lead;
}

/* Adds the groups of `next` to `lead`, and keeps only the strategies that lead both. */
static void merge_lead(sl_lead *lead, const sl_lead *next)
{
    g_ptr_array_extend(lead->groups, next->groups, NULL, NULL);
    for (guint i = lead->leaders->len; i-- > 0;)
        if (!sl_names_have(next->leaders, lead->leaders->pdata[i]))
            g_ptr_array_remove_index(lead->leaders, i);
    lead->outcome = next->outcome == SL_UNDECIDED ? SL_UNDECIDED : lead->outcome;
    lead->uncertainty = fmax(lead->uncertainty, next->uncertainty);
}

static bool continues_range_of_lengths(const sl_lead *lead, const sl_lead *next)
{
    if (isnan(sl_group_length(lead->groups->pdata[0])) || isnan(sl_group_length(next->groups->pdata[0])) ||
        lead->incomplete != next->incomplete || lead->omits_garbage != next->omits_garbage)
        return false;
    guint shared = 0;
    for (guint i = 0; i < lead->leaders->len; i++)
        shared += sl_names_have(next->leaders, lead->leaders->pdata[i]);
    return shared >= 2 || (lead->outcome == next->outcome && shared == lead->leaders->len);
}

GPtrArray *sl_split_by_leaders(const GPtrArray *groups, sl_criterion criterion)
{
    GPtrArray *const ranges = g_ptr_array_new_with_free_func((GDestroyNotify)sl_lead_free);
    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(sl_lead) next = find_lead_in_group(groups->pdata[i], criterion);
        if (i > 0 && continues_range_of_lengths(ranges->pdata[ranges->len - 1], next))
            merge_lead(ranges->pdata[ranges->len - 1], next);
        else
            g_ptr_array_add(ranges, g_steal_pointer(&next));
    }
    return ranges;
}

sl_lead *sl_find_leaders(const GPtrArray *groups, sl_criterion criterion)
{
    g_autoptr(GPtrArray) ranges = sl_split_by_leaders(groups, criterion);
    return g_ptr_array_steal_index(ranges, 0);
}

static sl_gap find_gap(const sl_lead *lead, const sl_cell *leader, sl_rival rival)
{
    sl_gap gap = {0};
    for (guint i = 0; i < leader->group->cells->len; i++) {
        const sl_cell *const cell = leader->group->cells->pdata[i];
        if (sl_names_have(lead->leaders, cell->strategy) ||
            (rival == SL_STANDARD && !g_str_equal(cell->strategy, SL_STANDARD_STRING)))
            continue;
        const sl_estimate ratio = sl_ratio_by(lead->criterion, cell, leader);
        if (!isnan(ratio.median) && (!gap.behind || (ratio.median > gap.ratio.median) == (rival == SL_WORST)))
            gap = (sl_gap){lead->criterion, leader, cell, ratio};
    }
    return gap;
}

void sl_append_gaps(GArray *gaps, const sl_lead *lead, sl_rival rival)
{
    const guint start = gaps->len;
    bool are_all_ahead = true;
    for (guint g = 0; g < lead->groups->len; g++) {
        for (guint i = 0; i < lead->leaders->len; i++) {
            const sl_gap gap =
                find_gap(lead, sl_group_cell(lead->groups->pdata[g], lead->leaders->pdata[i]), rival);
            if (gap.behind)
                g_array_append_val(gaps, gap);
            are_all_ahead &= !gap.behind || gap.ratio.median > 1 + SL_MARGIN;
        }
    }
    if (lead->outcome != SL_WIN && !are_all_ahead)
        g_array_set_size(gaps, start);
}

GArray *sl_list_gaps(const sl_lead *lead, sl_rival rival)
{
    GArray *const gaps = g_array_new(FALSE, FALSE, sizeof(sl_gap));
    sl_append_gaps(gaps, lead, rival);
    return gaps;
}

sl_margin sl_margin_of(const GArray *gaps)
{
    sl_margin margin = {NAN, NAN};
    for (guint i = 0; i < gaps->len; i++) {
        margin.least = fmin(margin.least, g_array_index(gaps, sl_gap, i).ratio.median);
        margin.most = fmax(margin.most, g_array_index(gaps, sl_gap, i).ratio.median);
    }
    return margin;
}
