/* Creates, searches and frees measurements. A cell holds the timings of one strategy (string implementation)
 * on one workload (benchmark) with one set of parameters. A group holds the cells that differ only in
 * strategy, and sl_results holds all the groups. */
#include "base/model.h"

#include <math.h>

#include "base/params.h"
#include "base/text.h"

const char *const sl_timing_names[SL_TIMING_COUNT] = {"wall", "cpu-in-turns", "cpu-in-slices"};

const char *const sl_cell_status_names[SL_CELL_STATUS_COUNT] = {"ok",      "wrong",     "crashed",
                                                                "timeout", "no-memory", "skipped"};

sl_results *sl_results_new(const char *folder)
{
    sl_results *const results = g_new0(sl_results, 1);
    results->folder = g_strdup(folder);
    results->machines = json_object();
    results->groups = g_ptr_array_new_with_free_func((GDestroyNotify)sl_group_free);
    results->missing = g_ptr_array_new_with_free_func((GDestroyNotify)sl_group_free);
    results->rechecks = g_ptr_array_new_with_free_func((GDestroyNotify)sl_results_free);
    return results;
}

void sl_results_free(sl_results *results)
{
    g_free(results->folder);
    sl_manifest_free(results->manifest);
    json_decref(results->machines);
    g_ptr_array_unref(results->groups);
    g_ptr_array_unref(results->missing);
    g_ptr_array_unref(results->rechecks);
    g_clear_pointer(&results->profile, sl_profile_free);
    g_free(results);
}

const char *sl_machine_property(const sl_results *results, const char *host, const char *member)
{
    return sl_json_member_text(json_object_get(results->machines, host), member);
}

sl_group *sl_group_new(const char *workload)
{
    sl_group *const group = g_new0(sl_group, 1);
    group->workload = g_intern_string(workload);
    group->params = g_array_new(FALSE, FALSE, sizeof(sl_setting));
    group->visits = g_array_new(FALSE, FALSE, sizeof(sl_visit));
    group->cells = g_ptr_array_new_with_free_func((GDestroyNotify)sl_cell_free);
    group->hidden = g_ptr_array_new_with_free_func((GDestroyNotify)sl_cell_free);
    group->varying_files = g_ptr_array_new();
    return group;
}

void sl_group_free(sl_group *group)
{
    if (!group)
        return;
    g_array_unref(group->params);
    g_array_unref(group->visits);
    g_ptr_array_unref(group->cells);
    g_ptr_array_unref(group->hidden);
    g_ptr_array_unref(group->varying_files);
    sl_cell_free(group->control);
    g_free(group->empty_calls);
    g_free(group);
}

void sl_group_add_param(sl_group *group, const char *name, const char *value)
{
    const sl_setting setting = {.name = g_intern_string(name), .value = g_intern_string(value)};
    g_array_append_val(group->params, setting);
}

bool sl_group_is_program(const sl_group *group)
{
    return g_str_equal(group->workload, SL_PROGRAM_WORKLOAD);
}

const char *sl_group_param(const sl_group *group, const char *name)
{
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (g_str_equal(setting->name, name))
            return setting->value;
    }
    return NULL;
}

const char *sl_group_param_or_implied(const sl_group *group, const char *name)
{
    const char *const value = sl_group_param(group, name);
    return value ? value : sl_implied_param_value(group->workload, name);
}

/* The slash ensures that the name differs from that of any input file. */
const char *sl_generated_input_name(const char *shape)
{
    return sl_intern_printf(SL_GENERATED_INPUT "/%s", shape);
}

const char *sl_group_input(const sl_group *group)
{
    const char *const shape = sl_group_param_or_implied(group, sl_text_param.name);
    return shape == sl_implied_param_value(group->workload, sl_text_param.name)
               ? sl_group_param(group, "input")
               : sl_generated_input_name(shape);
}

