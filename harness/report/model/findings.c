/* Writes the findings of `strlab compare`: which cells (one strategy, or string implementation, on one
 * workload with one set of parameters) became slower or faster or now fail, and what else differs between the
 * two runs. Each run's times are compared as ratios to a baseline strategy. */
#include <math.h>

#include "base/names.h"
#include "report/model/report.h"

enum { MAX_NAMED_CHANGES = 5, MAX_NAMED_UNPAIRED = 3, MAX_NAMED_STRATEGIES = 8 };

#define add_warning(parent, ...) sl_add_labelled_text(parent, SL_NODE_FINDING, "Warning", __VA_ARGS__)
#define add_difference(parent, ...) sl_add_labelled_text(parent, SL_NODE_FINDING, "Differs", __VA_ARGS__)

/* Each name_ function takes an sl_change, and returns the name of its cell, alone or with more detail. */
static const char *name_changed_cell(const void *change)
{
    return sl_cell_label(((const sl_change *)change)->cell[SL_NEW]);
}

static const char *name_cell_with_time(const void *change)
{
    const sl_estimate time = ((const sl_change *)change)->time;
    return sl_intern_printf("%s (%sx, %s-%s)", name_changed_cell(change), sl_rounded(time.median).text,
                            sl_rounded(time.low).text, sl_rounded(time.high).text);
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

static void warn_of_different_setups(sl_node *parent, const sl_comparison *comparison)
{
    const char *const baselines = sl_list_names(comparison->changed_baselines, MAX_NAMED_STRATEGIES);
    if (*baselines)
        add_warning(parent,
                    "The code of the baseline, %s, differs. If its own time changed, every other cell "
                    "seems to change the opposite way.",
                    baselines);
    if (comparison->timed && (sl_has_difference(comparison->differences, "machine", NULL, "cpu") ||
                              sl_has_difference(comparison->differences, "machine", NULL, "core_type")))
        add_warning(parent, "The processors differ, which alone can change a ratio.");
    if (sl_has_difference(comparison->differences, "experiment", NULL, "seed"))
        add_warning(
            parent,
            "The seeds differ, and so do the generated strings, which alone can change a count or a ratio.");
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
        add_warning(parent,
                    "Neither run recorded the headers of %s. If a header of your own changed between "
                    "them, they measured different work.",
                    sl_list_names(workloads, G_MAXUINT));
}

static void warn_if_unfinished(sl_node *parent, const sl_results *run)
{
    guint unfinished = run->missing->len;
    for (guint i = 0; i < run->groups->len; i++)
        unfinished += !sl_group_is_complete(run->groups->pdata[i]);
    if (unfinished > 0)
        add_warning(parent, "'%s' is unfinished: it lacks rounds of %s group%s.", run->folder,
                    sl_whole(unfinished).text, sl_plural(unfinished));
}

static void warn_of_imprecise_times(sl_node *parent, const sl_comparison *comparison)
{
    const char *const without_baseline =
        list_matching_cells(comparison, sl_lacks_baseline, name_changed_cell, 1);
    if (without_baseline && !comparison->options.counts_only)
        add_warning(parent,
                    "For want of a baseline with a time in both runs, only the counts are compared in %s",
                    without_baseline);
    const char *const imprecise = list_matching_cells(comparison, sl_is_imprecise, name_changed_cell, 1);
    if (imprecise)
        add_warning(
            parent,
            "Even twice the time could go unseen in %s Measure more --rounds, or compare fewer cells.",
            imprecise);
    const guint widened = count_matching_cells(comparison, sl_interval_was_widened);
    if (widened > 0)
        add_warning(parent,
                    "The intervals of %s cell%s are widened %.1f times each way, or %.1f with several "
                    "threads, since rounds that span under %.0f seconds miss the machine's drift. For "
                    "narrower ones, give both runs --spread 60.",
                    sl_whole(widened).text, sl_plural(widened), SL_DRIFT, SL_THREADED_DRIFT,
                    SL_MIN_RELIABLE_SPREAD);
}

void sl_add_comparison_warnings(sl_node *parent, const sl_report *report)
{
    const sl_comparison *const comparison = report->comparison;
    if (comparison->same_samples)
        add_warning(parent, "Both folders hold the same samples: this is one run, twice.");
    warn_of_different_setups(parent, comparison);
    warn_of_unrecorded_headers(parent, comparison);
    warn_if_unfinished(parent, comparison->run[SL_OLD]);
    warn_if_unfinished(parent, comparison->run[SL_NEW]);
    warn_of_imprecise_times(parent, comparison);
}

static void append_time_summary(sl_node *text, const sl_comparison *comparison)
{
    if (comparison->timed == 0) {
        sl_append_text(text, comparison->options.counts_only
                                 ? "Not compared."
                                 : "Not compared: no cell has a time beside a baseline's in both runs.");
        return;
    }
    sl_append_text(text, "%s slower and %s faster, of %s cell%s. ",
                   sl_whole(count_matching_cells(comparison, sl_is_slower)).text,
                   sl_whole(count_matching_cells(comparison, sl_is_faster)).text,
                   sl_whole(comparison->timed).text, sl_plural(comparison->timed));
    const double resolution = sl_median_detectable_slowdown(comparison);
    if (isnan(resolution))
        sl_append_text(text, "There are too few rounds to tell.");
    else
        sl_append_text(text, "In the median cell, a slowdown of over %.0f%% would show.",
                       100 * (resolution - 1));
}

/* Names the cells in which an exact count, such as allocations or bytes copied, changed. */
static void append_counts_summary(sl_node *text, const sl_comparison *comparison)
{
    const char *const changed =
        list_matching_cells(comparison, sl_any_count_changed, name_changed_cell, MAX_NAMED_CHANGES);
    sl_append_text(text, "%s%s", changed ? "Changed in " : "None changed.", changed ? changed : "");
    if (count_matching_cells(comparison, sl_has_racy_counts) > 0)
        sl_append_text(text, " Those that depend on a race between threads are not compared.");
}

/* Adds a finding that lists the cells whose change passes `test`, if there are any. */
static void add_changed_cells(sl_node *parent, const char *label, const sl_comparison *comparison,
                              sl_change_test *test, sl_namer *name)
{
    const char *const list = list_matching_cells(comparison, test, name, MAX_NAMED_CHANGES);
    if (list)
        sl_add_labelled_text(parent, SL_NODE_FINDING, label, "%s", list);
}

static char *format_recorded_value(const json_t *value)
{
    return json_is_null(value) ? g_strdup("none") : json_dumps(value, JSON_ENCODE_ANY);
}

/* Adds what differs in how the two runs were set up. The value of a hash means nothing to a reader, so it is
 * not printed, and the strategies whose hashes differ are named together in one sentence. */
static void add_setup_differences(sl_node *parent, const GArray *differences)
{
    g_autoptr(GPtrArray) rebuilt = g_ptr_array_new();
    for (guint i = 0; i < differences->len; i++) {
        const sl_difference *const difference = &g_array_index(differences, sl_difference, i);
        const bool is_hash = sl_difference_is_of_hash(difference);
        g_autofree char *old = format_recorded_value(difference->value[SL_OLD]);
        g_autofree char *new = format_recorded_value(difference->value[SL_NEW]);
        g_autofree char *owner = g_strjoin(".", difference->part, difference->name, NULL);
        if (is_hash && g_str_equal(difference->part, "strategies"))
            sl_names_add(rebuilt, difference->name);
        else if (is_hash)
            add_difference(parent, "%s.%s.", owner, difference->member);
        else
            add_difference(parent, "%s.%s was %s and is now %s.", owner, difference->member, old, new);
    }
    if (rebuilt->len > 0)
        add_difference(parent, "The code of %s.", sl_list_names(rebuilt, MAX_NAMED_STRATEGIES));
    if (differences->len == 0)
        add_difference(parent, "Nothing in the builds, strategies, inputs or machines.");
}

void sl_add_findings(sl_node *parent, const sl_report *report)
{
    static const char *const only_in[] = {[SL_OLD] = "Only in the old run", [SL_NEW] = "Only in the new run"};
    const sl_comparison *const comparison = report->comparison;
    append_time_summary(sl_add_node(parent, SL_NODE_FINDING, "Time"), comparison);
    add_changed_cells(parent, "Slower", comparison, sl_is_slower, name_cell_with_time);
    add_changed_cells(parent, "Faster", comparison, sl_is_faster, name_cell_with_time);
    append_counts_summary(sl_add_node(parent, SL_NODE_FINDING, "Counts"), comparison);
    add_changed_cells(parent, "Now failing", comparison, sl_newly_fails, name_cell_with_status);
    add_changed_cells(parent, "No longer failing", comparison, sl_no_longer_fails, name_cell_with_status);
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        if (comparison->unpaired[side]->len > 0)
            sl_add_labelled_text(parent, SL_NODE_FINDING, only_in[side], "%s",
                                 sl_list_cells(comparison->unpaired[side], NULL, MAX_NAMED_UNPAIRED));
    }
    add_setup_differences(parent, comparison->differences);
    sl_add_comparison_warnings(parent, report);
}
