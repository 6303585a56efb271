/* The command `strlab check`, which tests strategies (string implementations) for correctness. The command
 * builds a checker (a test executable) where one is needed, runs the checkers in parallel, and prints their
 * reports in order. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <glib-unix.h>

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "os/layout.h"
#include "os/orphans.h"
#include "os/subprocess.h"
#include "toolchain/strategies.h"

/* One run of a checker program. A plugin (a user's own strategy) given as source gets a second run, under
 * ThreadSanitizer. */
typedef struct checker_run {
    const char *title;   /* the heading of its report, or NULL for the run under ThreadSanitizer */
    const char *checker; /* the program, or NULL if it could not be built and the run is skipped */
    const char *module;  /* the strategy's library, or NULL if it is linked into the checker */
    bool is_variant;     /* it tests the previous strategy with other compile-time options */
    GPid pid;
    int report; /* the pipe in which the checker's report waits until it is read */
} checker_run;

static void add_checker_run(GArray *runs, const char *title, const char *checker, const char *module)
{
    const checker_run run = {
        .title = g_intern_string(title), .checker = g_intern_string(checker), .module = module};
    g_array_append_val(runs, run);
}

/* Adds a run of the checker that was built with a sanitizer or, if that is NULL, of the ordinary checker,
 * which loads the strategy from the shared library `module`. */
static void add_strategy_run(GArray *runs, const char *title, const char *sanitized_checker,
                             const char *module)
{
    g_autofree char *ordinary = sl_built_path("harness/strlab-checker");
    add_checker_run(runs, title, sanitized_checker ? sanitized_checker : ordinary,
                    sanitized_checker ? NULL : module);
}

typedef struct sanitized_build {
    const sl_build_spec *spec;
    const char *sanitizer;
    const char *checker; /* stays NULL if the compiler lacks the sanitizer */
} sanitized_build;

static bool build_sanitized_checker(gpointer item, GError **error)
{
    sanitized_build *const build = item;
    return !sl_compiler_has_sanitizer(&build->spec->compiler, build->sanitizer) ||
           (build->checker = sl_build_checker(build->spec, build->sanitizer, error));
}

/* Adds a run for each extreme value of the strategy's knobs (compile-time options). For a plugin, which has
 * an `origin`, these are built with AddressSanitizer, like the plugin itself. */
static bool add_variant_runs(GArray *runs, const sl_known_strategy *strategy, GError **error)
{
    g_autoptr(GPtrArray) variants = sl_variants_to_check(strategy, error);
    if (!variants)
        return false;
    g_autofree sanitized_build *builds = g_new0(sanitized_build, variants->len);
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    for (guint i = 0; strategy->origin && i < variants->len; i++) {
        builds[i] =
            (sanitized_build){&((const sl_known_strategy *)variants->pdata[i])->spec, "address", NULL};
        g_ptr_array_add(wanted, &builds[i]);
    }
    if (!sl_for_each_in_parallel(wanted, build_sanitized_checker, error))
        return false;
    for (guint i = 0; i < variants->len; i++) {
        const sl_known_strategy *const variant = variants->pdata[i];
        add_strategy_run(runs, variant->name, builds[i].checker, variant->module);
        g_array_index(runs, checker_run, runs->len - 1).is_variant = true;
    }
    return true;
}

static bool add_plugin_runs(GArray *runs, const sl_strategy_list *strategy_list, const sl_section *plugin,
                            const char *path, bool with_knobs, GError **error)
{
    g_autoptr(sl_known_strategy) strategy = sl_load_plugin(strategy_list, plugin, error);
    if (!strategy)
        return false;
    sanitized_build address = {&strategy->spec, "address", NULL}, thread = {&strategy->spec, "thread", NULL};
    g_autoptr(GPtrArray) builds = g_ptr_array_new();
    if (!strategy->vtable_only)
        g_ptr_array_add(builds, &address);
    if (!strategy->vtable_only && !(strategy->about.flags & SL_NOT_THREAD_SAFE))
        g_ptr_array_add(builds, &thread);
    if (!sl_for_each_in_parallel(builds, build_sanitized_checker, error))
        return false;
    g_autofree char *title =
        g_strdup_printf("%s (%s AddressSanitizer)", path, address.checker ? "with" : "without");
    add_strategy_run(runs, title, address.checker, strategy->module);
    if (builds->len == 2)
        add_checker_run(runs, NULL, thread.checker, NULL);
    strategy->name = g_intern_string(path);
    return !with_knobs || add_variant_runs(runs, strategy, error);
}

