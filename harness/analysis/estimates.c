#include "analysis/estimates.h"

#include <math.h>

/* A ratio moves if its rounds range this widely, and this many times as widely as the control's. */
#define MOVING_RANGE 0.15
#define MOVING_OVER_CONTROL 3.0
enum { ROUNDS_TO_SEE_MOVEMENT = 10 };

GArray *sl_log_ratios(const sl_cell *cell, const sl_cell *other)
{
    const bool both_ok = cell && other && cell->status == SL_CELL_OK && other->status == SL_CELL_OK;
    GArray *const logs = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint round = 0; both_ok && round < MIN(cell->samples->len, other->samples->len); round++) {
        const double value =
            log(sl_cell_per_op(cell, round, SL_SAMPLE_NS) / sl_cell_per_op(other, round, SL_SAMPLE_NS));
        g_array_append_val(logs, value);
    }
    return logs;
}

sl_estimate sl_paired_ratio(const sl_cell *cell, const sl_cell *other, size_t comparisons)
{
    const bool both_ok = cell && other && cell->status == SL_CELL_OK && other->status == SL_CELL_OK;
    const guint rounds = both_ok ? MIN(cell->samples->len, other->samples->len) : 0;
    g_autofree double *ratios = g_new(double, rounds);
    for (guint round = 0; round < rounds; round++)
        ratios[round] =
            sl_cell_per_op(cell, round, SL_SAMPLE_NS) / sl_cell_per_op(other, round, SL_SAMPLE_NS);
    return sl_estimate_median(ratios, rounds, comparisons);
}

/* Round i of every group makes one sample of the geometric mean, so the group with fewest sets the count. */
sl_estimate sl_mean_ratio(const GPtrArray *groups, const char *strategy, const char *other,
                          size_t comparisons)
{
    guint rounds = sl_group_cell(groups->pdata[0], strategy)->samples->len;
    g_autofree double *samples = g_new0(double, rounds);
    for (guint i = 0; i < groups->len; i++) {
        const sl_cell *const above = sl_group_cell(groups->pdata[i], strategy);
        const sl_cell *const below = sl_group_cell(groups->pdata[i], other);
        const guint paired = MIN(above->samples->len, below->samples->len);
        rounds = MIN(rounds, paired);
        for (guint round = 0; round < rounds; round++)
            samples[round] +=
                log(sl_cell_per_op(above, round, SL_SAMPLE_NS) / sl_cell_per_op(below, round, SL_SAMPLE_NS));
    }
    for (guint round = 0; round < rounds; round++)
        samples[round] = exp(samples[round] / groups->len);
    return sl_estimate_median(samples, rounds, comparisons);
}

static sl_estimate estimate_per_op(const sl_cell *cell, sl_sample_column column)
{
    const guint rounds = cell->samples->len;
    g_autofree double *values = g_new(double, rounds);
    for (guint round = 0; round < rounds; round++)
        values[round] = sl_cell_per_op(cell, round, column);
    return sl_estimate_median(values, rounds, 1);
}

static double total(const sl_cell *cell, sl_sample_column column)
{
    double sum = 0;
    for (guint round = 0; round < cell->samples->len; round++)
        sum += (double)g_array_index(cell->samples, sl_sample, round).column[column];
    return sum;
}

static double hardware_count(const sl_cell *cell, sl_sample_column column)
{
    const double per_op = estimate_per_op(cell, column).median;
    return per_op > 0 ? per_op : NAN;
}

static void summarise_samples(sl_cell *cell)
{
    double *const figure = cell->figure;
    const sl_estimate time = estimate_per_op(cell, SL_SAMPLE_NS);
    const double operations = total(cell, SL_SAMPLE_PASSES) * figure[SL_OPERATIONS_PER_PASS];
    const double ns = total(cell, SL_SAMPLE_NS), preempted = total(cell, SL_SAMPLE_PREEMPTED_NS);
    figure[SL_NS_PER_OP] = time.median;
    figure[SL_NS_LOW] = time.low;
    figure[SL_NS_HIGH] = time.high;
    figure[SL_CPU_NS_PER_OP] = estimate_per_op(cell, SL_SAMPLE_CPU_NS).median;
    figure[SL_INSTRUCTIONS_PER_OP] = hardware_count(cell, SL_SAMPLE_INSTRUCTIONS);
    figure[SL_CYCLES_PER_OP] = hardware_count(cell, SL_SAMPLE_CYCLES);
    figure[SL_ROUNDS] = cell->samples->len;
    figure[SL_OPERATIONS_PER_ROUND] = round(operations / cell->samples->len);
    figure[SL_PAGE_FAULTS] = total(cell, SL_SAMPLE_FAULTS);
    figure[SL_COLLECTIONS] = total(cell, SL_SAMPLE_COLLECTIONS);
    figure[SL_PREEMPTED_SHARE] = preempted / (ns + preempted);
    figure[SL_MEAN_OVER_MEDIAN] = ns / operations / time.median;
}

