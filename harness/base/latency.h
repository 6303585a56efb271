/* A histogram of how long single calls took, for `strlab run --latency`. Its size is fixed, however many
 * calls it holds. The child processes that time the calls use this code too, so it needs only libc. */
#ifndef SL_BASE_LATENCY_H
#define SL_BASE_LATENCY_H

#include <stddef.h>
#include <stdint.h>

/* Each time below 64 ns has its own bucket. From there on, each doubling is divided into 32 buckets, so a
 * bucket is at most 3.2% wide. The last bucket takes every time from about 18 minutes up. */
enum { SL_BUCKETS_PER_DOUBLING = 32, SL_LATENCY_BUCKETS = 36 * SL_BUCKETS_PER_DOUBLING };

typedef struct sl_latency {
    uint64_t calls[SL_LATENCY_BUCKETS];
    uint64_t max_ns; /* the exact time of the slowest call */
} sl_latency;

static inline size_t sl_latency_bucket(uint64_t ns)
{
    const uint64_t doublings = ns / SL_BUCKETS_PER_DOUBLING;
    const unsigned dropped_bits = doublings ? 63 - (unsigned)__builtin_clzll(doublings) : 0;
    const size_t bucket = (size_t)dropped_bits * SL_BUCKETS_PER_DOUBLING + (ns >> dropped_bits);
    return bucket < SL_LATENCY_BUCKETS ? bucket : SL_LATENCY_BUCKETS - 1;
}

static inline void sl_latency_add_call(sl_latency *latency, uint64_t ns)
{
    latency->calls[sl_latency_bucket(ns)]++;
    if (ns > latency->max_ns)
        latency->max_ns = ns;
}

/* Returns the longest time that a call in this bucket can have taken. It is never above the maximum. */
uint64_t sl_latency_bucket_ns(const sl_latency *latency, size_t bucket);

/* Adds all the calls of `more` to `latency`. */
void sl_latency_merge(sl_latency *latency, const sl_latency *more);

uint64_t sl_latency_count_calls(const sl_latency *latency);

/* Returns the time within which at least `per_thousand` of every 1,000 calls ended: 500 gives the median, 999
 * gives p99.9, and 1000 the maximum. Returns NAN if `latency` is NULL or holds no calls. */
double sl_latency_quantile(const sl_latency *latency, unsigned per_thousand);

#endif
