/* Runs the `replay` workload on a strategy that aborts at any misuse, to show what a trace does. */
#ifndef SL_TRANSCRIPT_H
#define SL_TRANSCRIPT_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Replays a decoded trace and returns its checksum. Each string that is read, dropped or left at the end is
 * appended to `transcript`, followed by '|'. */
uint64_t sl_transcribe(GBytes *decoded, bool copies_share, GString *transcript);

/* Returns the transcript of the trace in `text`, with '@' for NUL. For an invalid trace it returns the error,
 * in which the file is called "t". */
char *sl_transcript_of(const char *text);

#ifdef __cplusplus
}
#endif

#endif
