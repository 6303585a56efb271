/* Adds the figures of tail latency, for a run with --latency: for each time, the share of calls that took at
 * least that long. A group is one workload with one set of parameters, and has a cell of results for each
 * strategy (string implementation). Each group gets a figure, with a curve for each strategy. */
#include <math.h>

#include "report/figure/kinds.h"

/* Writes a row for each bucket of the histogram that has calls. The last row is the slowest call. */
static void write_tail(sl_figure *figure, const sl_latency *latency)
{
    const uint64_t all = latency ? sl_latency_count_calls(latency) : 0;
    if (all == 0)
        sl_figure_add_row(figure, (const double[]){NAN, NAN}, 2);
    for (uint64_t bucket = 0, left = all; left > 0; left -= latency->calls[bucket++]) {
        const double row[] = {(double)sl_latency_bucket_ns(latency, bucket), (double)left / (double)all};
        if (latency->calls[bucket])
            sl_figure_add_row(figure, row, G_N_ELEMENTS(row));
    }
}

static void add_tail(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *sweep)
{
    const sl_group *const group = sweep->groups->pdata[0];
    sl_figure *const figure = sl_add_sweep_figure(list, kind, sweep);
    sl_figure_set_strategies(figure, list->results, sweep->strategies, sweep->groups);
    sl_figure_set_columns(figure, "call_ns share_at_least_that_long");
    for (guint s = 0; s < sweep->strategies->len; s++) {
        sl_figure_start_block(figure, sweep->strategies, s);
        write_tail(figure, sl_shown_cell(group, sweep->strategies->pdata[s])->latency);
    }
    g_string_append(figure->data, "\n\n# nothing\n");
    figure->block = "nothing";
    write_tail(figure, group->empty_calls);
}

static bool has_timed_calls(const sl_cell *cell)
{
    return cell->result[SL_CALLS_TIMED] > 0;
}

void sl_add_tails(sl_figure_list *list, const sl_figure_kind *kind, const sl_sweep *whole_workload)
{
    const GPtrArray *const groups = whole_workload->workload_groups;
    for (guint g = 0; g < groups->len; g++) {
        g_autoptr(sl_sweep) single = sl_sweep_of_group(whole_workload, groups->pdata[g]);
        if (sl_any_cell(single->groups, has_timed_calls))
            add_tail(list, kind, single);
    }
}
