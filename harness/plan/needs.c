#include "plan/needs.h"

#include "base/names.h"
#include "input/corpus.h"
#include "os/parallel.h"
#include "plan/experiment_file.h"
#include "plan/programs.h"
#include "toolchain/allocators.h"

/* One or two built-in workloads are compiled alone. More share the module of all, for later runs too. */
enum { MOST_SEPARATE_WORKLOADS = 2 };

static void add_packages(GPtrArray *packages, const char *list)
{
    g_autoptr(GPtrArray) names = sl_names_split(list ? list : "");
    for (guint i = 0; i < names->len; i++)
        sl_names_add(packages, names->pdata[i]);
}

static void add_section_packages(GPtrArray *packages, const sl_experiment *experiment,
                                 const sl_section *section, const sl_experiment *defaults,
                                 const sl_strategy_list *strategy_list)
{
    const sl_entry *const allocators = sl_experiment_find(experiment, section, "allocator");
    const sl_entry *strategies = sl_experiment_find(experiment, section, "strategies");
    strategies = strategies ? strategies : sl_section_find(defaults->general, "strategies");
    for (guint i = 0; i < strategies->values->len; i++) {
        const sl_known_strategy *const strategy =
            sl_choose_strategy(strategy_list, strategies->values->pdata[i], "", NULL);
        add_packages(packages, strategy ? strategy->packages : NULL);
    }
    for (guint i = 0; allocators && i < allocators->values->len; i++)
        add_packages(packages, sl_allocator_package(allocators->values->pdata[i]));
    const sl_entry *const inputs = sl_experiment_find(experiment, section, "input");
    for (guint i = 0; inputs && i < inputs->values->len; i++)
        add_packages(packages, sl_corpus_package(inputs->values->pdata[i]));
    const sl_entry *const own = sl_section_find(section, "packages");
    for (guint i = 0; own && i < own->values->len; i++)
        add_packages(packages, own->values->pdata[i]);
}

GPtrArray *sl_needed_packages(const sl_experiment *experiment, const sl_strategy_list *strategy_list,
                              GError **error)
{
    g_autoptr(sl_experiment) defaults = sl_default_experiment(error);
    g_autoptr(sl_experiment) for_programs = defaults ? sl_programs_experiment(error) : NULL;
    if (!for_programs)
        return NULL;
    GPtrArray *const packages = g_ptr_array_new();
    for (guint i = 0; i < experiment->workloads->len; i++)
        add_section_packages(packages, experiment, experiment->workloads->pdata[i], defaults, strategy_list);
    if (experiment->programs->len == 0 || sl_experiment_find(experiment, NULL, "workloads"))
        add_section_packages(packages, experiment, NULL, defaults, strategy_list);
    g_autoptr(GPtrArray) programs = sl_chosen_programs(experiment);
    for (guint i = 0; i < programs->len; i++) {
        add_packages(packages, "g++, ccache");
        add_section_packages(packages, experiment, programs->pdata[i], for_programs, strategy_list);
    }
    const sl_entry *const knobs = sl_experiment_find(experiment, NULL, "knob");
    for (guint i = 0; knobs && i < knobs->values->len; i++) {
        g_autofree char *family = g_strndup(knobs->values->pdata[i], strcspn(knobs->values->pdata[i], ":"));
        const sl_known_strategy *const strategy = sl_choose_strategy(strategy_list, family, "", NULL);
        add_packages(packages, strategy ? strategy->packages : NULL);
    }
    return packages;
}

/* One module. Without `strategy` it holds only workloads, and without `with_workloads` only the strategy. */
typedef struct order {
    sl_known_strategy *strategy;
    bool with_workloads;
    sl_workload_source workload;
    const char *module;
    const sl_compiler *compiler; /* for workloads alone */
} order;

static order *find_order(GPtrArray *orders, order wanted)
{
    for (guint i = 0; i < orders->len; i++) {
        order *const one = orders->pdata[i];
        if (one->strategy == wanted.strategy && one->with_workloads == wanted.with_workloads &&
            one->workload.path == wanted.workload.path)
            return one;
    }
    g_ptr_array_add(orders, g_memdup2(&wanted, sizeof wanted));
    return orders->pdata[orders->len - 1];
}

