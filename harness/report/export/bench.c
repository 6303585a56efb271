/* Writes the `gbench` and `gobench` formats, which imitate Google Benchmark's JSON and the output of `go test
 * -bench`. A cell (one string implementation on one workload with one set of parameters) gets a row for each
 * round in which it was timed, so that tools such as compare.py and benchstat can do their own statistics. */
#include <math.h>
#include <string.h>

#include "analysis/partition.h"
#include "base/json.h"
#include "report/export/export.h"
#include "report/export/records.h"
#include "report/model/wording.h"

/* The counts that go beside each time, with their units in Go's format. */
static const struct {
    sl_field field;
    const char *unit;
} counters[] = {
    {SL_BYTES_PER_OP, "B/op"},
    {SL_ALLOCS_PER_OP, "allocs/op"},
    {SL_COPIED_BYTES_PER_OP, "copied-B/op"},
    {SL_ATOMICS_PER_OP, "atomics/op"},
    {SL_PEAK_HEAP_BYTES, "peak-B"},
    {SL_RETAINED_BYTES, "retained-B"},
};

static void append_setting(GString *name, const char *key, const char *value)
{
    g_string_append_printf(name, "/%s=", key);
    g_string_append_uri_escaped(name, value, NULL, FALSE);
}

/* Returns a name such as "create/length=8/strategy=go". Values are percent-escaped, which removes spaces and
 * slashes without making two names equal. */
static GString *benchmark_name(const sl_cell *cell)
{
    GString *const name = g_string_append_uri_escaped(g_string_new(NULL), cell->group->workload, NULL, FALSE);
    for (guint i = 0; i < cell->group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(cell->group->params, sl_setting, i);
        if (!sl_setting_is_default(cell->group, setting))
            append_setting(name, setting->name, setting->value);
    }
    append_setting(name, "strategy", cell->strategy);
    return name;
}

static guint count_timed_rounds(const sl_cell *cell)
{
    return cell->status == SL_CELL_OK && isfinite(cell->result[SL_NS_PER_OP]) ? cell->samples->len : 0;
}

static double count_iterations(const sl_cell *cell, guint round)
{
    const guint64 passes = g_array_index(cell->samples, sl_sample, round).column[SL_SAMPLE_PASSES];
    return (double)passes * cell->result[SL_OPERATIONS_PER_PASS];
}

/* Prints a row for each timed round, and adds their number to `count`. There are many rows, so they are
 * printed without building JSON objects. The percent-escaped name is already valid in JSON. */
static void print_gbench_rounds(FILE *out, const sl_cell *cell, size_t *count)
{
    g_autoptr(GString) name = benchmark_name(cell);
    g_autoptr(GString) counts = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        if (isfinite(cell->result[counters[i].field]))
            g_string_append_printf(counts, ", \"%s\": %s", sl_fields[counters[i].field].name,
                                   sl_precise(cell->result[counters[i].field]).text);
    for (guint round = 0; round < count_timed_rounds(cell); round++)
        fprintf(out,
                "%s\n  {\"name\": \"%s\", \"run_name\": \"%s\", \"run_type\": \"iteration\", "
                "\"repetitions\": %u, \"repetition_index\": %u, \"iterations\": %s, "
                "\"real_time\": %s, \"cpu_time\": %s, \"time_unit\": \"ns\"%s}",
                (*count)++ ? "," : "", name->str, name->str, count_timed_rounds(cell), round,
                sl_precise(count_iterations(cell, round)).text,
                sl_precise(sl_cell_per_op(cell, round, SL_SAMPLE_NS)).text,
                sl_precise(sl_cell_per_op(cell, round, SL_SAMPLE_CPU_NS)).text, counts->str);
}

/* Cells without a time go in a separate array: compare.py fails on a null time, and would take 0 as real. */
static void print_gbench_untimed(FILE *out, const sl_cell *cell, size_t index)
{
    g_autoptr(GString) name = benchmark_name(cell);
    sl_print_json_element(out,
                          json_pack("{ss ss so}", "name", name->str, "status",
                                    sl_cell_status_names[cell->status], "message",
                                    sl_json_text(cell->message)),
                          index);
}

void sl_export_gbench(FILE *out, const sl_results *results, sl_view view G_GNUC_UNUSED)
{
    fputs("{\"context\": ", out);
    sl_print_json(out, json_pack("{ss sO}", "executable", "strlab", "machines", results->machines));
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    fputs(",\n \"benchmarks\": [", out);
    for (size_t i = 0, rows = 0; i < cells->len; i++)
        print_gbench_rounds(out, cells->pdata[i], &rows);
    fputs("],\n \"untimed\": [", out);
    for (size_t i = 0, rows = 0; i < cells->len; i++)
        if (count_timed_rounds(cells->pdata[i]) == 0)
            print_gbench_untimed(out, cells->pdata[i], rows++);
    fputs("]}\n", out);
}

static GString *go_benchmark_name(const sl_cell *cell)
{
    GString *const name = benchmark_name(cell);
    name->str[0] = g_ascii_toupper(name->str[0]);
    /* Go's tools would read a final "-8" as the number of CPUs, so the dash is escaped. */
    const char *const dash = strrchr(name->str, '-');
    if (dash && dash[1 + strspn(dash + 1, "0123456789")] == '\0') {
        const gssize offset = dash - name->str;
        g_string_insert(g_string_erase(name, offset, 1), offset, "%2D");
    }
    return g_string_prepend(name, "Benchmark");
}

static void print_go_cell(FILE *out, const sl_cell *cell)
{
    g_autoptr(GString) name = go_benchmark_name(cell);
    if (cell->status != SL_CELL_OK) {
        g_autofree char *printable = sl_printable(sl_describe_status(cell));
        fprintf(out, "--- %s: %s (%s)\n", sl_cell_has_failed(cell) ? "FAIL" : "SKIP", name->str, printable);
    }
    g_autoptr(GString) counts = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++)
        if (isfinite(cell->result[counters[i].field]))
            g_string_append_printf(counts, "\t%s %s", sl_precise(cell->result[counters[i].field]).text,
                                   counters[i].unit);
    for (guint round = 0; round < count_timed_rounds(cell); round++)
        fprintf(out, "%s\t%s\t%s ns/op%s\n", name->str, sl_precise(count_iterations(cell, round)).text,
                sl_precise(sl_cell_per_op(cell, round, SL_SAMPLE_NS)).text, counts->str);
}

static void print_go_header_line(FILE *out, const char *key, const char *value)
{
    g_autofree char *printable = sl_printable(value ? value : "unknown");
    fprintf(out, "%s: %s\n", key, printable);
}

void sl_export_gobench(FILE *out, const sl_results *results, sl_view view G_GNUC_UNUSED)
{
    const char *host = NULL;
    print_go_header_line(out, "pkg", "strlab");
    for (guint i = 0; i < results->groups->len; i++) {
        const sl_group *const group = results->groups->pdata[i];
        if (group->host && group->host != host) {
            host = group->host;
            print_go_header_line(out, "host", host);
            print_go_header_line(out, "cpu", sl_machine_property(results, host, "cpu"));
        }
        for (guint j = 0; j < group->cells->len; j++)
            print_go_cell(out, group->cells->pdata[j]);
    }
}
