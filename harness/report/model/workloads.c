/* Builds the HTML page's section for each workload: the fastest strategies (string implementations) beside
 * the main figures, and then, hidden until clicked, the other figures, every measurement, and every pair of
 * strategies. A group is the workload with one set of parameters, and has a cell of results for each
 * strategy. */
#include <math.h>

#include "analysis/partition.h"
#include "analysis/ranking.h"
#include "report/model/leaders.h"

enum { MAX_PAIRED_STRATEGIES = 24 };

static const struct {
    sl_field field;
    const char *heading;
} count_columns[] = {
    {SL_ALLOCS_PER_OP, "allocations"},      {SL_BYTES_PER_OP, "allocated (B)"},
    {SL_COPIED_BYTES_PER_OP, "copied (B)"}, {SL_ATOMICS_PER_OP, "atomics"},
    {SL_PEAK_HEAP_BYTES, "peak heap (B)"},  {SL_PEAK_LIVE_BYTES, "peak live (B)"},
    {SL_RETAINED_BYTES, "retained (B)"},
};

guint sl_add_figures(sl_node *parent, const sl_report *report, sl_figure_place place)
{
    sl_node *const figures = sl_add_node(parent, SL_NODE_FIGURES, NULL);
    for (guint i = 0; report->figures && i < report->figures->len; i++) {
        const sl_figure_place candidate = g_array_index(report->figures, sl_figure_place, i);
        if (candidate.workload == place.workload && candidate.is_of_knob == place.is_of_knob &&
            candidate.is_main == place.is_main)
            sl_add_node(figures, SL_NODE_FIGURE, NULL)->figure = i;
    }
    return figures->children->len;
}

void sl_add_folded_figures(sl_node *parent, const sl_report *report, sl_figure_place place)
{
    sl_node *const fold = sl_add_node(parent, SL_NODE_FOLD, NULL);
    const guint count = sl_add_figures(fold, report, place);
    fold->label = sl_intern_printf("%u more figure%s of time and memory", count, sl_plural(count));
    if (count == 0)
        g_ptr_array_remove(parent->children, fold);
}

static char *describe_group(const sl_group *group, bool name_host)
{
    g_autofree char *label = sl_group_label(group);
    return g_strconcat(label, name_host ? " on " : NULL, group->host, NULL);
}

static void add_time_and_counts(sl_table *table, const sl_cell *cell)
{
    const double *const values = cell->result;
    const char *const interval = sl_intern_printf("%s – %s", sl_rounded_time(values[SL_PAIRED_NS_LOW]).text,
                                                  sl_rounded_time(values[SL_PAIRED_NS_HIGH]).text);
    sl_table_add_value(table, sl_intern_printf("%s%s%s", sl_rounded_time(values[SL_PAIRED_NS_PER_OP]).text,
                                               sl_cell_memory_is_modelled(cell) ? SL_MODELLED_MARK : "",
                                               cell->ratio_moves ? " " SL_UNSTABLE_MARK : ""));
    sl_table_add_value(table, isnan(values[SL_PAIRED_NS_LOW]) ? "-" : interval);
    for (size_t i = 0; i < G_N_ELEMENTS(count_columns); i++)
        sl_table_add_value(table,
                           sl_field_digits(count_columns[i].field, values[count_columns[i].field]).text);
}

static sl_table *tabulate_measurements(const GPtrArray *groups, bool name_host)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_CELLS, "", "group");
    sl_table_add_columns(table, "strategy", "paired time", "95% interval", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(count_columns); i++)
        sl_table_add_columns(table, count_columns[i].heading, NULL);
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        g_autofree char *block = describe_group(cell->group, name_host);
        sl_table_add_row(table, block, cell->strategy);
        if (cell->status == SL_CELL_OK)
            add_time_and_counts(table, cell);
        sl_table_set_note(table, sl_cell_note(cell));
    }
    return table;
}

