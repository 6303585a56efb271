/* Divides groups of measurements into sets, sorts them, and labels them by their parameters. A group is one
 * workload (benchmark) with one set of parameters, and has a cell for each strategy (string implementation).
 * A scenario is the groups with the same workload, input (data file), host and common settings. */
#include "analysis/partition.h"

#include <math.h>

#include "base/names.h"
#include "base/params.h"

GPtrArray *sl_partition(const GPtrArray *groups, sl_partition_key *key)
{
    GPtrArray *const sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < groups->len; i++) {
        g_autofree char *name = key(groups->pdata[i]);
        if (!name)
            continue;
        GPtrArray *set = g_hash_table_lookup(by_key, name);
        if (!set) {
            set = g_ptr_array_new();
            g_ptr_array_add(sets, set);
            g_hash_table_insert(by_key, g_steal_pointer(&name), set);
        }
        g_ptr_array_add(set, groups->pdata[i]);
    }
    return sets;
}

bool sl_setting_varies(const GPtrArray *groups, const sl_setting *setting)
{
    for (guint i = 0; i < groups->len; i++)
        if (sl_group_param(groups->pdata[i], setting->name) != setting->value)
            return true;
    return false;
}

/* These parameters say which data a workload is given, and how much of each string it reads. */
static const char *const input_params[] = {"input", "text", "source", "read", NULL};

/* `source` counts only where it has an implied value, as in `copy`, whose literals are then never averaged
 * with its ordinary strings. In `create` it is a parameter like `length`. */
static bool is_input_param(const sl_group *group, const char *name)
{
    return g_str_equal(name, "source") ? sl_implied_param_value(group->workload, name) != NULL
                                       : g_strv_contains(input_params, name);
}

char *sl_format_workload_and_input(const sl_group *group)
{
    GString *const text = g_string_new(group->workload);
    for (const char *const *name = input_params; *name; name++)
        if (is_input_param(group, *name) &&
            sl_group_param_or_implied(group, *name) != sl_implied_param_value(group->workload, *name))
            g_string_append_printf(text, " %s=%s", *name, sl_group_param(group, *name));
    return g_string_free(text, FALSE);
}

char *sl_format_common_settings(const sl_group *group)
{
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (sl_find_common_param(setting->name) && !sl_setting_is_default(group, setting))
            g_string_append_printf(text, " %s=%s", setting->name, setting->value);
    }
    return g_string_free(text, FALSE);
}

char *sl_format_own_settings(const sl_group *group, const char *except)
{
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (!sl_find_common_param(setting->name) && !sl_setting_is_default(group, setting) &&
            !is_input_param(group, setting->name) && g_strcmp0(setting->name, except) != 0)
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", setting->name, setting->value);
    }
    return g_string_free(text, FALSE);
}

char *sl_scenario_label(const sl_group *group, bool with_host)
{
    g_autofree char *workload = sl_format_workload_and_input(group);
    g_autofree char *settings = sl_format_common_settings(group);
    return g_strconcat(workload, settings, with_host && group->host ? " on " : NULL, group->host, NULL);
}

static char *scenario_key(const sl_group *group)
{
    return sl_scenario_label(group, true);
}

GPtrArray *sl_partition_by_scenario(const GPtrArray *groups)
{
    return sl_partition(groups, scenario_key);
}

static char *workload_key(const sl_group *group)
{
    return g_strdup(group->workload);
}

GPtrArray *sl_partition_by_workload(const GPtrArray *groups)
{
    return sl_partition(groups, workload_key);
}

GPtrArray *sl_groups_of_workload(const GPtrArray *groups, const char *workload)
{
    GPtrArray *const found = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        if (((const sl_group *)groups->pdata[i])->workload == workload)
            g_ptr_array_add(found, groups->pdata[i]);
    return found;
}

double sl_value_as_number(const char *value)
{
    guint64 number = 0;
    return value && g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT64, &number, NULL) ? (double)number
                                                                                         : NAN;
}

double sl_group_length(const sl_group *group)
{
    return sl_value_as_number(sl_group_param(group, "length"));
}