static bool build(gpointer item, GError **error)
{
    order *const one = item;
    if (!one->strategy)
        one->module = sl_build_workloads(one->compiler, one->workload, false, error);
    else if (one->with_workloads)
        one->module = sl_build_inlined(&one->strategy->spec, one->workload, error);
    else
        one->module = one->strategy->vtable_only ? one->strategy->module
                                                 : sl_build_strategy(&one->strategy->spec, true, error);
    if (!one->module && one->strategy && one->workload.is_users)
        g_prefix_error(error,
                       "cannot compile '%s' in one unit with '%s'; it must share no file-scope name with the "
                       "strategy, and suit its language: ",
                       one->workload.path, one->strategy->name);
    else if (!one->module && one->strategy)
        sl_prefix_error_with_strategy(one->strategy, error);
    return one->module != NULL;
}

static GPtrArray *strategys_of(const sl_plan *plan, const sl_matrix *matrix)
{
    GPtrArray *const strategies = g_ptr_array_new();
    for (guint i = 0; i < matrix->strategies->len; i++)
        g_ptr_array_add(strategies, sl_find_strategy(plan->strategy_list, matrix->strategies->pdata[i]));
    if (sl_plan_workload(plan, matrix->workload)->table.interprets)
        g_ptr_array_add(strategies, plan->strategy_list->nothing);
    return strategies;
}

static void add_once(GPtrArray *items, gpointer item)
{
    if (!g_ptr_array_find(items, item, NULL))
        g_ptr_array_add(items, item);
}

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

/* Called twice: to list the orders, and when they are built to hand out their modules. */
static void match_orders(const sl_plan *plan, GPtrArray *orders, const GPtrArray *strategies, bool separately)
{
    for (guint m = 0; m < plan->matrices->len; m++) {
        const sl_matrix *const matrix = plan->matrices->pdata[m];
        if (sl_matrix_is_program(matrix))
            continue;
        sl_known_workload *const workload = sl_plan_workload(plan, matrix->workload);
        const sl_workload_source source =
            separately || workload->source.is_users ? workload->source : SL_ALL_WORKLOADS;
        if (has_dispatch(matrix, "vtable"))
            workload->module =
                find_order(orders, (order){NULL, true, source, NULL, &plan->strategy_list->compiler})->module;
        g_autoptr(GPtrArray) own = strategys_of(plan, matrix);
        for (guint i = 0; has_dispatch(matrix, "inline") && i < own->len; i++) {
            sl_known_strategy *const one = own->pdata[i];
            if (!one->missing && !one->vtable_only)
                g_hash_table_insert(
                    one->inlined, (gpointer)matrix->workload,
                    (gpointer)find_order(orders, (order){one, true, source, NULL, NULL})->module);
        }
    }
    for (guint i = 0; i < strategies->len; i++) {
        sl_known_strategy *const one = strategies->pdata[i];
        if (!one->missing && one != plan->strategy_list->nothing)
            one->counted = find_order(orders, (order){.strategy = one})->module;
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
        g_autoptr(GPtrArray) own = strategys_of(plan, matrix);
        for (guint i = 0; i < own->len; i++)
            add_once(strategies, own->pdata[i]);
        sl_known_workload *const workload = sl_plan_workload(plan, matrix->workload);
        if (!workload->source.is_users)
            add_once(workloads, workload);
    }
    if (!sl_load_strategies(strategies, error))
        return NULL;

    const bool separately = workloads->len <= MOST_SEPARATE_WORKLOADS;
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func(g_free);
    match_orders(plan, orders, strategies, separately);
    if (!sl_for_each_in_parallel(orders, build, error))
        return NULL;
    match_orders(plan, orders, strategies, separately);
    GPtrArray *const modules = g_ptr_array_new();
    for (guint i = 0; i < orders->len; i++)
        g_ptr_array_add(modules, (gpointer)((const order *)orders->pdata[i])->module);
    return modules;
}
