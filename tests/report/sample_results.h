/* Builds results in memory, with times that the test chooses. A cell is one strategy on one workload with one
 * set of parameters, and a group is the cells that differ only in strategy. */
#ifndef SL_SAMPLE_RESULTS_H
#define SL_SAMPLE_RESULTS_H

#include "base/model.h"

enum { SL_SAMPLE_ROUNDS = 16 };

/* Returns results that have a manifest and one machine, named "host", but no groups. */
sl_results *sl_sample_empty(void);

/* Adds a group on "host" with the baseline "eager". `settings` reads "length=8 escapes=true".
 * `dispatch`, `allocator` and `process` are added unless given. */
sl_group *sl_sample_group(sl_results *results, const char *workload, const char *settings);

/* Adds an ok cell whose rounds lie within 0.5% of `ns_per_op`. Half of its peak heap is retained. */
sl_cell *sl_sample_cell(sl_group *group, const char *strategy, double ns_per_op, double peak_heap_bytes);

sl_cell *sl_sample_failure(sl_group *group, const char *strategy, sl_cell_status status, const char *message);

/* Replaces the cell's rounds with seeded ones, up to the fraction `spread` either side of `ns_per_op`. */
void sl_sample_rounds(sl_cell *cell, double ns_per_op, guint rounds, double spread);

/* Computes the ratios and verdicts. It first gives each group a control (a second measurement of the
 * baseline), if the group has none and its baseline has a time. */
void sl_sample_finish(sl_results *results);

/* Returns results for go, eager, cow and sso on `create` and `copy` at five lengths and a range, on
 * `word-count` with an input, and on `append` with metrics, a crashed cell and a skipped one. */
sl_results *sl_sample_results(void);

#endif
