#include "measure/program_run.h"

#include <math.h>

#include "base/names.h"
#include "measure/control.h"
#include "measure/program_checks.h"
#include "os/process.h"
#include "plan/programs.h"
#include "program/verdict.h"
#include "store/merge.h"
#include "toolchain/allocators.h"

enum { SECONDS_FOR_THE_REFERENCE = 3600 };

struct sl_program_run {
    sl_program_checks checks;
    const sl_group *earlier;
    sl_cell *own_reference; /* if the group has no cell of libstdc++'s string */
    sl_build *control_build;
    /* The program makes as many strings whatever they are, so one more build counts them, for one cell. */
    sl_program_cell counter;
    sl_program_heap first_heap; /* of the reference's very first run */
    bool has_first_heap;
    unsigned runs;             /* in a round */
    GHashTable *saved_varying; /* those of the varying parts that the results have already */
    bool was_visited;
};

static sl_program_cell *cell_at(const sl_program_run *run, guint index)
{
    return run->checks.cells->pdata[index];
}

static const char *why_skipped(const sl_plan *plan, const sl_group *group, const char *strategy)
{
    g_autofree char *allocator = sl_why_allocator_is_missing(sl_group_param(group, "allocator"));
    const char *const refusal = sl_plan_switch(plan, strategy)->refusal;
    return refusal ? refusal : g_intern_string(allocator);
}

bool sl_program_deserves_retry(const sl_run_context *context, const sl_group *stored)
{
    for (guint i = 0; i < stored->cells->len; i++) {
        const sl_cell *const cell = stored->cells->pdata[i];
        if (cell->status != SL_CELL_OK && !why_skipped(context->plan, stored, cell->strategy))
            return true;
    }
    return false;
}

static sl_program_cell *add_cell(const sl_program_run *run, sl_cell *cell, const sl_build *build)
{
    const sl_program_cell one = {cell, build};
    g_ptr_array_add(run->checks.cells, g_memdup2(&one, sizeof one));
    return cell_at(run, run->checks.cells->len - 1);
}

static sl_program_cell *add_planned_cell(const sl_program_run *run, sl_cell *cell)
{
    const sl_cell *const stored = run->earlier ? sl_group_cell(run->earlier, cell->strategy) : NULL;
    const char *const reason = why_skipped(run->checks.context->plan, run->checks.group, cell->strategy);
    if (stored && stored->status != SL_CELL_OK)
        sl_cell_fail(cell, stored->status, stored->message);
    else if (reason)
        sl_cell_fail(cell, SL_CELL_SKIPPED, reason);
    return add_cell(run, cell, NULL);
}

static void build(const sl_program_run *run, sl_program_cell *one, sl_program_builds *builds)
{
    if (!sl_program_cell_is_ok(one))
        return;
    const char *const strategy = one->cell->strategy;
    const sl_build *const made = one->build =
        sl_build_once(builds, run->checks.program,
                      &sl_plan_switch(run->checks.context->plan, strategy)->timed, strategy, false);
    if (made->status == SL_BUILD_BYPASSED)
        sl_fail_all_program_cells(&run->checks, SL_CELL_CRASHED, made->message);
    else if (made->status != SL_BUILT)
        sl_fail_program_cell(&run->checks, one,
                             made->status == SL_BUILD_TIMED_OUT ? SL_CELL_TIMEOUT : SL_CELL_CRASHED,
                             made->message);
}

static void build_counter(sl_program_run *run, sl_program_builds *builds)
{
    for (guint i = 0; i < run->checks.cells->len && !run->counter.cell; i++) {
        sl_cell *const cell = cell_at(run, i)->cell;
        const sl_wrapper *const wrapper =
            &sl_plan_switch(run->checks.context->plan, cell->strategy)->counting;
        if (cell->status != SL_CELL_OK || !wrapper->sha256)
            continue;
        const sl_build *const made =
            sl_build_once(builds, run->checks.program, wrapper, cell->strategy, true);
        if (made->status == SL_BUILT)
            run->counter = (sl_program_cell){cell, made};
    }
}

/* The control has a copy of its own, so that every copy is run equally often. */
static void add_control(sl_program_run *run)
{
    sl_group *const group = run->checks.group;
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_program_cell *const one = cell_at(run, i);
        if (!sl_add_control(group, one->cell))
            continue;
        g_autoptr(GError) error = NULL;
        run->control_build = sl_build_duplicate(one->build, &error);
        const sl_program_cell *const control = add_cell(run, group->control, run->control_build);
        if (error)
            sl_fail_program_cell(&run->checks, control, SL_CELL_CRASHED, error->message);
    }
}

