/* Runs a user's shell command. Every process that the command starts is killed when the command ends, when
 * its time runs out, or when strlab ends. */
#ifndef SL_OS_SHELL_H
#define SL_OS_SHELL_H

#include "os/launcher.h"
#include "os/subprocess.h"

typedef enum sl_stream { SL_STANDARD_OUTPUT, SL_STANDARD_ERROR, SL_STREAM_COUNT } sl_stream;

/* Receives the command's output piece by piece, as it arrives. */
typedef void sl_output_sink(sl_stream stream, const char *bytes, size_t len, void *data);

typedef struct sl_shell_command {
    const char *text, *folder;
    char **environment;
    const char *preload;   /* LD_PRELOAD for the command, or NULL */
    uint64_t memory_limit; /* in bytes for each process, or 0 for no limit */
    const uint16_t *cpu;   /* the only CPU that the command may use, or NULL for all of strlab's */
    /* NULL, or a folder that this command alone sees in place of the folder `mount_point`. If the system
     * does not allow that, the command ends as SL_NOT_STARTED. */
    const char *mounted, *mount_point;
    bool merges_errors; /* standard error goes to standard output */
    sl_tracing tracing;
    sl_wait_limit wait_limit;
    sl_output_sink *sink; /* NULL discards the output */
    void *sink_data;
} sl_shell_command;

typedef enum sl_ending {
    SL_EXITED,
    SL_NOT_STARTED,
    SL_KILLED,       /* a signal killed the shell, or a process that ptrace watched crashed */
    SL_LEFT_RUNNING, /* a watched process kept running for too long after the shell had exited */
    SL_TIMED_OUT,
    SL_INTERRUPTED,
} sl_ending;

/* One process, for as long as it ran one program: each exec starts another sl_process. Paths are interned. */
typedef struct sl_process {
    int pid;
    const char *program;
    bool began_with_exec; /* false for a forked copy of its parent */
    GPtrArray *code; /* the path of the program and, unless it ended with an exec, those of its libraries */
    uint64_t cpu_ns;
    int exit_status; /* 0 if it did not exit normally */
} sl_process;

typedef struct sl_shell_result {
    sl_ending ending;
    int code;            /* the exit status, or the signal */
    const char *culprit; /* the interned name of the process that crashed or kept running, or NULL */
    sl_resource_usage usage;
    GString *errors; /* the last few kilobytes of standard error */
    /* The rest is empty without SL_TRACE_CODE. */
    GPtrArray *processes; /* each sl_process of the command */
    /* Sets of absolute paths, which need not exist. `written` has "a socket" too, if one was bound. */
    GHashTable *read, *written;
} sl_shell_result;

void sl_shell_result_clear(sl_shell_result *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_shell_result, sl_shell_result_clear)

/* Only the main thread may call this or sl_run_shells. */
sl_shell_result sl_run_shell(const sl_shell_command *command);

/* Starts all the commands, and lets them run in rotation for `slice_ms` milliseconds each, while SIGSTOP
 * holds the others. All must end within the first one's `wait_limit`. Fills in a result for each. */
void sl_run_shells(const sl_shell_command *commands, sl_shell_result *results, size_t count, int slice_ms);

/* Returns newly allocated text to follow "the run" in a message, such as "exited with status 1: no such
 * file". */
char *sl_describe_ending(const sl_shell_result *result);

/* Returns the last line of `text` that is not blank, cleaned by sl_quotable_line. The caller frees it. */
char *sl_last_line(const GString *text);

#endif
