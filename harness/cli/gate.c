/* Implements the gate: the option --fail-if-slower, which sets a failing exit status when a confidence
 * interval shows that a strategy (string implementation) is slower than the baseline strategy, or slower than
 * in an earlier run. A cell is one strategy on one workload, and a group is the cells that are compared with
 * each other. */
#include "cli/commands.h"

#include <math.h>

#include "analysis/advice.h"
#include "base/error.h"
#include "report/model/wording.h"

bool sl_parse_slowdown_limit(const char *text, double *percent, GError **error)
{
    char *end = NULL;
    *percent = text ? g_ascii_strtod(text, &end) : NAN;
    return !text ||
           (end != text && isfinite(*percent) && *percent >= 0 && (!*end || g_str_equal(end, "%"))) ||
           sl_refuse(error, "bad --fail-if-slower '%s': it must be a percentage of 0 or more", text);
}

bool sl_check_gate_can_fail(const sl_run *run, GError **error)
{
    const guint comparisons = sl_run_most_comparisons(run);
    if (comparisons == 0)
        return sl_refuse(error,
                         "--fail-if-slower has nothing to compare: choose a strategy beside the baseline");
    /* Each added comparison widens the confidence intervals (Bonferroni), which then need more rounds. */
    const unsigned needed = sl_fewest_samples_for_interval(comparisons);
    return !run->plan->rounds || run->plan->rounds >= needed ||
           sl_refuse(error, "--fail-if-slower needs an interval, and so at least %u rounds here", needed);
}

sl_exit sl_gate_exit_for_run(const sl_results *results, sl_shard shard, double percent)
{
    guint judged = 0, unjudged = 0, undecided = 0, too_slow = 0;
    for (guint g = 0; g < results->groups->len; g++) {
        const sl_group *const group = results->groups->pdata[g];
        for (guint i = 0; sl_shard_has(shard, group) && i < group->cells->len; i++) {
            const sl_cell *const cell = group->cells->pdata[i];
            if (sl_group_compares_edit(results, group) && !g_str_equal(cell->strategy, SL_AFTER))
                continue;
            const double low = cell->result[SL_RATIO_LOW];
            judged += cell->strategy != group->baseline && !isnan(low);
            undecided += sl_group_is_program(group) && low <= 1 + percent / 100 &&
                         cell->result[SL_RATIO] > 1 + percent / 100;
            unjudged += cell->strategy != group->baseline && isnan(low);
            if (!(low > 1 + percent / 100))
                continue;
            too_slow++;
            g_autofree char *label = sl_group_label(group);
            sl_print_message("%s is at least %.1f%% slower than %s on %s", cell->strategy, 100 * (low - 1),
                             group->baseline, label);
        }
    }
    if (judged == 0) {
        sl_print_message("--fail-if-slower compared nothing: no strategy was timed beside its baseline");
        return SL_EXIT_FAILED;
    }
    if (unjudged)
        sl_print_message(
            "warning: --fail-if-slower could not judge %u of %u measurements, which have no ratio", unjudged,
            judged + unjudged);
    if (undecided)
        sl_print_message("warning: %u build%s measured over %g%% slower, but passed, since that may be "
                         "noise; more --rounds would tell",
                         undecided, sl_plural(undecided), percent);
    return too_slow ? SL_EXIT_TOO_SLOW : SL_EXIT_DONE;
}

sl_exit sl_gate_exit_for_comparison(const sl_comparison *comparison, double percent)
{
    g_autoptr(GPtrArray) failing = sl_changes_where(comparison, sl_newly_fails);
    g_autoptr(GPtrArray) imprecise = sl_changes_where(comparison, sl_is_imprecise);
    bool too_slow = false;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const sl_change *const change = &g_array_index(comparison->changes, sl_change, i);
        if (!(change->time.low > 1 + percent / 100))
            continue;
        too_slow = true;
        sl_print_message("%s is at least %.1f%% slower than it was, against %s",
                         sl_cell_label(change->cell[SL_NEW]), 100 * (change->time.low - 1), change->baseline);
    }
    if (failing->len > 0) {
        sl_print_message("%u measurement%s failed in the new run, and not in the old", failing->len,
                         sl_plural(failing->len));
        return SL_EXIT_FAILED;
    }
    if (too_slow)
        return SL_EXIT_TOO_SLOW;
    if (comparison->timed > imprecise->len)
        return SL_EXIT_DONE;
    sl_print_message("--fail-if-slower compared nothing: %s",
                     comparison->timed
                         ? "no interval is narrow enough to show even twice the time; measure more --rounds"
                         : "no strategy was timed beside its baseline in both runs");
    return SL_EXIT_FAILED;
}
