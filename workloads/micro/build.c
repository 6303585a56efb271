/* Grow a string through the buffer type, then freeze it. */
#include <strlab/workload.h>

static sl_pieces sl_build_pieces;
static sl_reading sl_build_reading;

static uint64_t sl_build_prepare(const sl_job *job)
{
    sl_build_pieces = sl_new_pieces(job->values[0], job->values[1], job->seed);
    sl_build_reading = (sl_reading)job->values[2].low;
    return sl_build_pieces.samples.operations;
}

SL_INLINE uint64_t sl_build_run(sl_reading reading)
{
    sl_pieces pieces = sl_build_pieces;
    uint64_t sum = 0;
    for (size_t i = 0; i < pieces.samples.operations; i++) {
        sl_local storage, built;
        sl_buffer *const buffer = sl_buffer_in(&storage);
        sl_must(sl_buffer_init(buffer));
        for (sl_bytes rest = pieces.samples.bytes[pieces.samples.order[i]]; rest.len;)
            sl_must(sl_buffer_append(buffer, sl_next_piece(&pieces, &rest)));
        sl_must(sl_buffer_freeze(sl_str_in(&built), buffer));
        sum += sl_consume_and_drop(sl_str_in(&built), reading);
    }
    return sum;
}

SL_PASS uint64_t sl_build_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_build_reading, sl_build_run);
}

/* Builds the longest sample once more. Changes under 2% are passed over, or an exact-size buffer would
 * give a point for every piece. */
static void sl_build_report(void)
{
    if (!SL_KEEPS_POINTS)
        return;
    sl_pieces pieces = sl_build_pieces;
    sl_bytes rest = pieces.samples.bytes[0];
    for (size_t i = 1; i < pieces.samples.count; i++)
        rest = pieces.samples.bytes[i].len > rest.len ? pieces.samples.bytes[i] : rest;
    sl_local storage;
    sl_buffer *const buffer = sl_buffer_in(&storage);
    sl_must(sl_buffer_init(buffer));
    for (size_t len = 0, reported = 0; rest.len;) {
        const sl_bytes piece = sl_next_piece(&pieces, &rest);
        sl_must(sl_buffer_append(buffer, piece));
        len += piece.len;
        const size_t capacity = sl_buffer_capacity(buffer);
        if (capacity > reported + reported / 50 || rest.len == 0) {
            sl_report_point("capacity by length", (double)len, (double)capacity);
            reported = capacity;
        }
    }
    sl_buffer_drop(buffer);
}

SL_WORKLOAD(.name = "build", .operation = "Grow a string to 'length' through a buffer, then freeze it",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS), SL_PIECE_PARAM, SL_READ_PARAM},
            .prepare = sl_build_prepare, .pass = sl_build_pass, .report = sl_build_report,
            .activity = "building piece by piece");
