/* What the processes of a command ran, put together from the launcher's events. All text is interned. */
#ifndef SL_OS_PROCESSES_H
#define SL_OS_PROCESSES_H

#include <stdbool.h>

#include <glib.h>

#include "os/launcher.h"

/* A process while it ran one program. One that calls exec becomes another of these. */
typedef struct sl_process {
    int pid;
    const char *program;
    bool began_with_exec; /* and not as a forked copy of its parent */
    GPtrArray *code;      /* the paths of the program and, unless it ended with exec, of its libraries */
    uint64_t cpu_ns;
    int exit_status; /* 0 unless it exited with another */
} sl_process;

typedef struct sl_processes {
    GPtrArray *all;      /* of sl_process */
    GHashTable *running; /* by pid */
} sl_processes;

sl_processes sl_processes_new(void);
void sl_processes_clear(sl_processes *processes);

/* Takes one of the events that only SL_TRACE_CODE gives. */
void sl_processes_update(sl_processes *processes, const sl_event *event);

#endif
