/* Generated input for the workloads that take a length. */
#ifndef STRLAB_WORKLOAD_SAMPLES_H
#define STRLAB_WORKLOAD_SAMPLES_H

#include <strlab/workload/pass.h>

/* A few strings, which stay in the cache, and the order in which a pass uses them. For a range of lengths
 * the order is random and too long for a branch predictor to learn. */
typedef struct sl_samples {
    const sl_bytes *bytes;
    size_t count;
    const uint8_t *order;
    size_t operations;
} sl_samples;

/* `count` strings without NULs, spread evenly over the range of lengths in random order. They differ
 * from one another within their first four bytes, as far as their lengths allow. */
SL_EXPORT const sl_bytes *sl_new_distinct_bytes(sl_value length, size_t count, uint64_t seed);

/* `calls` is about how many string calls an operation makes, and keeps a pass short. */
SL_EXPORT sl_samples sl_new_samples(sl_value length, uint64_t seed, size_t calls);

/* After a long string that `prepare` has made, leaves a gap in the heap whose size differs from round to
 * round. No count includes it. */
SL_EXPORT void sl_leave_gap_after(size_t len);

/* Makes a string for the passes to read, at no fixed distance from the next one. */
static inline void sl_init_source(sl_str *s, sl_bytes bytes)
{
    sl_must(sl_init(s, bytes));
    sl_leave_gap_after(bytes.len);
}

static inline sl_str *sl_new_strings(const sl_bytes *bytes, size_t count)
{
    sl_str *const strings = sl_new_handles(count);
    for (size_t i = 0; i < count; i++)
        sl_init_source(sl_at(strings, i), bytes[i]);
    return strings;
}

/* The samples as strings, for workloads that start from one. */
typedef struct sl_sources {
    sl_samples samples;
    sl_str *strings;
} sl_sources;

static inline sl_sources sl_new_sources(sl_value length, uint64_t seed)
{
    const sl_samples samples = sl_new_samples(length, seed, 1);
    const sl_sources sources = {samples, sl_new_strings(samples.bytes, samples.count)};
    return sources;
}

SL_INLINE const sl_str *sl_source(const sl_sources *sources, size_t operation)
{
    return sl_at(sources->strings, sources->samples.order[operation]);
}

SL_INLINE size_t sl_source_length(const sl_sources *sources, size_t operation)
{
    return sources->samples.bytes[sources->samples.order[operation]].len;
}

SL_INLINE void sl_audit_sources(const sl_sources *sources)
{
    sl_audit_all(sources->strings, sources->samples.count);
}

/* Copy, read, drop. */
SL_INLINE uint64_t sl_copy_each(sl_sources sources, sl_reading reading)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < sources.samples.operations; i++) {
        sl_local copy;
        sl_must(sl_copy(sl_str_in(&copy), sl_source(&sources, i)));
        sum += sl_consume_and_drop(sl_str_in(&copy), reading);
    }
    sl_audit_sources(&sources);
    return sum;
}

#endif
