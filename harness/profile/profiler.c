/* Profiles a built program in three steps. A plain run shows whether the program works, how long it takes and
 * how large its heap gets. Then its instructions are counted or its time is sampled. A last run follows the
 * heap. */
#include "profile/profiler.h"

#include <dlfcn.h>

#include "base/error.h"
#include "base/stack_file.h"
#include "base/text.h"
#include "profile/runs.h"
#include "profile/signature.h"

/* Valgrind makes a program 30 to 100 times slower, so a run of more CPU time than this is sampled instead. */
#define MOST_SECONDS_TO_COUNT 2.0

/* Sampling repeats the run until it has reached one of these. */
enum { ENOUGH_SAMPLES = 20000, MOST_SAMPLED_RUNS = 30, MOST_SAMPLING_SECONDS = 120 };
enum { FEWEST_SAMPLES = 100 };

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

/* None of these flags changes the code. Valgrind 3.19 cannot read Clang's DWARF 5. */
sl_wrapper sl_compiler_wrapper_for_profile(const sl_compiler *compiler)
{
    sl_wrapper wrapper = sl_wrapper_new(compiler);
    SL_ADD_WORDS(wrapper.overriding, "-g2", "-gdwarf-4", "-gno-split-dwarf");
    return wrapper;
}

static bool fail_for_timeout(double seconds, const char *how, GError **error)
{
    return sl_fail(error, "the run took over %g s%s%s; --timeout allows longer", seconds, *how ? " " : "",
                   how);
}

bool sl_check_profiled_run(const sl_profiling *profiling, const sl_shell_result *result, const char *how,
                           GError **error)
{
    if (result->ending == SL_TIMED_OUT)
        return fail_for_timeout(profiling->seconds, how, error);
    g_autofree char *ending = sl_describe_ending(result);
    return (result->ending == SL_EXITED && result->code == profiling->exit_status) ||
           sl_fail(error, "%s, the run %s. The first run had exited with status %d", how, ending,
                   profiling->exit_status);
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

/* Sets `seconds` to the CPU time of the run, and `heap` to its use of the heap. */
static bool run_plainly(sl_profiling *profiling, double *seconds, sl_program_heap *heap, GError **error)
{
    g_auto(sl_launch) launch = {profiling->build,
                                .options = {.wait_limit.seconds = profiling->seconds, .heap = heap}};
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
    if (result->code != 0)
        profiling->profile->failure = g_intern_string(ending);
    else if (launch.result.highest_status != 0)
        profiling->profile->failure =
            sl_intern_printf("had a process that exited with status %d", launch.result.highest_status);
    *seconds = 1e-9 * (double)result->usage.timed.cpu_ns;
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
    const bool counts = profiling->profile->basis == SL_COUNTED_INSTRUCTIONS;
    options->announce(counts ? "counting its instructions under Valgrind, which is some 50 times slower"
                             : "sampling its time, in several runs");
    if (!(counts ? sl_count_instructions : sample_several_runs)(profiling, error))
        return false;
    return sl_found_any_line(profiling->attribution) ||
           sl_fail(
               error,
               "the profile saw no line of the program's folder: the build's debug information names other "
               "paths, as with -ffile-prefix-map, or the program was killed before it could be counted");
}

sl_profile *sl_profile_build(const sl_build *build, const sl_profile_options *options, GError **error)
{
    g_autoptr(sl_profile) profile = sl_profile_new();
    profile->name = build->program->name;
    profile->unoptimised_files = build->calls.unoptimised;
    profile->files_given_o2 = build->calls.given_o2;
    g_autoptr(sl_attribution) attribution = sl_attribution_new(build, profile);
    sl_profiling profiling = {build, profile, attribution, .seconds = options->seconds};
    double seconds = 0;
    sl_program_heap heap = {0};
    options->announce("running it once");
    if (!run_plainly(&profiling, &seconds, &heap, error))
        return NULL;
    profile->basis = options->basis                    ? *options->basis
                     : seconds > MOST_SECONDS_TO_COUNT ? SL_SAMPLED_TIME
                                                       : SL_COUNTED_INSTRUCTIONS;
    if (!measure_work(&profiling, options, error))
        return NULL;
    if (heap.is_complete) {
        options->announce("following its heap");
        if (!sl_follow_heap(&profiling, heap.peak_bytes, error))
            return NULL;
    }
    sl_add_source_text(profile, build);
    return g_steal_pointer(&profile);
}
