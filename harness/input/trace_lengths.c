/* Follows the lengths of the strings in a decoded trace, a list of string operations, without running it. */
#include "input/trace.h"

#include <strlab/workload/trace.h>

/* Updates the strings' `lengths` for a step. Returns whether the step created or edited a string. */
static bool update_lengths(const sl_step *step, const uint32_t *operands, uint32_t *lengths)
{
    uint32_t *const len = &lengths[step->target];
    switch (step->kind) {
    case SL_STEP_CREATE:
    case SL_STEP_SLICE:
    case SL_STEP_WHOLE_SLICE:
        *len = step->len;
        return true;
    case SL_STEP_COPY:
    case SL_STEP_ASSIGN:
    case SL_STEP_MOVE:
        *len = lengths[step->source];
        return step->kind != SL_STEP_MOVE;
    case SL_STEP_TAKE:
        *len = lengths[step->source];
        lengths[step->source] = 0;
        return false;
    case SL_STEP_TRUNCATE:
        *len = step->at;
        return true;
    case SL_STEP_WRITE:
        return true;
    case SL_STEP_CONCAT:
        *len = 0;
        for (uint32_t i = 0; i < step->len; i++)
            *len += lengths[operands[step->at + i]];
        return true;
    case SL_STEP_APPEND:
        *len += step->len;
        return true;
    case SL_STEP_SPLICE:
        *len = *len - operands[step->at + 1] + step->len;
        return true;
    default:
        return false;
    }
}

void sl_trace_each_length(GBytes *decoded, void (*visit)(uint64_t length, void *data), void *data)
{
    const sl_trace *const trace = g_bytes_get_data(decoded, NULL);
    const sl_step *const steps = sl_trace_steps(trace);
    g_autofree uint32_t *lengths = g_new0(uint32_t, trace->slot_count);
    for (size_t i = 0; i < trace->step_count; i++)
        if (update_lengths(&steps[i], sl_trace_operands(trace), lengths))
            visit(lengths[steps[i].target], data);
}
