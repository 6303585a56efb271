/* Parses the options of `strlab run` and `strlab try` into an experiment: the description of what to measure.
 * Options are stored in the experiment's `overrides`, which take precedence over the experiment's file. */
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "report/print.h"

/* Parses I/N, which selects the Ith of N parts of an experiment. NULL means the whole experiment. */
static bool parse_shard(const char *text, sl_shard *shard, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 2);
    guint64 index = 0, count = 0;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, SL_MAX_CELLS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return sl_refuse(error, "bad shard '%s': write I/N, with I from 1 to N", text);
    *shard = (sl_shard){(unsigned)index, (unsigned)count};
    return true;
}

/* Parses the value of --plugin, which is FILE or NAME=FILE. An existing file's name may contain '='. */
static sl_section *parse_plugin(const char *text, const sl_section *options)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", g_file_test(text, G_FILE_TEST_EXISTS) ? 1 : 2);
    const bool named = g_strv_length(parts) == 2;
    return sl_new_plugin_section(named ? parts[0] : NULL, named ? parts[1] : text, options);
}

static const sl_usage run_usage = {
    .synopsis = "run [EXPERIMENT] [OPTION]...",
    .summary = "Measure an experiment file, or a stock experiment (default). "
               "Options override it.\nA plugin is native code, and runs with your rights.",
    .most_operands = 1};
static const sl_usage try_usage = {
    .synopsis = "try [--source DIR] --build COMMAND --run COMMAND [OPTION]...",
    .summary = "Rebuild a C++ program on each string, unedited, and measure whole runs.\n"
               "With --against, compare a program before and after an edit.\n"
               "Both commands run in a shell with your rights, in a private copy of DIR.",
    .hides_workloads = true};

sl_experiment *sl_read_run_options(char **arguments, bool is_try, sl_run_options *chosen, GError **error)
{
    g_autoptr(sl_section) overrides = sl_section_new(NULL, ""), program = sl_section_new(NULL, "");
    g_autoptr(sl_section) plugins = sl_section_new(NULL, ""), for_plugins = sl_section_new(NULL, "");
    const char *shard = NULL, *slower = NULL;
    gboolean retry = FALSE, latency = FALSE, ignore_output = FALSE;
    sl_option for_both[] = {
        {"output", "DIR", "the results folder; the same experiment resumes there", 'o',
         .text = &chosen->output},
        {"plugin", "[NAME=]FILE", "add a strategy from C or C++ source, or a built .so", .section = plugins,
         .repeats = true},
        SL_PLUGIN_OPTIONS(for_plugins),
        {"knob", "STRATEGY:MACRO=LIST",
         "add a variant of a strategy for each value, as in sso:SSO_INLINE=15,31", .section = overrides,
         .repeats = true},
        SL_COMPILER_OPTIONS(overrides),
        {"rounds", "N", "how often to time each strategy in each case (default: 14 or more)",
         .section = overrides},
        {"spread", "SECONDS", "make a short run last this long, so that its intervals hold for longer",
         .section = overrides},
        {"seed", "N", "for generated input and the order of turns (default: 1)", .section = overrides},
        {"timeout", "SECONDS",
         is_try ? "the longest wait for one run of the program"
                : "the longest wait for a measurement (default: 20 or more)",
         .section = overrides},
        {"memory-limit", "SIZE", "for each measured process, such as 4g", .section = overrides},
        {"shard", "I/N", "measure only the Ith of N parts", .text = &shard},
        {"fail-if-slower", "PERCENT", "exit 3 if a strategy is surely that far behind the baseline",
         .text = &slower},
        {"format", "FORMAT", "print only a report, as 'strlab report' does: markdown, json and so on",
         .text = &chosen->format},
        {"retry", NULL, "measure the failed cases of the -o folder again", .flag = &retry},
        {"dry-run", NULL, "list the measurements and estimate the time", .flag = &chosen->dry_run},
        SL_LIST_PACKAGES_OPTION(&chosen->list_packages),
        {"no-plots", NULL, "leave the figures for 'strlab plot'", .flag = &chosen->no_plots},
        {0}};
    sl_option for_run[] = {
        {"latency", NULL, "also time each call, for the median, p99, p99.9 and maximum", .flag = &latency},
        {"input", "FILE", "text or a trace, for the workloads that take one; - is standard input",
         .section = overrides, .repeats = true},
        {"field", "NAME|NUMBER", "one column of CSV or TSV input, or one member of JSON Lines",
         .section = overrides, .repeats = true},
        {0}};
    sl_option for_try[] = {
        SL_PROGRAM_OPTIONS(program),
        {"against", "DIR|REVISION",
         "compare with an earlier source, in any language; HEAD tests uncommitted edits", .section = program},
        {"ignore-output", NULL, "compare only the exit status, for output that varies anyway",
         .flag = &ignore_output},
        {"ignore-file", "PATTERN", "do not compare these files that a run writes, such as '*.log'",
         .section = program, .repeats = true},
        {0}};
    sl_usage usage = is_try ? try_usage : run_usage;
    usage.options = is_try ? for_try : for_run;
    usage.more_options = for_both;
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, overrides, error);
    if (!operands || !parse_shard(shard, &chosen->shard, error) ||
        !sl_parse_slowdown_limit(slower, &chosen->slower_percent, error))
        return NULL;
    if (chosen->format)
        chosen->format = sl_intern_and_free(g_ascii_strdown(chosen->format, -1));
    if (chosen->format && !sl_check_results_format(chosen->format, error))
        return NULL;
    const sl_entry *const plugin_files = sl_section_find(plugins, "plugin");
    if (!plugin_files &&
        (sl_section_find(for_plugins, "definitions") || sl_section_find(for_plugins, "libraries")))
        sl_refuse(error, "-D and -l apply to plugins given with --plugin, and there is none");
    else if (!plugin_files && for_plugins->entries->len > 0)
        sl_refuse(error, "-I and --object apply to plugins given with --plugin, and there is none");
    else if (retry && !chosen->output)
        sl_refuse(error, "--retry needs the folder whose cases failed: add -o DIR");
    else if (is_try && sl_section_find(overrides, "workloads"))
        sl_refuse(error, "'try' measures one program; -w belongs to 'strlab run'");
    if (*error)
        return NULL;
    sl_experiment *const experiment = is_try        ? sl_experiment_new("try")
                                      : operands[0] ? sl_experiment_read(operands[0], error)
                                                    : sl_read_default_experiment(overrides, error);
    if (!experiment)
        return NULL;

    sl_section_add(overrides, "retry", retry ? "true" : NULL, "");
    sl_section_add(overrides, "latency", latency ? "true" : NULL, "");
    sl_section_add(program, "ignore-output", ignore_output ? "true" : NULL, "");
    if (is_try)
        g_ptr_array_add(experiment->programs, g_steal_pointer(&program));
    for (guint i = 0; plugin_files && i < plugin_files->values->len; i++)
        g_ptr_array_add(experiment->plugins, parse_plugin(plugin_files->values->pdata[i], for_plugins));
    sl_section_free(experiment->overrides);
    experiment->overrides = g_steal_pointer(&overrides);
    return experiment;
}
