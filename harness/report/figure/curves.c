/* Time and memory against one parameter, as curves, bars or a close view of the cliff. */
#include <math.h>

#include "report/figure/kinds.h"
#include "report/figure/sweep.h"

/* Go's scratch space holds CLIFF_EDGE bytes. */
enum { CLIFF_EDGE = 32, CLIFF_REACH = 16 };
enum { BAR_HEIGHT = 22, NARROW_BAR_HEIGHT = 16, MEMORY_PANELS = 3, MOST_PANELS = 12, PANEL_WIDTH = 180 };

/* Columns 3 and up of a figure's data, which the scripts know by number. */
typedef struct data_layout {
    size_t count;
    sl_field fields[SL_FIELD_COUNT];
    bool per_string;    /* divides them by the group's `count` */
    bool over_baseline; /* adds the first of them over the baseline's */
} data_layout;

static const data_layout all_counts = {
    .count = 9,
    .fields = {SL_PAIRED_NS_PER_OP, SL_PAIRED_NS_LOW, SL_PAIRED_NS_HIGH, SL_BYTES_PER_OP, SL_ALLOCS_PER_OP,
               SL_RETAINED_BYTES, SL_PEAK_HEAP_BYTES, SL_COPIED_BYTES_PER_OP, SL_ATOMICS_PER_OP}};
static const data_layout times = {.count = 3,
                                  .fields = {SL_PAIRED_NS_PER_OP, SL_PAIRED_NS_LOW, SL_PAIRED_NS_HIGH}};
static const data_layout ratios = {.count = 3, .fields = {SL_RATIO, SL_RATIO_LOW, SL_RATIO_HIGH}};
static const data_layout peaks = {.count = 1, .fields = {SL_PEAK_HEAP_BYTES}, .over_baseline = true};
static const data_layout held = {
    .count = 1, .fields = {SL_RETAINED_BYTES}, .per_string = true, .over_baseline = true};

static double x_number(const sl_results *results, const sl_sweep *sweep, guint slot)
{
    const bool numeric = sweep->x && sl_param_is_numeric(results, sweep->workload, sweep->x);
    return numeric ? sl_value_number(sl_group_param(sweep->groups->pdata[slot], sweep->x)) : NAN;
}

static double figure_of(const sl_cell *cell, sl_field field)
{
    return cell && cell->status == SL_CELL_OK ? cell->figure[field] : NAN;
}

static void write_cell(sl_figure *figure, const sl_group *group, const sl_cell *cell,
                       const data_layout *layout, double *row)
{
    const double divisor = layout->per_string ? sl_value_number(sl_group_param(group, "count")) : 1;
    for (size_t c = 0; c < layout->count; c++)
        row[2 + c] = figure_of(cell, layout->fields[c]) / divisor;
    const double own = figure_of(cell, layout->fields[0]),
                 baseline = figure_of(sl_group_cell(group, group->baseline), layout->fields[0]);
    row[2 + layout->count] = own == baseline ? 1 : own / baseline;
    sl_figure_add_row(figure, row, 2 + layout->count + layout->over_baseline);
}

static void write_cells(sl_figure *figure, const sl_results *results, const sl_sweep *sweep,
                        const data_layout *layout)
{
    g_string_append(figure->data, "# slot x");
    for (size_t c = 0; c < layout->count; c++)
        g_string_append_printf(figure->data, " %s%s", sl_fields[layout->fields[c]].name,
                               layout->per_string ? "_over_count" : "");
    g_string_append(figure->data, layout->over_baseline ? " over_baseline\n" : "\n");

    for (guint s = 0; s < sweep->strategies->len; s++) {
        sl_figure_start_block(figure, s);
        for (guint slot = 0; slot < sweep->groups->len; slot++) {
            const sl_group *const group = sweep->groups->pdata[slot];
            const double x = x_number(results, sweep, slot);
            double row[3 + SL_FIELD_COUNT] = {slot + 1, x};
            /* gnuplot draws no line across a blank one. */
            if (slot > 0 && isnan(x))
                g_string_append_c(figure->data, '\n');
            write_cell(figure, group, sl_shown_cell(group, sweep->strategies->pdata[s]), layout, row);
            if (sweep->x && isnan(x))
                sl_figure_name_row(figure, sl_group_param(group, sweep->x));
        }
    }
}

static void set_x_axis(sl_figure *figure, const sl_results *results, const sl_sweep *sweep)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autofree double *numbers = g_new(double, sweep->groups->len);
    for (guint slot = 0; slot < sweep->groups->len; slot++) {
        g_ptr_array_add(labels, (gpointer)sl_group_param(sweep->groups->pdata[slot], sweep->x));
        numbers[slot] = x_number(results, sweep, slot);
    }
    g_autofree char *title = sl_axis_title(results, sweep->workload, sweep->x);
    sl_script_set_text(figure->variables, "x_title", title);
    sl_figure_set_texts(figure, "x_label", labels);
    sl_figure_set_numbers(figure, "x_value", numbers, labels->len);
}

