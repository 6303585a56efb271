/* Measures a workload (a benchmark) on each strategy (string implementation). Each such pair is a cell, and
 * the cells that are compared are a group. A cell runs in a child process called a worker, and its turn is
 * one burst: a timed run of about 0.1 ms. Results are checked against the reference model, a plain string
 * type. */
#include <strlab/workload/random.h>

#include "measure/worker_cell.h"
#include "os/timer_interrupt.h"
#include "toolchain/allocators.h"

/* The time limits for the reference model. A user's workload has a short one, since it may loop for ever. */
enum { SECONDS_FOR_A_BUILT_IN_WORKLOAD = 3600, SECONDS_FOR_A_USERS_WORKLOAD = 60 };

typedef struct worker_group {
    sl_worker_settings settings;
    GArray *cells;          /* an sl_worker_cell for each of sl_group_run.cells */
    sl_cell *empty_cell;    /* the strategy `nothing`, whose time is the workload's own overhead; or NULL */
    bool avoids_interrupts; /* its bursts are timed between the kernel's timer interrupts */
} worker_group;

static sl_worker_cell *cell_at(const worker_group *state, guint index)
{
    return &g_array_index(state->cells, sl_worker_cell, index);
}

static double estimate_round(const sl_plan *plan, const sl_group *group, bool is_first)
{
    const double per_round = 0.005, per_pilot = 0.02, per_input_byte = 7e-9;
    const sl_workload *const workload = &sl_plan_find_workload(plan, group->workload)->table;
    const sl_input *const input = sl_inputs_find(plan->inputs, sl_group_input(group), workload->input);
    const double per_input = (input ? (double)input->size : 0) * per_input_byte;
    const double per_latency = plan->latency ? 2.5e-9 * SL_CALL_TIMING_NS + per_input : 0;
    return (group->cells->len + 1) *
           (per_round + per_input + per_latency + (is_first ? per_pilot + 3 * per_input : 0));
}

/* Returns a newly allocated message on why the strategy cannot run with the group's parameters, or NULL. */
static char *why_skipped(const sl_run_context *context, const sl_group *group, const char *name)
{
    const sl_known_strategy *const strategy = sl_find_strategy(context->plan->strategy_list, name);
    if (strategy->missing)
        return g_strdup(strategy->missing);
    if (group->threads > 1 && strategy->about.flags & SL_NOT_THREAD_SAFE)
        return g_strdup("it declares that it is not thread-safe");
    if (group->threads > 1 && g_str_equal(sl_group_param(group, "process"), "single"))
        return g_strdup("process=single rules out several threads");
    if (group->threads > context->machine.cpu_count)
        return g_strdup_printf("it needs %u CPUs, one for each thread, and has %u", group->threads,
                               context->machine.cpu_count);
    if (strategy->vtable_only && g_str_equal(sl_group_param(group, "dispatch"), "inline"))
        return g_strdup("a built module runs only with dispatch=vtable");
    return sl_why_allocator_is_missing(sl_group_param(group, "allocator"));
}

/* The workload says whether it accepts the parameters, and how many threads it needs for them. */
static void skip_cells(const sl_run_context *context, sl_group *group)
{
    sl_value values[SL_MAX_PARAMS];
    sl_plan_get_values(context->plan, group, values);
    const sl_known_workload *const workload = sl_plan_find_workload(context->plan, group->workload);
    const sl_constraints constraints = sl_ask_workload_constraints(workload, values);
    group->threads = (guint)constraints.threads;
    group->counts_race = workload->table.counts_race;
    for (guint i = 0; i < group->cells->len; i++) {
        sl_cell *const cell = group->cells->pdata[i];
        g_autofree char *reason = why_skipped(context, group, cell->strategy);
        if (constraints.refusal || reason)
            sl_cell_mark_failed(cell, SL_CELL_SKIPPED, constraints.refusal ? constraints.refusal : reason);
        else if (constraints.failure)
            sl_cell_mark_failed(cell, SL_CELL_CRASHED, constraints.failure);
    }
}

/* Runs the reference model again. A workload that depends on the clock, its process ID or addresses gives
 * another result in a second process. */
