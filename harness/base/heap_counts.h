/* What worker/heap_hooks.c counts, in a worker or in a user's program. */
#ifndef SL_BASE_HEAP_COUNTS_H
#define SL_BASE_HEAP_COUNTS_H

#include <stdint.h>

#include "base/protocol.h"

/* Bytes are the allocator's footprint, block headers included. A realloc is one allocation. */
typedef struct sl_heap_counts {
    uint64_t allocations;
    uint64_t allocated_bytes;
    uint64_t requested_bytes;
    uint64_t moved_bytes; /* by a realloc that could not stay in place */
    uint64_t live_blocks;
    uint64_t live_bytes;
    uint64_t peak_bytes;
} sl_heap_counts;

/* This variable names a folder. Each process of a program makes a file there, and maps it as an
 * sl_process_heap, so that its counts survive however it ends. */
#define SL_HEAP_VARIABLE "STRLAB_HEAP_COUNTS"

typedef struct sl_process_heap {
    sl_heap_counts counts;
    int64_t pid;
    uint64_t has_own_allocator; /* its own malloc or operator new, whose blocks are not in the counts */
    char program[SL_PATH_SIZE];
} sl_process_heap;

#endif
