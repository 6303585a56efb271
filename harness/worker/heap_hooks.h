/* Counts memory by replacing malloc, operator new and mmap, so that any code can be counted unchanged. This
 * is strlab's one heap counter: untimed workers, the checker and users' programs (through heap_preload.c) all
 * use it. */
#ifndef SL_WORKER_HEAP_HOOKS_H
#define SL_WORKER_HEAP_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/heap_counts.h"

/* Sets whether the calling thread's allocations are counted, and returns the previous setting. Freeing a
 * counted block is always counted. */
bool sl_hooks_set_counting(bool counting);

sl_heap_counts sl_hooks_counts(void);

/* While `exclusive` is true, only the calling thread can allocate. Use this around a fork, or the child might
 * inherit a lock that none of its threads will release. */
void sl_hooks_set_exclusive(bool exclusive);

/* Keeps the counts in `place` from now on. The caller has initialised it, and has called
 * sl_hooks_set_exclusive. */
void sl_hooks_store_counts_in(sl_heap_counts *place);

/* Makes the `nth` counted allocation from now fail, once. An `nth` of 0 cancels the request. */
void sl_hooks_fail_allocation(uint64_t nth);

/* Returns whether the failure that was last requested has happened. */
bool sl_hooks_failure_happened(void);

/* Sets the bytes held outside malloc, in handles or by a collector, which count towards the peak. */
void sl_hooks_set_other_bytes(uint64_t bytes);

/* Sets the bytes of the pages that a strategy has mapped for itself, which also count towards the peak. */
void sl_hooks_set_page_bytes(uint64_t bytes);

/* Returns an address in the library that really serves malloc. */
const void *sl_hooks_allocator(void);

/* Returns the most bytes held at once since the last call, and starts a new peak. */
uint64_t sl_hooks_take_peak(void);

/* Sets whether new mappings from mmap and sbrk are tracked. Those of the worker and of malloc never are. */
void sl_pages_set_tracking(bool tracking);

/* Tracks the zero-filled static data of a loaded module too. */
void sl_pages_track_statics(const char *module);

/* Returns the resident bytes of the tracked mappings, and counts them towards the heap's peak. */
uint64_t sl_pages_resident_bytes(void);

/* Returns whether any tracked mapping, other than static data, has ever had a resident page. */
bool sl_pages_were_mapped(void);

typedef struct sl_block {
    void *address;
    size_t requested;
    size_t footprint; /* the bytes that the allocator uses for the block */
} sl_block;

/* A hash table of the live blocks, by address. A zeroed table is empty. */
typedef struct sl_block_table {
    sl_block *slots;
    size_t capacity;
    size_t used;
} sl_block_table;

void sl_block_table_add(sl_block_table *table, sl_block block);

/* Removes and returns the block at `address`, or returns a zeroed block if there is none. */
sl_block sl_block_table_remove(sl_block_table *table, const void *address);

#endif
