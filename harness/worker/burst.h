/* Times bursts in a worker. A burst is a number of passes, and a pass is one call of the workload's timed
 * loop. */
#ifndef SL_WORKER_BURST_H
#define SL_WORKER_BURST_H

#include "base/protocol.h"

/* Opens the CPU's event counters. They cover only the threads that are started after this call. */
void sl_bursts_open_counters(void);

/* Measures the clocks' own overhead. Both arguments must stay valid for as long as bursts are run. */
void sl_bursts_start(const sl_setup *setup, const sl_workload *workload);

/* Runs and times one burst. If a pass returns the wrong checksum, the worker reports that and exits. */
sl_burst sl_run_burst(sl_request request);

/* The wall clock and the CPU clock are read at different moments, so a smaller difference is only noise. */
enum { SL_SHORTEST_PREEMPTION_NS = 2000 };

static inline uint64_t sl_time_off_cpu(const sl_burst *stretch)
{
    return stretch->ns > stretch->cpu_ns + SL_SHORTEST_PREEMPTION_NS ? stretch->ns - stretch->cpu_ns : 0;
}

/* Subtracts the time off the CPU, unless the code slept, which is its own cost, or ran on several threads,
 * where that time cannot be measured. */
static inline sl_burst sl_without_preemption(sl_burst burst, bool slept, uint64_t threads)
{
    if (slept || threads > 1)
        burst.preempted_ns = 0;
    burst.ns = burst.ns > burst.preempted_ns ? burst.ns - burst.preempted_ns : 1;
    return burst;
}

#endif
