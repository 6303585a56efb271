/* Finds which strategies (string implementations) are the fastest or the smallest. A group is one workload
 * with one set of parameters, and has a cell of results for each strategy. Nothing is averaged: a strategy
 * leads several groups only if it leads each of them. */
#ifndef SL_ANALYSIS_LEADERS_H
#define SL_ANALYSIS_LEADERS_H

#include "base/model.h"

typedef enum sl_criterion { SL_BY_TIME, SL_BY_PEAK_HEAP, SL_CRITERION_COUNT } sl_criterion;

/* A strategy is "behind" in a group if it is shown to be more than 2% worse than the best. */
typedef enum sl_lead_kind {
    SL_NO_RESULT,  /* no strategy has a result */
    SL_UNOPPOSED,  /* only one strategy has a result */
    SL_WIN,        /* all strategies but one are behind in every group */
    SL_WIN_OR_TIE, /* only one strategy is never behind, but in some group it shares the lead */
    SL_TIE,        /* several strategies are within 2% of the best */
    SL_UNDECIDED,  /* the confidence intervals are too wide to show either a win or a tie */
    SL_RACY,       /* the peak heap depends on a race between threads, so it cannot be ranked */
    SL_DEPENDS,    /* every strategy is behind in some group */
} sl_lead_kind;

/* The difference between the best cell of a group and a cell that is behind it. */
typedef struct sl_gap {
    const sl_cell *best, *behind; /* both NULL if no cell is behind */
    double ratio;                 /* the result of `behind` divided by that of `best` */
} sl_gap;

/* Which strategies lead some groups, and by how much. */
typedef struct sl_lead {
    GPtrArray *groups; /* of const sl_group */
    sl_lead_kind outcome;
    GPtrArray *leaders; /* the names of the strategies that are behind in none of the groups */
    double least, most; /* the range of the runner-up's ratio to the winner, over the groups won; or NAN */
    double uncertainty; /* the largest ratio between two leaders' times that their intervals allow */
    sl_gap widest;      /* the largest gap in any of the groups */
    guint strategies_with_results; /* the largest number of strategies that have a result in one group */
    bool incomplete;               /* some strategy has no result in some group, and might have led there */
    bool moves; /* the ratio of a winner or a runner-up to the baseline varied widely between rounds */
} sl_lead;

/* Finds the strategies that lead all the groups. A group without any result only sets `incomplete`. */
sl_lead *sl_find_leaders(const GPtrArray *groups, sl_criterion criterion);
void sl_lead_free(sl_lead *lead);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_lead, sl_lead_free)

/* Where one range of lengths ends and the next begins. */
typedef enum sl_split_rule {
    SL_SPLIT_AT_ANY_CHANGE, /* wherever the set of leaders changes, even if a tie merely starts or ends */
    SL_SPLIT_WHEN_ALL_FALL_BEHIND, /* only where all the leaders of the range so far fall behind */
} sl_split_rule;

/* Splits groups that are sorted by length into ranges with the same leaders, such as "sso up to 23 bytes, and
 * then go". Returns an sl_lead for each range. A group of mixed lengths, such as 0..64, stands alone. */
GPtrArray *sl_split_by_leaders(const GPtrArray *groups, sl_criterion criterion, sl_split_rule rule);

/* Returns whether a count, such as allocations per operation, is so much higher in the slower cell that it
 * could explain a gap in time. */
bool sl_count_explains_gap(sl_gap gap, sl_field count);

#endif
