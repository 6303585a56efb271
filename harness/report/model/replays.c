/* Reports how many milliseconds each strategy (string implementation) saves or loses, against the baseline
 * strategy, on a whole trace: the string operations that were recorded from a real program, and that an
 * interpreter replays. A cell holds one strategy's results, and a group holds all the cells for one trace. */
#include <math.h>

#include "analysis/caveats.h"
#include "report/model/report.h"

enum { MAX_BRIEF_REPLAYS = 4 };

static double ms_for_all_steps(const sl_cell *cell, double ns_per_step)
{
    return ns_per_step * cell->result[SL_OPERATIONS_PER_PASS] / 1e6;
}

/* The saving is computed from the cell's ratio to the baseline, and not from the cell's own time, so that the
 * saving agrees with the printed ratio. The interpreter costs both strategies the same, and cancels out. */
static void add_time_saved_or_lost(sl_node *parent, const sl_cell *cell, const sl_cell *baseline)
{
    const double baseline_ms = ms_for_all_steps(baseline, baseline->result[SL_NS_PER_OP]);
    const sl_estimate saved = {.median = baseline_ms * (1 - cell->result[SL_RATIO]),
                               .low = baseline_ms * (1 - cell->result[SL_RATIO_HIGH]),
                               .high = baseline_ms * (1 - cell->result[SL_RATIO_LOW])};
    const bool saves = saved.median >= 0;
    sl_node *const text = sl_add_text(parent, SL_NODE_BULLET, "%s %s %s ms", cell->strategy,
                                      saves ? "saves" : "loses", sl_rounded(fabs(saved.median)).text);
    if (isnan(saved.low))
        sl_append_text(text, " (too few rounds for an interval)");
    else if (saved.low <= 0 && saved.high >= 0)
        sl_append_text(text, " (cannot tell: from %s lost to %s saved)", sl_rounded(fabs(saved.low)).text,
                       sl_rounded(saved.high).text);
    else
        sl_append_text(text, " (%s to %s)", sl_rounded(saves ? saved.low : -saved.high).text,
                       sl_rounded(saves ? saved.high : -saved.low).text);
}

static gint compare_cells_by_ratio(gconstpointer a, gconstpointer b)
{
    const double first = (*(const sl_cell *const *)a)->result[SL_RATIO],
                 second = (*(const sl_cell *const *)b)->result[SL_RATIO];
    return sl_compare_numbers(first, second);
}

/* Adds the baseline's time for the trace, and then the saving of each other strategy, fastest first. */
static void add_savings_on_trace(sl_node *parent, const sl_cell *baseline)
{
    const sl_group *const group = baseline->group;
    const double interpreter_ns = sl_replay_overhead_ns(baseline);
    const double strings_ns = fmax(baseline->result[SL_NS_PER_OP] - interpreter_ns, 0);
    g_autofree char *label = sl_group_label(group);
    sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, "Whole trace",
                         "%s takes %s ms on %s, plus %s ms for the replaying itself.", label,
                         sl_rounded(ms_for_all_steps(baseline, strings_ns)).text, baseline->strategy,
                         sl_rounded(ms_for_all_steps(baseline, interpreter_ns)).text);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++) {
        sl_cell *const cell = group->cells->pdata[i];
        if (cell != baseline && !isnan(cell->result[SL_RATIO]))
            g_ptr_array_add(others, cell);
    }
    g_ptr_array_sort(others, compare_cells_by_ratio);
    for (guint i = 0; i < others->len; i++)
        add_time_saved_or_lost(parent, others->pdata[i], baseline);
}

void sl_add_replay_savings(sl_node *parent, const sl_report *report)
{
    const guint most = report->is_brief ? MAX_BRIEF_REPLAYS : G_MAXUINT;
    guint found = 0;
    for (guint i = 0; i < report->results->groups->len; i++) {
        const sl_group *const group = report->results->groups->pdata[i];
        const sl_cell *const baseline = sl_group_cell(group, group->baseline);
        if (baseline && (!report->is_brief || sl_group_has_own_input(group)) &&
            !isnan(baseline->result[SL_NS_PER_OP] - sl_replay_overhead_ns(baseline)) && found++ < most)
            add_savings_on_trace(parent, baseline);
    }
    if (found > most)
        sl_add_text(parent, SL_NODE_PARAGRAPH, "And %u more: see strlab report.", found - most);
}
