/* The interface between the code that schedules measurements and the code that runs and times something.
 *
 * A cell is one strategy (string implementation) on one benchmark, and a group is the cells that differ only
 * in strategy. group.c measures a group in rounds. In a round the cells take several turns each, and each
 * cell's turns add up to one sample. An executor does the work of a turn: for example, it asks a child
 * process to time a loop, or runs a user's program.
 *
 * To add an executor, write a file that fills in an sl_executor, and name it at the top of group.c. */
#ifndef SL_MEASURE_EXECUTOR_H
#define SL_MEASURE_EXECUTOR_H

#include "os/machine.h"
#include "os/worker_client.h"
#include "plan/plan.h"

typedef struct sl_progress_report {
    const char *activity;  /* such as "building ninja with sso-std"; NULL once the rounds have begun */
    const char *detail;    /* NULL as an activity starts, and later how far it has got, such as "40 s" */
    const sl_group *group; /* the group that is being measured */
    guint round;           /* counted from 0 */
    double seconds_left;
} sl_progress_report;

typedef void sl_progress_listener(const sl_progress_report *report);

/* What all the groups of a run share. */
typedef struct sl_run_context {
    const sl_plan *plan;
    sl_machine machine;
    sl_wait_limit wait_limit;       /* its `seconds` is --timeout, or 0 to let each executor choose */
    sl_progress_listener *listener; /* may be NULL */
} sl_run_context;

typedef struct sl_executor sl_executor;

/* One group while it is being measured. */
typedef struct sl_group_run {
    const sl_run_context *context;
    const sl_executor *executor;
    sl_group *group;        /* after each round, its cells hold the samples of that round only */
    const sl_group *stored; /* the rounds of this group that an earlier command saved, or NULL */
    GPtrArray *cells; /* the sl_cells that take turns: the group's first, then any that `prepare` adds */
    unsigned turns;   /* how many turns each cell takes in a round; `prepare` or `check` sets this */
    void *state;      /* the executor's own data; `prepare` sets this */
    bool has_run_a_round;
} sl_group_run;

/* An executor reports a failure by calling sl_cell_mark_failed. A failed cell gets no more turns. */
struct sl_executor {
    /* Returns whether this executor is the one for the group. The last in the list needs none. */
    bool (*accepts)(const sl_group *group);

    /* Guesses how many seconds one round takes. The first round includes `prepare`. */
    double (*estimate_round)(const sl_plan *plan, const sl_group *group, bool is_first);

    /* Marks as skipped the cells that cannot run here, for example because a library is missing. */
    void (*skip_cells)(const sl_run_context *context, sl_group *group);

    /* Does the untimed work that comes before the first round, and calls sl_add_control. */
    void (*prepare)(sl_group_run *run);

    /* Optional. An executor needs this if the code that it measures can change without the stored description
     * of the run showing it. All such groups are prepared and then checked before any timing starts, even
     * those whose rounds are all saved. It may change the group's `planned_rounds`. Returns NULL, or a newly
     * allocated message that says why `run->stored` is out of date. */
    char *(*check)(sl_group_run *run);

    /* Starts a round. `order` holds the indexes of `run->cells`, shuffled. */
    void (*begin_round)(sl_group_run *run, guint round, const uint32_t *order);

    /* Optional. It is called each time that the cells are about to take a turn each, in the order given. An
     * executor that times all the cells together does so here, and `take_turn` then only reports. */
    void (*begin_turns)(sl_group_run *run, const uint32_t *order);

    /* Times one turn of the cell `run->cells[index]`. Returns false if there is no time to record. */
    bool (*take_turn)(sl_group_run *run, guint index, bool is_last_turn, sl_burst *timed);

    void (*end_round)(sl_group_run *run, guint round);

    void (*free_state)(void *state);
};

/* Adds the control to the group and to `run->cells`. The control is a second cell of the baseline strategy,
 * whose ratio to the baseline's own cell shows how noisy the machine is. Returns the index of the baseline's
 * own cell, or -1 if that cell has failed, in which case there is no control. */
int sl_add_control(sl_group_run *run);

/* Tells the user what is happening before the rounds begin. */
void sl_report_activity(const sl_run_context *context, const char *activity);

/* Sets one of a cell's extra named results, such as "files_compiled". */
void sl_set_metric(sl_cell *cell, const char *name, double value);

/* Fails each of `cells` that has not failed already. */
void sl_fail_cells(const GPtrArray *cells, sl_cell_status status, const char *message);

#endif
