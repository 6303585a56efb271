/* Computes times and ratios, with confidence intervals. A cell is one strategy (string implementation) on one
 * benchmark, and a group's cells are timed together in repeated rounds. `comparisons` is how many intervals
 * must hold together at 95%, for the Bonferroni correction. */
#ifndef SL_ANALYSIS_ESTIMATES_H
#define SL_ANALYSIS_ESTIMATES_H

#include "analysis/statistics.h"

/* Returns the median over the rounds of `cell`'s time divided by `other`'s, or NAN if either failed. */
sl_estimate sl_paired_time_ratio(const sl_cell *cell, const sl_cell *other, size_t comparisons);

/* Returns an array of double: log(`cell`'s time / `other`'s) in each round, or nothing if either failed. */
GArray *sl_log_ratios_by_round(const sl_cell *cell, const sl_cell *other);

/* Returns the geometric mean over `groups` of the ratio of two strategies' times. Both strategies must have a
 * time in each of them. */
sl_estimate sl_mean_time_ratio(const GPtrArray *groups, const char *strategy, const char *other,
                               size_t comparisons);

size_t sl_count_successful_cells(const sl_group *group);

/* Fills in every result field that comes from the samples, with ratios against `group->baseline`. */
void sl_group_analyse(sl_group *group);

void sl_results_analyse(sl_results *results);

/* Returns whether the cell's peak heap includes garbage that awaited a collection. */
bool sl_peak_has_garbage(const sl_cell *cell);

/* Returns whether a garbage collector's minimum heap size decided the cell's peak heap. Such a cell is
 * compared with others on its live bytes. A difference of under 2% is not worth a mention, and gives false.
 */
bool sl_is_compared_on_live_bytes(const sl_cell *cell);

#endif
