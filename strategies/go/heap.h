/* Go's allocator for pointer-free memory: size classes, and shared blocks for tiny objects. */
#ifndef GO_HEAP_H
#define GO_HEAP_H

#include "collector.h"

enum { GO_TINY_BLOCK = 16 };

/* Go's limit on one allocation. */
#define GO_LARGEST_OBJECT ((size_t)1 << 48)

/* Where everything of no size points, so that it keeps no block alive. */
static char go_zero_base[GO_TINY_BLOCK] __attribute__((aligned(GO_TINY_BLOCK)));

/* libgc adds a byte to each request, to keep a pointer past the end inside the block.
 * The model makes no such pointer, and so uses that byte. */
SL_INLINE char *go_ask_libgc(size_t block_size)
{
    return GC_malloc_atomic(block_size - 1);
}

SL_INLINE char *go_try_block(size_t block_size)
{
    go_thread *const self = go_self;
    if (SL_UNLIKELY(self->budget < block_size))
        go_raise_budget(block_size);
    self->budget -= block_size;
    if (!GO_KEEPS_LEDGER)
        return go_ask_libgc(block_size);
    if (go_collector.allows_threads)
        go_lock();
    go_ledger_header *const block = (void *)go_ask_libgc(sizeof *block + block_size);
    const bool recorded = block && go_ledger_add_block(block, block_size);
    if (go_collector.allows_threads)
        go_unlock();
    return recorded ? (char *)(block + 1) : NULL;
}

SL_SLOW_PATH char *go_collect_and_retry(size_t block_size)
{
    go_collect();
    return go_try_block(block_size);
}

SL_INLINE char *go_new_block(size_t block_size)
{
    char *const block = go_try_block(block_size);
    return SL_LIKELY(block) ? block : go_collect_and_retry(block_size);
}

/* Of the new block and the open one, of which `used` bytes are taken, the emptier stays open. */
SL_SLOW_PATH char *go_open_tiny_block(size_t size, size_t used)
{
    char *const block = go_new_block(GO_TINY_BLOCK);
    if (block && (size < used || !__atomic_load_n(&go_self->tiny_free, __ATOMIC_RELAXED)))
        __atomic_store_n(&go_self->tiny_free, block + size, __ATOMIC_RELAXED);
    return block;
}

/* Blocks are aligned to their size, so one word gives both the block and the offset in it,
 * and a collection can close the block with one store. */
SL_INLINE char *go_allocate_tiny(size_t size)
{
    go_thread *const self = go_self;
    char *const first_free = __atomic_load_n(&self->tiny_free, __ATOMIC_RELAXED);
    const size_t used = (uintptr_t)first_free % GO_TINY_BLOCK;
    const size_t alignment = size & -size; /* the largest power of two that divides the size */
    const size_t offset = (used + alignment - 1) & -alignment;
    if (!first_free || offset + size > GO_TINY_BLOCK)
        return go_open_tiny_block(size, used);
    char *const object = first_free + (offset - used);
    __atomic_store_n(&self->tiny_free, offset + size < GO_TINY_BLOCK ? object + size : NULL,
                     __ATOMIC_RELAXED);
    return object;
}

/* `size` bytes that are not zeroed and not scanned for pointers, or NULL. */
SL_INLINE char *go_allocate(size_t size)
{
    if (size == 0)
        return go_zero_base;
    if (SL_UNLIKELY(size > GO_LARGEST_OBJECT))
        return NULL;
    char *const object = size < GO_TINY_BLOCK ? go_allocate_tiny(size) : go_new_block(go_block_size(size));
    if (GO_KEEPS_LEDGER && object)
        go_ledger_add_object(size);
    return object;
}

#endif
