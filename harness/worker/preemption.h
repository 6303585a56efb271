/* Pure functions that subtract from a timed burst of work the time in which another process had the CPU. */
#ifndef SL_WORKER_PREEMPTION_H
#define SL_WORKER_PREEMPTION_H

#include "base/protocol.h"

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