static sl_cell *find_cell(const GPtrArray *cells, const char *strategy)
{
    for (guint i = 0; i < cells->len; i++) {
        sl_cell *const cell = cells->pdata[i];
        if (g_strcmp0(cell->strategy, strategy) == 0)
            return cell;
    }
    return NULL;
}

const sl_cell *sl_shown_cell(const sl_group *group, const char *strategy)
{
    return find_cell(group->cells, strategy);
}

sl_cell *sl_group_cell(const sl_group *group, const char *strategy)
{
    sl_cell *const shown = find_cell(group->cells, strategy);
    return shown ? shown : find_cell(group->hidden, strategy);
}

bool sl_setting_is_default(const sl_group *group, const sl_setting *setting)
{
    const sl_param *const common = sl_find_common_param(setting->name);
    return common ? g_str_equal(setting->value, common->defaults)
                  : setting->value == sl_implied_param_value(group->workload, setting->name);
}

bool sl_is_same_kind_of_host(const char *host, const char *other)
{
    return g_strcmp0(strrchr(host, '-'), strrchr(other, '-')) == 0;
}

bool sl_any_cell_is_ok(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (((const sl_cell *)cells->pdata[i])->status == SL_CELL_OK)
            return true;
    return false;
}

bool sl_group_lost_its_comparison(const sl_group *group)
{
    guint ok = 0, failed = 0;
    for (guint i = 0; i < group->cells->len; i++) {
        ok += ((const sl_cell *)group->cells->pdata[i])->status == SL_CELL_OK;
        failed += sl_cell_has_failed(group->cells->pdata[i]);
    }
    return ok < 2 && failed > 0;
}

bool sl_all_programs_failed(const sl_results *results)
{
    for (guint i = 0; i < results->groups->len; i++)
        if (!sl_group_is_program(results->groups->pdata[i]) ||
            !sl_group_lost_its_comparison(results->groups->pdata[i]))
            return false;
    return results->groups->len > 0 && results->missing->len == 0;
}

bool sl_group_is_complete(const sl_group *group)
{
    return group->visits->len >= group->planned_rounds || !sl_any_cell_is_ok(group->cells);
}

char *sl_group_label(const sl_group *group)
{
    GString *const label = g_string_new(group->workload);
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (!sl_setting_is_default(group, setting))
            g_string_append_printf(label, " %s=%s", setting->name, setting->value);
    }
    return g_string_free(label, FALSE);
}

sl_cell *sl_cell_new(const sl_group *group, const char *strategy)
{
    sl_cell *const cell = g_new0(sl_cell, 1);
    cell->group = group;
    cell->strategy = g_intern_string(strategy);
    cell->samples = g_array_new(FALSE, TRUE, sizeof(sl_sample));
    for (size_t field = 0; field < SL_FIELD_COUNT; field++)
        cell->result[field] = NAN;
    return cell;
}

void sl_cell_free(sl_cell *cell)
{
    if (!cell)
        return;
    g_array_unref(cell->samples);
    json_decref(cell->metrics);
    g_free(cell->latency);
    g_free(cell);
}

void sl_cell_mark_failed(sl_cell *cell, sl_cell_status status, const char *message)
{
    cell->status = status;
    cell->message = g_intern_string(message);
    cell->memory_basis = cell->default_slots = NULL;
    g_clear_pointer(&cell->latency, g_free);
    g_array_set_size(cell->samples, 0);
    g_clear_pointer(&cell->metrics, json_decref);
    for (size_t field = 0; field < SL_FIELD_COUNT; field++)
        cell->result[field] = NAN;
}

bool sl_cell_has_failed(const sl_cell *cell)
{
    return cell->status != SL_CELL_OK && cell->status != SL_CELL_SKIPPED;
}

double sl_cell_per_op(const sl_cell *cell, guint round, sl_sample_column column)
{
    const sl_sample *const sample = &g_array_index(cell->samples, sl_sample, round);
    const double operations = (double)sample->column[SL_SAMPLE_PASSES] * cell->result[SL_OPERATIONS_PER_PASS];
    return (double)sample->column[column] / operations;
}
