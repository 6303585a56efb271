/* Records the string operations of a test function as a trace. A process can make only one recording, so the
 * function runs in a child. */
#ifndef SL_RECORDING_H
#define SL_RECORDING_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Runs `program` in a child. Returns its trace, or "failed" if it returned false. Free the result with
 * g_free. */
char *sl_recording_of(bool (*program)(void), bool keeps_bytes);

/* Records a drop from another source file, to test that all files share one recording. */
void sl_record_drop_elsewhere(uint64_t string);

#ifdef __cplusplus
}
#endif

#endif
