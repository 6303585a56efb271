/* Runs the steps of a decoded trace, in recorded order on one thread. */
#include <strlab/workload.h>
#include <strlab/workload/trace.h>

static const sl_trace *sl_replay_trace;
static sl_str *sl_replay_strings;
static const sl_str **sl_replay_parts;
static bool sl_replay_copies_share, sl_replay_slices_share;
static sl_reading sl_replay_reading;

/* Whether a string shares its bytes from offset `at` with a copy or slice of them. */
static bool sl_replay_probe_sharing(size_t at)
{
    static const char text[1000] = "longer than any handle";
    sl_str *const original = sl_new_handles(2), *const copy = sl_at(original, 1);
    sl_must(sl_init(original, sl_bytes_of(text, sizeof text)));
    sl_must(at ? sl_slice(copy, original, at, sizeof text - at) : sl_copy(copy, original));
    const bool shared = sl_chunk(original, at).data == sl_chunk(copy, 0).data;
    sl_drop_all(original, 2);
    return shared;
}

static uint64_t sl_replay_prepare(const sl_job *job)
{
    sl_replay_trace = (const sl_trace *)job->input;
    sl_replay_strings = sl_new_handles(sl_replay_trace->slot_count);
    sl_replay_parts = (const sl_str **)sl_new_table(sl_replay_trace->most_parts + 1, sizeof(sl_str *));
    sl_replay_copies_share = sl_replay_probe_sharing(0);
    sl_replay_slices_share = sl_replay_probe_sharing(1);
    sl_replay_reading = (sl_reading)job->values[0].low;
    return sl_replay_trace->step_count;
}

/* By default a type whose copies share their bytes assigns by sharing. Any other reuses its room. */
SL_INLINE sl_status sl_replay_assign(sl_str *s, size_t former_length, const sl_str *from)
{
    if (SL_HAS_SLOT(assign))
        return sl_changed(SL_SLOTS->assign(s, from));
    if (!sl_replay_copies_share)
        return sl_splice(s, 0, former_length, sl_view(from));
    sl_drop(s);
    return sl_copy(s, from);
}

/* A source that is about to be dropped is not made afresh, since some types allocate for an empty string. */
SL_INLINE sl_status sl_replay_take(sl_str *s, sl_str *from, bool source_ends)
{
    sl_audit(s);
    if (SL_HAS_SLOT(move_assign)) {
        SL_SLOTS->move_assign(s, from);
        return sl_changed(SL_OK);
    }
    sl_drop(s);
    sl_move(s, from);
    return source_ends ? SL_OK : sl_init(from, sl_bytes_of("", 0));
}

SL_INLINE sl_status sl_replay_truncate(sl_str *s, size_t len, size_t removed)
{
    return SL_HAS_SLOT(truncate) ? sl_changed(SL_SLOTS->truncate(s, len))
                                 : sl_splice(s, len, removed, sl_bytes_of("", 0));
}

static inline void sl_replay_shrink(sl_str *s)
{
    if (sl_capacity(s) <= sl_length(s))
        return;
    sl_local storage;
    sl_must(sl_copy_range(sl_str_in(&storage), s, 0, sl_length(s)));
    sl_drop(s);
    sl_move(s, sl_str_in(&storage));
}

/* A type that cannot hand out its bytes pays only when they are written. */
SL_INLINE sl_status sl_replay_expose(sl_str *s)
{
    return SL_SLOTS->expose ? sl_changed(SL_SLOTS->expose(s)) : SL_OK;
}

SL_INLINE sl_status sl_replay_write(sl_str *s, size_t at, sl_bytes bytes)
{
    if (!SL_SLOTS->expose)
        return sl_splice(s, at, bytes.len, bytes);
    const sl_status status = sl_replay_expose(s);
    if (status == SL_OK)
        memcpy((char *)SL_SLOTS->c_str(s) + at, bytes.data, bytes.len);
    return status;
}

/* The old ABI's substr() copies even the whole string, which the `slice` slot of its strategy shares. */
SL_INLINE sl_status sl_replay_whole_slice(sl_str *s, const sl_str *from, size_t len)
{
    const bool copies = SL_SLOTS->expose && sl_replay_copies_share && !sl_replay_slices_share;
    return copies ? sl_copy_range(s, from, 0, len) : sl_slice(s, from, 0, len);
}

SL_INLINE sl_status sl_replay_concat(sl_str *s, sl_str *strings, const uint32_t *slots, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sl_replay_parts[i] = sl_at(strings, slots[i]);
    return sl_concat(s, sl_replay_parts, count);
}

SL_INLINE sl_str *sl_replay_source(const sl_step *step, sl_str *strings)
{
    return sl_at(strings, (uint32_t)step->source);
}

/* The untimed pass audits a long string only at its end. Otherwise a loop that reads a string while it
 * appends to it would take quadratic time. */
SL_INLINE uint64_t sl_replay_read(const sl_str *s, sl_reading reading)
{
    enum { LONGEST_AUDITED = 4096 };
    const size_t len = SL_KEEPS_POINTS && reading == SL_READ_ENDS ? sl_length(s) : 0;
    return len > LONGEST_AUDITED ? sl_digest(len, sl_chunk(s, 0).data[0], sl_chunk(s, len - 1).data[0])
                                 : sl_consume(s, reading);
}

