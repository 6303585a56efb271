/* Parses the options of `strlab run` and `strlab try` into an experiment. */
#include "base/error.h"
#include "cli/commands.h"
#include "cli/options.h"

void sl_run_options_clear(sl_run_options *chosen)
{
    g_clear_pointer(&chosen->experiment, sl_experiment_free);
    g_free(chosen->output);
}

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
static sl_section *parse_plugin(const char *text, const sl_plugin_options *options)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", g_file_test(text, G_FILE_TEST_EXISTS) ? 1 : 2);
    const bool named = g_strv_length(parts) == 2;
    return sl_new_plugin_section(named ? parts[0] : NULL, named ? parts[1] : text, options);
}

static sl_experiment *new_program_experiment(const sl_program_options *options, bool ignore_output,
                                             char **ignored_files)
{
    sl_experiment *const experiment = sl_experiment_new("try");
    sl_section *const program = sl_new_program_section(options);
    sl_section_add(program, "ignore-output", ignore_output ? "true" : NULL, "");
    sl_add_option_values(program, "ignore-file", ignored_files);
    g_ptr_array_add(experiment->programs, program);
    return experiment;
}

static const sl_usage run_usage = {
    .synopsis = "run [EXPERIMENT] [OPTION]...",
    .summary = "Measure an experiment file, or a stock experiment (default). "
               "Options override it.\nA plugin is native code, and runs with your rights.",
    .most_operands = 1};
static const sl_usage try_usage = {
    .synopsis = "try [--source DIR] --build COMMAND --run COMMAND [OPTION]...",
    .summary = "Rebuild a C++ program on each string, unedited, and measure whole runs.\n"
               "Both commands run in a shell with your rights, in a private copy of DIR."};

bool sl_read_run_options(char **arguments, bool is_try, sl_run_options *chosen, GError **error)
{
    g_auto(GStrv) plugins = NULL, knobs = NULL, inputs = NULL, fields = NULL, ignored_files = NULL;
    g_auto(sl_plugin_options) for_plugins = {0};
    g_auto(sl_compiler_options) compiler = {0};
    g_autofree char *rounds = NULL, *spread = NULL, *seed = NULL, *timeout = NULL, *memory = NULL,
                    *shard = NULL, *slower = NULL;
    g_auto(sl_program_options) program = {0};
    gboolean retry = FALSE, ignore_output = FALSE;
    const GOptionEntry options[] = {
        SL_OPTION("output", 'o', &chosen->output, "DIR",
                  "the results folder; the same experiment resumes there"),
        SL_LIST_OPTION("plugin", 0, &plugins, "[NAME=]FILE",
                       "add a strategy from C or C++ source, or a built .so"),
        SL_PLUGIN_OPTIONS(for_plugins),
        SL_LIST_OPTION("knob", 0, &knobs, "STRATEGY:MACRO=LIST",
                       "add a variant of a strategy for each value, as in sso:SSO_INLINE=15,31"),
        SL_COMPILER_OPTIONS(compiler),
        SL_OPTION("rounds", 0, &rounds, "N", "samples of each cell (14 to 22, by the size of the group)"),
        SL_OPTION("spread", 0, &spread, "SECONDS",
                  "make a short run last this long, so that its intervals hold for longer"),
        SL_OPTION("seed", 0, &seed, "N", "for generated input and the order of turns (1)"),
        SL_OPTION("timeout", 0, &timeout, "SECONDS",
                  "the longest wait for a worker (20, more for long passes)"),
        SL_OPTION("memory-limit", 0, &memory, "SIZE",
                  "for each worker, such as 4g (its share of the machine)"),
        SL_OPTION("shard", 0, &shard, "I/N", "measure only the Ith of N parts"),
        SL_OPTION("fail-if-slower", 0, &slower, "PERCENT",
                  "exit 3 if a strategy is surely that far behind the baseline"),
        SL_FLAG("retry", &retry, "measure the failed groups of the -o folder again"),
        SL_FLAG("dry-run", &chosen->dry_run, "list the cells and estimate the time"),
        SL_LIST_PACKAGES_FLAG(&chosen->list_packages),
        SL_FLAG("no-plots", &chosen->no_plots, "leave the figures for 'strlab plot'"),
        {0}};
    const GOptionEntry for_run[] = {
        SL_LIST_OPTION("input", 0, &inputs, "FILE",
                       "text or a trace, for the workloads that take one; - is standard input"),
        SL_LIST_OPTION("field", 0, &fields, "NAME|NUMBER",
                       "one column of CSV or TSV input, or one member of JSON Lines")};
    const GOptionEntry for_try[] = {
        SL_PROGRAM_OPTIONS(program),
        SL_FLAG("ignore-output", &ignore_output,
                "compare only the exit status, for output that varies anyway"),
        SL_LIST_OPTION("ignore-file", 0, &ignored_files, "PATTERN",
                       "do not compare these files that a run writes, such as '*.log'")};
    sl_usage usage = is_try ? try_usage : run_usage;
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(GOptionEntry));
    g_array_append_vals(all, is_try ? for_try : for_run,
                        is_try ? G_N_ELEMENTS(for_try) : G_N_ELEMENTS(for_run));
    g_array_append_vals(all, options, G_N_ELEMENTS(options));
    usage.options = &g_array_index(all, GOptionEntry, 0);
    g_autoptr(sl_section) overrides = sl_section_new(NULL, "");
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, overrides, error);
    if (!operands || !parse_shard(shard, &chosen->shard, error) ||
        !sl_read_percent(slower, &chosen->slower_percent, error))
        return false;
    if ((for_plugins.definitions || for_plugins.libraries) && !plugins)
        return sl_refuse(error, "-D and -l apply to plugins given with --plugin, and there is none");
    if ((for_plugins.includes || for_plugins.objects) && !plugins)
        return sl_refuse(error, "-I and --object apply to plugins given with --plugin, and there is none");
    if (retry && !chosen->output)
        return sl_refuse(error, "--retry needs the folder whose groups failed: add -o DIR");
    if (is_try && sl_section_find(overrides, "workloads"))
        return sl_refuse(error, "'try' measures one program; -w belongs to 'strlab run'");
    chosen->experiment = is_try        ? new_program_experiment(&program, ignore_output, ignored_files)
                         : operands[0] ? sl_experiment_read(operands[0], error)
                                       : sl_read_stock_experiment("default", error);
    if (!chosen->experiment)
        return false;

    sl_section_add(overrides, "rounds", rounds, "");
    sl_section_add(overrides, "retry", retry ? "true" : NULL, "");
    sl_section_add(overrides, "spread", spread, "");
    sl_section_add(overrides, "seed", seed, "");
    sl_section_add(overrides, "timeout", timeout, "");
    sl_section_add(overrides, "memory-limit", memory, "");
    sl_add_option_values(overrides, "knob", knobs);
    sl_set_compiler_options(overrides, &compiler);
    sl_add_option_values(overrides, "input", inputs);
    sl_add_option_values(overrides, "field", fields);
    for (char **plugin = plugins; plugin && *plugin; plugin++)
        g_ptr_array_add(chosen->experiment->plugins, parse_plugin(*plugin, &for_plugins));
    sl_section_free(chosen->experiment->overrides);
    chosen->experiment->overrides = g_steal_pointer(&overrides);
    return true;
}
