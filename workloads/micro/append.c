/* Grow a string by `s += piece`. That is quadratic for an immutable string, so the defaults stop at 4k. */
#include <strlab/workload.h>

static sl_pieces sl_append_pieces;
static sl_reading sl_append_reading;

static uint64_t sl_append_prepare(const sl_job *job)
{
    sl_append_pieces = sl_new_pieces(job->values[0], job->values[1], job->seed);
    sl_append_reading = (sl_reading)job->values[2].low;
    return sl_append_pieces.samples.operations;
}

SL_INLINE uint64_t sl_append_run(sl_reading reading)
{
    sl_pieces pieces = sl_append_pieces;
    uint64_t sum = 0;
    for (size_t i = 0; i < pieces.samples.operations; i++) {
        sl_local storage;
        sl_str *const s = sl_str_in(&storage);
        sl_must(sl_init(s, sl_bytes_of("", 0)));
        for (sl_bytes rest = pieces.samples.bytes[pieces.samples.order[i]]; rest.len;)
            sl_must(sl_append(s, sl_next_piece(&pieces, &rest)));
        sum += sl_consume_and_drop(s, reading);
    }
    return sum;
}

SL_PASS uint64_t sl_append_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_append_reading, sl_append_run);
}

SL_WORKLOAD(.name = "append", .operation = "Grow a string to 'length' by s += piece",
            .params = {SL_LENGTH_PARAM("length", "8,15,16,23,24,32,33,1000,4k,0..64"), SL_PIECE_PARAM,
                       SL_READ_PARAM},
            .prepare = sl_append_prepare, .pass = sl_append_pass, .activity = "appending");
