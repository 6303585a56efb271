/* Chooses how the builds of a user's program are timed, and times them.
 *
 * A shared machine's speed changes by 10% or more from one moment to the next, and differs between its CPUs.
 * Builds that share one CPU in short time slices meet the same changes, so the ratio of their CPU times is
 * steady. That ratio is also the ratio of their wall times, but only for a program that does one thing at a
 * time and never waits. Other programs are timed by the wall clock.
 *
 * Slices have a cost: each build pushes the others' data out of the CPU's caches, which favours the build
 * with the least data. A program that depends on the caches therefore runs each build to its end in turn. */
#include "base/text.h"
#include "measure/program_group.h"
#include "measure/schedule.h"

/* Noise can make any one run seem to wait, so a build gets this many runs to show that it does not. */
enum { MOST_TRIAL_RUNS = 3 };

/* Builds share slices only if together they need no more than this share of the machine's memory. */
#define MOST_MEMORY_SHARE 0.25

/* One run of each build that is timed. */
typedef struct turn {
    GArray *launches; /* of sl_launch */
    GArray *indexes;  /* of guint: for each launch, the index of its cell */
} turn;

static void clear_turn(turn *runs)
{
    g_array_unref(runs->launches);
    g_array_unref(runs->indexes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(turn, clear_turn)

static sl_launch *launch_at(const turn *runs, guint i)
{
    return &g_array_index(runs->launches, sl_launch, i);
}

static sl_cell *cell_at(const sl_program_group *state, const turn *runs, guint i)
{
    return state->cells->pdata[g_array_index(runs->indexes, guint, i)];
}

/* Runs every build once, without checking the runs yet. `order` may be NULL. */
static turn run_all_builds(const sl_program_group *state, sl_timing timing, int slice_ms,
                           const uint32_t *order)
{
    const turn runs = {g_array_new(FALSE, FALSE, sizeof(sl_launch)),
                       g_array_new(FALSE, FALSE, sizeof(guint))};
    g_array_set_clear_func(runs.launches, (GDestroyNotify)sl_launch_clear);
    const sl_launch_options options = {
        .is_timed = true, .cpu = timing == SL_WALL_TIME ? NULL : &state->context->machine.cpus[0]};
    for (guint i = 0; i < state->cells->len && !sl_interrupted; i++) {
        const guint index = order ? order[i] : i;
        const sl_cell *const cell = state->cells->pdata[index];
        if (cell->status != SL_CELL_OK || (cell == state->reference && !state->times_reference))
            continue;
        const sl_launch launch = sl_new_checked_launch(state, cell, options);
        g_array_append_val(runs.launches, launch);
        g_array_append_val(runs.indexes, index);
    }
    const guint count = runs.launches->len;
    g_autoptr(GError) error = NULL;
    if (timing == SL_CPU_TIME_IN_SLICES && count > 0) {
        launch_at(&runs, 0)->options.wait_limit.seconds *= count;
        sl_launch_in_slices(launch_at(&runs, 0), count, slice_ms, &error);
    }
    for (guint i = 0; timing != SL_CPU_TIME_IN_SLICES && i < count && !error; i++)
        sl_launch_program(launch_at(&runs, i), &error);
    if (error) {
        sl_fail_cells(state->cells, SL_CELL_CRASHED,
                      sl_intern_and_free(g_utf8_make_valid(error->message, -1)));
        g_array_set_size(runs.launches, 0);
    }
    return runs;
}

/* Checks the runs, and sets `last_turn`. */
static void check_runs(sl_program_group *state, const turn *runs)
{
    memset(state->last_turn, 0, state->cells->len * sizeof *state->last_turn);
    for (guint i = 0; i < runs->launches->len; i++)
        if (sl_check_launch(state, cell_at(state, runs, i), launch_at(runs, i)))
            state->last_turn[g_array_index(runs->indexes, guint, i)] = launch_at(runs, i)->result.shell.usage;
}

void sl_time_all_builds(sl_program_group *state, const uint32_t *order)
{
    g_auto(turn) runs = run_all_builds(state, state->group->timing, SL_SLICE_MS, order);
    check_runs(state, &runs);
    for (guint i = 0; state->group->timing != SL_WALL_TIME && i < state->cells->len; i++)
        state->last_turn[i].timed.ns = state->last_turn[i].timed.cpu_ns;
}

/* Runs the builds as a user would. Returns why CPU time cannot stand for their wall time, or NULL. */
static const char *why_wall_time_is_needed(sl_program_group *state)
{
    g_autofree bool *only_computed = g_new0(bool, state->cells->len);
    const char *reason = NULL;
    for (int trial = 0; trial < MOST_TRIAL_RUNS && (trial == 0 || reason); trial++) {
        g_auto(turn) runs = run_all_builds(state, SL_WALL_TIME, 0, NULL);
        check_runs(state, &runs);
        if (state->has_threads)
            return "the program starts threads";
        reason = NULL;
        for (guint i = 0; i < state->cells->len; i++) {
            const sl_run_kind kind = sl_classify_run(&state->last_turn[i]);
            only_computed[i] |= kind == SL_RUN_COMPUTES;
            if (!only_computed[i])
                reason = kind == SL_RUN_WAITS
                             ? "the program waits, for example for a timer, a disk or a server"
                             : "the program's processes run side by side";
        }
    }
    return reason;
}

/* Returns why the builds must not be running at the same time, or NULL. `last_turn` must hold a run of each.
 */
static const char *why_builds_must_run_apart(const sl_program_group *state)
{
    double resident_bytes = 0;
    for (guint i = 0; i < state->cells->len; i++) {
        resident_bytes += (double)state->last_turn[i].peak_resident_bytes;
        if (state->last_turn[i].left_process_group)
            return "the command starts a process group of its own, which strlab cannot pause";
    }
    if (state->shared_path) {
        g_autofree char *path = sl_quotable_line(state->shared_path);
        return *path == '/' ? sl_intern_printf("every run changes or locks '%s', outside its copy", path)
                            : "every run binds a socket";
    }
    return resident_bytes > MOST_MEMORY_SHARE * (double)state->context->machine.memory
               ? "together the builds would need too much memory"
               : NULL;
}

/* `last_turn` must hold a run of each build alone. */
static bool is_any_build_slowed_by_slices(const sl_program_group *state, const turn *sliced)
{
    bool is_slowed = false;
    for (guint i = 0; i < sliced->launches->len; i++)
        is_slowed |= sl_is_slowed_by_slices(
            (double)state->last_turn[g_array_index(sliced->indexes, guint, i)].timed.cpu_ns,
            (double)launch_at(sliced, i)->result.shell.usage.timed.cpu_ns);
    return is_slowed;
}

/* A change in the machine's speed can look like the effect of slices, so this measures both again. */
static bool confirm_slowdown_by_slices(sl_program_group *state)
{
    g_auto(turn) alone = run_all_builds(state, SL_CPU_TIME_IN_TURNS, 0, NULL);
    check_runs(state, &alone);
    g_auto(turn) sliced = run_all_builds(state, SL_CPU_TIME_IN_SLICES, SL_TRIAL_SLICE_MS, NULL);
    return is_any_build_slowed_by_slices(state, &sliced);
}

/* Tries the group's timing method, and returns why it does not suit, or NULL. If the baseline or the control
 * behaves otherwise than before, the method is to blame, so no build is marked as failed. `last_turn` must
 * hold a run of each build alone. */
static const char *why_trial_fails(sl_program_group *state, bool is_resumed)
{
    const bool is_in_slices = state->group->timing == SL_CPU_TIME_IN_SLICES;
    g_auto(turn) runs = run_all_builds(state, state->group->timing, SL_TRIAL_SLICE_MS, NULL);
    for (guint i = 0; i < runs.launches->len; i++) {
        const sl_launch *const launch = launch_at(&runs, i);
        if (launch->result.shell.ending == SL_NOT_STARTED && is_in_slices)
            return "this system allows no mount namespaces, which give each running build its own files";
        if (cell_at(state, &runs, i)->strategy == state->group->baseline && sl_launch_differs(state, launch))
            return is_in_slices ? "the program behaves differently when its builds run at the same time"
                                : "the program behaves differently when it has only one CPU";
    }
    const bool seems_slowed = is_in_slices && !is_resumed && is_any_build_slowed_by_slices(state, &runs);
    check_runs(state, &runs);
    return seems_slowed && confirm_slowdown_by_slices(state)
               ? "short time slices slowed the program greatly, as they do if it depends on the CPU's caches"
               : NULL;
}

/* Starts from the most precise way, and steps down for as long as there is a reason against it. */
double sl_choose_timing(sl_program_group *state, bool is_resumed)
{
    sl_group *const group = state->group;
    const char *const for_wall_time = why_wall_time_is_needed(state);
    const char *const for_turns = why_builds_must_run_apart(state);
    if (!is_resumed) {
        group->timing = for_wall_time ? SL_WALL_TIME
                        : for_turns   ? SL_CPU_TIME_IN_TURNS
                                      : SL_CPU_TIME_IN_SLICES;
        group->timing_reason = for_wall_time ? for_wall_time : for_turns;
    }
    double all_ns = 0;
    for (guint i = 0; i < state->cells->len; i++)
        all_ns += (double)state->last_turn[i].timed.ns;
    for (const char *reason;
         group->timing != SL_WALL_TIME && (reason = why_trial_fails(state, is_resumed));) {
        group->timing--;
        group->timing_reason = reason;
    }
    return all_ns;
}
