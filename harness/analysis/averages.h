/* Finds the fastest or the smallest strategy (string implementation) on average over several groups, such as
 * all the workloads on one of the user's files. A group is one workload with one set of parameters. */
#ifndef SL_ANALYSIS_AVERAGES_H
#define SL_ANALYSIS_AVERAGES_H

#include "analysis/leaders.h"

/* Another strategy, compared with the best. */
typedef struct sl_average_gap {
    const char *strategy; /* NULL if there is no such strategy */
    sl_estimate ratio;    /* the geometric mean of its results over the best's */
    sl_gap widest;        /* in the group where it is furthest behind */
} sl_average_gap;

typedef struct sl_average_lead {
    GPtrArray
        *leaders; /* the names of those that are not shown to be over 2% worse than the best, best first */
    sl_average_gap next_best; /* the best strategy that is not a leader */
    sl_average_gap standard;  /* std::string, unless it is the best */
    const char *passed_over;  /* a strategy that is the smallest only without its garbage, or NULL */
} sl_average_lead;

/* Only strategies with a result in all the groups take part. If there are fewer than two, there are no
 * leaders. */
sl_average_lead sl_find_average_lead(const GPtrArray *groups, sl_criterion criterion);
void sl_average_lead_clear(sl_average_lead *lead);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_average_lead, sl_average_lead_clear)

/* Returns the gap between two strategies in the group where `behind` is furthest behind. */
sl_gap sl_find_widest_gap(const GPtrArray *groups, sl_criterion criterion, const char *ahead,
                          const char *behind);

#endif
