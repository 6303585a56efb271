/* The test cases of `strlab check` that run seeded random sequences of string calls. One only verifies the
 * strings, one also looks for leaks, and one also makes allocations fail. */
#include "check/cases.h"
#include "check/sequence_run.h"
#include <strlab/workload/random.h>

enum { RANDOM_SEQUENCES = 240, LEAK_SEQUENCES = 48, FAILING_SEQUENCES = 72, LONGEST_EDIT_RUN = 40 };

typedef struct generator {
    sl_random random;
    size_t longest; /* the longest text that this sequence generates */
    sl_expected expected;
    sl_sequence sequence;
} generator;

static size_t random_below(generator *g, size_t bound)
{
    return sl_random_below(&g->random, bound);
}

static bool one_in(generator *g, size_t chances)
{
    return random_below(g, chances) == 0;
}

static size_t random_length(generator *g)
{
    if (one_in(g, 4))
        return random_below(g, 4);
    return random_below(g, (one_in(g, 3) && g->longest > 70 ? 70 : g->longest) + 1);
}

/* Returns an offset from 0 to `limit`, favouring both ends. */
static size_t random_offset(generator *g, size_t limit)
{
    if (one_in(g, 3))
        return one_in(g, 2) ? 0 : limit;
    return random_below(g, limit + 1);
}

/* Picks one of the sequence's strings, or one of its buffers. If `live`, a few tries are made to find a
 * variable that currently exists; otherwise, to find a variable that does not. */
static unsigned random_variable(generator *g, bool buffer, bool live)
{
    const unsigned first = buffer ? SL_B1 : SL_S1, end = buffer ? SL_VARIABLES : SL_B1;
    unsigned variable = first;
    for (int tries = 0; tries < 6; tries++) {
        variable = first + (unsigned)random_below(g, end - first);
        if (g->expected.variables[variable].live == live)
            break;
    }
    return variable;
}

/* Appends the call to the sequence, unless the sequence is full or the call is not valid at this point. */
static void add_call(generator *g, sl_op_call call)
{
    if (g->sequence.count < SL_MAX_CALLS && sl_expected_prepare_call(&g->expected, &call)) {
        sl_expected_apply_call(&g->expected, &call);
        g->sequence.calls[g->sequence.count++] = call;
    }
}

static void choose_generated_text(generator *g, sl_op_call *call, size_t len)
{
    static const char bytes[] = {'\0', '\xff', '\x80', 'a', 'b', 'Z'};
    call->byte = bytes[random_below(g, sizeof bytes)];
    call->text = one_in(g, 2) ? SL_RANDOM_BYTES : (sl_text_kind)random_below(g, SL_TEXT_KINDS);
    call->from = one_in(g, 2) ? 0 : random_below(g, 1000);
    call->len = len;
}

static void choose_source_range(generator *g, sl_op_call *call, unsigned source)
{
    const size_t len = g->expected.variables[source].len;
    call->source = source;
    call->from = one_in(g, 3) ? 0 : random_offset(g, len);
    call->len = random_offset(g, len - call->from);
}

static void choose_operand(generator *g, sl_op_call *call)
{
    const sl_op_traits *const traits = &sl_ops[call->op];
    if (traits->operand == SL_TAKES_STRING || traits->operand == SL_TAKES_BUFFER) {
        call->source = random_variable(g, traits->operand == SL_TAKES_BUFFER, true);
    } else if (traits->operand == SL_TAKES_PARTS) {
        call->part_count = random_below(g, SL_MAX_PARTS + 1);
        for (size_t i = 0; i < call->part_count; i++)
            call->parts[i] = random_variable(g, false, true);
    } else if (traits->operand == SL_TAKES_RANGE) {
        choose_source_range(g, call, random_variable(g, false, true));
    } else if (traits->operand == SL_TAKES_BYTES && one_in(g, 3)) {
        const bool itself = traits->effect == SL_EDITS && one_in(g, 2);
        choose_source_range(g, call, itself ? call->target : random_variable(g, one_in(g, 5), true));
    } else {
        choose_generated_text(g, call, random_length(g));
    }
}

