/* Decides whether an edit made a user's program faster, and which strategy (string implementation), if any,
 * should replace std::string in it. That replacement is called a switch. */
#ifndef SL_ANALYSIS_ADVICE_H
#define SL_ANALYSIS_ADVICE_H

#include "analysis/statistics.h"

/* A gain in time below this is not worth a change to a program. */
#define SL_WORTHWHILE_GAIN 0.03

/* What the confidence interval of one build's time over another's shows. */
typedef enum sl_gain {
    SL_GAIN_UNDECIDED, /* the interval is missing, or allows both a worthwhile gain and none over SL_MARGIN */
    SL_GAIN_SHOWN,     /* the whole interval is over SL_MARGIN below 1 */
    /* The others rule out a worthwhile gain. */
    SL_GAIN_TOO_SMALL,  /* a loss of the same size is ruled out too */
    SL_GAIN_NONE,       /* a loss is neither shown nor ruled out */
    SL_GAIN_NEGATIVE,   /* the whole interval is over SL_MARGIN above 1 */
    SL_GAIN_IMPOSSIBLE, /* the edit changed no file that the run uses, and the times do not contradict that */
} sl_gain;

/* One build of a program, compared with another. */
typedef struct sl_build_comparison {
    const sl_cell *cell; /* the build's results, or NULL if no build qualifies */
    sl_estimate time;    /* a ratio, whose interval holds for all the builds at once (Bonferroni) */
    sl_gain gain;
    double peak_heap, allocations; /* ratios of exact counts; NAN if unknown */
} sl_build_comparison;

/* Compares two cells of a program's group. The numbers are NAN unless `other` is there and both are ok. */
sl_build_comparison sl_compare_builds(const sl_cell *cell, const sl_cell *other);

typedef enum sl_advice_kind {
    SL_ADVISE_NOTHING, /* no two strings could be compared */
    SL_ADVISE_MORE_ROUNDS,
    SL_ADVISE_KEEPING,
    SL_ADVISE_SWITCHING,
} sl_advice_kind;

typedef struct sl_advice {
    sl_build_comparison edit; /* with --against, `after` compared with `before` */

    /* Each string below is compared with `current_string`. That is the build `after`, or the one with
     * libstdc++, or if that was not measured, the baseline. */
    sl_advice_kind kind;
    const sl_cell *current_string;
    sl_build_comparison best; /* the fastest of the strings with a gain, or else of those that may have one */
    bool replaces_library;    /* the advice is to switch, and `best` replaces the whole standard library */
    sl_build_comparison best_string; /* if `replaces_library`, the best faster plain string type */
    sl_build_comparison smallest;    /* the lowest peak heap, if it is 5% below the advised build's */
    sl_build_comparison unsafe;      /* the best faster copy-on-write strategy, which is never advised */

    unsigned rounds_to_decide; /* about how many rounds would settle what is undecided, or 0 if nothing is */
    /* These were recorded when the program was built and run. Each is NAN if it is not known. */
    double unoptimised_files, exit_status;
    bool uses_same_files; /* the edit changed nothing that the run loads or reads */
    bool is_short; /* the program runs so briefly that starting the process is a large part of its time */
} sl_advice;

/* Returns the advice for one program. `group` must hold the results of that program's builds. */
sl_advice sl_advise_on_program(const sl_results *results, const sl_group *group);

/* Returns whether a group compares a program before and after an edit. */
bool sl_group_compares_edit(const sl_results *results, const sl_group *group);

#endif
