/* The code shared by three child processes of strlab, called workers. Each runs one strategy (string
 * implementation) on one workload (benchmark): strlab-worker times whole passes, strlab-call-timer times
 * single calls, and strlab-counter counts memory. A pass is one call of the workload's timed loop. */
#ifndef SL_WORKER_WORKER_H
#define SL_WORKER_WORKER_H

#include "base/protocol.h"

/* Receives one message from the parent process, or exits if the parent has gone. */
void sl_receive_message(void *message, size_t size);

void sl_send_reply(const sl_reply *reply);

/* Sends a workload's own metric, or one point of the data series `name`. */
void sl_send_point(sl_reply_kind kind, const char *name, double x, double y);

/* Sends a last reply, with a message, and ends the process. */
__attribute__((noreturn, format(printf, 2, 3))) void sl_reply_and_exit(sl_reply_kind kind, const char *format,
                                                                       ...);

/* Receives `setup` from the parent, and applies its memory limit, CPU and allocator settings. */
void sl_receive_and_apply_setup(sl_setup *setup);

/* These load the strategy, and then the workload. `without_module` is the strategy to use if the setup names
 * none, and `slots` is the table of functions that the workload will call. If the setup only asks a question
 * about what is loaded, these send the answer and exit. */
const sl_strategy *sl_load_strategy_of_setup(const sl_setup *setup, const sl_strategy *without_module);
const sl_workload *sl_load_workload_of_setup(const sl_setup *setup, const sl_strategy *slots);

/* Returns the arguments for the workload's `prepare`, with its data file mapped into memory. */
sl_job sl_make_job(const sl_setup *setup);

void sl_start_strategy(const sl_setup *setup);

/* Returns the figures of the strategy's own heap, such as a garbage collector's, or zeros if it has none. */
sl_heap_figures sl_strategy_heap(void);

/* These answer the questions of sl_question (base/protocol.h), and exit. */
__attribute__((noreturn)) void sl_send_strategy_description(const char *module);
__attribute__((noreturn)) void sl_send_whether_copies_share_bytes(void);
__attribute__((noreturn)) void sl_send_workload_descriptions(const sl_workload *const *workloads);
__attribute__((noreturn)) void sl_send_thread_count_or_refusal(const sl_workload *workload,
                                                               const sl_value *values);

/* Call these before and after a workload's `prepare`, to put its memory at seeded random offsets. With a seed
 * of 0, or without these calls, nothing is moved. */
void sl_placement_begin(uint64_t seed);
void sl_placement_end(void);

/* Returns the size of the workload's own arrays (from sl_new_table), which is not charged to the strategy. */
size_t sl_table_bytes(void);

/* Returns the size of the arrays from sl_new_handles, whether or not they hold strings. */
size_t sl_handle_array_bytes(void);

/* The team is the threads other than the main one, in a workload that has several. Each has its own CPU. */
typedef struct sl_team_result {
    uint64_t checksum; /* summed over threads and passes */
    uint64_t cpu_ns;
} sl_team_result;

/* Creates the team's threads. Each thread attaches to the strategy, calls `on_start` if given, and sleeps. */
void sl_team_create_threads(const sl_setup *setup, const sl_workload *workload, void (*on_start)(void));

/* Wakes the threads to run `passes` passes each, and returns once all are waiting for the start signal. */
void sl_team_wake(uint64_t passes);

void sl_team_give_start_signal(void);

/* Waits for the threads to finish their passes, and returns their totals. */
sl_team_result sl_team_wait_for_totals(void);

void sl_pin_to_cpu_or_exit(unsigned cpu);

#endif
