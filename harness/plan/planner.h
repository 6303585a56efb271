/* The steps that turn an experiment, as the user wrote it, into a plan of what to measure: which workloads
 * (benchmarks), on which strategies (string implementations). Only the files of plan/ include this header. */
#ifndef SL_PLAN_PLANNER_H
#define SL_PLAN_PLANNER_H

#include "plan/plan.h"

typedef struct sl_planner {
    sl_plan *plan;
    const sl_experiment *experiment;
    const sl_section *defaults; /* the strategies and baseline to use if the experiment names none */
    bool takes_text_and_traces; /* some chosen workloads read text, and others logs of string operations */
    double cell_count;          /* the combinations of strategy and parameter values so far */
} sl_planner;

typedef struct sl_chosen_workload {
    const sl_workload *workload;
    const sl_section *section; /* its [workload] section, or NULL if it has none */
} sl_chosen_workload;

/* Returns an sl_chosen_workload for each workload or [workload] section that will run. The user's workload
 * files are first added to the plan's catalogue. Unknown workloads, and keys that no workload takes, are
 * errors. */
GArray *sl_choose_workloads(sl_plan *plan, const sl_experiment *experiment, GError **error);

/* Adds the matrices of a workload to the plan. A matrix lists strategies and the values of each parameter. */
bool sl_add_workload_matrices(sl_planner *planner, sl_chosen_workload chosen, GError **error);

/* These return the names of the strategies for a section, which may be NULL, and its baseline among them. */
GPtrArray *sl_choose_section_strategies(const sl_planner *planner, const sl_section *section, GError **error);
const char *sl_choose_section_baseline(const sl_planner *planner, const sl_section *section,
                                       const GPtrArray *strategies, GError **error);

/* Adds a parameter to a matrix, with the values in `entry`, or in the list `defaults` if `entry` is NULL. */
bool sl_add_param_axis(sl_matrix *matrix, const sl_param *param, const sl_entry *entry, const char *defaults,
                       GError **error);

/* Loads the workload's input files, or generates its input, and adds the parameters `input` and `text`. */
bool sl_add_workload_inputs(const sl_planner *planner, sl_matrix *matrix, sl_chosen_workload chosen,
                            GError **error);

/* Refuses a `field` setting that no input file of the plan used. */
bool sl_check_field_is_used(const sl_planner *planner, GError **error);

/* Returns whether an item in a list of workloads names a user's program, or is "program", which means all. */
bool sl_is_program_name(const sl_experiment *experiment, const char *name);

bool sl_runs_only_programs(const sl_experiment *experiment);

/* Adds each chosen program to the plan, with its matrix. */
bool sl_add_programs(sl_plan *plan, const sl_experiment *experiment, GError **error);

#endif
