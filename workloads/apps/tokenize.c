/* Read a line into a string, slice out its fields, keep every fourth, and drop the rest with the line. */
#include <strlab/workload.h>

enum { SL_TOKENIZE_KEEP_EVERY = 4 };

static struct {
    const sl_text *text;
    sl_str *kept;
    size_t kept_count;
    sl_reading reading;
} sl_tokenize;

static uint64_t sl_tokenize_prepare(const sl_job *job)
{
    sl_tokenize.text = (const sl_text *)job->input;
    sl_tokenize.kept_count =
        (sl_tokenize.text->field_count + SL_TOKENIZE_KEEP_EVERY - 1) / SL_TOKENIZE_KEEP_EVERY;
    sl_tokenize.kept = sl_new_handles(sl_tokenize.kept_count);
    sl_tokenize.reading = (sl_reading)job->values[0].low;
    return sl_tokenize.text->line_count;
}

SL_INLINE uint64_t sl_tokenize_run(sl_reading reading)
{
    const sl_line *const lines = sl_text_lines(sl_tokenize.text);
    const sl_span *const fields = sl_text_fields(sl_tokenize.text);
    const char *const data = sl_text_data(sl_tokenize.text);
    const size_t count = sl_tokenize.text->line_count;
    sl_str *const kept = sl_tokenize.kept;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const sl_line line = lines[i];
        sl_local whole, passing;
        sl_must(sl_init(sl_str_in(&whole), sl_span_of(data, line.span)));
        sl_observe(&whole);
        for (size_t f = line.first_field; f < (size_t)line.first_field + line.field_count; f++) {
            const bool keep = f % SL_TOKENIZE_KEEP_EVERY == 0;
            sl_str *const field = keep ? sl_at(kept, f / SL_TOKENIZE_KEEP_EVERY) : sl_str_in(&passing);
            sl_must(sl_slice(field, sl_str_in(&whole), fields[f].at - line.span.at, fields[f].len));
            sum += sl_consume(field, reading);
            if (!keep)
                sl_drop(field);
        }
        sl_drop(sl_str_in(&whole));
    }
    sl_audit_all(kept, sl_tokenize.kept_count);
    return sum;
}

SL_PASS uint64_t sl_tokenize_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_tokenize.reading, sl_tokenize_run);
}

static void sl_tokenize_restore(void)
{
    sl_drop_all(sl_tokenize.kept, sl_tokenize.kept_count);
}

SL_WORKLOAD(.name = "tokenize", .operation = "Split a line into fields and keep some",
            .params = {SL_READ_PARAM}, .input = SL_INPUT_TEXT, .prepare = sl_tokenize_prepare,
            .pass = sl_tokenize_pass, .restore = sl_tokenize_restore, .activity = "splitting lines");
