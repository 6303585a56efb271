/* Finds the best values of the knobs (compile-time options) of a strategy (a string implementation), for time
 * and for memory. Each combination of values is measured as a separate strategy, called a variant. */
#ifndef SL_ANALYSIS_KNOBS_H
#define SL_ANALYSIS_KNOBS_H

#include "analysis/ranking.h"

/* The ranking of one strategy's variants on one workload (benchmark) and input (data file), averaged over
 * that workload's groups. A group is the results at one set of parameters, such as length=8. */
typedef struct sl_variant_ranking {
    const char *family; /* the strategy whose variants these are */
    GPtrArray *groups;  /* of const sl_group: the groups in which some variant has a time */
    GArray *standings; /* of sl_standing, fastest first: the two or more variants timed in all those groups */
    GPtrArray *by_memory; /* the same standings by peak heap, smallest first; empty if any peak is unknown */
    guint smallest;       /* how many variants are within 2% of the smallest peak heap */
    guint beaten_in;      /* in how many groups another variant beats the one that is fastest on average */
    guint left_out;       /* how many variants are not ranked, because they lack a time in some group */
    /* The fastest of many variants may have won by luck. A recheck therefore measures the fastest again,
     * together with the second fastest and the baseline. */
    bool needs_recheck, was_rechecked;
    /* The fastest variant's time over the second fastest's and the baseline's, from the recheck if any. */
    sl_estimate over_second, over_baseline;
} sl_variant_ranking;

/* Returns an sl_variant_ranking for each strategy that has variants, on each workload and input. */
GPtrArray *sl_rank_variants(const sl_results *results);

/* Returns the name of the variant at `place` in the ranking by time, where 0 is the fastest. */
const char *sl_variant_name_at_rank(const sl_variant_ranking *ranking, guint place);

/* Returns the one variant to use. That is the fastest if it clearly is, and otherwise the smallest of those
 * that may be the fastest. */
const char *sl_choose_variant(const sl_variant_ranking *ranking);

/* Returns the macro names of the knobs that the groups' variants set, in order of first appearance. */
GPtrArray *sl_knob_names_of(const GPtrArray *groups);

#endif
