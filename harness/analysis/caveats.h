/* Reasons to distrust the figures: the noise between identical cells, and symptoms in single cells. */
#ifndef SL_ANALYSIS_CAVEATS_H
#define SL_ANALYSIS_CAVEATS_H

#include "base/model.h"

typedef struct sl_noise {
    guint controls;
    guint called_different; /* controls whose verdict is faster or slower */
    double error;           /* the 95th percentile of |ratio - 1|; NAN without controls */
    bool too_high;          /* to trust the verdicts */
} sl_noise;

sl_noise sl_measure_noise(const sl_results *results);

/* The median count of operations in a round, or NAN. A cost that recurs less often may be missed. */
double sl_typical_round(const sl_results *results);

/* The median time from a group's first round to its last, or NAN if the folder does not say. */
double sl_typical_spread(const sl_results *results);

/* Rounds that lie closer together than this have met the machine in only one state. */
#define SL_SHORTEST_SOUND_SPREAD 30.0

/* The mean cost in ns of a replayed step that does nothing, or NAN if no trace was replayed. */
double sl_interpreter_cost(const GPtrArray *groups);

/* Whether it depends on which thread wins, or on how far one runs ahead of the other. */
bool sl_count_is_racy(const sl_group *group, sl_field field);

typedef enum sl_symptom {
    SL_SYMPTOM_NO_INTERVAL,
    SL_SYMPTOM_UNFINISHED,
    SL_SYMPTOM_MOVING_RATIO,
    SL_SYMPTOM_SKEWED,
    SL_SYMPTOM_PAGE_FAULTS,
    SL_SYMPTOM_PREEMPTED,
    SL_SYMPTOM_UNCOUNTED_MEMORY,
    SL_SYMPTOM_SHORT_PASS,
    SL_SYMPTOM_COUNT
} sl_symptom;

bool sl_cell_is_suspect(const sl_cell *cell, sl_symptom symptom);

#endif
