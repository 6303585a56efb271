/* Decides which exact counts, such as allocations, are large enough to explain why one strategy (string
 * implementation) was slower or larger than another. */
#include "analysis/causes.h"

#include <math.h>

/* Generous bounds on what an allocation or an atomic operation, and one copied byte, can cost. */
#define MOST_NS_PER_CALL 100.0
#define MOST_NS_PER_BYTE 0.2

/* The count of the strategy that is behind must be higher by a quarter of the gap, limited to between 2% and
 * 50%. So a gap of 40% needs 10% more allocations. */
static bool is_much_higher(sl_gap gap, sl_field count)
{
    const double needed = fmax(1 + SL_MARGIN, fmin(1 + (gap.ratio.median - 1) / 4, 1.5));
    return gap.behind->result[count] > needed * gap.ahead->result[count];
}

/* The extra units, at their highest cost, must also add up to half of the gap. */
static bool explains_time(sl_gap gap, sl_field count, double most_ns_per_unit)
{
    const double gap_ns = (gap.ratio.median - 1) * gap.ahead->result[SL_PAIRED_NS_PER_OP];
    return is_much_higher(gap, count) &&
           (gap.behind->result[count] - gap.ahead->result[count]) * most_ns_per_unit >= gap_ns / 2;
}

static double collections_per_operation(const sl_cell *cell)
{
    return cell->result[SL_COLLECTIONS] / (cell->result[SL_OPERATIONS_PER_ROUND] * cell->result[SL_ROUNDS]);
}

/* Where a strategy's memory is not known, neither are its collections. */
static bool garbage_explains_time(sl_gap gap)
{
    return !isnan(gap.ahead->result[SL_PEAK_HEAP_BYTES]) &&
           collections_per_operation(gap.behind) > 2 * collections_per_operation(gap.ahead);
}

/* Garbage explains a gap in memory if most of the gap would close without it. Older results lack the live
 * bytes, and then any collection shows that the peak has garbage. */
static bool garbage_explains_memory(sl_gap gap)
{
    const double *const behind = gap.behind->result;
    if (isnan(behind[SL_PEAK_LIVE_BYTES]))
        return behind[SL_COLLECTIONS] > 0;
    return 2 * (behind[SL_COMPARED_PEAK_BYTES] - behind[SL_PEAK_LIVE_BYTES]) >
           behind[SL_COMPARED_PEAK_BYTES] - gap.ahead->result[SL_COMPARED_PEAK_BYTES];
}

bool sl_cause_explains_gap(sl_cause cause, sl_gap gap)
{
    const bool is_time = gap.criterion == SL_BY_TIME;
    switch (cause) {
    case SL_CAUSE_GARBAGE:
        return is_time ? garbage_explains_time(gap) : garbage_explains_memory(gap);
    case SL_CAUSE_ALLOCATIONS:
        return is_time ? explains_time(gap, SL_ALLOCS_PER_OP, MOST_NS_PER_CALL)
                       : is_much_higher(gap, SL_ALLOCS_PER_OP) && is_much_higher(gap, SL_BYTES_PER_OP) &&
                             !garbage_explains_memory(gap);
    case SL_CAUSE_COPIED_BYTES:
        return is_time && explains_time(gap, SL_COPIED_BYTES_PER_OP, MOST_NS_PER_BYTE);
    case SL_CAUSE_ATOMICS:
        return is_time && explains_time(gap, SL_ATOMICS_PER_OP, MOST_NS_PER_CALL);
    case SL_CAUSE_ALLOCATED_BYTES:
        return !is_time && is_much_higher(gap, SL_BYTES_PER_OP);
    case SL_CAUSE_HANDLE_SIZE:
        return !is_time && is_much_higher(gap, SL_HANDLE_BYTES);
    default:
        return false;
    }
}

sl_cause sl_main_cause(sl_gap gap)
{
    sl_cause cause = 0;
    while (cause < SL_CAUSE_NOT_COUNTED && !sl_cause_explains_gap(cause, gap))
        cause++;
    return cause;
}

sl_gap sl_typical_gap(const GArray *gaps)
{
    double totals[SL_CAUSE_COUNT] = {0};
    sl_gap widest[SL_CAUSE_COUNT] = {0};
    sl_cause chief = sl_main_cause(g_array_index(gaps, sl_gap, 0));
    for (guint i = 0; i < gaps->len; i++) {
        const sl_gap gap = g_array_index(gaps, sl_gap, i);
        const sl_cause cause = sl_main_cause(gap);
        if (!widest[cause].behind || gap.ratio.median > widest[cause].ratio.median)
            widest[cause] = gap;
        totals[cause] += log(gap.ratio.median);
        chief = totals[cause] > totals[chief] ? cause : chief;
    }
    return widest[chief];
}
