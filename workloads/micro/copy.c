/* Copy, read, drop. The strings that are copied are made once, untimed, in the way that `source` says. With
 * source=borrowed they stand for a program's literals, whose bytes no copy needs to own. */
#include <strlab/workload.h>

enum { SL_COPY_LENGTH, SL_COPY_READ, SL_COPY_SOURCE };

static sl_sources sl_copy_sources;
static sl_reading sl_copy_reading;

static uint64_t sl_copy_prepare(const sl_job *job)
{
    const sl_source_kind kind = (sl_source_kind)job->values[SL_COPY_SOURCE].low;
    sl_samples samples = sl_new_samples(job->values[SL_COPY_LENGTH], job->seed, 1);
    if (kind == SL_SOURCE_CSTR)
        samples.bytes = sl_new_terminated_bytes(&samples);
    sl_copy_sources.samples = samples;
    sl_copy_sources.strings = sl_new_handles(samples.count);
    for (size_t i = 0; i < samples.count; i++) {
        sl_must(sl_init_from(sl_at(sl_copy_sources.strings, i), kind, samples.bytes[i]));
        sl_leave_gap_after(samples.bytes[i].len);
    }
    sl_copy_reading = (sl_reading)job->values[SL_COPY_READ].low;
    return samples.operations;
}

SL_INLINE uint64_t sl_copy_run(sl_reading reading)
{
    return sl_copy_each(sl_copy_sources, reading);
}

SL_PASS uint64_t sl_copy_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_copy_reading, sl_copy_run);
}

SL_WORKLOAD(.name = "copy", .operation = "Copy a string, read the copy, drop it",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS), SL_READ_PARAM, SL_SOURCE_PARAM},
            .prepare = sl_copy_prepare, .pass = sl_copy_pass, .activity = "copying");
