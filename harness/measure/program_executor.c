/* Measures a user's program. The program is built once with each strategy (string implementation), and with
 * --against once from each of two sources. A cell holds one build's results, and a group holds the cells that
 * are compared. A cell's turn is one whole run of a build. Every run is compared with the reference: the
 * build with libstdc++'s own std::string, or of the earlier source. */
#include "base/text.h"
#include "measure/group.h"
#include "measure/program_group.h"
#include "measure/schedule.h"
#include "os/process.h"
#include "toolchain/allocators.h"

static double estimate_round(const sl_plan *plan, const sl_group *group, G_GNUC_UNUSED bool is_first)
{
    const double rounds =
        plan->rounds || !group->planned_rounds ? sl_default_rounds(group->cells->len) : group->planned_rounds;
    return SL_SECONDS_FOR_A_PROGRAM / rounds;
}

static void skip_if_unable_to_run(const sl_plan *plan, sl_cell *cell)
{
    g_autofree char *no_allocator = sl_why_allocator_is_missing(sl_group_param(cell->group, "allocator"));
    const sl_program *const program = sl_plan_find_program(plan, sl_group_input(cell->group));
    const char *const refusal = sl_plan_find_switch(plan, program, cell->strategy)->refusal;
    if (refusal || no_allocator)
        sl_cell_mark_failed(cell, SL_CELL_SKIPPED, refusal ? refusal : no_allocator);
}

static void skip_cells(const sl_run_context *context, sl_group *group)
{
    for (guint i = 0; i < group->cells->len; i++)
        skip_if_unable_to_run(context->plan, group->cells->pdata[i]);
}

static sl_program_group *new_state(const sl_group_run *run)
{
    const sl_program *const program = sl_plan_find_program(run->context->plan, sl_group_input(run->group));
    sl_program_group *const state = g_new(sl_program_group, 1);
    *state = (sl_program_group){
        .context = run->context,
        .program = program,
        .group = run->group,
        .cells = run->cells,
        .reference = sl_group_cell(run->group, program->against ? SL_BEFORE : SL_STANDARD_STRING),
        .expected_output = program->ignores_output ? NULL : sl_expected_output_new(program),
        .written_outside = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .varying = g_hash_table_new(g_str_hash, g_str_equal),
        .saved_varying = g_hash_table_new(g_str_hash, g_str_equal)};
    for (guint i = 0; run->stored && i < run->stored->varying_files->len; i++) {
        g_hash_table_add(state->varying, run->stored->varying_files->pdata[i]);
        g_hash_table_add(state->saved_varying, run->stored->varying_files->pdata[i]);
    }
    return state;
}

static void prepare(sl_group_run *run)
{
    sl_program_group *const state = run->state = new_state(run);
    state->times_reference = state->reference != NULL;
    if (!state->times_reference) {
        state->reference = sl_cell_new(run->group, SL_STANDARD_STRING);
        skip_if_unable_to_run(run->context->plan, state->reference);
        g_ptr_array_add(run->cells, state->reference);
    }
    const sl_cell *const reference = state->reference;
    if (reference->status != SL_CELL_OK)
        sl_fail_cells(state->cells, reference->status, reference->message);
    sl_build_cells(run, state);
    state->last_turn = g_new0(sl_resource_usage, run->cells->len);
}

/* Returns a newly allocated message on how the program has changed since `stored` was measured, or NULL. */
static char *describe_change_since(const sl_program_group *state, const sl_group *stored)
{
    const char *const name = state->program->name;
    bool has_stored_times = false;
    for (guint i = 0; i < stored->cells->len; i++) {
        const sl_cell *const before = stored->cells->pdata[i];
        const sl_cell *const now = sl_group_cell(state->group, before->strategy);
        if (before->status != SL_CELL_OK)
            continue;
        has_stored_times = true;
        if (now->status != SL_CELL_OK)
            return g_strdup_printf("the program '%s' now fails on %s: %s", name, now->strategy, now->message);
        if (now->build_sha256 != before->build_sha256)
            return g_strdup_printf("the program '%s' has changed: its build with %s gives other code now",
                                   name, now->strategy);
    }
    if (has_stored_times && state->group->output_sha256 != stored->output_sha256)
        return g_strdup_printf("the output of the program '%s' has changed", name);
    if (has_stored_times && sl_allocations_changed_since(state, stored))
        return g_strdup_printf("the program '%s' no longer makes the same allocations, so something that it "
                               "reads outside its folder has changed",
                               name);
    if (has_stored_times && state->group->timing != stored->timing)
        return g_strdup_printf("the program '%s' can no longer be timed in the same way, since %s", name,
                               state->group->timing_reason);
    return NULL;
}

