/* Keeps short timings clear of the kernel's timer interrupt. The interrupt comes every 1 to 10 ms, and in a
 * virtual machine it can take 50 microseconds, which are charged to whatever was running. */
#ifndef SL_OS_TIMER_INTERRUPT_H
#define SL_OS_TIMER_INTERRUPT_H

#include <stdint.h>

/* Returns the time from one interrupt to the next. */
uint64_t sl_timer_period_ns(void);

/* If the next interrupt is due within `ns`, spins until it has passed. */
void sl_avoid_timer_interrupt(uint64_t ns);

#endif
