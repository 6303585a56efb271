/* Make a string, read it, drop it. */
#include <strlab/workload.h>

enum { SL_CREATE_LENGTH, SL_CREATE_ESCAPES, SL_CREATE_SOURCE, SL_CREATE_READ };
typedef enum sl_create_way {
    SL_CREATE_BYTES = SL_SOURCE_BYTES,
    SL_CREATE_CSTR = SL_SOURCE_CSTR,
    SL_CREATE_BORROWED = SL_SOURCE_BORROWED,
    SL_CREATE_LOCAL
} sl_create_way;

static struct {
    sl_samples samples;
    sl_create_way way;
    sl_reading reading;
} sl_create;

static uint64_t sl_create_prepare(const sl_job *job)
{
    sl_create.samples = sl_new_samples(job->values[SL_CREATE_LENGTH], job->seed, 1);
    sl_create.way = (sl_create_way)job->values[SL_CREATE_SOURCE].low;
    if (sl_create.way == SL_CREATE_BYTES && !job->values[SL_CREATE_ESCAPES].low)
        sl_create.way = SL_CREATE_LOCAL;
    if (sl_create.way == SL_CREATE_CSTR)
        sl_create.samples.bytes = sl_new_terminated_bytes(&sl_create.samples);
    sl_create.reading = (sl_reading)job->values[SL_CREATE_READ].low;
    return sl_create.samples.operations;
}

/* `way` is a constant at each call, so each loop holds only its own case. */
SL_INLINE uint64_t sl_create_each(sl_create_way way, sl_reading reading)
{
    const sl_samples samples = sl_create.samples;
    uint64_t sum = 0;
    for (size_t i = 0; i < samples.operations; i++) {
        const sl_bytes from = samples.bytes[samples.order[i]];
        sl_local storage;
        sl_scratch scratch;
        sl_str *const s = sl_str_in(&storage);
        sl_must(way == SL_CREATE_LOCAL ? sl_init_local(s, from, &scratch)
                                       : sl_init_from(s, (sl_source_kind)way, from));
        sum += sl_consume_and_drop(s, reading);
    }
    return sum;
}

SL_INLINE uint64_t sl_create_run(sl_reading reading)
{
    switch (sl_create.way) {
    case SL_CREATE_BYTES:
        return sl_create_each(SL_CREATE_BYTES, reading);
    case SL_CREATE_CSTR:
        return sl_create_each(SL_CREATE_CSTR, reading);
    case SL_CREATE_BORROWED:
        return sl_create_each(SL_CREATE_BORROWED, reading);
    default:
        return sl_create_each(SL_CREATE_LOCAL, reading);
    }
}

SL_PASS uint64_t sl_create_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_create.reading, sl_create_run);
}

SL_WORKLOAD(.name = "create", .operation = "Make a string, read it, drop it",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS), SL_ESCAPES_PARAM("true,false"),
                       SL_SOURCE_PARAM, SL_READ_PARAM},
            .prepare = sl_create_prepare, .pass = sl_create_pass, .activity = "creating strings");