static bool has_builds_to_time(const sl_group *group)
{
    return sl_any_cell_is_ok(group->cells) && !sl_group_lost_its_comparison(group);
}

static char *check_builds(sl_group_run *run)
{
    sl_program_group *const state = run->state;
    sl_group *const group = run->group;
    if (sl_any_cell_is_ok(group->cells))
        sl_report_activity(run->context, sl_intern_printf("checking the builds of %s", state->program->name));
    sl_check_and_count_builds(state);
    /* With nothing left to compare, one round saves the errors. */
    sl_program_schedule schedule = {1, 1};
    if (run->stored) {
        group->timing = run->stored->timing;
        group->timing_reason = run->stored->timing_reason;
    }
    const double turn_ns = has_builds_to_time(group) ? sl_choose_timing(state, run->stored != NULL) : 0;
    if (has_builds_to_time(group)) { /* the trials may have failed some */
        schedule = sl_schedule_program(turn_ns, group->cells->len);
        schedule.rounds = run->context->plan->rounds ? group->planned_rounds : schedule.rounds;
    }
    group->planned_rounds = run->stored ? run->stored->planned_rounds : schedule.rounds;
    run->turns = schedule.turns;
    sl_record_output_hash(state);
    return run->stored && !sl_interrupted ? describe_change_since(state, run->stored) : NULL;
}

static void begin_round(sl_group_run *run, G_GNUC_UNUSED guint round, G_GNUC_UNUSED const uint32_t *order)
{
    if (run->has_run_a_round) /* these names were saved with the previous round */
        g_ptr_array_set_size(run->group->varying_files, 0);
    /* Otherwise one copy's luck would last through all the rounds, and no interval would allow for it. */
    for (guint i = 0; i < run->cells->len; i++) {
        sl_cell *const cell = run->cells->pdata[i];
        g_autoptr(GError) error = NULL;
        if (cell->status == SL_CELL_OK &&
            !sl_build_renew_programs(sl_find_cell_build(run->state, cell), &error) && !sl_interrupted)
            sl_fail_program_cell(run->state, cell, SL_CELL_CRASHED, error->message);
    }
    sl_unpin(); /* a program that is timed by the wall clock gets all the CPUs that strlab has */
}

static void begin_turns(sl_group_run *run, const uint32_t *order)
{
    sl_time_all_builds(run->state, order);
}

static bool take_turn(sl_group_run *run, guint index, G_GNUC_UNUSED bool is_last_turn, sl_burst *timed)
{
    *timed = ((const sl_program_group *)run->state)->last_turn[index].timed;
    return timed->passes > 0;
}

static void end_round(sl_group_run *run, guint round)
{
    bool is_last_round = true;
    for (guint later = round + 1; later < run->group->planned_rounds; later++)
        is_last_round &= !sl_group_needs_round(run, later);
    if (is_last_round)
        sl_check_allocations_still_repeat(run->state);
    sl_pin_to_cpu(run->context->machine.cpus[0]);
    sl_record_output_hash(run->state);
}

static void free_state(void *data)
{
    sl_program_group *const state = data;
    if (!state->times_reference)
        sl_cell_free(state->reference);
    g_clear_pointer(&state->control_build, sl_build_free);
    sl_launch_clear(&state->first_run);
    g_hash_table_unref(state->written_outside);
    g_free(state->last_turn);
    g_clear_pointer(&state->expected_output, sl_expected_output_free);
    g_hash_table_unref(state->varying);
    g_hash_table_unref(state->saved_varying);
    g_free(state);
}

const sl_executor sl_program_executor = {.accepts = sl_group_is_program,
                                         .estimate_round = estimate_round,
                                         .skip_cells = skip_cells,
                                         .prepare = prepare,
                                         .check = check_builds,
                                         .begin_round = begin_round,
                                         .begin_turns = begin_turns,
                                         .take_turn = take_turn,
                                         .end_round = end_round,
                                         .free_state = free_state};
