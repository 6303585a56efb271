/* Chooses what a run's answer recommends: which strategy (string implementation) to use for which work. A
 * group is one workload with one set of parameters, and the map says which strategies lead each group. */
#ifndef SL_ANALYSIS_RECOMMENDATIONS_H
#define SL_ANALYSIS_RECOMMENDATIONS_H

#include "analysis/map.h"

/* A range of one row of the map, and the strategies that lead it. It points into the map. */
typedef struct sl_use {
    const sl_map_row *row;
    const sl_lead *lead;
    double
        weight; /* the sum of the logarithms of the leaders' gaps, so it grows with their size and number */
} sl_use;

/* The best uses of one strategy, or of several that tie. Each array of sl_use has the heaviest first. */
typedef struct sl_recommendation {
    const GPtrArray *leaders;
    GArray *by_length; /* the uses at the one range of lengths where the leaders gain most */
    GArray *others;    /* the uses in workloads that have no length */
} sl_recommendation;

/* Returns an array of sl_recommendation: those of single winners and then those of ties, each heaviest first.
 * Groups with the user's own input are left out, since each input gets an answer of its own. */
GPtrArray *sl_recommend(const GPtrArray *map, sl_criterion criterion);

/* Returns whether a use covers every single length of its row, and there are several. */
bool sl_use_covers_all_lengths(sl_use use);

/* A win is measured against the next best strategy. A tie has no lead over that, so it is measured against
 * the worst. */
sl_rival sl_rival_of(const sl_lead *lead);

/* How one strategy did over all the groups of a map. */
typedef struct sl_overall_result {
    const char *strategy;
    guint wins[SL_CRITERION_COUNT]; /* the groups that it leads alone */
    guint timed;                    /* the groups in which it has a time */
    double mean, worst;             /* of its time over the lowest time in each of those; a geometric mean */
} sl_overall_result;

/* Returns an array of sl_overall_result, with the lowest mean first. */
GArray *sl_compute_overall_results(const GPtrArray *map);

#endif
