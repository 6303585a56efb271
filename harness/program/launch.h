/* One run of a user's program. Before each run, the program's private copy is as the build left it. */
#ifndef SL_PROGRAM_LAUNCH_H
#define SL_PROGRAM_LAUNCH_H

#include "program/output.h"

/* What a build that counts strings writes to a file. The layout must match <strlab/switch/census.hpp>. */
typedef struct sl_string_counts {
    uint64_t starts, made, converted;
} sl_string_counts;

/* The heap use of all the processes that ran code from the build. The shell and other tools are left out. */
typedef struct sl_program_heap {
    bool is_complete; /* false if a process was linked statically, or has its own allocator */
    uint64_t allocations, allocated_bytes, requested_bytes;
    uint64_t peak_bytes; /* of the largest process */
} sl_program_heap;

/* Only `wait_limit` is required. */
typedef struct sl_launch_options {
    sl_wait_limit wait_limit;
    uint64_t memory_limit;
    const char *allocator_library;
    const char *const *variables; /* more environment variables, as NAME=VALUE */
    bool is_timed;                /* skips the slow tracing of which code each process loads */
    sl_output_check *output;      /* receives all that the run prints and writes */
    sl_string_counts *strings;    /* receives the string counts */
    sl_program_heap *heap;        /* receives the heap counts; counting slows the run */
} sl_launch_options;

typedef struct sl_program_result {
    sl_shell_result shell;
    /* The rest is known only for a run that is not timed. */
    char *why_unswitched; /* NULL, or a message if the run did its work in code that still has std::string */
    int highest_status;   /* the highest exit status of the build's programs, which a pipeline may hide */
    const char *code_sha256; /* an interned hash of the build's programs and libraries that the run loaded */
} sl_program_result;

void sl_program_result_clear(sl_program_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_program_result, sl_program_result_clear)

/* Runs the program's `run` command with empty standard input. Returns false only if strlab is interrupted or
 * has a problem of its own, such as a full disk. A crash of the program is described in `result`. */
bool sl_launch_program(const sl_build *build, sl_launch_options options, sl_program_result *result,
                       GError **error);

/* The rest is in bypass.c. The run must have been watched with ptrace, at the level SL_TRACE_CODE. */

/* Fails if a run started nothing that the build made, or did much of its work in a program that still uses
 * the standard std::string. The build's files must still be in the work folder. */
bool sl_check_run_used_build(const sl_build *build, const sl_shell_result *result, GError **error);

/* Returns whether the process loaded a program or library that the build made. */
bool sl_process_runs_build(const sl_process *process, const sl_build *build);

#endif
