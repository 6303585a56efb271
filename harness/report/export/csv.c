/* Writes the `csv` format (RFC 4180), with a row for each cell (one strategy, or string implementation, on
 * one workload with one set of parameters). A row starts as a JSON object, called a record, and is flattened:
 * each parameter, metric (extra result) and knob (a strategy's compile-time option) gets its own column. */
#include "analysis/knobs.h"
#include "analysis/partition.h"
#include "base/json.h"
#include "report/export/export.h"
#include "report/export/records.h"
#include "report/model/table.h"
#include "report/model/wording.h"

static void print_escaped_text(FILE *out, const char *text)
{
    g_autoptr(GString) field = g_string_new(NULL);
    sl_append_csv_text(field, text);
    fputs(field->str, out);
}

/* Prints a value, after a comma unless it is the first. Null and absent values leave the field empty. */
static void print_field(FILE *out, const json_t *value, size_t *column)
{
    if ((*column)++ > 0)
        fputc(',', out);
    if (json_is_string(value))
        print_escaped_text(out, json_string_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", out);
    else if (json_is_number(value))
        fputs(sl_precise(json_number_value(value)).text, out);
}

void sl_print_csv_line(FILE *out, json_t *record, const json_t *nested, bool headings)
{
    size_t column = 0;
    const char *name, *member;
    json_t *value, *heading;
    json_object_foreach(record, name, value) {
        json_t *const members = json_object_get(nested, name);
        if (members) {
            json_object_foreach(members, member, heading) {
                print_field(out, headings ? heading : json_object_get(value, member), &column);
            }
        } else if (headings) {
            fprintf(out, "%s%s", column++ ? "," : "", name);
        } else {
            print_field(out, value, &column);
        }
    }
    fputs("\r\n", out);
    json_decref(record);
}

static void add_prefixed_heading(json_t *headings, const char *prefix, const char *name)
{
    if (!json_object_get(headings, name))
        json_object_set_new(headings, name, json_sprintf("%s%s", prefix, name));
}

/* Returns a record without values. Its keys give the headings, even for a report that has no rows. */
static json_t *blank_cell_record(void)
{
    g_autoptr(sl_group) blank = sl_group_new("");
    return sl_cell_record(&(sl_cell){.group = blank});
}

json_t *sl_csv_nested_headings(const sl_results *results)
{
    g_autoptr(json_t) fields = blank_cell_record();
    json_t *const params = json_object(), *const metrics = json_object();
    for (guint i = 0; i < results->groups->len; i++) {
        const sl_group *const group = results->groups->pdata[i];
        for (guint j = 0; j < group->params->len; j++) {
            const char *const name = g_array_index(group->params, sl_setting, j).name;
            /* A parameter gets a prefix only if a field has the same name, such as "ratio". */
            add_prefixed_heading(params, json_object_get(fields, name) ? "params." : "", name);
        }
        for (guint j = 0; j < group->cells->len; j++) {
            const char *name;
            json_t *value;
            json_object_foreach(((const sl_cell *)group->cells->pdata[j])->metrics, name, value) {
                if (json_is_number(value))
                    add_prefixed_heading(metrics, "metrics.", name);
            }
        }
    }
    json_t *const knobs = json_object();
    g_autoptr(GPtrArray) macros = sl_knob_names_of(results->groups);
    for (guint i = 0; i < macros->len; i++)
        add_prefixed_heading(knobs, "knobs.", macros->pdata[i]);
    return json_pack("{so so so}", "params", params, "metrics", metrics, "knobs", knobs);
}

static void print_cells(FILE *out, const sl_results *results)
{
    g_autoptr(json_t) nested = sl_csv_nested_headings(results);
    sl_print_csv_line(out, blank_cell_record(), nested, true);
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    for (guint i = 0; i < cells->len; i++)
        sl_print_csv_line(out, sl_cell_record(cells->pdata[i]), nested, false);
}

static void print_summary(FILE *out, const sl_results *results)
{
    g_autoptr(sl_group) blank = sl_group_new("");
    sl_print_csv_line(out, sl_score_record(&(sl_summary){.first = blank}, &(sl_score){0}), NULL, true);
    g_autoptr(GPtrArray) summaries = sl_compute_summaries(results);
    for (guint i = 0; i < summaries->len; i++) {
        const sl_summary *const summary = summaries->pdata[i];
        for (guint j = 0; j < summary->scores->len; j++)
            sl_print_csv_line(out, sl_score_record(summary, &g_array_index(summary->scores, sl_score, j)),
                              NULL, false);
    }
}

void sl_export_csv(FILE *out, const sl_results *results, sl_view view)
{
    (view.summary ? print_summary : print_cells)(out, results);
}
