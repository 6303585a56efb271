/* Splits an input text into lines, words and fields before anything is timed, and stores them in one block of
 * memory, the sl_text that benchmarks read. A field is like a word, but also ends at one of , ; | */
#include "input/text.h"

#include "base/error.h"
#include "base/text.h"

/* The state of a pass over the text. The first pass only counts, and the second fills the arrays. */
typedef struct splitter {
    sl_text counts;
    bool fields_differ; /* some field is not also a word, so fields need their own array */
    size_t blank_lines;
    sl_line *lines;
    sl_span *words, *fields;
    char *data;
} splitter;

static bool ends_word(char byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static bool ends_field(char byte)
{
    return ends_word(byte) || byte == ',' || byte == ';' || byte == '|';
}

static void add_span(sl_span *spans, uint64_t *count, size_t at, size_t len)
{
    if (spans)
        spans[*count] = (sl_span){(uint32_t)at, (uint32_t)len};
    ++*count;
}

/* Adds a span for each word or field of `line`, and returns their total length. */
static inline size_t add_tokens(sl_span *spans, uint64_t *count, sl_bytes line, size_t offset,
                                bool (*ends_token)(char))
{
    size_t covered = 0;
    for (size_t at = 0; at < line.len; at++) {
        const size_t start = at;
        while (at < line.len && !ends_token(line.data[at]))
            at++;
        if (at > start)
            add_span(spans, count, offset + start, at - start);
        covered += at - start;
    }
    return covered;
}

static void add_line(splitter *text, sl_bytes bytes)
{
    sl_text *const counts = &text->counts;
    const size_t offset = counts->byte_count, first_field = counts->field_count;
    const size_t in_words = add_tokens(text->words, &counts->word_count, bytes, offset, ends_word);
    if (in_words == 0) {
        text->blank_lines++;
        return;
    }
    const size_t in_fields = add_tokens(text->fields, &counts->field_count, bytes, offset, ends_field);
    if (in_fields == 0)
        add_span(text->fields, &counts->field_count, offset, 0);
    text->fields_differ |= in_fields != in_words;
    if (text->lines) {
        text->lines[counts->line_count] =
            (sl_line){.span = {(uint32_t)offset, (uint32_t)bytes.len},
                      .first_field = (uint32_t)first_field,
                      .field_count = (uint32_t)(counts->field_count - first_field)};
        memcpy(text->data + offset, bytes.data, bytes.len);
    }
    counts->line_count++;
    counts->byte_count += bytes.len;
}

static bool is_within_limits(const sl_text *counts)
{
    return counts->line_count <= SL_MOST_LINES &&
           MAX(counts->word_count, counts->field_count) <= SL_MOST_WORDS;
}

static void add_lines(splitter *text, GBytes *raw)
{
    const sl_bytes contents = sl_without_byte_order_mark(sl_gbytes_contents(raw));
    for (const char *at = contents.data, *const end = at + contents.len;
         at < end && is_within_limits(&text->counts); at++) {
        const char *const line = at;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        add_line(text, sl_bytes_of(line, (size_t)(at - line)));
        at += at[0] == '\r' && at[1] == '\n';
    }
}

static void add_packed_values(splitter *text, GBytes *raw)
{
    const char *at = g_bytes_get_data(raw, NULL), *const end = at + g_bytes_get_size(raw);
    for (uint32_t len; at < end && is_within_limits(&text->counts); at += sizeof len + len) {
        memcpy(&len, at, sizeof len);
        len = GUINT32_FROM_LE(len);
        add_line(text, sl_bytes_of(at + sizeof len, len));
    }
}

bool sl_text_count_parts(GBytes *raw, sl_text_form form, const char *name, sl_text *header,
                         sl_left_out *left_out, GError **error)
{
    splitter text = {0};
    (form == SL_TEXT_VALUES ? add_packed_values : add_lines)(&text, raw);
    *header = text.counts;
    left_out->blank_lines += text.blank_lines;
    header->fields_start = text.fields_differ ? header->word_count : 0;
    if (!is_within_limits(header))
        return sl_refuse(error, "'%s' is over the limit of %d million %s; measure a part of it", name,
                         (header->line_count > SL_MOST_LINES ? SL_MOST_LINES : SL_MOST_WORDS) / 1000000,
                         header->line_count > SL_MOST_LINES ? "lines" : "words or fields");
    return header->line_count > 0 || sl_refuse(error, "the input '%s' is empty: it has no words", name);
}

size_t sl_text_size(const sl_text *header)
{
    return sizeof *header + header->line_count * sizeof(sl_line) +
           (header->fields_start + header->field_count) * sizeof(sl_span) + header->byte_count;
}

void sl_text_fill(sl_text *text, GBytes *raw, sl_text_form form)
{
    splitter arrays = {.lines = (sl_line *)sl_text_lines(text),
                       .words = (sl_span *)sl_text_words(text),
                       .fields = (sl_span *)sl_text_fields(text),
                       .data = (char *)sl_text_data(text)};
    (form == SL_TEXT_VALUES ? add_packed_values : add_lines)(&arrays, raw);
}

/* Counts the different words with a hash table of word indices plus 1. A GHashTable would take ten times the
 * memory. */
static uint64_t count_distinct_words(const sl_text *text)
{
    const sl_span *const words = sl_text_words(text);
    const char *const data = sl_text_data(text);
    const size_t size = text->word_count + text->word_count / 2 + 1;
    g_autofree uint32_t *seen = g_new0(uint32_t, size);
    uint64_t distinct = 0;
    for (uint32_t i = 0; i < text->word_count; i++) {
        const sl_bytes word = sl_span_of(data, words[i]);
        size_t slot = sl_hash_bytes(word) % size;
        while (seen[slot] && !sl_equal_bytes(word, sl_span_of(data, words[seen[slot] - 1])))
            slot = (slot + 1) % size;
        distinct += !seen[slot];
        seen[slot] = i + 1;
    }
    return distinct;
}

/* Compares the two lines whose indices `a` and `b` point to. */
static int compare_lines(const void *a, const void *b, void *text)
{
    const sl_line *const lines = sl_text_lines(text);
    return sl_compare_bytes(sl_span_of(sl_text_data(text), lines[*(const uint32_t *)a].span),
                            sl_span_of(sl_text_data(text), lines[*(const uint32_t *)b].span));
}

void sl_text_rank_and_count_distinct(sl_text *text)
{
    text->distinct_words = count_distinct_words(text);
    g_autoptr(GArray) order = g_array_sized_new(false, false, sizeof(uint32_t), (guint)text->line_count);
    for (uint32_t i = 0; i < text->line_count; i++)
        g_array_append_val(order, i);
    g_array_sort_with_data(order, compare_lines, text); /* stable, like the `sort` benchmark */
    const uint32_t *const sorted = &g_array_index(order, uint32_t, 0);
    for (uint32_t i = 0; i < text->line_count; i++) {
        ((sl_line *)sl_text_lines(text))[sorted[i]].rank = i;
        text->distinct_lines += i == 0 || compare_lines(&sorted[i - 1], &sorted[i], text) != 0;
    }
}
