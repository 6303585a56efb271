/* Adds the figure that plots the time of each strategy (string implementation) against its peak heap. Both
 * are averaged over a workload's groups (its sets of parameters). The figure marks the Pareto front: the
 * strategies that no other strategy beats in both. */
#include <math.h>

#include "analysis/ranking.h"
#include "report/figure/kinds.h"
#include "report/model/wording.h"

/* Returns the end of a file name, such as "-input=words" for the label "sort input=words". */
static char *make_suffix(const char *workload, const char *label)
{
    g_auto(GStrv) words = g_strsplit_set(label + strlen(workload), " ,()", -1);
    GString *const name = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append_printf(name, "-%s", *word);
    return g_string_free(name, FALSE);
}

static void add_pareto_front(sl_figure_list *list, const sl_figure_kind *kind, const GPtrArray *groups,
                             bool name_host)
{
    g_autoptr(GArray) standings = sl_rank_strategies_timed_in_all(groups);
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    for (guint s = strategies->len; s-- > 0;) {
        const sl_standing *const standing = sl_standing_of(standings, strategies->pdata[s]);
        if (!standing || isnan(standing->peak_heap_bytes))
            g_ptr_array_remove_index(strategies, s);
    }
    if (strategies->len == 0)
        return;

    const sl_group *const first = groups->pdata[0];
    g_autofree char *label = sl_scenario_label(first, name_host);
    g_autofree char *stem = g_strjoin("-", first->workload, kind->name, NULL);
    g_autofree char *suffix = make_suffix(first->workload, label);
    g_autofree char *title = g_strconcat(label, ": ", kind->title, NULL),
                    *subtitle = sl_describe_weights(groups);
    sl_figure *const figure = sl_add_figure(list, kind, stem, suffix, title, subtitle);
    figure->workload = first->workload;
    sl_figure_set_strategies(figure, list->results, strategies, groups);
    sl_figure_set_columns(figure, "strategy geomean_paired_ns_per_op geomean_peak_heap_bytes on_front");
    for (guint i = 0; i < standings->len; i++) {
        const sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        guint index;
        if (!g_ptr_array_find(strategies, standing->strategy, &index))
            continue;
        const double row[] = {index + 1, standing->ns_per_op, standing->peak_heap_bytes,
                              standing->on_pareto_front};
        sl_figure_add_row(figure, row, G_N_ELEMENTS(row));
        sl_figure_comment_row(figure, standing->strategy);
    }
}

/* Adds a figure for each combination of input file, dispatch, allocator, process and machine. */
void sl_add_pareto_fronts(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    g_autoptr(GPtrArray) scenarios = sl_partition_by_scenario(sweep->workload_groups);
    for (guint i = 0; i < scenarios->len; i++)
        add_pareto_front(list, kind, scenarios->pdata[i], sl_has_several_hosts(list->results->groups));
}
