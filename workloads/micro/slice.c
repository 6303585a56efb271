/* Take the second half of a string, read it, drop it. */
#include <strlab/workload.h>

static sl_sources sl_slice_sources;
static sl_reading sl_slice_reading;

static uint64_t sl_slice_prepare(const sl_job *job)
{
    sl_slice_sources = sl_new_sources(job->values[0], job->seed);
    sl_slice_reading = (sl_reading)job->values[1].low;
    return sl_slice_sources.samples.operations;
}

SL_INLINE uint64_t sl_slice_run(sl_reading reading)
{
    const sl_sources sources = sl_slice_sources;
    uint64_t sum = 0;
    for (size_t i = 0; i < sources.samples.operations; i++) {
        const size_t len = sl_source_length(&sources, i);
        sl_local half;
        sl_must(sl_slice(sl_str_in(&half), sl_source(&sources, i), len / 2, len - len / 2));
        sum += sl_consume_and_drop(sl_str_in(&half), reading);
    }
    sl_audit_sources(&sources);
    return sum;
}

SL_PASS uint64_t sl_slice_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_slice_reading, sl_slice_run);
}

SL_WORKLOAD(.name = "slice", .operation = "Take the second half of a string",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS), SL_READ_PARAM},
            .prepare = sl_slice_prepare, .pass = sl_slice_pass, .activity = "slicing");
