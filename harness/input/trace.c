/* Decodes a trace, which is a text file of string operations: a header line, one step (operation) on each
 * line, and a closing `end`. */
#include "input/trace.h"

#include <inttypes.h>

#include "base/text.h"
#include "input/trace_parser.h"

typedef struct trace_reader {
    const char *at, *end;
    size_t line_number;
    sl_trace_line line;
} trace_reader;

static bool word_equals(sl_bytes word, const char *text)
{
    return sl_equal_bytes(word, sl_bytes_of(text, strlen(text)));
}

/* Moves to the next line that is not blank or a comment. Returns false at the end of the file. */
static bool advance_to_next_line(trace_reader *reader)
{
    while (reader->at < reader->end) {
        const char *const newline = memchr(reader->at, '\n', (size_t)(reader->end - reader->at));
        reader->line = (sl_trace_line){reader->at, newline ? newline : reader->end};
        reader->at = newline ? newline + 1 : reader->end;
        reader->line_number++;
        if (sl_trace_line_has_more(&reader->line))
            return true;
    }
    return false;
}

static bool read_header(trace_reader *reader, uint64_t *version, GError **error)
{
    if (!advance_to_next_line(reader))
        return sl_refuse(error, "the trace is empty");
    const sl_bytes magic = sl_trace_read_word(&reader->line);
    if (magic.data[0] == '{')
        return sl_refuse(error,
                         "this is JSON, not a strlab trace; convert an editing trace with `strlab import`");
    if (!word_equals(magic, SL_TRACE_MAGIC))
        return sl_trace_refuse_word("a trace, which starts with \"" SL_TRACE_HEADER "\"", magic, error);
    if (reader->line.end == reader->end && memchr(magic.data, '\r', (size_t)(reader->end - magic.data - 1)))
        return sl_refuse(error, "the lines end in CR alone; use LF or CRLF");
    if (!sl_trace_read_number(&reader->line, "the format's version", version, error))
        return false;
    if (*version < 1 || *version > SL_TRACE_VERSION)
        return sl_refuse(
            error, "the trace has format version %" PRIu64 ", but this strlab reads versions 1 to %d%s",
            *version, SL_TRACE_VERSION, *version > SL_TRACE_VERSION ? "; use a newer strlab" : "");
    return sl_trace_expect_line_end(&reader->line, error);
}

static bool check_nothing_follows_end(trace_reader *reader, GError **error)
{
    if (!sl_trace_expect_line_end(&reader->line, error))
        return false;
    return !advance_to_next_line(reader) ||
           sl_trace_refuse_word("nothing after \"end\"", sl_trace_read_word(&reader->line), error);
}

static bool read_steps(trace_reader *reader, sl_trace_builder *builder, GError **error)
{
    while (advance_to_next_line(reader)) {
        const sl_bytes name = sl_trace_read_word(&reader->line);
        if (word_equals(name, "end"))
            return check_nothing_follows_end(reader, error) &&
                   (builder->header.step_count > 0 || sl_refuse(error, "the trace has no steps"));
        /* A last line with no newline may be half a step, so it is reported as cut off. */
        if (reader->line.end == reader->end)
            break;
        if (!sl_trace_parse_step(builder, name, &reader->line, error))
            return false;
    }
    return sl_refuse(error, "the trace is cut off: its last line is not \"end\"");
}

static trace_reader start_reading(GBytes *text)
{
    const sl_bytes contents = sl_without_byte_order_mark(sl_gbytes_contents(text));
    return (trace_reader){.at = contents.data, .end = contents.data + contents.len};
}

bool sl_is_trace(GBytes *text)
{
    trace_reader reader = start_reading(text);
    const size_t len = strlen(SL_TRACE_MAGIC);
    return advance_to_next_line(&reader) && (size_t)(reader.line.end - reader.line.at) >= len &&
           memcmp(reader.line.at, SL_TRACE_MAGIC, len) == 0;
}

GBytes *sl_trace_decode_with_lengths(GBytes *text, const char *name,
                                     void (*visit)(uint64_t length, void *data), void *data, GError **error)
{
    /* A trace may hold any byte within its quotes, so only other files are tested for being text. */
    if (!sl_is_trace(text) && !sl_check_is_text(sl_gbytes_contents(text), name, error))
        return NULL;
    trace_reader reader = start_reading(text);
    g_auto(sl_trace_builder) builder = sl_trace_builder_empty(visit, data);
    if (read_header(&reader, &builder.version, error) && read_steps(&reader, &builder, error))
        return sl_trace_builder_finish(&builder);
    g_prefix_error(error, "%s:%zu: ", name, MAX(reader.line_number, 1));
    return NULL;
}

GBytes *sl_trace_decode(GBytes *text, const char *name, GError **error)
{
    return sl_trace_decode_with_lengths(text, name, NULL, NULL, error);
}
