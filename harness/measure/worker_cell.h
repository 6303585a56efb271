/* Drives the workers (child processes) that measure one cell: one strategy (string implementation) on one
 * workload with one set of parameters. A pass is the workload's fixed sequence of operations, and a burst is
 * a timed run of whole passes. Once the cell has failed, every function here does nothing. */
#ifndef SL_MEASURE_WORKER_CELL_H
#define SL_MEASURE_WORKER_CELL_H

#include "measure/executor.h"
#include "measure/schedule.h"

/* What one pass produces. Every strategy must agree with the reference model, a plain string type. */
typedef struct sl_pass_result {
    uint64_t operations; /* made by each thread */
    uint64_t checksum;
    uint64_t bytes_hash; /* of every byte that the pass read from a string */
} sl_pass_result;

/* What is shared by a group: the cells that differ only in strategy. */
typedef struct sl_worker_settings {
    const sl_run_context *context;
    const sl_group *group;
    const sl_known_workload *workload;
    sl_pass_result expected; /* from the reference model */
    double reply_seconds;    /* how long to wait for each reply */
    uint64_t placement_seed; /* shifts the addresses of heap blocks; 0 before the first round */
} sl_worker_settings;

typedef struct sl_worker_cell {
    const sl_worker_settings *settings;
    sl_cell *cell;
    const sl_known_strategy *strategy; /* NULL for the reference model */
    bool ignores_checksum;
    bool makes_empty_calls; /* its worker makes and drops empty strings, in place of the workload */
    bool collects_garbage;  /* often enough that timing must cover whole collection cycles */
    sl_pilot pilot;
    sl_pace pace;
    sl_worker *worker; /* the current process, or NULL */
} sl_worker_cell;

/* Runs one untimed pass in a worker that counts allocations, and stores its counts in `counts`. */
sl_pass_result sl_run_counted_pass(sl_worker_cell *measured, sl_counts *counts);

/* Calls sl_run_counted_pass and records its counts, but fails the cell unless it gives the expected result.
 * If the workload reports its memory over time, another worker then adds the series of resident bytes. */
void sl_count_cell(sl_worker_cell *measured);

/* Runs the pilot: a trial that finds how long a pass takes, and how long a new worker needs to warm up. */
void sl_run_pilot(sl_worker_cell *measured);

/* Each round starts a new worker, warms it up, runs bursts in it, and stops it. */
void sl_start_warm_worker(sl_worker_cell *measured);
void sl_run_untimed_burst(sl_worker_cell *measured);
bool sl_run_timed_burst(sl_worker_cell *measured, bool is_last, sl_burst *timed);
void sl_stop_worker(sl_worker_cell *measured);

/* Starts and warms up another worker, which times each call to the strategy for at least `least_ns`. Sets the
 * cell's `latency`, and returns for how many nanoseconds calls were timed. */
uint64_t sl_time_single_calls(sl_worker_cell *measured, uint64_t least_ns);

#endif
