/* Finds the leaders: the strategies (string implementations) that are not shown to be slower, or larger, than
 * the best. The leaders are found in each group (one workload with one set of parameters), and then groups
 * are combined. A strategy leads several groups only if it leads each of them. */
#include "analysis/leaders.h"

#include <math.h>

#include "analysis/caveats.h"
#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "analysis/ranking.h"

void sl_lead_free(sl_lead *lead)
{
    g_ptr_array_unref(lead->groups);
    g_ptr_array_unref(lead->leaders);
    g_free(lead);
}

static sl_lead *lead_new(void)
{
    sl_lead *const lead = g_new(sl_lead, 1);
    *lead = (sl_lead){.groups = g_ptr_array_new(),
                      .leaders = g_ptr_array_new(),
                      .least = NAN,
                      .most = NAN,
                      .uncertainty = 1};
    return lead;
}

/* Returns the entry of a ranking that has the smallest peak heap, or NULL if no peak is known. */
static const sl_standing *find_smallest_peak(const GArray *standings)
{
    const sl_standing *best = NULL;
    for (guint i = 0; i < standings->len; i++) {
        const sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        if (standing->peak_heap_bytes < (best ? best->peak_heap_bytes : INFINITY))
            best = standing;
    }
    return best;
}

/* A peak heap is an exact count, so the interval of its ratio has no width. */
static sl_estimate ratio_to_best(const sl_standing *standing, const sl_standing *best, sl_criterion criterion)
{
    if (criterion == SL_BY_TIME)
        return standing->over_leader;
    const double own = standing->peak_heap_bytes, least = best->peak_heap_bytes;
    const double ratio = own == least ? 1 : own / least;
    return (sl_estimate){ratio, ratio, ratio};
}

/* Returns the largest ratio between any two leaders' times that their confidence intervals allow. */
static double largest_possible_ratio(const sl_group *group, const GPtrArray *leaders)
{
    double largest = 1;
    for (guint a = 0; a < leaders->len; a++) {
        for (guint b = 0; b < a; b++) {
            const sl_estimate ratio =
                sl_ratio_between_strategies(group, leaders->pdata[a], leaders->pdata[b]);
            if (isnan(ratio.low))
                return INFINITY;
            largest = fmax(largest, fmax(ratio.high, 1 / ratio.low));
        }
    }
    return largest;
}

static sl_lead *find_lead_in_group(const sl_group *group, sl_criterion criterion)
{
    sl_lead *const lead = lead_new();
    g_ptr_array_add(lead->groups, (sl_group *)group);
    if (criterion == SL_BY_PEAK_HEAP && sl_count_is_racy(group, SL_PEAK_HEAP_BYTES)) {
        lead->outcome = SL_RACY;
        return lead;
    }
    g_autoptr(GPtrArray) strategies = sl_strategies_of(lead->groups);
    g_autoptr(GArray) standings = sl_rank_within_group(group, strategies);
    const sl_standing *const best =
        criterion == SL_BY_TIME ? (const sl_standing *)standings->data : find_smallest_peak(standings);
    double runner_up = NAN;
    bool unclear = false, runner_up_moves = false;
    for (guint i = 0; best && i < strategies->len; i++) {
        const sl_standing *const standing = sl_standing_of(standings, strategies->pdata[i]);
        if (!standing)
            continue;
        const sl_cell *const cell = sl_group_cell(group, standing->strategy);
        const sl_estimate ratio = ratio_to_best(standing, best, criterion);
        const bool is_beaten = criterion == SL_BY_TIME && !standing->may_be_fastest;
        const sl_verdict verdict = is_beaten ? SL_SLOWER : sl_ratio_verdict(ratio);
        lead->strategies_with_results += verdict != SL_NO_VERDICT;
        if (verdict == SL_SLOWER) {
            runner_up = fmin(runner_up, ratio.median);
            if (runner_up == ratio.median)
                runner_up_moves = cell->ratio_moves;
            if (ratio.median > lead->widest.ratio)
                lead->widest = (sl_gap){sl_group_cell(group, best->strategy), cell, ratio.median};
        } else if (verdict != SL_NO_VERDICT) {
            g_ptr_array_add(lead->leaders, strategies->pdata[i]);
            unclear |= verdict != SL_SAME && standing != best;
        }
    }
    lead->uncertainty = criterion == SL_BY_TIME ? largest_possible_ratio(group, lead->leaders) : 1;
    lead->incomplete = lead->strategies_with_results < strategies->len;
    if (lead->strategies_with_results < 2)
        lead->outcome = lead->strategies_with_results ? SL_UNOPPOSED : SL_NO_RESULT;
    else
        lead->outcome = lead->leaders->len == 1 ? SL_WIN : unclear ? SL_UNDECIDED : SL_TIE;
    lead->least = lead->most = lead->outcome == SL_WIN ? runner_up : NAN;
    lead->moves = criterion == SL_BY_TIME && lead->outcome == SL_WIN &&
                  (runner_up_moves || sl_group_cell(group, lead->leaders->pdata[0])->ratio_moves);
    return lead;
}

