/* Writes the findings of `strlab compare`: which cells (one strategy, or string implementation, on one
 * workload with one set of parameters) became slower or faster or now fail, and what else differs between the
 * two runs. Each run's times are compared as ratios to a baseline strategy. */
#include <math.h>

#include "base/names.h"
#include "report/model/report.h"
#include "report/model/work.h"

enum { MAX_NAMED_CHANGES = 4, MAX_NAMED_UNPAIRED = 3, MAX_NAMED_STRATEGIES = 8 };

/* Each name_ function takes an sl_change, and returns the name of its cell, alone or with more detail. */
static const char *name_changed_cell(const void *change)
{
    return sl_cell_label(((const sl_change *)change)->cell[SL_NEW]);
}

static const char *name_cell_with_status(const void *change)
{
    return sl_cell_label_and_status(((const sl_change *)change)->cell[SL_NEW]);
}

static guint count_matching_cells(const sl_comparison *comparison, sl_change_test *test)
{
    g_autoptr(GPtrArray) changes = sl_changes_where(comparison, test);
    return changes->len;
}

/* Lists the cells whose change passes `test`, as sl_list_cells does. Returns NULL if there are none. */
static const char *list_matching_cells(const sl_comparison *comparison, sl_change_test *test, sl_namer *name,
                                       guint most)
{
    g_autoptr(GPtrArray) changes = sl_changes_where(comparison, test);
    return changes->len ? sl_list_cells(changes, name, most) : NULL;
}

static void warn_of_changed_baselines(sl_node *parent, const sl_comparison *comparison)
{
    const char *const baselines = sl_list_names(comparison->changed_baselines, MAX_NAMED_STRATEGIES);
    if (*baselines)
        sl_add_warning(parent,
                       "The code of the baseline, %s, differs. If its own time changed, every other strategy "
                       "seems to change the opposite way. %s.",
                       baselines, sl_suggest_baseline(comparison));
}

static void warn_of_different_setups(sl_node *parent, const sl_comparison *comparison)
{
    if (comparison->timed && (sl_has_difference(comparison->differences, "machine", NULL, "cpu") ||
                              sl_has_difference(comparison->differences, "machine", NULL, "core_type")))
        sl_add_warning(
            parent,
            "The processors differ, which alone can change a ratio. Measure both runs on one machine.");
    if (sl_has_difference(comparison->differences, "experiment", NULL, "seed"))
        sl_add_warning(parent, "The seeds differ, and so do the generated strings, which alone can change a "
                               "count or a ratio. Give both runs one --seed.");
}

/* Warns of each user's workload whose headers were hashed by neither run. If a header was edited between the
 * runs, they measured different work, and nothing else would show it. */
static void warn_of_unrecorded_headers(sl_node *parent, const sl_comparison *comparison)
{
    g_autoptr(GPtrArray) workloads = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++) {
        const char *const workload =
            g_array_index(comparison->changes, sl_change, i).cell[SL_NEW]->group->workload;
        if (sl_get_header_hash_state(comparison->run[SL_OLD], comparison->run[SL_NEW], workload) ==
            SL_HEADERS_UNKNOWN)
            sl_names_add(workloads, workload);
    }
    sl_names_sort(workloads);
    if (workloads->len > 0)
        sl_add_warning(
            parent,
            "Neither run recorded the headers of %s. If a header of your own changed between them, "
            "they measured different work, so measure the old run again.",
            sl_list_names(workloads, G_MAXUINT));
}

static void warn_if_unfinished(sl_node *parent, const sl_results *run)
{
    guint unfinished = run->missing->len;
    for (guint i = 0; i < run->groups->len; i++)
        unfinished += !sl_group_is_complete(run->groups->pdata[i]);
    if (unfinished > 0)
        sl_add_warning(parent,
                       "'%s' is unfinished: it lacks rounds of %s case%s. Repeat its command to finish it.",
                       run->folder, sl_whole(unfinished).text, sl_plural(unfinished));
}

static void warn_of_imprecise_times(sl_node *parent, const sl_comparison *comparison)
{
    const char *const without_baseline =
        list_matching_cells(comparison, sl_lacks_baseline, name_changed_cell, 1);
    if (without_baseline && !comparison->options.counts_only)
        sl_add_warning(parent,
                       "For want of a baseline with a time in both runs, only the counts are compared in %s "
                       "Choose another --baseline.",
                       without_baseline);
    const char *const imprecise = list_matching_cells(comparison, sl_is_imprecise, name_changed_cell, 1);
    if (imprecise)
        sl_add_warning(parent,
                       "Even twice the time could go unseen in %s Measure both runs with more --rounds.",
                       imprecise);
    const guint widened = count_matching_cells(comparison, sl_interval_was_widened);
    if (widened > 0)
        sl_add_warning(
            parent,
            "The intervals of %s measurement%s are widened %.1f times each way, or %.1f with several "
            "threads, since a run of under %.0f seconds misses changes in the machine's load. For "
            "narrower ones, give both runs --spread 60.",
            sl_whole(widened).text, sl_plural(widened), SL_DRIFT, SL_THREADED_DRIFT, SL_MIN_RELIABLE_SPREAD);
}

static void add_other_warnings(sl_node *parent, const sl_comparison *comparison)
{
    if (comparison->same_samples)
        sl_add_warning(parent, "Both folders hold the same samples: this is one run, twice.");
    warn_of_different_setups(parent, comparison);
    warn_of_unrecorded_headers(parent, comparison);
    warn_if_unfinished(parent, comparison->run[SL_OLD]);
    warn_if_unfinished(parent, comparison->run[SL_NEW]);
    warn_of_imprecise_times(parent, comparison);
}

