/* Measures a user's program. The program is built once with each strategy (string implementation). A cell
 * holds one build's results, and a group holds the cells that are compared. A cell's turn is one whole run of
 * a build. Every run is compared with the reference: the build with libstdc++'s own std::string. */
#include "base/text.h"
#include "measure/group.h"
#include "measure/program_group.h"
#include "measure/schedule.h"
#include "os/process.h"
#include "toolchain/allocators.h"

static double estimate_round(G_GNUC_UNUSED const sl_plan *plan, const sl_group *group, bool is_first)
{
    const double per_cell = 0.3;
    return (group->cells->len + 1) * per_cell * (is_first ? 2 : 1);
}

static void skip_if_unable_to_run(const sl_plan *plan, sl_cell *cell)
{
    g_autofree char *no_allocator = sl_why_allocator_is_missing(sl_group_param(cell->group, "allocator"));
    const char *const refusal = sl_plan_find_switch(plan, cell->strategy)->refusal;
    if (refusal || no_allocator)
        sl_cell_mark_failed(cell, SL_CELL_SKIPPED, refusal ? refusal : no_allocator);
}

static void skip_cells(const sl_run_context *context, sl_group *group)
{
    for (guint i = 0; i < group->cells->len; i++)
        skip_if_unable_to_run(context->plan, group->cells->pdata[i]);
}

/* Builds the program with a strategy, unless another group has done so. The build may have failed. */
static const sl_build *build_once(const sl_program_group *state, const char *strategy, bool counts_strings)
{
    const sl_program *const program = state->program;
    g_autofree char *name = g_strconcat(strategy, counts_strings ? "-counting" : "", NULL);
    const sl_switch *const how = sl_plan_find_switch(state->context->plan, strategy);
    const sl_wrapper *const wrapper = counts_strings ? &how->counting : &how->timed;
    sl_build *build = g_hash_table_lookup(program->builds, wrapper);
    if (build)
        return build;
    if (counts_strings)
        sl_report_activity(state->context,
                           sl_intern_printf("building %s to count its strings", program->name));
    else
        sl_report_activity(state->context, sl_intern_printf("building %s with %s", program->name, strategy));
    build = sl_build_program(program, wrapper, name);
    g_hash_table_insert(program->builds, (gpointer)wrapper, build);
    return build;
}

static void build_program_for_cell(const sl_program_group *state, sl_cell *cell)
{
    if (cell->status != SL_CELL_OK)
        return;
    const sl_build *const build = build_once(state, cell->strategy, false);
    if (build->status == SL_BUILD_BYPASSED)
        sl_fail_cells(state->cells, SL_CELL_CRASHED, build->message);
    else if (build->status != SL_BUILT)
        sl_fail_program_cell(state, cell,
                             build->status == SL_BUILD_TIMED_OUT ? SL_CELL_TIMEOUT : SL_CELL_CRASHED,
                             build->message);
}

/* A program makes the same number of strings with every string type, so one counting build is enough. */
static void build_string_counter(sl_program_group *state)
{
    for (guint i = 0; i < state->group->cells->len && !state->counting_cell; i++) {
        sl_cell *const cell = state->group->cells->pdata[i];
        if (cell->status != SL_CELL_OK ||
            !sl_plan_find_switch(state->context->plan, cell->strategy)->counting.sha256)
            continue;
        const sl_build *const build = build_once(state, cell->strategy, true);
        if (build->status == SL_BUILT) {
            state->counting_cell = cell;
            state->counting_build = build;
        }
    }
}

/* The control is a second cell of the baseline, which shows noise. The control gets a copy of the baseline's
 * files, so that no copy is run more often than another. */
static void add_control(sl_group_run *run, sl_program_group *state)
{
    const int baseline = sl_add_control(run);
    if (baseline < 0)
        return;
    g_autoptr(GError) error = NULL;
    state->control_build = sl_build_duplicate(sl_find_cell_build(state, run->cells->pdata[baseline]), &error);
    if (error)
        sl_fail_program_cell(state, run->group->control, SL_CELL_CRASHED, error->message);
}

static sl_program_group *new_state(const sl_group_run *run)
{
    const sl_program *const program = sl_plan_find_program(run->context->plan, sl_group_input(run->group));
    sl_program_group *const state = g_new(sl_program_group, 1);
    *state = (sl_program_group){.context = run->context,
                                .program = program,
                                .group = run->group,
                                .cells = run->cells,
                                .reference = sl_group_cell(run->group, SL_STANDARD_STRING),
                                .expected_output =
                                    program->ignores_output ? NULL : sl_expected_output_new(program),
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
    build_program_for_cell(state, state->reference);
    for (guint i = 0; i < run->group->cells->len; i++)
        build_program_for_cell(state, state->cells->pdata[i]);
    build_string_counter(state);
    add_control(run, state);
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
    return NULL;
}

static char *check_builds(sl_group_run *run)
{
    sl_program_group *const state = run->state;
    sl_report_activity(run->context, sl_intern_printf("checking the builds of %s", state->program->name));
    const uint64_t reference_ns = sl_check_and_count_builds(state);
    run->turns = reference_ns ? sl_runs_in_a_round((double)reference_ns) : 1;
    sl_record_output_hash(state);
    return run->stored && !sl_interrupted ? describe_change_since(state, run->stored) : NULL;
}

static void begin_round(sl_group_run *run, G_GNUC_UNUSED guint round, G_GNUC_UNUSED const uint32_t *order)
{
    if (run->has_run_a_round) /* these names were saved with the previous round */
        g_ptr_array_set_size(run->group->varying_files, 0);
    sl_unpin(); /* a program may have threads, so it gets all the CPUs that it would have without strlab */
}

static bool take_turn(sl_group_run *run, guint index, G_GNUC_UNUSED bool is_last_turn, sl_burst *timed)
{
    sl_program_group *const state = run->state;
    sl_resource_usage usage;
    if ((run->cells->pdata[index] == state->reference && !state->times_reference) ||
        !sl_run_and_compare(state, state->cells->pdata[index], (sl_launch_options){.is_timed = true}, &usage))
        return false;
    *timed = usage.timed;
    return true;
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
    sl_program_result_clear(&state->first_result);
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
                                         .take_turn = take_turn,
                                         .end_round = end_round,
                                         .free_state = free_state};
