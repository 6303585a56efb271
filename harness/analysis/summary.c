/* Computes the summary table: the geometric mean of each strategy's ratios to the baseline strategy, for each
 * workload and overall. A score is one entry of the table, and a group is one workload with one set of
 * parameters. */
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

/* If just one of the two used no memory, the ratio is 0 or infinite. It is then counted but not averaged. */
static void add_memory_ratio(score_sums *sum, sl_measure measure, double own, double baseline)
{
    const double ratio = own == 0 && baseline == 0 ? 1 : own / baseline;
    if (ratio == 0 || isinf(ratio))
        sum->score.zeros[measure]++;
    else
        add_ratio(sum, measure, ratio, ratio, NULL);
}

static sl_score finish_score(const score_sums *sum)
{
    sl_score score = sum->score;
    for (size_t measure = 0; measure < SL_MEASURE_COUNT; measure++) {
        const bool known = score.lacking == 0 && sum->count[measure] > 0 && !isnan(sum->log_sum[measure]);
        score.mean[measure] = known ? exp(sum->log_sum[measure] / sum->count[measure]) : NAN;
        score.worst[measure] = known ? score.worst[measure] : NAN;
    }
    if (isnan(score.mean[SL_MEASURE_TIME]))
        score.worst_group = NULL;
    return score;
}

static sl_score score_row(const GPtrArray *groups, const char *row, const char *strategy)
{
    score_sums sum = {.score = {.row = row, .strategy = strategy}};
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        const sl_cell *const baseline = sl_group_cell(group, group->baseline);
        const sl_cell *const cell = sl_timed_cell(group, strategy);
        if (!baseline || baseline->status != SL_CELL_OK)
            continue;
        sum.score.groups++;
        if (!cell) {
            sum.score.lacking++;
            continue;
        }
        const double *const own = cell->result, *const base = baseline->result;
        add_ratio(&sum, SL_MEASURE_TIME, own[SL_RATIO], own[SL_RATIO], group);
        add_memory_ratio(&sum, SL_MEASURE_PEAK, own[SL_PEAK_HEAP_BYTES], base[SL_PEAK_HEAP_BYTES]);
        add_memory_ratio(&sum, SL_MEASURE_RETAINED, own[SL_RETAINED_BYTES], base[SL_RETAINED_BYTES]);
        sum.score.modelled |= sl_cell_is_modelled(cell) || sl_cell_is_modelled(baseline);
    }
    return finish_score(&sum);
}

static void add_row(GArray *scores, const GPtrArray *groups, const GPtrArray *strategies)
{
    g_autofree char *row = sl_format_workload_and_input(groups->pdata[0]);
    const guint start = scores->len;
    double best = NAN;
    for (guint i = 0; i < strategies->len; i++) {
        const sl_score score = score_row(groups, g_intern_string(row), strategies->pdata[i]);
        best = fmin(best, score.mean[SL_MEASURE_TIME]);
        g_array_append_val(scores, score);
    }
    for (guint i = start; i < scores->len; i++) {
        sl_score *const score = &g_array_index(scores, sl_score, i);
        score->mean[SL_MEASURE_OVER_BEST] = score->mean[SL_MEASURE_TIME] / best;
        score->worst[SL_MEASURE_OVER_BEST] = score->mean[SL_MEASURE_OVER_BEST];
    }
}

static void add_to_overall(score_sums *sum, const sl_score *row)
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

static GPtrArray *new_array_of_arrays(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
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

/* Returns, for each round, the mean over the groups of log(the strategy's time / the baseline's time). */
static GArray *log_ratios_by_round(const GPtrArray *groups, const char *strategy)
{
    g_autoptr(GPtrArray) all_series = new_array_of_arrays();
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        const sl_cell *const baseline = sl_group_cell(group, group->baseline);
        if (baseline && baseline->status == SL_CELL_OK)
            g_ptr_array_add(all_series, sl_log_ratios(sl_timed_cell(group, strategy), baseline));
    }
    return mean_by_round(all_series);
}

/* The score is a mean of the groups' medians, but the rounds give an interval for a median of means. Skewed
 * noise makes the two differ, so the interval is rescaled to be centred on the score. */
static void set_interval(sl_score *score, const GArray *log_ratios)
{
    g_autofree double *ratios = g_new(double, log_ratios->len);
    for (guint round = 0; round < log_ratios->len; round++)
        ratios[round] = exp(g_array_index(log_ratios, double, round));
    const sl_estimate time =
        sl_scale_estimate(sl_estimate_median(ratios, log_ratios->len, 1), score->mean[SL_MEASURE_TIME]);
    score->time_low = time.low;
    score->time_high = time.high;
}

/* Sets the intervals of all the scores. `scores` holds every strategy's score for each row, and then for
 * overall. */
static void add_intervals(GArray *scores, const GPtrArray *rows, const GPtrArray *strategies)
{
    for (guint i = 0; i < strategies->len; i++) {
        g_autoptr(GPtrArray) of_rows = new_array_of_arrays();
        for (guint row = 0; row < rows->len; row++) {
            sl_score *const score = &g_array_index(scores, sl_score, row * strategies->len + i);
            g_autoptr(GArray) logs = log_ratios_by_round(rows->pdata[row], score->strategy);
            set_interval(score, logs);
            if (score->groups > 0)
                g_ptr_array_add(of_rows, g_steal_pointer(&logs));
        }
        g_autoptr(GArray) overall = mean_by_round(of_rows);
        set_interval(&g_array_index(scores, sl_score, rows->len * strategies->len + i), overall);
    }
}

static sl_summary *summarise(const GPtrArray *groups)
{
    GArray *const scores = g_array_new(FALSE, FALSE, sizeof(sl_score));
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    g_autoptr(GPtrArray) rows = sl_partition(groups, sl_format_workload_and_input);
    for (guint i = 0; i < rows->len; i++)
        add_row(scores, rows->pdata[i], strategies);
    for (guint i = 0; i < strategies->len; i++) {
        score_sums sum = {.score = {.row = g_intern_string("overall"), .strategy = strategies->pdata[i]}};
        for (guint row = 0; row < rows->len; row++)
            add_to_overall(&sum, &g_array_index(scores, sl_score, row * strategies->len + i));
        const sl_score overall = finish_score(&sum);
        g_array_append_val(scores, overall);
    }
    add_intervals(scores, rows, strategies);
    sl_summary *const summary = g_new(sl_summary, 1);
    *summary = (sl_summary){groups->pdata[0], scores};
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
        g_ptr_array_add(summaries, summarise(sets->pdata[i]));
    return summaries;
}
