#include "report/text/comparison_sentences.h"

#include <math.h>

#include "base/names.h"
#include "report/text/wording.h"

enum { NAMED_CELLS = 5, NAMED_UNPAIRED = 3, NAMED_STRATEGIES = 8 };

typedef char *describer(const void *item);

/* "2 cells: a and b." or "9 cells, such as a and b." */
static char *say_cells(const GPtrArray *items, describer *describe, guint most)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < MIN(items->len, most); i++)
        g_ptr_array_add(names, describe(items->pdata[i]));
    g_autofree char *list = sl_list_names(names, most);
    return g_strdup_printf("%s cell%s%s %s.", sl_whole(items->len).text, sl_plural(items->len),
                           items->len > most ? ", such as" : ":", list);
}

static char *name_cell(const void *cell)
{
    return sl_cell_label(cell);
}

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

static char *name_with_outcome(const void *change)
{
    g_autofree char *name = name_change(change);
    g_autofree char *outcome = sl_cell_outcome(((const sl_change *)change)->cell[SL_NEW]);
    return g_strdup_printf("%s (%s)", name, outcome);
}

char *sl_say_counts(const sl_change *change)
{
    GString *const text = g_string_new(NULL);
    for (size_t i = 0; i < SL_EXACT_FIELD_COUNT; i++) {
        const sl_field field = sl_exact_fields[i];
        if (!sl_count_changed(change, field))
            continue;
        const double old = change->cell[SL_OLD]->figure[field], new = change->cell[SL_NEW]->figure[field];
        const bool rounding_hides = g_str_equal(sl_rounded(old).text, sl_rounded(new).text);
        sl_digits (*const digits)(double) = rounding_hides ? sl_precise : sl_amount;
        g_string_append_printf(text, "%s%s %s -> %s", text->len ? ", " : "",
                               sl_fields[field].heading ? sl_fields[field].heading : sl_fields[field].name,
                               digits(old).text, digits(new).text);
    }
    return g_string_free(text, FALSE);
}

static guint count_where(const sl_comparison *comparison, sl_change_test *test)
{
    g_autoptr(GPtrArray) changes = sl_changes_where(comparison, test);
    return changes->len;
}

static void add_cells_warning(GPtrArray *warnings, const sl_comparison *comparison, sl_change_test *test,
                              const char *before, const char *after)
{
    g_autoptr(GPtrArray) changes = sl_changes_where(comparison, test);
    g_autofree char *cells = say_cells(changes, name_change, 1);
    if (changes->len > 0)
        g_ptr_array_add(warnings, g_strconcat(before, cells, after, NULL));
}

static void add_headers_warning(GPtrArray *warnings, const sl_comparison *comparison)
{
    g_autoptr(GPtrArray) workloads = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++) {
        const char *const workload =
            g_array_index(comparison->changes, sl_change, i).cell[SL_NEW]->group->workload;
        if (sl_header_record_of(comparison->run[SL_OLD], comparison->run[SL_NEW], workload) ==
            SL_HEADERS_UNKNOWN)
            sl_names_add(workloads, workload);
    }
    sl_names_sort(workloads);
    g_autofree char *names = sl_list_names(workloads, G_MAXUINT);
    if (workloads->len > 0)
        g_ptr_array_add(warnings,
                        g_strdup_printf("Neither run recorded the headers of %s. If a header of your own "
                                        "changed between them, they measured different work.",
                                        names));
}

