/* The runs of a user's program that are not part of its timing. They count the heap use of each build (one
 * for each string type), and the strings that the program makes. A cell holds the results of one build. The
 * reference is the build with libstdc++'s own std::string. The heap counter is a library that a run preloads.
 */
#include <inttypes.h>
#include <math.h>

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

/* Fails the reference, and with it every cell, if it allocates differently than in its first run. strlab
 * cannot reset files that a program keeps outside its folder. But if such a file changes the work that the
 * program does, the allocations usually change too. */
static void check_allocations_repeat(const sl_program_group *state, sl_cell *cell,
                                     const sl_program_heap *later)
{
    const sl_program_heap *const first = &state->first_heap;
    if (!state->has_first_heap || !g_str_equal(cell->strategy, SL_STANDARD_STRING) ||
        !heaps_differ(first, later))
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

/* Runs a build with the heap counter, and checks that its allocations repeat. Returns whether the run had the
 * expected exit status, and the counter saw all of its heap. */
static bool count_heap(const sl_program_group *state, sl_cell *cell, sl_program_heap *heap)
{
    int status = 0;
    if (!sl_run_with_heap_counter(state, cell, heap, &status) || status != sl_expected_exit_status(state))
        return false;
    check_allocations_repeat(state, cell, heap);
    return heap->is_complete;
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

static void record_counts(const sl_program_group *state, sl_cell *cell, const sl_resource_usage *usage,
                          const sl_program_heap *heap)
{
    const sl_calls *const calls = &sl_find_cell_build(state, cell)->calls;
    cell->memory_basis = g_intern_static_string("measured");
    cell->result[SL_OPERATIONS_PER_PASS] = 1;
    cell->result[SL_RSS_GROWTH_BYTES] = (double)usage->peak_resident_bytes;
    cell->result[SL_HANDLE_BYTES] =
        (double)sl_find_strategy(state->context->plan->strategy_list, cell->strategy)->about.handle_size;
    record_heap(cell, heap);
    sl_set_metric(cell, "files_compiled", calls->compiled);
    if (calls->unoptimised)
        sl_set_metric(cell, "files_unoptimised", calls->unoptimised);
    if (sl_expected_exit_status(state))
        sl_set_metric(cell, "exit_status", sl_expected_exit_status(state));
}

/* Runs the reference with the heap counter and then without, and sets the time limit for all other runs. The
 * counter goes first because later runs may find a cache that this one wrote outside the program's folder.
 * Returns how long the second run took, or 0 if the reference failed. */
static uint64_t run_reference_first(sl_program_group *state)
{
    const double timeout = state->context->wait_limit.seconds;
    state->time_limit = timeout > 0 ? timeout : SECONDS_FOR_THE_REFERENCE;
    int status = 0;
    state->has_first_heap = sl_run_with_heap_counter(state, state->reference, &state->first_heap, &status);
    sl_resource_usage usage;
    if (!sl_run_and_compare(state, state->reference, (sl_launch_options){0}, &usage))
        return 0;
    state->time_limit = timeout > 0 ? timeout : sl_default_time_limit((double)usage.timed.ns / 1e9);
    state->has_first_heap &= status == sl_expected_exit_status(state);
    record_counts(state, state->reference, &usage, &state->first_heap);
    return usage.timed.ns;
}

/* Checks a build and counts its heap. Returns false if the heap is unknown although the build works. */
static bool check_and_count_build(sl_program_group *state, sl_cell *cell)
{
    sl_resource_usage usage = {0};
    sl_program_heap heap = {0};
    const bool is_counted =
        sl_run_and_compare(state, cell, (sl_launch_options){0}, &usage) && count_heap(state, cell, &heap);
    if (cell->status == SL_CELL_OK && !sl_interrupted)
        record_counts(state, cell, &usage, &heap);
    return is_counted || cell->status != SL_CELL_OK;
}

/* Skips all the cells if the user chose an allocator. Call this when the heap counter had no effect on the
 * program, since the allocator is preloaded in the same way. */
static void skip_if_allocator_was_chosen(const sl_program_group *state)
{
    const char *const library = sl_allocator_library(sl_group_param(state->group, "allocator"));
    if (library && *library)
        sl_fail_cells(
            state->cells, SL_CELL_SKIPPED,
            "it is linked statically, or with an allocator of its own, so another cannot be preloaded");
}

static void count_strings(sl_program_group *state)
{
    sl_string_counts strings = {0};
    if (!state->counting_cell ||
        !sl_run_and_compare(state, state->counting_cell, (sl_launch_options){.strings = &strings},
                            &(sl_resource_usage){0}))
        return;
    sl_set_metric(state->counting_cell, "strings_made", (double)strings.made);
    sl_set_metric(state->counting_cell, "strings_converted", (double)strings.converted);
    if (strings.made == 0)
        sl_fail_cells(state->cells, SL_CELL_SKIPPED,
                      "the rebuilt code made no std::string in this run, so there is nothing to compare");
}

uint64_t sl_check_and_count_builds(sl_program_group *state)
{
    const uint64_t reference_ns = run_reference_first(state);
    bool knows_all_heaps = reference_ns == 0 || (state->has_first_heap && state->first_heap.is_complete);
    /* The last cell is usually a second copy of the reference, so the loop starts there. Any output in which
     * the two copies differ is then ignored when the other builds are compared with the reference. */
    for (guint i = state->cells->len; i-- > 0;)
        if (state->cells->pdata[i] != state->reference)
            knows_all_heaps &= check_and_count_build(state, state->cells->pdata[i]);
    if (!knows_all_heaps) {
        /* No build's heap is reported, since the builds could not all be compared. */
        for (guint i = 0; i < state->cells->len; i++)
            record_heap(state->cells->pdata[i], NULL);
        skip_if_allocator_was_chosen(state);
    }
    count_strings(state);
    return reference_ns;
}

/* Only the reference is checked. The other builds run too, so that none has had more runs to fill a cache. */
void sl_check_allocations_still_repeat(const sl_program_group *state)
{
    for (guint i = 0; state->has_first_heap && i < state->cells->len; i++)
        count_heap(state, state->cells->pdata[i], &(sl_program_heap){0});
}

bool sl_allocations_changed_since(const sl_program_group *state, const sl_group *stored)
{
    const sl_cell *const cell = sl_group_cell(stored, SL_STANDARD_STRING);
    if (!state->has_first_heap || !cell || isnan(cell->result[SL_ALLOCS_PER_OP]))
        return false;
    const sl_program_heap before = {.allocations = (uint64_t)cell->result[SL_ALLOCS_PER_OP],
                                    .requested_bytes = (uint64_t)cell->result[SL_REQUESTED_BYTES_PER_OP]};
    return heaps_differ(&before, &state->first_heap);
}
