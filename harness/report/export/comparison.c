/* Writes a comparison of two runs as JSON or CSV, with a record for each cell (one strategy, or string
 * implementation, on one workload with one set of parameters) that either run has. */
#include <math.h>

#include "base/json.h"
#include "report/export/export.h"
#include "report/export/records.h"

static const char *const side_names[SL_SIDE_COUNT] = {[SL_OLD] = "old", [SL_NEW] = "new"};

/* Sets a member such as "old_ratio" or "new_ratio", and takes ownership of the value. */
static void set_old_or_new(json_t *record, sl_side side, const char *name, json_t *value)
{
    json_object_set_new(record, sl_intern_printf("%s_%s", side_names[side], name), value);
}

/* Returns the record of one cell in both runs. The cell's strategy, workload and parameters are read from the
 * run on `named_side`, because the other run may lack the cell. */
static json_t *change_record(const sl_change *change, sl_side named_side)
{
    const sl_cell *const *const cell = change->cell;
    const sl_cell *const named = cell[named_side];
    json_t *const record = json_pack("{so}", "strategy", sl_json_text(named->strategy));
    json_object_update_new(record, sl_group_record(named->group));
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        set_old_or_new(record, side, "status",
                       sl_json_text(cell[side] ? sl_cell_status_names[cell[side]->status] : NULL));
    json_object_set_new(record, "baseline", sl_json_text(change->baseline));
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        set_old_or_new(record, side, "ratio", sl_number_to_json(change->ratio[side]));
    json_object_set_new(record, "change", sl_number_to_json(change->time.median));
    json_object_set_new(record, "change_low", sl_number_to_json(change->time.low));
    json_object_set_new(record, "change_high", sl_number_to_json(change->time.high));
    json_object_set_new(record, "verdict", sl_json_text(sl_verdict_name(change->verdict)));
    int changed = 0;
    for (size_t i = 0; i < SL_EXACT_FIELD_COUNT; i++) {
        const sl_field field = sl_exact_fields[i];
        changed += cell[SL_OLD] && cell[SL_NEW] && sl_count_changed(change, field);
        for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
            set_old_or_new(record, side, sl_fields[field].name,
                           sl_field_to_json(field, cell[side] ? cell[side]->result[field] : NAN));
    }
    json_object_set_new(record, "counts_changed", json_integer(changed));
    return record;
}

/* Returns the record of a cell that only the run on `side` has. */
static json_t *unpaired_record(const sl_comparison *comparison, sl_side side, guint index)
{
    sl_change alone = {.ratio = {NAN, NAN}, .time = {NAN, NAN, NAN}};
    alone.cell[side] = comparison->unpaired[side]->pdata[index];
    return change_record(&alone, side);
}

static json_t *setup_difference_record(const sl_difference *difference)
{
    return json_pack("{ss so ss sO sO}", "part", difference->part, "name", sl_json_text(difference->name),
                     "member", difference->member, "old", difference->value[SL_OLD], "new",
                     difference->value[SL_NEW]);
}

void sl_export_comparison_json(FILE *out, const sl_comparison *comparison)
{
    fprintf(out, "{\"format_version\": %d,\n \"cells\": [", SL_REPORT_VERSION);
    for (guint i = 0; i < comparison->changes->len; i++)
        sl_print_json_element(out, change_record(&g_array_index(comparison->changes, sl_change, i), SL_NEW),
                              i);
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        fprintf(out, "],\n \"only_%s\": [", side_names[side]);
        for (guint i = 0; i < comparison->unpaired[side]->len; i++)
            sl_print_json_element(out, unpaired_record(comparison, side, i), i);
    }
    fputs("],\n \"differences\": [", out);
    for (guint i = 0; i < comparison->differences->len; i++)
        sl_print_json_element(
            out, setup_difference_record(&g_array_index(comparison->differences, sl_difference, i)), i);
    fputs("],\n \"warnings\": [", out);
    sl_print_json_warnings(out, sl_add_comparison_warnings, (sl_report){.comparison = comparison});
    fputs("]}\n", out);
}

void sl_export_comparison_csv(FILE *out, const sl_comparison *comparison)
{
    g_autoptr(json_t) nested = sl_csv_nested_headings(comparison->run[SL_NEW]);
    g_autoptr(json_t) old_nested = sl_csv_nested_headings(comparison->run[SL_OLD]);
    json_object_update_recursive(nested, old_nested);
    for (guint i = 0; i < comparison->changes->len; i++) {
        const sl_change *const change = &g_array_index(comparison->changes, sl_change, i);
        if (i == 0)
            sl_print_csv_line(out, change_record(change, SL_NEW), nested, true);
        sl_print_csv_line(out, change_record(change, SL_NEW), nested, false);
    }
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        for (guint i = 0; i < comparison->unpaired[side]->len; i++)
            sl_print_csv_line(out, unpaired_record(comparison, side, i), nested, false);
}