static void analyse_cell(sl_cell *cell, const sl_cell *baseline, size_t comparisons)
{
    if (cell->status == SL_CELL_OK && cell->samples->len > 0)
        summarise_samples(cell);
    const sl_estimate ratio = sl_paired_ratio(cell, baseline, comparisons);
    cell->figure[SL_RATIO] = ratio.median;
    cell->figure[SL_RATIO_LOW] = ratio.low;
    cell->figure[SL_RATIO_HIGH] = ratio.high;
    cell->verdict = sl_judge(ratio);
}

/* The width of the middle 70% of the rounds' log ratios. */
static double range_of_ratio(const sl_cell *cell, const sl_cell *other)
{
    g_autoptr(GArray) logs = sl_log_ratios(cell, other);
    double *const values = (double *)logs->data;
    return logs->len < ROUNDS_TO_SEE_MOVEMENT
               ? NAN
               : sl_quantile(values, logs->len, 0.85) - sl_quantile(values, logs->len, 0.15);
}

static double spread_seconds(const GArray *visits)
{
    double first = NAN, last = NAN;
    for (guint i = 0; i < visits->len; i++) {
        first = fmin(first, g_array_index(visits, sl_visit, i).time);
        last = fmax(last, g_array_index(visits, sl_visit, i).time);
    }
    return last - first;
}

static void set_paired_time(sl_cell *cell, const sl_cell *baseline)
{
    double *const figure = cell->figure;
    const sl_estimate own = {figure[SL_NS_PER_OP], figure[SL_NS_LOW], figure[SL_NS_HIGH]};
    const double ns = baseline ? baseline->figure[SL_NS_PER_OP] * figure[SL_RATIO] : NAN;
    const sl_estimate paired = isnan(ns) ? own : sl_scaled_to(own, ns);
    figure[SL_PAIRED_NS_PER_OP] = paired.median;
    figure[SL_PAIRED_NS_LOW] = paired.low;
    figure[SL_PAIRED_NS_HIGH] = paired.high;
}

static void relate_to_group(sl_cell *cell, const sl_cell *baseline, double control_range)
{
    const double range = range_of_ratio(cell, baseline);
    cell->ratio_moves = range > MOVING_RANGE && range > MOVING_OVER_CONTROL * control_range;
    set_paired_time(cell, baseline);
    cell->figure[SL_SPREAD_SECONDS] = cell->status == SL_CELL_OK ? spread_seconds(cell->group->visits) : NAN;
}

double sl_shown_ns(const sl_cell *cell)
{
    return cell->figure[SL_PAIRED_NS_PER_OP];
}

void sl_group_analyse(sl_group *group)
{
    size_t timed = 0;
    for (guint i = 0; i < group->cells->len; i++)
        timed += ((const sl_cell *)group->cells->pdata[i])->status == SL_CELL_OK;
    const size_t comparisons = timed > 1 ? timed - 1 : 1;

    const sl_cell *const baseline = sl_group_cell(group, group->baseline);
    for (guint i = 0; i < group->cells->len; i++)
        analyse_cell(group->cells->pdata[i], baseline, comparisons);
    const sl_cell *const twin = group->control ? sl_group_cell(group, group->control->strategy) : NULL;
    const double control_range = group->visits->len ? range_of_ratio(group->control, twin) : NAN;
    for (guint i = 0; i < group->cells->len; i++)
        relate_to_group(group->cells->pdata[i], baseline, control_range);
    if (group->control) {
        analyse_cell(group->control, twin, comparisons);
        relate_to_group(group->control, twin, control_range);
    }
}

void sl_results_analyse(sl_results *results)
{
    for (guint i = 0; i < results->groups->len; i++)
        sl_group_analyse(results->groups->pdata[i]);
}
