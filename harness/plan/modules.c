/* Works out which modules a plan needs, and builds them in parallel. A module is a shared library that holds
 * a strategy (a string implementation), workloads, or both. */
#include "plan/plan.h"

/* A run with up to this many built-in workloads compiles each alone, which is quickest. A run with more
 * compiles all the built-in workloads as one module, which later runs can reuse. */
enum { MOST_SEPARATE_WORKLOADS = 2 };

/* One module to build. A module holds a strategy, or workloads, or a strategy inlined into workloads. */
typedef struct build_job {
    sl_known_strategy *strategy; /* NULL for workloads alone */
    bool with_workloads;         /* false for a strategy alone, which is built with its counters on */
    sl_workload_source workload;
    const sl_compiler *compiler; /* used only for workloads alone */
    const char *module;          /* the path of the result; NULL until it is built */
} build_job;

/* Adds `wanted` to `jobs`, unless an equal job is there. Returns that job's module, if it has been built. */
static const char *request_module(GPtrArray *jobs, build_job wanted)
{
    for (guint i = 0; i < jobs->len; i++) {
        const build_job *const job = jobs->pdata[i];
        if (job->strategy == wanted.strategy && job->with_workloads == wanted.with_workloads &&
            job->workload.path == wanted.workload.path)
            return job->module;
    }
    g_ptr_array_add(jobs, g_memdup2(&wanted, sizeof wanted));
    return NULL;
}

static bool build_module(gpointer item, GError **error)
{
    build_job *const job = item;
    if (!job->strategy)
        job->module = sl_build_workloads(job->compiler, job->workload, false, error);
    else if (job->with_workloads)
        job->module = sl_build_inlined(&job->strategy->spec, job->workload, error);
    else
        job->module = job->strategy->vtable_only ? job->strategy->module
                                                 : sl_build_strategy(&job->strategy->spec, true, error);
    if (!job->module && job->strategy && job->workload.is_users)
        g_prefix_error(error,
                       "cannot compile '%s' in one unit with '%s'; it must share no file-scope name with the "
                       "strategy, and suit its language: ",
                       job->workload.path, job->strategy->name);
    else if (!job->module && job->strategy)
        sl_prefix_error_with_strategy(job->strategy, error);
    return job->module != NULL;
}

static void add_once(GPtrArray *items, gpointer item)
{
    if (!g_ptr_array_find(items, item, NULL))
        g_ptr_array_add(items, item);
}

/* Adds the strategies of a matrix (a workload's strategies and parameter values). A workload that replays a
 * log of string operations also runs on the strategy that does nothing, to measure the replaying loop's own
 * cost. */
static void add_strategies_of(GPtrArray *strategies, const sl_plan *plan, const sl_matrix *matrix)
{
    for (guint i = 0; i < matrix->strategies->len; i++)
        add_once(strategies, sl_find_strategy(plan->strategy_list, matrix->strategies->pdata[i]));
    if (sl_plan_find_workload(plan, matrix->workload)->table.interprets)
        add_once(strategies, plan->strategy_list->nothing);
}

/* Returns whether the matrix has this value, "inline" or "vtable", of the parameter `dispatch`. */
static bool has_dispatch(const sl_matrix *matrix, const char *dispatch)
{
    for (guint a = 0; a < matrix->axes->len; a++) {
        const GArray *const axis = matrix->axes->pdata[a];
        for (guint i = 0; i < axis->len; i++) {
            const sl_setting *const setting = &g_array_index(axis, sl_setting, i);
            if (g_str_equal(setting->name, "dispatch") && g_str_equal(setting->value, dispatch))
                return true;
        }
    }
    return false;
}

/* Requests each module that the plan needs, and stores its path in the workload or strategy that uses it. */
static void request_modules(const sl_plan *plan, GPtrArray *jobs, const GPtrArray *all_strategies,
                            bool separately)
{
    for (guint m = 0; m < plan->matrices->len; m++) {
        const sl_matrix *const matrix = plan->matrices->pdata[m];
        if (sl_matrix_is_program(matrix))
            continue;
        sl_known_workload *const workload = sl_plan_find_workload(plan, matrix->workload);
        build_job job = {.with_workloads = true,
                         .workload =
                             separately || workload->source.is_users ? workload->source : SL_ALL_WORKLOADS,
                         .compiler = &plan->strategy_list->compiler};
        if (plan->latency || has_dispatch(matrix, "vtable")) /* single calls are timed through the table */
            workload->module = request_module(jobs, job);
        g_autoptr(GPtrArray) strategies = g_ptr_array_new();
        add_strategies_of(strategies, plan, matrix);
        for (guint i = 0; has_dispatch(matrix, "inline") && i < strategies->len; i++) {
            job.strategy = strategies->pdata[i];
            if (!job.strategy->missing && !job.strategy->vtable_only)
                g_hash_table_insert(job.strategy->inlined, (gpointer)matrix->workload,
                                    (gpointer)request_module(jobs, job));
        }
    }
    for (guint i = 0; i < all_strategies->len; i++) {
        sl_known_strategy *const strategy = all_strategies->pdata[i];
        if (!strategy->missing && strategy != plan->strategy_list->nothing)
            strategy->counted = request_module(jobs, (build_job){.strategy = strategy});
    }
}

GPtrArray *sl_build_needed_modules(sl_plan *plan, GError **error)
{
    g_autoptr(GPtrArray) strategies = g_ptr_array_new();
    g_autoptr(GPtrArray) workloads = g_ptr_array_new();
    for (guint m = 0; m < plan->matrices->len; m++) {
        const sl_matrix *const matrix = plan->matrices->pdata[m];
        if (sl_matrix_is_program(matrix))
            continue;
        add_strategies_of(strategies, plan, matrix);
        sl_known_workload *const workload = sl_plan_find_workload(plan, matrix->workload);
        if (!workload->source.is_users)
            add_once(workloads, workload);
    }
    if (plan->latency && !sl_load_strategy(plan->strategy_list->nothing, error))
        return NULL;
    if (!sl_load_strategies(strategies, error))
        return NULL;

    const bool separately = workloads->len <= MOST_SEPARATE_WORKLOADS;
    g_autoptr(GPtrArray) jobs = g_ptr_array_new_with_free_func(g_free);
    /* The first call only lists the jobs. The second stores the paths that the jobs have produced. */
    request_modules(plan, jobs, strategies, separately);
    if (!sl_for_each_in_parallel(jobs, build_module, error))
        return NULL;
    request_modules(plan, jobs, strategies, separately);
    GPtrArray *const modules = g_ptr_array_new();
    for (guint i = 0; i < jobs->len; i++)
        g_ptr_array_add(modules, (gpointer)((const build_job *)jobs->pdata[i])->module);
    return modules;
}
