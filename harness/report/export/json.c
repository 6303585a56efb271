/* The `json` format, streamed a record at a time. */
#include "base/json.h"
#include "analysis/partition.h"
#include "report/export/records.h"
#include "report/export/writers.h"
#include "report/text/warnings.h"

static json_t *noise_record(const sl_results *results)
{
    const sl_noise noise = sl_measure_noise(results);
    g_autofree char *description = sl_describe_noise(results);
    return json_pack("{sI sI so so}", "controls", (json_int_t)noise.controls, "called_different",
                     (json_int_t)noise.called_different, "error_p95", sl_number_record(noise.error),
                     "description", sl_json_text(description));
}

static void print_caveats_and_close(FILE *out, const sl_results *results)
{
    fputs("],\n \"noise\": ", out);
    sl_print_record(out, noise_record(results));
    fputs(",\n \"warnings\": [", out);
    g_autoptr(GPtrArray) warnings = sl_warnings(results);
    for (size_t count = 0; count < warnings->len;)
        sl_print_element(out, sl_json_text(warnings->pdata[count]), &count);
    fputs("],\n \"missing\": [", out);
    for (size_t count = 0; count < results->missing->len;)
        sl_print_element(out, sl_group_record(results->missing->pdata[count]), &count);
    fputs("]}\n", out);
}

void sl_write_json(FILE *out, const sl_results *results)
{
    size_t cells = 0, controls = 0;
    fprintf(out, "{\"format_version\": %d,\n \"cells\": [", SL_REPORT_VERSION);
    g_autoptr(GPtrArray) all = sl_cells_of(results->groups);
    for (guint i = 0; i < all->len; i++)
        sl_print_element(out, sl_cell_record(all->pdata[i]), &cells);
    fputs("],\n \"controls\": [", out);
    for (guint i = 0; i < results->groups->len; i++) {
        const sl_group *const group = results->groups->pdata[i];
        if (group->control)
            sl_print_element(out, sl_cell_record(group->control), &controls);
    }
    print_caveats_and_close(out, results);
}

void sl_write_json_summary(FILE *out, const sl_results *results)
{
    size_t count = 0;
    fprintf(out, "{\"format_version\": %d,\n \"summary\": [", SL_REPORT_VERSION);
    g_autoptr(GPtrArray) summaries = sl_summaries(results);
    for (guint i = 0; i < summaries->len; i++) {
        const sl_summary *const summary = summaries->pdata[i];
        for (guint j = 0; j < summary->scores->len; j++)
            sl_print_element(out, sl_score_record(summary, &g_array_index(summary->scores, sl_score, j)),
                             &count);
    }
    print_caveats_and_close(out, results);
}
