/* Computes the bytes that each string should hold after each call of a checker's sequence. */
#include "check/sequence.h"

#include <string.h>

#include <strlab/workload/random.h>

static size_t at_most(size_t value, size_t limit)
{
    return value < limit ? value : limit;
}

static void clear_value(sl_expected_value *value)
{
    value->live = false;
    value->len = 0;
}

void sl_expected_reset(sl_expected *expected, size_t salt)
{
    expected->salt = salt;
    for (unsigned variable = 0; variable < SL_VARIABLES; variable++)
        clear_value(&expected->variables[variable]);
}

/* A quarter of the random bytes are values that an implementation might mistake for a tag or a terminator. */
static char random_byte_at(size_t offset)
{
    static const char tags[] = {'\0', '\xff', '\x80', '\x7f'};
    sl_random random = {offset};
    const uint64_t bits = sl_random_next(&random);
    return (char)(bits % 4 == 0 ? tags[(bits >> 8) % sizeof tags] : (char)(bits >> 16));
}

static bool generate_operand(sl_expected *expected, const sl_call *call)
{
    if (call->len > SL_EXPECTED_CAPACITY)
        return false;
    for (size_t i = 0; i < call->len; i++) {
        char byte = call->byte;
        if (call->text == SL_LETTERS)
            byte = (char)('a' + (call->from + i) % 26);
        else if (call->text == SL_RANDOM_BYTES)
            byte = random_byte_at(expected->salt * SL_EXPECTED_CAPACITY + call->from + i);
        expected->operand.bytes[i] = (char)(byte == '\0' && call->op == SL_OP_FROM_CSTR ? '0' : byte);
    }
    expected->operand.len = call->len;
    return true;
}

static bool add_to_operand(sl_expected *expected, unsigned variable, size_t from, size_t len)
{
    sl_expected_value *const operand = &expected->operand;
    if (!expected->variables[variable].live || operand->len + len > SL_EXPECTED_CAPACITY)
        return false;
    memcpy(operand->bytes + operand->len, expected->variables[variable].bytes + from, len);
    operand->len += len;
    return true;
}

static bool add_whole_to_operand(sl_expected *expected, unsigned variable)
{
    return add_to_operand(expected, variable, 0, expected->variables[variable].len);
}

static bool add_range_to_operand(sl_expected *expected, sl_call *call)
{
    const size_t len = expected->variables[call->source].len;
    call->from = at_most(call->from, len);
    call->len = at_most(call->len, len - call->from);
    return add_to_operand(expected, call->source, call->from, call->len);
}

static bool compute_operand(sl_expected *expected, sl_call *call)
{
    expected->operand.len = 0;
    switch (sl_traits_of(call->op)->operand) {
    case SL_TAKES_NOTHING:
        break;
    case SL_TAKES_TEXT:
        return generate_operand(expected, call);
    case SL_TAKES_BYTES:
        return call->source ? add_range_to_operand(expected, call) : generate_operand(expected, call);
    case SL_TAKES_RANGE:
        return add_range_to_operand(expected, call);
    case SL_TAKES_BYTE:
        expected->operand.bytes[expected->operand.len++] = call->byte;
        break;
    case SL_TAKES_STRING:
    case SL_TAKES_BUFFER:
        return add_whole_to_operand(expected, call->source);
    case SL_TAKES_PARTS:
        for (size_t i = 0; i < call->part_count; i++)
            if (!add_whole_to_operand(expected, call->parts[i]))
                return false;
    }
    return true;
}

/* Sets `at` and `removed` so that the call acts as a splice on a target of `len` bytes. Making a string is a
 * splice into an empty one. Returns false for an edit of one byte in an empty string. */
static bool set_replaced_range(sl_call *call, size_t len)
{
    if (call->op == SL_OP_SPLICE) {
        call->at = at_most(call->at, len);
        call->removed = at_most(call->removed, len - call->at);
    } else if (call->op == SL_OP_TRUNCATE || call->op == SL_OP_ASSIGN) {
        call->at = call->op == SL_OP_TRUNCATE ? at_most(call->at, len) : 0;
        call->removed = len - call->at;
    } else if (sl_traits_of(call->op)->operand == SL_TAKES_BYTE) {
        call->at = at_most(call->at, len - 1);
        call->removed = 1;
    } else {
        call->at = len;
        call->removed = 0;
    }
    return call->removed <= len;
}

bool sl_expected_prepare_call(sl_expected *expected, sl_call *call)
{
    const sl_effect effect = sl_traits_of(call->op)->effect;
    const sl_expected_value *const target = &expected->variables[call->target];
    if (effect == SL_NO_TARGET)
        return true;
    if (target->live == (effect == SL_MAKES) || !compute_operand(expected, call))
        return false;
    if (effect != SL_MAKES && effect != SL_EDITS)
        return true;
    return set_replaced_range(call, target->len) &&
           target->len - call->removed + expected->operand.len <= SL_EXPECTED_CAPACITY;
}

void sl_expected_apply_call(sl_expected *expected, const sl_call *call)
{
    const sl_op_traits *const traits = sl_traits_of(call->op);
    sl_expected_value *const target = &expected->variables[call->target];
    if (traits->effect == SL_MAKES || traits->effect == SL_EDITS) {
        char *const edit = target->bytes + call->at;
        memmove(edit + expected->operand.len, edit + call->removed, target->len - call->at - call->removed);
        memcpy(edit, expected->operand.bytes, expected->operand.len);
        target->len = target->len - call->removed + expected->operand.len;
        target->live = true;
    }
    if (traits->effect == SL_DROPS)
        clear_value(target);
    if (traits->consumes_source)
        clear_value(&expected->variables[call->source]);
}

void sl_normalize_sequence(sl_expected *expected, sl_sequence *sequence)
{
    size_t kept = 0;
    sl_expected_reset(expected, 0);
    for (size_t i = 0; i < sequence->count; i++) {
        sl_call call = sequence->calls[i];
        if (sl_expected_prepare_call(expected, &call)) {
            sl_expected_apply_call(expected, &call);
            sequence->calls[kept++] = call;
        }
    }
    sequence->count = kept;
}
