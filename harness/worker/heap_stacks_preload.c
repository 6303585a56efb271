/* The library that `strlab profile` preloads into a user's program to follow its heap. It counts each block
 * from operator new for its call stack, and has the live blocks examined when the heap is at its peak. */
#include <pthread.h>
#include <stdlib.h>

#include "worker/heap_hooks.h"
#include "worker/live_strings.h"
#include "worker/stack_table.h"

/* The peak is known only afterwards, so the blocks are examined each time that the heap has grown by a
 * fiftieth, and when it reaches the peak of an earlier run. */
enum { GROWTH_DIVISOR = 50 };

static uint64_t expected_peak, next_examination, blocks_made;

/* A block's tag holds its stack, and above that its number, so that an older block has a smaller tag. */
static uint64_t count_new_block(size_t size)
{
    const uint32_t stack = sl_stacks_find_current(false);
    sl_stacks_add(stack, SL_COST_ALLOCATIONS, 1);
    sl_stacks_add(stack, SL_COST_REQUESTED_BYTES, size);
    sl_stacks_add(stack, SL_COST_SHORT_ALLOCATIONS,
                  size > SL_SHORTEST_ON_HEAP && size <= SL_LONGEST_INLINE + 1);
    return __atomic_add_fetch(&blocks_made, 1, __ATOMIC_RELAXED) * SL_MOST_STACKS + stack;
}

static void examine_if_at_new_peak(uint64_t live_bytes, const void *being_freed)
{
    if (live_bytes == 0 || (sl_stacks->peak_bytes && live_bytes < next_examination))
        return;
    sl_count_live_strings(being_freed);
    sl_stacks->peak_bytes = live_bytes;
    next_examination = live_bytes + live_bytes / GROWTH_DIVISOR + 1;
    if (live_bytes < expected_peak && expected_peak < next_examination)
        next_examination = expected_peak;
}

/* The program may call _exit before it allocates or frees again, so a large block is counted at once. It has
 * no text yet, so the next chance to examine the heap is taken too. */
static void examine_after_large_block(uint64_t live_bytes, size_t size)
{
    if (size > live_bytes / GROWTH_DIVISOR && live_bytes >= next_examination) {
        examine_if_at_new_peak(live_bytes, NULL);
        next_examination = live_bytes;
    }
}

static void block_other_threads(void)
{
    sl_hooks_block_other_threads(true);
}

static void release_other_threads(void)
{
    sl_hooks_block_other_threads(false);
}

__attribute__((constructor)) static void start_following(void)
{
    static const sl_heap_observer observer = {count_new_block, examine_if_at_new_peak,
                                              examine_after_large_block};
    sl_hooks_set_counting(false);
    /* A fork runs the later handler first, so it waits for the unwinders while they can still allocate. */
    pthread_atfork(block_other_threads, release_other_threads, release_other_threads);
    if (sl_stacks_start()) {
        const char *const peak = getenv(SL_EXPECTED_PEAK_VARIABLE);
        expected_peak = peak ? strtoull(peak, NULL, 10) : 0;
        sl_hooks_set_observer(&observer);
    }
    sl_hooks_set_counting(true);
}

/* A program that frees nothing has its peak at the end. */
__attribute__((destructor)) static void examine_at_exit(void)
{
    block_other_threads();
    if (sl_stacks)
        examine_if_at_new_peak(sl_hooks_read_process_totals().live_bytes, NULL);
    release_other_threads();
}
