/* Rearranges results so that a knob (a compile-time option of a string implementation, or strategy) can be a
 * figure's x axis. The variants hybrid:A=1 and hybrid:A=2 become one strategy, hybrid:A, in two groups (sets
 * of parameters), A=1 and A=2. Other strategies are repeated in each, and so draw flat lines. */
#include "base/names.h"
#include "report/figure/builder.h"

static const char *knob_value(const sl_cell *cell, const char *macro)
{
    return sl_json_member_text(cell->knobs, macro);
}

/* Returns the name of the curve that a variant lies on: hybrid:A:B=2 for hybrid:A=1:B=2, if A is the axis. */
static const char *curve_name(const sl_cell *cell, const char *macro)
{
    g_autoptr(GString) name = g_string_new(cell->strategy);
    g_autofree char *bare = g_strconcat(":", macro, NULL);
    g_autofree char *set = g_strconcat(bare, "=", knob_value(cell, macro), NULL);
    g_string_replace(name, set, bare, 1);
    return g_intern_string(name->str);
}

static void add_cell_copy(GPtrArray *cells, const sl_group *group, const sl_cell *cell, const char *name)
{
    sl_cell *const duplicate = sl_cell_new(group, name);
    duplicate->status = cell->status;
    duplicate->message = cell->message;
    duplicate->memory_basis = cell->memory_basis;
    memcpy(duplicate->result, cell->result, sizeof duplicate->result);
    g_ptr_array_add(cells, duplicate);
}

/* Returns a group that has the parameter macro=value. The group holds the variants with that value, and every
 * strategy that is not a variant. The names of the variants' curves are added to `manifest`. */
static sl_group *copy_group_at_value(const sl_group *group, const char *macro, const char *value,
                                     sl_manifest *manifest)
{
    sl_group *const copy = sl_group_new(group->workload);
    copy->host = group->host;
    copy->baseline = group->baseline;
    sl_group_add_param(copy, macro, value);
    g_array_append_vals(copy->params, group->params->data, group->params->len);
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        if (!cell->family) {
            add_cell_copy(copy->cells, copy, cell, cell->strategy);
        } else if (knob_value(cell, macro) == value) {
            add_cell_copy(copy->cells, copy, cell, curve_name(cell, macro));
            sl_manifest_add_strategy(manifest, curve_name(cell, macro));
        }
    }
    const sl_cell *const baseline = sl_group_cell(group, group->baseline);
    if (baseline && !sl_group_cell(copy, group->baseline))
        add_cell_copy(copy->hidden, copy, baseline, group->baseline);
    return copy;
}

static void split_group_by_value(sl_results *copy, const sl_group *group, const char *macro)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++)
        sl_names_add(values, knob_value(group->cells->pdata[i], macro));
    for (guint i = 0; values->len > 1 && i < values->len; i++)
        g_ptr_array_add(copy->groups, copy_group_at_value(group, macro, values->pdata[i], copy->manifest));
}

sl_results *sl_results_with_knob_as_param(const sl_results *results, const char *macro)
{
    sl_results *const copy = sl_results_new(results->folder);
    sl_manifest *const manifest = copy->manifest = sl_manifest_new();
    const sl_manifest_param param = {.name = macro, .is_numeric = true};
    for (guint i = 0; i < results->manifest->workloads->len; i++) {
        const sl_manifest_workload *const workload = results->manifest->workloads->pdata[i];
        g_array_append_val(sl_manifest_add_workload(manifest, workload->name)->params, param);
    }
    /* The variants are left out, so that their colours are free for the curves that join them. */
    for (guint i = 0; i < results->manifest->strategies->len; i++) {
        const sl_manifest_strategy *const strategy = results->manifest->strategies->pdata[i];
        if (!strategy->family)
            sl_manifest_add_strategy(manifest, strategy->name)->style = strategy->style;
    }
    for (guint i = 0; i < results->groups->len; i++)
        split_group_by_value(copy, results->groups->pdata[i], macro);
    return copy;
}