static void check_determinism(sl_worker_cell *reference)
{
    const sl_pass_result again = sl_run_counted_pass(reference, &(sl_counts){0});
    if (reference->cell->status == SL_CELL_OK &&
        memcmp(&again, &reference->settings->expected, sizeof again) != 0)
        sl_cell_mark_failed(reference->cell, SL_CELL_WRONG,
                            "two processes gave different results for the same work");
}

/* Runs the reference model to find the expected result and, without --timeout, a time limit for the
 * strategies. If the reference model fails, all the cells fail. */
static void find_expected_result(const sl_group_run *run, sl_worker_settings *settings)
{
    const bool has_timeout = settings->reply_seconds > 0, is_users = settings->workload->source.is_users;
    if (!has_timeout)
        settings->reply_seconds = is_users ? SECONDS_FOR_A_USERS_WORKLOAD : SECONDS_FOR_A_BUILT_IN_WORKLOAD;
    sl_cell *const result = sl_cell_new(NULL, "");
    sl_worker_cell reference = {.settings = settings, .cell = result};
    const gint64 start = g_get_monotonic_time();
    settings->expected = sl_run_counted_pass(&reference, &(sl_counts){0});
    if (!has_timeout)
        settings->reply_seconds =
            sl_default_time_limit((double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    if (result->status == SL_CELL_OK && settings->expected.operations == 0)
        sl_cell_mark_failed(result, SL_CELL_CRASHED, "`prepare` returned no operations");
    if (result->status == SL_CELL_OK && is_users)
        check_determinism(&reference);
    const char *const cause = !is_users ? "in the reference model, "
                              : result->status == SL_CELL_WRONG
                                  ? "the workload is not deterministic: "
                                  : "the workload failed on the reference model: ";
    g_autofree char *message = g_strconcat(cause, result->message, NULL);
    if (result->status != SL_CELL_OK)
        sl_fail_cells(run->cells, result->status, message);
    sl_cell_free(result);
}

/* Decides how many passes each cell runs in a burst, and returns the number of bursts in a round. */
static unsigned choose_burst_sizes(const worker_group *state)
{
    unsigned memory_bound = 0, bursts = SL_MOST_BURSTS;
    for (guint i = 0; i < state->cells->len; i++)
        memory_bound += sl_is_memory_bound(cell_at(state, i)->pilot);
    for (guint i = 0; i < state->cells->len; i++) {
        cell_at(state, i)->pilot.competes_for_cache = memory_bound > 1;
        if (cell_at(state, i)->cell->status == SL_CELL_OK)
            bursts = MIN(bursts, sl_bursts_wanted(cell_at(state, i)->pilot));
    }
    for (guint i = 0; i < state->cells->len; i++)
        if (cell_at(state, i)->cell->status == SL_CELL_OK)
            cell_at(state, i)->pace = sl_pace_for(cell_at(state, i)->pilot, bursts);
    return bursts;
}

/* Either all of a group's cells avoid the timer interrupt or none does, so that none has an advantage. A
 * burst of over half the timer's period would have to wait too often. */
static bool bursts_fit_between_interrupts(const worker_group *state)
{
    for (guint i = 0; i < state->cells->len; i++)
        if (sl_time_for_a_burst(cell_at(state, i)->pilot, cell_at(state, i)->pace) > sl_timer_period_ns() / 2)
            return false;
    return true;
}

static void prepare(sl_group_run *run)
{
    const sl_plan *const plan = run->context->plan;
    worker_group *const state = run->state = g_new0(worker_group, 1);
    state->settings =
        (sl_worker_settings){run->context, run->group, sl_plan_find_workload(plan, run->group->workload),
                             .reply_seconds = run->context->wait_limit.seconds};
    state->cells = g_array_new(FALSE, FALSE, sizeof(sl_worker_cell));
    if (sl_any_cell_is_ok(run->cells))
        find_expected_result(run, &state->settings);
    for (guint i = 0; i < run->cells->len; i++) {
        sl_cell *const cell = run->cells->pdata[i];
        sl_worker_cell measured = {&state->settings, cell,
                                   .strategy = sl_find_strategy(plan->strategy_list, cell->strategy)};
        sl_count_cell(&measured);
        sl_run_pilot(&measured);
        g_array_append_val(state->cells, measured);
    }
    const int baseline = sl_add_control(run);
    if (baseline >= 0) {
        sl_worker_cell control = *cell_at(state, (guint)baseline);
        control.cell = run->group->control;
        g_array_append_val(state->cells, control);
    }
    /* Replaying a log of string operations has an overhead, which a strategy that does nothing measures. */
    if (state->settings.workload->table.interprets && sl_any_cell_is_ok(run->cells)) {
        state->empty_cell = sl_cell_new(run->group, "");
        sl_worker_cell empty = {&state->settings, state->empty_cell, plan->strategy_list->nothing,
                                .ignores_checksum = true};
        sl_run_pilot(&empty);
        g_array_append_val(state->cells, empty);
        g_ptr_array_add(run->cells, state->empty_cell);
    }
    run->turns = choose_burst_sizes(state);
    state->avoids_interrupts = bursts_fit_between_interrupts(state);
}

static void begin_round(sl_group_run *run, guint round, const uint32_t *order)
{
    worker_group *const state = run->state;
    /* The distance between two heap blocks can change the speed of memcpy, so each round varies it. */
    sl_random placement = {run->context->plan->seed ^ (uint64_t)round << 32};
    state->settings.placement_seed = sl_random_next(&placement) | 1;
    for (guint i = 0; i < state->cells->len; i++)
        sl_start_warm_worker(cell_at(state, order[i]));
    for (unsigned turn = 0; turn < run->turns / SL_BURSTS_FOR_EACH_UNTIMED_TURN; turn++)
        for (guint i = 0; i < state->cells->len; i++)
            sl_run_untimed_burst(cell_at(state, order[i]));
}

static bool take_turn(sl_group_run *run, guint index, bool is_last_turn, sl_burst *timed)
{
    const worker_group *const state = run->state;
    sl_worker_cell *const measured = cell_at(state, index);
    if (state->avoids_interrupts)
        sl_avoid_timer_interrupt(sl_time_for_a_burst(measured->pilot, measured->pace));
    return sl_run_timed_burst(measured, is_last_turn, timed);
}

/* Times the single calls of each strategy, and then those of the strategy `nothing`, which show the timer's
 * cost and the machine's own pauses. `nothing` runs on as many threads, and for as long as the longest of the
 * others, so that it has as good a chance to meet a pause. */
static void time_single_calls(const sl_group_run *run)
{
    const worker_group *const state = run->state;
    uint64_t longest_ns = 0;
    for (guint i = 0; i < run->group->cells->len; i++) {
        const uint64_t ns = sl_time_single_calls(cell_at(state, i), SL_CALL_TIMING_NS);
        longest_ns = MAX(longest_ns, ns);
    }
    if (longest_ns == 0)
        return;
    sl_worker_cell empty = {
        &state->settings,         sl_cell_new(run->group, ""), run->context->plan->strategy_list->nothing,
        .ignores_checksum = true, .makes_empty_calls = true,   .pilot.warm_up_steps = 1,
        .pace.passes = 1};
    sl_time_single_calls(&empty, longest_ns);
    run->group->empty_calls = g_steal_pointer(&empty.cell->latency);
    sl_cell_free(empty.cell);
}

static void end_round(sl_group_run *run, G_GNUC_UNUSED guint round)
{
    const worker_group *const state = run->state;
    for (guint i = 0; i < state->cells->len; i++)
        sl_stop_worker(cell_at(state, i));
    const sl_cell *const empty = state->empty_cell;
    for (guint i = 0; empty && empty->samples->len && i < run->group->cells->len; i++)
        if (cell_at(state, i)->cell->status == SL_CELL_OK)
            sl_set_metric(cell_at(state, i)->cell, "interpreter_ns_per_op",
                          sl_cell_per_op(empty, 0, SL_SAMPLE_NS));
    if (run->context->plan->latency)
        time_single_calls(run);
}

static void free_state(void *data)
{
    worker_group *const state = data;
    g_array_unref(state->cells);
    sl_cell_free(state->empty_cell);
    g_free(state);
}

const sl_executor sl_worker_executor = {.estimate_round = estimate_round,
                                        .skip_cells = skip_cells,
                                        .prepare = prepare,
                                        .begin_round = begin_round,
                                        .take_turn = take_turn,
                                        .end_round = end_round,
                                        .free_state = free_state};
