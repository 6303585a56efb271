/* Runs a sequence of calls on the string implementation under test, looks for leaks, and shrinks a sequence
 * that fails. The implementation's code runs only in the checker's child processes. */
#ifndef SL_CHECK_SEQUENCE_RUN_H
#define SL_CHECK_SEQUENCE_RUN_H

#include <strlab/strategy.h>

#include "check/child.h"

typedef struct sl_call_arguments {
    void *const *handles; /* the handle of each variable */
    sl_bytes bytes;
    sl_scratch *scratch;
    sl_cstr cstr; /* the result of to_cstr */
} sl_call_arguments;

/* Makes one call. SL_OP_COMPARE does nothing here, since the caller compares the strings as it verifies
 * them. */
sl_status sl_make_call(const sl_call *call, sl_call_arguments *arguments);

/* Wraps the functions that cannot report failure, such as `view` and `drop`, so that their allocations are
 * never made to fail. The default versions of other functions call them. */
void sl_exempt_infallible_slots(void);

/* Runs the sequence, verifying every live string after each call, and drops them all at the end. `salt`
 * varies the random bytes. */
void sl_run_sequence(const sl_sequence *sequence, size_t salt);

/* Returns the number of live heap blocks, after a garbage collection if the implementation has a
 * collector. */
uint64_t sl_count_live_blocks(void);

/* Returns whether at least `blocks` heap blocks would remain if the implementation's `stop` were called
 * now. */
bool sl_blocks_remain_after_stop(uint64_t blocks);

/* Runs the sequence. If `detects_leaks` is set and blocks remain, it repeats the sequence to see if they add
 * up. */
void sl_check_sequence(const sl_sequence *sequence);

/* Replaces a failed `result` with that of a shorter sequence that fails in the same way, searching for about
 * `job->seconds_allowed`. Returns false, with `result` unchanged, if the failure does not recur in a new
 * process. */
bool sl_shrink_sequence(const sl_child_job *job, sl_child_result *result);

#endif
