/* One run of a rebuilt program. It starts from the files that the build left, and leaves no trace in them. */
#ifndef SL_PROGRAM_LAUNCH_H
#define SL_PROGRAM_LAUNCH_H

#include "program/heap.h"
#include "program/output.h"

/* As <strlab/switch/census.hpp> writes it. */
typedef struct sl_census {
    uint64_t starts, made, converted;
} sl_census;

/* All but the limit on time may be left out. */
typedef struct sl_launch {
    sl_wait_limit wait_limit;
    uint64_t memory_limit;
    const char *allocator_library;
    const char *const *variables; /* more of the environment, as NAME=VALUE */
    bool is_timed;                /* if so, the code that it loads is not recorded */
    sl_output_check *output;      /* gets all that the run prints and writes */
    sl_census *census;            /* filled if given */
    sl_program_heap *heap;        /* likewise, which slows the run */
} sl_launch;

typedef struct sl_launched {
    sl_outcome outcome;
    /* These three are known only for a run that is not timed. */
    char *bypass;     /* why it did not test the build, or NULL */
    int worst_status; /* the highest exit status of the build's own programs, which a pipeline would hide */
    const char *code_sha256; /* of those of its programs and libraries that the run used; interned */
} sl_launched;

void sl_launched_clear(sl_launched *launched);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_launched, sl_launched_clear)

/* Its standard input is empty. An error is strlab's, such as a full disk, and never the program's. */
bool sl_launch_program(const sl_build *build, sl_launch launch, sl_launched *launched, GError **error);

#endif
