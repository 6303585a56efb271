/* Predicts the kernel's timer interrupt from CLOCK_MONOTONIC_COARSE, a clock that advances only in that
 * interrupt. */
#include "os/timer_interrupt.h"

#include "os/counters.h"

uint64_t sl_timer_period_ns(void)
{
    struct timespec period = {0};
    clock_getres(CLOCK_MONOTONIC_COARSE, &period);
    return (uint64_t)period.tv_sec * 1000000000 + (uint64_t)period.tv_nsec;
}

/* Each wait notes when the interrupt really came, so a wrong prediction corrects itself. */
void sl_avoid_timer_interrupt(uint64_t ns)
{
    static uint64_t last_seen;
    const uint64_t period = sl_timer_period_ns(), coarse = sl_clock_ns(CLOCK_MONOTONIC_COARSE);
    uint64_t now = sl_clock_ns(CLOCK_MONOTONIC);
    if (period == 0 || (last_seen && (now - last_seen) % period + ns < period))
        return;
    /* The time from before the interrupt is kept, since another process may get the CPU after it. */
    for (last_seen = now; sl_clock_ns(CLOCK_MONOTONIC_COARSE) == coarse; now = sl_clock_ns(CLOCK_MONOTONIC))
        last_seen = now;
}
