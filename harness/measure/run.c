/* Measures all the groups of an experiment, or resumes doing so. A group is the string implementations that
 * are compared on one benchmark, and a round takes one sample of each. Round 1 of every group runs first,
 * then round 2, and so on. Each round is appended to the results folder. */
#include "measure/run.h"

#include "base/error.h"
#include "measure/group.h"
#include "measure/schedule.h"
#include "os/process.h"
#include "store/folder.h"
#include "store/record.h"

bool sl_shard_has(sl_shard shard, const sl_group *group)
{
    return group->place % shard.count == shard.index - 1;
}

sl_run *sl_run_new(sl_plan *plan, sl_shard shard)
{
    sl_run *const run = g_new(sl_run, 1);
    *run = (sl_run){.plan = plan, .groups = g_ptr_array_new(), .shard = shard};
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

guint sl_run_most_comparisons(const sl_run *run)
{
    guint most = 0;
    for (guint i = 0; i < run->groups->len; i++)
        most = MAX(most, ((const sl_group *)run->groups->pdata[i])->cells->len - 1);
    return most;
}

static guint count_planned_rounds(const sl_plan *plan, const sl_group *group)
{
    return plan->rounds ? (guint)plan->rounds : sl_default_rounds(group->cells->len);
}

static double estimate_rounds(const sl_plan *plan, const sl_group *group, double rounds)
{
    const sl_executor *const executor = sl_executor_for(group);
    return executor->estimate_round(plan, group, true) +
           (rounds - 1) * executor->estimate_round(plan, group, false);
}

double sl_run_estimate_seconds(const sl_run *run, const sl_group *group)
{
    return estimate_rounds(run->plan, group, count_planned_rounds(run->plan, group));
}

/* The state of one call of sl_run_measure. All durations are in seconds. */
typedef struct measurement {
    sl_run_context context;
    sl_samples_file *log;
    sl_progress_report progress;
    gint64 started;                        /* the monotonic time when the first round began */
    double estimated_done, estimated_left; /* sums of the executors' estimates */
    double actual_done;                    /* how long the finished rounds really took */
} measurement;

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* The estimate of the time left is scaled by how wrong the estimates have been so far. Adding two seconds to
 * both sides of that ratio keeps it near 1 at the start. */
static void report_progress(void *data)
{
    measurement *const job = data;
    const double scale = (job->actual_done + 2) / (job->estimated_done + 2),
                 elapsed = seconds_since(job->started);
    job->progress.seconds_left = MAX(job->estimated_left * scale - (elapsed - job->actual_done),
                                     MAX(job->context.plan->spread - elapsed, 0));
    if (job->context.listener)
        job->context.listener(&job->progress);
}

/* --spread stretches the rounds evenly over a given time, so a round may have to wait. The wait is a busy
 * loop, because a CPU that has been idle runs slowly for a while. */
static bool wait_until_due(measurement *job, const sl_group *group, guint round, GError **error)
{
    const double due = job->context.plan->spread * round / MAX(group->planned_rounds - 1, 1);
    const gint64 waiting_since = g_get_monotonic_time();
    while (seconds_since(job->started) < due && !sl_interrupted)
        continue;
    job->estimated_done += seconds_since(waiting_since);
    return !sl_check_interrupted(error);
}

static bool measure_and_save_round(measurement *job, sl_group_run *pending, guint round, GError **error)
{
    const bool is_first = !pending->has_run_a_round;
    job->progress.group = pending->group;
    job->progress.round = round;
    report_progress(job);
    if (!sl_run_round(pending, round))
        return !sl_check_interrupted(error);
    const gint64 whole_ms = g_get_real_time() / 1000;
    const double estimate = pending->executor->estimate_round(job->context.plan, pending->group, is_first);
    job->estimated_done += estimate;
    job->estimated_left -= estimate;
    job->actual_done = seconds_since(job->started);
    const sl_visit visit = {round, (double)whole_ms / 1000};
    return sl_samples_file_append(job->log, sl_round_to_json(pending->group, visit, is_first), error);
}

static bool measure_all_rounds(measurement *job, const GArray *pending, GError **error)
{
    guint rounds = 0;
    for (guint i = 0; i < pending->len; i++) {
        const sl_group_run *const one = &g_array_index(pending, sl_group_run, i);
        const guint planned = one->group->planned_rounds, saved = one->stored ? one->stored->visits->len : 0;
        rounds = MAX(rounds, planned);
        job->estimated_left += estimate_rounds(job->context.plan, one->group, (double)planned - saved);
    }
    const sl_machine *const machine = &job->context.machine;
    job->started = g_get_monotonic_time();
    if (!sl_samples_file_append(
            job->log, json_pack("{ss so}", "host", machine->host, "machine", sl_describe_machine(machine)),
            error))
        return false;
    for (guint round = 0; round < rounds; round++)
        for (guint i = 0; i < pending->len; i++) {
            sl_group_run *const one = &g_array_index(pending, sl_group_run, i);
            if (sl_group_needs_round(one, round) && !(wait_until_due(job, one->group, round, error) &&
                                                      measure_and_save_round(job, one, round, error)))
                return false;
        }
    return sl_samples_file_sync(job->log, error);
}

/* Returns an sl_group_run for each group of this run that lacks rounds, or that its executor must check. A
 * group starts again from its first round if --retry applies to it, or if another kind of machine began it,
 * since times from two kinds of machine cannot be combined. */
static GArray *find_pending_groups(sl_run *run, const sl_run_context *context, const sl_results *saved)
{
    g_autoptr(GHashTable) saved_by_place = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < saved->groups->len; i++) {
        sl_group *const group = saved->groups->pdata[i];
        g_hash_table_insert(saved_by_place, GUINT_TO_POINTER(group->place), group);
    }
    GArray *const pending = g_array_new(FALSE, FALSE, sizeof(sl_group_run));
    g_array_set_clear_func(pending, (GDestroyNotify)sl_group_run_clear);
    for (guint i = 0; i < run->groups->len; i++) {
        sl_group *const group = run->groups->pdata[i];
        const sl_group *const stored = g_hash_table_lookup(saved_by_place, GUINT_TO_POINTER(group->place));
        sl_group_run one = {context, sl_executor_for(group), group, .stored = stored};
        const bool deserves_retry = sl_group_deserves_retry(&one),
                   is_complete = stored && sl_group_is_complete(stored);
        const bool starts_again =
            (deserves_retry && run->plan->retry) ||
            (stored && !is_complete && !sl_is_same_kind_of_host(stored->host, context->machine.host));
        run->not_retried += deserves_retry && !starts_again;
        group->attempt = stored ? stored->attempt + starts_again : 0;
        group->planned_rounds = count_planned_rounds(run->plan, group);
        group->host = context->machine.host;
        one.stored = starts_again ? NULL : stored;
        if (!is_complete || starts_again || one.executor->check)
            g_array_append_val(pending, one);
    }
    return pending;
}