/* Returns a table with a triangle for each group: each strategy's time over each earlier strategy's. */
static sl_table *tabulate_pairwise_ratios(const GPtrArray *groups, const GPtrArray *strategies,
                                          bool name_host)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_PAIRS, "", "group");
    sl_table_add_columns(table, "strategy", NULL);
    for (guint column = 0; column + 1 < strategies->len; column++)
        sl_table_add_columns(table, sl_intern_printf("over %s", (const char *)strategies->pdata[column]),
                             NULL);
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        g_autofree char *block = describe_group(group, name_host);
        for (guint row = 1; row < strategies->len; row++) {
            if (!sl_timed_cell(group, strategies->pdata[row]))
                continue;
            sl_table_add_row(table, block, strategies->pdata[row]);
            for (guint column = 0; column < row; column++)
                sl_table_add_ratio(table, sl_ratio_between_strategies(group, strategies->pdata[row],
                                                                      strategies->pdata[column]));
        }
    }
    return table;
}

/* Adds a table and the text that explains it, hidden until `title` is clicked. Takes ownership of the table,
 * and adds nothing if the table has no rows. */
static void add_folded_table(sl_node *parent, const char *title, sl_table *table, const char *key)
{
    if (table->rows->len == 0) {
        sl_table_free(table);
        return;
    }
    sl_node *const fold = sl_add_node(parent, SL_NODE_FOLD, title);
    sl_add_text(fold, SL_NODE_ASIDE, "%s", key);
    sl_add_table(fold, table);
}

static void add_pairwise_ratios(sl_node *section, const GPtrArray *groups, bool name_host)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    if (strategies->len > MAX_PAIRED_STRATEGIES) {
        sl_node *const hint =
            sl_add_text(section, SL_NODE_ASIDE, "For a table of pairs, choose up to %d strategies with ",
                        MAX_PAIRED_STRATEGIES);
        sl_add_text(hint, SL_NODE_CODE, "strlab plot -s");
        sl_append_text(hint, ".");
        return;
    }
    add_folded_table(
        section, "Every pair of strategies", tabulate_pairwise_ratios(groups, strategies, name_host),
        "The row's time over the column's, with a 95% interval that holds for all pairs at "
        "once. " SL_RATIO_KEY " Each is the median of that pair's own rounds, so unless one of them is the "
        "baseline it may differ a little from the quotient of their times.");
}

/* Appends the settings that all the groups share, such as "count=1000 read=all", leaving out the defaults. */
static void append_shared_settings(sl_node *node, const GPtrArray *groups)
{
    const sl_group *const first = groups->pdata[0];
    for (guint i = 0; i < first->params->len; i++) {
        const sl_setting *const setting = &g_array_index(first->params, sl_setting, i);
        if (!sl_setting_is_default(first, setting) && !sl_setting_varies(groups, setting))
            sl_append_text(node, "%s%s=%s", node->text->len ? " " : "", setting->name, setting->value);
    }
}

static void add_workload_section(sl_node *parent, const sl_report *report, const GPtrArray *groups)
{
    const char *const workload = ((const sl_group *)groups->pdata[0])->workload;
    const char *const operation = sl_manifest_find_workload(report->results->manifest, workload)->operation;
    sl_node *const section = sl_add_anchored_text(parent, SL_NODE_SECTION, sl_workload_anchor(workload), "");
    sl_node *const header = sl_add_node(section, SL_NODE_HEADER, workload);
    sl_add_text(header, SL_NODE_PARAGRAPH, "%s", operation ? operation : "");
    append_shared_settings(sl_add_node(header, SL_NODE_CODE, NULL), groups);

    sl_node *const answer = sl_add_node(section, SL_NODE_SIDE_BY_SIDE, NULL);
    sl_add_table(answer, sl_tabulate_leaders(report, groups));
    sl_add_figures(answer, report, (sl_figure_place){.workload = workload, .is_main = true});
    sl_add_folded_figures(section, report, (sl_figure_place){.workload = workload});

    const bool name_host = sl_has_several_hosts(report->results->groups);
    add_folded_table(section, "Every measurement", tabulate_measurements(groups, name_host),
                     "Time and counts are for one operation. Paired time is the baseline's median time "
                     "multiplied by the ratio to it. Peak heap is the most held at once, peak live the same "
                     "without garbage, and retained what is held at the end.");
    add_folded_table(section, "The time of one call", sl_tabulate_latency(groups), sl_explain_latency());
    add_folded_table(section, "Memory over time", sl_tabulate_resident_memory(groups),
                     sl_explain_resident_memory());
    add_pairwise_ratios(section, groups, name_host);
}

void sl_add_workload_sections(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(report->results->groups);
    for (guint i = 0; i < workloads->len; i++)
        add_workload_section(parent, report, workloads->pdata[i]);
}
