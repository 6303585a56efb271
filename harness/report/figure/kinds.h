/* The table of every kind of figure. The file names, the titles, the scripts and the order on the page all
 * follow from it.
 *
 * To add a figure, add a row here and a script to plots/. A curve or a bar chart of result fields needs no
 * other code. Any other shape of data also needs an sl_figure_adder, which is declared here. */
#ifndef SL_FIGURE_KINDS_H
#define SL_FIGURE_KINDS_H

#include "report/figure/builder.h"

/* These write the kind's `columns`. Only sl_add_bar_chart needs no x axis: it draws one set of parameters. */
sl_figure_adder sl_add_curve, sl_add_bar_panels, sl_add_bar_chart;

/* These each write their own shape of data. */
sl_figure_adder sl_add_cliffs, sl_add_winner_grids, sl_add_series, sl_add_pareto_fronts, sl_add_histograms,
    sl_add_tails, sl_add_resident_memory_figures, sl_add_operation_shares;

static const sl_data_columns sl_time_and_count_columns = {
    .count = 9,
    .fields = {SL_PAIRED_NS_PER_OP, SL_PAIRED_NS_LOW, SL_PAIRED_NS_HIGH, SL_BYTES_PER_OP, SL_ALLOCS_PER_OP,
               SL_RETAINED_BYTES, SL_PEAK_HEAP_BYTES, SL_COPIED_BYTES_PER_OP, SL_ATOMICS_PER_OP}};
static const sl_data_columns sl_time_columns = {
    .count = 3, .fields = {SL_PAIRED_NS_PER_OP, SL_PAIRED_NS_LOW, SL_PAIRED_NS_HIGH}};
static const sl_data_columns sl_ratio_columns = {
    .count = 3, .fields = {SL_RATIO, SL_RATIO_LOW, SL_RATIO_HIGH}, .are_ratios = true};
static const sl_data_columns sl_peak_columns = {
    .count = 3,
    .fields = {SL_PEAK_HEAP_BYTES, SL_PEAK_LIVE_BYTES, SL_COMPARED_PEAK_BYTES},
    .adds_over_baseline = true};
static const sl_data_columns sl_per_string_columns = {
    .count = 1, .fields = {SL_RETAINED_BYTES}, .divided_by_count = true, .adds_over_baseline = true};

/* Of the figures of the same results, the HTML page shows the first at once and collapses the rest. */
// clang-format off
static const sl_figure_kind sl_figure_kinds[] = {
    {.name = "relative", .title = "time relative to {baseline}", .scopes = SL_EACH_CURVE | SL_EACH_LONE_SET,
     .add = sl_add_curve, .scripts = "sweep.gp time.gp", .size = {720, 440}, .page_size = {360, 300},
     .columns = &sl_ratio_columns},
    {.name = "time", .title = "time against {x}", .scopes = SL_EACH_CURVE,
     .add = sl_add_curve, .scripts = "sweep.gp time.gp", .size = {720, 440}, .page_size = {360, 320},
     .columns = &sl_time_and_count_columns},
    {.name = "bars", .title = "time at each {x}", .scopes = SL_EACH_CURVE,
     .add = sl_add_bar_panels, .scripts = "panels.gp", .key = "none", .size = {720, 80},
     .page_size = {360, 70}, .columns = &sl_time_columns},
    {.name = "peak", .title = "peak memory against {x}", .scopes = SL_EACH_CURVE,
     .add = sl_add_curve, .scripts = "sweep.gp heap.gp", .size = {720, 520}, .page_size = {360, 420},
     .columns = &sl_peak_columns, .y_title = "peak memory (bytes)"},
    {.name = "per-string", .title = "memory for each item held", .scopes = SL_EACH_CURVE,
     .add = sl_add_curve, .scripts = "sweep.gp heap.gp", .size = {720, 520}, .page_size = {360, 420},
     .columns = &sl_per_string_columns, .y_title = "bytes each"},
    {.name = "memory", .title = "memory against {x}", .scopes = SL_EACH_CURVE,
     .add = sl_add_curve, .scripts = "sweep.gp memory.gp", .size = {720, 560}, .page_size = {360, 480},
     .columns = &sl_time_and_count_columns},

    {.name = "time", .title = "time", .scopes = SL_EACH_LONE_GROUP,
     .add = sl_add_bar_chart, .scripts = "bars.gp", .key = "none", .size = {720, 184},
     .page_size = {360, 105}, .columns = &sl_time_and_count_columns},
    {.name = "peak", .title = "peak memory", .scopes = SL_EACH_LONE_GROUP,
     .add = sl_add_bar_chart, .scripts = "bars.gp", .key = "none", .size = {720, 184},
     .page_size = {360, 105}, .columns = &sl_peak_columns},
    {.name = "per-string", .title = "memory for each item held", .scopes = SL_EACH_LONE_GROUP,
     .add = sl_add_bar_chart, .scripts = "bars.gp", .key = "none", .size = {720, 184},
     .page_size = {360, 105}, .columns = &sl_per_string_columns},
    {.name = "memory", .title = "memory", .scopes = SL_EACH_LONE_GROUP,
     .add = sl_add_bar_chart, .scripts = "bars.gp", .key = "none", .size = {720, 184},
     .page_size = {360, 105}, .columns = &sl_time_and_count_columns, .extra_panels = 2},

    {.name = "cliff", .title = "either side of 32 bytes", .scopes = SL_EACH_WORKLOAD,
     .add = sl_add_cliffs, .scripts = "cliff.gp", .size = {720, 400}, .page_size = {360, 480},
     .columns = &sl_time_and_count_columns},
    {.name = "winners-{y}", .title = "the fastest by {x} and {y}", .scopes = SL_EACH_WORKLOAD,
     .add = sl_add_winner_grids, .scripts = "winners.gp", .key = "markers", .size = {720, 440},
     .page_size = {360, 320}},
    {.name = "tail", .title = "the time of one call", .scopes = SL_EACH_WORKLOAD,
     .add = sl_add_tails, .scripts = "tail.gp", .key = "lines", .size = {720, 440}, .page_size = {360, 340}},
    {.name = "resident", .title = "live and resident memory", .scopes = SL_EACH_WORKLOAD,
     .add = sl_add_resident_memory_figures, .scripts = "resident.gp", .key = "lines", .size = {720, 400},
     .page_size = {360, 150}},
    /* A series of points that a workload reports has its own title. "capacity by X" has a special script. */
    {.name = "capacity", .scopes = SL_EACH_WORKLOAD,
     .add = sl_add_series, .scripts = "capacity.gp", .key = "lines", .size = {720, 440},
     .page_size = {360, 560}},
    {.name = "series", .scopes = SL_EACH_WORKLOAD,
     .add = sl_add_series, .scripts = "series.gp", .key = "lines", .size = {720, 440},
     .page_size = {360, 320}},
    {.name = "pareto", .title = "time against peak memory", .scopes = SL_EACH_WORKLOAD,
     .add = sl_add_pareto_fronts, .scripts = "pareto.gp", .key = "markers", .size = {720, 400},
     .page_size = {360, 340}},

    {.name = "lengths", .title = "lengths of", .scopes = SL_WHOLE_RUN,
     .add = sl_add_histograms, .scripts = "histogram.gp", .key = "none", .size = {720, 360},
     .page_size = {360, 280}},
    {.name = "operations", .title = "strings' share by operation", .scopes = SL_WHOLE_RUN,
     .add = sl_add_operation_shares, .scripts = "operations.gp", .key = "none", .size = {720, 400},
     .page_size = {360, 320}},
};
// clang-format on

#endif
