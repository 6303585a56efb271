/* Which programs an experiment runs, and what they need before they can be built. */
#ifndef SL_PLAN_PROGRAMS_H
#define SL_PLAN_PROGRAMS_H

#include "plan/plan.h"

/* Whether a name in a list of workloads stands for programs: one by its own name, or all as `program`. */
bool sl_names_programs(const sl_experiment *experiment, const char *name);

bool sl_runs_only_programs(const sl_experiment *experiment);

/* Of sl_section: all the programs, unless the command line chooses workloads. */
GPtrArray *sl_chosen_programs(const sl_experiment *experiment);

/* Reads the section into the plan. NULL if it is refused. */
const sl_program *sl_plan_add_program(sl_plan *plan, const sl_section *section, GError **error);

/* NULL if the plan has no program of that name. */
const sl_program *sl_plan_program(const sl_plan *plan, const char *name);

/* Copies, prepares and hashes the programs' sources, and works out each strategy's switch. It builds no
 * program. */
bool sl_prepare_programs(sl_plan *plan, GError **error);

/* After that: NULL for a strategy that runs no program. */
const sl_switch *sl_plan_switch(const sl_plan *plan, const char *strategy);

#endif
