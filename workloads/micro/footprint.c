/* Make strings that are all held at once. Repeated values are built separately, as if read again. */
#include <strlab/workload.h>

enum { SL_FOOTPRINT_LENGTH, SL_FOOTPRINT_COUNT, SL_FOOTPRINT_DISTINCT, SL_FOOTPRINT_READ };

static struct {
    const sl_bytes *values;
    sl_str *held;
    size_t count, distinct;
    sl_reading reading;
} sl_footprint;

static uint64_t sl_footprint_prepare(const sl_job *job)
{
    const size_t count = job->values[SL_FOOTPRINT_COUNT].low;
    const size_t distinct = count * job->values[SL_FOOTPRINT_DISTINCT].low / 100;
    sl_footprint.count = count;
    sl_footprint.distinct = distinct ? distinct : 1;
    sl_footprint.values =
        sl_new_distinct_bytes(job->values[SL_FOOTPRINT_LENGTH], sl_footprint.distinct, job->seed);
    sl_footprint.held = sl_new_handles(count);
    sl_footprint.reading = (sl_reading)job->values[SL_FOOTPRINT_READ].low;
    return count;
}

SL_INLINE uint64_t sl_footprint_run(sl_reading reading)
{
    const sl_bytes *const values = sl_footprint.values;
    sl_str *const held = sl_footprint.held;
    const size_t count = sl_footprint.count, distinct = sl_footprint.distinct;
    uint64_t sum = 0;
    for (size_t i = 0, value = 0; i < count; i++, value = value + 1 < distinct ? value + 1 : 0) {
        sl_must(sl_init(sl_at(held, i), values[value]));
        sum += sl_consume(sl_at(held, i), reading);
    }
    sl_audit_all(held, count);
    return sum;
}

SL_PASS uint64_t sl_footprint_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_footprint.reading, sl_footprint_run);
}

static void sl_footprint_restore(void)
{
    sl_drop_all(sl_footprint.held, sl_footprint.count);
}

SL_WORKLOAD(.name = "footprint", .operation = "Make one of 'count' strings that are held at once",
            .params = {SL_LENGTH_PARAM("length", "8,15,16,23,24,32,33,1000,10000,0..64"),
                       SL_NUMBER_PARAM("count", "strings", "1000", 1, SL_COUNT_LIMIT),
                       SL_NUMBER_PARAM("distinct", "percent", "100", 0, 100), SL_READ_PARAM},
            .prepare = sl_footprint_prepare, .pass = sl_footprint_pass, .restore = sl_footprint_restore,
            .activity = "storing many strings",
            .meanings = {{"count", "{} strings"}, {"distinct", "{}% are distinct"}});
