/* Allocates a benchmark's own arrays (tables), outside malloc, and moves its memory to random offsets.
 *
 * On some processors memcpy is slow when its target lies a few bytes past its source, modulo 4,096. malloc
 * puts blocks of one size the same distance apart in every process, so without random offsets some string
 * lengths would always hit that case, and their neighbours never. */
#include "worker/worker.h"

#include <sys/mman.h>
#include <unistd.h>

#include <strlab/workload.h>

/* A processor first matches a load against earlier stores by the low 12 bits of the address, hence PERIOD. */
enum { PERIOD = 4096, BLOCK_ALIGNMENT = 16, TABLE_ALIGNMENT = 128 };

/* A gap is an unused heap block. Gaps are left after only a few long strings, since more would spread the
 * strings over far more pages than they fill. */
enum { SHORTEST_STRING_WITH_A_GAP = 1024, MOST_GAPS_BETWEEN_STRINGS = 64 };

static struct {
    bool is_on;
    sl_random random;
    unsigned gaps_between_strings;
} placement;

static size_t random_offset(size_t alignment)
{
    return alignment * sl_random_below(&placement.random, PERIOD / alignment);
}

/* Allocates a gap of random size. The gap is over PERIOD bytes, or it might fill a small hole and move
 * nothing. The gap is never freed, so that malloc does the same work in timed code as it would without
 * gaps. */
static void leave_gap(void)
{
    if (placement.is_on)
        sl_observe(malloc(PERIOD + random_offset(BLOCK_ALIGNMENT)));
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

static size_t table_bytes, handle_array_bytes;

static size_t round_up_to_pages(size_t bytes)
{
    const size_t page = (size_t)getpagesize();
    return (bytes / page + 1) * page;
}

/* Maps memory and touches its pages now, so that no timed code pays for their faults. */
static void *map_populated(size_t bytes)
{
    void *const table =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (table == MAP_FAILED)
        sl_reply_and_exit(SL_REPLY_NO_MEMORY, "the workload could not get a table of %zu bytes", bytes);
    return table;
}

void *sl_new_table(size_t count, size_t size)
{
    const size_t offset = placement.is_on ? random_offset(TABLE_ALIGNMENT) : 0;
    const size_t bytes = round_up_to_pages(offset + count * size);
    table_bytes += bytes;
    return (char *)map_populated(bytes) + offset;
}

sl_str *sl_new_handles(size_t count)
{
    const size_t bytes = round_up_to_pages(count * SL_SLOTS->handle_size);
    handle_array_bytes += bytes;
    void *const handles = map_populated(bytes);
    if (SL_SLOTS->add_roots)
        SL_SLOTS->add_roots(handles, count * SL_SLOTS->handle_size);
    return handles;
}

size_t sl_table_bytes(void)
{
    return table_bytes;
}

size_t sl_handle_array_bytes(void)
{
    return handle_array_bytes;
}
