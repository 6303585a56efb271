/* One cell while it is being measured. Every step does nothing once the cell has failed. */
#ifndef SL_MEASURE_RUNNER_H
#define SL_MEASURE_RUNNER_H

#include "base/model.h"
#include "measure/schedule.h"
#include "os/worker_client.h"
#include "toolchain/catalogue.h"
#include "toolchain/strategies.h"

/* What the reference model's pass gave. */
typedef struct sl_reference {
    uint64_t operations, checksum, audit;
} sl_reference;

/* What all the cells of a group share. */
typedef struct sl_task {
    sl_setup setup; /* all but the modules */
    const sl_known_workload *workload;
    bool is_inlined;
    int input;
    sl_wait_limit wait_limit;
    sl_reference reference;
    uint64_t operating_threads; /* how many threads each make those operations, for the counts */
} sl_task;

typedef struct sl_runner {
    const sl_task *task;
    sl_cell *cell;
    const sl_known_strategy *strategy; /* NULL for the reference model */
    bool unchecked;                    /* its checksums are not meant to match */
    bool collects;
    sl_pilot pilot;
    sl_pace pace;
    sl_worker *worker;
} sl_runner;

bool sl_runner_is_ok(const sl_runner *runner);

void sl_runner_fail(sl_runner *runner, sl_cell_status status, const char *message);

/* Runs the untimed passes. The reference model's fill in `task`, and others' are checked against it. */
void sl_run_reference(sl_runner *runner, sl_task *task);
void sl_runner_count(sl_runner *runner);

void sl_runner_pilot(sl_runner *runner);

/* A round: a fresh worker is warmed up, runs its bursts into a new sample, and is ended. */
void sl_runner_begin_round(sl_runner *runner);
void sl_runner_untimed_burst(sl_runner *runner);
void sl_runner_burst(sl_runner *runner, bool last);
void sl_runner_end_round(sl_runner *runner);

#endif
