/* Computes times and ratios, with confidence intervals. A cell is one string implementation on one benchmark,
 * and a group's cells are timed together in repeated rounds. A cell's ratio to the baseline implementation is
 * the median of the per-round ratios, which cancels changes in the machine's speed. */
#include "analysis/estimates.h"

#include <math.h>

/* A cell is marked `ratio_moves` if its ratio varies between rounds by over 15%, and by over three times as
 * much as the ratio of the control, which is the baseline measured a second time. */
#define MOVING_VARIATION 0.15
#define MOVING_OVER_CONTROL 3.0
enum { ROUNDS_TO_SEE_MOVEMENT = 10 };

/* Returns the number of rounds in which both cells were timed, which is 0 if either is NULL or failed. */
static guint count_paired_rounds(const sl_cell *cell, const sl_cell *other)
{
    const bool both_ok = cell && other && cell->status == SL_CELL_OK && other->status == SL_CELL_OK;
    return both_ok ? MIN(cell->samples->len, other->samples->len) : 0;
}

static double ratio_in_round(const sl_cell *cell, const sl_cell *other, guint round)
{
    return sl_cell_per_op(cell, round, SL_SAMPLE_NS) / sl_cell_per_op(other, round, SL_SAMPLE_NS);
}

GArray *sl_log_ratios_by_round(const sl_cell *cell, const sl_cell *other)
{
    GArray *const logs = g_array_new(FALSE, FALSE, sizeof(double));
    g_array_set_size(logs, count_paired_rounds(cell, other));
    for (guint round = 0; round < logs->len; round++)
        g_array_index(logs, double, round) = log(ratio_in_round(cell, other, round));
    return logs;
}

sl_estimate sl_paired_time_ratio(const sl_cell *cell, const sl_cell *other, size_t comparisons)
{
    const guint rounds = count_paired_rounds(cell, other);
    g_autofree double *ratios = g_new(double, rounds);
    for (guint round = 0; round < rounds; round++)
        ratios[round] = ratio_in_round(cell, other, round);
    return sl_estimate_median(ratios, rounds, comparisons);
}

