#include "measure/group.h"

#include <strlab/workload/random.h>

#include "measure/control.h"

/* The reference model's own limit. A user's workload may well loop for ever. */
enum { SECONDS_FOR_A_BUILT_IN_WORKLOAD = 3600, SECONDS_FOR_A_USERS_WORKLOAD = 60 };

static sl_runner *runner_at(const GArray *runners, guint index)
{
    return &g_array_index(runners, sl_runner, index);
}

static bool any_is_ok(const GArray *runners)
{
    for (guint i = 0; i < runners->len; i++)
        if (sl_runner_is_ok(runner_at(runners, i)))
            return true;
    return false;
}

/* A second process has another clock, process number and set of addresses. */
static void check_determinism(sl_runner *reference, const sl_task *task)
{
    sl_task again = *task;
    sl_run_reference(reference, &again);
    if (sl_runner_is_ok(reference) && (again.reference.operations != task->reference.operations ||
                                       again.reference.checksum != task->reference.checksum ||
                                       again.reference.audit != task->reference.audit))
        sl_runner_fail(reference, SL_CELL_WRONG, "two processes gave different results for the same work");
}

static char *explain_failure(const sl_cell *reference, bool is_users)
{
    const char *const cause = !is_users ? "in the reference model, "
                              : reference->status == SL_CELL_WRONG
                                  ? "the workload is not deterministic: "
                                  : "the workload failed on the reference model: ";
    return g_strconcat(cause, reference->message, NULL);
}

static void consult_reference(sl_task *task, const GArray *runners)
{
    const bool chooses_limit = task->wait_limit.seconds == 0, is_users = task->workload->source.is_users;
    if (chooses_limit)
        task->wait_limit.seconds = is_users ? SECONDS_FOR_A_USERS_WORKLOAD : SECONDS_FOR_A_BUILT_IN_WORKLOAD;
    sl_runner reference = {.task = task, .cell = sl_cell_new(NULL, "")};
    const gint64 start = g_get_monotonic_time();
    sl_run_reference(&reference, task);
    const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (chooses_limit)
        task->wait_limit.seconds = sl_usual_time_limit(seconds);
    if (sl_runner_is_ok(&reference) && task->reference.operations == 0)
        sl_runner_fail(&reference, SL_CELL_CRASHED, "`prepare` returned no operations");
    if (sl_runner_is_ok(&reference) && is_users)
        check_determinism(&reference, task);
    g_autofree char *message = explain_failure(reference.cell, is_users);
    for (guint i = 0; !sl_runner_is_ok(&reference) && i < runners->len; i++)
        if (sl_runner_is_ok(runner_at(runners, i)))
            sl_runner_fail(runner_at(runners, i), reference.cell->status, message);
    sl_cell_free(reference.cell);
}

static void note_crowding(const GArray *runners)
{
    unsigned memory_bound = 0;
    for (guint i = 0; i < runners->len; i++)
        memory_bound += sl_is_memory_bound(runner_at(runners, i)->pilot);
    for (guint i = 0; i < runners->len; i++)
        runner_at(runners, i)->pilot.crowded = memory_bound > 1;
}

/* Returns the bursts in a round. */
static unsigned set_paces(const GArray *runners)
{
    unsigned bursts = SL_MOST_BURSTS;
    for (guint i = 0; i < runners->len; i++)
        if (sl_runner_is_ok(runner_at(runners, i)))
            bursts = MIN(bursts, sl_bursts_wanted(runner_at(runners, i)->pilot));
    for (guint i = 0; i < runners->len; i++)
        if (sl_runner_is_ok(runner_at(runners, i)))
            runner_at(runners, i)->pace = sl_pace_for(runner_at(runners, i)->pilot, bursts);
    return bursts;
}

/* The control keeps the baseline's pace. */
static void add_control(sl_group *group, GArray *runners)
{
    for (guint i = 0; i < group->cells->len; i++) {
        sl_runner control = *runner_at(runners, i);
        if (!sl_add_control(group, control.cell))
            continue;
        control.cell = group->control;
        g_array_append_val(runners, control);
    }
}

static sl_constraints constraints_of(const sl_plan *plan, const sl_group *group)
{
    sl_value values[SL_MAX_PARAMS];
    sl_plan_values(plan, group, values);
    return sl_workload_constraints(sl_plan_workload(plan, group->workload), values);
}

static void add_runner(const sl_run_context *context, sl_group_run *state, const sl_task *task, sl_cell *cell,
                       sl_constraints constraints)
{
    const sl_runner runner = {.task = task,
                              .cell = cell,
                              .strategy = sl_find_strategy(context->plan->strategy_list, cell->strategy)};
    const sl_cell *const earlier = state->earlier ? sl_group_cell(state->earlier, cell->strategy) : NULL;
    g_autofree char *reason = sl_why_skipped(context, task, runner.strategy);
    if (earlier && earlier->status != SL_CELL_OK)
        sl_cell_fail(cell, earlier->status, earlier->message);
    else if (constraints.refusal || reason)
        sl_cell_fail(cell, SL_CELL_SKIPPED, constraints.refusal ? constraints.refusal : reason);
    else if (constraints.failure)
        sl_cell_fail(cell, SL_CELL_CRASHED, constraints.failure);
    g_array_append_val(state->runners, runner);
}

