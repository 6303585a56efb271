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

/* What a string is made from: bytes to copy, a C string, or bytes that outlive it, as a literal's do. */
typedef enum sl_source_kind { SL_SOURCE_BYTES, SL_SOURCE_CSTR, SL_SOURCE_BORROWED } sl_source_kind;
#define SL_SOURCE_PARAM SL_CHOICE_PARAM("source", "bytes", "bytes,cstr,borrowed")

/* With SL_SOURCE_CSTR, a NUL must follow the bytes. */
SL_INLINE sl_status sl_init_from(sl_str *s, sl_source_kind kind, sl_bytes bytes)
{
    return kind == SL_SOURCE_BYTES  ? sl_init(s, bytes)
           : kind == SL_SOURCE_CSTR ? sl_from_cstr(s, bytes.data)
                                    : sl_borrow(s, bytes);
}

/* Returns copies of the samples' bytes, each followed by a NUL. */
static inline const sl_bytes *sl_new_terminated_bytes(const sl_samples *samples)
{
    sl_bytes *const copies = (sl_bytes *)sl_new_table(samples->count, sizeof *copies);
    for (size_t i = 0; i < samples->count; i++) {
        char *const text = (char *)sl_new_table(samples->bytes[i].len + 1, 1);
        memcpy(text, samples->bytes[i].data, samples->bytes[i].len);
        copies[i] = sl_bytes_of(text, samples->bytes[i].len);
    }
    return copies;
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

/* Like sl_new_sources, for threads that are to contend for a string. With one length, every operation uses
 * the middle string, whose neighbours keep the threads' own copies out of its cache lines. */
static inline sl_sources sl_new_contended_sources(sl_value length, uint64_t seed)
{
    sl_sources sources = sl_new_sources(length, seed);
    const size_t operations = sources.samples.operations, middle = sources.samples.count / 2;
    if (length.low == length.high)
        sources.samples.order = (const uint8_t *)memset(sl_new_table(operations, 1), (int)middle, operations);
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
