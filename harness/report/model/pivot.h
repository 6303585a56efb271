/* The tables of `strlab report --pivot`, which are laid out as in a paper: a row for each group (one workload
 * with one set of parameters), and a column for each strategy (string implementation). Each table has its own
 * title and notes, so that it can be printed alone. */
#ifndef SL_MODEL_PIVOT_H
#define SL_MODEL_PIVOT_H

#include "analysis/summary.h"
#include "report/model/columns.h"
#include "report/model/table.h"

/* pivot.c */

/* Divides groups into the sets that share a table: those with the same workload, baseline and host. */
GPtrArray *sl_partition_for_pivot(const GPtrArray *groups);

/* Returns the table of one such set. */
sl_table *sl_pivot_cells(const sl_results *results, const GPtrArray *groups, sl_view view);

/* Returns a table with a row of averages for each workload and input, and a last row for all of them. */
sl_table *sl_pivot_summary(const sl_results *results, const sl_summary *summary, sl_view view);

/* pivot_labels.c. The strings that these return are interned. A field is one of the names in --columns. */

/* Returns the names of the parameters that differ between the groups. The one that changes least often from
 * each group to the next comes first. */
GPtrArray *sl_list_varying_params(const GPtrArray *groups);

/* Returns the settings that all the groups share, except defaults, as in " length=8 threads=2". */
const char *sl_format_shared_settings(const GPtrArray *groups);

/* Adds a column for a parameter of `workload`, with a heading such as "length (bytes)". */
void sl_add_param_column(sl_table *table, const sl_results *results, const char *workload, const char *param);

/* Adds a column for each of `strategies`, and notes that explain any shortened or marked headings. */
void sl_add_strategy_columns(sl_table *table, const GPtrArray *groups, const GPtrArray *strategies);

/* Says what a field is, with its unit and any baseline: "time per op in ns, paired with eager". `time_unit`
 * is NULL unless the field is a time. */
const char *sl_describe_field(const char *field, bool of_summary, const char *time_unit,
                              const char *baseline);

/* Adds sentences to the key that say how the fields are computed, and what one operation of `workload` is.
 * For a summary, `workload` is NULL. */
void sl_explain_fields(sl_table *table, const sl_results *results, const char *workload,
                       const GPtrArray *fields);

/* Returns "low" or "high" if `bound` is that end of the interval of `field`, or else NULL. */
const char *sl_name_bound(const char *bound, const char *field);

#endif
