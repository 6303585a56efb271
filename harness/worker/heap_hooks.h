/* Counts memory by replacing malloc, operator new and mmap, so that the measured code needs no change. The
 * replacements are called hooks. They count the memory of a strategy (string implementation) that is being
 * measured or checked, and, from a preloaded library, the memory of a user's program. */
#ifndef SL_WORKER_HEAP_HOOKS_H
#define SL_WORKER_HEAP_HOOKS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/heap_counts.h"

/* Sets whether the calling thread's allocations are counted, and returns the previous setting. Freeing a
 * counted block is always counted. */
bool sl_hooks_set_counting(bool counting);

sl_heap_counts sl_hooks_read_process_totals(void);

/* With `block` true, makes every other thread wait in its next allocation until this is called with false.
 * Use this around a fork, or the child might inherit the hooks' lock from a thread that it does not have. */
void sl_hooks_block_other_threads(bool block);

/* Keeps the counts in `place` from now on. The caller must have initialised `place`, and must be blocking the
 * other threads. */
void sl_hooks_store_counts_in(sl_heap_counts *place);

/* Makes the `nth` counted allocation from now fail, once. An `nth` of 0 cancels the request. */
void sl_hooks_fail_allocation(uint64_t nth);

/* Returns whether the failure that was last requested has happened. */
bool sl_hooks_failure_happened(void);

/* Lets `strlab profile` follow the heap. */
typedef struct sl_heap_observer {
    /* Is called for each block from operator new, unless it is specially aligned, and returns a tag for it
     * other than 0. Such a block is filled with zeros. */
    uint64_t (*tag_new_block)(size_t size);
    /* Is called before a block is added to the live ones or is freed, while other threads are kept from doing
     * either. `being_freed` is NULL in the first case. */
    void (*before_change)(uint64_t live_bytes, const void *being_freed);
    /* Is called likewise once a block of this size has been added, and before it has any contents. */
    void (*after_allocation)(uint64_t live_bytes, size_t size);
} sl_heap_observer;

void sl_hooks_set_observer(const sl_heap_observer *new_observer);

/* Works like malloc, and tells any observer that the block is for operator new. */
void *sl_hooks_allocate_for_new(size_t size);

typedef enum sl_non_malloc_kind {
    SL_STRUCTS_AND_COLLECTED_HEAP, /* the string objects themselves, and any garbage collector's heap */
    SL_MAPPED_PAGES,               /* pages that the strategy got from mmap or sbrk */
} sl_non_malloc_kind;

/* Sets how many bytes of one kind are now held outside malloc, so that they count towards the peak. */
void sl_hooks_set_non_malloc_bytes(sl_non_malloc_kind kind, uint64_t bytes);

/* Returns the address of the real malloc, to which the hooks pass requests. */
const void *sl_hooks_real_malloc_address(void);

/* Returns the most bytes held at once since the last call, and starts a new peak. */
uint64_t sl_hooks_read_and_reset_peak(void);

/* Sets whether the strategy's new mappings from mmap and sbrk are tracked, so that their resident pages count
 * as its memory. Mappings that this executable or malloc makes are never tracked. */
void sl_pages_set_tracking(bool tracking);

/* Also tracks the zero-filled static data of the loaded shared library whose path is `module`. */
void sl_pages_track_statics(const char *module);

/* Returns the resident bytes of the tracked mappings, and counts them towards the heap's peak. */
uint64_t sl_pages_resident_bytes(void);

/* Returns whether any tracked mapping, other than static data, has ever had a resident page. */
bool sl_pages_mapping_was_ever_resident(void);

typedef struct sl_block {
    void *address;
    size_t requested;
    size_t footprint; /* the bytes that the allocator uses for the block */
    uint64_t tag;     /* what the observer returned for the block, or 0 */
} sl_block;

/* Records a block in the hash table of live blocks. The caller holds the lock of the hooks. */
void sl_block_table_add(sl_block block);

/* Removes and returns the block at `address`, or returns a zeroed block if there is none. */
sl_block sl_block_table_remove(const void *address);

/* Returns the slot of the block at `address`, or a zeroed slot if there is none. The table must not be empty.
 */
sl_block *sl_block_table_find(const void *address);

/* Returns all the slots of the table, of which the unused ones are zeroed. Their number is a power of two. */
const sl_block *sl_block_table_slots(size_t *count);

#endif
