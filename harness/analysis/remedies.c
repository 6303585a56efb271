/* The rules that lead from a line's measured costs to a remedy, and to the most that the remedy could gain. A
 * usage is one way to do a string operation, such as appending a single character. */
#include "analysis/remedies.h"

#include <math.h>

/* A remedy is given only if it could gain this share, and if the line's own work is a quarter of that. */
#define SMALLEST_GAIN 0.005

/* Fewer strings than this are not worth a table to intern them in. */
enum { FEWEST_STRINGS_TO_INTERN = 16 };

/* A sampled profile has no counts of calls. Its lines are taken to allocate often if they requested this
 * much. */
enum { MANY_BYTES = 1000000 };

/* A stream spends some 80 instructions on any write. In a write of many more, the text is the cost. */
enum { MOST_INSTRUCTIONS_FOR_SHORT_WRITE = 250 };

double sl_string_share(const sl_profile *profile)
{
    return fmin(sl_profile_cost(profile, SL_ANY_OPERATION, SL_COST_WORK) / profile->total_work, 1);
}

double sl_string_heap_share(const sl_profile *profile)
{
    return sl_profile_cost(profile, SL_ANY_OPERATION, SL_COST_PEAK_BYTES) / profile->peak_heap_bytes;
}

static bool is_mostly(double part, double whole)
{
    return part > 0 && 2 * part >= whole;
}

static sl_remedy_kind choose_time_remedy(sl_usage_kind usage, const double costs[SL_COST_KINDS])
{
    const double allocations = costs[SL_COST_ALLOCATIONS];
    const double calls = costs[SL_COST_CALLS] + costs[SL_COST_ESTIMATED_CALLS];
    const bool allocates =
        calls > 0 ? is_mostly(allocations, calls) : costs[SL_COST_REQUESTED_BYTES] >= MANY_BYTES;
    const bool would_fit_inline = allocates && is_mostly(costs[SL_COST_SHORT_ALLOCATIONS], allocations);
    switch (usage) {
    case SL_USE_SUBSTRING:
        return SL_REMEDY_VIEW;
    case SL_USE_COPY:
        return would_fit_inline ? SL_REMEDY_INLINE : allocates ? SL_REMEDY_NO_COPY : SL_NO_REMEDY;
    case SL_USE_CREATE:
        return would_fit_inline ? SL_REMEDY_INLINE : SL_NO_REMEDY;
    case SL_USE_CREATE_FROM_C_STRING:
        return would_fit_inline ? SL_REMEDY_INLINE : SL_REMEDY_NO_STRING;
    case SL_USE_CONCAT:
        return SL_REMEDY_APPEND_IN_PLACE;
    case SL_USE_APPEND_CHARACTER:
        return SL_REMEDY_APPEND_IN_BULK;
    case SL_USE_TREE_LOOKUP:
    case SL_USE_LINEAR_LOOKUP:
        return SL_REMEDY_HASH_KEYS;
    case SL_USE_COMPARE_WITH_C_STRING:
        return SL_REMEDY_COMPARE_LENGTHS;
    case SL_USE_STREAM_WRITE:
        return calls > 0 && costs[SL_COST_WORK] < MOST_INSTRUCTIONS_FOR_SHORT_WRITE * calls
                   ? SL_REMEDY_BUFFER_WRITES
                   : SL_NO_REMEDY;
    case SL_USE_STREAM_SETUP:
        return SL_REMEDY_NO_STREAM;
    default:
        return SL_NO_REMEDY;
    }
}

static void keep_better(sl_remedy *best, sl_remedy other)
{
    if (other.kind != SL_NO_REMEDY && other.most_gain >= SMALLEST_GAIN && other.most_gain > best->most_gain)
        *best = other;
}

/* A remedy that saves an allocation also saves freeing it, often on another line. So the gain includes, for
 * each allocation, an equal part of all the program's work on destroying strings. */
sl_remedy sl_find_time_remedy(const sl_profile *profile, const sl_profile_line *line,
                              sl_string_operation operation)
{
    sl_remedy best = {0};
    for (sl_usage_kind usage = SL_NOT_ON_STRINGS + 1; usage < SL_USAGE_KINDS; usage++) {
        const double *const costs = line->cost[usage];
        const sl_remedy_kind kind = choose_time_remedy(usage, costs);
        if (kind == SL_NO_REMEDY || costs[SL_COST_WORK] < SMALLEST_GAIN / 4 * profile->total_work ||
            (operation != SL_ANY_OPERATION && operation != sl_usage_kinds[usage].operation))
            continue;
        const double freeing = sl_profile_cost(profile, SL_DROPPING, SL_COST_WORK) *
                               costs[SL_COST_ALLOCATIONS] /
                               fmax(sl_profile_cost(profile, SL_ANY_OPERATION, SL_COST_ALLOCATIONS), 1);
        keep_better(&best, (sl_remedy){kind, false, (costs[SL_COST_WORK] + freeing) / profile->total_work});
    }
    return best;
}

sl_remedy sl_find_memory_remedy(const sl_profile *profile, const sl_profile_line *line,
                                sl_string_operation operation)
{
    const double bytes = sl_line_cost(line, operation, SL_COST_PEAK_BYTES);
    const double duplicates = sl_line_cost(line, operation, SL_COST_DUPLICATE_BYTES);
    const bool has_many = sl_line_cost(line, operation, SL_COST_PEAK_STRINGS) >= FEWEST_STRINGS_TO_INTERN;
    const bool may_be_slice = operation == SL_ANY_OPERATION || operation == SL_SLICING;
    const struct {
        sl_remedy_kind kind;
        double saved;
    } candidates[] = {
        {has_many ? SL_REMEDY_INTERN : SL_REMEDY_NO_COPY, duplicates},
        {SL_REMEDY_INLINE, sl_line_cost(line, operation, SL_COST_SHORT_BYTES)},
        {SL_REMEDY_SHRINK, sl_line_cost(line, operation, SL_COST_SPARE_BYTES)},
        {SL_REMEDY_VIEW, may_be_slice && !is_mostly(duplicates, bytes)
                             ? line->cost[SL_USE_SUBSTRING][SL_COST_PEAK_BYTES]
                             : 0},
    };
    sl_remedy best = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++)
        if (candidates[i].saved >= bytes / 3)
            keep_better(
                &best, (sl_remedy){candidates[i].kind, true, candidates[i].saved / profile->peak_heap_bytes});
    return best;
}