GPtrArray *sl_comparison_warnings(const sl_comparison *comparison)
{
    GPtrArray *const warnings = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *baselines = sl_list_names(comparison->changed_baselines, NAMED_STRATEGIES);
    if (comparison->same_samples)
        g_ptr_array_add(warnings, g_strdup("Both folders hold the same samples: this is one run, twice."));
    if (*baselines)
        g_ptr_array_add(warnings,
                        g_strdup_printf("The code of the baseline, %s, differs. If its own time "
                                        "changed, every other cell seems to change the opposite way.",
                                        baselines));
    if (comparison->timed && (sl_differs(comparison->differences, "machine", NULL, "cpu") ||
                              sl_differs(comparison->differences, "machine", NULL, "core_type")))
        g_ptr_array_add(warnings, g_strdup("The processors differ, which alone can change a ratio."));
    if (sl_differs(comparison->differences, "experiment", NULL, "seed"))
        g_ptr_array_add(warnings,
                        g_strdup("The seeds differ, and so do the generated strings, which alone can "
                                 "change a count or a ratio."));
    add_headers_warning(warnings, comparison);
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        const sl_results *const run = comparison->run[side];
        guint lacking = run->missing->len;
        for (guint i = 0; i < run->groups->len; i++)
            lacking += !sl_group_is_whole(run->groups->pdata[i]);
        if (lacking > 0)
            g_ptr_array_add(warnings,
                            g_strdup_printf("'%s' is unfinished: it lacks rounds of %s group%s.", run->folder,
                                            sl_whole(lacking).text, sl_plural(lacking)));
    }
    if (!comparison->options.counts_only)
        add_cells_warning(warnings, comparison, sl_lacks_baseline,
                          "For want of a baseline with a time in both runs, only the counts are compared in ",
                          "");
    add_cells_warning(warnings, comparison, sl_is_imprecise, "Even twice the time could go unseen in ",
                      " Measure more --rounds, or compare fewer cells.");
    const guint widened = count_where(comparison, sl_was_widened);
    if (widened > 0)
        g_ptr_array_add(
            warnings,
            g_strdup_printf("The intervals of %s cell%s are widened %.1f times each way, or %.1f with "
                            "several threads, since rounds that span under %.0f seconds miss the "
                            "machine's drift. For narrower ones, give both runs --spread 60.",
                            sl_whole(widened).text, sl_plural(widened), SL_DRIFT, SL_THREADED_DRIFT,
                            SL_SHORTEST_SOUND_SPREAD));
    return warnings;
}

static void clear_finding(void *finding)
{
    g_free(((sl_finding *)finding)->text);
}

/* Takes `text`. */
static void add_finding(GArray *findings, const char *topic, char *text)
{
    sl_finding finding = {.topic = topic};
    finding.text = text;
    g_array_append_val(findings, finding);
}

static char *say_time(const sl_comparison *comparison)
{
    if (comparison->timed == 0)
        return g_strdup(comparison->options.counts_only
                            ? "Not compared."
                            : "Not compared: no cell has a time beside a baseline's in both runs.");
    const double resolution = sl_typical_resolution(comparison);
    g_autofree char *reach =
        isnan(resolution) ? g_strdup("There are too few rounds to tell.")
                          : g_strdup_printf("In the median cell, a slowdown of over %.0f%% would show.",
                                            100 * (resolution - 1));
    return g_strdup_printf("%s slower and %s faster, of %s cell%s. %s",
                           sl_whole(count_where(comparison, sl_is_slower)).text,
                           sl_whole(count_where(comparison, sl_is_faster)).text,
                           sl_whole(comparison->timed).text, sl_plural(comparison->timed), reach);
}

static char *say_all_counts(const sl_comparison *comparison)
{
    g_autoptr(GPtrArray) changed = sl_changes_where(comparison, sl_any_count_changed);
    g_autofree char *cells = say_cells(changed, name_change, NAMED_CELLS);
    return g_strconcat(changed->len ? "Changed in " : "None changed.", changed->len ? cells : "",
                       count_where(comparison, sl_has_racy_counts)
                           ? " Those that depend on a race between threads are not compared."
                           : "",
                       NULL);
}

static void add_changes(GArray *findings, const sl_comparison *comparison, const char *topic,
                        sl_change_test *test, describer *describe)
{
    g_autoptr(GPtrArray) changes = sl_changes_where(comparison, test);
    if (changes->len > 0)
        add_finding(findings, topic, say_cells(changes, describe, NAMED_CELLS));
}

static char *say_value(const json_t *value)
{
    return json_is_null(value) ? g_strdup("none") : json_dumps(value, JSON_ENCODE_ANY);
}

/* Hashes say only that something changed, so those of the strategies make one list. */
static void add_differences(GArray *findings, const GArray *differences)
{
    g_autoptr(GPtrArray) rebuilt = g_ptr_array_new();
    for (guint i = 0; i < differences->len; i++) {
        const sl_difference *const difference = &g_array_index(differences, sl_difference, i);
        const bool hashed = sl_difference_is_of_hash(difference);
        g_autofree char *old = say_value(difference->value[SL_OLD]),
                        *new = say_value(difference->value[SL_NEW]);
        g_autofree char *what = g_strjoin(".", difference->part, difference->name, NULL);
        if (hashed && g_str_equal(difference->part, "strategies"))
            sl_names_add(rebuilt, difference->name);
        else if (hashed)
            add_finding(findings, "Differs", g_strdup_printf("%s.%s.", what, difference->member));
        else
            add_finding(findings, "Differs",
                        g_strdup_printf("%s.%s was %s and is now %s.", what, difference->member, old, new));
    }
    g_autofree char *names = sl_list_names(rebuilt, NAMED_STRATEGIES);
    if (rebuilt->len > 0)
        add_finding(findings, "Differs", g_strdup_printf("The code of %s.", names));
    if (differences->len == 0)
        add_finding(findings, "Differs", g_strdup("Nothing in the builds, strategies, inputs or machines."));
}

