/* The option --fail-if-slower, which lets CI fail when a strategy is too slow. This check is called the gate.
 * It also fails when nothing could be compared, so that a broken run is never taken for a pass. */
#ifndef SL_CLI_GATE_H
#define SL_CLI_GATE_H

#include "analysis/comparison.h"
#include "cli/commands.h"
#include "measure/run.h"

/* Parses the option's value, such as "5" or "5%". If `text` is NULL, it succeeds and stores NAN. */
bool sl_read_percent(const char *text, double *percent, GError **error);

/* Before measuring, refuses a run that could never fail the gate: one with too few rounds for a confidence
 * interval, or with no strategy besides the baseline. */
bool sl_check_gate(const sl_run *run, GError **error);

/* Returns the exit status for a run, from the groups in this shard. It prints each strategy whose whole
 * confidence interval is more than `percent` slower than the baseline. */
sl_exit sl_apply_gate(const sl_results *results, sl_shard shard, double percent);

/* Returns the exit status for a comparison. It prints each strategy whose whole confidence interval is more
 * than `percent` slower in the new run. A measurement that fails only in the new run fails the gate too. */
sl_exit sl_gate_comparison(const sl_comparison *comparison, double percent);

#endif
