/* Finds reasons to distrust benchmark results. Noise is estimated from the controls, each of which times the
 * baseline string implementation a second time. Each cell (one implementation on one benchmark) is checked
 * for signs of trouble, such as page faults or preemption. */
#include "analysis/caveats.h"

#include <math.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "analysis/statistics.h"

#define TOLERATED_NOISE 0.10
#define TOLERATED_SKEW 1.25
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

/* Among thousands of rounds a few always meet a pause of the machine, which the median ignores. So the tests
 * of a cell's rounds leave out its worst. */
static double mean_without_highest(const double *values, guint count)
{
    double sum = 0, highest = 0;
    for (guint i = 0; i < count; i++) {
        sum += values[i];
        highest = fmax(highest, values[i]);
    }
    return (sum - highest) / ((double)count - 1);
}

/* Each round's time is divided by the control's, since a change in the machine's state slows both. */
static bool has_slow_rounds_of_its_own(const sl_cell *cell)
{
    g_autoptr(GArray) logs = sl_log_ratios_by_round(cell, cell->group->control);
    double *const ratios = (double *)logs->data;
    for (guint round = 0; round < logs->len; round++)
        ratios[round] = exp(ratios[round]);
    return mean_without_highest(ratios, logs->len) > TOLERATED_SKEW * sl_quantile(ratios, logs->len, 0.5);
}

static bool is_often_preempted(const sl_cell *cell)
{
    g_autofree double *lost = g_new(double, cell->samples->len);
    for (guint round = 0; round < cell->samples->len; round++)
        lost[round] = sl_cell_per_op(cell, round, SL_SAMPLE_PREEMPTED_NS);
    const double preempted = mean_without_highest(lost, cell->samples->len);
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
        return result[SL_MEAN_OVER_MEDIAN] > TOLERATED_SKEW && has_slow_rounds_of_its_own(cell);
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