sl_program_run *sl_program_run_new(const sl_run_context *context, sl_group *group, const sl_group *earlier,
                                   sl_program_builds *builds)
{
    const sl_program *const program = sl_plan_program(context->plan, sl_group_input(group));
    sl_program_run *const run = g_new(sl_program_run, 1);
    *run = (sl_program_run){
        .checks = {.context = context,
                   .program = program,
                   .group = group,
                   .cells = g_ptr_array_new_with_free_func(g_free),
                   .expected = program->ignores_output ? NULL : sl_expected_output_new(program),
                   .varying = g_hash_table_new(g_str_hash, g_str_equal)},
        .earlier = earlier,
        .saved_varying = g_hash_table_new(g_str_hash, g_str_equal),
        .runs = 1};
    for (guint i = 0; earlier && i < earlier->varying_files->len; i++) {
        g_hash_table_add(run->checks.varying, earlier->varying_files->pdata[i]);
        g_hash_table_add(run->saved_varying, earlier->varying_files->pdata[i]);
    }
    for (guint i = 0; i < group->cells->len; i++) {
        sl_program_cell *const one = add_planned_cell(run, group->cells->pdata[i]);
        if (g_str_equal(one->cell->strategy, SL_STANDARD_STRING))
            run->checks.reference = one;
    }
    if (!run->checks.reference) {
        run->own_reference = sl_cell_new(group, SL_STANDARD_STRING);
        run->checks.reference = add_planned_cell(run, run->own_reference);
    }
    const sl_cell *const reference = run->checks.reference->cell;
    if (reference->status != SL_CELL_OK)
        sl_fail_all_program_cells(&run->checks, reference->status, reference->message);
    build(run, run->checks.reference, builds);
    for (guint i = 0; i < group->cells->len; i++)
        build(run, cell_at(run, i), builds);
    build_counter(run, builds);
    add_control(run);
    return run;
}

void sl_program_run_free(sl_program_run *run)
{
    sl_program_checks_clear(&run->checks);
    g_clear_pointer(&run->own_reference, sl_cell_free);
    g_clear_pointer(&run->control_build, sl_build_free);
    g_hash_table_unref(run->saved_varying);
    g_free(run);
}

static void set_metric(sl_cell *cell, const char *name, double value)
{
    if (!cell->metrics)
        cell->metrics = json_object();
    json_object_set_new(cell->metrics, name, json_real(value));
}

static int expected_status(const sl_program_run *run)
{
    return MAX(run->checks.first.outcome.code, run->checks.first.worst_status);
}

/* State outside the copy cannot be reset, but it shows when the same build comes to allocate otherwise. */
static void check_drift(const sl_program_run *run, const sl_program_cell *one, const sl_program_heap *heap)
{
    g_autofree char *drift = run->has_first_heap && g_str_equal(one->cell->strategy, SL_STANDARD_STRING)
                                 ? sl_explain_drift(&run->first_heap, heap)
                                 : NULL;
    if (drift)
        sl_fail_program_cell(&run->checks, one, SL_CELL_WRONG, drift);
}

/* False unless the run ended as it should, and all its heap was seen. */
static bool count_heap(const sl_program_run *run, const sl_program_cell *one, sl_program_heap *heap)
{
    int status = 0;
    if (!sl_run_counted(&run->checks, one, heap, &status) || status != expected_status(run))
        return false;
    check_drift(run, one, heap);
    return heap->is_complete;
}

static void set_heap_figures(sl_cell *cell, const sl_program_heap *heap)
{
    cell->figure[SL_ALLOCS_PER_OP] = heap ? (double)heap->allocations : NAN;
    cell->figure[SL_BYTES_PER_OP] = heap ? (double)heap->allocated_bytes : NAN;
    cell->figure[SL_REQUESTED_BYTES_PER_OP] = heap ? (double)heap->requested_bytes : NAN;
    cell->figure[SL_PEAK_HEAP_BYTES] = heap ? (double)heap->peak_bytes : NAN;
}

static void set_figures(const sl_program_run *run, const sl_program_cell *one, const sl_usage_report *usage,
                        const sl_program_heap *heap)
{
    sl_cell *const cell = one->cell;
    cell->memory_basis = g_intern_static_string("measured");
    cell->figure[SL_OPERATIONS_PER_PASS] = 1;
    cell->figure[SL_RSS_GROWTH_BYTES] = (double)usage->peak_resident_bytes;
    cell->figure[SL_HANDLE_BYTES] =
        (double)sl_find_strategy(run->checks.context->plan->strategy_list, cell->strategy)->about.handle_size;
    set_heap_figures(cell, heap);
    set_metric(cell, "files_compiled", one->build->calls.compiled);
    if (one->build->calls.unoptimised)
        set_metric(cell, "files_unoptimised", one->build->calls.unoptimised);
    if (expected_status(run))
        set_metric(cell, "exit_status", expected_status(run));
}

