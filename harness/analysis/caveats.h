/* Finds reasons to distrust benchmark results. A cell is one strategy (string implementation) on one workload
 * (benchmark) with one set of parameters, and a group is the cells that differ only in strategy. Each cell is
 * timed repeatedly, in rounds. */
#ifndef SL_ANALYSIS_CAVEATS_H
#define SL_ANALYSIS_CAVEATS_H

#include "base/model.h"

/* Ratios divide by a baseline strategy's time. A control times the baseline again, and should get 1. */
typedef struct sl_noise {
    guint controls;
    guint called_different; /* how many controls were wrongly found to be faster or slower */
    double error;  /* the 95th percentile of the controls' |ratio - 1|; NAN if there are no controls */
    bool too_high; /* the noise is too high to trust a finding of faster or slower */
} sl_noise;

sl_noise sl_estimate_noise(const sl_results *results);

/* Returns the median of a result field over the cells in which the field is positive, or NAN if there are no
 * such cells. */
double sl_median_over_cells(const sl_results *results, sl_field field);

/* Rounds that span fewer seconds than this have probably seen the machine in only one state of load. */
#define SL_MIN_RELIABLE_SPREAD 30.0

/* A replay repeats the string operations (steps) that were recorded from a user's program. Both functions
 * return the nanoseconds per step that the replaying loop itself costs, in one cell and on average. Without a
 * replay they return NAN. */
double sl_replay_overhead_ns(const sl_cell *cell);
double sl_mean_replay_overhead_ns(const GPtrArray *groups);

/* Returns whether a count, such as the peak heap, depends on the timing of the group's threads. */
bool sl_count_is_racy(const sl_group *group, sl_field field);

typedef enum sl_symptom {
    SL_SYMPTOM_NO_INTERVAL,      /* too few rounds for a confidence interval */
    SL_SYMPTOM_UNFINISHED,       /* some of the planned rounds are missing */
    SL_SYMPTOM_SKEWED,           /* slow rounds that are its own put its mean time 25% above the median */
    SL_SYMPTOM_PAGE_FAULTS,      /* page faults may account for over 5% of the time */
    SL_SYMPTOM_PREEMPTED,        /* even without the worst round, other processes had 10% of the CPU */
    SL_SYMPTOM_UNCOUNTED_MEMORY, /* resident memory grew far more than the heap that was counted */
    SL_SYMPTOM_SHORT_PASS,       /* one call of the workload's timed loop took under 100 ns */
    SL_SYMPTOM_COUNT
} sl_symptom;

/* Returns whether the cell shows the symptom. A cell that failed or was skipped shows none. */
bool sl_cell_has_symptom(const sl_cell *cell, sl_symptom symptom);

#endif
