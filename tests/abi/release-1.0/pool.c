/* Keeps each string in a 64-byte block of its own heap. It uses the members of the table that describe such a
 * heap, and never changes. */
#include <string.h>

#include <strlab/strategy.h>

enum { BLOCK_BYTES = 64, BLOCKS = 1024 };

typedef union block {
    char bytes[BLOCK_BYTES];
    union block *next_free;
} block;

struct sl_str {
    block *block;
    size_t len;
};

static block blocks[BLOCKS], *first_free;
static uint64_t blocks_touched, blocks_live, allocations, requested_bytes;

static sl_status pool_init(sl_str *s, sl_bytes from)
{
    if (from.len > BLOCK_BYTES || blocks_live == BLOCKS)
        return SL_NO_MEMORY;
    block *const taken = first_free ? first_free : &blocks[blocks_touched++];
    first_free = taken->next_free;
    blocks_live++;
    allocations++;
    requested_bytes += from.len;
    memcpy(taken->bytes, from.data, from.len);
    *s = (sl_str){taken, from.len};
    return SL_OK;
}

static sl_bytes pool_view(const sl_str *s)
{
    return (sl_bytes){s->block->bytes, s->len};
}

static sl_status pool_copy(sl_str *s, const sl_str *from)
{
    return pool_init(s, pool_view(from));
}

static void pool_drop(sl_str *s)
{
    s->block->next_free = first_free;
    first_free = s->block;
    blocks_live--;
}

static sl_status pool_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t tail = s->len - at - removed;
    if (at + inserted.len + tail > BLOCK_BYTES)
        return SL_NO_MEMORY;
    block edited = *s->block;
    memcpy(edited.bytes + at, inserted.data, inserted.len);
    memcpy(edited.bytes + at + inserted.len, s->block->bytes + at + removed, tail);
    *s->block = edited;
    s->len = at + inserted.len + tail;
    return SL_OK;
}

static void pool_heap(sl_heap_figures *figures)
{
    figures->allocations = allocations;
    figures->allocated_bytes = allocations * BLOCK_BYTES;
    figures->requested_bytes = requested_bytes;
    figures->held_bytes = sizeof blocks;
}

static uint64_t pool_live_bytes(void)
{
    return blocks_live * BLOCK_BYTES;
}

SL_STRATEGY(.name = "pool", .summary = "A 64-byte block for each string", .init = pool_init, .copy = pool_copy,
            .drop = pool_drop, .view = pool_view, .splice = pool_splice, .heap = pool_heap,
            .flags = SL_NOT_THREAD_SAFE, .live_bytes = pool_live_bytes, .minimum_heap = 2 * sizeof blocks,
            .layout = "a block and the length");
