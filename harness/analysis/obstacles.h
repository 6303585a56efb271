/* Why a comparison of two runs would mean nothing. */
#ifndef SL_ANALYSIS_OBSTACLES_H
#define SL_ANALYSIS_OBSTACLES_H

#include "analysis/comparison.h"

typedef enum sl_obstacle_kind {
    SL_NO_OBSTACLE,
    SL_SANITIZED_RUN, /* `name` is the folder, as it is for the next */
    SL_EMPTY_RUN,
    SL_NO_SHARED_CELL,
    SL_OTHER_INPUT, /* `name` is the input, workload or baseline, from here on */
    SL_OTHER_WORKLOAD,
    SL_UNHASHED_HEADERS,
    SL_OTHER_BASELINE,
    SL_NO_SHARED_BASELINE,
} sl_obstacle_kind;

typedef struct sl_obstacle {
    sl_obstacle_kind kind;
    const char *name;
} sl_obstacle;

sl_obstacle sl_find_obstacle(const sl_comparison *comparison);

/* The names of the strategies that both runs measured in some group, with the same code. */
GPtrArray *sl_possible_baselines(const sl_comparison *comparison);

#endif
