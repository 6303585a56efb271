/* What strlab-launcher is asked to do, and the events that it writes to SL_REPORT_FD. */
#ifndef SL_OS_LAUNCHER_H
#define SL_OS_LAUNCHER_H

#include <limits.h>
#include <stdint.h>

enum { SL_REPORT_FD = 3, SL_CANNOT_START = 127, SL_SECONDS_FOR_CHILDREN = 5 };

typedef enum sl_tracing {
    /* The command is over when its shell exits, and any process that is left is killed. */
    SL_TRACE_NOTHING,
    /* The launcher sees how each process ends, and waits SL_SECONDS_FOR_CHILDREN for those that outlive the
     * shell. */
    SL_TRACE_ENDINGS,
    /* It also reports the code that each process ran. That takes time, so it is not for timed runs. */
    SL_TRACE_CODE,
} sl_tracing;

/* Over the shell and all the processes that were waited for. */
typedef struct sl_usage_report {
    uint64_t ns, cpu_ns, faults;
    uint64_t instructions, cycles; /* both 0 where the counters are not allowed */
    uint64_t peak_resident_bytes;  /* of the largest */
} sl_usage_report;

typedef enum sl_event_kind {
    SL_EVENT_EXECUTED, /* a process began to run the program `text`, having used `cpu_ns` until then */
    SL_EVENT_EXITING,  /* a process that runs the program `text` is about to end */
    SL_EVENT_MAPPED,   /* that process has code from the file `text` */
    SL_EVENT_ENDED,    /* it has ended with `wait_status`, having used `cpu_ns` */
    SL_EVENT_CRASHED,  /* the process named `text` was killed by the signal in `wait_status` */
    SL_EVENT_OUTLIVED, /* the process named `text` was still running when the launcher gave up waiting */
    SL_EVENT_FINISHED, /* the last event, with the shell's `wait_status` and the `usage` */
} sl_event_kind;

typedef struct sl_event {
    sl_event_kind kind;
    int pid, wait_status;
    uint64_t cpu_ns;
    sl_usage_report usage;
    char text[PATH_MAX];
} sl_event;

#endif