static sl_op random_op(generator *g)
{
    static const sl_op common[] = {SL_OP_INIT,   SL_OP_COPY,     SL_OP_SPLICE, SL_OP_SPLICE,
                                   SL_OP_APPEND, SL_OP_SET_BYTE, SL_OP_COMPARE};
    if (SL_SLOTS->expose && one_in(g, 16))
        return SL_OP_EXPOSE;
    if (SL_SLOTS->truncate && one_in(g, 16))
        return SL_OP_TRUNCATE;
    if (SL_SLOTS->assign && one_in(g, 16))
        return SL_OP_ASSIGN;
    const sl_op op = one_in(g, 2) ? common[random_below(g, sizeof common / sizeof *common)]
                                  : (sl_op)random_below(g, SL_OP_EXPOSE);
    return op == SL_OP_COLLECT && !one_in(g, 4) ? SL_OP_DROP : op; /* collections are slow */
}

static void add_random_call(generator *g)
{
    sl_op_call call = {.op = random_op(g)};
    const sl_op_traits *const traits = &sl_ops[call.op];
    if (traits->effect != SL_NO_TARGET)
        call.target = random_variable(g, traits->targets_buffer, traits->effect != SL_MAKES);
    if (traits->effect == SL_MAKES)
        add_call(g, (sl_op_call){.op = traits->targets_buffer ? SL_OP_BUFFER_DROP : SL_OP_DROP,
                                 .target = call.target});
    const size_t len = g->expected.variables[call.target].len;
    call.at = random_offset(g, len);
    call.removed = one_in(g, 2) ? random_below(g, 3) : random_offset(g, len - call.at);
    choose_operand(g, &call);
    add_call(g, call);
}

/* Adds small edits around a moving cursor, as a text editor makes them. */
static void add_nearby_edits(generator *g)
{
    const unsigned target = random_variable(g, false, true);
    size_t cursor = random_offset(g, g->expected.variables[target].len);
    for (size_t left = random_below(g, LONGEST_EDIT_RUN); left > 0; left--) {
        sl_op_call call = {.op = one_in(g, 6) ? SL_OP_SET_BYTE : SL_OP_SPLICE, .target = target};
        const size_t back = one_in(g, 2) ? 0 : random_below(g, 8);
        call.at = cursor - (back < cursor ? back : cursor);
        call.removed = one_in(g, 2) ? 0 : random_below(g, 6);
        choose_generated_text(g, &call, random_below(g, one_in(g, 8) ? 200 : 6));
        add_call(g, call);
        cursor = call.at + call.len;
        if (one_in(g, 10))
            add_random_call(g);
    }
}

static void generate_and_run_sequences(uint64_t seed, size_t count, bool detects_leaks,
                                       bool fails_allocations)
{
    static const size_t scales[] = {20, 40, 70, 70, 400, 6000};
    static generator g;
    const size_t scale_count = sizeof scales / sizeof *scales;
    g.random = (sl_random){seed};
    g.sequence.detects_leaks = detects_leaks;
    g.sequence.fails_allocations = fails_allocations;
    for (size_t i = 0; i < count; i++) {
        g.longest = scales[i % scale_count];
        g.sequence.defers_view = i / scale_count % 2;
        g.sequence.count = 0;
        sl_expected_reset(&g.expected, 0);
        const size_t calls = g.longest > 70 ? SL_MAX_CALLS : 20 + random_below(&g, 80);
        while (g.sequence.count < calls)
            if (g.longest > 70 && one_in(&g, 20))
                add_nearby_edits(&g);
            else
                add_random_call(&g);
        sl_run_sequence_and_find_leaks(&g.sequence);
    }
}

void sl_case_random_sequences(void)
{
    generate_and_run_sequences(sl_current_job->seed, RANDOM_SEQUENCES, false, false);
}

void sl_case_leaks(void)
{
    generate_and_run_sequences(sl_current_job->seed + 1, LEAK_SEQUENCES, true, false);
}

void sl_case_failed_allocations(void)
{
    if (SL_SLOTS->flags & SL_ABORTS_ON_NO_MEMORY)
        sl_skip_case("the strategy aborts when memory runs out");
    generate_and_run_sequences(sl_current_job->seed + 2, FAILING_SEQUENCES, true, true);
}
