/* Times a benchmark in the child process that runs it. A burst is a number of passes that are timed together,
 * and a pass is one call of the benchmark's timed loop. */
#ifndef SL_WORKER_BURST_H
#define SL_WORKER_BURST_H

#include "base/protocol.h"

/* Starts the strategy, prepares the workload and its threads, and tells the parent that the worker is ready.
 * The arguments must stay valid for as long as bursts are run. */
void sl_prepare_for_bursts(const sl_setup *setup, const sl_workload *workload, const sl_job *job);

/* Answers the parent's requests for bursts, and returns the first request that is for something else. */
sl_request sl_serve_bursts(void);

/* Runs and times one burst. If a pass returns the wrong checksum, the process reports that and exits. */
sl_burst sl_run_burst(sl_request request);

/* The wall clock and the CPU clock are read at different moments, so a smaller difference is only noise. */
enum { SL_SHORTEST_PREEMPTION_NS = 2000 };

/* Returns for how long the thread was not running: the wall time less the CPU time. */
static inline uint64_t sl_time_off_cpu(const sl_burst *stretch)
{
    return stretch->ns > stretch->cpu_ns + SL_SHORTEST_PREEMPTION_NS ? stretch->ns - stretch->cpu_ns : 0;
}

/* Subtracts from a burst the time in which another process had the CPU. Nothing is subtracted if the code
 * slept, since sleeping is the code's own cost, or if it ran on several threads, where the time is
 * unknown. */
static inline sl_burst sl_without_preemption(sl_burst burst, bool slept, uint64_t threads)
{
    if (slept || threads > 1)
        burst.preempted_ns = 0;
    burst.ns = burst.ns > burst.preempted_ns ? burst.ns - burst.preempted_ns : 1;
    return burst;
}

#endif