/* Runs in the child before exec. Address randomisation is turned off, since it can stop a sanitizer from
 * starting. */
static void prepare_child(G_GNUC_UNUSED gpointer unused)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    personality(ADDR_NO_RANDOMIZE);
}

/* Starts the checker, discarding whatever the strategy prints. The checker is stopped if strlab dies. */
static bool start_run(checker_run *run, const char *seed, GError **error)
{
    const char *const whole[] = {run->checker, seed, run->module, NULL};
    const char *const races[] = {run->checker, "--races", seed, NULL};
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return false;
    g_auto(GStrv) environment = sl_environment_without_tuning();
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, run->title ? whole : races, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, prepare_child,
        NULL, -1, -1, -1, &ends[1], (const int[]){SL_CONTROL_FD}, 1, &run->pid, NULL, NULL, NULL, error);
    close(ends[1]);
    run->report = ends[0];
    return started;
}

/* Copies a pipe to standard output until its end, and closes the pipe. Returns whether anything came. */
static bool relay_report(int report)
{
    bool reported = false;
    char text[BUFSIZ];
    for (ssize_t got; (got = read(report, text, sizeof text)) > 0; reported = true) {
        fwrite(text, 1, (size_t)got, stdout);
        fflush(stdout);
    }
    close(report);
    return reported;
}

/* Prints the run's report as it arrives. Returns false if the strategy failed. */
static bool print_report_and_wait(const checker_run *run)
{
    static const char no_races[] = "  skipped threads, under ThreadSanitizer: ";
    if (run->title)
        puts(run->title);
    else if (!run->checker)
        printf("%sthe compiler does not have it\n", no_races);
    fflush(stdout);
    if (!run->checker)
        return true;
    const bool reported = relay_report(run->report);
    int status = 0;
    waitpid(run->pid, &status, 0);
    if (status != 0 && !reported && !run->title) {
        printf("%sit cannot start on this system\n", no_races);
        return true;
    }
    if (WIFSIGNALED(status))
        printf("  FAILED  the checker was killed by signal %d\n", WTERMSIG(status));
    else if (status != 0 && !reported)
        printf("  FAILED  the checker could not start: it exited with status %d\n", WEXITSTATUS(status));
    return status == 0;
}

/* Runs as many checkers at once as there are CPUs, and counts the strategies that fail any of their runs.
 * Reports are printed in order, so later reports wait in their pipes. */
static sl_exit run_checkers(GArray *runs, const char *seed, GError **error)
{
    const guint cpus = g_get_num_processors();
    guint started = 0, checked = 0, failed = 0;
    bool has_failed = false;
    sl_kill_descendants_on_signal(true); /* not earlier: an interrupted compiler must be left to clean up */
    for (guint i = 0; i < runs->len; i++) {
        for (; started < runs->len && started < i + cpus; started++)
            if (g_array_index(runs, checker_run, started).checker &&
                !start_run(&g_array_index(runs, checker_run, started), seed, error))
                return SL_EXIT_FAILED;
        const checker_run *const run = &g_array_index(runs, checker_run, i);
        if (run->title && !run->is_variant) {
            checked += run->checker != NULL;
            has_failed = false;
        }
        if (!print_report_and_wait(run) && !has_failed) {
            has_failed = true;
            failed++;
        }
    }
    printf("Strategies that conform: %u of %u\n", checked - failed, checked);
    return failed ? SL_EXIT_FAILED : SL_EXIT_DONE;
}

static bool looks_like_file_name(const char *operand)
{
    return strpbrk(operand, "./") != NULL;
}

/* Returns the built-in strategies that the operands name, or all of them if there are no operands. */
static GPtrArray *choose_built_in_strategies(const sl_strategy_list *strategy_list, char **operands,
                                             GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    if (!operands[0])
        g_ptr_array_extend(chosen, strategy_list->all, NULL, NULL);
    for (char **operand = operands; *operand; operand++) {
        sl_known_strategy *const strategy =
            looks_like_file_name(*operand) ? NULL : sl_choose_strategy(strategy_list, *operand, "", error);
        if (!strategy && !looks_like_file_name(*operand))
            return NULL;
        if (strategy && !g_ptr_array_find(chosen, strategy, NULL))
            g_ptr_array_add(chosen, strategy);
    }
    return g_steal_pointer(&chosen);
}

