/* Medians with confidence intervals, and the verdict (faster, slower or the same) that the interval of a
 * ratio supports. None of the methods assumes a distribution. NAN stands for a number that is not known. */
#ifndef SL_ANALYSIS_STATISTICS_H
#define SL_ANALYSIS_STATISTICS_H

#include "base/model.h"

/* Two times that are within 2% of each other count as the same. */
#define SL_MARGIN 0.02

/* The chance that a confidence interval misses the true value. A function that takes `comparisons` widens the
 * interval so that this many intervals all hold at once, 95% of the time (the Bonferroni correction). */
#define SL_ERROR_RATE 0.05

/* A median and its confidence interval. `low` and `high` are NAN if there were too few samples. */
typedef struct sl_estimate {
    double median, low, high;
} sl_estimate;

/* Returns how many of `count` sorted samples lie outside each end of the median's interval. Returns -1 if
 * there are too few samples for any interval. */
int sl_samples_beyond_interval(size_t count, size_t comparisons);

/* Returns the fewest samples that give a median an interval. */
unsigned sl_fewest_samples_for_interval(size_t comparisons);

/* Returns the median of `values`, with the interval of the sign test. Sorts `values` in place. */
sl_estimate sl_estimate_median(double *values, size_t count, size_t comparisons);

/* Estimates how much larger the values in `after` are than those in `before`. The two are independent,
 * non-empty arrays of double. This is the Hodges-Lehmann estimate, with the exact Wilcoxon-Mann-Whitney
 * interval. */
sl_estimate sl_estimate_shift(const GArray *before, const GArray *after, size_t comparisons);

/* Multiplies an estimate and its interval by the factor that turns its median into `median`. */
sl_estimate sl_scale_estimate(sl_estimate estimate, double median);

/* Returns the verdict on a ratio of times. It is SL_SLOWER or SL_FASTER only if the whole interval is more
 * than SL_MARGIN away from 1, and SL_SAME only if the whole interval is within SL_MARGIN of 1. */
sl_verdict sl_ratio_verdict(sl_estimate ratio);

/* Returns "faster", "slower", "same" or "unclear", or NULL for SL_NO_VERDICT. */
const char *sl_verdict_name(sl_verdict verdict);

#endif
