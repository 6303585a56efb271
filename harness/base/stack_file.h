/* The file in which one process of a profiled program counts its allocations, or its timer's samples, for
 * each call stack. A preloaded library keeps the file mapped, and strlab reads it after the run. */
#ifndef SL_BASE_STACK_FILE_H
#define SL_BASE_STACK_FILE_H

#include <stdint.h>

#include "base/costs.h"
#include "base/protocol.h"

/* These environment variables give the folder for the files, and the heap's peak in an earlier run. */
#define SL_STACKS_VARIABLE "STRLAB_STACKS"
#define SL_EXPECTED_PEAK_VARIABLE "STRLAB_EXPECTED_PEAK"

/* The libraries load this one to find a stack's frames. */
#define SL_UNWINDER "libunwind.so.8"

enum { SL_STACK_DEPTH = 18, SL_MOST_STACKS = 1 << 20, SL_MOST_BINARIES = 1024 };

typedef struct sl_stack {
    /* An address within an instruction of each frame, innermost first. Unused entries are 0. An address that
     * recursion repeats is kept once. */
    uint64_t frames[SL_STACK_DEPTH];
    uint64_t count[SL_COST_KINDS];
} sl_stack;

/* The program, or one of its shared libraries. An address less `base` is an address in the file. */
typedef struct sl_loaded_binary {
    uint64_t base, end;
    char path[SL_PATH_SIZE];
} sl_loaded_binary;

/* The file is sparse, so the unused entries take no space. Stack 0 has no frames, and stands for all those
 * that did not fit or could not be found. */
typedef struct sl_stack_file {
    uint64_t peak_bytes; /* of the whole heap, when the stacks' counts for the peak were taken */
    uint32_t binary_count, stack_count;
    sl_loaded_binary binaries[SL_MOST_BINARIES];
    sl_stack stacks[SL_MOST_STACKS];
} sl_stack_file;

#endif
