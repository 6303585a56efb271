/* Whether a program should change its string, and to which. */
#ifndef SL_ANALYSIS_ADVICE_H
#define SL_ANALYSIS_ADVICE_H

#include "analysis/statistics.h"

typedef enum sl_advice_kind {
    SL_ADVISE_NOTHING, /* no other string has a time beside the incumbent's */
    SL_ADVISE_MORE_ROUNDS,
    SL_ADVISE_KEEPING,
    SL_ADVISE_SWITCHING,
} sl_advice_kind;

/* One strategy against the incumbent. */
typedef struct sl_offer {
    const sl_cell *cell; /* NULL if there is no such offer */
    sl_estimate time;    /* the intervals of all a group's offers hold together, so choosing one is safe */
    double peak_heap;    /* as a ratio too, or NAN */
} sl_offer;

typedef struct sl_advice {
    sl_advice_kind kind;
    const sl_cell *incumbent; /* libstdc++'s string if it was chosen, or else the baseline */
    sl_offer best;         /* the fastest of those shown to be faster, or else of all that may be advised */
    bool replaces_library; /* the advice is to switch, and to a whole standard library */
    sl_offer best_string;  /* in that case, the best faster one that changes only the string */
    sl_offer most_hopeful; /* the one whose interval leaves the most room for a gain beyond the margin */
    sl_offer smallest;     /* by peak heap, if it saves 5% of what the advised one needs */
    sl_offer unsafe;       /* the fastest that is shown to be faster, but shares bytes, so is never advised */
    /* From the cells' metrics, or NAN. */
    double files, unoptimised_files, strings, conversions, exit_status;
    bool is_short; /* starting a process is a large part of a run */
} sl_advice;

/* For a group of the workload `program`. */
sl_advice sl_advise(const sl_results *results, const sl_group *group);

/* A member of the manifest's description of the cell's strategy, such as "switch_kind", or "". */
const char *sl_switch_detail(const sl_results *results, const sl_cell *cell, const char *member);

#endif
