/* From raw samples to times, ratios and verdicts. */
#ifndef SL_ANALYSIS_ESTIMATES_H
#define SL_ANALYSIS_ESTIMATES_H

#include "analysis/statistics.h"
#include "base/model.h"

/* The time of `cell` over that of `other`, from their paired rounds. All NAN unless both are ok. */
sl_estimate sl_paired_ratio(const sl_cell *cell, const sl_cell *other, size_t comparisons);

/* Of double: the logarithm of that ratio in each round. Empty unless both are ok. */
GArray *sl_log_ratios(const sl_cell *cell, const sl_cell *other);

/* The time to show beside a ratio, with which it agrees: paired_ns_per_op. */
double sl_shown_ns(const sl_cell *cell);

/* The geometric mean over `groups` of that ratio. Both strategies must have a time in each of them. */
sl_estimate sl_mean_ratio(const GPtrArray *groups, const char *strategy, const char *other,
                          size_t comparisons);

/* Fills every figure that comes from the samples, with ratios against `group->baseline`. */
void sl_group_analyse(sl_group *group);

void sl_results_analyse(sl_results *results);

#endif
