/* Computes the median, or another quantile, of an array of numbers. */
#include "base/sample.h"

#include <math.h>
#include <stdlib.h>

static int compare_ascending(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;
    return sl_compare_numbers(left, right);
}

double sl_quantile(double *values, size_t count, double fraction)
{
    if (count == 0)
        return NAN;
    qsort(values, count, sizeof *values, compare_ascending);
    const double rank = fraction * (double)(count - 1);
    const double below = values[(size_t)floor(rank)], above = values[(size_t)ceil(rank)];
    return below + (above - below) * (rank - floor(rank));
}
