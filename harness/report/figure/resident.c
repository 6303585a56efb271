/* Adds the figures of live and resident memory over time, for workloads such as `churn`. A figure shows a
 * sweep: the groups of results that differ only in allocator. It has a panel for each allocator, and in that
 * two curves for each strategy (string implementation). */
#include <math.h>

#include "analysis/series.h"
#include "report/figure/kinds.h"

enum { PANEL_HEIGHT_ON_PAGE = 170 };

/* Returns the name of the x axis of the sweep's memory series, or NULL if it has no such series. */
static const char *find_x_name(const sl_sweep *sweep)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(sweep->groups);
    const char *name = NULL;
    for (guint i = 0; !name && i < cells->len; i++)
        name = sl_find_memory_series(cells->pdata[i]).x_name;
    return name;
}

/* The two series come from two processes that made the same calls, so their points match one to one. */
static void write_memory(sl_figure *figure, guint panel, const sl_cell *cell)
{
    const sl_memory_series memory = sl_find_memory_series(cell);
    if (!memory.resident)
        sl_figure_add_row(figure, (const double[]){panel, NAN, NAN, NAN}, 4);
    for (size_t i = 0; i < json_array_size(memory.resident); i++) {
        const sl_series_xy resident = sl_series_point(memory.resident, i),
                           live = sl_series_point(memory.live, i);
        const double row[] = {panel, resident.x, live.x == resident.x ? live.y : NAN, resident.y};
        sl_figure_add_row(figure, row, G_N_ELEMENTS(row));
    }
}

static void add_memory_figure(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep,
                              const char *x_name)
{
    sl_figure *const figure = sl_add_sweep_figure(list, kind, sweep);
    figure->is_main = true;
    figure->page_size.height += sweep->groups->len * PANEL_HEIGHT_ON_PAGE;
    sl_figure_set_strategies(figure, list->results, sweep->strategies, sweep->groups);
    sl_figure_set_axis_title(figure, "x_title", list->results, x_name);
    g_autoptr(GPtrArray) allocators = g_ptr_array_new();
    for (guint g = 0; g < sweep->groups->len; g++)
        g_ptr_array_add(allocators, (gpointer)sl_group_param(sweep->groups->pdata[g], sweep->x));
    sl_figure_set_text_array(figure, "allocator", allocators);
    sl_figure_set_columns(figure, "panel x live_bytes resident_bytes");
    for (guint s = 0; s < sweep->strategies->len; s++) {
        sl_figure_start_block(figure, sweep->strategies, s);
        for (guint g = 0; g < sweep->groups->len; g++) {
            g_string_append(figure->data, g > 0 ? "\n" : "");
            write_memory(figure, g + 1, sl_shown_cell(sweep->groups->pdata[g], sweep->strategies->pdata[s]));
        }
    }
}

void sl_add_resident_memory_figures(sl_figure_list *list, const sl_figure_kind *kind,
                                    const sl_sweep *whole_workload)
{
    g_autoptr(GPtrArray) sweeps = sl_find_sweeps(whole_workload->workload_groups, "allocator", NULL);
    for (guint s = 0; s < sweeps->len; s++) {
        const char *const x_name = find_x_name(sweeps->pdata[s]);
        if (x_name)
            add_memory_figure(list, kind, sweeps->pdata[s], x_name);
    }
}
