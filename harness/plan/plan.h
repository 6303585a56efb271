/* A plan is an experiment that has been checked, with its defaults filled in and its values parsed. The plan
 * lists the groups to measure. A group is one workload (benchmark) with one set of parameter values, on
 * several strategies (string implementations). */
#ifndef SL_PLAN_PLAN_H
#define SL_PLAN_PLAN_H

#include "base/matrix.h"
#include "input/inputs.h"
#include "plan/experiment.h"
#include "program/program.h"
#include "program/switching.h"
#include "toolchain/catalogue.h"
#include "toolchain/strategies.h"

typedef struct sl_plan {
    const char *name;
    uint64_t seed;
    uint64_t rounds, memory_limit; /* 0 means that strlab chooses the value */
    double timeout;                /* in seconds; 0 means that strlab chooses it */
    double spread;                 /* the fewest seconds from a group's first round to its last */
    bool retry;                    /* measure again the groups that failed in an earlier run */
    bool latency;                  /* also time each call that a workload makes to a strategy */
    sl_strategy_list *strategy_list;
    GPtrArray *catalogue; /* of sl_known_workload */
    sl_inputs *inputs;
    GPtrArray *programs; /* of sl_program */
    /* If the experiment runs only users' programs, the user's compiler flags are kept here. Those flags may
     * be valid only for C++, so they must not reach strategy_list->compiler, which also compiles C. */
    sl_compiler for_programs;
    GHashTable *switches; /* maps a strategy's name to its sl_switch, after sl_prepare_programs */
    GPtrArray *matrices;  /* of sl_matrix */
    GPtrArray *groups;    /* of sl_group, with no measurements yet */
} sl_plan;

/* Checks the experiment and loads its input files. The plan takes ownership of `strategies`, even if this
 * fails, and adds the experiment's plugins and variants to that list. */
sl_plan *sl_plan_new(const sl_experiment *experiment, sl_strategy_list *strategies, GError **error);
void sl_plan_free(sl_plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_plan, sl_plan_free)

/* Returns the workload of that name. Returns NULL for "program", the name under which programs are listed. */
sl_known_workload *sl_plan_find_workload(const sl_plan *plan, const char *name);

/* Fills `values` with the group's values of the parameters that its workload declares. */
void sl_plan_get_values(const sl_plan *plan, const sl_group *group, sl_value values[SL_MAX_PARAMS]);

/* Returns the names of the Debian packages that the experiment uses. It compiles nothing. */
GPtrArray *sl_list_needed_packages(const sl_experiment *experiment, const sl_strategy_list *strategies,
                                   GError **error);

/* Builds the shared libraries that the plan's groups use. Returns their paths, or NULL. */
GPtrArray *sl_build_needed_modules(sl_plan *plan, GError **error);

/* Returns the [program] sections that will run: all of them, unless -w chooses among them. */
GPtrArray *sl_chosen_programs(const sl_experiment *experiment);

/* Returns the program of that name, or NULL. */
const sl_program *sl_plan_find_program(const sl_plan *plan, const char *name);

/* Copies and hashes each program's sources, and makes each strategy's switch: the compiler flags that replace
 * std::string with the strategy. The programs are not built yet. */
bool sl_prepare_programs(sl_plan *plan, GError **error);

/* Returns the program that a matrix measures, or NULL if the matrix is of a workload. */
const sl_program *sl_plan_find_matrix_program(const sl_plan *plan, const sl_matrix *matrix);

/* Returns the switch that sl_prepare_programs made for a strategy, or NULL if no program uses it. `name` may
 * also be that of one of the builds `before` and `after`, if `program` is not NULL and has those. */
const sl_switch *sl_plan_find_switch(const sl_plan *plan, const sl_program *program, const char *name);

#endif
