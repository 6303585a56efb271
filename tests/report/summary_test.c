/* Tests the averages of `strlab report --summary`: geometric means of ratios to the baseline, eager. */
#include <math.h>

#include "analysis/summary.h"
#include "report/sample_results.h"
#include "support/suite.h"

#define ASSERT_NEAR(value, expected) CU_ASSERT(fabs((value) / (expected)-1) < 0.01)

/* Adds a group in which sso takes `ratio` times as long as eager. */
static sl_group *add_group(sl_results *results, const char *workload, const char *settings, double ratio,
                           double eager_peak, double sso_peak)
{
    sl_group *const group = sl_sample_group(results, workload, settings);
    sl_sample_cell(group, "eager", 100, eager_peak);
    sl_sample_cell(group, "sso", 100 * ratio, sso_peak);
    return group;
}

static sl_score find_score(sl_results *results, guint table, const char *row, const char *strategy)
{
    sl_sample_finish(results);
    g_autoptr(GPtrArray) summaries = sl_compute_summaries(results);
    const GArray *const scores = ((const sl_summary *)summaries->pdata[table])->scores;
    for (guint i = 0; i < scores->len; i++) {
        const sl_score score = g_array_index(scores, sl_score, i);
        if (g_str_equal(score.row, row) && g_str_equal(score.strategy, strategy))
            return score;
    }
    CU_FAIL("no such score");
    return (sl_score){0};
}

static void rows_weigh_equally_whatever_their_groups(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "copy", "length=8", 2, 100, 400);
    const sl_group *const worst = add_group(results, "copy", "length=9", 8, 100, 100);
    add_group(results, "sort", "input=words", 0.25, 100, 800);
    add_group(results, "copy", "length=8 dispatch=vtable", 50, 100, 100);
    ASSERT_NEAR(find_score(results, 0, "copy", "sso").mean[SL_MEASURE_TIME], 4);
    ASSERT_NEAR(find_score(results, 0, "sort input=words", "eager").mean[SL_MEASURE_OVER_BEST], 4);
    ASSERT_NEAR(find_score(results, 1, "overall", "sso").mean[SL_MEASURE_TIME], 50);
    const sl_score overall = find_score(results, 0, "overall", "sso");
    ASSERT_NEAR(overall.mean[SL_MEASURE_TIME], 1);
    ASSERT_NEAR(overall.mean[SL_MEASURE_PEAK], 4);
    ASSERT_NEAR(overall.mean[SL_MEASURE_OVER_BEST], 2);
    ASSERT_NEAR(overall.worst[SL_MEASURE_TIME], 8);
    ASSERT_NEAR(overall.worst[SL_MEASURE_OVER_BEST], 4);
    CU_ASSERT_PTR_EQUAL(overall.worst_group, worst);
}

/* Multiplies sso's time in one round by `factor`. */
static void scale_round(sl_group *group, guint round, double factor)
{
    guint64 *const ns =
        &g_array_index(sl_group_cell(group, "sso")->samples, sl_sample, round).column[SL_SAMPLE_NS];
    *ns = (guint64)((double)*ns * factor);
}

static void the_interval_follows_the_mean_from_round_to_round(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group *const copy = add_group(results, "copy", "length=8", 2, 1, 1);
    add_group(results, "sort", "input=words", 0.5, 1, 1);
    const guint rounds = sl_group_cell(copy, "sso")->samples->len;
    for (guint round = 0; round < rounds / 3; round++)
        scale_round(copy, round, 4);
    ASSERT_NEAR(find_score(results, 0, "copy", "sso").time_high, 8);
    const sl_score overall = find_score(results, 0, "overall", "sso");
    ASSERT_NEAR(overall.time_low, 1);
    ASSERT_NEAR(overall.time_high, 2);
}

static void stalls_that_move_no_median_do_not_move_the_interval(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const char *const settings[] = {"length=1", "length=2", "length=3"};
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
        sl_group *const group = add_group(results, "copy", settings[i], 2, 1, 1);
        for (guint round = i; round < sl_group_cell(group, "sso")->samples->len; round += 3)
            scale_round(group, round, 8);
    }
    const sl_score overall = find_score(results, 0, "overall", "sso");
    ASSERT_NEAR(overall.time_low, 2);
    ASSERT_NEAR(overall.time_high, 2);
}

static void two_zeros_are_equal_and_one_is_left_out(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "copy", "length=1", 1, 0, 0);
    add_group(results, "copy", "length=2", 1, 100, 900);
    add_group(results, "copy", "length=3", 1, 0, 100);
    add_group(results, "slice", "length=1", 1, 100, 0);
    CU_ASSERT(isnan(find_score(results, 0, "slice", "sso").mean[SL_MEASURE_RETAINED]));
    const sl_score overall = find_score(results, 0, "overall", "sso");
    ASSERT_NEAR(overall.mean[SL_MEASURE_RETAINED], 3);
    CU_ASSERT_EQUAL(overall.zeros[SL_MEASURE_RETAINED], 2);
}

static void a_strategy_that_lacks_a_group_has_no_mean(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_cell(add_group(results, "copy", "length=1", 2, 1, 1), "cow", 1, 1);
    sl_sample_failure(add_group(results, "copy", "length=2", 2, 1, 1), "cow", SL_CELL_TIMEOUT, NULL);
    sl_sample_cell(add_group(results, "slice", "length=1", 2, 1, 1), "cow", 50, 1);
    sl_sample_failure(sl_sample_group(results, "share", "length=1"), "eager", SL_CELL_SKIPPED, NULL);
    CU_ASSERT(isnan(find_score(results, 0, "copy", "cow").mean[SL_MEASURE_TIME]));
    CU_ASSERT(isnan(find_score(results, 0, "overall", "cow").worst[SL_MEASURE_TIME]));
    ASSERT_NEAR(find_score(results, 0, "slice", "cow").mean[SL_MEASURE_TIME], 0.5);
    ASSERT_NEAR(find_score(results, 0, "overall", "sso").mean[SL_MEASURE_TIME], 2);
}

static void a_hidden_baseline_divides_but_is_not_the_best(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "copy", "length=1", 2, 100, 300);
    sl_sample_finish(results);
    g_ptr_array_add(group->hidden, g_ptr_array_steal_index(group->cells, 0));
    const sl_score score = find_score(results, 0, "copy", "sso");
    ASSERT_NEAR(score.mean[SL_MEASURE_PEAK], 3);
    ASSERT_NEAR(score.mean[SL_MEASURE_OVER_BEST], 1);
}

SL_TEST_MAIN("summary", SL_TEST(rows_weigh_equally_whatever_their_groups),
             SL_TEST(the_interval_follows_the_mean_from_round_to_round),
             SL_TEST(stalls_that_move_no_median_do_not_move_the_interval),
             SL_TEST(two_zeros_are_equal_and_one_is_left_out),
             SL_TEST(a_strategy_that_lacks_a_group_has_no_mean),
             SL_TEST(a_hidden_baseline_divides_but_is_not_the_best))