GArray *sl_comparison_findings(const sl_comparison *comparison)
{
    static const char *const only_in[] = {[SL_OLD] = "Only in the old run", [SL_NEW] = "Only in the new run"};
    GArray *const findings = g_array_new(FALSE, FALSE, sizeof(sl_finding));
    g_array_set_clear_func(findings, clear_finding);
    add_finding(findings, "Time", say_time(comparison));
    add_changes(findings, comparison, "Slower", sl_is_slower, name_with_time);
    add_changes(findings, comparison, "Faster", sl_is_faster, name_with_time);
    add_finding(findings, "Counts", say_all_counts(comparison));
    add_changes(findings, comparison, "Now failing", sl_newly_fails, name_with_outcome);
    add_changes(findings, comparison, "No longer failing", sl_no_longer_fails, name_with_outcome);
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        if (comparison->unpaired[side]->len > 0)
            add_finding(findings, only_in[side],
                        say_cells(comparison->unpaired[side], name_cell, NAMED_UNPAIRED));
    add_differences(findings, comparison->differences);
    g_autoptr(GPtrArray) warnings = sl_comparison_warnings(comparison);
    for (guint i = 0; i < warnings->len; i++)
        add_finding(findings, "Warning", g_strdup(warnings->pdata[i]));
    return findings;
}

static char *say_no_shared_cell(const sl_comparison *comparison)
{
    g_autofree char *old = say_cells(comparison->unpaired[SL_OLD], name_cell, 1);
    g_autofree char *new = say_cells(comparison->unpaired[SL_NEW], name_cell, 1);
    return g_strdup_printf("the runs share no cell. The old one has %s The new one has %s Run both with the "
                           "same strategies, workloads, parameters and names of inputs",
                           old, new);
}

static char *say_baseline_remedy(const sl_comparison *comparison)
{
    g_autoptr(GPtrArray) possible = sl_possible_baselines(comparison);
    g_autofree char *names = sl_names_join(possible);
    return possible->len ? g_strconcat("Choose a --baseline that is the same in both (", names,
                                       "), or add --counts-only", NULL)
                         : g_strdup("Measure one unchanged strategy in both runs, or add --counts-only");
}

char *sl_say_obstacle(const sl_comparison *comparison, sl_obstacle obstacle)
{
    g_autofree char *remedy = say_baseline_remedy(comparison);
    switch (obstacle.kind) {
    case SL_SANITIZED_RUN:
        return g_strdup_printf(
            "'%s' was measured under a sanitizer, so its times and heap mean nothing. Measure "
            "it again with a plain build",
            obstacle.name);
    case SL_EMPTY_RUN:
        return g_strdup_printf("'%s' has no measured group to compare. Repeat its command to finish it",
                               obstacle.name);
    case SL_NO_SHARED_CELL:
        return say_no_shared_cell(comparison);
    case SL_OTHER_INPUT:
        return g_strdup_printf(
            "the input '%s' has other contents in each run. Run both %s, or leave its "
            "workloads out with -w",
            obstacle.name, g_str_has_prefix(obstacle.name, "generated") ? "with one --seed" : "on one file");
    case SL_OTHER_WORKLOAD:
        return g_strdup_printf("the workload '%s' has other code in each run, in its source or a header, so "
                               "they measured different work. "
                               "Measure the old strategies on the new workload, or leave it out with -w",
                               obstacle.name);
    case SL_UNHASHED_HEADERS:
        return g_strdup_printf(
            "the workload '%s' includes headers of its own, and the release of strlab that made one of the "
            "runs did not record them, so there is no telling whether both measured the same work. Measure "
            "that run again, or leave the workload out with -w",
            obstacle.name);
    case SL_OTHER_BASELINE:
        return g_strdup_printf(
            "the code of the baseline '%s' differs between the runs, so a changed ratio could "
            "be its doing. %s. If it was only rebuilt, by another compiler or release of "
            "strlab, add --trust-baseline",
            obstacle.name, remedy);
    case SL_NO_SHARED_BASELINE:
        return g_strdup_printf("the runs share no baseline, and times from two runs can be compared only "
                               "through one. %s",
                               remedy);
    case SL_NO_OBSTACLE:
        break;
    }
    return NULL;
}
