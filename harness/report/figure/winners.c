/* Adds the figure that shows the fastest strategy (string implementation) on a grid, with string length along
 * x and another numeric parameter along y. A sweep holds a group of results for each square. */
#include <math.h>

#include "analysis/ranking.h"
#include "report/figure/kinds.h"

/* Returns the position of `name` in `names`, counting from 1 as gnuplot's arrays do. */
static double position_of(GPtrArray *names, const char *name)
{
    guint index = 0;
    g_ptr_array_find(names, name, &index);
    return index + 1;
}

/* Writes a row for each winner of each square of the grid. Several strategies win a square if they tie, and a
 * square without results gets strategy 0. `lead` is the runner-up's time divided by the winner's. */
static void write_winners(sl_figure *figure, const sl_sweep *sweep, GPtrArray *columns, GPtrArray *rows)
{
    sl_figure_set_columns(figure, "column row strategy place_in_tie tied lead");
    for (guint g = 0; g < sweep->groups->len; g++) {
        const sl_group *const group = sweep->groups->pdata[g];
        const double column = position_of(columns, sl_group_param(group, sweep->x));
        const double row = position_of(rows, sl_group_param(group, sweep->y));
        g_autoptr(GArray) standings = sl_rank_within_group(group, sweep->strategies);
        double lead = NAN;
        for (guint i = 1; i < standings->len; i++)
            lead = fmin(lead, g_array_index(standings, sl_standing, i).over_leader.median);
        for (guint i = standings->len; i-- > 0;)
            if (!g_array_index(standings, sl_standing, i).may_be_fastest)
                g_array_remove_index(standings, i);
        if (standings->len == 0)
            sl_figure_add_row(figure, (const double[]){column, row, 0, 0, 1, NAN}, 6);
        for (guint i = 0; i < standings->len; i++) {
            const char *const winner = g_array_index(standings, sl_standing, i).strategy;
            const double strategy = position_of(sweep->strategies, winner);
            sl_figure_add_row(figure, (const double[]){column, row, strategy, i, standings->len, lead}, 6);
            sl_figure_comment_row(figure, winner);
        }
    }
}

static void add_winner_grid(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    if (!sweep->x || !sweep->y || sweep->strategies->len < 2)
        return;
    g_autoptr(GPtrArray) columns = sl_param_values(sweep->groups, sweep->x);
    g_autoptr(GPtrArray) rows = sl_param_values(sweep->groups, sweep->y);
    if (columns->len < 2 || rows->len < 2)
        return;

    sl_figure *const figure = sl_add_sweep_figure(list, kind, sweep);
    sl_figure_set_strategies(figure, list->results, sweep->strategies, sweep->groups);
    sl_figure_set_axis_title(figure, "x_title", list->results, sweep->x);
    sl_figure_set_axis_title(figure, "y_title", list->results, sweep->y);
    sl_figure_set_text_array(figure, "x_label", columns);
    sl_figure_set_text_array(figure, "y_label", rows);
    write_winners(figure, sweep, columns, rows);
}

void sl_add_winner_grids(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    const sl_group *const group = sweep->workload_groups->pdata[0];
    for (guint i = 0; i < group->params->len; i++) {
        const char *const param = g_array_index(group->params, sl_setting, i).name;
        if (g_str_equal(param, "length") ||
            !sl_manifest_find_param(list->results->manifest, group->workload, param)->is_numeric)
            continue;
        g_autoptr(GPtrArray) grids = sl_find_sweeps(sweep->workload_groups, "length", param);
        for (guint s = 0; s < grids->len; s++)
            add_winner_grid(list, kind, grids->pdata[s]);
    }
}
