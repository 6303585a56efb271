/* Join strings into one of `length` bytes: in one call, as a chain of two-operand calls, or as a chain that
 * extends its temporary. */
#include <strlab/workload.h>

enum {
    SL_CONCAT_LENGTH,
    SL_CONCAT_PARTS,
    SL_CONCAT_EMPTY,
    SL_CONCAT_FORM,
    SL_CONCAT_ESCAPES,
    SL_CONCAT_READ
};
typedef enum sl_concat_form { SL_CONCAT_NWAY, SL_CONCAT_CHAIN, SL_CONCAT_REUSE } sl_concat_form;
enum { SL_CONCAT_MOST_PARTS = 1024 };

static struct {
    sl_samples samples;
    sl_str *strings;
    const sl_str **parts; /* `count` for each sample */
    size_t count;
    sl_concat_form form;
    bool escapes;
    sl_reading reading;
} sl_concatenation;

static const char *sl_concat_refuse(const sl_value *values)
{
    const uint64_t parts = values[SL_CONCAT_PARTS].low, empty = values[SL_CONCAT_EMPTY].low;
    if (empty > parts || (empty == parts && values[SL_CONCAT_LENGTH].high > 0))
        return "'empty' must leave at least one of the parts to hold the bytes";
    return NULL;
}

/* The empty parts stand at both ends, and the others share the bytes evenly. */
static sl_bytes sl_concat_part(sl_bytes whole, size_t index, size_t count, size_t empty)
{
    const size_t leading = (empty + 1) / 2, filled = count - empty;
    if (index < leading || index - leading >= filled)
        return sl_bytes_of(whole.data, 0);
    const size_t start = whole.len * (index - leading) / filled,
                 end = whole.len * (index - leading + 1) / filled;
    return sl_bytes_of(whole.data + start, end - start);
}

static uint64_t sl_concat_prepare(const sl_job *job)
{
    const size_t count = job->values[SL_CONCAT_PARTS].low, empty = job->values[SL_CONCAT_EMPTY].low;
    const sl_samples samples = sl_new_samples(job->values[SL_CONCAT_LENGTH], job->seed, (count + 3) / 4);
    sl_str *const strings = sl_new_handles(samples.count * count);
    const sl_str **const parts = (const sl_str **)sl_new_table(samples.count * count, sizeof *parts);
    for (size_t i = 0; i < samples.count * count; i++) {
        sl_init_source(sl_at(strings, i), sl_concat_part(samples.bytes[i / count], i % count, count, empty));
        parts[i] = sl_at(strings, i);
    }
    sl_concatenation.samples = samples;
    sl_concatenation.strings = strings;
    sl_concatenation.parts = parts;
    sl_concatenation.count = count;
    sl_concatenation.form = (sl_concat_form)job->values[SL_CONCAT_FORM].low;
    if (sl_concatenation.form == SL_CONCAT_CHAIN && count <= 2)
        sl_concatenation.form = SL_CONCAT_NWAY;
    sl_concatenation.escapes = job->values[SL_CONCAT_ESCAPES].low;
    sl_concatenation.reading = (sl_reading)job->values[SL_CONCAT_READ].low;
    return samples.operations;
}

SL_INLINE void sl_concat_once(sl_str *s, const sl_str *const *parts, size_t count, sl_scratch *scratch)
{
    sl_must(scratch ? sl_concat_local(s, parts, count, scratch) : sl_concat(s, parts, count));
}

/* Each link has scratch space of its own, as each expression would. */
SL_INLINE uint64_t sl_concat_chain(const sl_str *const *parts, size_t count, bool escapes, sl_reading reading)
{
    sl_scratch scratch[SL_CONCAT_MOST_PARTS];
    sl_local links[2];
    sl_concat_once(sl_str_in(&links[1]), parts, 2, escapes ? NULL : &scratch[0]);
    for (size_t i = 2; i < count; i++) {
        sl_str *const so_far = sl_str_in(&links[(i - 1) % 2]);
        const sl_str *const pair[2] = {so_far, parts[i]};
        sl_concat_once(sl_str_in(&links[i % 2]), pair, 2, escapes ? NULL : &scratch[i]);
        sl_drop(so_far);
    }
    return sl_consume_and_drop(sl_str_in(&links[(count - 1) % 2]), reading);
}

/* C++'s `a + b + c` and Rust's `a.clone() + &b + &c`: a copy of the first part, which the others extend. */
SL_INLINE uint64_t sl_concat_reuse(const sl_str *const *parts, size_t count, sl_reading reading)
{
    sl_local joined;
    sl_must(sl_copy(sl_str_in(&joined), parts[0]));
    for (size_t i = 1; i < count; i++)
        sl_must(sl_append_string(sl_str_in(&joined), parts[i]));
    return sl_consume_and_drop(sl_str_in(&joined), reading);
}

SL_INLINE uint64_t sl_concat_each(sl_concat_form form, bool escapes, sl_reading reading)
{
    const sl_samples samples = sl_concatenation.samples;
    const sl_str *const *const all_parts = sl_concatenation.parts;
    const size_t count = sl_concatenation.count;
    uint64_t sum = 0;
    for (size_t i = 0; i < samples.operations; i++) {
        const sl_str *const *const parts = all_parts + samples.order[i] * count;
        if (form != SL_CONCAT_NWAY) {
            sum += form == SL_CONCAT_CHAIN ? sl_concat_chain(parts, count, escapes, reading)
                                           : sl_concat_reuse(parts, count, reading);
            continue;
        }
        sl_local joined;
        sl_scratch scratch;
        sl_concat_once(sl_str_in(&joined), parts, count, escapes ? NULL : &scratch);
        sum += sl_consume_and_drop(sl_str_in(&joined), reading);
    }
    sl_audit_all(sl_concatenation.strings, samples.count * count);
    return sum;
}

SL_INLINE uint64_t sl_concat_run(sl_reading reading)
{
    if (sl_concatenation.form == SL_CONCAT_REUSE)
        return sl_concat_each(SL_CONCAT_REUSE, true, reading);
    if (sl_concatenation.form == SL_CONCAT_CHAIN)
        return sl_concat_each(SL_CONCAT_CHAIN, sl_concatenation.escapes, reading);
    return sl_concatenation.escapes ? sl_concat_each(SL_CONCAT_NWAY, true, reading)
                                    : sl_concat_each(SL_CONCAT_NWAY, false, reading);
}

SL_PASS uint64_t sl_concat_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_concatenation.reading, sl_concat_run);
}

SL_WORKLOAD(.name = "concat", .operation = "Join strings into one of 'length' bytes",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS),
                       SL_NUMBER_PARAM("parts", "strings", "2", 1, SL_CONCAT_MOST_PARTS),
                       SL_NUMBER_PARAM("empty", "strings", "0", 0, SL_CONCAT_MOST_PARTS),
                       SL_CHOICE_PARAM("form", "nway", "nway,chain,reuse"), SL_ESCAPES_PARAM("true"),
                       SL_READ_PARAM},
            .refuse = sl_concat_refuse, .prepare = sl_concat_prepare, .pass = sl_concat_pass,
            .activity = "joining",
            .meanings = {{"parts", "{} parts"},
                         {"empty", "{} of the parts are empty"},
                         {"form=nway", "all parts in one call"},
                         {"form=chain", "a new string for each +"},
                         {"form=reuse", "appending to a copy of the first part"}});
