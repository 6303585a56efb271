/* Plans the [program] sections of an experiment: users' C++ programs, which are rebuilt with each strategy
 * (string implementation) in place of std::string. A strategy's switch is the set of compiler flags that does
 * that. */
#include "base/error.h"
#include "base/file.h"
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

/* Adds the program's matrix. It is compared with std::string, which is added unless the user names another
 * baseline. */
static sl_matrix *add_matrix_of_strings(const sl_planner *planner, const sl_section *section, GError **error)
{
    g_autoptr(GPtrArray) strategies = sl_choose_section_strategies(planner, section, error);
    if (!strategies)
        return NULL;
    const sl_entry *const named = sl_experiment_find_setting(planner->experiment, section, "baseline");
    if (!sl_names_have(strategies, SL_STANDARD_STRING) &&
        (!named || sl_names_have(named->values, SL_STANDARD_STRING)))
        g_ptr_array_insert(strategies, 0, (gpointer)g_intern_static_string(SL_STANDARD_STRING));
    const char *const baseline = sl_choose_section_baseline(planner, section, strategies, error);
    return baseline ? sl_matrices_add(planner->plan->matrices, SL_PROGRAM_WORKLOAD, baseline,
                                      g_steal_pointer(&strategies))
                    : NULL;
}

/* Adds the matrix of a program that has an earlier source: `before`, `after`, and any strings that the user
 * names. `after` is the build with std::string, so that is not added again. */
static sl_matrix *add_matrix_of_edit(sl_planner planner, const sl_section *section, GError **error)
{
    g_autoptr(sl_section) defaults = sl_section_new(NULL, "");
    sl_section_add(defaults, "strategies", SL_STANDARD_STRING, "");
    planner.defaults = defaults;
    g_autoptr(GPtrArray) strings = sl_choose_section_strategies(&planner, section, error);
    if (!strings ||
        ((sl_names_have(strings, SL_BEFORE) || sl_names_have(strings, SL_AFTER)) &&
         !sl_refuse(error, "%swith --against, no plugin may be named '" SL_BEFORE "' or '" SL_AFTER "'",
                    section->origin)))
        return NULL;
    const sl_entry *named = sl_section_find(planner.experiment->overrides, "baseline");
    named = named ? named : sl_section_find(section, "baseline");
    if (named && g_ascii_strcasecmp(named->values->pdata[0], SL_BEFORE) != 0) {
        sl_refuse(error, "%swith --against, the baseline is always '" SL_BEFORE "'", named->origin);
        return NULL;
    }
    GPtrArray *const builds = sl_names_split(SL_BEFORE "," SL_AFTER);
    for (guint i = 0; i < strings->len; i++)
        if (!g_str_equal(strings->pdata[i], SL_STANDARD_STRING))
            sl_names_add(builds, strings->pdata[i]);
    return sl_matrices_add(planner.plan->matrices, SL_PROGRAM_WORKLOAD, builds->pdata[0], builds);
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

    sl_matrix *const matrix = program.against ? add_matrix_of_edit(*planner, section, error)
                                              : add_matrix_of_strings(planner, section, error);
    if (!matrix)
        return false;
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

/* The builds `before` and `after` keep std::string. */
static const char *strategy_of_build(const sl_program *program, const char *name)
{
    return g_intern_string(program && sl_is_before_or_after(program, name) ? SL_STANDARD_STRING : name);
}

const sl_program *sl_plan_find_matrix_program(const sl_plan *plan, const sl_matrix *matrix)
{
    const GArray *const inputs = matrix->axes->pdata[0];
    return sl_matrix_is_program(matrix)
               ? sl_plan_find_program(plan, g_array_index(inputs, sl_setting, 0).value)
               : NULL;
}

const sl_switch *sl_plan_find_switch(const sl_plan *plan, const sl_program *program, const char *name)
{
    return g_hash_table_lookup(plan->switches, strategy_of_build(program, name));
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
        const sl_program *const program = sl_plan_find_matrix_program(plan, matrix);
        for (guint i = 0; program && i < matrix->strategies->len; i++)
            sl_names_add(names, strategy_of_build(program, matrix->strategies->pdata[i]));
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
        if (!sl_program_prepare(program, error) || !sl_program_prepare_earlier(program, error)) {
            g_prefix_error(error, "cannot use the program '%s': ", program->name);
            return false;
        }
        sl_tree_remove(program->workspace->kept);
    }
    return plan->programs->len == 0 || make_switches(plan, error);
}
