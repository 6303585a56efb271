/* Adds figures of the series that a workload (a benchmark) reports among its metrics (extra results). A
 * series is an array of [x, y] points with a name such as "capacity by length". A sweep here is the groups of
 * results that differ only in length, and a group has a cell for each string implementation. */
#include <math.h>

#include "analysis/series.h"
#include "report/figure/kinds.h"

#define SEPARATOR " by "
/* Lengths this far apart look like a smooth curve on a log axis. */
#define SMOOTH_STEP 1.08

/* A workload reports a capacity only at the lengths where it changes. The figure also shows the unused share
 * of the capacity, which changes at every length, so this adds points between two reported lengths. */
static void add_points_within_step(sl_figure *figure, double length, double capacity, double next_length)
{
    const double end = MIN(next_length - 1, capacity);
    while (length >= 0 && length < end) {
        length = MIN(floor(length * SMOOTH_STEP) + 1, end);
        sl_figure_add_row(figure, (const double[]){length, capacity}, 2);
    }
}

static bool is_capacity(const char *metric)
{
    return g_str_has_prefix(metric, "capacity" SEPARATOR);
}

static void write_series(sl_figure *figure, const sl_cell *cell, const char *metric)
{
    const json_t *const series = sl_find_series(cell, metric);
    if (!series)
        sl_figure_add_row(figure, (const double[]){NAN, NAN}, 2);
    for (size_t i = 0; i < json_array_size(series); i++) {
        const sl_series_xy point = sl_series_point(series, i);
        sl_figure_add_row(figure, (const double[]){point.x, point.y}, 2);
        if (is_capacity(metric) && i + 1 < json_array_size(series))
            add_points_within_step(figure, point.x, point.y, sl_series_point(series, i + 1).x);
    }
}

static void add_series_figure(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep,
                              const sl_group *group, const char *metric)
{
    g_auto(GStrv) axes = g_strsplit(metric, SEPARATOR, 2);
    g_autofree char *name = g_strdelimit(g_strdup(metric), " ", '-');
    sl_figure *const figure = sl_add_named_sweep_figure(list, kind, sweep, name, metric);
    /* The figure shows only one of the sweep's lengths, so the subtitle says which. */
    if (sweep->x) {
        g_autofree char *rest = figure->subtitle;
        figure->subtitle =
            g_strdup_printf("%s=%s%s%s", sweep->x, sl_group_param(group, sweep->x), *rest ? ", " : "", rest);
    }
    g_autoptr(sl_sweep) single = sl_sweep_of_group(sweep, group);
    sl_figure_set_strategies(figure, list->results, single->strategies, single->groups);
    sl_figure_set_axis_title(figure, "x_title", list->results, axes[1]);
    sl_script_set_text(figure->variables, "y_title", axes[0]);
    sl_figure_set_columns(figure, "x y");
    for (guint s = 0; s < single->strategies->len; s++) {
        sl_figure_start_block(figure, single->strategies, s);
        write_series(figure, sl_shown_cell(group, single->strategies->pdata[s]), metric);
    }
}

/* Adds a figure for each of the group's series whose name is not yet in `drawn`. The kind "capacity" takes
 * only the series of capacity, and the other kind takes the rest. Live and resident memory have
 * their own figure. */
static void add_undrawn_series(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep,
                               const sl_group *group, GHashTable *drawn)
{
    const bool of_capacity = g_str_equal(kind->name, "capacity");
    for (guint c = 0; c < group->cells->len; c++) {
        const sl_cell *const cell = group->cells->pdata[c];
        const sl_memory_series memory = sl_find_memory_series(cell);
        const char *metric;
        json_t *value;
        json_object_foreach(cell->metrics, metric, value) {
            if (strstr(metric, SEPARATOR) && is_capacity(metric) == of_capacity && value != memory.live &&
                value != memory.resident && sl_find_series(cell, metric) &&
                g_hash_table_add(drawn, (gpointer)metric))
                add_series_figure(list, kind, sweep, group, metric);
        }
    }
}

void sl_add_series(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *whole_workload)
{
    g_autoptr(GPtrArray) sweeps = sl_find_sweeps(whole_workload->workload_groups, "length", NULL);
    for (guint s = 0; s < sweeps->len; s++) {
        const sl_sweep *const sweep = sweeps->pdata[s];
        g_autoptr(GHashTable) drawn = g_hash_table_new(g_str_hash, g_str_equal);
        /* Prefer the longest single length that has the series, and only then a range such as 0..64. */
        for (guint g = sweep->groups->len; g-- > 0;)
            if (!isnan(sl_group_length(sweep->groups->pdata[g])))
                add_undrawn_series(list, kind, sweep, sweep->groups->pdata[g], drawn);
        for (guint g = sweep->groups->len; g-- > 0;)
            add_undrawn_series(list, kind, sweep, sweep->groups->pdata[g], drawn);
    }
}
