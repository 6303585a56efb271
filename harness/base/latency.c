/* Merges histograms of the times of single calls, and reads percentiles from them. */
#include "base/latency.h"

#include <math.h>

uint64_t sl_latency_bucket_ns(const sl_latency *latency, size_t bucket)
{
    const size_t dropped_bits = bucket < SL_BUCKETS_PER_DOUBLING ? 0 : bucket / SL_BUCKETS_PER_DOUBLING - 1;
    const uint64_t next_bucket_ns = (bucket - dropped_bits * SL_BUCKETS_PER_DOUBLING + 1) << dropped_bits;
    return bucket == sl_latency_bucket(latency->max_ns) ? latency->max_ns : next_bucket_ns - 1;
}

void sl_latency_merge(sl_latency *latency, const sl_latency *more)
{
    for (size_t bucket = 0; bucket < SL_LATENCY_BUCKETS; bucket++)
        latency->calls[bucket] += more->calls[bucket];
    if (more->max_ns > latency->max_ns)
        latency->max_ns = more->max_ns;
}

uint64_t sl_latency_count_calls(const sl_latency *latency)
{
    uint64_t calls = 0;
    for (size_t bucket = 0; bucket < SL_LATENCY_BUCKETS; bucket++)
        calls += latency->calls[bucket];
    return calls;
}

double sl_latency_quantile(const sl_latency *latency, unsigned per_thousand)
{
    const uint64_t all = latency ? sl_latency_count_calls(latency) : 0;
    uint64_t so_far = 0;
    for (size_t bucket = 0; all > 0 && bucket < SL_LATENCY_BUCKETS; bucket++) {
        so_far += latency->calls[bucket];
        if (so_far * 1000 >= all * per_thousand)
            return (double)sl_latency_bucket_ns(latency, bucket);
    }
    return NAN;
}
