/* Builds a user's program once for each cell of a group, and decides which cells a failure takes with it. The
 * reference is the build whose output all the others must match. */
#include "base/text.h"
#include "measure/program_group.h"

const sl_build *sl_find_cell_build(const sl_program_group *state, const sl_cell *cell)
{
    return cell == state->group->control ? state->control_build
                                         : g_hash_table_lookup(state->program->builds, cell->strategy);
}

/* Every build is compared with the reference. With --against, the other strings are built from `after`. */
void sl_fail_program_cell(const sl_program_group *state, sl_cell *cell, sl_cell_status status,
                          const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    if (sl_is_before_or_after(state->program, cell->strategy))
        sl_fail_cells(state->cells, status,
                      sl_intern_printf("with the %s source, %s",
                                       cell->strategy == state->reference->strategy ? "earlier" : "new",
                                       valid));
    else if (cell->strategy == state->reference->strategy)
        sl_fail_cells(state->cells, status, sl_intern_printf("with " SL_STANDARD_STRING ", %s", valid));
    else
        sl_cell_mark_failed(cell, status, valid);
}

void sl_fail_bypassed_cells(const sl_program_group *state, const sl_cell *cell, const char *message)
{
    const bool is_switched = !sl_is_before_or_after(state->program, cell->strategy);
    for (guint i = 0; i < state->cells->len; i++) {
        sl_cell *const other = state->cells->pdata[i];
        if (other->status == SL_CELL_OK &&
            !(is_switched && sl_is_before_or_after(state->program, other->strategy)))
            sl_cell_mark_failed(other, SL_CELL_CRASHED, message);
    }
}

typedef struct building {
    const sl_run_context *context;
    const char *activity;
} building;

static void report_progress(const char *detail, void *data)
{
    const building *const job = data;
    if (job->context->listener)
        job->context->listener(&(sl_progress_report){.activity = job->activity, .detail = detail});
}

/* The build that is returned may have failed. */
static const sl_build *build_once(const sl_program_group *state, const char *name)
{
    const sl_program *const program = state->program;
    sl_build *build = g_hash_table_lookup(program->builds, name);
    if (build)
        return build;
    building job = {state->context, sl_is_before_or_after(program, name)
                                        ? sl_intern_printf("building %s %s the edit", program->name, name)
                                        : sl_intern_printf("building %s with %s", program->name, name)};
    sl_report_activity(state->context, job.activity);
    build = sl_build_program(program, &sl_plan_find_switch(state->context->plan, program, name)->wrapper,
                             name, &(sl_build_listener){report_progress, &job});
    g_hash_table_insert(program->builds, (gpointer)name, build);
    return build;
}

static bool has_compiler_options(const sl_plan *plan)
{
    return plan->for_programs.flags || sl_compiler_is_chosen(&plan->strategy_list->compiler);
}

static void build_cell(const sl_program_group *state, sl_cell *cell)
{
    if (cell->status != SL_CELL_OK)
        return;
    const sl_build *const build = build_once(state, cell->strategy);
    if (build->status == SL_BUILD_BYPASSED)
        sl_fail_bypassed_cells(state, cell, build->message);
    else if (build->status != SL_BUILT)
        sl_fail_program_cell(state, cell,
                             build->status == SL_BUILD_TIMED_OUT ? SL_CELL_TIMEOUT : SL_CELL_CRASHED,
                             build->message);
    else if (build->calls.compiled == 0 && has_compiler_options(state->context->plan))
        sl_fail_bypassed_cells(state, cell,
                               "--cc and --cflags apply to $CXX, which this build does not use; choose the "
                               "compiler and the flags in the build's command");
}

/* The control gets a copy of the baseline's files, so that no copy is run more often than another. */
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

void sl_build_cells(sl_group_run *run, sl_program_group *state)
{
    build_cell(state, state->reference);
    for (guint i = 0; i < run->group->cells->len; i++)
        build_cell(state, state->cells->pdata[i]);
    if (sl_group_lost_its_comparison(run->group))
        sl_fail_cells(state->cells, SL_CELL_SKIPPED, "no other build is left to compare it with");
    add_control(run, state);
}
