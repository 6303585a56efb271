/* A replay is a benchmark that repeats the string operations recorded from a real program. These functions
 * give the milliseconds that a whole replay takes in a cell (the results of one string implementation). The
 * interpreter is the loop that decodes and dispatches each recorded step. */
#ifndef SL_ANALYSIS_REPLAY_GAIN_H
#define SL_ANALYSIS_REPLAY_GAIN_H

#include "analysis/statistics.h"

/* Returns the interpreter's own nanoseconds per step, or NAN if the cell is not a replay. */
double sl_replay_overhead_ns(const sl_cell *cell);

/* The time of one replay, in two parts. Both are NAN unless the cell is a successful replay. */
typedef struct sl_replay_cost {
    double interpreter_ms, strings_ms;
} sl_replay_cost;

sl_replay_cost sl_replay_cost_of(const sl_cell *cell);

/* Returns the milliseconds that `cell` saves over `baseline` in one replay, or a negative number if it is
 * slower. Both pay the same for the interpreter, so that cost cancels out. */
sl_estimate sl_replay_saving(const sl_cell *cell, const sl_cell *baseline);

#endif
