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

/* Makes one call. SL_OP_COMPARE does nothing here, since verifying its result makes the calls. */
sl_status sl_make_call(const sl_call *call, sl_call_arguments *arguments);

/* Wraps the functions that cannot report failure, such as `view` and `drop`, so that their allocations are
 * never made to fail. The default versions of other functions call them. */
void sl_exempt_infallible_slots(void);

/* Runs the sequence, verifying every live string after each call, and drops them all at the end. `salt`
 * varies the random bytes. */
void sl_run_sequence(const sl_sequence *sequence, size_t salt);

/* Runs the implementation's garbage collector, if any, and returns the number of live heap blocks. */
uint64_t sl_count_live_blocks(void);

/* Returns whether at least `blocks` heap blocks would remain after the implementation's `stop`. */
bool sl_blocks_remain_after_stop(uint64_t blocks);

/* Runs the sequence. With `detects_leaks`, it is repeated if blocks remain, to see whether they add up. */
void sl_check_sequence(const sl_sequence *sequence);

/* Replaces a failed `result` with that of a shorter sequence that fails in the same way, searching for about
 * `job->seconds_allowed`. If the failure does not recur, it returns false and changes nothing. */
bool sl_shrink_sequence(const sl_child_job *job, sl_child_result *result);

#endif
