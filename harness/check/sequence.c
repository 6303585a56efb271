/* Describes each string operation that the checker can put in a sequence of calls, and computes the bytes
 * that each string should hold after each call. A call's operand is the bytes that it inserts or copies. */
#include "check/sequence.h"

#include <sys/param.h>

#include <strlab/workload/random.h>

const sl_op_traits sl_ops[SL_OPS] = {
    [SL_OP_INIT] = {"init", SL_MAKES, SL_TAKES_BYTES, false, false},
    [SL_OP_INIT_LOCAL] = {"init_local", SL_MAKES, SL_TAKES_BYTES, false, false},
    [SL_OP_FROM_CSTR] = {"from_cstr", SL_MAKES, SL_TAKES_TEXT, false, false},
    [SL_OP_BORROW] = {"borrow", SL_MAKES, SL_TAKES_TEXT, false, false},
    [SL_OP_COPY] = {"copy", SL_MAKES, SL_TAKES_STRING, false, false},
    [SL_OP_MOVE] = {"move", SL_MAKES, SL_TAKES_STRING, false, true},
    [SL_OP_SLICE] = {"slice", SL_MAKES, SL_TAKES_RANGE, false, false},
    [SL_OP_CONCAT] = {"concat", SL_MAKES, SL_TAKES_PARTS, false, false},
    [SL_OP_CONCAT_LOCAL] = {"concat_local", SL_MAKES, SL_TAKES_PARTS, false, false},
    [SL_OP_SPLICE] = {"splice", SL_EDITS, SL_TAKES_BYTES, false, false},
    [SL_OP_APPEND] = {"append", SL_EDITS, SL_TAKES_BYTES, false, false},
    [SL_OP_APPEND_STRING] = {"append_string", SL_EDITS, SL_TAKES_STRING, false, false},
    [SL_OP_SET_BYTE] = {"set_byte", SL_EDITS, SL_TAKES_BYTE, false, false},
    [SL_OP_RESERVE] = {"reserve", SL_RESERVES, SL_TAKES_NOTHING, false, false},
    [SL_OP_DROP] = {"drop", SL_DROPS, SL_TAKES_NOTHING, false, false},
    [SL_OP_COMPARE] = {"equal_compare_hash", SL_READS, SL_TAKES_STRING, false, false},
    [SL_OP_TO_CSTR] = {"to_cstr", SL_READS, SL_TAKES_NOTHING, false, false},
    [SL_OP_COLLECT] = {"collect", SL_NO_TARGET, SL_TAKES_NOTHING, false, false},
    [SL_OP_BUFFER_INIT] = {"buffer_init", SL_MAKES, SL_TAKES_NOTHING, true, false},
    [SL_OP_BUFFER_FROM] = {"buffer_from", SL_MAKES, SL_TAKES_STRING, true, false},
    [SL_OP_BUFFER_FROM_LOCAL] = {"buffer_from_local", SL_MAKES, SL_TAKES_STRING, true, false},
    [SL_OP_BUFFER_APPEND] = {"buffer_append", SL_EDITS, SL_TAKES_BYTES, true, false},
    [SL_OP_BUFFER_SET_BYTE] = {"buffer_set_byte", SL_EDITS, SL_TAKES_BYTE, true, false},
    [SL_OP_BUFFER_TO_STRING] = {"buffer_to_string", SL_MAKES, SL_TAKES_BUFFER, false, false},
    [SL_OP_BUFFER_FREEZE] = {"buffer_freeze", SL_MAKES, SL_TAKES_BUFFER, false, true},
    [SL_OP_BUFFER_DROP] = {"buffer_drop", SL_DROPS, SL_TAKES_NOTHING, true, false},
    [SL_OP_EXPOSE] = {"expose_and_write", SL_EDITS, SL_TAKES_BYTE, false, false},
    [SL_OP_TRUNCATE] = {"truncate", SL_EDITS, SL_TAKES_NOTHING, false, false},
    [SL_OP_ASSIGN] = {"assign", SL_EDITS, SL_TAKES_STRING, false, false},
};

const char *const sl_variable_names[SL_VARIABLES] = {"", "s1", "s2", "s3", "s4", "s5", "s6", "b1", "b2"};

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

/* Returns one byte of a fixed random stream. A quarter of the bytes are values such as 0 and 0xff, which a
 * string might mistake for a tag or a terminator. */
static char random_byte_at(size_t offset)
{
    static const char tags[] = {'\0', '\xff', '\x80', '\x7f'};
    sl_random random = {offset};
    const uint64_t bits = sl_random_next(&random);
    return (char)(bits % 4 == 0 ? tags[(bits >> 8) % sizeof tags] : (char)(bits >> 16));
}

static bool generate_operand(sl_expected *expected, const sl_op_call *call)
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

static bool add_variable_to_operand(sl_expected *expected, unsigned variable)
{
    return add_to_operand(expected, variable, 0, expected->variables[variable].len);
}

static bool add_range_to_operand(sl_expected *expected, sl_op_call *call)
{
    const size_t len = expected->variables[call->source].len;
    call->from = MIN(call->from, len);
    call->len = MIN(call->len, len - call->from);
    return add_to_operand(expected, call->source, call->from, call->len);
}

static bool compute_operand(sl_expected *expected, sl_op_call *call)
{
    expected->operand.len = 0;
    switch (sl_ops[call->op].operand) {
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
        return add_variable_to_operand(expected, call->source);
    case SL_TAKES_PARTS:
        for (size_t i = 0; i < call->part_count; i++)
            if (!add_variable_to_operand(expected, call->parts[i]))
                return false;
    }
    return true;
}

/* Sets `at` and `removed` so that the call acts as a splice on a target of `len` bytes. Making a string is a
 * splice into an empty one. Returns false for an edit of one byte in an empty string. */
static bool set_replaced_range(sl_op_call *call, size_t len)
{
    if (call->op == SL_OP_SPLICE) {
        call->at = MIN(call->at, len);
        call->removed = MIN(call->removed, len - call->at);
    } else if (call->op == SL_OP_TRUNCATE || call->op == SL_OP_ASSIGN) {
        call->at = call->op == SL_OP_TRUNCATE ? MIN(call->at, len) : 0;
        call->removed = len - call->at;
    } else if (sl_ops[call->op].operand == SL_TAKES_BYTE) {
        call->at = MIN(call->at, len - 1);
        call->removed = 1;
    } else {
        call->at = len;
        call->removed = 0;
    }
    return call->removed <= len;
}

bool sl_expected_prepare_call(sl_expected *expected, sl_op_call *call)
{
    const sl_effect effect = sl_ops[call->op].effect;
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

void sl_expected_apply_call(sl_expected *expected, const sl_op_call *call)
{
    const sl_op_traits *const traits = &sl_ops[call->op];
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
