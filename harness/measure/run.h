/* A whole run of an experiment: building what it needs, and measuring its groups into a results folder. A
 * group has a cell for each strategy (string implementation) that is compared on one workload (benchmark). */
#ifndef SL_MEASURE_RUN_H
#define SL_MEASURE_RUN_H

#include "measure/executor.h"

/* One of the equal parts into which --shard divides an experiment's groups. */
typedef struct sl_shard {
    unsigned index, count; /* the index is counted from 1 */
} sl_shard;

typedef struct sl_run {
    sl_plan *plan;
    json_t *manifest;  /* describes the run in its results folder; set by sl_run_build */
    GPtrArray *groups; /* the plan's groups that belong to this shard */
    sl_shard shard;
    guint not_retried; /* how many saved groups were left alone that --retry would have measured again */
} sl_run;

/* The run takes ownership of the plan. */
sl_run *sl_run_new(sl_plan *plan, sl_shard shard);
void sl_run_free(sl_run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_run, sl_run_free)

bool sl_shard_has(sl_shard shard, const sl_group *group);

/* Returns the most strategies that any group compares with its baseline. */
guint sl_run_most_comparisons(const sl_run *run);

/* Guesses roughly how long all the rounds of a group take. */
double sl_run_estimate_seconds(const sl_run *run, const sl_group *group);

/* Compiles the strategies and workloads, and makes the manifest. `command` is the command line, as typed. */
bool sl_run_build(sl_run *run, const char *command, GError **error);

/* Restricts a run that is built, and has one shard, to the cells in `matrices`. Takes ownership of
 * `matrices`. Returns the hash that identifies the restricted run's manifest. */
const char *sl_run_restrict(sl_run *run, GPtrArray *matrices);

/* Measures the rounds that `folder` does not hold yet, and saves each as it ends. `listener` may be NULL. */
bool sl_run_measure(sl_run *run, const char *folder, sl_progress_listener *listener, GError **error);

#endif
