/* Decides which columns the tables of results have, from the option --columns, and explains them. A row is a
 * cell (one strategy, or string implementation, on one workload) or, in a summary, an average of cells. A
 * column shows a standard result field or a metric: an extra number that a workload or a strategy reports
 * under its own name. */

#include "report/model/columns.h"
#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "analysis/summary.h"
#include "base/names.h"
#include "report/model/wording.h"

#define METRIC_PREFIX "metrics."

/* The default time is the paired time (the baseline's time multiplied by the ratio), because a strategy's own
 * median time can disagree with the ratio that is printed beside it. */
static const char default_cell_columns[] =
    "paired_ns_per_op,ratio,ratio_low,ratio_high,verdict,allocs_per_op,"
    "bytes_per_op,copied_bytes_per_op,atomics_per_op,peak_heap_bytes,retained_bytes";

sl_field sl_column_field(const char *column)
{
    sl_field field = 0;
    while (field < SL_FIELD_COUNT && !g_str_equal(sl_fields[field].name, column))
        field++;
    return field;
}

const char *sl_metric_column(const char *metric)
{
    static const char *const text_fields[] = {"status", "verdict", "memory_basis", NULL};
    const bool is_taken = sl_column_field(metric) < SL_FIELD_COUNT || g_strv_contains(text_fields, metric) ||
                          g_str_has_prefix(metric, METRIC_PREFIX);
    return sl_intern_printf("%s%s", is_taken ? METRIC_PREFIX : "", metric);
}

double sl_metric_in_column(const sl_cell *cell, const char *column)
{
    const char *const metric = column + (g_str_has_prefix(column, METRIC_PREFIX) ? strlen(METRIC_PREFIX) : 0);
    return sl_json_number(json_object_get(cell->metrics, metric));
}

static GPtrArray *list_all_cell_columns(const sl_results *results)
{
    GPtrArray *const columns = g_ptr_array_new();
    for (sl_field field = 0; field < SL_FIELD_COUNT; field++) {
        sl_names_add(columns, sl_fields[field].name);
        if (field == SL_RATIO_HIGH)
            sl_names_add(columns, "verdict");
    }
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    for (guint i = 0; i < cells->len; i++) {
        const char *metric;
        json_t *value;
        json_object_foreach(((const sl_cell *)cells->pdata[i])->metrics, metric, value) {
            if (json_is_number(value))
                sl_names_add(columns, sl_metric_column(metric));
        }
    }
    return columns;
}

/* Returns every column that a summary can show or, if `all` is false, just the means and the worst time. */
static GPtrArray *list_summary_columns(bool all)
{
    GPtrArray *const columns = g_ptr_array_new();
    for (sl_measure measure = 0; measure < SL_MEASURE_COUNT; measure++)
        sl_names_add(columns, sl_measures[measure].mean);
    for (sl_measure measure = 0; measure < SL_MEASURE_COUNT; measure++)
        if (all || measure == SL_MEASURE_TIME)
            sl_names_add(columns, sl_measures[measure].worst);
    if (all) {
        sl_names_add(columns, "time_low");
        sl_names_add(columns, "time_high");
    }
    return columns;
}

GPtrArray *sl_columns_to_show(sl_view view)
{
    if (view.columns)
        return g_ptr_array_ref((GPtrArray *)view.columns);
    if (view.pivot)
        return sl_names_split(view.summary ? sl_measures[SL_MEASURE_TIME].mean
                                           : sl_fields[SL_PAIRED_NS_PER_OP].name);
    return view.summary ? list_summary_columns(false) : sl_names_split(default_cell_columns);
}

GPtrArray *sl_columns_for_groups(const GPtrArray *groups, sl_view view)
{
    GPtrArray *const columns = sl_columns_to_show(view);
    guint peak = 0;
    if (!view.columns && sl_any_cell(groups, sl_peak_has_garbage) &&
        g_ptr_array_find(columns, g_intern_string(sl_fields[SL_PEAK_HEAP_BYTES].name), &peak))
        g_ptr_array_insert(columns, (gint)peak + 1,
                           (gpointer)g_intern_string(sl_fields[SL_PEAK_LIVE_BYTES].name));
    return columns;
}

GPtrArray *sl_resolve_column_names(const sl_results *results, sl_view view, GError **error)
{
    g_autoptr(GPtrArray) known = view.summary ? list_summary_columns(true) : list_all_cell_columns(results);
    /* An empty list is refused as an unknown column named "", so that the message lists the choices. */
    if (view.columns->len == 0 && !sl_match_choice(known, "", "column", "", error))
        return NULL;
    return sl_match_choices(known, view.columns, "column", "", error);
}

const char *sl_explain_columns(const GPtrArray *groups, sl_view view)
{
    /* A sentence appears in the key if any of its columns is shown. */
    static const struct {
        const char *columns, *meaning;
        bool is_memory;
    } entries[] = {
        {"ns_per_op", "ns/op is the strategy's own median time.", false},
        {"paired_ns_per_op", "paired ns/op is the baseline's median time multiplied by ratio.", false},
        {"ratio", "ratio is time over the baseline's.", false},
        {"ratio_low,ratio_high", "low and high bound the ratio at 95%.", false},
        {"bytes_per_op,peak_heap_bytes,retained_bytes,compared_peak_bytes", "", true},
        {"peak_live_bytes", "live B is the peak without garbage that awaits a collection.", true},
        {"time,peak,retained,over_best",
         "Figures are geometric means of ratios to the baseline. Each case of a workload weighs the same, "
         "so a range of lengths counts for as many as were run in it; in overall, each row does.",
         false},
        {"over_best,worst_over_best", "over_best is time over the best strategy's in that workload.", false},
        {"worst,worst_peak,worst_retained,worst_over_best",
         "worst is the highest ratio, of time unless named.", false},
        {"peak,retained,worst_peak,worst_retained",
         SL_INCOMPLETE_MARK " leaves out cases in which only one side held no bytes.", true},
    };
    if (view.pivot)
        return "";
    g_autoptr(GPtrArray) shown = sl_columns_for_groups(groups, view);
    g_autoptr(GString) key = g_string_new(NULL);
    bool shows_memory = false;
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        g_autoptr(GPtrArray) explained = sl_names_split(entries[i].columns);
        bool applies = false;
        for (guint c = 0; c < explained->len; c++)
            applies |= sl_names_have(shown, explained->pdata[c]);
        if (applies && *entries[i].meaning)
            g_string_append_printf(key, "%s ", entries[i].meaning);
        shows_memory |= applies && entries[i].is_memory;
    }
    if ((sl_names_have(shown, "peak") || sl_names_have(shown, "worst_peak")) && view.summary &&
        sl_any_cell(groups, sl_is_compared_on_live_bytes))
        g_string_append(key, SL_LIVE_BYTES_NOTE " ");
    if (shows_memory && sl_any_cell(groups, sl_cell_memory_is_modelled))
        g_string_append(key, SL_MODELLED_MARK " is modelled memory.");
    return g_intern_string(g_strchomp(key->str));
}
