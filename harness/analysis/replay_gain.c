/* A replay is a benchmark that repeats the string operations recorded from a real program, one step for each.
 * This file converts the time per step of a cell (one string implementation on one replay) into milliseconds
 * for the whole recording. The loop that interprets the steps has a cost of its own. */
#include "analysis/replay_gain.h"

double sl_replay_overhead_ns(const sl_cell *cell)
{
    return sl_json_number(json_object_get(cell->metrics, "interpreter_ns_per_op"));
}

static double ms_for_all_steps(const sl_cell *cell, double ns_per_step)
{
    return ns_per_step * cell->result[SL_OPERATIONS_PER_PASS] / 1e6;
}

sl_replay_cost sl_replay_cost_of(const sl_cell *cell)
{
    const double interpreter = sl_replay_overhead_ns(cell),
                 strings = cell->result[SL_NS_PER_OP] - interpreter;
    return (sl_replay_cost){ms_for_all_steps(cell, interpreter),
                            ms_for_all_steps(cell, strings < 0 ? 0 : strings)};
}

/* The saving is computed from the cell's ratio to the baseline implementation, and not from the cell's own
 * time, so that the saving agrees with the ratio that reports print. */
sl_estimate sl_replay_saving(const sl_cell *cell, const sl_cell *baseline)
{
    const double baseline_ms = ms_for_all_steps(baseline, baseline->result[SL_NS_PER_OP]);
    return (sl_estimate){.median = baseline_ms * (1 - cell->result[SL_RATIO]),
                         .low = baseline_ms * (1 - cell->result[SL_RATIO_HIGH]),
                         .high = baseline_ms * (1 - cell->result[SL_RATIO_LOW])};
}