void sl_add_comparison_warnings(sl_node *parent, const sl_report *report)
{
    warn_of_changed_baselines(parent, report->comparison);
    add_other_warnings(parent, report->comparison);
}

static const char *name_baselines(const sl_comparison *comparison)
{
    g_autoptr(GPtrArray) baselines = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++)
        sl_names_add(baselines, g_array_index(comparison->changes, sl_change, i).baseline);
    return sl_list_choices(baselines, MAX_NAMED_STRATEGIES);
}

static void append_time_summary(sl_node *text, const sl_comparison *comparison)
{
    const guint slower = count_matching_cells(comparison, sl_is_slower),
                faster = count_matching_cells(comparison, sl_is_faster);
    if (comparison->timed == 0)
        sl_append_text(text, comparison->options.counts_only
                                 ? "Times were not compared."
                                 : "Times were not compared, since no baseline has a time in both runs.");
    else if (slower + faster == 0)
        sl_add_text(text, SL_NODE_BOLD,
                    "The new run is not clearly slower or faster in any of its %s measurement%s.",
                    sl_whole(comparison->timed).text, sl_plural(comparison->timed));
    else
        sl_add_text(text, SL_NODE_BOLD,
                    "The new run is slower in %s of its %s measurement%s, and faster in %s, if %s's own "
                    "speed is unchanged.",
                    slower ? sl_whole(slower).text : "none", sl_whole(comparison->timed).text,
                    sl_plural(comparison->timed), faster ? sl_whole(faster).text : "none",
                    name_baselines(comparison));
    const guint changed = count_matching_cells(comparison, sl_any_count_changed);
    sl_append_text(text, " The exact counts, such as allocations and memory, changed in %s.",
                   changed ? sl_intern_printf("%s measurement%s", sl_whole(changed).text, sl_plural(changed))
                           : "none");
    if (count_matching_cells(comparison, sl_has_racy_counts) > 0)
        sl_append_text(text, " Those that depend on a race between threads are not compared.");
}

static void add_change(sl_node *list, const sl_report *report, const sl_change *change)
{
    const sl_cell *const cell = change->cell[SL_NEW];
    const char *const counts = sl_describe_changed_counts(change);
    sl_node *const text =
        sl_add_text(list, SL_NODE_BULLET, "In %s, ", sl_describe_case(report->results, cell->group));
    sl_add_text(text, SL_NODE_BOLD, "%s", cell->strategy);
    if (sl_is_slower(change) || sl_is_faster(change))
        sl_append_text(text, " now takes %s time, relative to %s (95%% interval %s).%s%s%s",
                       sl_more_or_less(change->time.median), change->baseline,
                       sl_describe_range(change->time), *counts ? " It changed its " : "", counts,
                       *counts ? "." : "");
    else
        sl_append_text(text, " changed its %s.", counts);
}

static void add_largest_changes(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) changes = sl_rank_changes(report->comparison);
    sl_node *const list = sl_add_node(parent, SL_NODE_BULLETS, NULL);
    for (guint i = 0; i < MIN(changes->len, MAX_NAMED_CHANGES); i++) {
        const sl_change *const change = changes->pdata[i];
        if (sl_time_or_count_changed(change))
            add_change(list, report, change);
    }
}

static void add_how_sure(sl_node *parent, const sl_comparison *comparison)
{
    const double resolution = sl_median_detectable_slowdown(comparison);
    sl_add_labelled_text(
        parent, SL_NODE_PARAGRAPH, "How sure",
        "%s Each time is first divided by that of the baseline, %s, in the same run, which cancels the "
        "machine's speed.",
        isnan(resolution)
            ? "There are too few rounds to tell."
            : sl_intern_printf("In a typical measurement, a slowdown of under %.0f%% may be missed.",
                               100 * (resolution - 1)),
        name_baselines(comparison));
}

/* Adds a paragraph that lists the cells whose change passes `test`, if there are any. */
static void add_cells_with_status(sl_node *parent, const char *label, const sl_comparison *comparison,
                                  sl_change_test *test)
{
    const char *const list = list_matching_cells(comparison, test, name_cell_with_status, MAX_NAMED_CHANGES);
    if (list)
        sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, label, "%s", list);
}

void sl_add_findings(sl_node *parent, const sl_report *report)
{
    static const char *const only_in[] = {[SL_OLD] = "Only in the old run", [SL_NEW] = "Only in the new run"};
    const sl_comparison *const comparison = report->comparison;
    append_time_summary(sl_add_node(parent, SL_NODE_PARAGRAPH, NULL), comparison);
    /* This warning qualifies every change, so it comes before them. */
    warn_of_changed_baselines(parent, comparison);
    add_largest_changes(parent, report);
    add_cells_with_status(parent, "Now failing", comparison, sl_newly_fails);
    add_cells_with_status(parent, "No longer failing", comparison, sl_no_longer_fails);
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        if (comparison->unpaired[side]->len > 0)
            sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, only_in[side], "%s",
                                 sl_list_cells(comparison->unpaired[side], NULL, MAX_NAMED_UNPAIRED));
    }
    sl_add_setup_differences(parent, report);
    if (comparison->timed > 0)
        add_how_sure(parent, comparison);
    add_other_warnings(parent, comparison);
}
