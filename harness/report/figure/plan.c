/* Decides which figures to draw. This file chooses an x axis for each workload (benchmark), divides the
 * workload's groups (its results at each set of parameters) into sweeps that differ only in x, and offers
 * each sweep to the kinds of figure in kinds.h. The HTML page shows main figures at once and collapses the
 * rest. */
#include "analysis/knobs.h"
#include "report/figure/kinds.h"

/* Each group gets its own curves against a knob (a string implementation's compile-time option). With more
 * groups than this, those curves are drawn only if the user names the knob as the x axis. */
enum { MOST_GROUPS_FOR_KNOB_CURVES = 12 };

/* Adds the sweep's figures of every kind that has `scope`. Returns the first figure added, or NULL.
 * The figure of the peak memory is always a main one. */
static sl_figure *add_figures(sl_figure_list *list, sl_figure_scope scope, const sl_sweep *sweep)
{
    const guint first = list->figures->len;
    for (size_t i = 0; i < G_N_ELEMENTS(sl_figure_kinds); i++)
        if (sl_figure_kinds[i].scopes & scope)
            sl_figure_kinds[i].add(list, &sl_figure_kinds[i], sweep);
    for (guint i = first; i < list->figures->len; i++) {
        sl_figure *const figure = list->figures->pdata[i];
        figure->is_main |= figure->is_of_memory;
    }
    return first < list->figures->len ? list->figures->pdata[first] : NULL;
}

static void mark_as_main(sl_figure *figure)
{
    if (figure)
        figure->is_main = true;
}

/* Returns whether some two groups differ only in this parameter, so that a curve could join them. */
static bool is_param_swept(const GPtrArray *groups, const char *param)
{
    g_autoptr(GPtrArray) sweeps = sl_find_sweeps(groups, param, NULL);
    return sweeps->len < groups->len;
}

/* Returns the first of these parameters that is swept: `wanted`, threads, length, any other number, any
 * choice. Returns NULL if none is. */
static const char *choose_x_param(const sl_results *results, const GPtrArray *groups, const char *wanted)
{
    const char *const preferred[] = {wanted, "threads", "length"};
    for (size_t i = 0; i < G_N_ELEMENTS(preferred); i++)
        if (preferred[i] && is_param_swept(groups, preferred[i]))
            return preferred[i];

    const sl_group *const group = groups->pdata[0];
    const char *choice = NULL;
    for (guint i = 0; i < group->params->len; i++) {
        const char *const param = g_array_index(group->params, sl_setting, i).name;
        if (!is_param_swept(groups, param))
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

/* Adds figures for the lone groups, which lie on no curve. If several of them differ only in one other
 * parameter, such as the data file, a figure that shows them together becomes their main figure. */
static void add_lone_groups(sl_figure_list *list, const GPtrArray *workload_groups, const GPtrArray *lone)
{
    g_autoptr(GPtrArray) sets = sl_find_sweeps(lone, choose_x_param(list->results, lone, "input"), NULL);
    for (guint s = 0; s < sets->len; s++) {
        sl_sweep *const set = sets->pdata[s];
        set->workload_groups = workload_groups;
        sl_figure *const of_set = is_curve(set) ? add_figures(list, SL_EACH_LONE_SET, set) : NULL;
        for (guint g = 0; g < set->groups->len; g++) {
            g_autoptr(sl_sweep) one_group = sl_sweep_of_group(set, set->groups->pdata[g]);
            sl_figure *const of_group = add_figures(list, SL_EACH_LONE_GROUP, one_group);
            mark_as_main(of_set ? of_set : of_group);
        }
    }
}

static void add_curves_and_lone_groups(sl_figure_list *list, const GPtrArray *workload_groups, const char *x)
{
    g_autoptr(GPtrArray) sweeps =
        sl_find_sweeps(workload_groups, choose_x_param(list->results, workload_groups, x), NULL);
    g_autoptr(GPtrArray) lone = g_ptr_array_new();
    for (guint s = 0; s < sweeps->len; s++) {
        const sl_sweep *const sweep = sweeps->pdata[s];
        if (is_curve(sweep))
            mark_as_main(add_figures(list, SL_EACH_CURVE, sweep));
        else
            g_ptr_array_add(lone, sweep->groups->pdata[0]);
    }
    if (lone->len > 0)
        add_lone_groups(list, workload_groups, lone);
}

/* Adds curves whose x axis is the knob `macro`. Their file names start with the macro's name. */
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
        figure->stem_length += strlen(prefix) + 1;
        figure->is_of_knob = true;
        figure->is_of_memory = false;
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
        add_figures(&list, SL_EACH_WORKLOAD,
                    &(sl_sweep){.workload = first->workload, .workload_groups = groups});
    }
    g_autoptr(GPtrArray) macros = sl_knob_names_of(results->groups);
    for (guint i = 0; i < macros->len; i++)
        if (x ? g_str_equal(x, macros->pdata[i]) : results->groups->len <= MOST_GROUPS_FOR_KNOB_CURVES)
            add_knob_curves(&list, macros->pdata[i]);
    add_figures(&list, SL_WHOLE_RUN, NULL);
    return list.figures;
}
