/* A group of the workload `program` while a run measures it. A pass is one whole run of the program, and the
 * build with libstdc++'s string takes the place of the reference model. */
#ifndef SL_MEASURE_PROGRAM_RUN_H
#define SL_MEASURE_PROGRAM_RUN_H

#include "measure/program_builds.h"
#include "measure/task.h"

typedef struct sl_program_run sl_program_run;

/* Builds the program for each cell. `earlier` is what the folder holds of this attempt, or NULL. */
sl_program_run *sl_program_run_new(const sl_run_context *context, sl_group *group, const sl_group *earlier,
                                   sl_program_builds *builds);
void sl_program_run_free(sl_program_run *run);

/* The untimed runs, which prove the switch, take the counts and fill the page cache. */
void sl_program_run_examine(sl_program_run *run);

/* After that: how the builds, or the reference's output, differ from those of `earlier`. NULL if they do not.
 */
char *sl_program_run_change(const sl_program_run *run);

/* As sl_visit_group and sl_deserves_retry. */
bool sl_visit_program(sl_program_run *run, guint round);
bool sl_program_deserves_retry(const sl_run_context *context, const sl_group *stored);

#endif
