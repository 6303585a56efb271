/* The heap of a whole run, from the counts that worker/heap_preload.c left for each of its processes. */
#ifndef SL_PROGRAM_HEAP_H
#define SL_PROGRAM_HEAP_H

#include <stdint.h>

#include "program/rebuild.h"

/* Over the processes that held code of the build. The shell and its other tools are left out. */
typedef struct sl_program_heap {
    /* Not if one of them was linked statically, or may take memory from elsewhere than malloc. */
    bool is_complete;
    uint64_t allocations, allocated_bytes, requested_bytes;
    uint64_t peak_bytes; /* of the largest */
} sl_program_heap;

/* `processes` is of sl_process. The build's files must be on the stage. */
sl_program_heap sl_add_up_heap(const char *counts_folder, const sl_build *build, const GPtrArray *processes);

#endif
