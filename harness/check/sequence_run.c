/* Runs a sequence of calls on the strategy (string implementation) under test, and compares every live string
 * with its expected bytes after each call. Optionally makes each allocation of each call fail in turn. */
#include "check/sequence_run.h"

#include "worker/heap_hooks.h"

/* Bounds the retries of a call that makes ever more allocations. */
enum { MOST_FAILURES = 500 };

/* Memory lent to the strategy, as borrowed text or scratch space. It outlives all the strings. */
typedef struct lent_block {
    char *bytes;
    char *original; /* a copy of borrowed text, which must not change; NULL for scratch space */
    size_t len;
} lent_block;

typedef struct runner {
    const sl_sequence *sequence;
    sl_expected expected;
    void *handles[SL_VARIABLES];  /* the strategy's struct for each string and buffer */
    sl_bytes views[SL_VARIABLES]; /* each variable's last view, while that must still be valid */
    lent_block lent_blocks[SL_MAX_CALLS];
    size_t lent_count;
} runner;

static size_t handle_size_of(unsigned variable)
{
    return sl_variable_is_buffer(variable) && sl_has_buffer_type() ? SL_SLOTS->buffer_size
                                                                   : SL_SLOTS->handle_size;
}

/* Returns a heap copy of the bytes that the current call takes. */
static char *copy_of_operand(const runner *self, bool terminated)
{
    const sl_expected_value *const operand = &self->expected.operand;
    char *const copy = memcpy(sl_uncounted_malloc(operand->len + terminated), operand->bytes, operand->len);
    if (terminated)
        copy[operand->len] = '\0';
    return copy;
}

static sl_tested_string tested_string_at(const runner *self, unsigned variable)
{
    const sl_expected_value *const value = &self->expected.variables[variable];
    return (sl_tested_string){
        sl_variable_names[variable], self->handles[variable], {value->bytes, value->len}};
}

static void verify_variable(runner *self, unsigned variable, bool by_view)
{
    const sl_tested_string subject = tested_string_at(self, variable);
    const sl_bytes earlier = self->views[variable];
    if (sl_variable_is_buffer(variable)) {
        self->views[variable] = sl_verify_buffer(subject.name, self->handles[variable], subject.expected);
    } else {
        sl_verify_chunks(subject);
        if (by_view)
            self->views[variable] = sl_verify_view(subject);
    }
    if (earlier.data && earlier.data != self->views[variable].data)
        sl_verify_bytes(subject.name, "an earlier view, which should have lasted", subject.expected, earlier);
}

static void verify_all_variables(runner *self, bool by_view)
{
    for (unsigned variable = SL_S1; variable < SL_VARIABLES; variable++)
        if (self->expected.variables[variable].live)
            verify_variable(self, variable, by_view);
    for (const lent_block *lent = self->lent_blocks; lent < self->lent_blocks + self->lent_count; lent++)
        if (lent->original)
            sl_verify_bytes("the borrowed text", "its lender", sl_bytes_of(lent->original, lent->len),
                            sl_bytes_of(lent->bytes, lent->len));
}

/* Returns the call's operand as a pointer into the source string's own memory, to test aliasing. */
static sl_bytes bytes_within_source(const runner *self, const sl_op_call *call)
{
    const void *const source = self->handles[call->source];
    if (sl_variable_is_buffer(call->source))
        return sl_bytes_of(sl_buffer_view(source).data + call->from, call->len);
    if (self->sequence->defers_view && call->len > 0) {
        const sl_bytes chunk = sl_chunk(source, call->from);
        if (chunk.len >= call->len)
            return sl_bytes_of(chunk.data, call->len);
    }
    return sl_bytes_of(sl_view(source).data + call->from, call->len);
}

/* Allocates the call's scratch space and generated text. Returns the text if the caller should free it after
 * the call, and otherwise NULL. */
static char *allocate_arguments(runner *self, const sl_op_call *call, sl_call_arguments *arguments)
{
    const sl_operand operand = sl_ops[call->op].operand;
    if (call->op == SL_OP_INIT_LOCAL || call->op == SL_OP_CONCAT_LOCAL ||
        call->op == SL_OP_BUFFER_FROM_LOCAL) {
        char *const scratch = sl_uncounted_malloc(sizeof(sl_scratch));
        sl_fill_with_junk(scratch, sizeof(sl_scratch));
        self->lent_blocks[self->lent_count++] = (lent_block){scratch, NULL, 0};
        arguments->scratch = (sl_scratch *)scratch;
    }
    if (operand != SL_TAKES_TEXT && (operand != SL_TAKES_BYTES || call->source))
        return NULL;
    char *const text = copy_of_operand(self, call->op == SL_OP_FROM_CSTR);
    arguments->bytes = sl_bytes_of(text, call->len);
    if (call->op != SL_OP_BORROW)
        return text;
    self->lent_blocks[self->lent_count++] = (lent_block){text, copy_of_operand(self, false), call->len};
    return NULL;
}

/* Makes the call with its `nth` allocation failing, or with none if that is 0. */
static sl_status call_with_failing_allocation(runner *self, const sl_op_call *call,
                                              sl_call_arguments *arguments, unsigned nth)
{
    const sl_op_traits *const traits = &sl_ops[call->op];
    if (traits->operand == SL_TAKES_BYTES && call->source)
        arguments->bytes = bytes_within_source(self, call);
    if (traits->effect != SL_READS)
        self->views[call->target].data = NULL;
    if (traits->consumes_source)
        self->views[call->source].data = NULL;
    sl_note_progress();
    sl_hooks_fail_allocation(nth);
    const sl_status status = sl_call_strategy(call, arguments);
    sl_hooks_fail_allocation(0);
    return status;
}

