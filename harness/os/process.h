/* Limits, pins and measures the current process. The child processes that run benchmarks use this code too,
 * so it needs only libc and allocates nothing. */
#ifndef SL_OS_PROCESS_H
#define SL_OS_PROCESS_H

#include <stdbool.h>
#include <stdint.h>

/* Makes this process die with its parent, write no core dump, and use no huge pages, which would make its
 * resident size too coarse. */
void sl_set_up_worker_process(void);

/* Caps the heap and all other private memory, unless a lower cap is in force. */
void sl_limit_memory(uint64_t bytes);

/* Keeps the calling thread, and those that it starts, on one CPU. On failure errno is set. */
bool sl_pin_to_cpu(unsigned cpu);

/* Gives the thread back the CPUs that the process had before it was first pinned. */
void sl_unpin(void);

uint64_t sl_resident_bytes(void);
uint64_t sl_peak_resident_bytes(void);

/* Returns the resident bytes of the heap, stacks and other private memory, without code or mapped files. */
uint64_t sl_anonymous_resident_bytes(void);

#endif
