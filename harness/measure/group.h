/* Measures a group, one round at a time. A group has a cell for each string implementation that is compared
 * on one benchmark, and a round takes one sample of each cell. A run comes back to the group for each round,
 * so that the rounds are spread over the whole run and sample the machine's changing speed. */
#ifndef SL_MEASURE_GROUP_H
#define SL_MEASURE_GROUP_H

#include "measure/executor.h"

const sl_executor *sl_executor_for(const sl_group *group);

/* Marks the cells that cannot run or that failed in `run->stored`, and has the executor prepare the others.
 * The caller sets the first four members of `run`, and zeroes the rest. */
void sl_prepare_group(sl_group_run *run);

/* Measures one round, after preparing the group if that has not been done. A cell that fails records that in
 * its status. Returns false only if the user interrupted strlab. */
bool sl_run_round(sl_group_run *run, guint round);

/* Returns whether the round is planned and not yet saved. After its first round, a group whose cells have all
 * failed needs no more. */
bool sl_group_needs_round(const sl_group_run *run, guint round);

/* Returns whether `run->stored` has a cell that failed, or one that was skipped but could run now. */
bool sl_group_deserves_retry(const sl_group_run *run);

void sl_group_run_clear(sl_group_run *run);

#endif
