/* Writes the reasons to doubt a run's numbers: noise, warnings, and notes on what some numbers include. A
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

#define add_warning(parent, ...) sl_add_labelled_text(parent, SL_NODE_WARNING, "Warning", __VA_ARGS__)
#define add_note(parent, ...) sl_add_labelled_text(parent, SL_NODE_ASIDE, "Note", __VA_ARGS__)

const char *sl_describe_noise(const sl_results *results)
{
    const sl_noise noise = sl_estimate_noise(results);
    g_autoptr(GString) text = g_string_new(NULL);
    if (noise.controls == 0)
        g_string_append(text, "No control was timed, so the noise is not known.");
    else
        g_string_append_printf(
            text,
            "Identical code differed from itself by %s%% (95th percentile of %s control%s), "
            "and was called faster or slower in %s.",
            sl_rounded(100 * noise.error).text, sl_whole(noise.controls).text, sl_plural(noise.controls),
            noise.called_different ? sl_whole(noise.called_different).text : "none");
    const double spread = sl_median_over_cells(results, SL_SPREAD_SECONDS);
    if (!isnan(spread))
        g_string_append_printf(
            text, " Each group's rounds span %s s%s.", sl_rounded(spread).text,
            spread < SL_MIN_RELIABLE_SPREAD
                ? ", so a second run may fall outside the intervals; --spread 60 guards against that"
                : "");
    const double operations = sl_median_over_cells(results, SL_OPERATIONS_PER_ROUND);
    if (!isnan(operations))
        g_string_append_printf(
            text, " A cost that comes less than once a round (typically %s operations) may be missed.",
            sl_whole_or_rounded(operations).text);
    return g_intern_string(text->str);
}

/* Each phrase starts a warning, which goes on to name the cells that have the symptom. */
static const char *const symptoms[SL_SYMPTOM_COUNT] = {
    [SL_SYMPTOM_NO_INTERVAL] = "Too few rounds for an interval (raise --rounds)",
    [SL_SYMPTOM_UNFINISHED] = "The run is unfinished (repeat its command to take the other rounds)",
    [SL_SYMPTOM_MOVING_RATIO] =
        "The ratio moved with the machine's state (over 15% between visits, far more than the control)",
    [SL_SYMPTOM_SKEWED] = "Mean and median time differ by over 25% (a rare cost, or noise)",
    [SL_SYMPTOM_PAGE_FAULTS] = "Page faults may be over 5% of the time",
    [SL_SYMPTOM_PREEMPTED] = "Other processes had the CPU for over 10% of the time",
    [SL_SYMPTOM_UNCOUNTED_MEMORY] =
        "The resident set grew far beyond the counted heap (memory that malloc counts miss)",
    [SL_SYMPTOM_SHORT_PASS] = "A pass takes under 100 ns, so the loop's own cost matters",
};

static void warn_of_cells_with_symptom(sl_node *parent, const GPtrArray *cells, sl_symptom symptom)
{
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (sl_cell_has_symptom(cells->pdata[i], symptom))
            g_ptr_array_add(suspects, cells->pdata[i]);
    if (suspects->len > 0)
        add_warning(parent, "%s in %s", symptoms[symptom], sl_list_cells(suspects, NULL, EXAMPLE_CELLS));
}

static void warn_of_missing_groups(sl_node *parent, const GPtrArray *missing)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < missing->len; i++)
        g_ptr_array_add(labels, sl_group_label(missing->pdata[i]));
    if (missing->len > 0)
        add_warning(parent, "%s planned %s missing: %s.", sl_whole(missing->len).text,
                    missing->len == 1 ? "group is" : "groups are", sl_list_names(labels, MAX_NAMES));
}

void sl_add_warnings(sl_node *parent, const sl_report *report)
{
    const sl_results *const results = report->results;
    const sl_noise noise = sl_estimate_noise(results);
    if (noise.too_high)
        add_warning(parent,
                    "The noise is too high to trust the verdicts: controls were off by %s%%, and %u of %u "
                    "were called faster or slower. Use a quieter machine or more rounds.",
                    sl_rounded(100 * noise.error).text, noise.called_different, noise.controls);
    warn_of_missing_groups(parent, results->missing);
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    if (hosts->len > 1)
        add_warning(parent,
                    "The groups ran on %u hosts (%s). Each ratio comes from one host, but times from "
                    "different hosts are not comparable.",
                    hosts->len, sl_list_names(hosts, MAX_NAMES));
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    for (sl_symptom symptom = 0; symptom < SL_SYMPTOM_COUNT; symptom++)
        warn_of_cells_with_symptom(parent, cells, symptom);
}

void sl_add_caveats(sl_node *parent, const sl_report *report)
{
    sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, "Noise", "%s", sl_describe_noise(report->results));
    sl_add_warnings(parent, report);
}

void sl_add_measurement_notes(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) modelled = g_ptr_array_new();
    g_autoptr(GPtrArray) collected = g_ptr_array_new();
    g_autoptr(GPtrArray) racy = g_ptr_array_new();

    g_autoptr(GPtrArray) cells = sl_cells_of(report->results->groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (sl_cell_memory_is_modelled(cell))
            sl_names_add(modelled, cell->strategy);
        if (cell->result[SL_COLLECTIONS] > 0 || sl_is_compared_on_live_bytes(cell))
            sl_names_add(collected, cell->strategy);

        if (sl_count_is_racy(cell->group, SL_PEAK_HEAP_BYTES))
            sl_names_add(racy, cell->group->workload);
    }
    if (modelled->len > 0)
        add_note(parent,
                 SL_MODELLED_MARK " %s %s. Times are the model's own, not those of the runtime that it "
                                  "imitates, and memory is computed by that runtime's rules.",
                 sl_list_names(modelled, G_MAXUINT), modelled->len == 1 ? "is a model" : "are models");
    static const char on_live_bytes[] = " " SL_LIVE_BYTES_NOTE " A lead of that kind is marked (live): "
                                        "in a large program, the heap would be up to twice those bytes.";
    if (collected->len > 0)
        add_note(parent, "The peak heap of %s includes garbage not yet collected.%s",
                 sl_list_names(collected, G_MAXUINT),
                 sl_any_cell(report->results->groups, sl_is_compared_on_live_bytes) ? on_live_bytes : "");
    if (racy->len > 0)
        add_note(parent,
                 "In %s, the peak heap depends on a race between threads, and differs from run to run.",
                 sl_list_names(racy, G_MAXUINT));
    const double step_ns = sl_mean_replay_overhead_ns(report->results->groups);
    if (!isnan(step_ns))
        add_note(parent, "A replay's times include the interpreter's own %s ns for each step.",
                 sl_rounded(step_ns).text);
}
