/* The state of one group while a user's program is measured. Each cell of the group is one build of the
 * program. The reference is the build whose output all the others must match: the one with libstdc++'s own
 * std::string, or with --against the earlier source. The control is a second copy of the baseline's build,
 * which shows the noise. The functions that run a cell's build do nothing once that cell has failed. */
#ifndef SL_MEASURE_PROGRAM_GROUP_H
#define SL_MEASURE_PROGRAM_GROUP_H

#include "measure/executor.h"
#include "program/launch.h"

typedef struct sl_first_heap {
    sl_program_heap counts;
    bool is_known;
} sl_first_heap;

typedef struct sl_program_group {
    const sl_run_context *context;
    const sl_program *program;
    sl_group *group;
    const GPtrArray *cells; /* the same array as sl_group_run.cells */
    sl_cell *reference;     /* one of `cells` */
    bool times_reference; /* false if the user did not ask for libstdcxx, so that it is run only to compare */
    sl_build *control_build; /* or NULL */
    double time_limit;       /* in seconds, for one run */

    /* What the untimed runs found. */
    sl_launch first_run;                 /* of the reference */
    sl_expected_output *expected_output; /* NULL with --ignore-output */
    sl_first_heap reference_heap, after_heap;
    bool has_threads;
    GHashTable *written_outside; /* the paths outside the copy that some run changed */
    const char *shared_path;     /* one of those that two runs changed, or NULL */

    sl_resource_usage *last_turn; /* for each of `cells`, what its latest timed run used, or zeros */
    GHashTable *varying;          /* the names of the outputs that differ between two runs of the reference */
    GHashTable *saved_varying;    /* those of the names that are in the results folder already */
} sl_program_group;

/* These are in program_builds.c. */

/* Builds the program for each cell, unless another group has done so, and adds the control. */
void sl_build_cells(sl_group_run *run, sl_program_group *state);

/* Returns the build that a cell runs, or NULL if that has not been made yet. */
const sl_build *sl_find_cell_build(const sl_program_group *state, const sl_cell *cell);

/* Fails one cell. If the others cannot be compared without it, they fail too. */
void sl_fail_program_cell(const sl_program_group *state, sl_cell *cell, sl_cell_status status,
                          const char *message);

/* Fails a cell whose build or run did not use the code under test. The cells that have the same commands and
 * source would do the same, so they fail too. */
void sl_fail_bypassed_cells(const sl_program_group *state, const sl_cell *cell, const char *message);

/* These are in program_checks.c. */

/* Returns a run of the cell's build that is ready to start. The group's limits, its allocator and a check of
 * the output are added to `options`. */
sl_launch sl_new_checked_launch(const sl_program_group *state, const sl_cell *cell,
                                sl_launch_options options);

/* Compares a finished run with the reference's first run. Fails the cell and returns false unless the exit
 * status and the output are the same. */
bool sl_check_launch(sl_program_group *state, sl_cell *cell, const sl_launch *launch);

/* Returns whether a finished run ended in another way, or gave other output, than the
 * reference's first run. It fails no cell, and a crash does not count. */
bool sl_launch_differs(sl_program_group *state, const sl_launch *launch);

/* Makes one run of the cell's build into `launch`, and checks it. Returns whether the cell is still ok. */
bool sl_run_and_compare(sl_program_group *state, sl_cell *cell, sl_launch_options options, sl_launch *launch);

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

/* Makes the untimed runs of every build, which check its output, count its memory and fill the page cache. */
void sl_check_and_count_builds(sl_program_group *state);

/* Counts the heap again after the last round, and fails the group if the counts changed. */
void sl_check_allocations_still_repeat(const sl_program_group *state);

/* Returns whether the reference allocates differently than it did for the command that saved `stored`. */
bool sl_allocations_changed_since(const sl_program_group *state, const sl_group *stored);

/* These are in program_timing.c. */

/* Makes trial runs, and sets the group's `timing` to the most precise way that suits the program. A resumed
 * group starts from the way that it has. Returns how many nanoseconds one run of every build takes in all. */
double sl_choose_timing(sl_program_group *state, bool is_resumed);

/* Runs every build once, in the order of the indexes in `order`, checks the runs, and sets `last_turn`. */
void sl_time_all_builds(sl_program_group *state, const uint32_t *order);

#endif
