/* Decides which strategy (string implementation), if any, should replace std::string in a user's program.
 * That replacement is called a switch. */
#ifndef SL_ANALYSIS_ADVICE_H
#define SL_ANALYSIS_ADVICE_H

#include "analysis/statistics.h"

typedef enum sl_advice_kind {
    SL_ADVISE_NOTHING,     /* the current string has no time, or no other strategy has one */
    SL_ADVISE_MORE_ROUNDS, /* there were too few rounds for a confidence interval */
    SL_ADVISE_KEEPING,
    SL_ADVISE_SWITCHING,
} sl_advice_kind;

/* A strategy that the program could switch to, compared with the current string. */
typedef struct sl_switch_candidate {
    const sl_cell *cell; /* the strategy's results, or NULL if no strategy qualifies */
    sl_estimate time;    /* a ratio, whose interval holds for all the strategies at once (Bonferroni) */
    double peak_heap;    /* divided by the current string's; NAN if unknown */
} sl_switch_candidate;

/* Here "faster" means that the whole confidence interval is more than 2% below the current string's time. */
typedef struct sl_advice {
    sl_advice_kind kind;
    const sl_cell *current_string; /* the results of libstdc++, or if it was not measured, of the baseline */
    sl_switch_candidate best; /* the best of the faster strategies, or if there are none, the lowest median */
    bool replaces_library;    /* the advice is to switch, and `best` replaces the whole standard library */
    sl_switch_candidate best_string;     /* if `replaces_library`, the best faster plain string type */
    sl_switch_candidate lowest_interval; /* the interval that reaches lowest, if it allows a gain over 2% */
    sl_switch_candidate smallest;        /* the lowest peak heap, if it is 5% below the advised build's */
    sl_switch_candidate unsafe;          /* the best faster copy-on-write strategy, which is never advised */
    /* These were recorded when the program was built and run. Each is NAN if it is not known. */
    double files, unoptimised_files, strings, conversions, exit_status;
    bool is_short; /* the program runs so briefly that starting the process is a large part of its time */
} sl_advice;

/* Returns the advice for one program. `group` must hold that program's results with each strategy. */
sl_advice sl_advise_on_switching(const sl_results *results, const sl_group *group);

#endif
