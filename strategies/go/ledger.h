/* The untimed build's exact account of blocks, in Go's sizes, which libgc's totals cannot give.
 * Entries are in mapped memory: the collector does not scan it, and malloc's counters do not see it. */
#ifndef GO_LEDGER_H
#define GO_LEDGER_H

#include <sys/mman.h>

#include <strlab/strategy.h>

#include "libgc.h"

enum { GO_LEDGER_FIRST_ROOM = 4096 };

typedef struct go_ledger_entry {
    void *block;
    size_t size;
} go_ledger_entry;

/* In the untimed build this comes before each block. It finds the live bytes without a collection, and no
 * figure includes it. */
typedef struct go_ledger_header {
    uint64_t size;
    uint64_t references; /* the strings and buffers that point into the block */
} go_ledger_header;

/* The collector's lock guards the entries. The totals are atomic, so that any thread may read them. */
static struct {
    go_ledger_entry *entries;
    size_t count, room;
    sl_heap_figures totals;
    uint64_t live_bytes;
    bool has_one_thread;
} go_ledger;

/* Returns the new total. An atomic addition is slow, and a single thread needs none. */
static inline uint64_t go_ledger_add(uint64_t *total, uint64_t amount)
{
    if (go_ledger.has_one_thread)
        return *total += amount;
    return __atomic_add_fetch(total, amount, __ATOMIC_RELAXED);
}

static inline uint64_t go_ledger_subtract(uint64_t *total, uint64_t amount)
{
    return go_ledger_add(total, -amount);
}

static inline bool go_ledger_grow(void)
{
    const size_t room = go_ledger.room ? 2 * go_ledger.room : GO_LEDGER_FIRST_ROOM;
    const size_t old_size = go_ledger.room * sizeof(go_ledger_entry), size = room * sizeof(go_ledger_entry);
    void *const entries = old_size
                              ? mremap(go_ledger.entries, old_size, size, MREMAP_MAYMOVE)
                              : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (entries == MAP_FAILED)
        return false;
    go_ledger.entries = entries;
    go_ledger.room = room;
    return true;
}

static inline bool go_ledger_add_block(go_ledger_header *block, size_t size)
{
    if (go_ledger.count == go_ledger.room && !go_ledger_grow())
        return false;
    *block = (go_ledger_header){size, 0};
    go_ledger.entries[go_ledger.count++] = (go_ledger_entry){block, size};
    go_ledger_add(&go_ledger.totals.allocated_bytes, size);
    go_ledger_add(&go_ledger.totals.held_bytes, size);
    return true;
}

/* Objects are counted apart from blocks, since tiny ones share a block. */
static inline void go_ledger_add_object(size_t size)
{
    go_ledger_add(&go_ledger.totals.allocations, 1);
    go_ledger_add(&go_ledger.totals.requested_bytes, size);
}

/* These count a string or buffer that starts or stops pointing to `data`, which may lie outside the heap. */
static inline void go_ledger_add_reference(const char *data)
{
    go_ledger_header *const block = GC_base((void *)data);
    if (block && go_ledger_add(&block->references, 1) == 1)
        go_ledger_add(&go_ledger.live_bytes, block->size);
}

static inline void go_ledger_remove_reference(const char *data)
{
    go_ledger_header *const block = GC_base((void *)data);
    if (block && go_ledger_subtract(&block->references, 1) == 0)
        go_ledger_subtract(&go_ledger.live_bytes, block->size);
}

static inline uint64_t go_ledger_live_bytes(void)
{
    return __atomic_load_n(&go_ledger.live_bytes, __ATOMIC_RELAXED);
}

/* Forgets the blocks that the last collection left unmarked, and returns the bytes of the others.
 * Nothing may have been allocated since, and the caller holds libgc's lock. */
static inline size_t go_ledger_sweep(void)
{
    size_t kept = 0, live = 0;
    for (size_t i = 0; i < go_ledger.count; i++) {
        const go_ledger_entry entry = go_ledger.entries[i];
        /* A page with no survivor is gone already, and its mark bits with it. */
        if (GC_base(entry.block) && GC_is_marked(entry.block)) {
            go_ledger.entries[kept++] = entry;
            live += entry.size;
        }
    }
    go_ledger.count = kept;
    __atomic_store_n(&go_ledger.totals.held_bytes, live, __ATOMIC_RELAXED);
    return live;
}

static inline void go_ledger_read(sl_heap_figures *figures)
{
    figures->allocations = __atomic_load_n(&go_ledger.totals.allocations, __ATOMIC_RELAXED);
    figures->allocated_bytes = __atomic_load_n(&go_ledger.totals.allocated_bytes, __ATOMIC_RELAXED);
    figures->requested_bytes = __atomic_load_n(&go_ledger.totals.requested_bytes, __ATOMIC_RELAXED);
    figures->held_bytes = __atomic_load_n(&go_ledger.totals.held_bytes, __ATOMIC_RELAXED);
}

#endif
