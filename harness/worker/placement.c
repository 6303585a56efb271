#include "worker/placement.h"

#include <strlab/workload.h>

/* A processor first matches a load with earlier stores by the low 12 bits of their addresses. */
enum { PERIOD = 4096, BLOCK_ALIGNMENT = 16, TABLE_ALIGNMENT = 128 };

/* Gaps would spread short strings, or many long ones, over far more pages than they fill. */
enum { SHORTEST_STRING_WITH_A_GAP = 1024, MOST_GAPS_BETWEEN_STRINGS = 64 };

static struct {
    bool is_on;
    sl_random random;
    unsigned gaps_between_strings;
} placement;

static size_t next_offset(size_t alignment)
{
    return alignment * sl_random_below(&placement.random, PERIOD / alignment);
}

/* The extra period keeps the block out of small holes, where it would move nothing. It is never freed, so
 * that the passes find no hole either, and malloc does the same work for them as it would without gaps. */
static void leave_gap(void)
{
    if (placement.is_on)
        sl_observe(malloc(PERIOD + next_offset(BLOCK_ALIGNMENT)));
}

void sl_placement_begin(uint64_t seed)
{
    placement.is_on = seed != 0;
    placement.random.state = seed;
    leave_gap();
}

void sl_placement_end(void)
{
    leave_gap();
    placement.is_on = false;
}

void sl_leave_gap_after(size_t len)
{
    if (placement.is_on && len >= SHORTEST_STRING_WITH_A_GAP &&
        placement.gaps_between_strings++ < MOST_GAPS_BETWEEN_STRINGS)
        leave_gap();
}

size_t sl_next_table_offset(void)
{
    return placement.is_on ? next_offset(TABLE_ALIGNMENT) : 0;
}
