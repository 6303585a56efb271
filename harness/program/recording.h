/* Records a trace (a log of the string operations) of a user's program, by rebuilding the program with
 * strlab::recorded_string in place of std::string. */
#ifndef SL_PROGRAM_RECORDING_H
#define SL_PROGRAM_RECORDING_H

#include "program/launch.h"

sl_wrapper sl_compiler_wrapper_for_recording(const sl_compiler *compiler);

typedef struct sl_recording {
    GBytes *text;  /* a valid trace */
    char *failure; /* NULL, or text such as "exited with status 1" */
    unsigned processes;
    uint64_t steps, strings;
    uint64_t unrecorded_strings; /* made by forked children, or during exit after the trace was closed */
} sl_recording;

void sl_recording_clear(sl_recording *recording);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_recording, sl_recording_clear)

/* Runs a program that was built for recording, for at most `seconds`, and joins the traces of its processes
 * in the order in which they started. Without `keeps_bytes`, the trace holds only the strings' lengths. */
bool sl_record_program(const sl_build *build, bool keeps_bytes, double seconds, sl_recording *recording,
                       GError **error);

#endif
