#include "measure/run.h"

#include "base/error.h"
#include "measure/describe.h"
#include "measure/schedule.h"
#include "os/process.h"
#include "plan/needs.h"
#include "plan/programs.h"
#include "store/log.h"
#include "store/merge.h"
#include "store/record.h"

bool sl_shard_has(sl_shard shard, const sl_group *group)
{
    return group->place % shard.count == shard.index - 1;
}

sl_run *sl_run_new(sl_plan *plan, sl_shard shard)
{
    sl_run *const run = g_new(sl_run, 1);
    *run = (sl_run){.context = {.plan = plan, .wait_limit.seconds = plan->timeout},
                    .plan = plan,
                    .groups = g_ptr_array_new(),
                    .shard = shard};
    for (guint i = 0; i < plan->groups->len; i++)
        if (sl_shard_has(shard, plan->groups->pdata[i]))
            g_ptr_array_add(run->groups, plan->groups->pdata[i]);
    return run;
}

void sl_run_free(sl_run *run)
{
    sl_plan_free(run->plan);
    json_decref(run->manifest);
    g_ptr_array_unref(run->groups);
    g_free(run);
}

static guint rounds_for(const sl_plan *plan, const sl_group *group)
{
    return plan->rounds ? (guint)plan->rounds : sl_default_rounds(group->cells->len);
}

static double estimate_visit(const sl_plan *plan, const sl_group *group, bool is_first)
{
    const double per_round = 0.006, per_pilot = 0.02, per_input_byte_and_round = 7e-9, per_program = 0.3;
    if (sl_group_is_program(group))
        return (group->cells->len + 1) * per_program * (is_first ? 2 : 1);
    const sl_workload *const workload = &sl_plan_workload(plan, group->workload)->table;
    const sl_input *const input = sl_inputs_find(plan->inputs, sl_group_input(group), workload->input);
    const double per_input = (input ? (double)input->size : 0) * per_input_byte_and_round;
    return (group->cells->len + 1) * (per_round + per_input + (is_first ? per_pilot + 3 * per_input : 0));
}

double sl_run_estimate_seconds(const sl_run *run, const sl_group *group)
{
    return estimate_visit(run->plan, group, true) +
           (rounds_for(run->plan, group) - 1) * estimate_visit(run->plan, group, false);
}

bool sl_run_build(sl_run *run, const char *command, GError **error)
{
    g_autoptr(GPtrArray) modules =
        sl_prepare_programs(run->plan, error) ? sl_build_needed_modules(run->plan, error) : NULL;
    run->manifest = modules ? sl_new_manifest(run->plan, modules, command) : NULL;
    return modules != NULL;
}

void sl_run_narrow(sl_run *run, GPtrArray *matrices)
{
    sl_plan *const plan = run->plan;
    g_ptr_array_unref(plan->groups);
    g_ptr_array_unref(plan->matrices);
    plan->matrices = matrices;
    plan->groups = sl_expand_groups(matrices);
    g_ptr_array_set_size(run->groups, 0);
    g_ptr_array_extend(run->groups, plan->groups, NULL, NULL);
    sl_narrow_manifest(run->manifest, matrices);
}

/* The estimates only weigh the visits; the pace comes from those that are done. */
typedef struct tracker {
    sl_progress_report report;
    sl_progress_listener listener;
    void *data;
    gint64 started;
    double estimated_done, estimated_left, seconds_done, spread;
} tracker;

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static void tell(void *data)
{
    tracker *const progress = data;
    const double prior = 2, pace = (progress->seconds_done + prior) / (progress->estimated_done + prior);
    const double in_this_visit = seconds_since(progress->started) - progress->seconds_done;
    progress->report.seconds_left = MAX(progress->estimated_left * pace - in_this_visit,
                                        MAX(progress->spread - seconds_since(progress->started), 0));
    if (progress->listener)
        progress->listener(&progress->report, progress->data);
}

static bool needs_round(const sl_group_run *state, guint round)
{
    return round < state->group->planned_rounds && !sl_group_run_has_ended(state) &&
           !(state->earlier && sl_group_has_round(state->earlier, round));
}

static bool visit(sl_run *run, sl_log *log, sl_group_run *state, guint round, tracker *progress,
                  GError **error)
{
    const bool is_first = !state->was_visited;
    progress->report.group = state->group;
    progress->report.round = round;
    tell(progress);
    if (!sl_visit_group(&run->context, state, round))
        return !sl_check_interrupted(error);
    const gint64 whole_ms = g_get_real_time() / 1000;
    const sl_visit made = {round, (double)whole_ms / 1000};
    const double estimate = estimate_visit(run->plan, state->group, is_first);
    progress->estimated_done += estimate;
    progress->estimated_left -= estimate;
    progress->seconds_done = seconds_since(progress->started);
    return sl_log_append(log, sl_visit_to_json(state->group, made, is_first), error);
}

/* With --spread, a sweep that would come too soon waits for its time. It spins, because a CPU that has been
 * idle is slow for a while. */
static bool await_sweep(double seconds_in, tracker *progress, GError **error)
{
    const gint64 waiting_since = g_get_monotonic_time();
    while (seconds_since(progress->started) < seconds_in && !sl_interrupted)
        continue;
    progress->estimated_done += seconds_since(waiting_since);
    return !sl_check_interrupted(error);
}

