/* The parts of strlab-counter, the child process that runs a workload (benchmark) on a strategy (string
 * implementation) without timing it. */
#ifndef SL_WORKER_COUNTER_H
#define SL_WORKER_COUNTER_H

#include <stdbool.h>
#include <stdint.h>

/* held_memory.c. A strategy holds its heap blocks, its pages, and its handles (the strings' own structs).
 * Live bytes are the held bytes less any garbage that awaits a collection. */

/* Says how many threads will call the strategy. Counting is faster for one, which needs no locks. */
void sl_set_thread_count(uint64_t threads);

/* Returns the live bytes, or the held bytes of a strategy that cannot tell the two apart. */
uint64_t sl_live_bytes(void);

/* Starts a new peak of held bytes, and of live bytes. */
void sl_reset_memory_peaks(void);

typedef struct sl_memory_peaks {
    uint64_t held, live;
} sl_memory_peaks;

sl_memory_peaks sl_read_memory_peaks(void);

/* Sets whether sl_report_memory sends its points. */
void sl_set_memory_reporting(bool is_on);

/* From this call on, sl_report_memory reports the growth of the resident memory in place of live bytes. */
void sl_start_watching_resident_memory(void);

bool sl_workload_reported_memory(void);

/* default_slots.c. A default slot is an optional function that the strategy lacks, for which strlab supplies
 * a default. */

void sl_forget_default_slots(void);

/* Sends the name of each default slot that was used since sl_forget_default_slots. */
void sl_send_default_slots(void);

#endif
