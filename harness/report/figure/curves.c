/* Adds the figures of results such as time or peak heap: curves against one parameter, and bar charts. A
 * figure shows a sweep, which has a group of results for each value of x. The figure's data file has a block
 * for each strategy (string implementation), with a row for each group. */
#include <math.h>

#include "analysis/estimates.h"
#include "report/figure/kinds.h"

/* Go builds a string of up to 32 bytes on the stack, so its time jumps at 33. The figure named "cliff" shows
 * the lengths within CLIFF_RADIUS of that jump. */
enum { CLIFF_LENGTH = 32, CLIFF_RADIUS = 16 };
enum { BAR_HEIGHT = 22, NARROW_BAR_HEIGHT = 16, PANEL_WIDTH = 180 }; /* in pixels */
enum { MOST_PANELS = 12 };

/* Returns the x value of the sweep's group at `index`, or NAN for a word or a range such as 0..64. */
static double x_value(const sl_results *results, const sl_sweep *sweep, guint index)
{
    if (!sweep->x || !sl_manifest_find_param(results->manifest, sweep->workload, sweep->x)->is_numeric)
        return NAN;
    return sl_value_as_number(sl_group_param(sweep->groups->pdata[index], sweep->x));
}

static double field_or_nan(const sl_cell *cell, sl_field field)
{
    return cell && cell->status == SL_CELL_OK ? cell->result[field] : NAN;
}

/* Writes one strategy's results in one group. `slot` is the group's position on the x axis, from 1. */
static void write_row(sl_figure *figure, const sl_data_columns *columns, guint slot, double x,
                      const sl_group *group, const char *strategy)
{
    const sl_cell *const cell = sl_shown_cell(group, strategy);
    const double divisor = columns->divided_by_count ? sl_value_as_number(sl_group_param(group, "count")) : 1;
    double row[3 + SL_FIELD_COUNT] = {slot, x};
    for (size_t c = 0; c < columns->count; c++)
        row[2 + c] = field_or_nan(cell, columns->fields[c]) / divisor;
    const sl_field last = columns->fields[columns->count - 1];
    const double own = field_or_nan(cell, last),
                 baseline = field_or_nan(sl_group_cell(group, group->baseline), last);
    row[2 + columns->count] = own == baseline ? 1 : own / baseline;
    sl_figure_add_row(figure, row, 2 + columns->count + columns->adds_over_baseline);
}

/* A figure of the peak heap also shows the live bytes, if any peak includes garbage. */
static bool shows_live_bytes(const sl_data_columns *columns, const sl_sweep *sweep)
{
    return columns->fields[1] == SL_PEAK_LIVE_BYTES && sl_any_cell(sweep->groups, sl_peak_has_garbage);
}

static void write_data(sl_figure *figure, const sl_results *results, const sl_sweep *sweep,
                       const sl_data_columns *columns)
{
    if (columns->adds_over_baseline)
        g_string_append_printf(figure->variables, "ratio_column = %zu; shows_live = %d\n", 3 + columns->count,
                               shows_live_bytes(columns, sweep));
    g_autoptr(GString) names = g_string_new("slot x");
    for (size_t c = 0; c < columns->count; c++)
        g_string_append_printf(names, " %s%s", sl_fields[columns->fields[c]].name,
                               columns->divided_by_count ? "_over_count" : "");
    sl_figure_set_columns(figure,
                          g_string_append(names, columns->adds_over_baseline ? " over_baseline" : "")->str);

    for (guint s = 0; s < sweep->strategies->len; s++) {
        sl_figure_start_block(figure, sweep->strategies, s);
        for (guint g = 0; g < sweep->groups->len; g++) {
            const sl_group *const group = sweep->groups->pdata[g];
            const double x = x_value(results, sweep, g);
            /* A blank line stops gnuplot from joining a word or a range to the point before it. */
            if (g > 0 && isnan(x))
                g_string_append_c(figure->data, '\n');
            write_row(figure, columns, g + 1, x, group, sweep->strategies->pdata[s]);
            if (sweep->x && isnan(x))
                sl_figure_comment_row(figure, sl_group_param(group, sweep->x));
        }
    }
}

static void set_x_axis(sl_figure *figure, const sl_results *results, const sl_sweep *sweep)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autofree double *values = g_new(double, sweep->groups->len);
    for (guint g = 0; g < sweep->groups->len; g++) {
        g_ptr_array_add(labels, (gpointer)sl_group_param(sweep->groups->pdata[g], sweep->x));
        values[g] = x_value(results, sweep, g);
    }
    sl_figure_set_axis_title(figure, "x_title", results, sweep->x);
    sl_figure_set_text_array(figure, "x_label", labels);
    sl_figure_set_number_array(figure, "x_value", values, labels->len);
}

/* Returns whether the sweep has what the columns need. Ratios need a strategy other than the baseline, by
 * which they are divided, and bytes per string need the parameter `count`. */
