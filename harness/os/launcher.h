/* The interface of strlab-launcher, the helper program that runs a user's shell command: how closely the
 * launcher traces the command's processes with ptrace, and the events that the launcher writes to
 * SL_REPORT_FD. */
#ifndef SL_OS_LAUNCHER_H
#define SL_OS_LAUNCHER_H

#include <limits.h>
#include <stdbool.h>
#include <sys/types.h>

#include "base/sample.h"

enum { SL_REPORT_FD = 3, SL_CANNOT_START = 127, SL_SECONDS_FOR_CHILDREN = 5 };

/* The launcher's arguments, in order. They are described by the members of sl_shell_command. */
enum {
    SL_ARG_TEXT = 1,
    SL_ARG_FOLDER,
    SL_ARG_PRELOAD,
    SL_ARG_MEMORY_LIMIT,
    SL_ARG_TRACING,
    SL_ARG_CPU,
    SL_ARG_MOUNTED,
    SL_ARG_MOUNT_POINT,
    SL_ARG_COUNT
};

typedef enum sl_tracing {
    /* The command is over when its shell exits, and any process that is left is killed. */
    SL_TRACE_NOTHING,
    /* The launcher sees how each process ends, and waits SL_SECONDS_FOR_CHILDREN for those that outlive the
     * shell. */
    SL_TRACE_ENDINGS,
    /* The launcher also reports the program and libraries of each process, and the files that it opens or
     * changes. Reporting them takes time, so timed runs do not use this level. */
    SL_TRACE_CODE,
} sl_tracing;

/* What the shell used, together with all the processes that were waited for. */
typedef struct sl_resource_usage {
    sl_burst timed;               /* the whole command counts as one pass */
    uint64_t peak_resident_bytes; /* of the largest process */
    /* The rest is known only if the command was traced. */
    uint64_t busiest_cpu_ns; /* the CPU time of the process that used the most */
    uint64_t delay_ns;       /* how long its processes waited for a CPU or for the launcher, added up */
    bool left_process_group; /* a process ended in another group than the shell's, as `timeout` does */
    bool has_threads;        /* a process started a second thread; this needs SL_TRACE_CODE */
} sl_resource_usage;

typedef enum sl_event_kind {
    SL_EVENT_STARTED,      /* the shell has started, and its ID is that of the command's process group */
    SL_EVENT_EXECUTED,     /* a process began to run the program `text`, having used `cpu_ns` until then */
    SL_EVENT_EXITING,      /* a process that runs the program `text` is about to end */
    SL_EVENT_MAPPED,       /* the exiting process has loaded code from the file `text` */
    SL_EVENT_READS,        /* a process is about to open the file `text` for reading */
    SL_EVENT_WRITES,       /* a process is about to change or lock the file `text`, or to bind a socket */
    SL_EVENT_ENDED,        /* a process has ended with `wait_status`, having used `cpu_ns` */
    SL_EVENT_CRASHED,      /* the process named `text` was killed by the signal in `wait_status` */
    SL_EVENT_LEFT_RUNNING, /* the process named `text` was still running when the launcher gave up waiting */
    SL_EVENT_FINISHED,     /* the last event, with the shell's `wait_status` and the `usage` */
} sl_event_kind;

typedef struct sl_event {
    sl_event_kind kind;
    int pid, wait_status;
    uint64_t cpu_ns;
    sl_resource_usage usage;
    char text[PATH_MAX];
} sl_event;

/* The rest is linked only into the launcher. These are in tracer.c. */

/* Traces a child, and every process that it starts. Returns false, with errno set, if the system forbids
 * that. */
bool sl_tracer_attach(pid_t shell, sl_tracing tracing);

/* Sends events until all the processes have ended, or have outlived the shell by SL_SECONDS_FOR_CHILDREN.
 * Returns the shell's wait status, and sets the members of `usage` that need tracing. */
int sl_tracer_follow(pid_t shell, sl_tracing tracing, sl_resource_usage *usage);

void sl_send_event(const sl_event *event);

/* These are in file_calls.c. */

/* Makes this process and its descendants stop for their tracer before each system call that opens or changes
 * a file. Returns false, with errno set, if the system forbids that. */
bool sl_stop_at_file_calls(void);

/* Sends the event for the system call at which a thread has stopped. */
void sl_report_file_call(pid_t thread);

#endif
