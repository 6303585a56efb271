/* Computes the summary table: geometric means of the ratios of each strategy (string implementation) to the
 * baseline strategy. A row covers the groups of one workload and input (data file), where a group is one set
 * of parameters, timed in repeated rounds. A score is one strategy's entry in a row. */
#include "analysis/summary.h"

#include <math.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"

const sl_measure_names sl_measures[SL_MEASURE_COUNT] = {
    [SL_MEASURE_TIME] = {"time", "worst", NULL},
    [SL_MEASURE_PEAK] = {"peak", "worst_peak", "peak_groups_left_out"},
    [SL_MEASURE_RETAINED] = {"retained", "worst_retained", "retained_groups_left_out"},
    [SL_MEASURE_OVER_BEST] = {"over_best", "worst_over_best", NULL},
};

/* The running sums from which a score's geometric means are computed. One NAN ratio makes its mean NAN. */
typedef struct score_sums {
    sl_score score;
    double log_sum[SL_MEASURE_COUNT];
    guint count[SL_MEASURE_COUNT];
    GPtrArray *by_round; /* for each group or row, a GArray with the log ratio of times in each round */
} score_sums;

static void add_ratio(score_sums *sum, sl_measure measure, double ratio, double worst, const sl_group *where)
{
    sum->log_sum[measure] += log(ratio);
    sum->count[measure]++;
    if (worst > sum->score.worst[measure]) {
        sum->score.worst[measure] = worst;
        if (measure == SL_MEASURE_TIME)
            sum->score.worst_group = where;
    }
}

/* A ratio of 0 or infinity, where only one of the two used memory, is counted but not averaged. */
static void add_memory_ratio(score_sums *sum, sl_measure measure, double own, double baseline)
{
    const double ratio = own == 0 && baseline == 0 ? 1 : own / baseline;
    if (ratio == 0 || isinf(ratio))
        sum->score.zeros[measure]++;
    else
        add_ratio(sum, measure, ratio, ratio, NULL);
}

static score_sums start_score(const char *row, const char *strategy)
{
    return (score_sums){.score = {.row = g_intern_string(row), .strategy = strategy},
                        .by_round = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
}

/* Averages several arrays of double element by element. The result is as long as the shortest of them. */
static GArray *mean_by_round(const GPtrArray *all_series)
{
    guint rounds = all_series->len ? G_MAXUINT : 0;
    for (guint i = 0; i < all_series->len; i++)
        rounds = MIN(rounds, ((const GArray *)all_series->pdata[i])->len);
    GArray *const means = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), rounds);
    for (guint i = 0; i < all_series->len; i++)
        for (guint round = 0; round < rounds; round++)
            g_array_index(means, double, round) +=
                g_array_index((const GArray *)all_series->pdata[i], double, round) / all_series->len;
    return means;
}

/* Sets the confidence interval of the score's time. The score is a mean of the groups' medians, but the
 * rounds give an interval for a median of means. Skewed noise makes the two differ, so the interval is
 * rescaled to be centred on the score. */
static void set_time_interval(sl_score *score, const GPtrArray *by_round)
{
    g_autoptr(GArray) means = mean_by_round(by_round);
    double *const ratios = (double *)means->data;
    for (guint round = 0; round < means->len; round++)
        ratios[round] = exp(ratios[round]);
    const sl_estimate time =
        sl_scale_estimate(sl_estimate_median(ratios, means->len, 1), score->mean[SL_MEASURE_TIME]);
    score->time_low = time.low;
    score->time_high = time.high;
}

/* Returns the score that the sums give, and frees the sums' array. */
static sl_score finish_score(score_sums *sum)
{
    sl_score score = sum->score;
    for (size_t measure = 0; measure < SL_MEASURE_COUNT; measure++) {
        const bool known = score.lacking == 0 && sum->count[measure] > 0 && !isnan(sum->log_sum[measure]);
        score.mean[measure] = known ? exp(sum->log_sum[measure] / sum->count[measure]) : NAN;
        score.worst[measure] = known ? score.worst[measure] : NAN;
    }
    if (isnan(score.mean[SL_MEASURE_TIME]))
        score.worst_group = NULL;
    set_time_interval(&score, sum->by_round);
    g_ptr_array_unref(sum->by_round);
    return score;
}

