/* Records what a program does to its strings, by rebuilding it on strlab::recorded_string. */
#ifndef SL_PROGRAM_RECORDING_H
#define SL_PROGRAM_RECORDING_H

#include "program/launch.h"

/* Returns the compiler wrapper for a build that records its strings. */
sl_wrapper sl_recording_wrapper(const sl_compiler *compiler);

typedef struct sl_recording {
    GBytes *text;  /* a valid trace */
    char *failure; /* NULL, or text such as "exited with status 1" */
    unsigned processes;
    uint64_t steps, strings;
    uint64_t unrecorded_strings; /* made by forked children, or after a process's trace had ended */
} sl_recording;

void sl_recording_clear(sl_recording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_recording, sl_recording_clear)

/* Runs a build that has that wrapper once, and joins the traces of its processes in the order in which they
 * started. */
bool sl_record_program(const sl_build *build, bool keeps_bytes, double seconds, sl_recording *recording,
                       GError **error);

#endif
