/* Reads clocks, and the CPU's own event counters where perf_event_open is allowed. */
#ifndef SL_OS_COUNTERS_H
#define SL_OS_COUNTERS_H

#include <linux/perf_event.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static inline uint64_t sl_clock_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Opens a counter for the calling thread and the threads that it starts later. Returns its file descriptor,
 * or -1. The counter is pinned, so the kernel does not share it out, and a count is either exact or 0. */
static inline int sl_counter_open(uint32_t type, uint64_t event)
{
    struct perf_event_attr wanted = {.type = type,
                                     .size = sizeof wanted,
                                     .config = event,
                                     .inherit = 1,
                                     .pinned = 1,
                                     .exclude_kernel = 1,
                                     .exclude_hv = 1};
    return (int)syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

/* Returns the count so far, or 0 if the counter is not running. */
static inline uint64_t sl_counter_read(int counter)
{
    uint64_t count = 0;
    return counter >= 0 && read(counter, &count, sizeof count) == sizeof count ? count : 0;
}

#endif