static void add_group_to_row(score_sums *sum, const sl_group *group)
{
    const sl_cell *const baseline = sl_group_cell(group, group->baseline);
    const sl_cell *const cell = sl_timed_cell(group, sum->score.strategy);
    if (!baseline || baseline->status != SL_CELL_OK)
        return;
    sum->score.groups++;
    g_ptr_array_add(sum->by_round, sl_log_ratios_by_round(cell, baseline));
    if (!cell) {
        sum->score.lacking++;
        return;
    }
    const double *const own = cell->result, *const base = baseline->result;
    add_ratio(sum, SL_MEASURE_TIME, own[SL_RATIO], own[SL_RATIO], group);
    add_memory_ratio(sum, SL_MEASURE_PEAK, own[SL_COMPARED_PEAK_BYTES], base[SL_COMPARED_PEAK_BYTES]);
    add_memory_ratio(sum, SL_MEASURE_RETAINED, own[SL_RETAINED_BYTES], base[SL_RETAINED_BYTES]);
    sum->score.modelled |= sl_cell_memory_is_modelled(cell) || sl_cell_memory_is_modelled(baseline);
}

static void add_row_to_overall(score_sums *sum, const sl_score *row)
{
    sum->score.groups += row->groups;
    sum->score.lacking += row->lacking;
    sum->score.modelled |= row->modelled;
    for (sl_measure measure = 0; measure < SL_MEASURE_COUNT; measure++) {
        sum->score.zeros[measure] += row->zeros[measure];
        if (row->zeros[measure] < row->groups)
            add_ratio(sum, measure, row->mean[measure], row->worst[measure], row->worst_group);
    }
}

/* Appends each strategy's score in the row of `groups`, and adds it to the strategy's `overall` sums. */
static void append_row(GArray *scores, const GPtrArray *groups, score_sums *overall, guint strategy_count)
{
    g_autofree char *label = sl_format_workload_and_input(groups->pdata[0]);
    const guint start = scores->len;
    double best = NAN;
    for (guint s = 0; s < strategy_count; s++) {
        score_sums sum = start_score(label, overall[s].score.strategy);
        for (guint g = 0; g < groups->len; g++)
            add_group_to_row(&sum, groups->pdata[g]);
        if (sum.score.groups > 0)
            g_ptr_array_add(overall[s].by_round, mean_by_round(sum.by_round));
        const sl_score score = finish_score(&sum);
        best = fmin(best, score.mean[SL_MEASURE_TIME]);
        g_array_append_val(scores, score);
    }
    for (guint s = 0; s < strategy_count; s++) {
        sl_score *const score = &g_array_index(scores, sl_score, start + s);
        score->mean[SL_MEASURE_OVER_BEST] = score->mean[SL_MEASURE_TIME] / best;
        score->worst[SL_MEASURE_OVER_BEST] = score->mean[SL_MEASURE_OVER_BEST];
        add_row_to_overall(&overall[s], score);
    }
}

static sl_summary *summarise_groups(const GPtrArray *groups)
{
    sl_summary *const summary = g_new(sl_summary, 1);
    *summary = (sl_summary){groups->pdata[0], g_array_new(FALSE, FALSE, sizeof(sl_score))};
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    g_autoptr(GPtrArray) rows = sl_partition(groups, sl_format_workload_and_input);
    g_autofree score_sums *overall = g_new(score_sums, strategies->len);
    for (guint s = 0; s < strategies->len; s++)
        overall[s] = start_score("overall", strategies->pdata[s]);
    for (guint i = 0; i < rows->len; i++)
        append_row(summary->scores, rows->pdata[i], overall, strategies->len);
    for (guint s = 0; s < strategies->len; s++) {
        const sl_score score = finish_score(&overall[s]);
        g_array_append_val(summary->scores, score);
    }
    return summary;
}

static void free_summary(void *summary)
{
    g_array_unref(((sl_summary *)summary)->scores);
    g_free(summary);
}

static char *summary_key(const sl_group *group)
{
    g_autofree char *settings = sl_format_common_settings(group);
    return g_strconcat(group->baseline, settings, NULL);
}

GPtrArray *sl_compute_summaries(const sl_results *results)
{
    GPtrArray *const summaries = g_ptr_array_new_with_free_func(free_summary);
    g_autoptr(GPtrArray) sets = sl_partition(results->groups, summary_key);
    for (guint i = 0; i < sets->len; i++)
        g_ptr_array_add(summaries, summarise_groups(sets->pdata[i]));
    return summaries;
}
