#include "report/text/tabulate.h"

#include <math.h>

#include "analysis/partition.h"
#include "analysis/statistics.h"
#include "base/names.h"
#include "report/text/wording.h"

#define ZEROS_MARK "!"
#define METRIC_PREFIX "metrics."

/* The time is the paired one, which agrees with the ratio beside it. */
static const char usual_cell_columns[] =
    "paired_ns_per_op,ratio,ratio_low,ratio_high,verdict,allocs_per_op,"
    "bytes_per_op,copied_bytes_per_op,atomics_per_op,peak_heap_bytes,retained_bytes";

/* SL_FIELD_COUNT for the verdict or a metric. */
static sl_field field_named(const char *name)
{
    sl_field field = 0;
    while (field < SL_FIELD_COUNT && !g_str_equal(sl_fields[field].name, name))
        field++;
    return field;
}

const char *sl_metric_column(const char *name)
{
    static const char *const text_fields[] = {"status", "verdict", "memory_basis", NULL};
    const bool is_taken = field_named(name) < SL_FIELD_COUNT || g_strv_contains(text_fields, name) ||
                          g_str_has_prefix(name, METRIC_PREFIX);
    g_autofree char *column = g_strconcat(is_taken ? METRIC_PREFIX : "", name, NULL);
    return g_intern_string(column);
}

/* The usual columns, or else all of them. */
static GPtrArray *list_columns(bool summary, bool usual)
{
    if (usual && !summary)
        return sl_names_split(usual_cell_columns);
    GPtrArray *const columns = g_ptr_array_new();
    for (sl_field field = 0; !summary && field < SL_FIELD_COUNT; field++) {
        sl_names_add(columns, sl_fields[field].name);
        if (field == SL_RATIO_HIGH)
            sl_names_add(columns, "verdict");
    }
    for (size_t i = 0; summary && i < SL_MEASURE_COUNT; i++)
        sl_names_add(columns, sl_measures[i].mean);
    for (size_t i = 0; summary && i < (usual ? 1 : SL_MEASURE_COUNT); i++)
        sl_names_add(columns, sl_measures[i].worst);
    if (summary && !usual) {
        sl_names_add(columns, "time_low");
        sl_names_add(columns, "time_high");
    }
    return columns;
}

static GPtrArray *shown_columns(const GPtrArray *chosen, bool summary)
{
    return chosen ? g_ptr_array_ref((GPtrArray *)chosen) : list_columns(summary, true);
}

GPtrArray *sl_choose_columns(const sl_results *results, sl_view view, GError **error)
{
    g_autoptr(GPtrArray) known = list_columns(view.summary, false);
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    for (guint i = 0; !view.summary && i < cells->len; i++) {
        const char *name;
        json_t *value;
        json_object_foreach(((const sl_cell *)cells->pdata[i])->metrics, name, value) {
            if (json_is_number(value))
                sl_names_add(known, sl_metric_column(name));
        }
    }
    if (view.columns->len == 0 && !sl_names_choose(known, "", "column", "", error))
        return NULL;
    return sl_names_choose_all(known, view.columns, "column", "", error);
}

static bool counts_heap_bytes(sl_field field)
{
    return field == SL_BYTES_PER_OP || field == SL_PEAK_HEAP_BYTES || field == SL_RETAINED_BYTES;
}

char *sl_cell_note(const sl_cell *cell)
{
    if (cell->status != SL_CELL_OK)
        return sl_cell_outcome(cell);
    GString *const text = g_string_new(cell->message);
    const char *name;
    json_t *value;
    json_object_foreach(cell->metrics, name, value) {
        if (json_is_number(value))
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", sl_metric_column(name),
                                   sl_amount(json_number_value(value)).text);
    }
    return g_string_free(text, FALSE);
}

static const char *verdict_of(const sl_cell *cell)
{
    if (cell->strategy == cell->group->baseline)
        return "baseline";
    return cell->verdict == SL_NO_VERDICT ? "-" : sl_verdict_name(cell->verdict);
}

static void add_figure(sl_table *table, const sl_cell *cell, const char *column)
{
    const sl_field field = field_named(column);
    const json_t *const metric = json_object_get(
        cell->metrics, column + (g_str_has_prefix(column, METRIC_PREFIX) ? strlen(METRIC_PREFIX) : 0));
    if (field < SL_FIELD_COUNT) {
        const double value = cell->figure[field];
        const bool marked = counts_heap_bytes(field) && sl_cell_is_modelled(cell) && !isnan(value);
        sl_table_add_value(table, sl_field_digits(field, value).text, marked ? SL_MODELLED_MARK : "");
    } else if (g_str_equal(column, "verdict")) {
        sl_table_add_value(table, verdict_of(cell), "");
    } else {
        sl_table_add_value(table, sl_amount(json_is_number(metric) ? json_number_value(metric) : NAN).text,
                           "");
    }
}

static void add_group(sl_table *table, const sl_group *group, const char *usual_baseline,
                      const GPtrArray *columns, bool with_metrics)
{
    g_autofree char *settings = sl_own_settings(group, NULL);
    g_autofree char *block =
        g_strjoin(", against ", settings, group->baseline == usual_baseline ? NULL : group->baseline, NULL);
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        const bool ok = cell->status == SL_CELL_OK;
        g_autofree char *note = sl_cell_note(cell);
        sl_table_add_row(table, block);
        sl_table_add_value(table, cell->strategy, "");
        for (guint c = 0; ok && c < columns->len; c++)
            add_figure(table, cell, columns->pdata[c]);
        if (with_metrics || !ok)
            sl_table_set_note(table, note);
    }
}

