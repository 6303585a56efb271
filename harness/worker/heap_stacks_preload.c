/* The library that `strlab profile` preloads into a user's program to follow its heap. It counts each block
 * from operator new for its call stack, and examines the live blocks when the heap is at its peak.
 *
 * Only strlab can tell, afterwards, which stacks made strings. So every block is examined as if it held one.
 */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "worker/heap_hooks.h"
#include "worker/stack_table.h"

/* The peak is known only afterwards, so the blocks are examined each time that the heap has grown by a
 * fiftieth, and when it reaches the peak of an earlier run. */
enum { GROWTH_DIVISOR = 50 };

static uint64_t expected_peak, next_examination, blocks_made;

/* A block's tag holds its stack, and above that its number, so that an older block has a smaller tag. */
static uint64_t count_new_block(size_t size)
{
    const uint32_t stack = sl_stacks_find_current(false);
    sl_stacks_add(stack, SL_STACK_ALLOCATIONS, 1);
    sl_stacks_add(stack, SL_STACK_REQUESTED_BYTES, size);
    sl_stacks_add(stack, SL_STACK_SHORT_ALLOCATIONS,
                  size > SL_SHORTEST_ON_HEAP && size <= SL_LONGEST_INLINE + 1);
    return __atomic_add_fetch(&blocks_made, 1, __ATOMIC_RELAXED) * SL_MOST_STACKS + stack;
}

static void add_for_block(const sl_block *block, sl_stack_count count, uint64_t amount)
{
    sl_stacks->stacks[block->tag % SL_MOST_STACKS].count[count] += amount;
}

/* One look at the live blocks. Each array has an element for each slot of the table of blocks. */
typedef struct examination {
    const sl_block *blocks;
    size_t slots;
    size_t *length_plus_one; /* of the block's string, or 0 if that is not known yet */
    size_t *oldest_by_text;  /* a hash table; each entry is 0, or 1 more than the slot of a block */
} examination;

/* Notes a string's length, if these numbers describe a live block and the text in it. */
static void note_length(const examination *heap, size_t address, size_t length, size_t block_size)
{
    if (length >= block_size || block_size <= SL_SHORTEST_ON_HEAP || block_size > UINT32_MAX ||
        address % 16 != 0)
        return;
    const sl_block *const block = sl_block_table_find((const void *)address);
    if (block->tag && block->requested == block_size && ((const char *)block->address)[length] == '\0')
        heap->length_plus_one[block - heap->blocks] = length + 1;
}

/* Any three words of a block may be a string object. libstdc++'s is a pointer, a length and a capacity.
 * libc++'s is the block's size with its lowest bit set, a length and a pointer. */
static void read_string_object(const examination *heap, const size_t words[3])
{
    note_length(heap, words[0], words[1], words[2] + 1);
    note_length(heap, words[2], words[1], words[0] - 1);
}

/* A block starts as zeros. So if its string object was not found, its text ends at the last other byte. */
static size_t find_length(const examination *heap, size_t slot)
{
    if (!heap->length_plus_one[slot]) {
        const char *const text = heap->blocks[slot].address;
        size_t length = heap->blocks[slot].requested;
        while (length > 0 && text[length - 1] == '\0')
            length--;
        heap->length_plus_one[slot] = length + 1;
    }
    return heap->length_plus_one[slot] - 1;
}

static uint64_t hash_text(const char *text, size_t length)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, text + at, length - at < sizeof word ? length - at : sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

/* Looks for an earlier slot with the same text. The younger block of the two counts as a duplicate. */
static void count_if_duplicate(const examination *heap, size_t slot, size_t length)
{
    const sl_block *const block = &heap->blocks[slot];
    size_t at = hash_text(block->address, length) & (heap->slots - 1);
    for (; heap->oldest_by_text[at]; at = (at + 1) & (heap->slots - 1)) {
        const size_t other_slot = heap->oldest_by_text[at] - 1;
        const sl_block *const other = &heap->blocks[other_slot];
        if (find_length(heap, other_slot) != length || memcmp(other->address, block->address, length) != 0)
            continue;
        const sl_block *const younger = other->tag > block->tag ? other : block;
        add_for_block(younger, SL_STACK_DUPLICATE_BYTES, younger->footprint);
        if (younger == block)
            return;
        break;
    }
    heap->oldest_by_text[at] = slot + 1;
}

/* A block that is being freed is no duplicate: its string may just have been copied to a larger block. */
static void count_live_block(const examination *heap, size_t slot, const void *being_freed)
{
    const sl_block *const block = &heap->blocks[slot];
    const size_t length = find_length(heap, slot);
    add_for_block(block, SL_STACK_PEAK_BLOCKS, 1);
    add_for_block(block, SL_STACK_PEAK_BYTES, block->footprint);
    add_for_block(block, SL_STACK_PEAK_TEXT_BYTES, length);
    if (length >= SL_SHORTEST_ON_HEAP && length <= SL_LONGEST_INLINE)
        add_for_block(block, SL_STACK_SHORT_BYTES, block->footprint);
    if (block->requested > length)
        add_for_block(block, SL_STACK_SPARE_BYTES, block->requested - length - 1);
    if (length > 0 && block->address != being_freed)
        count_if_duplicate(heap, slot, length);
}

static void examine_live_blocks(const void *being_freed)
{
    examination heap;
    heap.blocks = sl_block_table_slots(&heap.slots);
    const size_t size = 2 * heap.slots * sizeof(size_t);
    heap.length_plus_one = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (heap.length_plus_one == MAP_FAILED)
        _exit(SL_EXIT_NO_MEMORY);
    heap.oldest_by_text = heap.length_plus_one + heap.slots;
    for (uint32_t i = 0; i < __atomic_load_n(&sl_stacks->stack_count, __ATOMIC_ACQUIRE); i++)
        for (int count = SL_STACK_PEAK_BLOCKS; count < SL_STACK_COUNTS; count++)
            sl_stacks->stacks[i].count[count] = 0;
    for (const sl_block *block = heap.blocks; block < heap.blocks + heap.slots; block++)
        for (size_t word = 0; block->tag && word + 3 <= block->requested / sizeof(size_t); word++)
            read_string_object(&heap, (const size_t *)block->address + word);
    for (size_t slot = 0; slot < heap.slots; slot++)
        if (heap.blocks[slot].tag)
            count_live_block(&heap, slot, being_freed);
    munmap(heap.length_plus_one, size);
}

static void examine_if_at_new_peak(uint64_t live_bytes, const void *being_freed)
{
    if (live_bytes <= sl_stacks->peak_bytes || (sl_stacks->peak_bytes && live_bytes < next_examination))
        return;
    examine_live_blocks(being_freed);
    sl_stacks->peak_bytes = live_bytes;
    next_examination = live_bytes + live_bytes / GROWTH_DIVISOR;
    if (live_bytes < expected_peak && expected_peak < next_examination)
        next_examination = expected_peak;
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
    static const sl_heap_observer observer = {count_new_block, examine_if_at_new_peak};
    sl_hooks_set_counting(false);
    if (sl_stacks_start()) {
        const char *const peak = getenv(SL_EXPECTED_PEAK_VARIABLE);
        expected_peak = peak ? strtoull(peak, NULL, 10) : 0;
        sl_stacks_find_current(false); /* so that the unwinder's own blocks are not counted */
        pthread_atfork(block_other_threads, release_other_threads, release_other_threads);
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