/* Counts the reference's heap first, since later runs may reuse a cache outside the copy. This function and
 * examine() return false if the cell is ok but its heap is unknown. */
static bool examine_reference(sl_program_run *run)
{
    sl_program_checks *const checks = &run->checks;
    const double chosen = checks->context->wait_limit.seconds;
    checks->time_limit = chosen > 0 ? chosen : SECONDS_FOR_THE_REFERENCE;
    int status = 0;
    run->has_first_heap = sl_run_counted(checks, checks->reference, &run->first_heap, &status);
    sl_usage_report usage;
    if (!sl_run_checked(checks, checks->reference, (sl_launch){0}, &usage))
        return true;
    checks->time_limit = chosen > 0 ? chosen : sl_usual_time_limit((double)usage.ns / 1e9);
    run->runs = sl_runs_in_a_round((double)usage.ns);
    run->has_first_heap &= status == expected_status(run);
    set_figures(run, checks->reference, &usage, &run->first_heap);
    return run->has_first_heap && run->first_heap.is_complete;
}

static bool examine(sl_program_run *run, const sl_program_cell *one)
{
    sl_usage_report usage;
    sl_program_heap heap = {0};
    const bool is_counted =
        sl_run_checked(&run->checks, one, (sl_launch){0}, &usage) && count_heap(run, one, &heap);
    if (sl_program_cell_is_ok(one) && !sl_interrupted)
        set_figures(run, one, &usage, &heap);
    return is_counted || !sl_program_cell_is_ok(one);
}

/* Counts for only some of the builds would invite a comparison that cannot be made. */
static void forget_heaps(const sl_program_run *run)
{
    for (guint i = 0; i < run->checks.cells->len; i++)
        set_heap_figures(cell_at(run, i)->cell, NULL);
    const char *const library = sl_allocator_library(sl_group_param(run->checks.group, "allocator"));
    if (library && *library)
        sl_fail_all_program_cells(
            &run->checks, SL_CELL_SKIPPED,
            "it is linked statically, or with an allocator of its own, so another cannot be preloaded");
}

static void count_strings(sl_program_run *run)
{
    sl_census census = {0};
    sl_usage_report usage;
    if (!sl_run_checked(&run->checks, &run->counter, (sl_launch){.census = &census}, &usage))
        return;
    set_metric(run->counter.cell, "strings_made", (double)census.made);
    set_metric(run->counter.cell, "strings_converted", (double)census.converted);
    if (census.made == 0)
        sl_fail_all_program_cells(
            &run->checks, SL_CELL_SKIPPED,
            "the rebuilt code made no std::string in this run, so there is nothing to compare");
}

/* The hash leaves out the parts that vary, so it changes when more of those are found. */
static void describe_output(sl_program_run *run)
{
    const sl_program_checks *const checks = &run->checks;
    sl_group *const group = checks->group;
    GHashTableIter at;
    g_hash_table_iter_init(&at, checks->varying);
    for (gpointer name; g_hash_table_iter_next(&at, &name, NULL);)
        if (g_hash_table_add(run->saved_varying, name))
            g_ptr_array_add(group->varying_files, name);
    sl_names_sort(group->varying_files);
    if (!sl_program_cell_is_ok(checks->reference) || sl_interrupted)
        return;
    g_autoptr(GError) error = NULL;
    const char *const parts =
        checks->expected ? sl_expected_output_hash(checks->expected, checks->varying, &error) : "";
    if (error) {
        sl_fail_all_program_cells(checks, SL_CELL_CRASHED, error->message);
        return;
    }
    g_autofree char *whole = g_strdup_printf("%d %s", expected_status(run), parts);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    group->output_sha256 = g_intern_string(hash);
}

/* Backwards, so that the control comes next after the reference, and shows what varies between two runs. */
void sl_program_run_examine(sl_program_run *run)
{
    bool knows_heaps = examine_reference(run);
    for (guint i = run->checks.cells->len; i-- > 0;)
        if (cell_at(run, i) != run->checks.reference)
            knows_heaps &= examine(run, cell_at(run, i));
    if (!knows_heaps)
        forget_heaps(run);
    count_strings(run);
    describe_output(run);
}