/* Rotating makes the order of the results matter. */
SL_INLINE uint64_t sl_replay_fold(uint64_t checksum, uint64_t result)
{
    return (checksum << 7 | checksum >> 57) + result;
}

SL_INLINE uint64_t sl_replay_sign(int order)
{
    return order < 0 ? 1 : order == 0 ? 2 : 3;
}

SL_INLINE uint64_t sl_replay_step(uint64_t checksum, const sl_step *step, sl_str *strings,
                                  const uint32_t *operands, const char *pool, sl_reading reading)
{
    sl_str *const s = sl_at(strings, step->target);
    switch (step->kind) {
    case SL_STEP_CREATE:
        sl_must(sl_init(s, sl_step_text(step, pool)));
        return checksum;
    case SL_STEP_COPY:
        sl_must(sl_copy(s, sl_replay_source(step, strings)));
        return checksum;
    case SL_STEP_MOVE:
        sl_move(s, sl_replay_source(step, strings));
        return checksum;
    case SL_STEP_DROP:
        sl_audit(s);
        sl_drop(s);
        return checksum;
    case SL_STEP_SLICE:
        sl_must(sl_slice(s, sl_replay_source(step, strings), step->at, step->len));
        return checksum;
    case SL_STEP_CONCAT:
        sl_must(sl_replay_concat(s, strings, operands + step->at, step->len));
        return checksum;
    case SL_STEP_ASSIGN:
        sl_must(sl_replay_assign(s, step->len, sl_replay_source(step, strings)));
        return checksum;
    case SL_STEP_APPEND:
        sl_must(sl_append(s, sl_step_text(step, pool)));
        return checksum;
    case SL_STEP_SPLICE:
        sl_must(sl_splice(s, operands[step->at], operands[step->at + 1], sl_step_text(step, pool)));
        return checksum;
    case SL_STEP_RESERVE:
        sl_must(sl_reserve(s, step->len));
        return checksum;
    case SL_STEP_READ:
        return sl_replay_fold(checksum, sl_replay_read(s, reading));
    case SL_STEP_COMPARE:
        return sl_replay_fold(checksum, sl_replay_sign(sl_compare(s, sl_replay_source(step, strings))));
    case SL_STEP_EQUAL:
        return sl_replay_fold(checksum, sl_equal(s, sl_replay_source(step, strings)));
    case SL_STEP_HASH:
        return sl_replay_fold(checksum, sl_hash(s));
    case SL_STEP_TAKE:
        sl_must(sl_replay_take(s, sl_replay_source(step, strings), step->at));
        return checksum;
    case SL_STEP_DROP_TAKEN:
        if (SL_SLOTS->move_assign)
            sl_drop(s);
        return checksum;
    case SL_STEP_TRUNCATE:
        sl_must(sl_replay_truncate(s, step->at, step->len));
        return checksum;
    case SL_STEP_SHRINK:
        sl_replay_shrink(s);
        return checksum;
    case SL_STEP_EXPOSE:
        sl_must(sl_replay_expose(s));
        return sl_replay_fold(checksum, sl_replay_read(s, reading));
    case SL_STEP_WRITE:
        sl_must(sl_replay_write(s, step->at, sl_step_text(step, pool)));
        return checksum;
    case SL_STEP_WHOLE_SLICE:
        sl_must(sl_replay_whole_slice(s, sl_replay_source(step, strings), step->len));
        return checksum;
    default:
        __builtin_unreachable();
    }
}

SL_INLINE uint64_t sl_replay_run(sl_reading reading)
{
    const sl_trace *const trace = sl_replay_trace;
    const uint32_t *const operands = sl_trace_operands(trace);
    const char *const pool = sl_trace_pool(trace);
    sl_str *const strings = sl_replay_strings;
    uint64_t checksum = trace->step_count;
    for (const sl_step *step = sl_trace_steps(trace), *end = step + trace->step_count; step < end; step++)
        checksum = sl_replay_step(checksum, step, strings, operands, pool, reading);
    for (size_t i = 0; i < trace->survivor_count; i++) {
        const sl_str *const survivor = sl_at(strings, sl_trace_survivors(trace)[i]);
        sl_audit(survivor);
        if (reading == SL_READ_ALL)
            checksum = sl_replay_fold(checksum, sl_consume(survivor, reading));
    }
    return checksum;
}

SL_PASS uint64_t sl_replay_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_replay_reading, sl_replay_run);
}

static void sl_replay_restore(void)
{
    for (size_t i = 0; i < sl_replay_trace->survivor_count; i++)
        sl_drop(sl_at(sl_replay_strings, sl_trace_survivors(sl_replay_trace)[i]));
}

SL_WORKLOAD(.name = "replay", .operation = "One step of a recorded trace", .params = {SL_READ_PARAM},
            .input = SL_INPUT_TRACE, .interprets = true, .prepare = sl_replay_prepare, .pass = sl_replay_pass,
            .restore = sl_replay_restore, .activity = "replaying a trace");
