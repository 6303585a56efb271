/* Profiles a built program in three steps. A plain run shows whether the program works and how long it takes.
 * Then its instructions are counted or its time is sampled. Two last runs measure and follow its heap. */
#include "profile/profiler.h"

#include <dlfcn.h>

#include "base/error.h"
#include "base/stack_file.h"
#include "base/text.h"
#include "profile/runs.h"
#include "profile/signature.h"

/* Valgrind makes a program 50 to 80 times slower, so a run of more CPU time than this is sampled instead. */
#define MOST_SECONDS_TO_COUNT 2.0

/* Sampling repeats the run until it has reached one of these. */
enum { ENOUGH_SAMPLES = 20000, MOST_SAMPLED_RUNS = 30, MOST_SAMPLING_SECONDS = 120 };
enum { FEWEST_SAMPLES = 100 };

/* Less CPU time than this is too little to sample. */
enum { NEGLIGIBLE_NS = 20000000 };

static bool fail_for_missing(const char *tool, const char *package, GError **error)
{
    g_set_error(error, SL_ERROR, SL_ERROR_MISSING,
                "a profile needs %s, which is not installed; install the package %s", tool, package);
    return false;
}

bool sl_check_profiling_tools(const sl_profile_options *options, GError **error)
{
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    if (!valgrind && (!options->basis || *options->basis == SL_COUNTED_INSTRUCTIONS))
        return fail_for_missing("Valgrind", "valgrind", error);
    void *const unwinder = dlopen(SL_UNWINDER, RTLD_LAZY | RTLD_LOCAL);
    if (!unwinder)
        return fail_for_missing(SL_UNWINDER, "libunwind8", error);
    dlclose(unwinder);
    return sl_load_demangler(error);
}

/* Valgrind 3.19 cannot read Clang's DWARF 5. A function that ends by jumping to another is missing from call
 * stacks, so its cost would go to its caller's line. */
sl_wrapper sl_compiler_wrapper_for_profile(const sl_compiler *compiler)
{
    sl_wrapper wrapper = sl_wrapper_new(compiler);
    SL_ADD_WORDS(wrapper.overriding, "-g2", "-gdwarf-4", "-gno-split-dwarf", "-fno-optimize-sibling-calls");
    return wrapper;
}

static bool fail_for_timeout(double seconds, const char *how, GError **error)
{
    return sl_fail(error, "the run took over %g s%s%s; --timeout allows longer", seconds, *how ? " " : "",
                   how);
}

bool sl_check_profiled_run(const sl_profiling *profiling, const sl_program_result *result, const char *how,
                           GError **error)
{
    if (result->shell.ending == SL_TIMED_OUT)
        return fail_for_timeout(profiling->seconds, how, error);
    g_autofree char *ending = sl_describe_ending(&result->shell);
    if (result->shell.ending != SL_EXITED || result->shell.code != profiling->exit_status)
        return sl_fail(error, "%s, the run %s. The first run had exited with status %d", how, ending,
                       profiling->exit_status);
    return result->highest_status <= profiling->highest_status ||
           sl_fail(error, "%s, a process of the run exited with status %d, which none had in the first run",
                   how, result->highest_status);
}

/* Fails if none of the binaries that the run used has debug information, and notes any that lacks it. */
static bool check_debug_information(const sl_profiling *profiling, GError **error)
{
    bool has_lines = false;
    GHashTableIter at;
    g_hash_table_iter_init(&at, profiling->build->used);
    for (gpointer binary; g_hash_table_iter_next(&at, &binary, NULL);) {
        if (sl_binary_has_lines(profiling->attribution, binary))
            has_lines = true;
        else
            profiling->profile->stripped =
                sl_intern_and_free(sl_workspace_display_path(profiling->build->program->workspace, binary));
    }
    return has_lines ||
           sl_fail(error,
                   "'%s' has no debug information, so no line can be named: the build stripped it, or "
                   "did not compile it with $CXX; remove any -s or `strip` from the build",
                   profiling->profile->stripped);
}

/* Callgrind names its files by the process's number. So the counts of a program that works and then calls
 * exec may be overwritten by those of its successor. */
static bool works_before_exec(const sl_build *build, const GPtrArray *processes)
{
    for (guint i = 0; i < processes->len; i++) {
        const sl_process *const process = processes->pdata[i];
        for (guint later = i + 1; process->cpu_ns > NEGLIGIBLE_NS && later < processes->len; later++)
            if (((const sl_process *)processes->pdata[later])->pid == process->pid &&
                sl_process_runs_build(process, build))
                return true;
    }
    return false;
}

/* Runs the program with no tool, notes how it ends, and chooses between counting instructions and sampling.
 */
