/* Builds the tables of how long single calls took, for a run with --latency. A group is one workload with one
 * set of parameters, and has a cell of results for each strategy (string implementation). A default stands in
 * for an optional function that a strategy lacks. */
#include <math.h>

#include "analysis/partition.h"
#include "report/model/report.h"

enum { MAX_BRIEF_WORKLOADS = 4 };

/* `first` is the field of the median, which p99, p99.9 and the maximum follow. */
static void add_percentiles(sl_table *table, const sl_cell *cell, sl_field first)
{
    for (sl_field field = first; field <= first + SL_CALL_MAX_NS - SL_CALL_P50_NS; field++)
        sl_table_add_time(table, cell->result[field]);
}

/* Returns the group's cell with the highest p99.9, or NULL if no cell's calls were timed. */
static const sl_cell *find_longest_tail(const sl_group *group)
{
    const sl_cell *longest = NULL;
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        if (cell->result[SL_CALL_P999_NS] > (longest ? longest->result[SL_CALL_P999_NS] : -1))
            longest = cell;
    }
    return longest;
}

static void add_group_rows(sl_table *table, const sl_group *group, const sl_cell *any_timed_cell)
{
    g_autofree char *label = sl_group_label(group);
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        if (isnan(cell->result[SL_CALL_MAX_NS]))
            continue;
        sl_table_add_row(table, label, cell->strategy);
        add_percentiles(table, cell, SL_CALL_P50_NS);
        sl_table_add_number(table, sl_whole(cell->result[SL_CALLS_TIMED]).text, cell->result[SL_CALLS_TIMED],
                            NULL);
        if (cell->default_slots && *cell->default_slots)
            sl_table_set_note(
                table, sl_intern_printf("defaults (%s) count as the calls they make", cell->default_slots));
    }
    sl_table_add_row(table, label, NULL);
    sl_table_add_value(table, "nothing");
    add_percentiles(table, any_timed_cell, SL_EMPTY_CALL_P50_NS);
}

sl_table *sl_tabulate_latency(const GPtrArray *groups)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_CELLS, "The time of one call", "case");
    sl_table_add_columns(table, "strategy", "median", "p99", "p99.9", "maximum", "calls", NULL);
    for (guint i = 0; i < groups->len; i++) {
        const sl_cell *const timed = find_longest_tail(groups->pdata[i]);
        if (timed)
            add_group_rows(table, groups->pdata[i], timed);
    }
    sl_table_add_to_key(
        table, "99% of the calls took no longer than p99. The row for nothing times empty calls. Its "
               "median is the timer's cost, which every time includes, and its tail is the machine's own "
               "pauses. A maximum near that row's may be one of those pauses.");
    return table;
}

/* Returns the group with the highest p99.9 of each workload. */
static GPtrArray *choose_groups_with_longest_tails(const GPtrArray *groups)
{
    GPtrArray *const chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(groups);
    for (guint w = 0; w < workloads->len; w++) {
        const GPtrArray *const of_workload = workloads->pdata[w];
        const sl_cell *longest = NULL;
        for (guint i = 0; i < of_workload->len; i++) {
            const sl_cell *const cell = find_longest_tail(of_workload->pdata[i]);
            if (cell && (!longest || cell->result[SL_CALL_P999_NS] > longest->result[SL_CALL_P999_NS]))
                longest = cell;
        }
        if (longest && chosen->len < MAX_BRIEF_WORKLOADS)
            g_ptr_array_add(chosen, (sl_group *)longest->group);
    }
    return chosen;
}

void sl_add_latency(sl_node *parent, const sl_report *report)
{
    GPtrArray *const all = report->results->groups;
    g_autoptr(GPtrArray) groups = report->is_brief && all->len > MAX_BRIEF_WORKLOADS
                                      ? choose_groups_with_longest_tails(all)
                                      : g_ptr_array_ref(all);
    if (!sl_add_table_unless_empty(parent, sl_tabulate_latency(groups)))
        return;
    if (groups != all)
        sl_add_text(parent, SL_NODE_PARAGRAPH,
                    "Only the case with the highest p99.9 is shown, for each of up to %d workloads; 'strlab "
                    "report' has the rest.",
                    MAX_BRIEF_WORKLOADS);
}
