/* Computes how many milliseconds the string operations of a recorded trace take when it is replayed, and how
 * many a strategy saves over the baseline strategy. */
#include "analysis/replay_gain.h"

#include <math.h>

double sl_interpreter_ns(const sl_cell *cell)
{
    const json_t *const cost = json_object_get(cell->metrics, "interpreter_ns_per_op");
    return json_is_number(cost) ? json_number_value(cost) : NAN;
}

static double whole_trace_ms(const sl_cell *cell, double ns_per_step)
{
    return ns_per_step * cell->result[SL_OPERATIONS_PER_PASS] / 1e6;
}

sl_replay_cost sl_replay_cost_of(const sl_cell *cell)
{
    const double interpreter = sl_interpreter_ns(cell), strings = cell->result[SL_NS_PER_OP] - interpreter;
    return (sl_replay_cost){whole_trace_ms(cell, interpreter),
                            whole_trace_ms(cell, strings < 0 ? 0 : strings)};
}

/* This uses the cell's ratio to the baseline, and not its own time, so that it agrees with the report's
 * table. */
sl_estimate sl_replay_saving(const sl_cell *cell, const sl_cell *baseline)
{
    const double baseline_ms = whole_trace_ms(baseline, baseline->result[SL_NS_PER_OP]);
    return (sl_estimate){.median = baseline_ms * (1 - cell->result[SL_RATIO]),
                         .low = baseline_ms * (1 - cell->result[SL_RATIO_HIGH]),
                         .high = baseline_ms * (1 - cell->result[SL_RATIO_LOW])};
}
