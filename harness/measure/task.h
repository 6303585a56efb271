/* From a planned group to what its workers are told, and which of its cells cannot run here. */
#ifndef SL_MEASURE_TASK_H
#define SL_MEASURE_TASK_H

#include "measure/runner.h"
#include "os/machine.h"
#include "plan/plan.h"

/* What every group of a run is measured with. */
typedef struct sl_run_context {
    const sl_plan *plan;
    sl_machine machine;
    sl_wait_limit wait_limit;
} sl_run_context;

sl_task sl_task_for(const sl_run_context *context, const sl_group *group, uint64_t threads);

/* NULL if the strategy can run this task. */
char *sl_why_skipped(const sl_run_context *context, const sl_task *task, const sl_known_strategy *strategy);

#endif
