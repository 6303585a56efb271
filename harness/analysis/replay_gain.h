/* Converts the time per step of a replay into milliseconds for the whole trace. A replay runs a trace of a
 * real program's string operations through an interpreter, whose own cost is not the strings'. */
#ifndef SL_ANALYSIS_REPLAY_GAIN_H
#define SL_ANALYSIS_REPLAY_GAIN_H

#include "analysis/statistics.h"
#include "base/model.h"

/* Returns the interpreter's cost for one step, or NAN if the cell's workload is not a replay. */
double sl_interpreter_ns(const sl_cell *cell);

/* The time of one replay of the trace, in two parts. Both are NAN unless the cell is a successful replay. */
typedef struct sl_replay_cost {
    double interpreter_ms, strings_ms;
} sl_replay_cost;

sl_replay_cost sl_replay_cost_of(const sl_cell *cell);

/* Returns the milliseconds that the cell's strategy saves over the baseline strategy in one replay, or a
 * negative number if it is slower. Both pay the same for the interpreter, so that cost cancels out. */
sl_estimate sl_replay_saving(const sl_cell *cell, const sl_cell *baseline);

#endif
