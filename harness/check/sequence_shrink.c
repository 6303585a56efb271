/* Shrinks a failing sequence of string calls to a short one that fails in the same way, by removing calls and
 * simplifying their arguments. Each candidate runs in a new child process. */
#include "check/sequence_run.h"

/* A candidate sequence counts as hung after this fraction of seconds_allowed. The shortest sequence found is
 * run again with the full time. */
static const double candidate_time_share = 0.05;

typedef struct search {
    sl_child_job job;
    sl_child_status status;
    double deadline;
    sl_sequence best, candidate; /* the shortest failing sequence so far, and the next to try */
    sl_expected expected;
    sl_child_result latest;
} search;

static void run_candidate(void)
{
    sl_run_sequence_and_find_leaks(sl_current_job->sequence);
}

static bool fails_in_same_way(search *s, const sl_sequence *sequence)
{
    s->job.sequence = sequence;
    sl_run_in_child(&s->job, &s->latest);
    return s->latest.status == s->status && s->latest.sequence.count > 0;
}

static bool keep_candidate_if_failing(search *s)
{
    if (s->candidate.count == 0 || sl_monotonic_seconds() > s->deadline ||
        !fails_in_same_way(s, &s->candidate))
        return false;
    s->best = s->latest.sequence;
    return true;
}

static bool remove_calls(search *s, size_t at, size_t count)
{
    s->candidate = s->best;
    s->candidate.count -= count;
    memcpy(s->candidate.calls + at, s->best.calls + at + count,
           (s->candidate.count - at) * sizeof(sl_op_call));
    return keep_candidate_if_failing(s);
}

static bool remove_blocks_of_calls(search *s)
{
    bool shrunk = false;
    for (size_t run = (s->best.count + 1) / 2; run > 0; run /= 2)
        for (size_t at = 0; at + run <= s->best.count;)
            if (remove_calls(s, at, run))
                shrunk = true;
            else
                at += run;
    return shrunk;
}

/* Tries one `init` in place of this call and of all the earlier calls that had the same target. */
static bool replace_with_init(search *s, size_t index)
{
    const sl_op_call call = s->best.calls[index];
    const sl_op_traits *const traits = &sl_ops[call.op];
    if ((traits->effect != SL_MAKES && traits->effect != SL_EDITS) || traits->targets_buffer ||
        call.op == SL_OP_INIT)
        return false;
    s->candidate = s->best;
    sl_expected_reset(&s->expected, 0);
    for (size_t i = 0; i <= index; i++)
        if (sl_expected_prepare_call(&s->expected, &s->candidate.calls[i]))
            sl_expected_apply_call(&s->expected, &s->candidate.calls[i]);
    const sl_op_call direct = {
        .op = SL_OP_INIT, .target = call.target, .len = s->expected.variables[call.target].len};
    s->candidate.count = 0;
    for (size_t i = 0; i < s->best.count; i++)
        if (i >= index || s->best.calls[i].target != call.target)
            s->candidate.calls[s->candidate.count++] = i == index ? direct : s->best.calls[i];
    return keep_candidate_if_failing(s);
}

/* Tries plain letters in place of the call's random bytes, or of bytes from another string. */
static bool replace_text_with_letters(search *s, size_t index)
{
    s->candidate = s->best;
    sl_op_call *const call = &s->candidate.calls[index];
    const bool aliased = sl_ops[call->op].operand == SL_TAKES_BYTES && call->source;
    if (call->text == SL_LETTERS && !aliased)
        return false;
    call->text = SL_LETTERS;
    call->source = aliased ? SL_NO_VARIABLE : call->source;
    return keep_candidate_if_failing(s);
}

/* Bisects for the smallest value with which the sequence still fails, trying 0 first. `member` points to a
 * member of call number `index` in `s->candidate`. */
static bool minimize_member(search *s, size_t index, size_t *member)
{
    bool shrunk = false;
    s->candidate = s->best;
    size_t low = 0, high = *member;
    while (low < high && high <= SL_EXPECTED_CAPACITY && index < s->best.count) {
        s->candidate = s->best;
        *member = low ? low + (high - low) / 2 : 0;
        if (keep_candidate_if_failing(s)) {
            high = *member;
            shrunk = true;
        } else {
            low = *member + 1;
        }
    }
    return shrunk;
}

static bool simplify_call(search *s, size_t index)
{
    if (replace_with_init(s, index))
        return true;
    sl_op_call *const call = &s->candidate.calls[index];
    bool shrunk = replace_text_with_letters(s, index);
    shrunk |= minimize_member(s, index, &call->part_count);
    shrunk |= minimize_member(s, index, &call->len);
    shrunk |= minimize_member(s, index, &call->from);
    /* In other calls, `at` and `removed` are computed rather than chosen. */
    const sl_op op = s->best.calls[index].op;
    if (op == SL_OP_SPLICE)
        shrunk |= minimize_member(s, index, &call->removed);
    if (op == SL_OP_SPLICE || sl_ops[op].operand == SL_TAKES_BYTE)
        shrunk |= minimize_member(s, index, &call->at);
    return shrunk;
}

bool sl_shrink_sequence(const sl_child_job *job, sl_child_result *result)
{
    static search s;
    s.job = *job;
    s.job.run = run_candidate;
    s.job.skips_sanitizer_report = true;
    s.job.seconds_allowed *= candidate_time_share;
    s.status = result->status;
    s.deadline = sl_monotonic_seconds() + job->seconds_allowed;
    s.best = result->sequence;
    for (bool shrunk = true; shrunk;) {
        shrunk = remove_blocks_of_calls(&s);
        for (size_t index = 0; index < s.best.count; index++)
            shrunk |= simplify_call(&s, index);
    }
    s.job.skips_sanitizer_report = false;
    s.job.seconds_allowed = job->seconds_allowed;
    if (!fails_in_same_way(&s, &s.best))
        return false;
    *result = s.latest;
    return true;
}
