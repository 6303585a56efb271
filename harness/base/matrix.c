/* Expands an experiment into groups of measurements. A matrix lists the values to try for each parameter of a
 * benchmark. Each combination of values becomes a group, with a cell for each strategy (string
 * implementation). */
#include "base/matrix.h"

static void free_matrix(gpointer data)
{
    sl_matrix *const matrix = data;
    g_ptr_array_unref(matrix->strategies);
    g_ptr_array_unref(matrix->axes);
    g_free(matrix);
}

GPtrArray *sl_matrices_new(void)
{
    return g_ptr_array_new_with_free_func(free_matrix);
}

sl_matrix *sl_matrices_add(GPtrArray *matrices, const char *workload, const char *baseline,
                           GPtrArray *strategies)
{
    sl_matrix *const matrix = g_new(sl_matrix, 1);
    *matrix = (sl_matrix){g_intern_string(workload), g_intern_string(baseline), strategies,
                          g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    g_ptr_array_add(matrices, matrix);
    return matrix;
}

GArray *sl_matrix_add_axis(sl_matrix *matrix)
{
    GArray *const axis = g_array_new(FALSE, FALSE, sizeof(sl_setting));
    g_ptr_array_add(matrix->axes, axis);
    return axis;
}

void sl_matrix_add_text_axis(sl_matrix *matrix, const char *param, const char *const *values, guint count)
{
    GArray *const axis = sl_matrix_add_axis(matrix);
    for (guint i = 0; i < count; i++) {
        const sl_setting setting = {.name = g_intern_string(param), .value = g_intern_string(values[i])};
        g_array_append_val(axis, setting);
    }
}

bool sl_matrix_is_program(const sl_matrix *matrix)
{
    return g_str_equal(matrix->workload, SL_PROGRAM_WORKLOAD);
}

double sl_matrix_group_count(const sl_matrix *matrix)
{
    double count = 1;
    for (guint i = 0; i < matrix->axes->len; i++)
        count *= ((const GArray *)matrix->axes->pdata[i])->len;
    return count;
}

/* Spaces separate the settings, so those in a value are escaped. This avoids printf, since it is called for
 * every line of a results folder. */
char *sl_group_key(const sl_group *group)
{
    GString *const key = g_string_new(group->workload);
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        g_string_append_c(key, ' ');
        g_string_append(key, setting->name);
        g_string_append_c(key, '=');
        for (const char *at = setting->value; *at; at++) {
            if (*at == ' ' || *at == '\\')
                g_string_append_c(key, '\\');
            g_string_append_c(key, *at);
        }
    }
    return g_string_free(key, FALSE);
}

/* Returns a group for the combination of values numbered `index`, out of the matrix's `count` combinations.
 * The last parameter changes fastest. */
static sl_group *new_group_for_combination(const sl_matrix *matrix, size_t index, size_t count)
{
    sl_group *const group = sl_group_new(matrix->workload);
    group->baseline = matrix->baseline;
    for (guint i = 0; i < matrix->axes->len; i++) {
        const GArray *const axis = matrix->axes->pdata[i];
        count /= axis->len;
        g_array_append_val(group->params, g_array_index(axis, sl_setting, index / count));
        index %= count;
    }
    return group;
}

GPtrArray *sl_expand_groups(const GPtrArray *matrices)
{
    GPtrArray *const groups = g_ptr_array_new_with_free_func((GDestroyNotify)sl_group_free);
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint m = 0; m < matrices->len; m++) {
        const sl_matrix *const matrix = matrices->pdata[m];
        const size_t count = (size_t)sl_matrix_group_count(matrix);
        for (size_t i = 0; i < count; i++) {
            g_autoptr(sl_group) fresh = new_group_for_combination(matrix, i, count);
            g_autofree char *identity = sl_group_key(fresh);
            sl_group *group = g_hash_table_lookup(known, identity);
            if (!group) {
                group = g_steal_pointer(&fresh);
                group->place = groups->len;
                g_hash_table_insert(known, g_steal_pointer(&identity), group);
                g_ptr_array_add(groups, group);
            }
            for (guint s = 0; s < matrix->strategies->len; s++)
                if (!sl_group_cell(group, matrix->strategies->pdata[s]))
                    g_ptr_array_add(group->cells, sl_cell_new(group, matrix->strategies->pdata[s]));
        }
    }
    return groups;
}
