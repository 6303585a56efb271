/* Ranks strategies (string implementations) by time and by memory, and finds which differences in time are
 * more than noise. A ranking covers one or more groups, each one workload with one set of parameters. */
#ifndef SL_ANALYSIS_RANKING_H
#define SL_ANALYSIS_RANKING_H

#include "analysis/statistics.h"

/* One strategy's entry in a ranking. A number that is not known is NAN. */
typedef struct sl_standing {
    const char *strategy;
    double ns_per_op, peak_heap_bytes; /* geometric means over the groups */
    bool on_pareto_front;              /* no other is as good in time and heap, and better in one */
    sl_estimate over_leader;           /* its time divided by that of the first strategy in the ranking */
    bool may_be_fastest;               /* no other strategy is shown to be faster */
} sl_standing;

/* Returns an array of sl_standing, fastest first. Every strategy must have a time in every group. */
GArray *sl_rank_strategies(const GPtrArray *groups, const GPtrArray *strategies);

/* Like sl_rank_strategies, but chooses the strategies itself. The groups in which no strategy has a time are
 * dropped, and the strategies that have a time in all the remaining groups are ranked. */
GArray *sl_rank_strategies_timed_in_all(const GPtrArray *groups);

/* Like sl_rank_strategies for a single group. Strategies that have no time in the group are left out. */
GArray *sl_rank_within_group(const sl_group *group, const GPtrArray *strategies);

/* Returns the time of `strategy` divided by that of `other`. The interval is wider than those of a ranking,
 * since it holds for all the group's pairs of strategies at once. */
sl_estimate sl_ratio_between_strategies(const sl_group *group, const char *strategy, const char *other);

/* Returns a strategy's entry in a ranking, or NULL if it has none. */
const sl_standing *sl_standing_of(const GArray *standings, const char *strategy);

#endif
