/* Runs a sequence of calls on the strategy (string implementation) under test, looks for leaks, and shrinks a
 * sequence that fails. Only sl_shrink_sequence runs in the checker itself; the rest run in its children. */
#ifndef SL_CHECK_SEQUENCE_RUN_H
#define SL_CHECK_SEQUENCE_RUN_H

#include "check/verify.h"

typedef struct sl_call_arguments {
    void *const *handles; /* the strategy's struct for each string and buffer, indexed by SL_S1 and so on */
    sl_bytes bytes;
    sl_scratch *scratch;
    sl_cstr cstr; /* the result of to_cstr */
} sl_call_arguments;

/* Calls the function of the strategy that `call` describes. For SL_OP_COMPARE it does nothing, since the
 * runner calls equal, compare and hash itself while it checks their results. */
sl_status sl_call_strategy(const sl_op_call *call, sl_call_arguments *arguments);

/* The checker makes allocations fail on purpose, but `view`, `drop` and some other functions cannot report a
 * failure. This wraps such functions in the loaded strategy, so that their allocations are never made to
 * fail. */
void sl_shield_calls_from_failed_allocations(void);

/* Runs the sequence once, verifying every live string after each call, and then drops the strings. A
 * different `salt` gives the strings different random bytes. */
void sl_run_sequence(const sl_sequence *sequence, size_t salt);

/* Runs the strategy's garbage collector, if any, and returns the number of live heap blocks. */
uint64_t sl_count_live_blocks(void);

/* Returns whether at least `blocks` heap blocks would remain after the strategy's `stop`. */
bool sl_blocks_remain_after_stop(uint64_t blocks);

/* Calls sl_run_sequence. If the sequence has `detects_leaks` and leaves heap blocks behind, this runs it
 * several more times, and fails the test case if the number of blocks keeps growing. */
void sl_run_sequence_and_find_leaks(const sl_sequence *sequence);

/* Searches for a shorter sequence that fails as `result` did, for about `job->seconds_allowed`, and stores
 * its result in `result`. If the failure cannot be repeated, this returns false and changes nothing. */
bool sl_shrink_sequence(const sl_child_job *job, sl_child_result *result);

#endif
