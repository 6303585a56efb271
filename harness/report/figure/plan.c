/* Decides which figures to draw. It chooses an x axis for each workload, divides the workload's results into
 * sweeps (the results that one figure shows), and offers each sweep to the kinds of figure in kinds.h. */
#include "analysis/knobs.h"
#include "report/figure/kinds.h"

/* Each group gets its own curves against a knob, so with more groups than this the user must ask for them. */
enum { MOST_GROUPS_FOR_KNOB_CURVES = 12 };

static void add_kinds(sl_figure_list *list, sl_figure_scope scope, const sl_sweep *sweep)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sl_figure_kinds); i++)
        if (sl_figure_kinds[i].scopes & scope)
            sl_figure_kinds[i].add(list, &sl_figure_kinds[i], sweep);
}

/* Like add_kinds, but marks the first figure added as a main figure. Returns whether any figure was added. */
static bool add_kinds_with_main(sl_figure_list *list, sl_figure_scope scope, const sl_sweep *sweep)
{
    const guint first = list->figures->len;
    add_kinds(list, scope, sweep);
    if (list->figures->len == first)
        return false;
    ((sl_figure *)list->figures->pdata[first])->is_main = true;
    return true;
}

/* Returns whether some two groups differ only in this parameter, so that a curve could join them. */
static bool is_swept(const GPtrArray *groups, const char *param)
{
    g_autoptr(GPtrArray) sweeps = sl_find_sweeps(groups, param, NULL);
    return sweeps->len < groups->len;
}

/* Returns the first of these parameters that is swept: `wanted`, threads, length, any other number, any
 * choice. Returns NULL if none is. */
static const char *choose_x(const sl_results *results, const GPtrArray *groups, const char *wanted)
{
    const char *const preferred[] = {wanted, "threads", "length"};
    for (size_t i = 0; i < G_N_ELEMENTS(preferred); i++)
        if (preferred[i] && is_swept(groups, preferred[i]))
            return preferred[i];

    const sl_group *const group = groups->pdata[0];
    const char *choice = NULL;
    for (guint i = 0; i < group->params->len; i++) {
        const char *const param = g_array_index(group->params, sl_setting, i).name;
        if (!is_swept(groups, param))
            continue;
        if (sl_manifest_find_param(results->manifest, group->workload, param)->is_numeric)
            return param;
        choice = choice ? choice : param;
    }
    return choice;
}

static bool is_curve(const sl_sweep *sweep)
{
    return sweep->x && sweep->groups->len > 1;
}

/* Adds figures for the groups that lie on no curve. If several of them differ only in one other parameter,
 * such as the input, a figure that shows them together becomes their main figure. */
static void add_lone_groups(sl_figure_list *list, const GPtrArray *workload_groups, const GPtrArray *lone)
{
    g_autoptr(GPtrArray) sets = sl_find_sweeps(lone, choose_x(list->results, lone, "input"), NULL);
    for (guint s = 0; s < sets->len; s++) {
        sl_sweep *const set = sets->pdata[s];
        set->workload_groups = workload_groups;
        const bool has_main = is_curve(set) && add_kinds_with_main(list, SL_EACH_LONE_SET, set);
        for (guint g = 0; g < set->groups->len; g++) {
            g_autoptr(sl_sweep) one_group = sl_sweep_of_group(set, set->groups->pdata[g]);
            if (has_main)
                add_kinds(list, SL_EACH_LONE_GROUP, one_group);
            else
                add_kinds_with_main(list, SL_EACH_LONE_GROUP, one_group);
        }
    }
}

static void add_curves_and_lone_groups(sl_figure_list *list, const GPtrArray *workload_groups, const char *x)
{
    g_autoptr(GPtrArray) sweeps =
        sl_find_sweeps(workload_groups, choose_x(list->results, workload_groups, x), NULL);
    g_autoptr(GPtrArray) lone = g_ptr_array_new();
    for (guint s = 0; s < sweeps->len; s++) {
        const sl_sweep *const sweep = sweeps->pdata[s];
        if (is_curve(sweep))
            add_kinds_with_main(list, SL_EACH_CURVE, sweep);
        else
            g_ptr_array_add(lone, sweep->groups->pdata[0]);
    }
    if (lone->len > 0)
        add_lone_groups(list, workload_groups, lone);
}

/* Adds curves whose x axis is a knob (a strategy's compile-time option). Their file names start with its
 * macro. */
static void add_knob_curves(sl_figure_list *list, const char *macro)
{
    g_autoptr(sl_results) results = sl_results_with_knob_as_param(list->results, macro);
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(results->groups);
    sl_figure_list curves = {results, g_ptr_array_new()};
    for (guint i = 0; i < workloads->len; i++)
        add_curves_and_lone_groups(&curves, workloads->pdata[i], macro);
    g_autofree char *prefix = g_strcanon(g_strndup(macro, 64), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    for (guint i = 0; i < curves.figures->len; i++) {
        sl_figure *const figure = curves.figures->pdata[i];
        g_autofree char *name = figure->name;
        figure->name = g_strconcat(prefix, "-", name, NULL);
        figure->is_of_knob = true;
    }
    g_ptr_array_extend_and_steal(list->figures, curves.figures);
}

GPtrArray *sl_plan_figures(const sl_results *results, const char *x)
{
    sl_figure_list list = {results, g_ptr_array_new_with_free_func((GDestroyNotify)sl_figure_free)};
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(results->groups);
    for (guint i = 0; i < workloads->len; i++) {
        const GPtrArray *const groups = workloads->pdata[i];
        const sl_group *const first = groups->pdata[0];
        add_curves_and_lone_groups(&list, groups, x);
        add_kinds(&list, SL_EACH_WORKLOAD,
                  &(sl_sweep){.workload = first->workload, .workload_groups = groups});
    }
    g_autoptr(GPtrArray) macros = sl_knobs_of(results->groups);
    for (guint i = 0; i < macros->len; i++)
        if (x ? g_str_equal(x, macros->pdata[i]) : results->groups->len <= MOST_GROUPS_FOR_KNOB_CURVES)
            add_knob_curves(&list, macros->pdata[i]);
    add_kinds(&list, SL_WHOLE_RUN, NULL);
    return list.figures;
}
