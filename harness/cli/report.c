/* The command `strlab report`, which prints the saved results of a run. */
#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "report/print.h"
#include "store/folder.h"

sl_results *sl_read_and_analyse(const char *folder, GError **error)
{
    sl_results *const results = sl_results_read(folder, error);
    if (results)
        sl_results_analyse(results);
    return results;
}

/* Like sl_read_selected_results, but leaves the options -s, -w, -p and --baseline in `choices`. */
static sl_results *read_with_choices(char **arguments, sl_usage usage, sl_section *choices, GError **error)
{
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, choices, error);
    g_autoptr(sl_results) results =
        operands ? sl_read_and_analyse(operands[0] ? operands[0] : SL_RESULTS_FOLDER "/latest", error) : NULL;
    return results && sl_results_apply_choices(results, choices, error) ? g_steal_pointer(&results) : NULL;
}

sl_results *sl_read_selected_results(char **arguments, const sl_usage *usage, GError **error)
{
    g_autoptr(sl_section) choices = sl_section_new(NULL, "");
    return read_with_choices(arguments, *usage, choices, error);
}

sl_exit sl_command_report(char **arguments, GError **error)
{
    const char *format_name = "table", *column_list = NULL;
    gboolean summary = FALSE, map = FALSE, answer = FALSE, pivot = FALSE;
    sl_option options[] = {
        {"format", "FORMAT", "table, markdown, csv, json, latex, gbench or gobench", .text = &format_name},
        {"columns", "LIST", "of the tables, such as ns_per_op,ratio,peak_heap_bytes", .text = &column_list},
        {"pivot", NULL, "a column for each strategy, as in a paper", .flag = &pivot},
        {"summary", NULL, "geometric means for each workload, and over all of them", .flag = &summary},
        {"answer", NULL, "the short summary with which a run ends", .flag = &answer},
        {"map", NULL, "the fastest and the smallest strategy, by length or input", .flag = &map},
        {0}};
    const sl_usage usage = {"report [DIR] [OPTION]...", "Print the results in DIR (results/latest).", 1,
                            .options = options};
    g_autoptr(sl_section) choices = sl_section_new(NULL, "");
    g_autoptr(sl_results) results = read_with_choices(arguments, usage, choices, error);
    g_autofree char *format = g_ascii_strdown(format_name, -1);
    g_autoptr(GPtrArray) columns = column_list ? sl_names_split(column_list) : NULL;
    const sl_entry *const strategies = sl_section_find(choices, "strategies");
    const sl_view view = {summary, columns, map, pivot, strategies ? strategies->values : NULL, answer};
    if (!results || !sl_print_results(stdout, stderr, results, format, view, error))
        return SL_EXIT_BAD_INPUT;
    return SL_EXIT_DONE;
}
