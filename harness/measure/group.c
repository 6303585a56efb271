/* Measures one round of a group: the cells (one for each strategy, or string implementation, on one
 * benchmark) take turns, and each cell's times add up to one sample. An executor, described in
 * measure/executor.h, does the running. */
#include "measure/group.h"

#include "measure/schedule.h"
#include "store/record.h"

extern const sl_executor sl_program_executor, sl_worker_executor;

/* A group is measured by the first of these that accepts it. The last takes all the remaining groups. */
static const sl_executor *const executors[] = {&sl_program_executor, &sl_worker_executor};

const sl_executor *sl_executor_for(const sl_group *group)
{
    size_t i = 0;
    while (i + 1 < G_N_ELEMENTS(executors) && !executors[i]->accepts(group))
        i++;
    return executors[i];
}

void sl_fail_cells(const GPtrArray *cells, sl_cell_status status, const char *message)
{
    for (guint i = 0; i < cells->len; i++)
        if (((const sl_cell *)cells->pdata[i])->status == SL_CELL_OK)
            sl_cell_mark_failed(cells->pdata[i], status, message);
}

void sl_report_activity(const sl_run_context *context, const char *activity)
{
    if (context->listener && !sl_interrupted)
        context->listener(&(sl_progress_report){.activity = activity});
}

void sl_set_metric(sl_cell *cell, const char *name, double value)
{
    if (!cell->metrics)
        cell->metrics = json_object();
    json_object_set_new(cell->metrics, name, json_real(value));
}

int sl_add_control(sl_group_run *run)
{
    sl_group *const group = run->group;
    const sl_cell *const baseline = sl_group_cell(group, group->baseline);
    guint index = 0;
    if (!g_ptr_array_find(run->cells, baseline, &index) || baseline->status != SL_CELL_OK)
        return -1;
    group->control = sl_cell_new(group, group->baseline);
    memcpy(group->control->result, baseline->result, sizeof baseline->result);
    group->control->memory_basis = baseline->memory_basis;
    g_ptr_array_add(run->cells, group->control);
    return (int)index;
}

/* The control is a second cell of the baseline strategy. Both cells run the same code, so a failure of either
 * is a failure of both. */
static void fail_baseline_and_control_together(const sl_group *group)
{
    sl_cell *const baseline = sl_group_cell(group, group->baseline), *const control = group->control;
    if (control && control->status != SL_CELL_OK && baseline->status == SL_CELL_OK)
        sl_cell_mark_failed(baseline, control->status, control->message);
    else if (control && control->status == SL_CELL_OK && baseline->status != SL_CELL_OK)
        sl_cell_mark_failed(control, baseline->status, baseline->message);
}

void sl_prepare_group(sl_group_run *run)
{
    run->executor->skip_cells(run->context, run->group);
    run->cells = g_ptr_array_new();
    for (guint i = 0; i < run->group->cells->len; i++) {
        sl_cell *const cell = run->group->cells->pdata[i];
        const sl_cell *const stored = run->stored ? sl_group_cell(run->stored, cell->strategy) : NULL;
        if (stored && stored->status != SL_CELL_OK)
            sl_cell_mark_failed(cell, stored->status, stored->message);
        g_ptr_array_add(run->cells, cell);
    }
    run->executor->prepare(run);
}

static void take_turn(sl_group_run *run, guint index, bool is_last_turn)
{
    const sl_cell *const cell = run->cells->pdata[index];
    sl_burst timed = {0};
    if (cell->status != SL_CELL_OK || !run->executor->take_turn(run, index, is_last_turn, &timed))
        return;
    g_array_set_size(cell->samples, 1);
    sl_add_to_sample(&g_array_index(cell->samples, sl_sample, 0), &timed);
}

bool sl_run_round(sl_group_run *run, guint round)
{
    if (!run->cells)
        sl_prepare_group(run);
    const guint count = run->cells->len;
    /* The previous round's results have been saved by now. */
    for (guint i = 0; run->has_run_a_round && i < count; i++) {
        sl_cell *const cell = run->cells->pdata[i];
        g_array_set_size(cell->samples, 0);
        g_clear_pointer(&cell->metrics, json_decref);
        g_clear_pointer(&cell->latency, g_free);
    }
    g_clear_pointer(&run->group->empty_calls, g_free);
    const uint64_t seed = run->context->plan->seed;
    g_autofree uint32_t *order = g_new(uint32_t, count);
    sl_turn_order(~seed, round, order, count);
    run->executor->begin_round(run, round, order);
    for (unsigned turn = 0; turn < run->turns; turn++) {
        sl_turn_order(seed, (uint64_t)round * run->turns + turn, order, count);
        if (run->executor->begin_turns)
            run->executor->begin_turns(run, order);
        for (guint i = 0; i < count; i++)
            take_turn(run, order[i], turn + 1 == run->turns);
    }
    run->executor->end_round(run, round);
    fail_baseline_and_control_together(run->group);
    run->has_run_a_round = true;
    return !sl_interrupted;
}

/* Even if all its cells have failed, a group gets one round, which saves the failures. */
bool sl_group_needs_round(const sl_group_run *run, guint round)
{
    return (!run->has_run_a_round || sl_any_cell_is_ok(run->group->cells)) &&
           round < run->group->planned_rounds && !(run->stored && sl_group_has_round(run->stored, round));
}

bool sl_group_deserves_retry(const sl_group_run *run)
{
    bool knows_skipped_cells = false; /* finding them can start a process, so it is done at most once */
    for (guint i = 0; run->stored && i < run->stored->cells->len; i++) {
        const sl_cell *const stored = run->stored->cells->pdata[i];
        if (stored->status == SL_CELL_OK)
            continue;
        if (!knows_skipped_cells)
            run->executor->skip_cells(run->context, run->group);
        knows_skipped_cells = true;
        const sl_cell *const planned = sl_group_cell(run->group, stored->strategy);
        if (planned && planned->status != SL_CELL_SKIPPED)
            return true;
    }
    return false;
}

void sl_group_run_clear(sl_group_run *run)
{
    g_clear_pointer(&run->cells, g_ptr_array_unref);
    if (run->state)
        run->executor->free_state(g_steal_pointer(&run->state));
}
