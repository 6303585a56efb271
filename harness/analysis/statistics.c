/* Computes medians and the shift between two samples, with confidence intervals that assume no distribution.
 * Also decides from the interval of a ratio of times whether code is faster, slower or the same. */
#include "analysis/statistics.h"

#include <math.h>

int sl_samples_beyond_interval(size_t count, size_t comparisons)
{
    const double allowed = SL_ERROR_RATE / 2 / (double)(comparisons ? comparisons : 1);
    /* The binomial terms are kept as logarithms, since 2^-count underflows for long runs. */
    double log_term = -(double)count * M_LN2, tail = 0;
    for (size_t beyond = 0;; beyond++) {
        tail += exp(log_term);
        if (tail > allowed)
            return (int)beyond - 1;
        log_term += log((double)(count - beyond) / (double)(beyond + 1));
    }
}

unsigned sl_fewest_samples_for_interval(size_t comparisons)
{
    unsigned count = 1;
    while (sl_samples_beyond_interval(count, comparisons) < 0)
        count++;
    return count;
}

/* Sorts `values`, and returns their median with an interval that excludes `beyond` values at each end. A
 * negative `beyond` gives no interval. */
static sl_estimate median_with_interval(double *values, size_t count, int beyond)
{
    const double median = sl_quantile(values, count, 0.5);
    if (beyond < 0)
        return (sl_estimate){median, NAN, NAN};
    return (sl_estimate){median, values[beyond], values[count - 1 - (size_t)beyond]};
}

sl_estimate sl_estimate_median(double *values, size_t count, size_t comparisons)
{
    return median_with_interval(values, count, sl_samples_beyond_interval(count, comparisons));
}

/* Long samples are reduced to this many values, so that their orderings can be counted in 64 bits. */
enum { MOST_BATCHES = 32 };

/* Fills `medians` with the medians of evenly spaced batches of `size` consecutive values, and returns how
 * many it wrote. The Mann-Whitney test needs two samples of the same shape, so both must use the same batch
 * size. A much longer sample therefore has values that are in no batch. */
static size_t batch_medians(const GArray *values, size_t size, double medians[MOST_BATCHES])
{
    const size_t count = MIN(values->len / size, MOST_BATCHES);
    g_autofree double *copy = g_memdup2(values->data, values->len * sizeof(double));
    for (size_t i = 0; i < count; i++)
        medians[i] = sl_quantile(copy + i * values->len / count, size, 0.5);
    return count;
}

/* Returns how many of the n * m sorted differences lie outside each end of the interval, or -1 if the samples
 * are too small for an interval. The number of orderings in which Mann-Whitney's U equals u is the
 * coefficient of q^u in the product of (1 - q^(n+i)) / (1 - q^i), for i from 1 to m. */
static int differences_beyond_interval(size_t n, size_t m, size_t comparisons)
{
    uint64_t orderings[MOST_BATCHES * MOST_BATCHES + 1] = {1};
    for (size_t i = 1; i <= m; i++) {
        for (size_t u = n * m; u >= n + i; u--)
            orderings[u] -= orderings[u - n - i];
        for (size_t u = i; u <= n * m; u++)
            orderings[u] += orderings[u - i];
    }
    /* The sum is an exact integer, since rounding could change the interval when n and m are swapped. */
    uint64_t all = 0;
    for (size_t u = 0; u <= n * m; u++)
        all += orderings[u];
    const double allowed = (double)all * SL_ERROR_RATE / 2 / (double)comparisons;
    int beyond = -1;
    for (uint64_t tail = orderings[0]; (double)tail <= allowed; tail += orderings[beyond + 1])
        beyond++;
    return beyond;
}

sl_estimate sl_estimate_shift(const GArray *before, const GArray *after, size_t comparisons)
{
    double first[MOST_BATCHES], second[MOST_BATCHES], differences[MOST_BATCHES * MOST_BATCHES];
    const size_t size = (MIN(before->len, after->len) + MOST_BATCHES - 1) / MOST_BATCHES;
    const size_t n = batch_medians(before, size, first), m = batch_medians(after, size, second);
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < m; j++)
            differences[i * m + j] = second[j] - first[i];
    return median_with_interval(differences, n * m, differences_beyond_interval(n, m, comparisons));
}

sl_estimate sl_scale_estimate(sl_estimate estimate, double median)
{
    const double factor = median / estimate.median;
    return (sl_estimate){median, estimate.low * factor, estimate.high * factor};
}

sl_verdict sl_ratio_verdict(sl_estimate ratio)
{
    /* The lower limit is the reciprocal, so that inverting a ratio swaps "faster" and "slower". */
    const double upper = 1 + SL_MARGIN, lower = 1 / upper;
    if (isnan(ratio.median))
        return SL_NO_VERDICT;
    if (ratio.high < lower)
        return SL_FASTER;
    if (ratio.low > upper)
        return SL_SLOWER;
    return ratio.low >= lower && ratio.high <= upper ? SL_SAME : SL_UNCLEAR;
}

const char *sl_verdict_name(sl_verdict verdict)
{
    static const char *const names[] = {NULL, "faster", "slower", "same", "unclear"};
    return names[verdict];
}
