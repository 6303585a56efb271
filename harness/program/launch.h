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
    const char *preload;          /* a library to preload, such as an allocator, or NULL */
    const uint16_t *cpu;          /* the only CPU that the run may use, or NULL */
    const char *const *variables; /* more environment variables, as NAME=VALUE */
    const GPtrArray *tool;   /* the words of a command that is to run the shell, such as Valgrind; or NULL */
    bool is_timed;           /* skips the slow tracing of which code and files each process uses */
    bool keeps_programs;     /* an untimed run copies the programs that it used to the workspace's `kept` */
    sl_output_check *output; /* receives all that the run prints and writes; the launch owns it */
    sl_string_counts *strings; /* receives the string counts */
    sl_program_heap *heap;     /* receives the heap counts; counting slows the run */
} sl_launch_options;

typedef struct sl_program_result {
    sl_shell_result shell;
    /* The rest is known only for a run that is not timed. */
    char *why_unswitched; /* NULL, or a message if the run did its work in code that still has std::string */
    int highest_status;   /* the highest exit status of the build's programs, which a pipeline may hide */
    const char *code_sha256;  /* an interned hash of the build's programs and libraries that the run loaded */
    const char *files_sha256; /* with --against, the same for every file that it used in the copy */
} sl_program_result;

/* One run of a build. The caller sets the first two members, and zeroes the result. */
typedef struct sl_launch {
    const sl_build *build;
    sl_launch_options options;
    sl_program_result result;
} sl_launch;

void sl_launch_clear(sl_launch *launch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_launch, sl_launch_clear)

/* Runs the program's `run` command with empty standard input. Returns false only if strlab is interrupted or
 * has a problem of its own, such as a full disk. A crash of the program is described in the result. */
bool sl_launch_program(sl_launch *launch, GError **error);

/* Does the same for several builds of one program, which all start now and run in rotation for `slice_ms`
 * milliseconds each. The runs must be timed ones, without `variables`, `strings` or `heap`. They end as
 * SL_NOT_STARTED if the system allows no mount namespaces. */
bool sl_launch_in_slices(sl_launch *launches, size_t count, int slice_ms, GError **error);

/* These are in heap.c. */

/* Makes the folder to which one of strlab's libraries is to write, and returns the value of LD_PRELOAD that
 * loads that library and then `allocator`, which may be NULL. The name "heap" means strlab-heap.so. */
char *sl_set_up_preloaded_library(sl_workspace *workspace, const char *name, const char *folder,
                                  const char *allocator, GError **error);

/* Adds up the counts in the folder, which has a file for each process, and removes the folder. */
sl_program_heap sl_add_up_heap(const char *counts_folder, const sl_build *build, const GPtrArray *processes);

/* The rest is in bypass.c. The run must have been watched with ptrace, at the level SL_TRACE_CODE. */

/* Fails if a run started nothing that the build made, or did much of its work in a program that still uses
 * the standard std::string. With --against, a build that linked nothing, such as that of a script, passes if
 * the run used any file of the copy. The build's files must still be in the work folder. */
bool sl_check_run_used_build(const sl_build *build, const sl_shell_result *result, bool used_copy,
                             GError **error);

/* Returns whether the process loaded a program or library that the build made. */
bool sl_process_runs_build(const sl_process *process, const sl_build *build);

#endif
