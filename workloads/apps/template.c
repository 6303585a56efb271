/* Render records into pages. A record is a line with its first and last fields; each row is one n-way
 * concatenation, and rows gather in a buffer that is frozen when the page is full.
 *
 * The four pieces of markup are the program's literals. With source=bytes they are made once and held, like
 * named constants. With source=cstr or borrowed they are made and dropped for each record, as happens when
 * a literal is written where a string is expected. The record's own strings are never literals. */
#include <strlab/workload.h>

enum { SL_TEMPLATE_READ, SL_TEMPLATE_SOURCE };
enum { SL_TEMPLATE_ROWS_IN_A_PAGE = 50 };
enum { SL_TEMPLATE_SLASH, SL_TEMPLATE_OPEN, SL_TEMPLATE_MIDDLE, SL_TEMPLATE_CLOSE, SL_TEMPLATE_LITERALS };

static const char *const sl_template_markup[SL_TEMPLATE_LITERALS] = {"/", "<li id=\"", "\">", "</li>\n"};

static struct {
    size_t count;
    sl_str *literals, *lines, *firsts, *lasts;
    sl_reading reading;
    sl_source_kind source;
} sl_template;

static uint64_t sl_template_prepare(const sl_job *job)
{
    const sl_text *const text = (const sl_text *)job->input;
    sl_template.count = text->line_count;
    sl_template.source = (sl_source_kind)job->values[SL_TEMPLATE_SOURCE].low;
    if (sl_template.source == SL_SOURCE_BYTES) {
        sl_template.literals = sl_new_handles(SL_TEMPLATE_LITERALS);
        for (size_t i = 0; i < SL_TEMPLATE_LITERALS; i++)
            sl_must(sl_from_cstr(sl_at(sl_template.literals, i), sl_template_markup[i]));
    }
    sl_template.lines = sl_new_lines(text);
    sl_template.firsts = sl_new_handles(text->line_count);
    sl_template.lasts = sl_new_handles(text->line_count);
    for (size_t i = 0; i < text->line_count; i++) {
        const sl_line line = sl_text_lines(text)[i];
        const sl_span *const fields = sl_text_fields(text) + line.first_field;
        sl_must(sl_init(sl_at(sl_template.firsts, i), sl_span_of(sl_text_data(text), fields[0])));
        sl_must(sl_init(sl_at(sl_template.lasts, i),
                        sl_span_of(sl_text_data(text), fields[line.field_count - 1])));
    }
    sl_template.reading = (sl_reading)job->values[SL_TEMPLATE_READ].low;
    return text->line_count;
}

SL_INLINE void sl_template_render(sl_buffer *page, size_t record, sl_str *literals)
{
    sl_local id, row;
    sl_scratch id_scratch, row_scratch;
    const sl_str *const id_parts[] = {sl_at(sl_template.firsts, record), sl_at(literals, SL_TEMPLATE_SLASH),
                                      sl_at(sl_template.lasts, record)};
    sl_must(sl_concat_local(sl_str_in(&id), id_parts, 3, &id_scratch));
    const sl_str *const row_parts[] = {sl_at(literals, SL_TEMPLATE_OPEN), sl_str_in(&id),
                                       sl_at(literals, SL_TEMPLATE_MIDDLE), sl_at(sl_template.lines, record),
                                       sl_at(literals, SL_TEMPLATE_CLOSE)};
    sl_must(sl_concat_local(sl_str_in(&row), row_parts, 5, &row_scratch));
    sl_observe(&row);
    sl_must(sl_buffer_append_string(page, sl_str_in(&row)));
    sl_drop(sl_str_in(&row));
    sl_drop(sl_str_in(&id));
}

SL_INLINE void sl_template_make_literal(sl_str *literals, size_t index)
{
    const char *const text = sl_template_markup[index];
    sl_str *const literal = sl_at(literals, index);
    sl_must(sl_template.source == SL_SOURCE_CSTR ? sl_from_cstr(literal, text)
                                                 : sl_borrow(literal, sl_bytes_of(text, strlen(text))));
    sl_observe(literal);
}

/* Each literal has a call of its own, so that its length is a constant, as it is in a real program. */
SL_INLINE void sl_template_render_with_new_literals(sl_buffer *page, size_t record)
{
    sl_local storage[SL_TEMPLATE_LITERALS];
    sl_str *const literals = sl_str_in(storage);
    sl_template_make_literal(literals, SL_TEMPLATE_SLASH);
    sl_template_make_literal(literals, SL_TEMPLATE_OPEN);
    sl_template_make_literal(literals, SL_TEMPLATE_MIDDLE);
    sl_template_make_literal(literals, SL_TEMPLATE_CLOSE);
    sl_template_render(page, record, literals);
    sl_drop_all(literals, SL_TEMPLATE_LITERALS);
}

/* `holds_literals` is a constant at each call, so each loop holds only its own case. */
SL_INLINE uint64_t sl_template_render_pages(bool holds_literals)
{
    const size_t count = sl_template.count;
    uint64_t sum = 0;
    for (size_t first = 0; first < count; first += SL_TEMPLATE_ROWS_IN_A_PAGE) {
        sl_local page, rendered;
        sl_must(sl_buffer_init(sl_buffer_in(&page)));
        for (size_t i = first; i < count && i < first + SL_TEMPLATE_ROWS_IN_A_PAGE; i++)
            if (holds_literals)
                sl_template_render(sl_buffer_in(&page), i, sl_template.literals);
            else
                sl_template_render_with_new_literals(sl_buffer_in(&page), i);
        sl_must(sl_buffer_freeze(sl_str_in(&rendered), sl_buffer_in(&page)));
        sum += sl_consume_and_drop(sl_str_in(&rendered), sl_template.reading);
    }
    return sum;
}

SL_PASS uint64_t sl_template_pass_with_held_literals(void)
{
    return sl_template_render_pages(true);
}

SL_PASS uint64_t sl_template_pass_with_new_literals(void)
{
    return sl_template_render_pages(false);
}

static uint64_t sl_template_pass(unsigned thread)
{
    (void)thread;
    return sl_template.source == SL_SOURCE_BYTES ? sl_template_pass_with_held_literals()
                                                 : sl_template_pass_with_new_literals();
}

SL_WORKLOAD(.name = "template", .operation = "Render one record by concatenation",
            .params = {SL_READ_PARAM, SL_SOURCE_PARAM}, .input = SL_INPUT_TEXT,
            .prepare = sl_template_prepare, .pass = sl_template_pass, .activity = "filling templates");
