/* The builds of one group of a program, and runs of them that are checked against the reference, which is the
 * build with libstdc++'s string. */
#ifndef SL_MEASURE_PROGRAM_CHECKS_H
#define SL_MEASURE_PROGRAM_CHECKS_H

#include "measure/task.h"
#include "program/launch.h"

/* One cell with its build. Every step does nothing once the cell has failed. */
typedef struct sl_program_cell {
    sl_cell *cell;
    const sl_build *build;
} sl_program_cell;

typedef struct sl_program_checks {
    const sl_run_context *context;
    const sl_program *program;
    sl_group *group;
    GPtrArray *cells;           /* of sl_program_cell: the group's, the control, and the reference */
    sl_program_cell *reference; /* the group's own cell of that string, if it has one */
    double time_limit;

    /* From the reference's first checked run. */
    sl_launched first;
    sl_expected_output *expected; /* NULL if the program's output is ignored */
    GHashTable *varying;          /* the parts of that output which differ between runs of the reference */
} sl_program_checks;

void sl_program_checks_clear(sl_program_checks *checks);

bool sl_program_cell_is_ok(const sl_program_cell *one);

/* A failure of the reference is every cell's, since nothing can be compared with it. */
void sl_fail_program_cell(const sl_program_checks *checks, const sl_program_cell *one, sl_cell_status status,
                          const char *message);
void sl_fail_all_program_cells(const sl_program_checks *checks, sl_cell_status status, const char *message);

/* Runs the build once, with the group's limits and allocator added to `how`. False, with the cell failed,
 * unless the run did what the reference does. */
bool sl_run_checked(sl_program_checks *checks, const sl_program_cell *one, sl_launch how,
                    sl_usage_report *usage);

/* Runs it once with the heap counter. The counter may upset a program that works without it, so only running
 * out of time fails the cell. False if the run did not end normally. */
bool sl_run_counted(const sl_program_checks *checks, const sl_program_cell *one, sl_program_heap *heap,
                    int *exit_status);

#endif
