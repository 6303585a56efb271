/* The histogram of the times of single calls. */
#include <math.h>

#include <glib.h>

#include "base/latency.h"
#include "support/suite.h"
#include <strlab/workload/random.h>

static void a_call_that_is_slow_once_in_200_shows_in_p999_and_not_in_p99(void)
{
    sl_latency latency = {0};
    for (int i = 1; i <= 200000; i++)
        sl_latency_add_call(&latency, i % 200 ? 25 : 50000);
    CU_ASSERT_EQUAL(sl_latency_quantile(&latency, 500), 25);
    CU_ASSERT_EQUAL(sl_latency_quantile(&latency, 990), 25);
    CU_ASSERT_EQUAL(sl_latency_quantile(&latency, 999), 50000);
}

static int compare_times(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The calls are dealt to two histograms, as to two rounds, and these are merged. */
static void a_percentile_is_never_low_and_at_most_a_bucket_high(void)
{
    enum { CALLS = 3000 };
    static uint64_t times[CALLS];
    for (uint64_t seed = 1; seed <= 50; seed++) {
        sl_random random = {seed};
        sl_latency rounds[2] = {0};
        for (size_t i = 0; i < CALLS; i++) {
            times[i] = sl_random_next(&random) >> (24 + sl_random_below(&random, 40));
            sl_latency_add_call(&rounds[i % 2], times[i]);
        }
        sl_latency_merge(&rounds[0], &rounds[1]);
        qsort(times, CALLS, sizeof *times, compare_times);
        for (unsigned per_thousand = 1; per_thousand < 1000; per_thousand += 2) {
            const uint64_t exact = times[CALLS / 1000 * per_thousand - 1];
            const double found = sl_latency_quantile(&rounds[0], per_thousand);
            CU_ASSERT(found >= (double)exact && found <= (double)exact * (1 + 1.0 / SL_BUCKETS_PER_DOUBLING));
        }
        CU_ASSERT_EQUAL(sl_latency_quantile(&rounds[0], 1000), (double)times[CALLS - 1]);
        CU_ASSERT_EQUAL(sl_latency_count_calls(&rounds[0]), CALLS);
    }
}

static void the_maximum_is_exact_beyond_the_last_bucket(void)
{
    sl_latency latency = {0};
    sl_latency_add_call(&latency, (uint64_t)1 << 50);
    CU_ASSERT_EQUAL(sl_latency_quantile(&latency, 1000), 0x1p50);
}

static void no_calls_have_no_percentile(void)
{
    CU_ASSERT(isnan(sl_latency_quantile(&(sl_latency){0}, 500)));
    CU_ASSERT(isnan(sl_latency_quantile(NULL, 1000)));
}

SL_TEST_MAIN("latency", SL_TEST(a_call_that_is_slow_once_in_200_shows_in_p999_and_not_in_p99),
             SL_TEST(a_percentile_is_never_low_and_at_most_a_bucket_high),
             SL_TEST(the_maximum_is_exact_beyond_the_last_bucket), SL_TEST(no_calls_have_no_percentile))
