/* Make a mutable buffer from a string, write a byte, drop it. */
#include <strlab/workload.h>

enum { SL_TO_BYTES_LENGTH, SL_TO_BYTES_ESCAPES, SL_TO_BYTES_READ };

static struct {
    sl_sources sources;
    bool escapes;
    sl_reading reading;
} sl_to_bytes;

static uint64_t sl_to_bytes_prepare(const sl_job *job)
{
    sl_to_bytes.sources = sl_new_sources(job->values[SL_TO_BYTES_LENGTH], job->seed);
    sl_to_bytes.escapes = job->values[SL_TO_BYTES_ESCAPES].low;
    sl_to_bytes.reading = (sl_reading)job->values[SL_TO_BYTES_READ].low;
    return sl_to_bytes.sources.samples.operations;
}

SL_INLINE uint64_t sl_to_bytes_each(bool escapes, sl_reading reading)
{
    const sl_sources sources = sl_to_bytes.sources;
    uint64_t sum = 0;
    for (size_t i = 0; i < sources.samples.operations; i++) {
        sl_local storage;
        sl_scratch scratch;
        sl_buffer *const buffer = sl_buffer_in(&storage);
        const sl_str *const from = sl_source(&sources, i);
        sl_must(escapes ? sl_buffer_from(buffer, from) : sl_buffer_from_local(buffer, from, &scratch));
        if (sl_source_length(&sources, i))
            sl_must(sl_buffer_set_byte(buffer, 0, '\0'));
        sum += sl_consume_buffer(buffer, reading);
        sl_buffer_drop(buffer);
    }
    sl_audit_sources(&sources);
    return sum;
}

SL_INLINE uint64_t sl_to_bytes_run(sl_reading reading)
{
    return sl_to_bytes.escapes ? sl_to_bytes_each(true, reading) : sl_to_bytes_each(false, reading);
}

SL_PASS uint64_t sl_to_bytes_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_to_bytes.reading, sl_to_bytes_run);
}

SL_WORKLOAD(.name = "to-bytes", .operation = "Make a mutable buffer from a string, write a byte, drop it",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS), SL_ESCAPES_PARAM("false"), SL_READ_PARAM},
            .prepare = sl_to_bytes_prepare, .pass = sl_to_bytes_pass,
            .activity = "making an editable buffer");
