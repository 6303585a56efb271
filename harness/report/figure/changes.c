/* Adds the figure of `strlab compare`: the largest changes in time between two runs, with their intervals. A
 * change belongs to one strategy (string implementation) on one workload with one set of parameters. */
#include <math.h>

#include "base/text.h"
#include "report/figure/builder.h"
#include "report/model/work.h"

enum { MOST_CHANGES = 10, ROW_HEIGHT = 42 };

static const sl_figure_kind changes_kind = {
    .name = "changes", .scripts = "changes.gp", .key = "none", .size = {720, 120}, .page_size = {360, 110}};

GPtrArray *sl_plan_comparison_figures(const sl_comparison *comparison)
{
    sl_figure_list list = {comparison->run[SL_NEW],
                           g_ptr_array_new_with_free_func((GDestroyNotify)sl_figure_free)};
    if (comparison->timed == 0)
        return list.figures;
    sl_figure *const figure =
        sl_add_figure(&list, &changes_kind, changes_kind.name, "", "The largest changes in time", "");
    figure->is_main = true;
    sl_figure_set_columns(figure, "row change change_low change_high is_clear");
    g_autoptr(GPtrArray) changes = sl_rank_changes(comparison), labels = g_ptr_array_new();
    for (guint i = 0; i < changes->len && labels->len < MOST_CHANGES; i++) {
        const sl_change *const change = changes->pdata[i];
        const sl_cell *const cell = change->cell[SL_NEW];
        if (isnan(change->time.median))
            continue;
        const char *const label =
            sl_intern_printf("%s: %s", cell->strategy, sl_describe_case(list.results, cell->group));
        g_ptr_array_add(labels, (gpointer)label);
        const double row[] = {labels->len, change->time.median, change->time.low, change->time.high,
                              sl_is_slower(change) || sl_is_faster(change)};
        sl_figure_add_row(figure, row, G_N_ELEMENTS(row));
        sl_figure_comment_row(figure, label);
    }
    sl_figure_set_text_array(figure, "measurement", labels);
    figure->size.height += labels->len * ROW_HEIGHT;
    figure->page_size.height += labels->len * ROW_HEIGHT;
    return list.figures;
}
