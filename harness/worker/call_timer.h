/* Times each call that a workload (benchmark) makes to a strategy (string implementation), for
 * `strlab run --latency`. A slot is one of the functions in the strategy's table. */
#ifndef SL_WORKER_CALL_TIMER_H
#define SL_WORKER_CALL_TIMER_H

#include "base/latency.h"
#include <strlab/strategy.h>

/* Returns a table to use in place of `strategy`. Each of its string slots calls the same slot of `strategy`,
 * and records how long the call took. A process can do this for one strategy only. */
const sl_strategy *sl_wrap_slots_in_timers(const sl_strategy *strategy);

/* Calls are timed only while this is on. Change it only while no other thread is making calls. */
void sl_set_call_timing(bool is_on);

/* Adds the calls of every thread to `total`. */
void sl_collect_call_times(sl_latency *total);

#endif