static char *all_but_length_key(const sl_group *group)
{
    if (isnan(sl_group_length(group)))
        return NULL;
    g_autofree char *scenario = scenario_key(group);
    g_autofree char *settings = sl_format_own_settings(group, "length");
    return g_strjoin("\n", scenario, settings, NULL);
}

/* Numbers sort in ascending order, before all words and ranges. */
static int compare_groups_by_param(gconstpointer a, gconstpointer b, gpointer param)
{
    const double first = sl_value_as_number(sl_group_param(*(const sl_group *const *)a, param));
    const double second = sl_value_as_number(sl_group_param(*(const sl_group *const *)b, param));
    if (isnan(first) || isnan(second))
        return (isnan(first) != 0) - (isnan(second) != 0);
    return sl_compare_numbers(first, second);
}

void sl_sort_by_param(GPtrArray *groups, const char *param)
{
    g_ptr_array_sort_with_data(groups, compare_groups_by_param, (gpointer)param);
}

GPtrArray *sl_param_values(const GPtrArray *groups, const char *param)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)groups, NULL, NULL);
    sl_sort_by_param(sorted, param);
    GPtrArray *const values = g_ptr_array_new();
    for (guint i = 0; i < sorted->len; i++)
        sl_names_add(values, sl_group_param(sorted->pdata[i], param));
    return values;
}

GPtrArray *sl_partition_by_all_but_length(const GPtrArray *groups)
{
    GPtrArray *const series = sl_partition(groups, all_but_length_key);
    for (guint i = 0; i < series->len; i++)
        sl_sort_by_param(series->pdata[i], "length");
    return series;
}

GPtrArray *sl_hosts_of(const GPtrArray *groups)
{
    GPtrArray *const hosts = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        sl_names_add(hosts, ((const sl_group *)groups->pdata[i])->host);
    return hosts;
}

bool sl_has_several_hosts(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) hosts = sl_hosts_of(groups);
    return hosts->len > 1;
}

bool sl_any_group_has_input(const GPtrArray *groups, const char *input)
{
    for (guint i = 0; input && i < groups->len; i++)
        if (sl_group_input(groups->pdata[i]) == input)
            return true;
    return false;
}

GPtrArray *sl_strategies_of(const GPtrArray *groups)
{
    GPtrArray *const strategies = g_ptr_array_new();
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++)
        sl_names_add(strategies, ((const sl_cell *)cells->pdata[i])->strategy);
    return strategies;
}

GPtrArray *sl_cells_of(const GPtrArray *groups)
{
    GPtrArray *const cells = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++)
        g_ptr_array_extend(cells, ((const sl_group *)groups->pdata[i])->cells, NULL, NULL);
    return cells;
}

const sl_cell *sl_timed_cell(const sl_group *group, const char *strategy)
{
    const sl_cell *const cell = sl_shown_cell(group, strategy);
    return cell && cell->status == SL_CELL_OK && cell->result[SL_NS_PER_OP] > 0 ? cell : NULL;
}

GPtrArray *sl_timed_groups(const GPtrArray *groups)
{
    GPtrArray *const timed = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        sl_group *const group = groups->pdata[i];
        bool any = false;
        for (guint c = 0; c < group->cells->len && !any; c++)
            any = sl_timed_cell(group, ((const sl_cell *)group->cells->pdata[c])->strategy) != NULL;
        if (any)
            g_ptr_array_add(timed, group);
    }
    return timed;
}

bool sl_cell_memory_is_modelled(const sl_cell *cell)
{
    return g_strcmp0(cell->memory_basis, "modelled") == 0;
}

bool sl_strategy_memory_is_modelled(const GPtrArray *groups, const char *strategy)
{
    for (guint g = 0; g < groups->len; g++) {
        const sl_cell *const cell = sl_shown_cell(groups->pdata[g], strategy);
        if (cell && sl_cell_memory_is_modelled(cell))
            return true;
    }
    return false;
}

bool sl_any_cell(const GPtrArray *groups, bool (*test)(const sl_cell *cell))
{
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        const sl_cell *const baseline = sl_group_cell(group, group->baseline);
        if (baseline && test(baseline))
            return true;
        for (guint j = 0; j < group->cells->len; j++)
            if (test(group->cells->pdata[j]))
                return true;
    }
    return false;
}
