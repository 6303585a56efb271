/* Writes the `json` format, with a record for each cell (one strategy, or string implementation, on one
 * workload with one set of parameters). Records are printed one at a time, so that a large run needs little
 * memory. */
#include "base/json.h"
#include "analysis/partition.h"
#include "report/export/export.h"
#include "report/export/records.h"

void sl_print_json(FILE *out, json_t *value)
{
    json_dumpf(value, out, JSON_ENCODE_ANY | JSON_REAL_PRECISION(12));
    json_decref(value);
}

void sl_print_json_element(FILE *out, json_t *value, size_t index)
{
    fputs(index ? ",\n  " : "\n  ", out);
    sl_print_json(out, value);
}

void sl_print_json_warnings(FILE *out, sl_report_part *add_warnings, sl_report report)
{
    g_autoptr(sl_node) warnings = sl_node_new();
    add_warnings(warnings, &report);
    for (guint i = 0; i < warnings->children->len; i++) {
        g_autofree char *text = sl_node_plain_text(warnings->children->pdata[i]);
        sl_print_json_element(out, sl_json_text(text), i);
    }
}

static json_t *noise_record(const sl_results *results)
{
    const sl_noise noise = sl_estimate_noise(results);
    return json_pack("{sI sI so so}", "controls", (json_int_t)noise.controls, "called_different",
                     (json_int_t)noise.called_different, "error_p95", sl_number_to_json(noise.error),
                     "description", sl_json_text(sl_describe_noise(results)));
}

/* Prints an array of the cells, and one of the controls (the baseline strategy measured a second time, to
 * show noise). The caller must close the last array. */
static void print_cells_and_controls(FILE *out, const sl_results *results)
{
    fputs(" \"cells\": [", out);
    g_autoptr(GPtrArray) all = sl_cells_of(results->groups);
    for (guint i = 0; i < all->len; i++)
        sl_print_json_element(out, sl_cell_record(all->pdata[i]), i);
    fputs("],\n \"controls\": [", out);
    for (guint i = 0, controls = 0; i < results->groups->len; i++) {
        const sl_group *const group = results->groups->pdata[i];
        if (group->control)
            sl_print_json_element(out, sl_cell_record(group->control), controls++);
    }
}

static json_t *answer_record(const sl_results *results, const sl_group *group)
{
    static const char *const answers[] = {[SL_ADVISE_NOTHING] = NULL,
                                          [SL_ADVISE_MORE_ROUNDS] = "undecided",
                                          [SL_ADVISE_KEEPING] = "keep",
                                          [SL_ADVISE_SWITCHING] = "switch"};
    const sl_advice advice = sl_advise_on_program(results, group);
    json_t *const record = sl_group_record(group);
    json_object_update_new(
        record, json_pack("{ss? ss? so ss}", "edit", advice.edit.cell ? sl_gain_name(advice.edit.gain) : NULL,
                          "string", answers[advice.kind], "best",
                          sl_json_text(advice.best.cell ? advice.best.cell->strategy : NULL), "timing",
                          sl_timing_names[group->timing]));
    return record;
}

/* Prints an array with the answer for each user's program. The caller must close the array. */
static void print_answers(FILE *out, const sl_results *results)
{
    fputs("],\n \"answers\": [", out);
    for (guint i = 0, count = 0; i < results->groups->len; i++)
        if (sl_group_is_program(results->groups->pdata[i]))
            sl_print_json_element(out, answer_record(results, results->groups->pdata[i]), count++);
}

static void print_summary(FILE *out, const sl_results *results)
{
    fputs(" \"summary\": [", out);
    g_autoptr(GPtrArray) summaries = sl_compute_summaries(results);
    for (guint i = 0, count = 0; i < summaries->len; i++) {
        const sl_summary *const summary = summaries->pdata[i];
        for (guint j = 0; j < summary->scores->len; j++)
            sl_print_json_element(out, sl_score_record(summary, &g_array_index(summary->scores, sl_score, j)),
                                  count++);
    }
}

void sl_export_json(FILE *out, const sl_results *results, sl_view view)
{
    fprintf(out, "{\"format_version\": %d,\n", SL_REPORT_VERSION);
    (view.summary ? print_summary : print_cells_and_controls)(out, results);
    print_answers(out, results);
    fputs("],\n \"noise\": ", out);
    sl_print_json(out, noise_record(results));
    fputs(",\n \"warnings\": [", out);
    sl_print_json_warnings(out, sl_add_warnings, (sl_report){.results = results});
    fputs("],\n \"missing\": [", out);
    for (guint i = 0; i < results->missing->len; i++)
        sl_print_json_element(out, sl_group_record(results->missing->pdata[i]), i);
    fputs("]}\n", out);
}
