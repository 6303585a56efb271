/* Runs a user's shell command. All that it starts ends with it, at its time limit, or when strlab ends. */
#ifndef SL_OS_SHELL_H
#define SL_OS_SHELL_H

#include "os/processes.h"
#include "os/worker_client.h"

typedef enum sl_stream { SL_STANDARD_OUTPUT, SL_STANDARD_ERROR, SL_STREAM_COUNT } sl_stream;

/* Gets the command's output piece by piece, as it arrives. */
typedef void sl_output_sink(sl_stream stream, const char *bytes, size_t len, void *data);

typedef struct sl_shell_command {
    const char *text, *folder;
    char **environment;
    const char *preload;   /* LD_PRELOAD for the command, or NULL */
    uint64_t memory_limit; /* for each process, or 0 */
    bool merges_errors;    /* into the output */
    sl_tracing tracing;
    sl_wait_limit wait_limit;
    sl_output_sink *sink; /* NULL discards the output */
    void *sink_data;
} sl_shell_command;

typedef enum sl_ending {
    SL_EXITED,
    SL_NOT_STARTED,
    SL_KILLED,   /* a signal killed the shell, or a traced process crashed */
    SL_OUTLIVED, /* a traced process went on for too long after the shell */
    SL_TIMED_OUT,
    SL_INTERRUPTED,
} sl_ending;

typedef struct sl_outcome {
    sl_ending ending;
    int code;            /* the exit status, or the signal */
    const char *culprit; /* the name of the process that crashed or went on, interned; or NULL */
    sl_usage_report usage;
    GString *errors;        /* the end of standard error */
    sl_processes processes; /* empty without SL_TRACE_CODE */
} sl_outcome;

void sl_outcome_clear(sl_outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_outcome, sl_outcome_clear)

/* Only the main thread may call this. */
sl_outcome sl_run_shell(const sl_shell_command *command);

/* What follows "the run" in a sentence, such as "exited with status 1: " and its last line of errors. */
char *sl_describe_ending(const sl_outcome *outcome);

/* Each gives one line of a program's text, made short and valid enough for a message. */
char *sl_quotable_line(const char *line);
char *sl_last_line(const GString *text);

#endif