/* Prepares and checks the groups whose executors have a `check`, and then drops those that need no more
 * rounds. All are prepared before any is checked, because a machine runs differently just after compiling. */
static bool check_groups(GArray *pending, const char *folder, GError **error)
{
    for (guint i = 0; i < pending->len; i++)
        if (g_array_index(pending, sl_group_run, i).executor->check)
            sl_prepare_group(&g_array_index(pending, sl_group_run, i));
    for (guint i = 0; i < pending->len; i++) {
        sl_group_run *const one = &g_array_index(pending, sl_group_run, i);
        g_autofree char *change = one->executor->check ? one->executor->check(one) : NULL;
        if (change)
            return sl_refuse(error, "'%s' cannot be resumed: %s. Choose another folder", folder, change);
    }
    for (guint i = pending->len; i-- > 0;) {
        const sl_group *const stored = g_array_index(pending, sl_group_run, i).stored;
        if (stored && sl_group_is_complete(stored))
            g_array_remove_index(pending, i);
    }
    return !sl_check_interrupted(error);
}

bool sl_run_measure(sl_run *run, const char *folder, sl_progress_listener *listener, GError **error)
{
    g_autoptr(sl_samples_file) log =
        sl_samples_file_open(folder, run->manifest, run->shard.index, run->shard.count, error);
    if (!log)
        return false;
    measurement job = {.context = {run->plan, sl_this_machine(), {.seconds = run->plan->timeout}, listener},
                       .log = log};
    g_autoptr(GArray) pending = find_pending_groups(run, &job.context, log->stored);
    if (!check_groups(pending, folder, error))
        return false;
    job.context.wait_limit.tick = report_progress;
    job.context.wait_limit.data = &job;

    /* strlab shares the CPU of the child processes that it times, so that the CPU is never idle. */
    sl_pin_to_cpu(job.context.machine.cpus[0]);
    const bool measured = pending->len == 0 || measure_all_rounds(&job, pending, error);
    sl_unpin();
    return measured;
}
