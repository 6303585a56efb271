/* Writes the sentences of `strlab compare`: which cells (one strategy on one workload with one set of
 * parameters) became slower or faster or now fail, what else differs between the two runs, and reasons for
 * doubt. */
#include <math.h>

#include "base/names.h"
#include "report/model/report.h"

enum { MAX_NAMED_CHANGES = 5, MAX_NAMED_UNPAIRED = 3, MAX_NAMED_STRATEGIES = 8 };

#define add_warning(parent, ...) sl_add_labelled(parent, SL_NODE_FINDING, "Warning", __VA_ARGS__)
#define add_difference(parent, ...) sl_add_labelled(parent, SL_NODE_FINDING, "Differs", __VA_ARGS__)

/* Each of these three takes an sl_change, and returns a new string that names its cell. */
static char *name_change(const void *change)
{
    return sl_cell_label(((const sl_change *)change)->cell[SL_NEW]);
}

static char *name_with_time(const void *change)
{
    g_autofree char *name = name_change(change);
    const sl_estimate time = ((const sl_change *)change)->time;
    return g_strdup_printf("%s (%sx, %s-%s)", name, sl_rounded(time.median).text, sl_rounded(time.low).text,
                           sl_rounded(time.high).text);
}

static char *name_with_status(const void *change)
{
    return sl_cell_label_and_status(((const sl_change *)change)->cell[SL_NEW]);
}

static guint count_changes(const sl_comparison *comparison, sl_change_test *test)
{
    g_autoptr(GPtrArray) changes = sl_changes_where(comparison, test);
    return changes->len;
}

/* Lists the cells whose change passes `test`, as sl_list_cells does. Returns NULL if there are none. */
static char *list_changes(const sl_comparison *comparison, sl_change_test *test, sl_namer *name, guint most)
{
    g_autoptr(GPtrArray) changes = sl_changes_where(comparison, test);
    return changes->len ? sl_list_cells(changes, name, most) : NULL;
}

static void warn_of_different_setups(sl_node *parent, const sl_comparison *comparison)
{
    g_autofree char *baselines = sl_list_names(comparison->changed_baselines, MAX_NAMED_STRATEGIES);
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

/* Some results lack a hash of the headers that a user's workload includes, so an edit would go unseen. */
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
    g_autofree char *names = sl_list_names(workloads, G_MAXUINT);
    if (workloads->len > 0)
        add_warning(parent,
                    "Neither run recorded the headers of %s. If a header of your own changed between "
                    "them, they measured different work.",
                    names);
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
    g_autofree char *without_baseline = list_changes(comparison, sl_lacks_baseline, name_change, 1);
    if (without_baseline && !comparison->options.counts_only)
        add_warning(parent,
                    "For want of a baseline with a time in both runs, only the counts are compared in %s",
                    without_baseline);
    g_autofree char *imprecise = list_changes(comparison, sl_is_imprecise, name_change, 1);
    if (imprecise)
        add_warning(
            parent,
            "Even twice the time could go unseen in %s Measure more --rounds, or compare fewer cells.",
            imprecise);
    const guint widened = count_changes(comparison, sl_was_widened);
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
        sl_append(text, comparison->options.counts_only
                            ? "Not compared."
                            : "Not compared: no cell has a time beside a baseline's in both runs.");
        return;
    }
    sl_append(text, "%s slower and %s faster, of %s cell%s. ",
              sl_whole(count_changes(comparison, sl_is_slower)).text,
              sl_whole(count_changes(comparison, sl_is_faster)).text, sl_whole(comparison->timed).text,
              sl_plural(comparison->timed));
    const double resolution = sl_median_detectable_slowdown(comparison);
    if (isnan(resolution))
        sl_append(text, "There are too few rounds to tell.");
    else
        sl_append(text, "In the median cell, a slowdown of over %.0f%% would show.", 100 * (resolution - 1));
}

/* The counts are the exact results, such as allocations and bytes copied. */
static void append_counts_summary(sl_node *text, const sl_comparison *comparison)
{
    g_autofree char *changed = list_changes(comparison, sl_any_count_changed, name_change, MAX_NAMED_CHANGES);
    sl_append(text, "%s%s", changed ? "Changed in " : "None changed.", changed ? changed : "");
    if (count_changes(comparison, sl_has_racy_counts) > 0)
        sl_append(text, " Those that depend on a race between threads are not compared.");
}

/* Adds a finding that lists the cells whose change passes `test`, if there are any. */
static void add_changed_cells(sl_node *parent, const char *label, const sl_comparison *comparison,
                              sl_change_test *test, sl_namer *name)
{
    g_autofree char *list = list_changes(comparison, test, name, MAX_NAMED_CHANGES);
    if (list)
        sl_add_labelled(parent, SL_NODE_FINDING, label, "%s", list);
}

static char *format_recorded_value(const json_t *value)
{
    return json_is_null(value) ? g_strdup("none") : json_dumps(value, JSON_ENCODE_ANY);
}

/* Adds what differs in how the two runs were set up. The value of a hash means nothing to a reader, so it is
 * not printed, and the strategies whose hashes differ are named together in one sentence. */
static void add_differences(sl_node *parent, const GArray *differences)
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
    g_autofree char *names = sl_list_names(rebuilt, MAX_NAMED_STRATEGIES);
    if (rebuilt->len > 0)
        add_difference(parent, "The code of %s.", names);
    if (differences->len == 0)
        add_difference(parent, "Nothing in the builds, strategies, inputs or machines.");
}

void sl_add_findings(sl_node *parent, const sl_report *report)
{
    static const char *const only_in[] = {[SL_OLD] = "Only in the old run", [SL_NEW] = "Only in the new run"};
    const sl_comparison *const comparison = report->comparison;
    append_time_summary(sl_add_node(parent, SL_NODE_FINDING, "Time"), comparison);
    add_changed_cells(parent, "Slower", comparison, sl_is_slower, name_with_time);
    add_changed_cells(parent, "Faster", comparison, sl_is_faster, name_with_time);
    append_counts_summary(sl_add_node(parent, SL_NODE_FINDING, "Counts"), comparison);
    add_changed_cells(parent, "Now failing", comparison, sl_newly_fails, name_with_status);
    add_changed_cells(parent, "No longer failing", comparison, sl_no_longer_fails, name_with_status);
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        g_autofree char *unpaired = sl_list_cells(comparison->unpaired[side], NULL, MAX_NAMED_UNPAIRED);
        if (comparison->unpaired[side]->len > 0)
            sl_add_labelled(parent, SL_NODE_FINDING, only_in[side], "%s", unpaired);
    }
    add_differences(parent, comparison->differences);
    sl_add_comparison_warnings(parent, report);
}
