/* Tests of medians, intervals and verdicts, on made-up timings whose true ratio is known. */
#include <math.h>

#include "analysis/estimates.h"
#include "support/suite.h"
#include <strlab/workload/random.h>

enum { ROUNDS = 16, TRIALS = 2000 };

static sl_random chance = {1};

static double uniform(void)
{
    return ((double)(sl_random_next(&chance) >> 11) + 0.5) / 0x1p53;
}

/* Returns a random factor whose logarithm has a Cauchy distribution. Its median is 1, and its tails are
 * heavier than those of any real machine's noise. */
static double noise(double scale)
{
    return exp(fmin(5, fmax(-5, scale * tan(M_PI * (uniform() - 0.5)))));
}

static void add_round(sl_cell *cell, double ns)
{
    const sl_sample sample = {.column = {[SL_SAMPLE_PASSES] = 1, [SL_SAMPLE_NS] = (guint64)ns}};
    g_array_append_val(cell->samples, sample);
}

/* The first cell is the baseline. The machine's speed drifts by up to three times between rounds. */
static sl_group *new_group(unsigned cells, double ratio, double scale)
{
    sl_group *const group = sl_group_new("copy");
    for (unsigned i = 0; i < cells; i++) {
        sl_cell *const cell = sl_cell_new(group, (const char[]){(char)('a' + i), '\0'});
        cell->result[SL_OPERATIONS_PER_PASS] = 1000;
        g_ptr_array_add(group->cells, cell);
    }
    for (unsigned round = 0; round < ROUNDS; round++) {
        const double drift = 1e6 * (1 + 2 * uniform());
        for (unsigned i = 0; i < cells; i++)
            add_round(group->cells->pdata[i], i ? drift * ratio * noise(scale) : drift);
    }
    group->baseline = g_intern_string("a");
    sl_group_analyse(group);
    return group;
}

static double share_with_verdict(sl_verdict verdict, double ratio, double scale)
{
    unsigned count = 0;
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        g_autoptr(sl_group) group = new_group(2, ratio, scale);
        count += sl_group_cell(group, "b")->verdict == verdict;
    }
    return (double)count / TRIALS;
}

static void an_interval_needs_six_rounds_and_nine_for_twelve_comparisons(void)
{
    CU_ASSERT_EQUAL(sl_samples_beyond_interval(5, 1), -1);
    CU_ASSERT_EQUAL(sl_samples_beyond_interval(6, 1), 0);
    CU_ASSERT_EQUAL(sl_samples_beyond_interval(8, 12), -1);
    CU_ASSERT_EQUAL(sl_samples_beyond_interval(9, 12), 0);
}

/* Tables of the sign test give ranks 4 and 13 of 16, and 40 and 61 of 100. */
static void the_bounds_are_the_sign_tests(void)
{
    double values[100];
    for (int i = 0; i < 100; i++)
        values[i] = 100 - i;
    const sl_estimate hundred = sl_estimate_median(values, 100, 1),
                      sixteen = sl_estimate_median(values, 16, 1);
    CU_ASSERT(hundred.low == 40 && hundred.median == 50.5 && hundred.high == 61);
    CU_ASSERT(sixteen.low == 4 && sixteen.median == 8.5 && sixteen.high == 13);
    CU_ASSERT(sl_samples_beyond_interval(10000, 1) > 4890);
}

static void all_the_intervals_of_a_group_hold_together(void)
{
    for (unsigned cells = 2; cells <= 13; cells += 11) {
        unsigned missed = 0;
        for (unsigned trial = 0; trial < TRIALS; trial++) {
            g_autoptr(sl_group) group = new_group(cells, 1.3, 0.05);
            bool holds = true;
            for (unsigned i = 1; i < cells; i++) {
                const double *const result = ((const sl_cell *)group->cells->pdata[i])->result;
                holds &= result[SL_RATIO_LOW] <= 1.3 && 1.3 <= result[SL_RATIO_HIGH];
            }
            missed += !holds;
        }
        CU_ASSERT(missed > 0 && missed <= TRIALS * SL_ERROR_RATE);
    }
}

static void identical_code_is_seldom_called_different(void)
{
    CU_ASSERT(share_with_verdict(SL_SLOWER, 1, 0.03) + share_with_verdict(SL_FASTER, 1, 0.03) <= 0.01);
    CU_ASSERT(share_with_verdict(SL_SAME, 1, 0.002) > 0.95);
}

static void pairing_finds_five_percent_under_threefold_drift(void)
{
    CU_ASSERT(share_with_verdict(SL_SLOWER, 1.05, 0.005) > 0.95);
    CU_ASSERT(share_with_verdict(SL_FASTER, 1 / 1.05, 0.005) > 0.95);
}

static void a_verdict_needs_the_whole_interval(void)
{
    CU_ASSERT_EQUAL(sl_ratio_verdict((sl_estimate){1.1, 1.021, 1.2}), SL_SLOWER);
    CU_ASSERT_EQUAL(sl_ratio_verdict((sl_estimate){1.1, 1.019, 1.2}), SL_UNCLEAR);
    CU_ASSERT_EQUAL(sl_ratio_verdict((sl_estimate){0.9, 0.8, 0.979}), SL_FASTER);
    CU_ASSERT_EQUAL(sl_ratio_verdict((sl_estimate){1, 0.99, 1.019}), SL_SAME);
    CU_ASSERT_EQUAL(sl_ratio_verdict((sl_estimate){9, NAN, NAN}), SL_UNCLEAR);
    CU_ASSERT_EQUAL(sl_ratio_verdict((sl_estimate){NAN, NAN, NAN}), SL_NO_VERDICT);
}

SL_TEST_MAIN("statistics", SL_TEST(an_interval_needs_six_rounds_and_nine_for_twelve_comparisons),
             SL_TEST(the_bounds_are_the_sign_tests), SL_TEST(all_the_intervals_of_a_group_hold_together),
             SL_TEST(identical_code_is_seldom_called_different),
             SL_TEST(pairing_finds_five_percent_under_threefold_drift),
             SL_TEST(a_verdict_needs_the_whole_interval))
