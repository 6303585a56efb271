/* Builds the tables that have a column for each strategy (string implementation). A row is a group (one
 * workload with one set of parameters) or, in a summary, an average of groups. A field is a kind of result,
 * such as `ratio`. Each field that the user chose gets its own block of rows, so more fields make the table
 * longer and not wider:
 *
 *     length  eager    sso
 *    time per op in ns, paired with eager
 *          8   12.3   2.76
 *       1000   45.3  48.1
 *    peak heap in bytes
 *          8     40     24
 *       1000  1,032  1,032
 */
#include "report/model/pivot.h"

#include <math.h>
#include <string.h>

#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/report.h"

static const double ns_per_ms = 1e6;

/* A table that is being built, and what it is built from. */
typedef struct pivot_source {
    const sl_results *results;
    const sl_summary *summary; /* NULL in a table of single cells */
    const GPtrArray *groups;   /* all that the table covers */
    const GPtrArray *rows;     /* a group for each row; in a summary, the row's first, or NULL for overall */
    const GPtrArray *params;   /* the parameters that get a column */
    GPtrArray *strategies, *fields;
    bool has_workload_column, has_bound_column;
    sl_table *table;
} pivot_source;

/* Lists the strategies in the order in which the user named them, or else in the order of the run. */
static GPtrArray *list_strategies(const GPtrArray *groups, const GPtrArray *named)
{
    g_autoptr(GPtrArray) present = sl_strategies_of(groups);
    GPtrArray *const ordered = g_ptr_array_new();
    for (guint i = 0; named && i < named->len; i++)
        sl_names_add(ordered, sl_match_choice(present, named->pdata[i], "strategy", "", NULL));
    for (guint i = 0; i < present->len; i++)
        sl_names_add(ordered, present->pdata[i]);
    return ordered;
}

/* The ends of an interval go in rows directly below their value. This returns the chosen field below which
 * `field` goes, as `ratio` for ratio_low, or else `field` itself. */
static const char *find_leading_field(const pivot_source *pivot, const char *field)
{
    const bool is_metric = !pivot->summary && sl_column_field(field) == SL_FIELD_COUNT;
    for (guint i = 0; !is_metric && i < pivot->fields->len; i++)
        if (sl_name_bound(field, pivot->fields->pdata[i]))
            return pivot->fields->pdata[i];
    return field;
}

/* Returns "ms" if every time of this field is a millisecond or more, as for whole programs, and otherwise
 * "ns". Returns NULL if the field is not a time. */
static const char *choose_time_unit(const pivot_source *pivot, const char *name)
{
    const sl_field field = sl_column_field(name);
    if (field == SL_FIELD_COUNT || sl_fields[field].quantity != SL_QUANTITY_NS)
        return NULL;
    g_autoptr(GPtrArray) cells = sl_cells_of(pivot->groups);
    double least = NAN;
    for (guint i = 0; i < cells->len; i++)
        least = fmin(least, ((const sl_cell *)cells->pdata[i])->result[field]);
    return least >= ns_per_ms ? "ms" : "ns";
}

static const char *describe_block(const pivot_source *pivot, const char *field)
{
    const sl_group *const first = pivot->groups->pdata[0];
    return sl_describe_field(field, pivot->summary != NULL, choose_time_unit(pivot, field), first->baseline);
}

static void add_number(sl_table *table, const char *text)
{
    sl_table_add_value(table, text);
    if (g_str_equal(text, "-") || g_str_equal(text, "-" SL_INCOMPLETE_MARK))
        sl_table_add_to_key(table, "A dash is a value that was not measured or cannot be computed.");
    if (strstr(text, SL_INCOMPLETE_MARK))
        sl_table_add_to_key(table, "The mark " SL_INCOMPLETE_MARK
                                   " means that sets of parameters were left out, in which only one of the "
                                   "strategy and the baseline held no bytes.");
}

