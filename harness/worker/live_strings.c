/* Finds the text and the length of the string in each live block of the heap, and which strings are equal.
 * Only strlab can tell, afterwards, which call stacks made strings. So every block is read as if it held one.
 */
#include "worker/live_strings.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <strlab/bytes.h>

#include "worker/heap_hooks.h"
#include "worker/stack_table.h"

/* libstdc++'s older string, which its exceptions still use, has a length, a capacity and a count before its
 * text. */
enum { OLD_HEADER_BYTES = 3 * sizeof(size_t) };

/* One look at the live blocks. Each array has an element for each slot of the table of blocks. */
typedef struct examination {
    const sl_block *blocks;
    size_t slots;
    sl_bytes *texts;        /* `data` is NULL until the block's text is known */
    size_t *oldest_by_text; /* a hash table; each entry is 0, or 1 more than the slot of a block */
} examination;

/* Notes a string's text, if these numbers describe a live block. `length` and `room` count characters, which
 * are one, two or four bytes wide, and `room` includes the final NUL. */
static void note_text(const examination *heap, size_t address, size_t length, size_t room)
{
    if (length >= room || room < 4 || room > UINT32_MAX || address <= UINT16_MAX || address % 16 != 0)
        return;
    const sl_block *const block = sl_block_table_find((const void *)address);
    const size_t width = block->requested / room;
    if (block->tag && width * room == block->requested && (width == 1 || width == 2 || width == 4) &&
        ((const char *)block->address)[length * width] == '\0')
        heap->texts[block - heap->blocks] = (sl_bytes){block->address, length * width};
}

/* Any three words of a block may be a string object. libstdc++'s is a pointer, a length and a capacity.
 * libc++'s is the room in its block with the lowest bit set, a length and a pointer. */
static void read_string_objects(const examination *heap, const sl_block *block)
{
    const size_t *const words = block->address;
    for (size_t i = 0; i + 3 <= block->requested / sizeof *words; i++) {
        note_text(heap, words[i], words[i + 1], words[i + 2] + 1);
        note_text(heap, words[i + 2], words[i + 1], words[i] - 1);
    }
}

/* This is for a block whose string object was not found. A block starts as zeros, so its text is taken to end
 * at its last byte that is not zero, or to fill the block if there is no such byte. */
static sl_bytes guess_text(const sl_block *block)
{
    const char *const bytes = block->address;
    const size_t *const header = block->address;
    if (block->requested > OLD_HEADER_BYTES && header[0] <= header[1] &&
        header[1] == block->requested - OLD_HEADER_BYTES - 1)
        return (sl_bytes){bytes + OLD_HEADER_BYTES, header[0]};
    size_t length = block->requested;
    while (length > 0 && bytes[length - 1] == '\0')
        length--;
    return (sl_bytes){bytes, length > 0 || block->requested == 0 ? length : block->requested - 1};
}

static uint64_t hash_text(sl_bytes text)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < text.len; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, text.data + at, text.len - at < sizeof word ? text.len - at : sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

static void add_for_block(const sl_block *block, sl_cost_kind kind, uint64_t amount)
{
    sl_stacks->stacks[block->tag % SL_MOST_STACKS].count[kind] += amount;
}

/* Looks for an earlier slot with the same text. The younger block of the two counts as a duplicate. */
static void count_if_duplicate(const examination *heap, size_t slot)
{
    const sl_block *const block = &heap->blocks[slot];
    const sl_bytes text = heap->texts[slot];
    size_t at = hash_text(text) & (heap->slots - 1);
    for (; heap->oldest_by_text[at]; at = (at + 1) & (heap->slots - 1)) {
        const size_t other = heap->oldest_by_text[at] - 1;
        if (heap->texts[other].len != text.len || memcmp(heap->texts[other].data, text.data, text.len) != 0)
            continue;
        const sl_block *const younger = heap->blocks[other].tag > block->tag ? &heap->blocks[other] : block;
        add_for_block(younger, SL_COST_DUPLICATE_BYTES, younger->footprint);
        if (younger == block)
            return;
        break;
    }
    heap->oldest_by_text[at] = slot + 1;
}

static bool is_all_zeros(sl_bytes text)
{
    return text.len == 0 || (text.data[0] == '\0' && memcmp(text.data, text.data + 1, text.len - 1) == 0);
}

/* A block of zeros is no duplicate, since it may not have been filled yet. Nor is a block that is being
 * freed, since its string may just have been copied to a larger one. */
static void count_block(const examination *heap, size_t slot, const void *being_freed)
{
    const sl_block *const block = &heap->blocks[slot];
    if (!heap->texts[slot].data)
        heap->texts[slot] = guess_text(block);
    const sl_bytes text = heap->texts[slot];
    const size_t used = (size_t)(text.data - (const char *)block->address) + text.len + 1;
    add_for_block(block, SL_COST_PEAK_STRINGS, 1);
    add_for_block(block, SL_COST_PEAK_BYTES, block->footprint);
    add_for_block(block, SL_COST_PEAK_TEXT_BYTES, text.len);
    if (text.len >= SL_SHORTEST_ON_HEAP && text.len <= SL_LONGEST_INLINE)
        add_for_block(block, SL_COST_SHORT_BYTES, block->footprint);
    if (block->requested > used)
        add_for_block(block, SL_COST_SPARE_BYTES, block->requested - used);
    if (block->address != being_freed && !is_all_zeros(text))
        count_if_duplicate(heap, slot);
}

void sl_count_live_strings(const void *being_freed)
{
    examination heap;
    heap.blocks = sl_block_table_slots(&heap.slots);
    const size_t size = heap.slots * (sizeof *heap.texts + sizeof *heap.oldest_by_text);
    heap.texts = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (heap.texts == MAP_FAILED)
        _exit(SL_EXIT_NO_MEMORY);
    heap.oldest_by_text = (size_t *)(heap.texts + heap.slots);
    for (uint32_t i = 0; i < __atomic_load_n(&sl_stacks->stack_count, __ATOMIC_ACQUIRE); i++)
        for (sl_cost_kind kind = SL_COST_PEAK_STRINGS; kind < SL_COST_KINDS; kind++)
            sl_stacks->stacks[i].count[kind] = 0;
    for (size_t slot = 0; slot < heap.slots; slot++)
        if (heap.blocks[slot].tag)
            read_string_objects(&heap, &heap.blocks[slot]);
    for (size_t slot = 0; slot < heap.slots; slot++)
        if (heap.blocks[slot].tag)
            count_block(&heap, slot, being_freed);
    munmap(heap.texts, size);
}