static bool can_fill_columns(const sl_data_columns *columns, const sl_sweep *sweep)
{
    if (columns->are_ratios)
        return sweep->strategies->len != 1 || sweep->strategies->pdata[0] != sl_sweep_baseline(sweep);
    return !columns->divided_by_count || sl_group_param(sweep->groups->pdata[0], "count");
}

static sl_figure *add_figure_against_x(sl_figure_list *list, const sl_figure_kind *kind,
                                       const sl_sweep *sweep)
{
    sl_figure *const figure = sl_add_sweep_figure(list, kind, sweep);
    if (!kind->key)
        sl_script_set_text(figure->variables, "key",
                           isnan(x_value(list->results, sweep, 0)) ? "markers" : "lines");
    if (kind->columns->are_ratios || kind->columns->adds_over_baseline)
        sl_script_set_text(figure->variables, "baseline", sl_sweep_baseline(sweep));
    sl_figure_set_strategies(figure, list->results, sweep->strategies, sweep->groups);
    set_x_axis(figure, list->results, sweep);
    if (kind->y_title)
        sl_script_set_text(figure->variables, "y_title", kind->y_title);
    write_data(figure, list->results, sweep, kind->columns);
    return figure;
}

void sl_add_curve(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    if (can_fill_columns(kind->columns, sweep))
        add_figure_against_x(list, kind, sweep);
}

static unsigned height_of_panels(const sl_sweep *sweep, unsigned width)
{
    const unsigned per_row = width / PANEL_WIDTH;
    return (sweep->groups->len + per_row - 1) / per_row * (sweep->strategies->len + 2) * NARROW_BAR_HEIGHT;
}

/* Adds one figure that holds a small bar chart for each value of x. */
void sl_add_bar_panels(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    if (sweep->groups->len > MOST_PANELS || !can_fill_columns(kind->columns, sweep))
        return;
    sl_figure *const figure = add_figure_against_x(list, kind, sweep);
    figure->size.height += height_of_panels(sweep, figure->size.width);
    figure->page_size.height += height_of_panels(sweep, figure->page_size.width);
}

/* Adds a chart of a sweep that has one group, with a bar for each strategy. */
void sl_add_bar_chart(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    if (!can_fill_columns(kind->columns, sweep))
        return;
    sl_figure *const figure = sl_add_sweep_figure(list, kind, sweep);
    const guint bars = sweep->strategies->len;
    g_autoptr(GPtrArray) statuses = g_ptr_array_new();
    for (guint s = 0; s < bars; s++) {
        const sl_cell *const cell = sl_shown_cell(sweep->groups->pdata[0], sweep->strategies->pdata[s]);
        g_ptr_array_add(statuses, (gpointer)sl_cell_status_names[cell->status]);
    }
    sl_script_set_text(figure->variables, "shows", kind->name);
    sl_script_set_text(figure->variables, "timed",
                       sl_group_is_program(sweep->groups->pdata[0]) ? "run" : "operation");
    sl_figure_set_strategies(figure, list->results, sweep->strategies, sweep->groups);
    sl_figure_set_text_array(figure, "status", statuses);
    write_data(figure, list->results, sweep, kind->columns);
    figure->size.height += bars * BAR_HEIGHT;
    /* On the page the chart stays narrow however many bars it has, and its panels are stacked. */
    figure->page_size = kind->page_size;
    const unsigned extra_panels = kind->extra_panels + shows_live_bytes(kind->columns, sweep);
    figure->page_size.height += (bars + extra_panels * (bars + 3)) * NARROW_BAR_HEIGHT;
}

/* Removes the groups far from CLIFF_LENGTH. Returns whether that length and the next were measured. */
static bool narrow_to_cliff(const sl_results *results, sl_sweep *sweep)
{
    bool has_before = false, has_after = false;
    for (guint g = sweep->groups->len; g-- > 0;) {
        const double length = x_value(results, sweep, g);
        has_before |= length == CLIFF_LENGTH;
        has_after |= length == CLIFF_LENGTH + 1;
        if (isnan(length) || fabs(length - CLIFF_LENGTH) > CLIFF_RADIUS)
            g_ptr_array_remove_index(sweep->groups, g);
    }
    return has_before && has_after;
}

/* Adds the "cliff" figures. Only a workload with the parameter `escapes` can put a string on the stack. */
void sl_add_cliffs(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    if (!sl_group_param(sweep->workload_groups->pdata[0], "escapes"))
        return;
    g_autoptr(GPtrArray) by_length = sl_find_sweeps(sweep->workload_groups, "length", NULL);
    for (guint s = 0; s < by_length->len; s++) {
        if (!narrow_to_cliff(list->results, by_length->pdata[s]))
            continue;
        sl_figure *const figure = add_figure_against_x(list, kind, by_length->pdata[s]);
        g_string_append_printf(figure->variables, "edge = %d\n", CLIFF_LENGTH);
    }
}
