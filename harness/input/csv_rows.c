/* libcsv decodes the quoted cells. A bare cell is taken as it stands, since libcsv would trim its spaces, and
 * accepts a quote in it only in a mode that also lets a broken quote swallow the rows below. */
#include "input/csv_rows.h"

#include "base/file.h"
#include "base/text.h"

/* libcsv grows its buffer by a fixed step, which is 128 bytes unless set. */
enum { BUFFER_STEP = 1 << 20 };

sl_csv_reader sl_csv_reader_at(sl_csv_place start, sl_csv_dialect dialect)
{
    sl_csv_reader reader = {.dialect = dialect, .next = start, .cells = g_string_new(NULL)};
    csv_init(&reader.parser, CSV_STRICT);
    csv_set_delim(&reader.parser, (unsigned char)dialect.separator);
    csv_set_blk_size(&reader.parser, BUFFER_STEP);
    csv_set_realloc_func(&reader.parser, g_realloc); /* so that only quotes can make it fail */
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

static void advance(sl_csv_place *place, size_t len)
{
    place->rest = sl_bytes_of(place->rest.data + len, place->rest.len - len);
}

/* Takes the text up to the next separator or the end of the line. */
static sl_bytes take_piece(sl_csv_place *place, char separator)
{
    const char *const start = place->rest.data;
    const size_t len = strcspn(start, (const char[]){'\r', '\n', separator, '\0'});
    advance(place, len);
    return sl_bytes_of(start, len);
}

/* Takes the separator or line break that follows a piece. Returns whether the line goes on. */
static bool take_boundary(sl_csv_place *place, char separator)
{
    if (place->rest.data[0] == separator) {
        advance(place, 1);
        return true;
    }
    sl_take_line(&place->rest);
    place->line++;
    return false;
}

/* Takes pieces until the closing quote. If the quotes are misused, it takes nothing and says how. */
static sl_csv_quotes take_quoted_cell(sl_csv_reader *reader)
{
    const size_t width = reader->row.width;
    sl_csv_place place = reader->next;
    for (bool is_first = true; place.rest.len > 0; is_first = false) {
        const sl_bytes piece = take_piece(&place, reader->dialect.separator);
        const sl_csv_place end = place;
        take_boundary(&place, reader->dialect.separator);
        const size_t len = (size_t)(place.rest.data - piece.data);
        const bool parsed = csv_parse(&reader->parser, piece.data, len, add_cell, NULL, reader) == len &&
                            (end.rest.len > 0 || csv_parse(&reader->parser, "\n", 1, add_cell, NULL, reader));
        if (reader->row.width > width) {
            reader->next = end;
            return SL_QUOTES_SOUND;
        }
        if (!parsed) {
            const sl_bytes text = sl_trimmed(piece);
            return is_first && text.data[text.len - 1] != '"' ? SL_QUOTES_STRAY : SL_QUOTES_BROKEN;
        }
    }
    return SL_QUOTES_BROKEN;
}

static sl_csv_quotes take_cell(sl_csv_reader *reader)
{
    sl_csv_place end = reader->next;
    const sl_bytes piece = take_piece(&end, reader->dialect.separator), text = sl_trimmed(piece);
    const char *const quote = reader->dialect.quotes_are_text ? NULL : memchr(piece.data, '"', piece.len);
    sl_csv_quotes quotes = quote ? SL_QUOTES_STRAY : SL_QUOTES_SOUND;
    if (quote == text.data) {
        quotes = take_quoted_cell(reader);
        csv_fini(&reader->parser, NULL, NULL, NULL);
        if (quotes == SL_QUOTES_SOUND)
            return quotes;
    }
    const sl_bytes cell = reader->dialect.is_padded ? text : piece;
    add_cell((char *)cell.data, cell.len, reader);
    reader->next = end;
    return quotes;
}

static void take_row(sl_csv_reader *reader)
{
    sl_csv_place *const next = &reader->next;
    /* Files that were joined may each start with a byte-order mark. */
    advance(next, (size_t)(sl_skip_byte_order_mark(next->rest.data) - next->rest.data));
    reader->row = (sl_csv_row){.start = *next};
    g_string_truncate(reader->cells, 0);
    do {
        reader->row.spaced += reader->row.width > 0 && next->rest.data[0] == ' ';
        const sl_csv_quotes quotes = take_cell(reader);
        reader->row.quotes = MAX(reader->row.quotes, quotes);
    } while (take_boundary(next, reader->dialect.separator));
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
