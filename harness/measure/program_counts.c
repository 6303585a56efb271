/* The first runs of a user's program, which are not timed. They count the heap use of each build, with a
 * library that the run preloads, and note what limits the ways to time it. A cell holds the results of one
 * build, and the reference is the build whose output all the others must match. */
#include <inttypes.h>
#include <math.h>

#include "base/file.h"
#include "base/text.h"
#include "measure/program_group.h"
#include "measure/schedule.h"
#include "toolchain/allocators.h"

enum { SECONDS_FOR_THE_REFERENCE = 3600 };

/* Two runs that do the same work may still differ by this share, or by these amounts, for example because of
 * threads, or because a printed number has more digits. */
#define TOLERATED_SHARE 0.02
enum { TOLERATED_ALLOCATIONS = 8, TOLERATED_BYTES = 4096 };

static bool counts_differ(uint64_t first, uint64_t later, uint64_t tolerated)
{
    return (double)(MAX(first, later) - MIN(first, later)) >
           MAX(TOLERATED_SHARE * (double)first, (double)tolerated);
}

static bool heaps_differ(const sl_program_heap *first, const sl_program_heap *later)
{
    return counts_differ(first->allocations, later->allocations, TOLERATED_ALLOCATIONS) ||
           counts_differ(first->requested_bytes, later->requested_bytes, TOLERATED_BYTES);
}

/* Fails the cell, and with it every other, if it allocates differently than in its first run. strlab
 * cannot reset files that a program keeps outside its folder. But if such a file changes the work that the
 * program does, the allocations usually change too. */
static void check_allocations_repeat(const sl_program_group *state, sl_cell *cell, sl_first_heap first_heap,
                                     const sl_program_heap *later)
{
    const sl_program_heap *const first = &first_heap.counts;
    if (!first_heap.is_known || !heaps_differ(first, later))
        return;
    g_autofree char *message = g_strdup_printf(
        "the program's allocations drifted: its first run made %" PRIu64 " (%" PRIu64
        " bytes), and a later one %" PRIu64 " (%" PRIu64
        " bytes). So its runs do not repeat the same work. It may keep a cache or other state "
        "outside its folder, which strlab cannot reset: move that into the folder, or clear it "
        "in the run's command",
        first->allocations, first->requested_bytes, later->allocations, later->requested_bytes);
    sl_fail_program_cell(state, cell, SL_CELL_WRONG, message);
}

static bool is_after(const sl_program_group *state, const sl_cell *cell)
{
    return state->program->against && g_str_equal(cell->strategy, SL_AFTER);
}

/* Compares the allocations with those of an earlier run of the same program: the control's with the
 * reference's, or a build's with its own. Builds with another string are not checked. They run after the one
 * with std::string, which is the first to meet any cache outside the copy. */
static void check_for_drift(const sl_program_group *state, sl_cell *cell, const sl_program_heap *heap)
{
    if (cell->strategy == state->reference->strategy)
        check_allocations_repeat(state, cell, state->reference_heap, heap);
    else if (is_after(state, cell))
        check_allocations_repeat(state, cell, state->after_heap, heap);
}

/* A NULL `heap` marks the figures as unknown. */
static void record_heap(sl_cell *cell, const sl_program_heap *heap)
{
    cell->result[SL_ALLOCS_PER_OP] = heap ? (double)heap->allocations : NAN;
    cell->result[SL_BYTES_PER_OP] = heap ? (double)heap->allocated_bytes : NAN;
    cell->result[SL_REQUESTED_BYTES_PER_OP] = heap ? (double)heap->requested_bytes : NAN;
    cell->result[SL_PEAK_HEAP_BYTES] = cell->result[SL_PEAK_LIVE_BYTES] =
        heap ? (double)heap->peak_bytes : NAN;
}

static void record_counts(const sl_program_group *state, sl_cell *cell, const sl_launch *launch,
                          const sl_program_heap *heap)
{
    const sl_calls *const calls = &launch->build->calls;
    cell->memory_basis = g_intern_static_string("measured");
    cell->result[SL_OPERATIONS_PER_PASS] = 1;
    cell->result[SL_RSS_GROWTH_BYTES] = (double)launch->result.shell.usage.peak_resident_bytes;
    if (!sl_is_before_or_after(state->program, cell->strategy))
        cell->result[SL_HANDLE_BYTES] =
            (double)sl_find_strategy(state->context->plan->strategy_list, cell->strategy)->about.handle_size;
    record_heap(cell, heap);
    if (calls->compiled)
        sl_set_metric(cell, "files_compiled", calls->compiled);
    if (calls->unoptimised)
        sl_set_metric(cell, "files_unoptimised", calls->unoptimised);
    if (sl_expected_exit_status(state))
        sl_set_metric(cell, "exit_status", sl_expected_exit_status(state));
    if (is_after(state, cell) && launch->result.files_sha256 == state->first_run.result.files_sha256)
        sl_set_metric(cell, "same_files", 1);
}

