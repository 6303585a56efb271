/* Prints a sequence of string calls, and quotes bytes, for the failure reports of `strlab check`. */
#include "check/sequence.h"

sl_quoted sl_quote_bytes(sl_bytes bytes, size_t from)
{
    sl_quoted quoted;
    const size_t end = bytes.len > from + SL_QUOTED_BYTES ? from + SL_QUOTED_BYTES : bytes.len;
    char *next = stpcpy(quoted.text, from ? "...\"" : "\"");
    for (size_t at = from; at < end; at++) {
        const unsigned char byte = (unsigned char)bytes.data[at];
        if (byte == '"' || byte == '\\')
            next += sprintf(next, "\\%c", byte);
        else if (byte < ' ' || byte > '~')
            next += sprintf(next, "\\x%02x", byte);
        else
            *next++ = (char)byte;
    }
    next = stpcpy(next, end < bytes.len ? "\"..." : "\"");
    if (from || end < bytes.len)
        sprintf(next, " (%zu bytes)", bytes.len);
    return quoted;
}

static void print_operand(FILE *out, const sl_op_call *call, const sl_expected_value *operand)
{
    const sl_operand kind = sl_ops[call->op].operand;
    if (kind == SL_TAKES_PARTS) {
        fputs(", {", out);
        for (size_t i = 0; i < call->part_count; i++)
            fprintf(out, "%s%s", i ? ", " : "", sl_variable_names[call->parts[i]]);
        fputc('}', out);
    } else if (kind == SL_TAKES_STRING || kind == SL_TAKES_BUFFER) {
        fprintf(out, ", %s", sl_variable_names[call->source]);
    } else if (kind == SL_TAKES_RANGE) {
        fprintf(out, ", %s, at %zu, len %zu", sl_variable_names[call->source], call->from, call->len);
    } else if (kind == SL_TAKES_BYTES && call->source) {
        fprintf(out, ", the %zu bytes at %zu in %s", call->len, call->from, sl_variable_names[call->source]);
    } else if (kind != SL_TAKES_NOTHING) {
        const sl_quoted quoted = sl_quote_bytes(sl_bytes_of(operand->bytes, operand->len), 0);
        fprintf(out, ", %s", quoted.text);
    }
}

static void print_call(FILE *out, const sl_op_call *call, const sl_expected_value *operand)
{
    const sl_op_traits *const traits = &sl_ops[call->op];
    fprintf(out, "%s(%s", traits->name, sl_variable_names[call->target]);
    if (call->op == SL_OP_SPLICE)
        fprintf(out, ", at %zu, removed %zu", call->at, call->removed);
    else if (call->op == SL_OP_RESERVE && call->len > SIZE_MAX - SL_EXPECTED_CAPACITY)
        fprintf(out, ", SIZE_MAX - %zu", SIZE_MAX - call->len);
    else if (call->op == SL_OP_RESERVE)
        fprintf(out, ", %zu", call->len);
    else if (traits->operand == SL_TAKES_BYTE || call->op == SL_OP_TRUNCATE)
        fprintf(out, ", at %zu", call->at);
    print_operand(out, call, operand);
    fputs(")\n", out);
}

void sl_print_sequence(FILE *out, const char *indent, const sl_sequence *sequence)
{
    static sl_expected expected;
    size_t number = 0;
    sl_expected_reset(&expected, 0);
    for (size_t i = 0; i < sequence->count; i++) {
        sl_op_call call = sequence->calls[i];
        if (!sl_expected_prepare_call(&expected, &call))
            continue;
        fprintf(out, "%s%2zu. ", indent, ++number);
        print_call(out, &call, &expected.operand);
        sl_expected_apply_call(&expected, &call);
    }
}
