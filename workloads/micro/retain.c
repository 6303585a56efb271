/* Keep a few bytes of each parent and drop the parent. A shared substring pins all of it. */
#include <strlab/workload.h>

enum { SL_RETAIN_LENGTH, SL_RETAIN_KEEP, SL_RETAIN_COUNT, SL_RETAIN_READ };
enum { SL_RETAIN_POINTS = 50 };

static struct {
    const sl_bytes *parents;
    const sl_bytes *wanted; /* only their lengths matter */
    sl_str *kept;
    size_t count;
    sl_reading reading;
} sl_retain;

static const char *sl_retain_refuse(const sl_value *values)
{
    return values[SL_RETAIN_KEEP].low > values[SL_RETAIN_LENGTH].high ? "'keep' is longer than 'length'"
                                                                      : NULL;
}

static uint64_t sl_retain_prepare(const sl_job *job)
{
    const size_t count = job->values[SL_RETAIN_COUNT].low;
    sl_retain.parents = sl_new_distinct_bytes(job->values[SL_RETAIN_LENGTH], count, job->seed);
    sl_retain.wanted = sl_new_distinct_bytes(job->values[SL_RETAIN_KEEP], count, job->seed + 1);
    sl_retain.kept = sl_new_handles(count);
    sl_retain.reading = (sl_reading)job->values[SL_RETAIN_READ].low;
    return sl_retain.count = count;
}

SL_INLINE uint64_t sl_retain_run(sl_reading reading)
{
    const size_t count = sl_retain.count;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const sl_bytes bytes = sl_retain.parents[i];
        const size_t keep = sl_retain.wanted[i].len < bytes.len ? sl_retain.wanted[i].len : bytes.len;
        sl_str *const kept = sl_at(sl_retain.kept, i);
        sl_local parent;
        sl_must(sl_init(sl_str_in(&parent), bytes));
        sl_observe(&parent);
        sl_must(sl_slice(kept, sl_str_in(&parent), (bytes.len - keep) / 2, keep));
        sl_drop(sl_str_in(&parent));
        sum += sl_consume(kept, reading);
        if (SL_KEEPS_POINTS && (count - 1 - i) % ((count - 1) / SL_RETAIN_POINTS + 1) == 0)
            sl_report_heap("heap bytes by parents", (double)(i + 1));
    }
    sl_audit_all(sl_retain.kept, count);
    return sum;
}

SL_PASS uint64_t sl_retain_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_retain.reading, sl_retain_run);
}

static void sl_retain_restore(void)
{
    sl_drop_all(sl_retain.kept, sl_retain.count);
}

SL_WORKLOAD(.name = "retain", .operation = "Keep 'keep' bytes of one of 'count' parents, drop the parent",
            .params = {SL_LENGTH_PARAM("length", "1000,10000"), SL_LENGTH_PARAM("keep", "16"),
                       SL_NUMBER_PARAM("count", "parents", "1000", 1, SL_COUNT_LIMIT), SL_READ_PARAM},
            .refuse = sl_retain_refuse, .prepare = sl_retain_prepare, .pass = sl_retain_pass,
            .restore = sl_retain_restore, .activity = "keeping small slices",
            .meanings = {{"keep", "{} bytes of each are kept"}, {"count", "{} strings"}});