/* Notes whether the run had threads, and whether it changed a file outside its copy that another run changed
 * too. Devices such as /dev/null are safe to share. */
static void note_threads_and_writes(sl_program_group *state, const sl_shell_result *shell)
{
    state->has_threads |= shell->usage.has_threads;
    GHashTableIter at;
    g_hash_table_iter_init(&at, shell->written);
    for (gpointer path; g_hash_table_iter_next(&at, &path, NULL);)
        if (!sl_subpath_if_inside(path, state->program->workspace->work_dir) &&
            !sl_matches_regex("^/(dev/(?!shm/)|proc/)", path) &&
            !g_hash_table_add(state->written_outside, g_strdup(path)) &&
            (!state->shared_path || strcmp(path, state->shared_path) < 0))
            state->shared_path = g_intern_string(path);
}

/* Runs a build with the heap counter, and then without, into `launch`. The counter goes first because later
 * runs may find a cache that this one wrote outside the program's folder. Returns false if the heap is
 * unknown although the build works. */
static bool count_and_check_build(sl_program_group *state, sl_cell *cell, sl_launch *launch)
{
    sl_first_heap heap = {0};
    int status = 0;
    heap.is_known = sl_run_with_heap_counter(state, cell, &heap.counts, &status);
    if (!sl_run_and_compare(state, cell, (sl_launch_options){.keeps_programs = true}, launch))
        return true;
    heap.is_known &= status == sl_expected_exit_status(state);
    note_threads_and_writes(state, &launch->result.shell);
    record_counts(state, cell, launch, &heap.counts);
    if (cell == state->reference)
        state->reference_heap = heap;
    else if (is_after(state, cell))
        state->after_heap = heap;
    else if (heap.is_known)
        check_for_drift(state, cell, &heap.counts);
    return (heap.is_known && heap.counts.is_complete) || cell->status != SL_CELL_OK;
}

/* Skips all the cells if the user chose an allocator. Call this when the heap counter had no effect on the
 * program, since the allocator is preloaded in the same way. */
static void skip_if_allocator_was_chosen(const sl_program_group *state)
{
    const char *const library = sl_allocator_library(sl_group_param(state->group, "allocator"));
    if (library && *library)
        sl_fail_cells(state->cells, SL_CELL_SKIPPED,
                      "it is a script, or is linked statically or with an allocator of its own, so there is "
                      "no telling whether another allocator takes effect");
}

void sl_check_and_count_builds(sl_program_group *state)
{
    const double timeout = state->context->wait_limit.seconds;
    state->time_limit = timeout > 0 ? timeout : SECONDS_FOR_THE_REFERENCE;
    bool knows_all_heaps = count_and_check_build(state, state->reference, &state->first_run);
    if (timeout <= 0)
        state->time_limit = sl_default_time_limit((double)state->first_run.result.shell.usage.timed.ns / 1e9);
    /* The last cell is usually a second copy of the reference, so the loop starts there. Any output in which
     * the two copies differ is then ignored when the other builds are compared with the reference. */
    const guint count = state->cells->len;
    for (guint i = 0; i < count; i++) {
        sl_cell *const cell = state->cells->pdata[(i + count - 1) % count];
        g_auto(sl_launch) launch = {0};
        if (cell != state->reference)
            knows_all_heaps &= count_and_check_build(state, cell, &launch);
    }
    if (!knows_all_heaps) {
        /* No build's heap is reported, since the builds could not all be compared. */
        for (guint i = 0; i < count; i++)
            record_heap(state->cells->pdata[i], NULL);
        skip_if_allocator_was_chosen(state);
    }
}

/* Even the builds that are not checked run, so that none has had more runs to fill a cache. */
void sl_check_allocations_still_repeat(const sl_program_group *state)
{
    for (guint i = 0; state->reference_heap.is_known && i < state->cells->len; i++) {
        sl_program_heap heap = {0};
        int status = 0;
        if (sl_run_with_heap_counter(state, state->cells->pdata[i], &heap, &status) &&
            status == sl_expected_exit_status(state))
            check_for_drift(state, state->cells->pdata[i], &heap);
    }
}

bool sl_allocations_changed_since(const sl_program_group *state, const sl_group *stored)
{
    const sl_cell *const cell = sl_group_cell(stored, state->reference->strategy);
    if (!state->reference_heap.is_known || !cell || isnan(cell->result[SL_ALLOCS_PER_OP]))
        return false;
    const sl_program_heap before = {.allocations = (uint64_t)cell->result[SL_ALLOCS_PER_OP],
                                    .requested_bytes = (uint64_t)cell->result[SL_REQUESTED_BYTES_PER_OP]};
    return heaps_differ(&before, &state->reference_heap.counts);
}
