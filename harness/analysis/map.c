/* Lays out the map: the report's table of which string implementation wins where. A group is the results of
 * one workload with one set of parameters. A group's band of string lengths, or else its input (data file),
 * decides its column. The group's other parameters decide its row. Rows that have the same columns form a
 * block. */
#include "analysis/map.h"

#include <math.h>

#include "analysis/partition.h"
#include "base/params.h"

sl_band sl_length_band_of(const sl_group *group)
{
    const double length = sl_group_length(group);
    return isnan(length)  ? SL_BAND_MIXED
           : length < 16  ? SL_BAND_SHORT
           : length < 128 ? SL_BAND_MEDIUM
                          : SL_BAND_LONG;
}

const char *sl_map_column_input(const sl_group *group)
{
    const char *const input = sl_group_input(group);
    return input && !sl_group_is_program(group) ? input : g_intern_string("");
}

static bool has_length(const sl_group *group)
{
    return sl_group_param(group, "length") != NULL;
}

/* Returns a number that is equal for the groups of one column: the band, or the input's interned name. */
static guintptr column_key(const sl_group *group)
{
    return has_length(group) ? sl_length_band_of(group) : (guintptr)sl_map_column_input(group);
}

static bool is_param_shown_by_column(const sl_group *group, const char *param)
{
    if (sl_group_is_program(group))
        return false;
    return has_length(group) ? g_str_equal(param, "length")
                             : g_str_equal(param, "input") || g_str_equal(param, "text");
}

char *sl_format_row_settings(const sl_group *group, const GPtrArray *workload_groups, bool name_host)
{
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (is_param_shown_by_column(group, setting->name) || sl_setting_is_default(group, setting))
            continue;
        if (!workload_groups || sl_group_is_program(group) || sl_find_common_param(setting->name) ||
            sl_setting_varies(workload_groups, setting))
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", setting->name, setting->value);
    }
    if (name_host)
        g_string_append_printf(text, "%son %s", text->len ? " " : "", group->host);
    return g_string_free(text, FALSE);
}

static char *row_key(const sl_group *group)
{
    g_autofree char *settings = sl_format_row_settings(group, NULL, false);
    return g_strjoin("\n", group->workload, settings, group->host, NULL);
}

GPtrArray *sl_partition_into_map_rows(const GPtrArray *groups)
{
    GPtrArray *const rows = sl_partition(groups, row_key);
    for (guint i = 0; i < rows->len; i++)
        sl_sort_by_param(rows->pdata[i], "length");
    return rows;
}

static void free_row(void *data)
{
    sl_map_row *const row = data;
    for (size_t i = 0; i < SL_MAP_COLUMNS; i++)
        g_ptr_array_unref(row->tiles[i]);
    g_free(row->settings);
    g_free(row);
}

static void free_block(void *block)
{
    g_ptr_array_unref(((sl_map_block *)block)->rows);
    g_free(block);
}

/* Returns the first group of each column, from the groups that have a length or from all of them. */
static GPtrArray *first_group_of_each_column(const GPtrArray *groups, bool only_with_length)
{
    GPtrArray *const examples = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < groups->len; i++)
        if ((!only_with_length || has_length(groups->pdata[i])) &&
            g_hash_table_add(seen, GSIZE_TO_POINTER(column_key(groups->pdata[i]))))
            g_ptr_array_add(examples, groups->pdata[i]);
    return examples;
}

/* Returns the block whose columns are those of `examples[start]` and the groups after it, up to `columns` of
 * them. Adds that block if it does not exist yet. */
static sl_map_block *find_or_add_block(GPtrArray *blocks, const GPtrArray *examples, guint start,
                                       guint columns)
{
    sl_map_block wanted = {.by_length = has_length(examples->pdata[0]),
                           .columns = MIN(examples->len - start, columns)};
    for (guint c = 0; c < wanted.columns; c++)
        wanted.example[c] = examples->pdata[start + c];
    for (guint i = 0; i < blocks->len; i++) {
        sl_map_block *const block = blocks->pdata[i];
        bool same = block->columns == wanted.columns;
        for (guint c = 0; same && c < wanted.columns; c++)
            same = column_key(block->example[c]) == column_key(wanted.example[c]);
        if (same)
            return block;
    }
    wanted.rows = g_ptr_array_new_with_free_func(free_row);
    sl_map_block *const block = g_memdup2(&wanted, sizeof wanted);
    g_ptr_array_add(blocks, block);
    return block;
}

static void add_row_unless_empty(sl_map_block *block, const GPtrArray *groups, const char *settings)
{
    sl_map_row *const row = g_new(sl_map_row, 1);
    row->example = groups->pdata[0];
    row->settings = g_strdup(settings);
    guint group_count = 0;
    for (guint c = 0; c < SL_MAP_COLUMNS; c++) {
        row->tiles[c] = g_ptr_array_new();
        for (guint i = 0; c < block->columns && i < groups->len; i++)
            if (column_key(groups->pdata[i]) == column_key(block->example[c]))
                g_ptr_array_add(row->tiles[c], groups->pdata[i]);
        group_count += row->tiles[c]->len;
    }
    if (group_count > 0)
        g_ptr_array_add(block->rows, row);
    else
        free_row(row);
}

static void add_rows_of_workload(GPtrArray *blocks, const GPtrArray *groups, const GPtrArray *bands,
                                 bool name_host)
{
    g_autoptr(GPtrArray) rows = sl_partition_into_map_rows(groups);
    g_autoptr(GPtrArray) inputs = first_group_of_each_column(groups, false);
    for (guint i = 0; i < rows->len; i++) {
        const sl_group *const first = ((const GPtrArray *)rows->pdata[i])->pdata[0];
        const GPtrArray *const examples = has_length(first) ? bands : inputs;
        g_autofree char *settings = sl_format_row_settings(first, groups, name_host);
        /* The columns are spread evenly over the blocks: six inputs make two blocks of three. */
        const guint parts = (examples->len + SL_MAP_COLUMNS - 1) / SL_MAP_COLUMNS,
                    columns = (examples->len + parts - 1) / parts;
        for (guint start = 0; start < examples->len; start += columns)
            add_row_unless_empty(find_or_add_block(blocks, examples, start, columns), rows->pdata[i],
                                 settings);
    }
}

static int block_order(const sl_map_block *block)
{
    return block->by_length ? 0 : *sl_map_column_input(block->example[0]) ? 1 : 2;
}

static int compare_blocks(const void *a, const void *b)
{
    return block_order(*(sl_map_block *const *)a) - block_order(*(sl_map_block *const *)b);
}

GPtrArray *sl_lay_out_map(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) bands = first_group_of_each_column(groups, true);
    sl_sort_by_param(bands, "length");

    GPtrArray *const blocks = g_ptr_array_new_with_free_func(free_block);
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(groups);
    for (guint i = 0; i < workloads->len; i++)
        add_rows_of_workload(blocks, workloads->pdata[i], bands, sl_has_several_hosts(groups));
    g_ptr_array_sort(blocks, compare_blocks);
    return blocks;
}