/* Makes the call. If the sequence asks for it, the call's first allocation is made to fail, then its second,
 * and so on until it succeeds. Each failure must leave every string unchanged. */
static sl_status call_with_each_allocation_failing(runner *self, const sl_op_call *call,
                                                   sl_call_arguments *arguments)
{
    const sl_op_traits *const traits = &sl_ops[call->op];
    const bool fallible = traits->effect != SL_DROPS && traits->effect != SL_NO_TARGET;
    for (unsigned nth = 1; self->sequence->fails_allocations && fallible && nth <= MOST_FAILURES; nth++) {
        sl_set_failure_context("with allocation %u of the last call set to fail", nth);
        const sl_status status = call_with_failing_allocation(self, call, arguments, nth);
        if (!sl_hooks_failure_happened())
            sl_set_failure_context("with each allocation of each call failed in turn");
        if (status == SL_OK || !sl_hooks_failure_happened())
            return status;
        if (traits->effect == SL_MAKES)
            sl_fill_with_junk(self->handles[call->target], handle_size_of(call->target));
        verify_all_variables(self, !self->sequence->defers_view);
    }
    return call_with_failing_allocation(self, call, arguments, 0);
}

static void verify_reserve(const runner *self, const sl_op_call *call, sl_status status)
{
    if (status == SL_OK && call->len > SL_MAX_LENGTH)
        sl_fail_case("reserve succeeded, though no string may be longer than SL_MAX_LENGTH");
    if (call->len <= SL_EXPECTED_CAPACITY)
        sl_verify_status("reserve", status);
    if (status != SL_OK || !SL_SLOTS->reserve || !SL_SLOTS->capacity)
        return;
    const size_t capacity = sl_capacity(self->handles[call->target]);
    if (capacity < call->len)
        sl_fail_case("reserve succeeded, but the capacity is only %zu", capacity);
}

static void verify_result(const runner *self, const sl_op_call *call, sl_status status, sl_cstr cstr)
{
    const sl_tested_string target = tested_string_at(self, call->target),
                           source = tested_string_at(self, call->source);
    if (call->op == SL_OP_RESERVE)
        verify_reserve(self, call, status);
    else
        sl_verify_status(sl_ops[call->op].name, status);
    if (call->op == SL_OP_TO_CSTR)
        sl_verify_cstr(target, cstr);
    if (call->op == SL_OP_COMPARE) {
        sl_verify_equal_and_compare(target, source);
        sl_verify_hash(target);
        sl_verify_hash(source);
        sl_verify_equal_and_compare(source, target);
    }
}

static void run_call(runner *self, const sl_op_call *call)
{
    const sl_op_traits *const traits = &sl_ops[call->op];
    sl_call_arguments arguments = {.handles = self->handles};
    char *const text = allocate_arguments(self, call, &arguments);
    const sl_status status = call_with_each_allocation_failing(self, call, &arguments);
    if (text)
        sl_fill_with_junk(text, call->len);
    free(text);
    verify_result(self, call, status, arguments.cstr);
    if (traits->effect == SL_DROPS)
        sl_fill_with_junk(self->handles[call->target], handle_size_of(call->target));
    if (traits->consumes_source)
        sl_fill_with_junk(self->handles[call->source], handle_size_of(call->source));
    sl_expected_apply_call(&self->expected, call);
    verify_all_variables(self, !self->sequence->defers_view);
}

static void begin_sequence(runner *self, const sl_sequence *sequence, size_t salt)
{
    *sl_call_log = *sequence;
    sl_call_log->count = 0;
    self->sequence = sequence;
    sl_expected_reset(&self->expected, salt);
    for (unsigned variable = SL_S1; variable < SL_VARIABLES; variable++) {
        const size_t align = sl_variable_is_buffer(variable) ? SL_MAX_HANDLE_ALIGN : SL_SLOTS->handle_align;
        self->handles[variable] = sl_storage_new(handle_size_of(variable), align);
    }
    if (sequence->fails_allocations)
        sl_shield_calls_from_failed_allocations();
    sl_hooks_set_counting(sequence->fails_allocations || sequence->detects_leaks);
}

static void finish_sequence(runner *self)
{
    verify_all_variables(self, true);
    sl_set_failure_context("while dropping what was left");
    for (unsigned variable = SL_S1; variable < SL_VARIABLES; variable++)
        if (self->expected.variables[variable].live)
            run_call(self,
                     &(sl_op_call){.op = sl_variable_is_buffer(variable) ? SL_OP_BUFFER_DROP : SL_OP_DROP,
                                   .target = variable});
    sl_hooks_set_counting(false);
    for (unsigned variable = SL_S1; variable < SL_VARIABLES; variable++)
        sl_storage_free(self->handles[variable], handle_size_of(variable));
    for (; self->lent_count > 0; self->lent_count--) {
        free(self->lent_blocks[self->lent_count - 1].bytes);
        free(self->lent_blocks[self->lent_count - 1].original);
    }
    sl_set_failure_context("%s", "");
}

void sl_run_sequence(const sl_sequence *sequence, size_t salt)
{
    static runner state;
    begin_sequence(&state, sequence, salt);
    for (size_t i = 0; i < sequence->count; i++) {
        sl_op_call call = sequence->calls[i];
        if (sl_expected_prepare_call(&state.expected, &call)) {
            sl_call_log->calls[sl_call_log->count++] = call;
            run_call(&state, &call);
        }
    }
    finish_sequence(&state);
}