sl_table *sl_tabulate_cells(const GPtrArray *groups, bool name_host, const GPtrArray *columns)
{
    const sl_group *const first = groups->pdata[0];
    g_autofree char *scenario = sl_scenario_label(first, name_host);
    g_autofree char *title = g_strjoin(", against ", scenario, first->baseline, NULL);
    g_autoptr(GPtrArray) shown = shown_columns(columns, false);
    sl_table *const table = sl_table_new(title, "group");
    sl_table_add_column(table, "strategy");
    for (guint c = 0; c < shown->len; c++) {
        const sl_field field = field_named(shown->pdata[c]);
        const char *const heading = field < SL_FIELD_COUNT ? sl_fields[field].heading : NULL;
        sl_table_add_column(table, heading ? heading : shown->pdata[c]);
    }
    for (guint i = 0; i < groups->len; i++)
        add_group(table, groups->pdata[i], first->baseline, shown, !columns);
    return table;
}

static char *describe_score(const sl_score *score, bool shows_worst)
{
    if (score->groups == 0)
        return g_strdup("the baseline has no time");
    if (score->lacking > 0)
        return g_strdup_printf("no time in %u of %u group%s", score->lacking, score->groups,
                               sl_plural(score->groups));
    if (!shows_worst || !score->worst_group || score->strategy == score->worst_group->baseline ||
        score->groups == 1)
        return g_strdup("");
    g_autofree char *label = sl_group_label(score->worst_group);
    return g_strconcat("at ", label, NULL);
}

static void add_average(sl_table *table, const sl_score *score, const char *column)
{
    const bool is_low = g_str_equal(column, "time_low");
    if (is_low || g_str_equal(column, "time_high"))
        sl_table_add_value(table, sl_rounded(is_low ? score->time_low : score->time_high).text, "");
    for (sl_measure measure = 0; measure < SL_MEASURE_COUNT; measure++) {
        const bool is_mean = g_str_equal(column, sl_measures[measure].mean);
        if (!is_mean && !g_str_equal(column, sl_measures[measure].worst))
            continue;
        const double value = is_mean ? score->mean[measure] : score->worst[measure];
        const bool modelled = score->modelled && sl_measures[measure].zeros && !isnan(value);
        g_autofree char *marks =
            g_strconcat(modelled ? SL_MODELLED_MARK : "", score->zeros[measure] ? ZEROS_MARK : "", NULL);
        sl_table_add_value(table, sl_rounded(value).text, marks);
    }
}

static void add_score(sl_table *table, const sl_score *score, const GPtrArray *columns)
{
    sl_table_add_row(table, score->row);
    sl_table_add_value(table, score->strategy, "");
    for (guint c = 0; c < columns->len; c++)
        add_average(table, score, columns->pdata[c]);
    g_autofree char *note = describe_score(score, sl_names_have(columns, sl_measures[SL_MEASURE_TIME].worst));
    sl_table_set_note(table, note);
}

sl_table *sl_tabulate_summary(const sl_summary *summary, const GPtrArray *columns)
{
    g_autofree char *settings = sl_unusual_settings(summary->first);
    g_autofree char *title = g_strdup_printf("summary%s against %s", settings, summary->first->baseline);
    sl_table *const table = sl_table_new(title, "workload");
    sl_table_add_column(table, "strategy");
    g_autoptr(GPtrArray) shown = shown_columns(columns, true);
    for (guint c = 0; c < shown->len; c++)
        sl_table_add_column(table, shown->pdata[c]);
    for (guint i = 0; i < summary->scores->len; i++)
        add_score(table, &g_array_index(summary->scores, sl_score, i), shown);
    return table;
}

static bool any_modelled(const GPtrArray *groups)
{
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        const sl_cell *const baseline = sl_group_cell(group, group->baseline);
        if (baseline && sl_cell_is_modelled(baseline))
            return true;
        for (guint j = 0; j < group->cells->len; j++)
            if (sl_cell_is_modelled(group->cells->pdata[j]))
                return true;
    }
    return false;
}

char *sl_tables_legend(const GPtrArray *groups, sl_view view)
{
    static const struct {
        const char *columns, *meaning;
        bool is_memory;
    } entries[] = {
        {"ns_per_op", "ns/op is the strategy's own median time.", false},
        {"paired_ns_per_op", "paired ns/op is the baseline's median time multiplied by ratio.", false},
        {"ratio", "ratio is time over the baseline's.", false},
        {"ratio_low,ratio_high", "low and high bound the ratio at 95%.", false},
        {"bytes_per_op,peak_heap_bytes,retained_bytes", "", true},
        {"time,peak,retained,over_best",
         "Figures are geometric means of ratios to the baseline. Each group of a workload weighs the same, "
         "so a range of lengths counts for as many as were run in it; in overall, each workload does.",
         false},
        {"over_best,worst_over_best", "over_best is time over the best strategy's in that workload.", false},
        {"worst,worst_peak,worst_retained,worst_over_best",
         "worst is the highest ratio, of time unless named.", false},
        {"peak,retained,worst_peak,worst_retained",
         ZEROS_MARK " leaves out groups in which only one side held no bytes.", true},
    };
    g_autoptr(GPtrArray) shown = shown_columns(view.columns, view.summary);
    GString *const legend = g_string_new(NULL);
    bool shows_memory = false;
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        g_autoptr(GPtrArray) explained = sl_names_split(entries[i].columns);
        bool applies = false;
        for (guint c = 0; c < explained->len; c++)
            applies |= sl_names_have(shown, explained->pdata[c]);
        if (applies && *entries[i].meaning)
            g_string_append_printf(legend, "%s ", entries[i].meaning);
        shows_memory |= applies && entries[i].is_memory;
    }
    if (shows_memory && any_modelled(groups))
        g_string_append(legend, SL_MODELLED_MARK " is modelled memory.");
    return g_strchomp(g_string_free(legend, FALSE));
}
