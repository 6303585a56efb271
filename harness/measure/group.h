/* One group while a run measures it. The run comes back to it for each round, so that its rounds meet the
 * machine in many states. The first visit also runs the reference model, the counts and the pilots. */
#ifndef SL_MEASURE_GROUP_H
#define SL_MEASURE_GROUP_H

#include "measure/program_run.h"

typedef struct sl_group_run {
    sl_group *group;         /* the plan's; after a visit its cells hold that round alone */
    const sl_group *earlier; /* what the folder held of this attempt, or NULL */
    bool was_visited;
    sl_program_run *program; /* for the workload `program`, which needs none of the rest */
    GArray *runners;         /* of sl_runner, the cells' first; NULL before the first visit */
    sl_cell *idle;           /* the strategy that does nothing, if the workload is an interpreter */
    sl_reference reference;
    double seconds_for_a_reply;
    unsigned bursts; /* in a round */
} sl_group_run;

void sl_group_run_clear(sl_group_run *state);

/* Whether a visit has found that no cell can go on. */
bool sl_group_run_has_ended(const sl_group_run *state);

/* A failure is a cell's status. False only if interrupted. */
bool sl_visit_group(const sl_run_context *context, sl_group_run *state, guint round);

/* Whether the stored outcome of a planned group has a cell that failed, or was skipped and could run now. */
bool sl_deserves_retry(const sl_run_context *context, const sl_group *planned, const sl_group *stored);

#endif
