/* The median and other quantiles of an array of numbers. */
#ifndef SL_BASE_QUANTILE_H
#define SL_BASE_QUANTILE_H

#include <stddef.h>

/* Returns a quantile of `values`, such as the median for a `fraction` of 0.5, or NAN if `count` is 0. It
 * sorts the array in place, and interpolates linearly between the two nearest values. */
double sl_quantile(double *values, size_t count, double fraction);

#endif