static const char *baseline_of(const sl_sweep *sweep)
{
    const char *const baseline = ((const sl_group *)sweep->groups->pdata[0])->baseline;
    for (guint i = 1; i < sweep->groups->len; i++)
        if (((const sl_group *)sweep->groups->pdata[i])->baseline != baseline)
            return "the baseline";
    return baseline;
}

static sl_figure *add_curve(sl_gallery *gallery, const sl_sweep *sweep, sl_figure_kind kind, const char *tag,
                            const char *subject, const data_layout *layout)
{
    sl_figure *const figure = sl_sweep_figure(gallery, sweep, kind, tag, subject);
    const bool joined = !isnan(x_number(gallery->results, sweep, 0));
    sl_script_set_text(figure->variables, "key",
                       kind == SL_FIGURE_PANELS ? "none"
                       : joined                 ? "lines"
                                                : "markers");
    if (layout == &ratios || layout->over_baseline)
        sl_script_set_text(figure->variables, "baseline", baseline_of(sweep));
    sl_figure_set_strategies(figure, gallery->results, sweep->strategies, sweep->groups);
    set_x_axis(figure, gallery->results, sweep);
    write_cells(figure, gallery->results, sweep, layout);
    return figure;
}

static unsigned panels_height(const sl_sweep *sweep, unsigned width)
{
    const unsigned across = width / PANEL_WIDTH;
    return (sweep->groups->len + across - 1) / across * (sweep->strategies->len + 2) * NARROW_BAR_HEIGHT;
}

static bool counts_strings(const sl_sweep *sweep)
{
    return sl_group_param(sweep->groups->pdata[0], "count") != NULL;
}

/* Adds none for the baseline alone. */
static bool add_relative(sl_gallery *gallery, const sl_sweep *sweep)
{
    if (sweep->strategies->len == 1 && sweep->strategies->pdata[0] == baseline_of(sweep))
        return false;
    g_autofree char *subject = g_strdup_printf("time relative to %s", baseline_of(sweep));
    add_curve(gallery, sweep, SL_FIGURE_RELATIVE, "relative", subject, &ratios)->is_main = true;
    return true;
}

static void add_curves(sl_gallery *gallery, const sl_sweep *sweep)
{
    g_autofree char *time = g_strconcat("time against ", sweep->x, NULL),
                    *each = g_strconcat("time at each ", sweep->x, NULL);
    g_autofree char *peak = g_strconcat("peak heap against ", sweep->x, NULL),
                    *memory = g_strconcat("memory against ", sweep->x, NULL);
    const bool compares = add_relative(gallery, sweep);
    add_curve(gallery, sweep, SL_FIGURE_TIME, "time", time, &all_counts)->is_main = !compares;
    if (sweep->groups->len <= MOST_PANELS) {
        sl_figure *const figure = add_curve(gallery, sweep, SL_FIGURE_PANELS, "bars", each, &times);
        figure->size.height += panels_height(sweep, figure->size.width);
        figure->page_size.height += panels_height(sweep, figure->page_size.width);
    }
    sl_script_set_text(add_curve(gallery, sweep, SL_FIGURE_HEAP, "peak", peak, &peaks)->variables, "y_title",
                       "peak heap (bytes)");
    if (counts_strings(sweep))
        sl_script_set_text(
            add_curve(gallery, sweep, SL_FIGURE_HEAP, "per-string", "memory for each item held", &held)
                ->variables,
            "y_title", "bytes each");
    add_curve(gallery, sweep, SL_FIGURE_MEMORY, "memory", memory, &all_counts);
}

static sl_figure *add_bar_chart(sl_gallery *gallery, const sl_sweep *sweep, const char *shows,
                                const char *subject, const data_layout *layout)
{
    sl_figure *const figure = sl_sweep_figure(gallery, sweep, SL_FIGURE_BARS, shows, subject);
    const guint count = sweep->strategies->len;
    g_autoptr(GPtrArray) statuses = g_ptr_array_new();
    for (guint s = 0; s < count; s++) {
        const sl_cell *const cell = sl_shown_cell(sweep->groups->pdata[0], sweep->strategies->pdata[s]);
        g_ptr_array_add(statuses, (gpointer)sl_cell_status_names[cell->status]);
    }
    sl_script_set_text(figure->variables, "key", "none");
    sl_script_set_text(figure->variables, "shows", shows);
    sl_figure_set_strategies(figure, gallery->results, sweep->strategies, sweep->groups);
    sl_figure_set_texts(figure, "status", statuses);
    write_cells(figure, gallery->results, sweep, layout);
    figure->size.height += count * BAR_HEIGHT;
    figure->page_size.height += count * NARROW_BAR_HEIGHT;
    if (g_str_equal(shows, "memory"))
        figure->page_size.height += (MEMORY_PANELS - 1) * (count + 3) * NARROW_BAR_HEIGHT;
    return figure;
}