/* Whether the reference's first run allocated otherwise than it did for the command that is resumed. */
static bool has_drifted_since(const sl_program_run *run, const sl_group *earlier)
{
    const sl_cell *const stored = sl_group_cell(earlier, SL_STANDARD_STRING);
    if (!run->has_first_heap || !stored || isnan(stored->figure[SL_ALLOCS_PER_OP]))
        return false;
    const sl_program_heap before = {.allocations = (uint64_t)stored->figure[SL_ALLOCS_PER_OP],
                                    .requested_bytes = (uint64_t)stored->figure[SL_REQUESTED_BYTES_PER_OP]};
    g_autofree char *drift = sl_explain_drift(&before, &run->first_heap);
    return drift != NULL;
}

char *sl_program_run_change(const sl_program_run *run)
{
    const sl_group *const group = run->checks.group, *const earlier = run->earlier;
    const char *const name = run->checks.program->name;
    bool any_is_kept = false;
    for (guint i = 0; earlier && i < earlier->cells->len; i++) {
        const sl_cell *const stored = earlier->cells->pdata[i], *const cell =
                                                                    sl_group_cell(group, stored->strategy);
        if (stored->status != SL_CELL_OK)
            continue;
        any_is_kept = true;
        if (cell->status != SL_CELL_OK)
            return g_strdup_printf("the program '%s' now fails on %s: %s", name, cell->strategy,
                                   cell->message);
        if (cell->build_sha256 != stored->build_sha256)
            return g_strdup_printf("the program '%s' has changed: its build with %s gives other code now",
                                   name, cell->strategy);
    }
    if (!any_is_kept)
        return NULL;
    if (group->output_sha256 != earlier->output_sha256)
        return g_strdup_printf("the output of the program '%s' has changed", name);
    return has_drifted_since(run, earlier)
               ? g_strdup_printf(
                     "the program '%s' no longer makes the same allocations, so something that it "
                     "reads outside its folder has changed",
                     name)
               : NULL;
}

static void time_run(sl_program_run *run, const sl_program_cell *one)
{
    sl_usage_report usage;
    if (one->cell == run->own_reference ||
        !sl_run_checked(&run->checks, one, (sl_launch){.is_timed = true}, &usage))
        return;
    g_array_set_size(one->cell->samples, 1);
    guint64 *const sum = g_array_index(one->cell->samples, sl_sample, 0).column;
    sum[SL_SAMPLE_PASSES]++;
    sum[SL_SAMPLE_NS] += usage.ns;
    sum[SL_SAMPLE_CPU_NS] += usage.cpu_ns;
    sum[SL_SAMPLE_FAULTS] += usage.faults;
    sum[SL_SAMPLE_INSTRUCTIONS] += usage.instructions;
    sum[SL_SAMPLE_CYCLES] += usage.cycles;
}

static bool is_last_visit(const sl_program_run *run, guint round)
{
    for (guint later = round + 1; later < run->checks.group->planned_rounds; later++)
        if (!run->earlier || !sl_group_has_round(run->earlier, later))
            return false;
    return true;
}

/* Only the reference's counts are needed, but every copy is run equally often. */
static void check_last_counts(const sl_program_run *run)
{
    for (guint i = 0; run->has_first_heap && i < run->checks.cells->len; i++)
        count_heap(run, cell_at(run, i), &(sl_program_heap){0});
}

bool sl_visit_program(sl_program_run *run, guint round)
{
    const guint count = run->checks.cells->len;
    for (guint i = 0; run->was_visited && i < count; i++) {
        g_array_set_size(cell_at(run, i)->cell->samples, 0);
        g_clear_pointer(&cell_at(run, i)->cell->metrics, json_decref);
    }
    if (run->was_visited)
        g_ptr_array_set_size(run->checks.group->varying_files, 0);
    run->was_visited = true;
    sl_unpin(); /* a program may have threads, and gets the CPUs that it would get anywhere */
    g_autofree uint32_t *order = g_new(uint32_t, count);
    for (unsigned turn = 0; turn < run->runs; turn++) {
        sl_turn_order(run->checks.context->plan->seed, (uint64_t)round * run->runs + turn, order, count);
        for (guint i = 0; i < count; i++)
            time_run(run, cell_at(run, order[i]));
    }
    if (is_last_visit(run, round))
        check_last_counts(run);
    sl_pin_to_cpu(run->checks.context->machine.cpus[0]);
    describe_output(run);
    sl_share_fate_with_control(run->checks.group);
    return !sl_interrupted;
}