/* Each round gives one geometric mean over the groups, so only the rounds that every group has are used. */
sl_estimate sl_mean_time_ratio(const GPtrArray *groups, const char *strategy, const char *other,
                               size_t comparisons)
{
    guint rounds = sl_group_cell(groups->pdata[0], strategy)->samples->len;
    g_autofree double *samples = g_new0(double, rounds);
    for (guint i = 0; i < groups->len; i++) {
        const sl_cell *const above = sl_group_cell(groups->pdata[i], strategy);
        const sl_cell *const below = sl_group_cell(groups->pdata[i], other);
        const guint paired = count_paired_rounds(above, below);
        rounds = MIN(rounds, paired);
        for (guint round = 0; round < rounds; round++)
            samples[round] += log(ratio_in_round(above, below, round));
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

static double sum_column(const sl_cell *cell, sl_sample_column column)
{
    double sum = 0;
    for (guint round = 0; round < cell->samples->len; round++)
        sum += (double)g_array_index(cell->samples, sl_sample, round).column[column];
    return sum;
}

static double field_from_samples(const sl_cell *cell, const sl_field_info *field)
{
    if (field->source == SL_COLUMN_TOTAL)
        return sum_column(cell, field->column);
    const double median = estimate_per_op(cell, field->column).median;
    return median > 0 || field->source == SL_MEDIAN_PER_OP ? median : NAN;
}

/* Sets the four fields that start at `first` to the median, p99, p99.9 and maximum. */
static void set_percentiles(sl_cell *cell, sl_field first, const sl_latency *latency)
{
    static const unsigned per_thousand[] = {500, 990, 999, 1000};
    for (size_t i = 0; i < G_N_ELEMENTS(per_thousand); i++)
        cell->result[first + i] = sl_latency_quantile(latency, per_thousand[i]);
}

static void set_fields_from_single_calls(sl_cell *cell)
{
    set_percentiles(cell, SL_CALL_P50_NS, cell->latency);
    set_percentiles(cell, SL_EMPTY_CALL_P50_NS, cell->group->empty_calls);
    cell->result[SL_CALLS_TIMED] = (double)sl_latency_count_calls(cell->latency);
}

bool sl_peak_has_garbage(const sl_cell *cell)
{
    return cell->result[SL_PEAK_HEAP_BYTES] > cell->result[SL_PEAK_LIVE_BYTES];
}

bool sl_is_compared_on_live_bytes(const sl_cell *cell)
{
    return cell->result[SL_PEAK_HEAP_BYTES] > (1 + SL_MARGIN) * cell->result[SL_COMPARED_PEAK_BYTES];
}

static void set_fields_from_samples(sl_cell *cell)
{
    double *const result = cell->result;
    const sl_estimate time = estimate_per_op(cell, SL_SAMPLE_NS);
    const double operations = sum_column(cell, SL_SAMPLE_PASSES) * result[SL_OPERATIONS_PER_PASS];
    const double ns = sum_column(cell, SL_SAMPLE_NS), preempted = sum_column(cell, SL_SAMPLE_PREEMPTED_NS);
    result[SL_NS_PER_OP] = time.median;
    result[SL_NS_LOW] = time.low;
    result[SL_NS_HIGH] = time.high;
    for (sl_field field = 0; field < SL_FIELD_COUNT; field++)
        if (sl_fields[field].source != SL_NOT_FROM_SAMPLES)
            result[field] = field_from_samples(cell, &sl_fields[field]);
    result[SL_ROUNDS] = cell->samples->len;
    result[SL_OPERATIONS_PER_ROUND] = round(operations / cell->samples->len);
    result[SL_PREEMPTED_SHARE] = preempted / (ns + preempted);
    result[SL_MEAN_OVER_MEDIAN] = ns / operations / time.median;
    if (isnan(result[SL_COMPARED_PEAK_BYTES]))
        result[SL_COMPARED_PEAK_BYTES] = result[SL_PEAK_HEAP_BYTES];
    if (cell->latency)
        set_fields_from_single_calls(cell);
}

static void set_time_and_ratio(sl_cell *cell, const sl_cell *baseline, size_t comparisons)
{
    if (cell->status == SL_CELL_OK && cell->samples->len > 0)
        set_fields_from_samples(cell);
    const sl_estimate ratio = sl_paired_time_ratio(cell, baseline, comparisons);
    cell->result[SL_RATIO] = ratio.median;
    cell->result[SL_RATIO_LOW] = ratio.low;
    cell->result[SL_RATIO_HIGH] = ratio.high;
    cell->verdict = sl_ratio_verdict(ratio);
}

/* Returns the width of the middle 70% of the rounds' log ratios, or NAN if there are too few rounds. */
static double variation_of_ratio(const sl_cell *cell, const sl_cell *other)
{
    g_autoptr(GArray) logs = sl_log_ratios_by_round(cell, other);
    double *const values = (double *)logs->data;
    return logs->len < ROUNDS_TO_SEE_MOVEMENT
               ? NAN
               : sl_quantile(values, logs->len, 0.85) - sl_quantile(values, logs->len, 0.15);
}

static double seconds_from_first_round_to_last(const GArray *visits)
{
    double first = NAN, last = NAN;
    for (guint i = 0; i < visits->len; i++) {
        first = fmin(first, g_array_index(visits, sl_visit, i).time);
        last = fmax(last, g_array_index(visits, sl_visit, i).time);
    }
    return last - first;
}

/* The paired time is the baseline's time multiplied by the cell's ratio. Unlike the cell's own median, it
 * always agrees with the ratio that is shown beside it. */
static void set_paired_time(sl_cell *cell, const sl_cell *baseline)
{
    double *const result = cell->result;
    const sl_estimate own = {result[SL_NS_PER_OP], result[SL_NS_LOW], result[SL_NS_HIGH]};
    const double ns = baseline ? baseline->result[SL_NS_PER_OP] * result[SL_RATIO] : NAN;
    const sl_estimate paired = isnan(ns) ? own : sl_scale_estimate(own, ns);
    result[SL_PAIRED_NS_PER_OP] = paired.median;
    result[SL_PAIRED_NS_LOW] = paired.low;
    result[SL_PAIRED_NS_HIGH] = paired.high;
}

static void set_paired_time_and_variation(sl_cell *cell, const sl_cell *baseline, double control_variation)
{
    const double variation = variation_of_ratio(cell, baseline);
    cell->ratio_moves = variation > MOVING_VARIATION && variation > MOVING_OVER_CONTROL * control_variation;
    set_paired_time(cell, baseline);
    cell->result[SL_SPREAD_SECONDS] =
        cell->status == SL_CELL_OK ? seconds_from_first_round_to_last(cell->group->visits) : NAN;
}

size_t sl_count_successful_cells(const sl_group *group)
{
    size_t count = 0;
    for (guint i = 0; i < group->cells->len; i++)
        count += ((const sl_cell *)group->cells->pdata[i])->status == SL_CELL_OK;
    return count;
}

void sl_group_analyse(sl_group *group)
{
    const size_t timed = sl_count_successful_cells(group);
    const size_t comparisons = timed > 1 ? timed - 1 : 1;

    const sl_cell *const baseline = sl_group_cell(group, group->baseline);
    for (guint i = 0; i < group->cells->len; i++)
        set_time_and_ratio(group->cells->pdata[i], baseline, comparisons);
    const sl_cell *const original = group->control ? sl_group_cell(group, group->control->strategy) : NULL;
    const double control_variation = group->visits->len ? variation_of_ratio(group->control, original) : NAN;
    for (guint i = 0; i < group->cells->len; i++)
        set_paired_time_and_variation(group->cells->pdata[i], baseline, control_variation);
    if (group->control) {
        set_time_and_ratio(group->control, original, comparisons);
        set_paired_time_and_variation(group->control, original, control_variation);
    }
}

void sl_results_analyse(sl_results *results)
{
    for (guint i = 0; i < results->groups->len; i++)
        sl_group_analyse(results->groups->pdata[i]);
}
