/* Divides a workload's groups into sweeps, and names the figure of a sweep. A group is the results of a
 * workload (benchmark) at one set of parameters. A sweep is the groups that differ only in the parameters on
 * a figure's axes, such as `copy` at every length. */
#include "report/figure/builder.h"

#include "base/params.h"

static bool is_axis(const sl_sweep *sweep, const char *param)
{
    return g_strcmp0(param, sweep->x) == 0 || g_strcmp0(param, sweep->y) == 0;
}

static bool belongs_to_sweep(const sl_sweep *sweep, const sl_group *group)
{
    const sl_group *const member = sweep->groups->pdata[0];
    if (member->host != group->host || member->params->len != group->params->len)
        return false;
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        const char *const value = sl_group_param(member, setting->name);
        if (!value || (value != setting->value && !is_axis(sweep, setting->name)))
            return false;
    }
    return true;
}

static sl_sweep *sweep_new(const GPtrArray *workload_groups, const sl_group *group, const char *x,
                           const char *y)
{
    sl_sweep *const sweep = g_new(sl_sweep, 1);
    *sweep = (sl_sweep){.workload = group->workload,
                        .x = x && sl_group_param(group, x) ? x : NULL,
                        .y = y && sl_group_param(group, y) ? y : NULL,
                        .workload_groups = workload_groups,
                        .groups = g_ptr_array_new()};
    g_ptr_array_add(sweep->groups, (gpointer)group);
    return sweep;
}

sl_sweep *sl_sweep_of_group(const sl_sweep *sweep, const sl_group *group)
{
    sl_sweep *const single = sweep_new(sweep->workload_groups, group, NULL, NULL);
    single->strategies = sl_strategies_of(single->groups);
    return single;
}

void sl_sweep_free(sl_sweep *sweep)
{
    g_ptr_array_unref(sweep->groups);
    g_ptr_array_unref(sweep->strategies);
    g_free(sweep);
}

GPtrArray *sl_find_sweeps(const GPtrArray *workload_groups, const char *x, const char *y)
{
    GPtrArray *const sweeps = g_ptr_array_new_with_free_func((GDestroyNotify)sl_sweep_free);
    for (guint g = 0; g < workload_groups->len; g++) {
        guint s = 0;
        while (s < sweeps->len && !belongs_to_sweep(sweeps->pdata[s], workload_groups->pdata[g]))
            s++;
        if (s < sweeps->len)
            g_ptr_array_add(((sl_sweep *)sweeps->pdata[s])->groups, workload_groups->pdata[g]);
        else
            g_ptr_array_add(sweeps, sweep_new(workload_groups, workload_groups->pdata[g], x, y));
    }
    for (guint s = 0; s < sweeps->len; s++) {
        sl_sweep *const sweep = sweeps->pdata[s];
        if (sweep->x)
            sl_sort_by_param(sweep->groups, sweep->x);
        sweep->strategies = sl_strategies_of(sweep->groups);
    }
    return sweeps;
}

const char *sl_sweep_baseline(const sl_sweep *sweep)
{
    const char *const baseline = ((const sl_group *)sweep->groups->pdata[0])->baseline;
    for (guint i = 1; i < sweep->groups->len; i++)
        if (((const sl_group *)sweep->groups->pdata[i])->baseline != baseline)
            return "the baseline";
    return baseline;
}

void sl_figure_set_axis_title(sl_figure *figure, const char *variable, const sl_results *results,
                              const char *param)
{
    const char *const unit = sl_manifest_find_param(results->manifest, figure->workload, param)->unit;
    const bool adds_unit = unit && *unit && !g_str_equal(unit, param);
    g_autofree char *title = adds_unit ? g_strdup_printf("%s (%s)", param, unit) : g_strdup(param);
    sl_script_set_text(figure->variables, variable, title);
}

static void append_to_subtitle(GString *subtitle, const char *name, const char *value)
{
    g_string_append_printf(subtitle, "%s%s=%s", subtitle->len > 0 ? ", " : "", name, value);
}

sl_figure *sl_add_named_sweep_figure(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep,
                                     const char *name, const char *title)
{
    const sl_group *const group = sweep->groups->pdata[0];
    g_autoptr(GString) suffix = g_string_new(NULL);
    g_autoptr(GString) subtitle = g_string_new(NULL);
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (is_axis(sweep, setting->name))
            continue;
        const bool distinguishes = sl_setting_varies(sweep->workload_groups, setting);
        if (distinguishes && setting->value != sl_implied_param_value(group->workload, setting->name))
            g_string_append_printf(suffix, "-%s=%s", setting->name, setting->value);
        if (distinguishes || !sl_setting_is_default(group, setting))
            append_to_subtitle(subtitle, setting->name, setting->value);
    }
    if (sl_has_several_hosts(sweep->workload_groups))
        g_string_append_printf(suffix, "-host=%s", group->host);
    if (sl_has_several_hosts(list->results->groups))
        append_to_subtitle(subtitle, "host", group->host);

    g_autofree char *stem = g_strjoin("-", sweep->workload, name, NULL);
    g_autofree char *full_title = g_strdup_printf("%s: %s", sweep->workload, title);
    sl_figure *const figure = sl_add_figure(list, kind, stem, suffix->str, full_title, subtitle->str);
    figure->workload = sweep->workload;
    return figure;
}

static GString *replace_placeholders(const char *pattern, const sl_sweep *sweep)
{
    GString *const text = g_string_new(pattern);
    g_string_replace(text, "{x}", sweep->x ? sweep->x : "", 1);
    g_string_replace(text, "{y}", sweep->y ? sweep->y : "", 1);
    g_string_replace(text, "{baseline}", sl_sweep_baseline(sweep), 1);
    return text;
}

sl_figure *sl_add_sweep_figure(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    g_autoptr(GString) name = replace_placeholders(kind->name, sweep);
    g_autoptr(GString) title = replace_placeholders(kind->title, sweep);
    return sl_add_named_sweep_figure(list, kind, sweep, name->str, title->str);
}
