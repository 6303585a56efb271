/* Builds the main tables of results: a row for each cell (one strategy, or string implementation, on one
 * workload with one set of parameters), or in a summary a row of averages, called a score, for each workload
 * and strategy. A group is the cells that differ only in strategy. With --pivot, pivot.c lays out the same
 * values. */
#include <math.h>

#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/pivot.h"
#include "report/model/report.h"

const char *sl_cell_note(const sl_cell *cell)
{
    if (cell->status != SL_CELL_OK)
        return sl_describe_status(cell);
    g_autoptr(GString) text = g_string_new(cell->message);
    const char *name;
    json_t *value;
    json_object_foreach(cell->metrics, name, value) {
        if (json_is_number(value))
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", sl_metric_column(name),
                                   sl_whole_or_rounded(json_number_value(value)).text);
    }
    const char *const slots = sl_default_slots_behind_loss(cell);
    if (*slots)
        g_string_append_printf(text, "%sused the default %s", text->len ? "; " : "", slots);
    if (*sl_cell_warnings(cell))
        g_string_append_printf(text, "%swarning: %s", text->len ? "; " : "", sl_cell_warnings(cell));
    return g_intern_string(text->str);
}

bool sl_add_table_unless_empty(sl_node *parent, sl_table *table)
{
    if (table->rows->len == 0) {
        sl_table_free(table);
        return false;
    }
    sl_add_table(parent, table);
    return true;
}

const char *sl_format_cell_value(const sl_cell *cell, const char *column)
{
    const sl_field field = sl_column_field(column);
    if (field < SL_FIELD_COUNT) {
        const double value = cell->result[field];
        const bool is_heap = field == SL_BYTES_PER_OP || field == SL_PEAK_HEAP_BYTES ||
                             field == SL_PEAK_LIVE_BYTES || field == SL_COMPARED_PEAK_BYTES ||
                             field == SL_RETAINED_BYTES;
        const bool is_modelled = is_heap && sl_cell_memory_is_modelled(cell) && !isnan(value);
        return sl_intern_printf("%s%s", sl_field_digits(field, value).text,
                                is_modelled ? SL_MODELLED_MARK : "");
    }
    if (g_str_equal(column, "verdict"))
        return sl_verdict_word(cell->verdict, cell->strategy == cell->group->baseline);
    return g_intern_string(sl_whole_or_rounded(sl_metric_in_column(cell, column)).text);
}

/* Adds a row for each cell, under a subheading of the group's settings. The subheading also names the group's
 * baseline (the strategy that ratios are against) if the table's title names a different one. */
static void add_group_rows(sl_table *table, const sl_group *group, const char *title_baseline,
                           const GPtrArray *columns, sl_view view)
{
    g_autofree char *settings = sl_format_own_settings(group, NULL);
    g_autofree char *block =
        g_strjoin(", against ", settings, group->baseline == title_baseline ? NULL : group->baseline, NULL);
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        const bool ok = cell->status == SL_CELL_OK;
        sl_table_add_row(table, block, cell->strategy);
        for (guint c = 0; ok && c < columns->len; c++)
            sl_table_add_value(table, sl_format_cell_value(cell, columns->pdata[c]));
        /* A user who chose the columns does not get the other metrics in a note. */
        sl_table_set_note(table, ok && view.columns ? "" : sl_cell_note(cell));
    }
}

GPtrArray *sl_partition_into_tables(const GPtrArray *groups, sl_view view)
{
    return view.pivot ? sl_partition_for_pivot(groups) : sl_partition_by_scenario(groups);
}

sl_table *sl_tabulate_cells(const sl_results *results, const GPtrArray *groups, sl_view view)
{
    if (view.pivot)
        return sl_pivot_cells(results, groups, view);
    const sl_group *const first = groups->pdata[0];
    g_autofree char *scenario = sl_scenario_label(first, sl_has_several_hosts(results->groups));
    g_autofree char *title = g_strjoin(", against ", scenario, first->baseline, NULL);
    g_autoptr(GPtrArray) columns = sl_columns_for_groups(groups, view);
    sl_table *const table = sl_table_new(SL_TABLE_OF_CELLS, title, "case");
    sl_table_add_columns(table, "strategy", NULL);
    for (guint c = 0; c < columns->len; c++) {
        const sl_field field = sl_column_field(columns->pdata[c]);
        const char *const heading = field < SL_FIELD_COUNT ? sl_fields[field].heading : NULL;
        sl_table_add_columns(table, heading ? heading : columns->pdata[c], NULL);
    }
    for (guint i = 0; i < groups->len; i++)
        add_group_rows(table, groups->pdata[i], first->baseline, columns, view);
    return table;
}

