/* Reports on whole programs that were rebuilt with each strategy (string implementation): a table of the time
 * and memory of one execution, and the page's figures of them. A group holds one program's
 * results, with a cell for each strategy. */
#include <math.h>

#include "analysis/advice.h"
#include "analysis/partition.h"
#include "report/model/report.h"

#define MB 1e6

bool sl_has_only_programs(const sl_results *results)
{
    for (guint i = 0; i < results->groups->len; i++)
        if (!sl_group_is_program(results->groups->pdata[i]))
            return false;
    return results->groups->len > 0;
}

const char *sl_program_title(const sl_group *group)
{
    g_autofree char *settings = sl_format_common_settings(group);
    return sl_intern_printf("%s%s", sl_group_input(group) ? sl_group_input(group) : "", settings);
}

const char *sl_gain_name(sl_gain gain)
{
    static const char *const names[] = {
        [SL_GAIN_UNDECIDED] = "undecided", [SL_GAIN_SHOWN] = "faster",    [SL_GAIN_TOO_SMALL] = "within 3%",
        [SL_GAIN_NONE] = "no gain",        [SL_GAIN_NEGATIVE] = "slower", [SL_GAIN_IMPOSSIBLE] = "unchanged"};
    return names[gain];
}

/* Returns "-8.1%" for a ratio of 0.919. */
static const char *format_change(double ratio)
{
    if (fabs(ratio - 1) < 0.0005)
        return "0.0%";
    return isfinite(ratio) ? sl_intern_printf("%+.1f%%", 100 * (ratio - 1)) : "-";
}

/* The row has the same figures as the answer, since both come from sl_compare_builds. A string that was tried
 * on top of an edit is compared with the edited program. */
static void add_program_row(sl_table *table, const sl_results *results, const sl_cell *cell)
{
    sl_table_add_row(table, sl_program_title(cell->group), cell->strategy);
    if (cell->status != SL_CELL_OK) {
        sl_table_set_note(table, sl_cell_status_names[cell->status]);
        return;
    }
    const bool is_baseline = cell->strategy == cell->group->baseline;
    const bool is_on_top_of_edit =
        sl_group_compares_edit(results, cell->group) && !g_str_equal(cell->strategy, SL_AFTER);
    const char *const other = is_on_top_of_edit ? SL_AFTER : cell->group->baseline;
    const sl_build_comparison build =
        sl_compare_builds(cell, is_baseline ? NULL : sl_group_cell(cell->group, other));
    const sl_estimate time = build.time;
    const double *const values = cell->result;
    sl_table_add_time(table, values[SL_PAIRED_NS_PER_OP]);
    sl_table_add_word(table, is_baseline ? "-" : other, false);
    sl_table_add_estimate(table, format_change(time.median),
                          (sl_estimate){100 * (time.median - 1), 100 * (time.low - 1), 100 * (time.high - 1)},
                          "percent");
    sl_table_add_value(table, isnan(time.low) ? "-"
                                              : sl_intern_printf("%s to %s", format_change(time.low),
                                                                 format_change(time.high)));
    sl_table_add_word(table,
                      is_baseline          ? "baseline"
                      : isnan(time.median) ? "-"
                                           : sl_gain_name(build.gain),
                      build.gain == SL_GAIN_SHOWN || build.gain == SL_GAIN_NEGATIVE);
    const double megabytes[] = {values[SL_PEAK_HEAP_BYTES] / MB, values[SL_RSS_GROWTH_BYTES] / MB};
    for (size_t i = 0; i < G_N_ELEMENTS(megabytes); i++)
        sl_table_add_number(table, sl_rounded(megabytes[i]).text, megabytes[i], NULL);
    sl_table_add_number(table, sl_whole(values[SL_ALLOCS_PER_OP]).text, values[SL_ALLOCS_PER_OP], NULL);
    if (*sl_cell_warnings(cell))
        sl_table_set_note(table, sl_intern_printf("warning: %s", sl_cell_warnings(cell)));
}

void sl_add_program_table(sl_node *parent, const sl_report *report)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_PROGRAMS, "The median run of each build", "program");
    sl_table_add_columns(table, "build", "time", "against", "change", "95% interval", "verdict",
                         "peak heap MB", "resident MB", "allocations", NULL);
    g_autoptr(GPtrArray) cells = sl_cells_of(report->results->groups);
    for (guint i = 0; i < cells->len; i++)
        if (sl_group_is_program(((const sl_cell *)cells->pdata[i])->group))
            add_program_row(table, report->results, cells->pdata[i]);
    sl_add_table_unless_empty(parent, table);
}

void sl_add_program_figures(sl_node *parent, const sl_report *report)
{
    const char *const workload = g_intern_string(SL_PROGRAM_WORKLOAD);
    sl_node *const sides = sl_add_node(parent, SL_NODE_SIDE_BY_SIDE, NULL);
    sl_add_figures(sides, report, (sl_figure_place){.workload = workload, .is_main = true});
    sl_add_figures(sides, report,
                   (sl_figure_place){.workload = workload, .is_of_memory = true, .is_main = true});
    sl_add_folded_figures(parent, report, (sl_figure_place){.workload = workload});
}
