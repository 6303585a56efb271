/* CLOCK_MONOTONIC_COARSE advances only in the timer interrupt, so it shows which stretches of time met one.
 */
#include "os/timer_interrupt.h"

#include "os/counters.h"
#include "support/suite.h"

enum { STRETCHES = 40 };

/* Without the wait, three in five of these stretches would meet an interrupt. A stretch in which this process
 * lost the CPU is not counted. */
static void a_stretch_that_would_meet_the_interrupt_starts_after_it(void)
{
    const uint64_t period = sl_timer_period_ns(), length = period * 3 / 5;
    unsigned interrupted = 0;
    for (int i = 0; i < STRETCHES; i++) {
        sl_avoid_timer_interrupt(length + period / 10);
        const uint64_t start = sl_clock_ns(CLOCK_MONOTONIC), coarse = sl_clock_ns(CLOCK_MONOTONIC_COARSE);
        while (sl_clock_ns(CLOCK_MONOTONIC) - start < length)
            continue;
        interrupted += sl_clock_ns(CLOCK_MONOTONIC_COARSE) != coarse &&
                       sl_clock_ns(CLOCK_MONOTONIC) - start < length + period / 10;
    }
    CU_ASSERT(interrupted < STRETCHES / 3);
}

static void work_that_fits_before_the_interrupt_does_not_wait(void)
{
    sl_avoid_timer_interrupt(sl_timer_period_ns());
    unsigned waited = 0;
    for (int i = 0; i < STRETCHES; i++) {
        const uint64_t coarse = sl_clock_ns(CLOCK_MONOTONIC_COARSE);
        sl_avoid_timer_interrupt(1000);
        waited += sl_clock_ns(CLOCK_MONOTONIC_COARSE) != coarse;
    }
    CU_ASSERT(waited < STRETCHES / 3);
}

SL_TEST_MAIN("timer_interrupt", SL_TEST(a_stretch_that_would_meet_the_interrupt_starts_after_it),
             SL_TEST(work_that_fits_before_the_interrupt_does_not_wait))