static void add_cell(sl_table *table, const sl_cell *cell, const char *field, bool in_ms)
{
    if (!cell)
        add_number(table, "-");
    else if (cell->status != SL_CELL_OK)
        sl_table_add_footnoted(table, sl_cell_has_failed(cell) ? "failed" : "skipped",
                               sl_describe_status(cell));
    else if (in_ms)
        add_number(table, sl_rounded(cell->result[sl_column_field(field)] / ns_per_ms).text);
    else
        add_number(table, sl_format_cell_value(cell, field));
    if (cell && cell->status == SL_CELL_OK && isnan(cell->result[SL_RATIO]) &&
        sl_column_field(field) == SL_PAIRED_NS_PER_OP)
        sl_table_add_to_key(table, "Where the baseline has no time, each strategy shows its own median.");
}

/* A summary holds its scores row by row, with one for each strategy in every row. */
static void add_score(const pivot_source *pivot, guint row, const char *strategy, const char *field)
{
    const sl_score *score = &g_array_index(pivot->summary->scores, sl_score, row * pivot->strategies->len);
    while (score->strategy != strategy)
        score++;
    if (score->groups == 0)
        sl_table_add_footnoted(pivot->table, "none", "The baseline has no time.");
    else if (score->lacking > 0)
        sl_table_add_footnoted(
            pivot->table, "none",
            "For some of the row's parameters, the strategy failed, was skipped or was not run.");
    else
        add_number(pivot->table, sl_format_score_value(score, field));
}

static void add_row(const pivot_source *pivot, guint row, const char *block, const char *field, bool in_ms)
{
    const sl_group *const group = pivot->rows->pdata[row];
    const char *const bound = sl_name_bound(field, find_leading_field(pivot, field));
    sl_table_add_row(pivot->table, block, NULL);
    if (!group && !bound)
        sl_table_mark_total(pivot->table);
    if (pivot->has_workload_column)
        sl_table_add_value(pivot->table, group ? group->workload : "overall");
    for (guint i = 0; i < pivot->params->len; i++) {
        const char *const value = group ? sl_group_param(group, pivot->params->pdata[i]) : "";
        sl_table_add_value(pivot->table, value ? value : "n/a");
    }
    if (pivot->has_bound_column)
        sl_table_add_value(pivot->table, bound ? bound : "");
    for (guint i = 0; i < pivot->strategies->len; i++) {
        const char *const strategy = pivot->strategies->pdata[i];
        if (pivot->summary)
            add_score(pivot, row, strategy, field);
        else
            add_cell(pivot->table, sl_shown_cell(group, strategy), field, in_ms);
    }
}

/* Adds the rows of one field under the subheading `block`, each followed by any chosen ends of its
 * interval. */
static void add_block(const pivot_source *pivot, const char *block, const char *field)
{
    const bool in_ms = g_strcmp0(choose_time_unit(pivot, field), "ms") == 0;
    for (guint row = 0; row < pivot->rows->len; row++) {
        add_row(pivot, row, block, field, in_ms);
        for (guint i = 0; i < pivot->fields->len; i++) {
            const char *const other = pivot->fields->pdata[i];
            if (other != field && find_leading_field(pivot, other) == field)
                add_row(pivot, row, block, other, in_ms);
        }
    }
}

