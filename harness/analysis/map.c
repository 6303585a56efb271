/* Divides groups (the results of one workload with one set of parameters) into the rows of the map, and finds
 * which strategies (string implementations) lead along each row. */
#include "analysis/map.h"

#include "analysis/partition.h"
#include "base/params.h"

bool sl_group_has_length(const sl_group *group)
{
    return sl_group_param(group, "length") != NULL;
}

bool sl_group_has_own_input(const sl_group *group)
{
    const char *const input = sl_group_param(group, "input");
    return input && !sl_group_is_program(group) && !g_str_equal(input, SL_GENERATED_INPUT);
}

static bool varies_along_row(const sl_group *group, const char *param)
{
    return sl_group_has_length(group) ? g_str_equal(param, "length")
                                      : g_str_equal(param, "input") || g_str_equal(param, "text");
}

static char *row_key(const sl_group *group)
{
    if (sl_group_is_program(group))
        return NULL;
    GString *const key = g_string_new(group->host);
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (!varies_along_row(group, setting->name) && !sl_setting_is_default(group, setting))
            g_string_append_printf(key, "\n%s=%s", setting->name, setting->value);
    }
    return g_string_free(key, FALSE);
}

GArray *sl_list_row_settings(const sl_group *group, const GPtrArray *workload_groups)
{
    GArray *const settings = g_array_new(FALSE, FALSE, sizeof(sl_setting));
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (!varies_along_row(group, setting->name) && !sl_setting_is_default(group, setting) &&
            (sl_find_common_param(setting->name) || sl_setting_varies(workload_groups, setting)))
            g_array_append_vals(settings, setting, 1);
    }
    return settings;
}

static sl_map_row *new_row(GPtrArray *groups, const GPtrArray *workload_groups)
{
    sl_map_row *const row = g_new(sl_map_row, 1);
    sl_sort_by_param(groups, "length");
    row->workload = ((const sl_group *)groups->pdata[0])->workload;
    row->has_length = sl_group_has_length(groups->pdata[0]);
    row->groups = g_ptr_array_ref(groups);
    row->settings = sl_list_row_settings(groups->pdata[0], workload_groups);
    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
        row->leads[criterion] = sl_split_by_leaders(groups, criterion);
    return row;
}

static void free_row(void *data)
{
    sl_map_row *const row = data;
    g_ptr_array_unref(row->groups);
    g_array_unref(row->settings);
    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
        g_ptr_array_unref(row->leads[criterion]);
    g_free(row);
}

GPtrArray *sl_compute_map(const GPtrArray *groups)
{
    GPtrArray *const map = g_ptr_array_new_with_free_func(free_row);
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(groups);
    for (guint w = 0; w < workloads->len; w++) {
        g_autoptr(GPtrArray) rows = sl_partition(workloads->pdata[w], row_key);
        for (guint i = 0; i < rows->len; i++)
            g_ptr_array_add(map, new_row(rows->pdata[i], workloads->pdata[w]));
    }
    return map;
}
