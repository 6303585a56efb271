/* An experiment that has been checked, with its defaults filled in and its values parsed. */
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
    uint64_t rounds; /* each of these three is 0 to have it chosen */
    uint64_t memory_limit;
    double timeout;
    double spread; /* the fewest seconds from a group's first round to its last */
    bool retry;
    sl_strategy_list *strategy_list;
    GPtrArray *catalogue; /* of sl_known_workload */
    sl_inputs *inputs;
    GPtrArray *programs; /* of sl_program */
    /* If only programs run, the user's flags are here and not in the strategy_list, since they need only suit
     * C++.
     */
    sl_compiler for_programs;
    GHashTable
        *switches; /* an sl_switch for the name of each strategy that runs them, once they are prepared */
    GPtrArray *matrices; /* of sl_matrix */
    GPtrArray *groups;   /* of sl_group, with empty cells */
} sl_plan;

/* Takes the strategy_list, and adds the experiment's plugins to it. Loads the input files. */
sl_plan *sl_plan_new(const sl_experiment *experiment, sl_strategy_list *strategy_list, GError **error);
void sl_plan_free(sl_plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_plan, sl_plan_free)

/* NULL for the workload `program`, which no module holds. */
sl_known_workload *sl_plan_workload(const sl_plan *plan, const char *name);

/* The values of a planned group's own parameters. */
void sl_plan_values(const sl_plan *plan, const sl_group *group, sl_value values[SL_MAX_PARAMS]);

#endif