/* Builds the table that the first five members of `pivot` describe. Its title starts with `subject`. */
static sl_table *build_table(pivot_source pivot, const char *subject, sl_view view)
{
    const char *const workload = pivot.summary ? NULL : ((const sl_group *)pivot.groups->pdata[0])->workload;
    g_autoptr(GPtrArray) strategies = list_strategies(pivot.groups, view.strategies);
    g_autoptr(GPtrArray) fields = sl_columns_to_show(view), leading = g_ptr_array_new();
    pivot.strategies = strategies;
    pivot.fields = fields;
    for (guint i = 0; i < fields->len; i++)
        sl_names_add(leading, find_leading_field(&pivot, fields->pdata[i]));
    pivot.has_workload_column = pivot.summary || pivot.params->len == 0;
    pivot.has_bound_column = leading->len < fields->len;

    const bool has_blocks = leading->len > 1;
    const char *const title =
        has_blocks ? subject : sl_intern_printf("%s: %s", subject, describe_block(&pivot, leading->pdata[0]));
    sl_table *const table = pivot.table = sl_table_new(SL_TABLE_PIVOTED, title, "quantity");
    sl_explain_fields(table, pivot.results, workload, fields);
    if (pivot.has_workload_column)
        sl_table_add_label_column(table, "workload", false);
    for (guint i = 0; i < pivot.params->len; i++)
        sl_add_param_column(table, pivot.results, workload, pivot.params->pdata[i]);
    if (pivot.has_bound_column)
        sl_table_add_label_column(table, "", false);
    sl_add_strategy_columns(table, pivot.groups, strategies);

    for (guint i = 0; i < leading->len; i++)
        add_block(&pivot, has_blocks ? describe_block(&pivot, leading->pdata[i]) : "", leading->pdata[i]);
    sl_table_align_decimal_points(table);
    return table;
}

static char *table_key(const sl_group *group)
{
    return g_strjoin("\n", group->workload, group->baseline, group->host, NULL);
}

GPtrArray *sl_partition_for_pivot(const GPtrArray *groups)
{
    return sl_partition(groups, table_key);
}

sl_table *sl_pivot_cells(const sl_results *results, const GPtrArray *groups, sl_view view)
{
    const sl_group *const first = groups->pdata[0];
    const char *const host = sl_has_several_hosts(results->groups) ? first->host : NULL;
    g_autofree char *subject =
        g_strconcat(first->workload, sl_format_shared_settings(groups), host ? " on " : NULL, host, NULL);
    g_autoptr(GPtrArray) params = sl_list_varying_params(groups);
    return build_table((pivot_source){results, .groups = groups, .rows = groups, .params = params}, subject,
                       view);
}

/* Returns the groups that a summary averages. */
static GPtrArray *find_summarised_groups(const sl_results *results, const sl_summary *summary)
{
    g_autofree char *wanted = sl_format_common_settings(summary->first);
    GPtrArray *const groups = g_ptr_array_new();
    for (guint i = 0; i < results->groups->len; i++) {
        sl_group *const group = results->groups->pdata[i];
        g_autofree char *settings = sl_format_common_settings(group);
        if (group->baseline == summary->first->baseline && g_str_equal(settings, wanted))
            g_ptr_array_add(groups, group);
    }
    return groups;
}

/* Returns whether a parameter is part of what names a row of the summary, as `input` is. A row is an average
 * over the other parameters, such as `length`, so those get no column. */
static bool divides_summary_rows(const GPtrArray *rows, const char *param)
{
    for (guint i = 0; i < rows->len; i++) {
        const char *const value = sl_group_param(rows->pdata[i], param);
        g_autofree char *name = sl_format_workload_and_input(rows->pdata[i]);
        if (value && strstr(name, sl_intern_printf(" %s=%s", param, value)))
            return true;
    }
    return false;
}

sl_table *sl_pivot_summary(const sl_results *results, const sl_summary *summary, sl_view view)
{
    g_autoptr(GPtrArray) groups = find_summarised_groups(results, summary);
    g_autoptr(GPtrArray) sets = sl_partition(groups, sl_format_workload_and_input);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < sets->len; i++)
        g_ptr_array_add(rows, ((const GPtrArray *)sets->pdata[i])->pdata[0]);

    g_autoptr(GPtrArray) params = sl_list_varying_params(rows);
    for (guint i = params->len; i-- > 0;)
        if (!divides_summary_rows(rows, params->pdata[i]))
            g_ptr_array_remove_index(params, i);

    g_ptr_array_add(rows, NULL);
    return build_table((pivot_source){results, summary, groups, rows, .params = params},
                       sl_intern_printf("summary%s", sl_format_shared_settings(groups)), view);
}
