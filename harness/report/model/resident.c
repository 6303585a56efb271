/* Builds the table of live and resident memory, for workloads that report their memory over time, such as
 * `churn`. A cell holds the results of one strategy (string implementation) on one workload with one set of
 * parameters, and a series is an array of [x, y] points among its metrics (extra results). */
#include <math.h>

#include "analysis/partition.h"
#include "analysis/series.h"
#include "report/model/report.h"

enum { MAX_BRIEF_WORKLOADS = 4, MAX_BRIEF_ROWS = 48 };

#define MIB (1024.0 * 1024.0)

static double highest_y(const json_t *series)
{
    double highest = NAN;
    for (size_t i = 0; i < json_array_size(series); i++)
        highest = fmax(highest, sl_series_point(series, i).y);
    return highest;
}

static double last_y(const json_t *series)
{
    return series ? sl_series_point(series, json_array_size(series) - 1).y : NAN;
}

static void add_row(sl_table *table, const sl_cell *cell, sl_memory_series memory)
{
    g_autofree char *label = sl_group_label(cell->group);
    const double live = last_y(memory.live), resident = last_y(memory.resident);
    /* Small strings may fit in pages that were resident already, so a small heap gets no ratio. */
    const double most_resident = highest_y(memory.resident),
                 ratio = most_resident < MIB ? NAN : resident / live;
    const double values[] = {highest_y(memory.live) / MIB, most_resident / MIB, live / MIB, resident / MIB,
                             ratio};
    sl_table_add_row(table, label, cell->strategy);
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++)
        sl_table_add_number(table, sl_rounded(values[i]).text, values[i], NULL);
    if (sl_cell_memory_is_modelled(cell))
        sl_table_set_note(table, "a model, on its own heap");
}

sl_table *sl_tabulate_resident_memory(const GPtrArray *groups)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_CELLS, "Memory over time, in MiB", "case");
    sl_table_add_columns(table, "strategy", "most live", "most resident", "live at end", "resident at end",
                         "ratio at end", NULL);
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_memory_series memory = sl_find_memory_series(cells->pdata[i]);
        if (memory.resident)
            add_row(table, cells->pdata[i], memory);
    }
    sl_table_add_to_key(
        table, "Live memory holds strings. Resident memory is what the process has from the system for "
               "them. The gap is fragmentation, free memory that the allocator keeps, and any garbage.");
    return table;
}

/* The summary at the end of a run has this table only if the run is small. */
void sl_add_resident_memory(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(report->results->groups);
    g_autoptr(sl_table) table = sl_tabulate_resident_memory(report->results->groups);
    if (!report->is_brief || (workloads->len <= MAX_BRIEF_WORKLOADS && table->rows->len <= MAX_BRIEF_ROWS))
        sl_add_table_unless_empty(parent, g_steal_pointer(&table));
}
