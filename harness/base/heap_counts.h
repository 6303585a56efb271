/* The counts of heap use that strlab's replacement for malloc keeps, in strlab or in a user's program. */
#ifndef SL_BASE_HEAP_COUNTS_H
#define SL_BASE_HEAP_COUNTS_H

#include <stdint.h>

#include "base/protocol.h"

/* Bytes are what the allocator uses, including block headers, except in `requested_bytes`. A realloc counts
 * as one allocation. */
typedef struct sl_heap_counts {
    uint64_t allocations;
    uint64_t allocated_bytes;
    uint64_t requested_bytes;
    uint64_t moved_bytes; /* copied by calls of realloc that moved the block */
    uint64_t live_blocks;
    uint64_t live_bytes;
    uint64_t peak_bytes;
} sl_heap_counts;

/* This environment variable names a folder. Each process of a user's program creates a file there and maps it
 * as an sl_process_heap, so that its counts survive even a crash. */
#define SL_HEAP_VARIABLE "STRLAB_HEAP_COUNTS"

typedef struct sl_process_heap {
    sl_heap_counts counts;
    int64_t pid;
    uint64_t has_own_allocator; /* the program has its own malloc or operator new, which is not counted */
    char program[SL_PATH_SIZE];
} sl_process_heap;

#endif