/* Returns the note for a row of averages: why it has no averages, or else where its worst time occurred. */
static const char *summary_note(const sl_score *score, bool shows_worst)
{
    if (score->groups == 0)
        return "the baseline has no time";
    if (score->lacking > 0)
        return sl_intern_printf("no time in %u of %u case%s", score->lacking, score->groups,
                                sl_plural(score->groups));
    if (!shows_worst || !score->worst_group || score->strategy == score->worst_group->baseline ||
        score->groups == 1)
        return "";
    g_autofree char *label = sl_group_label(score->worst_group);
    return sl_intern_printf("at %s", label);
}

const char *sl_format_score_value(const sl_score *score, const char *column)
{
    const bool is_low = g_str_equal(column, "time_low");
    if (is_low || g_str_equal(column, "time_high"))
        return g_intern_string(sl_rounded(is_low ? score->time_low : score->time_high).text);
    for (sl_measure measure = 0; measure < SL_MEASURE_COUNT; measure++) {
        const bool is_mean = g_str_equal(column, sl_measures[measure].mean);
        if (!is_mean && !g_str_equal(column, sl_measures[measure].worst))
            continue;
        const double value = is_mean ? score->mean[measure] : score->worst[measure];
        /* Only memory can be modelled, and only the measures of memory have a name in `zeros`. */
        const bool modelled = score->modelled && sl_measures[measure].zeros && !isnan(value);
        return sl_intern_printf("%s%s%s", sl_rounded(value).text, modelled ? SL_MODELLED_MARK : "",
                                score->zeros[measure] ? SL_INCOMPLETE_MARK : "");
    }
    g_return_val_if_reached("-");
}

sl_table *sl_tabulate_summary(const sl_results *results, const sl_summary *summary, sl_view view)
{
    if (view.pivot)
        return sl_pivot_summary(results, summary, view);
    g_autofree char *settings = sl_format_common_settings(summary->first);
    const char *const title = sl_intern_printf("summary%s against %s", settings, summary->first->baseline);
    g_autoptr(GPtrArray) columns = sl_columns_to_show(view);
    sl_table *const table = sl_table_new(SL_TABLE_OF_CELLS, title, "workload");
    sl_table_add_columns(table, "strategy", NULL);
    for (guint c = 0; c < columns->len; c++)
        sl_table_add_columns(table, columns->pdata[c], NULL);
    for (guint i = 0; i < summary->scores->len; i++) {
        const sl_score *const score = &g_array_index(summary->scores, sl_score, i);
        sl_table_add_row(table, score->row, score->strategy);
        for (guint c = 0; c < columns->len; c++)
            sl_table_add_value(table, sl_format_score_value(score, columns->pdata[c]));
        sl_table_set_note(table,
                          summary_note(score, sl_names_have(columns, sl_measures[SL_MEASURE_TIME].worst)));
    }
    return table;
}

void sl_add_result_tables(sl_node *parent, const sl_report *report)
{
    const sl_results *const results = report->results;
    const sl_view view = report->view;
    g_autoptr(GPtrArray) sets =
        view.summary ? sl_compute_summaries(results) : sl_partition_into_tables(results->groups, view);
    for (guint i = 0; i < sets->len; i++)
        sl_add_table(parent, view.summary ? sl_tabulate_summary(results, sets->pdata[i], view)
                                          : sl_tabulate_cells(results, sets->pdata[i], view));
    const char *const key = sl_explain_columns(results->groups, view);
    if (sets->len == 0)
        sl_add_text(parent, SL_NODE_PARAGRAPH, "There are no results.");
    else if (*key)
        sl_add_labelled_text(parent, SL_NODE_ASIDE, "Key", "%s", key);
}
