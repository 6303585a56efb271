/* Turns results into records: the JSON objects that the JSON and CSV formats print as rows. A cell is one
 * strategy (string implementation) on one workload with one set of parameters, a group is the cells that
 * differ only in strategy, and a score is one strategy's averages over a workload. */
#include "report/export/records.h"

#include <math.h>

#include "analysis/statistics.h"
#include "base/json.h"
#include "base/params.h"
#include "report/model/report.h"

json_t *sl_number_to_json(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *sl_field_to_json(sl_field field, double value)
{
    const bool whole = sl_fields[field].quantity == SL_QUANTITY_WHOLE && fabs(value) < 0x1p63;
    return whole ? json_integer(llround(value)) : sl_number_to_json(value);
}

static void set_string(json_t *record, const char *name, const char *text)
{
    json_object_set_new(record, name, sl_json_text(text));
}

static json_t *params_to_json(const sl_group *group)
{
    json_t *const params = json_object();
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        set_string(params, setting->name, setting->value);
    }
    return params;
}

json_t *sl_group_record(const sl_group *group)
{
    return json_pack("{so so}", "workload", sl_json_text(group->workload), "params", params_to_json(group));
}

json_t *sl_cell_record(const sl_cell *cell)
{
    json_t *const record = json_object();
    set_string(record, "strategy", cell->strategy);
    set_string(record, "workload", cell->group->workload);
    json_object_set_new(record, "params", params_to_json(cell->group));
    set_string(record, "status", sl_cell_status_names[cell->status]);
    set_string(record, "message", cell->message);
    /* A control is a second measurement of one strategy. Its ratio is always to that strategy's first
     * measurement, even if the user chose another baseline for the report. */
    set_string(record, "baseline", cell == cell->group->control ? cell->strategy : cell->group->baseline);
    set_string(record, "host", cell->group->host);
    set_string(record, "verdict", sl_verdict_name(cell->verdict));
    set_string(record, "memory_basis", cell->memory_basis);
    for (sl_field field = 0; field < SL_FIELD_COUNT; field++)
        json_object_set_new(record, sl_fields[field].name, sl_field_to_json(field, cell->result[field]));
    json_object_set_new(record, "ratio_moves", json_boolean(cell->ratio_moves));
    set_string(record, "warnings", cell->samples && *sl_cell_warnings(cell) ? sl_cell_warnings(cell) : NULL);
    set_string(record, "default_slots", cell->default_slots);
    json_object_set_new(record, "metrics", cell->metrics ? json_incref(cell->metrics) : json_object());
    json_object_set_new(record, "knobs", cell->knobs ? json_incref(cell->knobs) : json_object());
    return record;
}

json_t *sl_score_record(const sl_summary *summary, const sl_score *score)
{
    json_t *const record = json_object();
    set_string(record, "row", score->row);
    set_string(record, "strategy", score->strategy);
    set_string(record, "baseline", summary->first->baseline);
    for (size_t i = 0; i < SL_COMMON_PARAM_COUNT; i++)
        set_string(record, sl_common_params[i].name,
                   sl_group_param(summary->first, sl_common_params[i].name));
    for (size_t i = 0; i < SL_MEASURE_COUNT; i++)
        json_object_set_new(record, sl_measures[i].mean, sl_number_to_json(score->mean[i]));
    for (size_t i = 0; i < SL_MEASURE_COUNT; i++)
        json_object_set_new(record, sl_measures[i].worst, sl_number_to_json(score->worst[i]));
    g_autofree char *worst_group = score->worst_group ? sl_group_label(score->worst_group) : NULL;
    set_string(record, "worst_group", worst_group);
    set_string(record, "memory_basis", score->modelled ? "modelled" : "measured");
    json_object_set_new(record, "groups", json_integer(score->groups));
    json_object_set_new(record, "groups_without_time", json_integer(score->lacking));
    for (size_t i = 0; i < SL_MEASURE_COUNT; i++)
        if (sl_measures[i].zeros)
            json_object_set_new(record, sl_measures[i].zeros, json_integer(score->zeros[i]));
    json_object_set_new(record, "time_low", sl_number_to_json(score->time_low));
    json_object_set_new(record, "time_high", sl_number_to_json(score->time_high));
    return record;
}