static guint count_common_names(const GPtrArray *names, GPtrArray *others)
{
    guint shared = 0;
    for (guint i = 0; i < names->len; i++)
        shared += g_ptr_array_find(others, names->pdata[i], NULL) != FALSE;
    return shared;
}

/* Returns the outcome (a win, a tie...) over two sets of groups, given how many strategies lead both. */
static sl_lead_kind combine_outcomes(sl_lead_kind first, sl_lead_kind second, guint shared_leaders)
{
    if (shared_leaders == 0)
        return first == SL_RACY || second == SL_RACY ? SL_RACY : SL_DEPENDS;
    if (shared_leaders > 1)
        return first == SL_TIE && second == SL_TIE ? SL_TIE : SL_UNDECIDED;
    return first == second && (first == SL_WIN || first == SL_UNOPPOSED) ? first : SL_WIN_OR_TIE;
}

/* Adds the groups of `next` to `lead`, and keeps only the strategies that lead both. */
static void merge_lead(sl_lead *lead, const sl_lead *next)
{
    g_ptr_array_extend(lead->groups, next->groups, NULL, NULL);
    lead->incomplete |= next->incomplete;
    lead->moves |= next->moves;
    lead->strategies_with_results = MAX(lead->strategies_with_results, next->strategies_with_results);
    if (next->outcome == SL_NO_RESULT)
        return;
    if (lead->outcome == SL_NO_RESULT) {
        g_ptr_array_extend(lead->leaders, next->leaders, NULL, NULL);
        lead->outcome = next->outcome;
    } else {
        for (guint i = lead->leaders->len; i-- > 0;)
            if (!g_ptr_array_find(next->leaders, lead->leaders->pdata[i], NULL))
                g_ptr_array_remove_index(lead->leaders, i);
        lead->outcome = combine_outcomes(lead->outcome, next->outcome, lead->leaders->len);
    }
    lead->least = fmin(lead->least, next->least);
    lead->uncertainty = fmax(lead->uncertainty, next->uncertainty);
    lead->most = fmax(lead->most, next->most);
    if (next->widest.ratio > lead->widest.ratio)
        lead->widest = next->widest;
}

sl_lead *sl_find_leaders(const GPtrArray *groups, sl_criterion criterion)
{
    sl_lead *const lead = lead_new();
    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(sl_lead) next = find_lead_in_group(groups->pdata[i], criterion);
        merge_lead(lead, next);
    }
    return lead;
}

static bool continues_range_of_lengths(const sl_lead *lead, const sl_lead *next, sl_split_rule rule)
{
    if (isnan(sl_group_length(lead->groups->pdata[0])) || isnan(sl_group_length(next->groups->pdata[0])))
        return false;
    const guint shared = count_common_names(lead->leaders, next->leaders);
    if (rule == SL_SPLIT_WHEN_ALL_FALL_BEHIND)
        return shared > 0 || lead->outcome == SL_NO_RESULT || next->outcome == SL_NO_RESULT;
    return shared == lead->leaders->len && shared == next->leaders->len &&
           lead->incomplete == next->incomplete;
}

GPtrArray *sl_split_by_leaders(const GPtrArray *groups, sl_criterion criterion, sl_split_rule rule)
{
    GPtrArray *const ranges = g_ptr_array_new_with_free_func((GDestroyNotify)sl_lead_free);
    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(sl_lead) next = find_lead_in_group(groups->pdata[i], criterion);
        if (i > 0 && continues_range_of_lengths(ranges->pdata[ranges->len - 1], next, rule))
            merge_lead(ranges->pdata[ranges->len - 1], next);
        else
            g_ptr_array_add(ranges, g_steal_pointer(&next));
    }
    return ranges;
}

/* Returns an upper bound on the time that one unit of a count can cost: one copied byte, one allocation or
 * one atomic operation. A garbage collection has no bound. */
static double most_ns_per_unit(sl_field count)
{
    return count == SL_COLLECTIONS ? INFINITY : count == SL_COPIED_BYTES_PER_OP ? 1 : 100;
}

/* A count explains a gap in time if two things hold. The slower strategy's count is higher by a quarter of
 * the gap, limited to between 2% and 50%: a gap of 40% needs 10% more allocations. And the extra units, at
 * their highest cost, add up to at least a tenth of the gap. */
bool sl_count_explains_gap(sl_gap gap, sl_field count)
{
    if (!gap.behind)
        return false;
    const double more = gap.behind->result[count], fewer = gap.best->result[count];
    const double needed = fmax(1 + SL_MARGIN, fmin(1 + (gap.ratio - 1) / 4, 1.5));
    const double gap_ns = (gap.ratio - 1) * gap.best->result[SL_PAIRED_NS_PER_OP];
    return more > needed * fewer && (more - fewer) * most_ns_per_unit(count) >= gap_ns / 10;
}
