/* Interposes the malloc family, and C++'s new and delete, in the untimed programs. This counts any
 * plugin, and any library that it wraps, unchanged. heap_preload.c brings it into users' programs too. */
#ifndef SL_WORKER_HEAP_HOOKS_H
#define SL_WORKER_HEAP_HOOKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/heap_counts.h"

/* Sets whether the calling thread's allocations are counted, and returns the former setting.
 * Freeing a counted block is always seen. */
bool sl_hooks_watch(bool watching);

sl_heap_counts sl_hooks_counts(void);

/* While it holds the hooks, only the calling thread can allocate. A fork needs that, or the child might
 * inherit a lock that no thread of its own will release. */
void sl_hooks_hold(bool holding);

/* Goes on counting in `place`, which the caller has filled. The hooks must be held. */
void sl_hooks_count_in(sl_heap_counts *place);

/* Makes the `nth` counted allocation from now fail, once. 0 withdraws that. */
void sl_hooks_fail_allocation(uint64_t nth);

/* Whether the failure last asked for has happened. */
bool sl_hooks_failure_happened(void);

/* Sets the bytes held outside malloc, in handles or by a collector, which count towards the peak. */
void sl_hooks_set_other_bytes(uint64_t bytes);

/* The same for the pages that a strategy has mapped for itself. */
void sl_hooks_set_page_bytes(uint64_t bytes);

/* An address in the library that really serves malloc. */
const void *sl_hooks_allocator(void);

/* The most bytes held at once since the last call. */
uint64_t sl_hooks_take_peak(void);

#endif