static bool sweep_all(sl_run *run, sl_log *log, const GArray *pending, tracker *progress, GError **error)
{
    guint sweeps = 0;
    for (guint i = 0; i < pending->len; i++)
        sweeps = MAX(sweeps, g_array_index(pending, sl_group_run, i).group->planned_rounds);
    if (!sl_log_append(log,
                       json_pack("{ss so}", "host", run->context.machine.host, "machine",
                                 sl_describe_machine(&run->context.machine)),
                       error))
        return false;
    for (guint round = 0; round < sweeps; round++)
        for (guint i = 0; i < pending->len; i++) {
            sl_group_run *const state = &g_array_index(pending, sl_group_run, i);
            const double due = run->plan->spread * round / MAX(state->group->planned_rounds - 1, 1);
            if (needs_round(state, round) &&
                !(await_sweep(due, progress, error) && visit(run, log, state, round, progress, error)))
                return false;
        }
    return sl_log_sync(log, error);
}

/* Of sl_group_run: the groups of this shard that lack rounds, and its programs. One starts again if --retry
 * asks for that, or if another kind of machine began it, since its rounds could not be pooled with this
 * one's. */
static GArray *choose_pending(sl_run *run, const sl_results *stored)
{
    g_autoptr(GHashTable) by_place = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < stored->groups->len; i++)
        g_hash_table_insert(by_place, GUINT_TO_POINTER(((const sl_group *)stored->groups->pdata[i])->place),
                            stored->groups->pdata[i]);
    GArray *const pending = g_array_new(FALSE, FALSE, sizeof(sl_group_run));
    g_array_set_clear_func(pending, (GDestroyNotify)sl_group_run_clear);
    for (guint i = 0; i < run->groups->len; i++) {
        sl_group *const group = run->groups->pdata[i];
        const sl_group *const earlier = g_hash_table_lookup(by_place, GUINT_TO_POINTER(group->place));
        const bool deserves_retry = earlier && sl_deserves_retry(&run->context, group, earlier);
        const bool is_whole = earlier && sl_group_is_whole(earlier);
        const bool starts_again =
            (deserves_retry && run->plan->retry) ||
            (earlier && !is_whole && !sl_is_same_kind_of_host(earlier->host, run->context.machine.host));
        run->not_retried += deserves_retry && !starts_again;
        group->attempt = earlier ? earlier->attempt + starts_again : 0;
        group->planned_rounds = rounds_for(run->plan, group);
        group->host = run->context.machine.host;
        const sl_group_run state = {.group = group, .earlier = starts_again ? NULL : earlier};
        if (!is_whole || starts_again || sl_group_is_program(group))
            g_array_append_val(pending, state);
    }
    return pending;
}

static void announce(const char *activity, void *data)
{
    const tracker *const progress = data;
    if (progress->listener)
        progress->listener(&(sl_progress_report){.activity = activity}, progress->data);
}

/* All builds come before the first run, since a machine that has just been compiling is in a state of its
 * own. A group that has all its rounds is built and run too, to see whether they still describe the program.
 */
static bool start_programs(sl_run *run, const char *folder, GArray *pending, sl_program_builds *builds,
                           GError **error)
{
    for (guint i = 0; i < pending->len; i++) {
        sl_group_run *const state = &g_array_index(pending, sl_group_run, i);
        if (sl_group_is_program(state->group))
            state->program = sl_program_run_new(&run->context, state->group, state->earlier, builds);
    }
    for (guint i = 0; i < pending->len; i++) {
        const sl_group_run *const state = &g_array_index(pending, sl_group_run, i);
        if (!state->program)
            continue;
        g_autofree char *activity =
            g_strdup_printf("checking the builds of %s", sl_group_input(state->group));
        if (!sl_interrupted)
            builds->announce(activity, builds->data);
        sl_program_run_examine(state->program);
        g_autofree char *change = sl_interrupted ? NULL : sl_program_run_change(state->program);
        if (change)
            return sl_refuse(error, "'%s' cannot be resumed: %s. Choose another folder", folder, change);
    }
    return !sl_check_interrupted(error);
}

static void drop_whole_groups(GArray *pending)
{
    for (guint i = pending->len; i-- > 0;) {
        const sl_group *const earlier = g_array_index(pending, sl_group_run, i).earlier;
        if (earlier && sl_group_is_whole(earlier))
            g_array_remove_index(pending, i);
    }
}

bool sl_run_measure(sl_run *run, const char *folder, sl_progress_listener listener, void *data,
                    GError **error)
{
    g_autoptr(sl_log) log = sl_log_open(folder, run->manifest, run->shard.index, run->shard.count, error);
    if (!log)
        return false;
    tracker progress = {.listener = listener, .data = data, .spread = run->plan->spread};
    run->context.machine = sl_this_machine();
    g_auto(sl_program_builds) builds = {.announce = announce, .data = &progress};
    g_autoptr(GArray) pending = choose_pending(run, log->stored);
    if (!start_programs(run, folder, pending, &builds, error))
        return false;
    drop_whole_groups(pending);
    for (guint i = 0; i < pending->len; i++) {
        const sl_group_run *const state = &g_array_index(pending, sl_group_run, i);
        const guint done = state->earlier ? state->earlier->visits->len : 0;
        progress.estimated_left += sl_run_estimate_seconds(run, state->group) -
                                   done * estimate_visit(run->plan, state->group, false);
    }
    progress.started = g_get_monotonic_time();
    run->context.wait_limit.tick = tell;
    run->context.wait_limit.data = &progress;

    /* The harness shares the workers' CPU, which then never goes idle between bursts. */
    sl_pin_to_cpu(run->context.machine.cpus[0]);
    const bool measured = pending->len == 0 || sweep_all(run, log, pending, &progress, error);
    sl_unpin();
    run->context.wait_limit.tick = NULL;
    run->context.wait_limit.data = NULL;
    return measured;
}