static void add_bars(sl_gallery *gallery, const sl_sweep *sweep, bool is_main)
{
    add_bar_chart(gallery, sweep, "time", "time", &all_counts)->is_main = is_main;
    add_bar_chart(gallery, sweep, "peak", "peak heap", &peaks);
    if (counts_strings(sweep))
        add_bar_chart(gallery, sweep, "per-string", "memory for each item held", &held);
    add_bar_chart(gallery, sweep, "memory", "memory", &all_counts);
}

static const char *choose_x(const sl_results *results, const GPtrArray *workload_groups, const char *wanted)
{
    const char *const preferred[] = {wanted, "threads", "length"};
    for (size_t i = 0; i < G_N_ELEMENTS(preferred); i++)
        if (preferred[i] && sl_param_is_swept(workload_groups, preferred[i]))
            return preferred[i];

    const sl_group *const group = workload_groups->pdata[0];
    const char *choice = NULL;
    for (guint i = 0; i < group->params->len; i++) {
        const char *const param = g_array_index(group->params, sl_setting, i).name;
        if (!sl_param_is_swept(workload_groups, param))
            continue;
        if (sl_param_is_numeric(results, group->workload, param))
            return param;
        choice = choice ? choice : param;
    }
    return choice;
}

/* Groups that lie on no curve get bars. Where another parameter joins them, one figure sums those up. */
static void add_leftovers(sl_gallery *gallery, const GPtrArray *workload_groups, const GPtrArray *leftovers)
{
    g_autoptr(GPtrArray) sweeps = sl_sweeps(leftovers, choose_x(gallery->results, leftovers, "input"), NULL);
    for (guint s = 0; s < sweeps->len; s++) {
        sl_sweep *const sweep = sweeps->pdata[s];
        sweep->workload_groups = workload_groups;
        const bool summed_up = sweep->x && sweep->groups->len > 1 && add_relative(gallery, sweep);
        for (guint g = 0; g < sweep->groups->len; g++) {
            g_autoptr(sl_sweep) one = sl_sweep_of_one(sweep, sweep->groups->pdata[g]);
            add_bars(gallery, one, !summed_up);
        }
    }
}

void sl_add_curves(sl_gallery *gallery, const GPtrArray *workload_groups, const char *x)
{
    g_autoptr(GPtrArray) sweeps =
        sl_sweeps(workload_groups, choose_x(gallery->results, workload_groups, x), NULL);
    g_autoptr(GPtrArray) leftovers = g_ptr_array_new();
    for (guint s = 0; s < sweeps->len; s++) {
        const sl_sweep *const sweep = sweeps->pdata[s];
        if (sweep->x && sweep->groups->len > 1)
            add_curves(gallery, sweep);
        else
            g_ptr_array_add(leftovers, sweep->groups->pdata[0]);
    }
    if (leftovers->len > 0)
        add_leftovers(gallery, workload_groups, leftovers);
}

/* Drops the groups that are far from the edge, and tells whether both sides of it remain. */
static bool narrow_to_cliff(const sl_results *results, sl_sweep *sweep)
{
    bool before = false, after = false;
    for (guint slot = sweep->groups->len; slot-- > 0;) {
        const double length = x_number(results, sweep, slot);
        before |= length == CLIFF_EDGE;
        after |= length == CLIFF_EDGE + 1;
        if (isnan(length) || fabs(length - CLIFF_EDGE) > CLIFF_REACH)
            g_ptr_array_remove_index(sweep->groups, slot);
    }
    return before && after;
}

void sl_add_cliffs(sl_gallery *gallery, const GPtrArray *workload_groups)
{
    if (!sl_group_param(workload_groups->pdata[0], "escapes"))
        return;
    g_autoptr(GPtrArray) sweeps = sl_sweeps(workload_groups, "length", NULL);
    g_autofree char *subject = g_strdup_printf("either side of %d bytes", CLIFF_EDGE);
    for (guint s = 0; s < sweeps->len; s++) {
        if (!narrow_to_cliff(gallery->results, sweeps->pdata[s]))
            continue;
        sl_figure *const figure =
            add_curve(gallery, sweeps->pdata[s], SL_FIGURE_CLIFF, "cliff", subject, &all_counts);
        g_string_append_printf(figure->variables, "edge = %d\n", CLIFF_EDGE);
    }
}