static void prepare(const sl_run_context *context, sl_group_run *state)
{
    sl_group *const group = state->group;
    const sl_constraints constraints = constraints_of(context->plan, group);
    sl_task task = sl_task_for(context, group, constraints.threads);
    GArray *const runners = state->runners = g_array_new(FALSE, FALSE, sizeof(sl_runner));
    for (guint i = 0; i < group->cells->len; i++)
        add_runner(context, state, &task, group->cells->pdata[i], constraints);
    if (any_is_ok(runners))
        consult_reference(&task, runners);
    for (guint i = 0; i < runners->len; i++) {
        sl_runner_count(runner_at(runners, i));
        sl_runner_pilot(runner_at(runners, i));
    }
    add_control(group, runners);
    if (task.workload->table.interprets && any_is_ok(runners)) {
        state->idle = sl_cell_new(group, "");
        sl_runner idle = {.task = &task,
                          .cell = state->idle,
                          .strategy = context->plan->strategy_list->nothing,
                          .unchecked = true};
        sl_runner_pilot(&idle);
        g_array_append_val(runners, idle);
    }
    note_crowding(runners);
    state->bursts = set_paces(runners);
    group->threads = (guint)constraints.threads;
    group->counts_race = task.workload->table.counts_race;
    state->reference = task.reference;
    state->seconds_for_a_reply = task.wait_limit.seconds;
}

static void run_round(sl_task *task, const GArray *runners, unsigned bursts, guint round)
{
    /* Each round places its blocks differently, so that no lucky or unlucky distance decides the result. */
    sl_random layout = {task->setup.seed ^ (uint64_t)round << 32};
    task->setup.placement_seed = sl_random_next(&layout) | 1;
    g_autofree uint32_t *order = g_new(uint32_t, runners->len);
    sl_turn_order(~task->setup.seed, round, order, runners->len);
    for (guint i = 0; i < runners->len; i++)
        sl_runner_begin_round(runner_at(runners, order[i]));
    for (unsigned turn = 0; turn < bursts / SL_BURSTS_FOR_EACH_UNTIMED_TURN; turn++)
        for (guint i = 0; i < runners->len; i++)
            sl_runner_untimed_burst(runner_at(runners, order[i]));
    for (unsigned burst = 0; burst < bursts; burst++) {
        sl_turn_order(task->setup.seed, (uint64_t)round * bursts + burst, order, runners->len);
        for (guint i = 0; i < runners->len; i++)
            sl_runner_burst(runner_at(runners, order[i]), burst + 1 == bursts);
    }
    for (guint i = 0; i < runners->len; i++)
        sl_runner_end_round(runner_at(runners, i));
}

static void note_interpreter_cost(const sl_group *group, const sl_cell *idle)
{
    for (guint i = 0; idle && idle->samples->len && i < group->cells->len; i++) {
        sl_cell *const cell = group->cells->pdata[i];
        if (cell->status != SL_CELL_OK)
            continue;
        if (!cell->metrics)
            cell->metrics = json_object();
        json_object_set_new(cell->metrics, "interpreter_ns_per_op",
                            json_real(sl_cell_per_op(idle, 0, SL_SAMPLE_NS)));
    }
}

bool sl_visit_group(const sl_run_context *context, sl_group_run *state, guint round)
{
    const bool is_first = !state->was_visited;
    state->was_visited = true;
    if (state->program)
        return sl_visit_program(state->program, round);
    if (is_first)
        prepare(context, state);
    /* A task is large, so it is made again for each visit rather than kept for every group. */
    sl_task task = sl_task_for(context, state->group, state->group->threads);
    task.reference = state->reference;
    task.wait_limit.seconds = state->seconds_for_a_reply;
    for (guint i = 0; i < state->runners->len; i++) {
        sl_runner *const runner = runner_at(state->runners, i);
        runner->task = &task;
        g_array_set_size(runner->cell->samples, 0);
        if (!is_first)
            g_clear_pointer(&runner->cell->metrics, json_decref);
    }
    run_round(&task, state->runners, state->bursts, round);
    sl_share_fate_with_control(state->group);
    note_interpreter_cost(state->group, state->idle);
    return !sl_interrupted;
}

bool sl_group_run_has_ended(const sl_group_run *state)
{
    for (guint i = 0; state->was_visited && i < state->group->cells->len; i++)
        if (((const sl_cell *)state->group->cells->pdata[i])->status == SL_CELL_OK)
            return false;
    return state->was_visited;
}

void sl_group_run_clear(sl_group_run *state)
{
    g_clear_pointer(&state->runners, g_array_unref);
    g_clear_pointer(&state->program, sl_program_run_free);
    g_clear_pointer(&state->idle, sl_cell_free);
}

bool sl_deserves_retry(const sl_run_context *context, const sl_group *planned, const sl_group *stored)
{
    if (sl_group_is_program(planned))
        return sl_program_deserves_retry(context, stored);
    for (guint i = 0; i < stored->cells->len; i++) {
        const sl_cell *const cell = stored->cells->pdata[i];
        if (cell->status == SL_CELL_OK)
            continue;
        const sl_constraints constraints = constraints_of(context->plan, planned);
        const sl_task task = sl_task_for(context, planned, constraints.threads);
        g_autofree char *reason =
            sl_why_skipped(context, &task, sl_find_strategy(context->plan->strategy_list, cell->strategy));
        if (!reason && !constraints.refusal)
            return true;
    }
    return false;
}
