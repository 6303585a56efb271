/* Turns an experiment into a plan: reads its settings, chooses its workloads (benchmarks) and strategies
 * (string implementations), and makes a group of measurements for each combination of parameter values. */
#include "plan/planner.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/names.h"
#include "base/params.h"
#include "base/values.h"

enum { MOST_ROUNDS = 10000, LEAST_MEMORY = 16 << 20 };

/* Parses the setting `key` into `*number`. If the setting is not given, `*number` is left as it is. */
static bool read_number_setting(const sl_experiment *experiment, const char *key, uint64_t min, uint64_t max,
                                uint64_t *number, GError **error)
{
    const sl_entry *const entry = sl_experiment_find_setting(experiment, NULL, key);
    if (!entry || (entry->values->len == 1 && sl_parse_size(entry->values->pdata[0], number) &&
                   *number >= min && *number <= max))
        return true;
    g_autofree char *text = sl_names_join(entry->values);
    return sl_refuse(error, "%sbad %s '%s': it must be one whole number from %" PRIu64 " to %" PRIu64,
                     entry->origin, key, text, min, max);
}

sl_known_workload *sl_plan_find_workload(const sl_plan *plan, const char *name)
{
    return sl_catalogue_choose(plan->catalogue, name, "", NULL);
}

void sl_plan_get_values(const sl_plan *plan, const sl_group *group, sl_value values[SL_MAX_PARAMS])
{
    const size_t count = sl_own_param_count(&sl_plan_find_workload(plan, group->workload)->table);
    for (size_t i = 0; i < SL_MAX_PARAMS; i++)
        values[i] = i < count ? g_array_index(group->params, sl_setting, i).parsed : (sl_value){0};
}

/* Returns why the workload rejects the group's combination of values, or NULL if it accepts them. */
static const char *why_workload_rejects(const sl_plan *plan, const sl_group *group)
{
    sl_value values[SL_MAX_PARAMS];
    sl_plan_get_values(plan, group, values);
    return sl_ask_workload_constraints(sl_plan_find_workload(plan, group->workload), values).refusal;
}

/* A run skips the groups whose values the workload rejects. It is an error if that would skip every group. */
static bool check_some_group_can_run(const sl_plan *plan, GError **error)
{
    for (guint i = 0; i < plan->groups->len; i++)
        if (sl_group_is_program(plan->groups->pdata[i]) ||
            !why_workload_rejects(plan, plan->groups->pdata[i]))
            return true;
    g_autofree char *label = sl_group_label(plan->groups->pdata[0]);
    return sl_refuse(error, "%s: %s", label, why_workload_rejects(plan, plan->groups->pdata[0]));
}

static bool choose_compiler(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    const sl_entry *const program = sl_experiment_find_setting(experiment, NULL, "cc");
    const sl_entry *const flags = sl_experiment_find_setting(experiment, NULL, "cflags");
    if (!sl_runs_only_programs(experiment))
        return sl_strategy_list_use_compiler(plan->strategy_list, program, flags, error);
    return sl_strategy_list_use_compiler(plan->strategy_list, program, NULL, error) &&
           sl_compiler_choose(&plan->for_programs, program, flags, true, error);
}

static bool add_plugins_and_variants(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    for (guint i = 0; i < experiment->plugins->len; i++)
        if (!sl_strategy_list_add_plugin(plan->strategy_list, experiment->plugins->pdata[i], error))
            return false;
    return sl_strategy_list_add_variants(plan->strategy_list,
                                         sl_experiment_find_setting(experiment, NULL, "knob"), error);
}

static bool add_matrices(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    g_autoptr(GArray) chosen = sl_choose_workloads(plan, experiment, error);
    g_autoptr(sl_experiment) defaults = chosen ? sl_read_stock_experiment("default", error) : NULL;
    if (!defaults || !add_plugins_and_variants(plan, experiment, error))
        return false;
    unsigned input_kinds = 0;
    for (guint i = 0; i < chosen->len; i++)
        input_kinds |= g_array_index(chosen, sl_chosen_workload, i).workload->input;
    const bool takes_text_and_traces = input_kinds == (SL_INPUT_TEXT | SL_INPUT_TRACE);
    sl_planner planner = {plan, experiment, defaults->general, takes_text_and_traces, 0};
    for (guint i = 0; i < chosen->len; i++)
        if (!sl_add_workload_matrices(&planner, g_array_index(chosen, sl_chosen_workload, i), error))
            return false;
    sl_inputs_free_saved_pipes(plan->inputs);
    return sl_add_programs(plan, experiment, error) && sl_check_field_is_used(&planner, error);
}

static void free_program(gpointer program)
{
    sl_program_clear(program);
    g_free(program);
}

sl_plan *sl_plan_new(const sl_experiment *experiment, sl_strategy_list *strategies, GError **error)
{
    g_autoptr(sl_plan) plan = g_new(sl_plan, 1);
    *plan = (sl_plan){.name = experiment->name,
                      .seed = 1,
                      .strategy_list = strategies,
                      .inputs = sl_inputs_new(),
                      .programs = g_ptr_array_new_with_free_func(free_program),
                      .switches = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sl_switch_free),
                      .matrices = sl_matrices_new()};
    if (!read_number_setting(experiment, "seed", 0, INT64_MAX, &plan->seed, error) ||
        !read_number_setting(experiment, "rounds", 1, MOST_ROUNDS, &plan->rounds, error) ||
        !read_number_setting(experiment, "memory-limit", LEAST_MEMORY, INT64_MAX, &plan->memory_limit,
                             error) ||
        !sl_parse_seconds_entry(sl_experiment_find_setting(experiment, NULL, "timeout"), &plan->timeout,
                                error) ||
        !sl_parse_seconds_entry(sl_experiment_find_setting(experiment, NULL, "spread"), &plan->spread,
                                error) ||
        !sl_parse_boolean_entry(sl_experiment_find_setting(experiment, NULL, "retry"), &plan->retry, error) ||
        !sl_parse_boolean_entry(sl_experiment_find_setting(experiment, NULL, "latency"), &plan->latency,
                                error))
        return NULL;
    if (plan->latency && sl_runs_only_programs(experiment)) {
        sl_refuse(error,
                  "%slatency is measured in workloads, and this experiment runs only whole programs; record "
                  "a program and replay its trace instead",
                  sl_experiment_find_setting(experiment, NULL, "latency")->origin);
        return NULL;
    }
    plan->inputs->seed = plan->seed;
    if (!choose_compiler(plan, experiment, error) ||
        !(plan->catalogue = sl_catalogue_new(&strategies->compiler, error)) ||
        !add_matrices(plan, experiment, error))
        return NULL;
    plan->groups = sl_expand_groups(plan->matrices);
    return check_some_group_can_run(plan, error) ? g_steal_pointer(&plan) : NULL;
}

void sl_plan_free(sl_plan *plan)
{
    sl_strategy_list_free(plan->strategy_list);
    g_clear_pointer(&plan->catalogue, g_ptr_array_unref);
    sl_inputs_free(plan->inputs);
    g_ptr_array_unref(plan->programs);
    g_hash_table_unref(plan->switches);
    g_ptr_array_unref(plan->matrices);
    g_clear_pointer(&plan->groups, g_ptr_array_unref);
    g_free(plan);
}
