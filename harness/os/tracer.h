/* The launcher's use of ptrace. A shell reports only the last command of a pipeline, and a script may hide a
 * crash altogether, so the launcher watches every process for itself. */
#ifndef SL_OS_TRACER_H
#define SL_OS_TRACER_H

#include <stdbool.h>
#include <sys/types.h>

#include "os/launcher.h"

/* Traces a child, and all that it starts from now on. False, with errno set, if the system forbids that. */
bool sl_tracer_attach(pid_t shell, sl_tracing tracing);

/* Sends events until all the processes have ended, or have outlived the shell for too long. Returns the
 * shell's wait status. */
int sl_tracer_follow(pid_t shell, sl_tracing tracing);

void sl_send_event(const sl_event *event);

#endif