static bool run_plainly(sl_profiling *profiling, GError **error)
{
    g_auto(sl_launch) launch = {profiling->build,
                                .options = {.wait_limit.seconds = profiling->seconds,
                                            .output = sl_output_check_new(profiling->output)}};
    const sl_shell_result *const result = &launch.result.shell;
    if (!sl_launch_program(&launch, error))
        return false;
    if (result->ending == SL_TIMED_OUT)
        return fail_for_timeout(profiling->seconds, "", error);
    g_autofree char *ending = sl_describe_ending(result);
    if (result->ending != SL_EXITED)
        return sl_fail(error, "the run %s", ending);
    if (launch.result.why_unswitched)
        return sl_fail(error, "%s", launch.result.why_unswitched);
    profiling->exit_status = result->code;
    profiling->highest_status = launch.result.highest_status;
    if (result->code != 0)
        profiling->profile->failure = g_intern_string(ending);
    else if (launch.result.highest_status != 0)
        profiling->profile->failure =
            sl_intern_printf("had a process that exited with status %d", launch.result.highest_status);
    const bool can_count = 1e-9 * (double)result->usage.timed.cpu_ns <= MOST_SECONDS_TO_COUNT &&
                           !works_before_exec(profiling->build, result->processes);
    profiling->profile->basis = can_count ? SL_COUNTED_INSTRUCTIONS : SL_SAMPLED_TIME;
    profiling->may_sample_instead = result->usage.timed.cpu_ns > NEGLIGIBLE_NS;
    return check_debug_information(profiling, error);
}

static bool sample_several_runs(const sl_profiling *profiling, GError **error)
{
    const gint64 deadline = g_get_monotonic_time() + (gint64)MOST_SAMPLING_SECONDS * G_USEC_PER_SEC;
    const double *const samples = &profiling->profile->total_work;
    for (int runs = 0;
         runs < MOST_SAMPLED_RUNS && *samples < ENOUGH_SAMPLES && g_get_monotonic_time() < deadline; runs++)
        if (!sl_sample_time(profiling, error))
            return false;
    return *samples >= FEWEST_SAMPLES || sl_fail(error,
                                                 "the runs gave only %.0f samples of the time: the program "
                                                 "is very quick, is linked statically, "
                                                 "or blocks SIGPROF; add --by instructions",
                                                 *samples);
}

static bool measure_work(const sl_profiling *profiling, const sl_profile_options *options, GError **error)
{
    if (profiling->profile->basis == SL_COUNTED_INSTRUCTIONS) {
        options->announce("counting its instructions under Valgrind, which is some 50 times slower");
        if (!sl_count_instructions(profiling, error))
            return false;
        if (profiling->profile->basis == SL_SAMPLED_TIME)
            options->announce("its output is different under Valgrind, perhaps because it has time limits");
    }
    if (profiling->profile->basis == SL_SAMPLED_TIME) {
        options->announce("sampling its time, in several runs");
        if (!sample_several_runs(profiling, error))
            return false;
    }
    return sl_found_any_line(profiling->attribution) ||
           sl_fail(
               error,
               "the profile saw no line of the program's folder: the build's debug information names other "
               "paths, as with -ffile-prefix-map, or the program was killed before it could be counted");
}

/* The first of the two runs finds the peak, and whether the heap can be seen at all. */
static bool measure_memory(const sl_profiling *profiling, GError **error)
{
    sl_program_heap heap = {0};
    g_auto(sl_launch) launch = {profiling->build,
                                .options = {.wait_limit.seconds = profiling->seconds, .heap = &heap}};
    return sl_launch_program(&launch, error) &&
           sl_check_profiled_run(profiling, &launch.result, "while its heap was counted", error) &&
           (!heap.is_complete || sl_follow_heap(profiling, heap.peak_bytes, error));
}

sl_profile *sl_profile_build(const sl_build *build, const sl_profile_options *options, GError **error)
{
    g_autoptr(sl_profile) profile = sl_profile_new();
    profile->name = build->program->name;
    profile->unoptimised_files = build->calls.unoptimised;
    profile->files_given_o2 = build->calls.given_o2;
    g_autoptr(sl_attribution) attribution = sl_attribution_new(build, profile);
    g_autoptr(sl_expected_output) output = sl_expected_output_new(build->program);
    sl_profiling profiling = {build, profile, attribution, .seconds = options->seconds, .output = output};
    options->announce("running it once");
    if (!run_plainly(&profiling, error))
        return NULL;
    if (options->basis) {
        profile->basis = *options->basis;
        profiling.may_sample_instead = false;
    }
    if (!measure_work(&profiling, options, error))
        return NULL;
    options->announce("following its heap");
    if (!measure_memory(&profiling, error))
        return NULL;
    sl_add_source_text(profile, build);
    return g_steal_pointer(&profile);
}
