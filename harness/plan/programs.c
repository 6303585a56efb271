/* Plans the [program] sections of an experiment: users' C++ programs, which are rebuilt with each strategy
 * (string implementation) in place of std::string. A strategy's switch is the set of compiler flags that does
 * that. */
#include "base/error.h"
#include "base/names.h"
#include "base/params.h"
#include "plan/planner.h"
#include "program/build.h"

static bool name_selects_program(const char *name, const sl_section *program)
{
    return g_ascii_strcasecmp(name, SL_PROGRAM_WORKLOAD) == 0 ||
           (program->name && g_ascii_strcasecmp(name, program->name) == 0);
}

bool sl_is_program_name(const sl_experiment *experiment, const char *name)
{
    for (guint i = 0; i < experiment->programs->len; i++)
        if (name_selects_program(name, experiment->programs->pdata[i]))
            return true;
    return false;
}

bool sl_runs_only_programs(const sl_experiment *experiment)
{
    const sl_entry *const listed = sl_experiment_find_setting(experiment, NULL, "workloads");
    for (guint i = 0; listed && i < listed->values->len; i++)
        if (!sl_is_program_name(experiment, listed->values->pdata[i]))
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
            is_chosen |= name_selects_program(listed->values->pdata[n], experiment->programs->pdata[i]);
        if (is_chosen)
            g_ptr_array_add(chosen, experiment->programs->pdata[i]);
    }
    return chosen;
}

const sl_program *sl_plan_find_program(const sl_plan *plan, const char *name)
{
    for (guint i = 0; i < plan->programs->len; i++)
        if (g_str_equal(((const sl_program *)plan->programs->pdata[i])->name, name))
            return plan->programs->pdata[i];
    return NULL;
}

static bool add_program(const sl_planner *planner, const sl_section *section, GError **error)
{
    sl_plan *const plan = planner->plan;
    sl_program program;
    if (!sl_program_read(&program, section, error))
        return false;
    if (!g_utf8_validate(program.name, -1, NULL) || sl_plan_find_program(plan, program.name))
        return sl_refuse(error, "%sa program needs a name of its own, in UTF-8", section->origin);
    g_ptr_array_add(plan->programs, g_memdup2(&program, sizeof program));

    g_autoptr(GPtrArray) strategies = sl_choose_section_strategies(planner, section, error);
    if (!strategies)
        return false;
    /* Programs are compared with std::string, so it is added unless the user names another baseline. */
    const sl_entry *const named = sl_experiment_find_setting(planner->experiment, section, "baseline");
    if (!sl_names_have(strategies, SL_STANDARD_STRING) &&
        (!named || sl_names_have(named->values, SL_STANDARD_STRING)))
        g_ptr_array_insert(strategies, 0, (gpointer)g_intern_static_string(SL_STANDARD_STRING));
    const char *const baseline = sl_choose_section_baseline(planner, section, strategies, error);
    if (!baseline)
        return false;
    sl_matrix *const matrix =
        sl_matrices_add(plan->matrices, SL_PROGRAM_WORKLOAD, baseline, g_ptr_array_ref(strategies));
    sl_matrix_add_text_axis(matrix, "input", &program.name, 1);
    const sl_param *const allocator = &sl_common_params[SL_ALLOCATOR_PARAM];
    const sl_entry *const entry = sl_experiment_find_setting(planner->experiment, section, allocator->name);
    return sl_add_param_axis(matrix, allocator, entry, allocator->defaults, error);
}

bool sl_add_programs(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    g_autoptr(GPtrArray) sections = sl_chosen_programs(experiment);
    g_autoptr(sl_experiment) defaults = sections->len ? sl_read_stock_experiment("programs", error) : NULL;
    const sl_planner planner = {
        .plan = plan, .experiment = experiment, .defaults = defaults ? defaults->general : NULL};
    for (guint i = 0; i < sections->len; i++)
        if (!defaults || !add_program(&planner, sections->pdata[i], error))
            return false;
    return true;
}

const sl_switch *sl_plan_find_switch(const sl_plan *plan, const char *strategy)
{
    return g_hash_table_lookup(plan->switches, g_intern_string(strategy));
}

typedef struct switch_job {
    sl_plan *plan;
    const char *strategy;
} switch_job;

static bool make_switch(gpointer item, GError **error)
{
    static GMutex mutex; /* guards plan->switches */
    const switch_job *const job = item;
    sl_known_strategy *const strategy =
        sl_choose_strategy(job->plan->strategy_list, job->strategy, "", error);
    if (!strategy || !sl_load_strategy(strategy, error))
        return false;
    sl_switch *const made = sl_switch_new(strategy, &job->plan->for_programs, error);
    if (!made)
        return false;
    g_mutex_lock(&mutex);
    g_hash_table_insert(job->plan->switches, (gpointer)strategy->name, made);
    g_mutex_unlock(&mutex);
    return true;
}

/* Makes the switches in parallel, for std::string itself and for each strategy that any program uses. */
static bool make_switches(sl_plan *plan, GError **error)
{
    g_autoptr(GPtrArray) names = sl_names_split(SL_STANDARD_STRING);
    for (guint m = 0; m < plan->matrices->len; m++) {
        const sl_matrix *const matrix = plan->matrices->pdata[m];
        for (guint i = 0; sl_matrix_is_program(matrix) && i < matrix->strategies->len; i++)
            sl_names_add(names, matrix->strategies->pdata[i]);
    }
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < names->len; i++)
        g_ptr_array_add(jobs, g_memdup2(&(switch_job){plan, names->pdata[i]}, sizeof(switch_job)));
    return sl_for_each_in_parallel(jobs, make_switch, error);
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
