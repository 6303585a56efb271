#include "analysis/shift.h"

#include <math.h>

/* So that the orderings of two samples can be counted in 64 bits. */
enum { MOST_BATCHES = 32 };

/* The medians of runs of `size` neighbours, evenly spaced. Returns how many. The test assumes that the two
 * samples have one shape, so both take the same size, and much the longer one has values left over. */
static size_t batch_medians(const GArray *values, size_t size, double medians[MOST_BATCHES])
{
    const size_t count = MIN(values->len / size, MOST_BATCHES);
    g_autofree double *copy = g_memdup2(values->data, values->len * sizeof(double));
    for (size_t i = 0; i < count; i++)
        medians[i] = sl_quantile(copy + i * values->len / count, size, 0.5);
    return count;
}

/* How many of the n * m differences lie outside each end of the interval, or -1 if there is no interval.
 * The orderings in which U = u are the coefficient of q^u in the product of (1 - q^(n+i)) / (1 - q^i). */
static int differences_beyond_interval(size_t n, size_t m, size_t comparisons)
{
    uint64_t orderings[MOST_BATCHES * MOST_BATCHES + 1] = {1};
    for (size_t i = 1; i <= m; i++) {
        for (size_t u = n * m; u >= n + i; u--)
            orderings[u] -= orderings[u - n - i];
        for (size_t u = i; u <= n * m; u++)
            orderings[u] += orderings[u - i];
    }
    uint64_t all = 0; /* exact, or rounding could give n against m another interval than m against n */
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
    const double median = sl_quantile(differences, n * m, 0.5);
    const int beyond = differences_beyond_interval(n, m, comparisons);
    if (beyond < 0)
        return (sl_estimate){median, NAN, NAN};
    return (sl_estimate){median, differences[beyond], differences[n * m - 1 - (size_t)beyond]};
}
