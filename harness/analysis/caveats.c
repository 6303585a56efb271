/* Finds reasons to distrust benchmark results. Noise is estimated from the controls, each of which times the
 * baseline string implementation a second time. Each cell (one implementation on one benchmark) is checked
 * for signs of trouble, such as page faults or preemption. */
#include "analysis/caveats.h"

#include <math.h>

#include "analysis/partition.h"
#include "analysis/statistics.h"

#define TOLERATED_NOISE 0.10
/* On a shared machine, changes of load alone put the mean up to a third above the median. */
#define TOLERATED_SKEW 1.5
#define TOLERATED_PREEMPTION 0.10
#define NS_PER_PAGE_FAULT 500.0
#define MIB (1024.0 * 1024.0)

sl_noise sl_estimate_noise(const sl_results *results)
{
    sl_noise noise = {0};
    g_autofree double *errors = g_new(double, results->groups->len);
    for (guint i = 0; i < results->groups->len; i++) {
        const sl_cell *const control = ((const sl_group *)results->groups->pdata[i])->control;
        if (!control || !isfinite(control->result[SL_RATIO]))
            continue;
        errors[noise.controls++] = fabs(control->result[SL_RATIO] - 1);
        noise.called_different += control->verdict == SL_FASTER || control->verdict == SL_SLOWER;
    }
    noise.error = sl_quantile(errors, noise.controls, 0.95);
    noise.too_high = noise.error > TOLERATED_NOISE || noise.called_different > SL_ERROR_RATE * noise.controls;
    return noise;
}

double sl_median_over_cells(const sl_results *results, sl_field field)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    g_autofree double *values = g_new(double, cells->len);
    size_t count = 0;
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (cell->result[field] > 0)
            values[count++] = cell->result[field];
    }
    return sl_quantile(values, count, 0.5);
}

double sl_replay_overhead_ns(const sl_cell *cell)
{
    return sl_json_number(json_object_get(cell->metrics, "interpreter_ns_per_op"));
}

double sl_mean_replay_overhead_ns(const GPtrArray *groups)
{
    double sum = 0, count = 0;
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++) {
        const double cost = sl_replay_overhead_ns(cells->pdata[i]);
        sum += isnan(cost) ? 0 : cost;
        count += !isnan(cost);
    }
    return count > 0 ? sum / count : NAN;
}

bool sl_count_is_racy(const sl_group *group, sl_field field)
{
    return (group->counts_race && field != SL_HANDLE_BYTES) ||
           (group->threads > 1 && (field == SL_PEAK_HEAP_BYTES || field == SL_PEAK_LIVE_BYTES));
}

/* Returns the mean over the rounds of a column's value for one operation, without the round in which it is
 * highest. Among thousands of rounds a few always meet a pause of the machine, and the median ignores them.
 */
static double mean_without_worst_round(const sl_cell *cell, sl_sample_column column)
{
    double sum = 0, worst = 0;
    for (guint round = 0; round < cell->samples->len; round++) {
        sum += sl_cell_per_op(cell, round, column);
        worst = fmax(worst, sl_cell_per_op(cell, round, column));
    }
    return (sum - worst) / ((double)cell->samples->len - 1);
}

static bool is_often_preempted(const sl_cell *cell)
{
    const double preempted = mean_without_worst_round(cell, SL_SAMPLE_PREEMPTED_NS);
    return preempted > TOLERATED_PREEMPTION * (preempted + cell->result[SL_NS_PER_OP]);
}

bool sl_cell_has_symptom(const sl_cell *cell, sl_symptom symptom)
{
    const double *const result = cell->result;
    const double timed_ns = result[SL_NS_PER_OP] * result[SL_OPERATIONS_PER_ROUND] * result[SL_ROUNDS];
    if (cell->status != SL_CELL_OK)
        return false;
    switch (symptom) {
    case SL_SYMPTOM_NO_INTERVAL:
        return (!isnan(result[SL_NS_PER_OP]) && isnan(result[SL_NS_LOW])) ||
               (!isnan(result[SL_RATIO]) && isnan(result[SL_RATIO_LOW]));
    case SL_SYMPTOM_UNFINISHED:
        return !sl_group_is_complete(cell->group);
    case SL_SYMPTOM_SKEWED:
        return result[SL_MEAN_OVER_MEDIAN] > TOLERATED_SKEW &&
               mean_without_worst_round(cell, SL_SAMPLE_NS) > TOLERATED_SKEW * result[SL_NS_PER_OP];
    case SL_SYMPTOM_PAGE_FAULTS:
        return !sl_group_is_program(cell->group) &&
               result[SL_PAGE_FAULTS] * NS_PER_PAGE_FAULT > 0.05 * timed_ns;
    case SL_SYMPTOM_PREEMPTED:
        return is_often_preempted(cell);
    case SL_SYMPTOM_UNCOUNTED_MEMORY:
        return result[SL_RSS_GROWTH_BYTES] > 3 * result[SL_PEAK_HEAP_BYTES] + 16 * MIB;
    default:
        return result[SL_OPERATIONS_PER_PASS] * result[SL_NS_PER_OP] < 100;
    }
}
