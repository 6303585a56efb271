/* `strlab run` and `strlab try`: plan an experiment, build it, measure it, and print and plot the results. A
 * cell is one strategy (string implementation) on one workload with one set of parameters, and a group is the
 * cells that differ only in strategy. */
#include <math.h>

#include "analysis/knobs.h"
#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "config.h"
#include "os/layout.h"
#include "plan/plan.h"
#include "report/print.h"
#include "store/folder.h"

char *sl_format_command_line(const char *command, char **arguments)
{
    GString *const text = g_string_new("strlab ");
    g_string_append(text, command);
    while (*++arguments) {
        g_autofree char *word = sl_quote_shell_word(*arguments);
        g_string_append_printf(text, " %s", word);
    }
    return g_string_free(text, FALSE);
}

static void print_dry_run(const sl_run *run)
{
    guint cells = 0;
    double seconds = 0;
    for (guint g = 0; g < run->groups->len; g++) {
        const sl_group *const group = run->groups->pdata[g];
        g_autofree char *label = sl_group_label(group);
        for (guint i = 0; i < group->cells->len; i++)
            printf("%-14s %s\n", ((const sl_cell *)group->cells->pdata[i])->strategy, label);
        cells += group->cells->len;
        seconds += sl_run_estimate_seconds(run, group);
    }
    g_autofree char *duration = sl_format_duration(MAX(seconds, run->plan->spread));
    printf("%u measurement%s in %u case%s; estimated time: about %s, or more with large inputs%s\n", cells,
           sl_plural(cells), run->groups->len, sl_plural(run->groups->len), duration,
           run->plan->programs->len ? ", after the programs are built" : "");
}

static void warn_if_rounds_are_too_few(const sl_run *run)
{
    const guint comparisons = sl_run_most_comparisons(run);
    const unsigned needed = sl_fewest_samples_for_interval(comparisons);
    if (run->plan->rounds && comparisons > 0 && run->plan->rounds < needed)
        sl_print_message("warning: with so few rounds, none of %u strategies can be called faster or slower; "
                         "use --rounds %u or more",
                         comparisons + 1, needed);
}

static void warn_before_measuring(const sl_run *run, const sl_experiment *experiment)
{
    warn_if_rounds_are_too_few(run);
    sl_warn_of_ambiguous_numbers(experiment->general);
    for (guint i = 0; i < experiment->workloads->len; i++)
        sl_warn_of_ambiguous_numbers(experiment->workloads->pdata[i]);
    const sl_strategy_list *const strategy_list = run->plan->strategy_list;
    sl_warn_if_cc_or_cflags_set(&strategy_list->compiler);
    for (guint i = 0; sl_compiler_is_chosen(&strategy_list->compiler) && i < strategy_list->all->len; i++) {
        const sl_known_strategy *const strategy = strategy_list->all->pdata[i];
        if (strategy->vtable_only)
            sl_print_message("warning: '%s' is built already, so the compiler and flags do not apply to it",
                             strategy->name);
    }
    if (!g_str_equal(SL_SANITIZER, "none"))
        sl_print_message("warning: this build runs under a sanitizer (%s), so its times mean nothing",
                         SL_SANITIZER);
    for (guint i = 0; i < run->plan->inputs->loaded->len; i++) {
        const sl_input *const input = run->plan->inputs->loaded->pdata[i];
        for (guint d = 0; d < input->warnings->len; d++)
            sl_print_message("warning: '%s' %s", input->path, (const char *)input->warnings->pdata[d]);
    }
}

/* Measures into the folder `into`, which is `folder` or a subfolder. Returns all the results in `folder`. */
static sl_results *measure_and_read_results(sl_run *run, const char *folder, const char *into, GError **error)
{
    sl_catch_interrupts(true);
    const bool measured = sl_run_measure(run, into, sl_show_progress, error);
    sl_catch_interrupts(false);
    sl_show_status(SL_ERASE_LINE);
    g_autofree char *word = sl_quote_shell_word(folder);
    if (!measured && !g_error_matches(*error, SL_ERROR, SL_ERROR_INPUT))
        sl_print_message(
            "finished rounds are kept, and 'strlab report' reads them; the same command with -o %s "
            "measures the rest",
            word);
    return measured ? sl_read_and_analyse(folder, error) : NULL;
}

