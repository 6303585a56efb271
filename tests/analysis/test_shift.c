/* Tests of sl_estimate_shift, which estimates how much larger one independent sample is than another. */
#include <math.h>

#include "analysis/statistics.h"
#include "support/suite.h"
#include <strlab/workload/random.h>

static GArray *new_sample(size_t count, double step)
{
    GArray *const sample = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < count; i++) {
        const double value = (double)i * step;
        g_array_append_val(sample, value);
    }
    return sample;
}

/* Returns the critical value of Mann-Whitney's U that the interval uses. The two samples are chosen so that
 * their differences are 0, 1, 2 and so on, and the interval's lower end then equals that value. */
static double critical_value(size_t n, size_t m, size_t comparisons)
{
    g_autoptr(GArray) before = new_sample(n, -1), after = new_sample(m, (double)n);
    return sl_estimate_shift(before, after, comparisons).low;
}

static void the_bounds_are_those_of_the_mann_whitney_tables(void)
{
    CU_ASSERT(isnan(critical_value(3, 4, 1)));
    CU_ASSERT_EQUAL(critical_value(4, 4, 1), 0);
    CU_ASSERT_EQUAL(critical_value(10, 10, 1), 23);
    CU_ASSERT_EQUAL(critical_value(8, 12, 1), 22);
    CU_ASSERT_EQUAL(critical_value(20, 20, 1), 127);
    CU_ASSERT_EQUAL(critical_value(10, 10, 5), 16); /* the table for 1% */
}

static void swapping_the_samples_keeps_the_bounds(void)
{
    for (size_t n = 1; n <= 32; n++)
        for (size_t m = 1; m < n; m++)
            for (size_t comparisons = 1; comparisons <= 3; comparisons++)
                CU_ASSERT_EQUAL(fmax(critical_value(n, m, comparisons), -1),
                                fmax(critical_value(m, n, comparisons), -1));
}

static GArray *new_noise(sl_random *chance, size_t count, double centre)
{
    GArray *const sample = new_sample(count, 0);
    for (size_t i = 0; i < count; i++)
        g_array_index(sample, double, i) =
            centre + tan(M_PI * (double)(sl_random_next(chance) >> 11) / 0x1p53);
    return sample;
}

static void the_interval_holds_under_cauchy_noise_in_short_and_long_samples(void)
{
    enum { TRIALS = 500 };
    static const size_t sizes[][2] = {{14, 22}, {100, 100}, {14, 1000}};
    sl_random chance = {1};
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        unsigned missed = 0;
        for (unsigned trial = 0; trial < TRIALS; trial++) {
            g_autoptr(GArray) before = new_noise(&chance, sizes[s][0], 0);
            g_autoptr(GArray) after = new_noise(&chance, sizes[s][1], 3);
            const sl_estimate shift = sl_estimate_shift(before, after, 1);
            missed += !(shift.low <= 3 && 3 <= shift.high);
        }
        CU_ASSERT(missed > 0.02 * TRIALS && missed < 0.08 * TRIALS);
    }
}

SL_TEST_MAIN("shift", SL_TEST(the_bounds_are_those_of_the_mann_whitney_tables),
             SL_TEST(swapping_the_samples_keeps_the_bounds),
             SL_TEST(the_interval_holds_under_cauchy_noise_in_short_and_long_samples))
