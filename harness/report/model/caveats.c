/* Writes the reasons to doubt a run's numbers: noise, warnings, and what the peak memory includes. A
 * cell is one strategy (string implementation) on one workload, and a group is the cells that differ only in
 * strategy. Noise is judged from each group's control, which is its baseline strategy measured a second
 * time. */
#include "analysis/caveats.h"

#include <math.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/report.h"

enum { EXAMPLE_CELLS = 2, MAX_NAMES = 5 };

const char *sl_describe_noise(const sl_results *results)
{
    const sl_noise noise = sl_estimate_noise(results);
    if (noise.controls == 0)
        return "No strategy was timed twice, so the noise is not known.";
    const double seconds = sl_median_over_cells(results, SL_SPREAD_SECONDS);
    return sl_intern_printf(
        "Timing the same code twice showed noise of under %.0f%%.%s", floor(100 * noise.error) + 1,
        seconds < SL_MIN_RELIABLE_SPREAD
            ? sl_intern_printf(" The timing took only %.0f s, so other work on the machine could skew it. "
                               "Before you publish, add --spread 60 to spread it over 60 s.",
                               ceil(seconds))
            : "");
}

/* A warning states the problem, names the cells that have it, and says what to do. Each of those cells' rows
 * gets the mark. A row without an interval needs none. */
static const struct {
    const char *problem, *remedy, *mark;
} symptoms[SL_SYMPTOM_COUNT] = {
    [SL_SYMPTOM_NO_INTERVAL] = {"There are too few rounds for a confidence interval",
                                "Run again without --rounds, or with more.", NULL},
    [SL_SYMPTOM_UNFINISHED] = {"The run is unfinished, and lacks rounds",
                               "Repeat the run's command, with -o and this folder, to finish it.",
                               "unfinished"},
    [SL_SYMPTOM_SKEWED] = {"The mean time is over 25% above the median that is shown",
                           "A rare cost may be hidden; run those cases with --latency to see the slow calls.",
                           "mean far above median"},
    [SL_SYMPTOM_PAGE_FAULTS] =
        {"Page faults may take over 5% of the time",
         "To see whether the allocator causes them, run those cases with -p allocator=system,mimalloc.",
         "many page faults"},
    [SL_SYMPTOM_PREEMPTED] = {"Other processes had the CPU for over 10% of the time",
                              "Stop them, and run again.", "busy CPU"},
    [SL_SYMPTOM_UNCOUNTED_MEMORY] = {"The process grew far more than the memory that was counted",
                                     "Judge their memory by 'report --columns rss_growth_bytes' instead.",
                                     "uncounted memory"},
    [SL_SYMPTOM_SHORT_PASS] =
        {"The workload's timed function returns within 100 ns, so the cost of calling it matters,",
         "Give it more work, such as a larger input.", "too little work"},
};

const char *sl_cell_warnings(const sl_cell *cell)
{
    g_autoptr(GPtrArray) marks = g_ptr_array_new();
    for (sl_symptom symptom = 0; symptom < SL_SYMPTOM_COUNT; symptom++)
        if (sl_cell_has_symptom(cell, symptom))
            sl_names_add(marks, symptoms[symptom].mark);
    return sl_intern_and_free(sl_names_join(marks));
}

static void warn_of_cells_with_symptom(sl_node *parent, const GPtrArray *cells, sl_symptom symptom)
{
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (sl_cell_has_symptom(cells->pdata[i], symptom))
            g_ptr_array_add(suspects, cells->pdata[i]);
    if (suspects->len > 0)
        sl_add_warning(parent, "%s in %s %s", symptoms[symptom].problem,
                       sl_list_cells(suspects, NULL, EXAMPLE_CELLS), symptoms[symptom].remedy);
}

static void warn_of_missing_groups(sl_node *parent, const GPtrArray *missing)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < missing->len; i++)
        g_ptr_array_add(labels, sl_group_label(missing->pdata[i]));
    if (missing->len > 0)
        sl_add_warning(parent,
                       "%s planned %s missing: %s. To measure the rest, repeat the run's command with -o and "
                       "this folder.",
                       sl_whole(missing->len).text, missing->len == 1 ? "case is" : "cases are",
                       sl_list_names(labels, MAX_NAMES));
}

void sl_add_warnings(sl_node *parent, const sl_report *report)
{
    const sl_results *const results = report->results;
    const sl_noise noise = sl_estimate_noise(results);
    if (noise.too_high)
        sl_add_warning(
            parent,
            "The noise is too high to trust small differences. The same code, timed twice, differed "
            "by %.0f%%%s. Use a quieter machine or more --rounds.",
            100 * noise.error,
            noise.called_different ? sl_intern_printf(", and was called faster or slower in %u of %u cases",
                                                      noise.called_different, noise.controls)
                                   : "");
    warn_of_missing_groups(parent, results->missing);
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    if (hosts->len > 1)
        sl_add_warning(parent,
                       "The cases ran on %u hosts (%s). Compare only the ratios, since each comes from one "
                       "host, and not the times.",
                       hosts->len, sl_list_names(hosts, MAX_NAMES));
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    for (sl_symptom symptom = 0; symptom < SL_SYMPTOM_COUNT; symptom++)
        warn_of_cells_with_symptom(parent, cells, symptom);
}

void sl_add_caveats(sl_node *parent, const sl_report *report)
{
    if (!sl_has_only_programs(report->results))
        sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, "Noise", "%s", sl_describe_noise(report->results));
    sl_add_warnings(parent, report);
}

static bool has_racy_peak(const sl_cell *cell)
{
    return sl_count_is_racy(cell->group, SL_PEAK_HEAP_BYTES);
}

const char *sl_explain_peak_memory(const sl_results *results)
{
    return sl_intern_printf("Memory is the most that a workload held at once, in string objects and their "
                            "heap blocks. It includes the strings that the workload starts from.%s%s",
                            sl_any_cell(results->groups, sl_is_compared_on_live_bytes)
                                ? " " SL_LIVE_BYTES_NOTE " In a large program, garbage can double the memory."
                                : "",
                            sl_any_cell(results->groups, has_racy_peak)
                                ? " With several threads the peak varies between runs, so it has no winner."
                                : "");
}