/* Adds a matrix (a workload, its parameters and the strategies to measure) that repeats one group of
 * measurements with only the baseline and the two fastest variants (builds of one strategy with different
 * compile-time options). `planned` must come from the plan, because stored results lack the parsed values of
 * parameters. */
static void add_recheck_matrix(GPtrArray *matrices, const sl_group *planned,
                               const sl_variant_ranking *ranking)
{
    GPtrArray *const strategies = g_ptr_array_new();
    sl_names_add(strategies, planned->baseline);
    sl_names_add(strategies, sl_variant_name_at_rank(ranking, 0));
    sl_names_add(strategies, sl_variant_name_at_rank(ranking, 1));
    sl_matrix *const matrix = sl_matrices_add(matrices, planned->workload, planned->baseline, strategies);
    for (guint i = 0; i < planned->params->len; i++)
        g_array_append_val(sl_matrix_add_axis(matrix), g_array_index(planned->params, sl_setting, i));
}

/* Restricts a finished run to each strategy's two fastest variants and the baseline. Returns the newly
 * allocated path of a subfolder for the new results, or NULL if nothing needs measuring again. */
static char *plan_recheck(sl_run *run, const sl_results *results)
{
    if (run->shard.count > 1) /* other processes hold the rest of the results */
        return NULL;
    g_autoptr(GPtrArray) rankings = sl_rank_variants(results);
    g_autoptr(GPtrArray) matrices = sl_matrices_new();
    bool is_due = false;
    for (guint t = 0; t < rankings->len; t++) {
        const sl_variant_ranking *const ranking = rankings->pdata[t];
        is_due |= ranking->needs_recheck && !ranking->was_rechecked;
        for (guint i = 0; ranking->needs_recheck && i < ranking->groups->len; i++)
            add_recheck_matrix(matrices,
                               run->plan->groups->pdata[((const sl_group *)ranking->groups->pdata[i])->place],
                               ranking);
    }
    if (!is_due)
        return NULL;
    return g_strdup_printf("%s/" SL_RECHECK_PREFIX "%.8s", results->folder,
                           sl_run_restrict(run, g_steal_pointer(&matrices)));
}

/* Measures the experiment, and then rechecks (measures again) the fastest variants. The fastest of many is
 * partly lucky, so its first time overstates its lead. */
static sl_results *measure_and_recheck(sl_run *run, const char *folder, GError **error)
{
    g_autoptr(sl_results) results = measure_and_read_results(run, folder, folder, error);
    g_autofree char *inner = results ? plan_recheck(run, results) : NULL;
    if (!inner)
        return g_steal_pointer(&results);
    sl_print_message("measuring the fastest variants again");
    return measure_and_read_results(run, folder, inner, error);
}

static bool any_cell_is(const sl_results *results, sl_shard shard, bool (*is_wanted)(const sl_cell *))
{
    for (guint g = 0; g < results->groups->len; g++) {
        const sl_group *const group = results->groups->pdata[g];
        for (guint i = 0; sl_shard_has(shard, group) && i < group->cells->len; i++)
            if (is_wanted(group->cells->pdata[i]))
                return true;
    }
    return false;
}

/* A program that only reached a limit may pass a higher one. Any other failure of a program takes a change to
 * its files or its commands, and then the folder cannot be resumed. */
static bool is_worth_retrying(const sl_cell *cell)
{
    return sl_cell_has_failed(cell) && (!sl_group_is_program(cell->group) ||
                                        cell->status == SL_CELL_TIMEOUT || cell->status == SL_CELL_NO_MEMORY);
}

/* Chooses the exit status, and says how to measure any failed groups again. */
static sl_exit choose_exit_status(const sl_run *run, const sl_results *results, double slower_percent)
{
    const bool failed = any_cell_is(results, run->shard, sl_cell_has_failed);
    g_autofree char *word = sl_quote_shell_word(results->folder);
    if (run->not_retried)
        sl_print_message(
            "%u of these cases failed or were skipped in an earlier run, and were not measured again; "
            "add --retry to do that",
            run->not_retried);
    else if (any_cell_is(results, run->shard, is_worth_retrying))
        sl_print_message("to measure the failed cases again, repeat the command with --retry -o %s", word);
    const sl_exit gated =
        isnan(slower_percent) ? SL_EXIT_DONE : sl_gate_exit_for_run(results, run->shard, slower_percent);
    return failed ? SL_EXIT_FAILED : gated;
}

/* Says where the results are, and plots them unless this process measured only one shard (part) of the
 * experiment. */
