#include "plan/programs.h"

#include "base/error.h"
#include "base/names.h"
#include "os/parallel.h"
#include "program/rebuild.h"

static bool stands_for(const char *name, const sl_section *program)
{
    return g_ascii_strcasecmp(name, SL_PROGRAM_WORKLOAD) == 0 ||
           (program->name && g_ascii_strcasecmp(name, program->name) == 0);
}

bool sl_names_programs(const sl_experiment *experiment, const char *name)
{
    for (guint i = 0; i < experiment->programs->len; i++)
        if (stands_for(name, experiment->programs->pdata[i]))
            return true;
    return false;
}

bool sl_runs_only_programs(const sl_experiment *experiment)
{
    const sl_entry *const listed = sl_experiment_find(experiment, NULL, "workloads");
    for (guint i = 0; listed && i < listed->values->len; i++)
        if (!sl_names_programs(experiment, listed->values->pdata[i]))
            return false;
    return experiment->programs->len > 0 &&
           (experiment->workloads->len == 0 || sl_section_find(experiment->overrides, "workloads"));
}

GPtrArray *sl_chosen_programs(const sl_experiment *experiment)
{
    const sl_entry *const listed = sl_section_find(experiment->overrides, "workloads");
    GPtrArray *const chosen = g_ptr_array_new();
    for (guint i = 0; i < experiment->programs->len; i++) {
        bool is_chosen = !listed;
        for (guint n = 0; listed && n < listed->values->len; n++)
            is_chosen |= stands_for(listed->values->pdata[n], experiment->programs->pdata[i]);
        if (is_chosen)
            g_ptr_array_add(chosen, experiment->programs->pdata[i]);
    }
    return chosen;
}

const sl_program *sl_plan_program(const sl_plan *plan, const char *name)
{
    for (guint i = 0; i < plan->programs->len; i++)
        if (g_str_equal(((const sl_program *)plan->programs->pdata[i])->name, name))
            return plan->programs->pdata[i];
    return NULL;
}

const sl_program *sl_plan_add_program(sl_plan *plan, const sl_section *section, GError **error)
{
    sl_program program;
    if (!sl_program_read(&program, section, error))
        return NULL;
    if (!g_utf8_validate(program.name, -1, NULL) || sl_plan_program(plan, program.name)) {
        sl_refuse(error, "%sa program needs a name of its own, in UTF-8", section->origin);
        return NULL;
    }
    g_ptr_array_add(plan->programs, g_memdup2(&program, sizeof program));
    return plan->programs->pdata[plan->programs->len - 1];
}

const sl_switch *sl_plan_switch(const sl_plan *plan, const char *strategy)
{
    return g_hash_table_lookup(plan->switches, g_intern_string(strategy));
}

typedef struct switch_order {
    sl_known_strategy *strategy;
    const sl_compiler *compiler;
    sl_switch *made;
} switch_order;

static bool make_switch(gpointer item, GError **error)
{
    switch_order *const order = item;
    order->made = sl_load_strategy(order->strategy, error)
                      ? sl_switch_new(order->strategy, order->compiler, error)
                      : NULL;
    return order->made != NULL;
}

static GPtrArray *strategies_of_programs(const sl_plan *plan)
{
    GPtrArray *const names = g_ptr_array_new();
    sl_names_add(names, SL_STANDARD_STRING);
    for (guint m = 0; m < plan->matrices->len; m++) {
        const sl_matrix *const matrix = plan->matrices->pdata[m];
        for (guint i = 0; sl_matrix_is_program(matrix) && i < matrix->strategies->len; i++)
            sl_names_add(names, matrix->strategies->pdata[i]);
    }
    return names;
}

static bool make_switches(sl_plan *plan, GError **error)
{
    g_autoptr(GPtrArray) names = strategies_of_programs(plan);
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++) {
        const switch_order order = {sl_choose_strategy(plan->strategy_list, names->pdata[i], "", error),
                                    &plan->for_programs, NULL};
        if (!order.strategy)
            return false;
        g_ptr_array_add(orders, g_memdup2(&order, sizeof order));
    }
    const bool made = sl_for_each_in_parallel(orders, make_switch, error);
    for (guint i = 0; i < orders->len; i++) {
        const switch_order *const order = orders->pdata[i];
        if (order->made)
            g_hash_table_insert(plan->switches, (gpointer)order->strategy->name, order->made);
    }
    return made;
}

bool sl_prepare_programs(sl_plan *plan, GError **error)
{
    for (guint i = 0; i < plan->programs->len; i++) {
        sl_program *const program = plan->programs->pdata[i];
        if (!sl_program_prepare(program, error)) {
            g_prefix_error(error, "cannot use the program '%s': ", program->name);
            return false;
        }
    }
    return plan->programs->len == 0 || make_switches(plan, error);
}
