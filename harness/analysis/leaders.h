/* Finds which strategies (string implementations) are the fastest or the smallest, and by how much. A group
 * is one workload with one set of parameters, and has a cell of results for each strategy. A strategy leads a
 * group unless it is shown to be more than 2% worse than another. */
#ifndef SL_ANALYSIS_LEADERS_H
#define SL_ANALYSIS_LEADERS_H

#include "analysis/statistics.h"

typedef enum sl_criterion { SL_BY_TIME, SL_BY_MEMORY, SL_CRITERION_COUNT } sl_criterion;

typedef enum sl_lead_kind {
    SL_NO_RESULT, /* no strategy has a result */
    SL_UNOPPOSED, /* only one strategy has a result */
    SL_WIN,       /* one strategy leads alone */
    SL_TIE,       /* several strategies are within 2% of the best */
    SL_UNDECIDED, /* the confidence intervals are too wide to show either a win or a tie */
    SL_RACY,      /* the peak memory depends on a race between threads, so it cannot be ranked */
} sl_lead_kind;

/* The strategies that lead some groups. Nothing is averaged: they lead each of the groups. */
typedef struct sl_lead {
    sl_criterion criterion;
    GPtrArray *groups; /* of const sl_group */
    sl_lead_kind outcome;
    GPtrArray *leaders; /* their names, in the order of the first group's results */
    /* The most that the intervals allow a leader's time to be, as a multiple of the lowest time in its group.
     * It is infinite if there were too few rounds for intervals. */
    double uncertainty;
    bool omits_garbage; /* a leader in memory is compared on its live bytes */
    bool incomplete;    /* some strategy has no result, and might have led */
} sl_lead;

void sl_lead_free(sl_lead *lead);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_lead, sl_lead_free)

/* Splits groups that differ only in length, and are sorted by it, into ranges with the same leaders, such as
 * "sso up to 23 bytes, and then go". Returns an sl_lead for each range. Ties form one range while they have
 * two leaders in common. A group without a length, or with mixed lengths such as 0..64, is a range by itself.
 */
GPtrArray *sl_split_by_leaders(const GPtrArray *groups, sl_criterion criterion);

/* Returns the lead of groups that sl_split_by_leaders would leave in one range. */
sl_lead *sl_find_leaders(const GPtrArray *groups, sl_criterion criterion);

/* Returns the time or the peak memory of `cell` over that of `other`, in the same group. Memory is counted
 * exactly, so its interval has no width. */
sl_estimate sl_ratio_by(sl_criterion criterion, const sl_cell *cell, const sl_cell *other);

/* The difference between two cells of one group. */
typedef struct sl_gap {
    sl_criterion criterion;
    const sl_cell *ahead, *behind; /* both NULL if there is nothing to compare */
    sl_estimate ratio;             /* the result of `behind` divided by that of `ahead` */
} sl_gap;

/* Returns whether a lead in memory could vanish if garbage were counted. A collected strategy is compared on
 * its live bytes where its collector's minimum heap decides its peak, but in a large program its heap grows
 * to twice those bytes. `ratio` is the rival's memory over that of `cell`. */
bool sl_garbage_may_undo_lead(const sl_cell *cell, double ratio);

/* With whom the leaders are compared. */
typedef enum sl_rival {
    SL_NEXT_BEST, /* in each group, the best of the other strategies */
    SL_WORST,     /* in each group, the worst of the other strategies */
    SL_STANDARD,  /* std::string, if it ran and is not a leader */
} sl_rival;

/* Appends to `gaps` an sl_gap between each of a lead's leaders and its rival, in each of the lead's groups.
 * It appends none for a tie in which some leader was not ahead of its rival. */
void sl_append_gaps(GArray *gaps, const sl_lead *lead, sl_rival rival);

/* The same as a new array. */
GArray *sl_list_gaps(const sl_lead *lead, sl_rival rival);

/* The least and the greatest ratio of some gaps. Both are NAN if there are no gaps. */
typedef struct sl_margin {
    double least, most;
} sl_margin;

sl_margin sl_margin_of(const GArray *gaps);

#endif