static void print_folder_and_plot(FILE *out, const sl_results *results, const sl_run_options *options)
{
    g_autofree char *word = sl_quote_shell_word(results->folder);
    fprintf(out, "Results: %s\nNumbers: %s report %s\n", results->folder, sl_own_command(), word);
    if (options->no_plots)
        return;
    if (options->shard.count > 1)
        sl_print_message("when all the shards are done, plot them with: strlab plot %s", word);
    else
        sl_plot_saved_results(out, results);
}

char *sl_make_default_folder(const GPtrArray *programs, GError **error)
{
    g_autofree char *elsewhere = g_build_filename(g_get_user_data_dir(), "strlab", SL_RESULTS_FOLDER, NULL);
    for (guint i = 0; i < programs->len; i++)
        if (sl_program_contains_path(programs->pdata[i], SL_RESULTS_FOLDER))
            return sl_new_results_folder(elsewhere, error);
    return sl_new_results_folder(SL_RESULTS_FOLDER, error);
}

static void print_built_programs(FILE *out, const sl_plan *plan)
{
    for (guint i = 0; i < plan->programs->len; i++) {
        const sl_program *const program = plan->programs->pdata[i];
        if (g_file_test(program->workspace->kept, G_FILE_TEST_IS_DIR))
            fprintf(out, "Built:   %s/ has each build of %s\n", program->workspace->kept, program->name);
    }
}

/* With --format, standard output gets only the report. */
static sl_exit show_results(const sl_run *run, const sl_results *results, const sl_run_options *options,
                            GError **error)
{
    FILE *const notes = options->format ? stderr : stdout;
    if (sl_all_programs_failed(results)) {
        sl_print_part(notes, sl_add_failure_examples, (sl_report){.results = results});
        sl_print_part(notes, sl_add_advice, (sl_report){.results = results});
        return SL_EXIT_FAILED;
    }
    if (!options->format)
        sl_print_run_summary(stdout, results);
    else if (!sl_print_results(stdout, stderr, results, options->format, (sl_view){0}, error))
        return SL_EXIT_FAILED;
    print_folder_and_plot(notes, results, options);
    print_built_programs(notes, run->plan);
    return choose_exit_status(run, results, options->slower_percent);
}

sl_exit sl_command_run_or_try(char **arguments, GError **error)
{
    const bool is_try = g_ascii_strcasecmp(arguments[0], "try") == 0;
    sl_run_options options = {0};
    g_autoptr(sl_experiment) experiment = sl_read_run_options(arguments, is_try, &options, error);
    if (!experiment)
        return SL_EXIT_BAD_INPUT;
    g_autoptr(sl_strategy_list) strategy_list = sl_strategy_list_new();
    if (options.list_packages) {
        g_autoptr(GPtrArray) packages = sl_list_needed_packages(experiment, strategy_list, error);
        for (guint i = 0; packages && i < packages->len; i++)
            puts(packages->pdata[i]);
        return SL_EXIT_DONE;
    }
    if (experiment->plugins->len || sl_experiment_find_setting(experiment, NULL, "input"))
        sl_print_message("preparing %s", experiment->plugins->len ? "the plugins" : "the input");
    if (sl_experiment_find_setting(experiment, NULL, "knob"))
        sl_print_message("preparing the variants");
    sl_plan *const plan = sl_plan_new(experiment, g_steal_pointer(&strategy_list), error);
    g_autoptr(sl_run) run = plan ? sl_run_new(plan, options.shard) : NULL;
    if (!run || (!isnan(options.slower_percent) && !sl_check_gate_can_fail(run, error)))
        return SL_EXIT_BAD_INPUT;
    warn_before_measuring(run, experiment);
    if (options.dry_run) {
        print_dry_run(run);
        return SL_EXIT_DONE;
    }
    g_autofree char *command = sl_format_command_line(is_try ? "try" : "run", arguments);
    sl_show_status(run->plan->programs->len ? "preparing the programs" : "building the strategies");
    const bool built = sl_run_build(run, command, error);
    sl_show_status(SL_ERASE_LINE);
    if (!built)
        return SL_EXIT_BAD_INPUT;
    g_autofree char *folder =
        options.output ? g_strdup(options.output) : sl_make_default_folder(run->plan->programs, error);
    g_autoptr(sl_results) results = folder ? measure_and_recheck(run, folder, error) : NULL;
    return results ? show_results(run, results, &options, error) : SL_EXIT_FAILED;
}
