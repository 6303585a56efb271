/* The summary table: the time and memory of each strategy (string implementation), as ratios to the baseline
 * strategy's. A row holds the geometric means over all the parameters of one workload and input (data file).
 * The last row holds the means of the other rows. */
#ifndef SL_ANALYSIS_SUMMARY_H
#define SL_ANALYSIS_SUMMARY_H

#include "base/model.h"

typedef enum sl_measure {
    SL_MEASURE_TIME,
    SL_MEASURE_PEAK,      /* peak heap */
    SL_MEASURE_RETAINED,  /* the heap still held at the end */
    SL_MEASURE_OVER_BEST, /* time, as a ratio to the row's fastest strategy and not to the baseline */
    SL_MEASURE_COUNT
} sl_measure;

/* The names under which exports give a measure's `mean`, `worst` and `zeros`. Times have NULL for `zeros`. */
typedef struct sl_measure_names {
    const char *mean, *worst, *zeros;
} sl_measure_names;

extern const sl_measure_names sl_measures[SL_MEASURE_COUNT];

/* One strategy in one row. The row covers several groups, each of which is one set of parameters. The ratios
 * are NAN unless the strategy has a result in all of them. */
typedef struct sl_score {
    const char *row; /* a label such as "sort input=generated", or "overall" */
    const char *strategy;
    double mean[SL_MEASURE_COUNT];
    double worst[SL_MEASURE_COUNT]; /* the highest ratio */
    double time_low, time_high;     /* the 95% interval of the mean time */
    guint zeros[SL_MEASURE_COUNT];  /* how many groups were left out because the ratio was 0 or infinite */
    const sl_group *worst_group;    /* the group with the highest ratio of times, or NULL */
    guint groups;                   /* in how many of the row's groups the baseline has a time */
    guint lacking;                  /* in how many of `groups` this strategy has no time */
    bool modelled;                  /* the strategy's or the baseline's memory comes from a model */
} sl_score;

/* One table, for the groups that have the same baseline, dispatch, allocator and process. */
typedef struct sl_summary {
    const sl_group *first; /* one of the groups, from which to read the baseline and settings */
    GArray *scores;        /* of sl_score, row by row, with "overall" last */
} sl_summary;

/* Returns an array of sl_summary that together cover all the results. */
GPtrArray *sl_compute_summaries(const sl_results *results);

#endif