static void print_packages(const GPtrArray *strategies)
{
    for (guint i = 0; i < strategies->len; i++) {
        g_autoptr(GPtrArray) packages =
            sl_names_split(((const sl_known_strategy *)strategies->pdata[i])->packages);
        for (guint p = 0; p < packages->len; p++)
            puts(packages->pdata[p]);
    }
}

static bool build_and_add_all_runs(GArray *runs, const sl_strategy_list *strategy_list,
                                   const GPtrArray *built_in, char **operands, const sl_section *for_plugins,
                                   bool with_knobs, GError **error)
{
    if (!sl_load_strategies(built_in, error))
        return false;
    for (guint i = 0; i < built_in->len; i++) {
        const sl_known_strategy *const strategy = built_in->pdata[i];
        if (strategy->missing)
            add_checker_run(runs,
                            sl_intern_printf("%s: skipped, since %s", strategy->name, strategy->missing),
                            NULL, NULL);
        else
            add_strategy_run(runs, strategy->name, NULL, strategy->module);
        if (operands[0] && with_knobs && !add_variant_runs(runs, strategy, error))
            return false;
    }
    for (char **operand = operands; *operand; operand++) {
        g_autoptr(sl_section) plugin = sl_new_plugin_section(NULL, *operand, for_plugins);
        if (looks_like_file_name(*operand) &&
            !add_plugin_runs(runs, strategy_list, plugin, *operand, with_knobs, error))
            return false;
    }
    return true;
}

sl_exit sl_command_check(char **arguments, GError **error)
{
    const char *seed = "1";
    g_autoptr(sl_section) for_plugins = sl_section_new(NULL, ""), compiler = sl_section_new(NULL, "");
    gboolean list_packages = FALSE, no_knobs = FALSE;
    sl_option options[] = {{"seed", "N", "for the random sequences (1)", .text = &seed},
                           SL_PLUGIN_OPTIONS(for_plugins),
                           SL_COMPILER_OPTIONS(compiler),
                           {"no-knobs", NULL, "try only the default of each knob", .flag = &no_knobs},
                           SL_LIST_PACKAGES_OPTION(&list_packages),
                           {0}};
    const sl_usage usage = {"check [NAME|FILE]...",
                            "Test strategies against the contract: all the built-in ones, if none is named.\n"
                            "One that is named is also tried at the extremes of its knobs.\n"
                            "A plugin is native code, and runs with your rights.",
                            G_MAXUINT, .options = options};
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, NULL, error);
    if (!operands || (!g_ascii_string_to_unsigned(seed, 10, 0, G_MAXINT64, NULL, NULL) &&
                      !sl_refuse(error, "bad seed '%s': it must be a whole number", seed)))
        return SL_EXIT_BAD_INPUT;

    g_autoptr(sl_strategy_list) strategy_list = sl_strategy_list_new();
    g_autoptr(GPtrArray) built_in = choose_built_in_strategies(strategy_list, operands, error);
    if (!built_in)
        return SL_EXIT_BAD_INPUT;
    if (list_packages) {
        print_packages(built_in);
        return SL_EXIT_DONE;
    }

    signal(SIGCHLD, SIG_DFL); /* if SIGCHLD was inherited as ignored, no exit status could be read */
    if (!sl_strategy_list_use_compiler(strategy_list, sl_section_find(compiler, "cc"),
                                       sl_section_find(compiler, "cflags"), error))
        return SL_EXIT_BAD_INPUT;
    sl_warn_if_cc_or_cflags_set(&strategy_list->compiler);
    sl_orphans_adopt();
    sl_spare_current_children();
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(checker_run));
    const sl_exit status =
        build_and_add_all_runs(runs, strategy_list, built_in, operands, for_plugins, !no_knobs, error)
            ? run_checkers(runs, seed, error)
            : SL_EXIT_BAD_INPUT;
    sl_kill_descendants();
    return status;
}
