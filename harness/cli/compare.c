/* The command `strlab compare`, which reports what changed between two results folders. */
#include <math.h>

#include "analysis/partition.h"
#include "base/error.h"
#include "base/names.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "report/print.h"

/* Reads a results folder, and applies the user's `choices`: which string implementations, workloads and
 * parameters to keep, and which implementation the others' times are divided by. */
static sl_results *read_selected_results(const char *folder, const sl_section *choices, GError **error)
{
    g_autoptr(sl_results) results = sl_read_and_analyse(folder, error);
    if (results && results->profile) {
        sl_refuse(
            error,
            "'%s' holds a profile; to compare a program before and after an edit, use 'strlab try --against'",
            folder);
        return NULL;
    }
    if (!results || sl_results_apply_choices(results, choices, error))
        return g_steal_pointer(&results);
    g_prefix_error(error, "%s: ", folder);
    return NULL;
}

static bool check_comparable(const sl_comparison *comparison, bool fails_if_slower, GError **error)
{
    const char *const obstacle = sl_explain_why_not_comparable(comparison);
    if (obstacle)
        return sl_refuse(error, "%s", obstacle);
    return !fails_if_slower || !comparison->same_samples ||
           sl_refuse(error,
                     "--fail-if-slower needs two runs, and both folders hold the same samples. Measure "
                     "into a new folder, since a run into a finished one measures nothing");
}

sl_exit sl_command_compare(char **arguments, GError **error)
{
    const char *format_name = "table", *slower = NULL;
    gboolean counts_only = FALSE, trust_baseline = FALSE;
    sl_option options[] = {
        {"format", "FORMAT", "table, markdown, csv, json or html", .text = &format_name},
        {"fail-if-slower", "PERCENT", "exit 3 if a strategy is surely that much slower in NEW",
         .text = &slower},
        {"counts-only", NULL, "compare no times, and so need no baseline", .flag = &counts_only},
        {"trust-baseline", NULL, "compare times though the baseline was built differently",
         .flag = &trust_baseline},
        {0}};
    const sl_usage usage = {
        "compare OLD NEW [OPTION]...",
        "Show what changed from one results folder to another: exact counts directly, and\n"
        "times through their ratios to a baseline that both runs share.",
        2, .options = options};
    g_autoptr(sl_section) choices = sl_section_new(NULL, "");
    g_auto(GStrv) folders = sl_parse_options(arguments, usage, choices, error);
    double percent = NAN;
    if (!folders || !sl_parse_slowdown_limit(slower, &percent, error))
        return SL_EXIT_BAD_INPUT;
    if (g_strv_length(folders) < 2)
        sl_refuse(error, "name two results folders; usage: strlab %s", usage.synopsis);
    else if (slower && counts_only)
        sl_refuse(error, "--fail-if-slower judges times, which --counts-only leaves out");
    g_autoptr(GPtrArray) formats = sl_names_split(SL_COMPARISON_FORMATS);
    const char *const format = *error ? NULL : sl_match_choice(formats, format_name, "format", "", error);
    if (!format)
        return SL_EXIT_BAD_INPUT;
    g_autoptr(sl_results) old = read_selected_results(folders[SL_OLD], choices, error);
    g_autoptr(sl_results) new = old ? read_selected_results(folders[SL_NEW], choices, error) : NULL;
    if (!new)
        return SL_EXIT_BAD_INPUT;

    g_autoptr(sl_comparison) comparison =
        sl_compare_runs(old, new, (sl_compare_options){counts_only, trust_baseline});
    if (!check_comparable(comparison, slower != NULL, error))
        return SL_EXIT_BAD_INPUT;
    if (!sl_print_comparison(stdout, stderr, comparison, format, error))
        return SL_EXIT_FAILED;
    return slower ? sl_gate_exit_for_comparison(comparison, percent) : SL_EXIT_DONE;
}
