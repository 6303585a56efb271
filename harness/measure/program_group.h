/* The state of one group while a user's program is measured. Each cell of the group is the program built with
 * one string type. The reference is the cell with libstdc++'s own std::string. The functions that run a
 * cell's build do nothing once that cell has failed. */
#ifndef SL_MEASURE_PROGRAM_GROUP_H
#define SL_MEASURE_PROGRAM_GROUP_H

#include "measure/executor.h"
#include "program/launch.h"

typedef struct sl_program_group {
    const sl_run_context *context;
    const sl_program *program;
    sl_group *group;
    const GPtrArray *cells; /* the same array as sl_group_run.cells */
    sl_cell *reference;     /* one of `cells` */
    bool times_reference; /* false if the user did not ask for libstdcxx, so that it is run only to compare */
    sl_build *control_build;        /* a second copy of the baseline's build, for the control; or NULL */
    const sl_build *counting_build; /* a build that counts the strings that it makes, or NULL */
    sl_cell *counting_cell;         /* the cell that has the same string type, and stores those counts */
    double time_limit;              /* in seconds, for one run */

    /* The members from here to `has_first_heap` describe the reference's first run. */
    sl_program_result first_result;
    sl_expected_output *expected_output; /* NULL with --ignore-output */
    sl_program_heap first_heap;
    bool has_first_heap;

    GHashTable *varying;       /* the names of the outputs that differ between two runs of the reference */
    GHashTable *saved_varying; /* those of the names that are in the results folder already */
} sl_program_group;

/* These are in program_checks.c. */

/* Returns the build that a cell runs, or NULL if that has not been made yet. */
const sl_build *sl_find_cell_build(const sl_program_group *state, const sl_cell *cell);

/* Fails one cell. If that is the reference, all the cells fail, having nothing to be compared with. */
void sl_fail_program_cell(const sl_program_group *state, sl_cell *cell, sl_cell_status status,
                          const char *message);

/* Runs the cell's build once, or `counting_build` if `options.strings` is set, with the group's limits and
 * allocator added to `options`. Fails the cell and returns false unless the exit status and the output are
 * the same as in the reference's first run. */
bool sl_run_and_compare(sl_program_group *state, sl_cell *cell, sl_launch_options options,
                        sl_resource_usage *usage);

/* Runs the cell's build once with the heap counter preloaded, and returns whether it exited normally. The
 * counter can crash a program that works without it, so only a timeout fails the cell. */
bool sl_run_with_heap_counter(const sl_program_group *state, sl_cell *cell, sl_program_heap *heap,
                              int *exit_status);

/* Records in the group a hash of the reference's output, and the names of the files that were left out of the
 * hash because they vary. Each of those names is saved only once. */
void sl_record_output_hash(sl_program_group *state);

/* Returns the exit status of the reference's first run, even if a shell pipeline hid that status. */
int sl_expected_exit_status(const sl_program_group *state);

/* These are in program_counts.c. */

/* Makes the untimed runs of every build, which check its output, count its memory and fill the page cache.
 * Returns how many nanoseconds the reference took, or 0 if it failed. */
uint64_t sl_check_and_count_builds(sl_program_group *state);

/* Counts the heap again after the last round, and fails the group if the reference's counts changed. */
void sl_check_allocations_still_repeat(const sl_program_group *state);

/* Returns whether the reference allocates differently than it did for the command that saved `stored`. */
bool sl_allocations_changed_since(const sl_program_group *state, const sl_group *stored);

#endif
