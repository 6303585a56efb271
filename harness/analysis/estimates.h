/* Turns the samples of a cell (one strategy on one workload) into times and ratios, with confidence
 * intervals. `comparisons` is how many intervals must hold together at 95%, for the Bonferroni correction. */
#ifndef SL_ANALYSIS_ESTIMATES_H
#define SL_ANALYSIS_ESTIMATES_H

#include "analysis/statistics.h"
#include "base/model.h"

/* Returns the time of `cell` divided by that of `other`, compared round by round. It is NAN if either failed.
 */
sl_estimate sl_paired_ratio(const sl_cell *cell, const sl_cell *other, size_t comparisons);

/* Returns an array of double with the logarithm of that ratio in each round. It is empty if either cell
 * failed. */
GArray *sl_log_ratios(const sl_cell *cell, const sl_cell *other);

/* Returns the time that tables and figures show: the baseline's time multiplied by the cell's ratio. */
double sl_shown_ns(const sl_cell *cell);

/* Returns the geometric mean over `groups` of the ratio of two strategies' times. Both strategies must have a
 * time in each of them. */
sl_estimate sl_mean_ratio(const GPtrArray *groups, const char *strategy, const char *other,
                          size_t comparisons);

/* Fills in every result field that comes from the samples, with ratios against `group->baseline`. */
void sl_group_analyse(sl_group *group);

void sl_results_analyse(sl_results *results);

#endif
