/* Splits CSV or TSV into rows and cells, and keeps each row's line number for messages.
 *
 * libcsv decodes only the quoted cells. libcsv would trim an unquoted cell, and would refuse one such as 24"
 * monitor, except in a mode that also lets an unclosed quote consume the following rows. */
#include "input/csv_reader.h"

#include "base/text.h"

/* libcsv grows its buffer by a fixed step, which is 128 bytes unless set. */
enum { BUFFER_STEP = 1 << 20 };

sl_csv_reader sl_csv_reader_at(sl_csv_position start, sl_csv_dialect dialect)
{
    sl_csv_reader reader = {.dialect = dialect, .next = start, .cells = g_string_new(NULL)};
    csv_init(&reader.parser, CSV_STRICT);
    csv_set_delim(&reader.parser, (unsigned char)dialect.separator);
    csv_set_blk_size(&reader.parser, BUFFER_STEP);
    /* g_realloc cannot fail, so every parse error is about quotes */
    csv_set_realloc_func(&reader.parser, g_realloc);
    return reader;
}

void sl_csv_reader_clear(sl_csv_reader *reader)
{
    csv_free(&reader->parser);
    g_string_free(reader->cells, TRUE);
}

const char *sl_csv_cell(const sl_csv_reader *reader, size_t column)
{
    const char *cell = reader->cells->str;
    for (size_t i = 0; i < MIN(column, reader->row.width); i++)
        cell += strlen(cell) + 1;
    return cell;
}

bool sl_csv_row_fits(const sl_csv_row *row, const sl_csv_row *top)
{
    return row->width >= top->filled_width && row->filled_width <= top->width;
}

/* Returns `text` without the spaces and tabs at either end. */
static sl_bytes trim_spaces(sl_bytes text)
{
    while (text.len > 0 && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = sl_bytes_of(text.data + 1, text.len - 1);
    while (text.len > 0 && (text.data[text.len - 1] == ' ' || text.data[text.len - 1] == '\t'))
        text.len--;
    return text;
}

static void add_cell(void *bytes, size_t len, void *data)
{
    sl_csv_reader *const reader = data;
    g_string_append_c(g_string_append_len(reader->cells, bytes, (gssize)len), '\0');
    reader->row.width++;
    if (!sl_is_blank(sl_bytes_of(bytes, len))) {
        reader->row.filled++;
        reader->row.filled_width = reader->row.width;
    }
}

static void advance_position(sl_csv_position *position, size_t len)
{
    position->rest = sl_bytes_of(position->rest.data + len, position->rest.len - len);
}

/* Takes the text up to the next separator or the end of the line. */
static sl_bytes take_until_separator(sl_csv_position *position, char separator)
{
    const char *const start = position->rest.data;
    const size_t len = strcspn(start, (const char[]){'\r', '\n', separator, '\0'});
    advance_position(position, len);
    return sl_bytes_of(start, len);
}

/* Consumes the separator or line break at `position`. Returns true if it was a separator. */
static bool take_separator(sl_csv_position *position, char separator)
{
    if (position->rest.data[0] == separator) {
        advance_position(position, 1);
        return true;
    }
    sl_take_line(&position->rest);
    position->line++;
    return false;
}

/* Reads a quoted cell, which may span separators and lines. If its quotes are misused, this consumes nothing
 * and returns the kind of misuse. */
static sl_csv_quotes take_quoted_cell(sl_csv_reader *reader)
{
    const size_t width = reader->row.width;
    sl_csv_position position = reader->next;
    for (bool is_first = true; position.rest.len > 0; is_first = false) {
        const sl_bytes piece = take_until_separator(&position, reader->dialect.separator);
        const sl_csv_position end = position;
        take_separator(&position, reader->dialect.separator);
        const size_t len = (size_t)(position.rest.data - piece.data);
        const bool parsed = csv_parse(&reader->parser, piece.data, len, add_cell, NULL, reader) == len &&
                            (end.rest.len > 0 || csv_parse(&reader->parser, "\n", 1, add_cell, NULL, reader));
        if (reader->row.width > width) {
            reader->next = end;
            return SL_QUOTES_VALID;
        }
        if (!parsed) {
            const sl_bytes text = trim_spaces(piece);
            return is_first && text.data[text.len - 1] != '"' ? SL_QUOTES_STRAY : SL_QUOTES_BROKEN;
        }
    }
    return SL_QUOTES_BROKEN;
}

static sl_csv_quotes take_cell(sl_csv_reader *reader)
{
    sl_csv_position end = reader->next;
    const sl_bytes piece = take_until_separator(&end, reader->dialect.separator), text = trim_spaces(piece);
    const char *const quote = reader->dialect.quotes_are_text ? NULL : memchr(piece.data, '"', piece.len);
    sl_csv_quotes quotes = quote ? SL_QUOTES_STRAY : SL_QUOTES_VALID;
    if (quote == text.data) {
        quotes = take_quoted_cell(reader);
        csv_fini(&reader->parser, NULL, NULL, NULL);
        if (quotes == SL_QUOTES_VALID)
            return quotes;
    }
    const sl_bytes cell = reader->dialect.is_padded ? text : piece;
    add_cell((char *)cell.data, cell.len, reader);
    reader->next = end;
    return quotes;
}

static void take_row(sl_csv_reader *reader)
{
    sl_csv_position *const next = &reader->next;
    /* Where files were concatenated, any row may start with a byte-order mark. */
    next->rest = sl_without_byte_order_mark(next->rest);
    reader->row = (sl_csv_row){.start = *next};
    g_string_truncate(reader->cells, 0);
    do {
        reader->row.spaced += reader->row.width > 0 && next->rest.data[0] == ' ';
        const sl_csv_quotes quotes = take_cell(reader);
        reader->row.quotes = MAX(reader->row.quotes, quotes);
    } while (take_separator(next, reader->dialect.separator));
}

bool sl_csv_next_row(sl_csv_reader *reader)
{
    for (const size_t before = reader->blank_rows; reader->next.rest.len > 0; reader->blank_rows++) {
        take_row(reader);
        reader->row.follows_blank = reader->blank_rows > before;
        if (reader->row.filled > 0)
            return true;
    }
    return false;
}
