/* Extracts one column of a CSV or TSV file. The separator and the quoting are found by reading the file with
 * each likely choice, and keeping the choice that gives a table with rows of equal width. */
#include "base/error.h"
#include "input/csv_reader.h"

/* The result of reading the file, or its first rows, with one choice of separator and quoting. */
typedef struct scan {
    const sl_field_request *request;
    sl_csv_dialect dialect;
    sl_csv_headings top;
    size_t rows, width;        /* the number of rows of values, and of cells in each */
    sl_csv_quotes quotes;      /* the worst use of quotes in any row */
    size_t multiline_row_line; /* where the first row of several lines starts, or 0 */
    size_t text_quote_line;    /* where a quote was first taken as part of a value, or 0 */
    /* How many of the column's values have no quote, have quotes that no spreadsheet would need, and start
     * with a space. */
    size_t unquoted, needlessly_quoted, spaced;
    GError *error;
} scan;

static void clear_scan(scan *read)
{
    g_clear_error(&read->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scan, clear_scan)

/* Refuses a row with broken quotes or the wrong width. A wrong width means an unquoted separator or line
 * break, so cells may be in the wrong columns. An extra empty cell at the end of every row, or of the
 * headings, is allowed. */
static bool check_row(scan *read, const sl_csv_row *row)
{
    const sl_csv_row *const top = &read->top.row;
    read->quotes = MAX(read->quotes, row->quotes);
    if (row->quotes == SL_QUOTES_BROKEN)
        return sl_refuse(&read->error,
                         "%s:%zu: a quote in this row is never closed, or is in the middle of a quoted "
                         "value; put quotes around the whole value, and double those within it",
                         read->request->path, row->start.line);
    if (read->width == 0 && sl_csv_row_fits(row, top))
        read->width = row->width;
    return (row->width == read->width && sl_csv_row_fits(row, top)) ||
           sl_refuse(&read->error,
                     "%s:%zu: the row has %zu field%s, where those from line %zu have %zu; put quotes around "
                     "any value that holds a separator or a line break, or delete the row that is no record",
                     read->request->path, row->start.line, row->width, row->width == 1 ? "" : "s",
                     top->start.line,
                     row->width == read->width || read->width == 0 ? top->width : read->width);
}

/* Returns whether `cell`, still with its quotes, is one that a spreadsheet would have had to quote. */
static bool needs_its_quotes(const char *cell)
{
    if (cell[0] != '"')
        return false;
    const char *const special = cell + 1 + strcspn(cell + 1, "\",;");
    return cell[1] == ' ' || cell[1] == '"' || special[0] != '"' || special[1] == '"';
}

static void tally_quotes_and_spaces(scan *read, const sl_csv_row *row, const char *value)
{
    const bool has_quote = strchr(value, '"');
    read->rows++;
    read->unquoted += *value && !has_quote;
    read->needlessly_quoted += has_quote && !needs_its_quotes(value);
    read->spaced += *value == ' ';
    if (has_quote && read->text_quote_line == 0 &&
        (read->dialect.quotes_are_text || row->quotes == SL_QUOTES_STRAY))
        read->text_quote_line = row->start.line;
}

/* Reads up to `most_rows` rows in `dialect`. The values are collected unless `values` is NULL. */
static scan scan_in_dialect(const sl_field_request *request, sl_csv_position start, sl_csv_dialect dialect,
                            size_t most_rows, sl_field_values *values)
{
    scan read = {.request = request, .dialect = dialect};
    const sl_csv_headings *const top = &read.top;
    if (!sl_find_csv_headings(request, start, dialect, &read.top, &read.error))
        return read;
    read.dialect.is_padded =
        !top->is_numbered && top->row.spaced > 0 && top->row.spaced + 1 >= top->row.filled_width;
    g_auto(sl_csv_reader) reader = sl_csv_reader_at(top->row.start, read.dialect);
    g_autoptr(GString) headings = g_string_new(NULL);
    if (!top->is_numbered && sl_csv_next_row(&reader))
        g_string_append_len(headings, reader.cells->str, (gssize)reader.cells->len);
    while (read.rows < most_rows && (!values || values->count <= SL_MOST_LINES) && sl_csv_next_row(&reader)) {
        /* Concatenated files repeat their headings. */
        if (reader.row.filled > 1 && g_string_equal(reader.cells, headings))
            continue;
        if (!check_row(&read, &reader.row))
            break;
        if (read.multiline_row_line == 0 && reader.next.line > reader.row.start.line + 1)
            read.multiline_row_line = reader.row.start.line;
        const char *const value = sl_csv_cell(&reader, top->column);
        tally_quotes_and_spaces(&read, &reader.row, value);
        if (values)
            sl_add_field_value(values, sl_bytes_of(value, strlen(value)), reader.row.start.line);
    }
    if (values)
        values->left_out.blank_lines = reader.blank_rows;
    return read;
}

/* Returns whether the quotes in a TSV file are part of its values, given a scan that assumed so and a scan
 * that did not. Spreadsheets quote TSV, but most other programs do not. So if both scans give a table, the
 * quotes are part of the values unless each stands where a spreadsheet would have put it. */
static bool quotes_are_literal(const scan *as_text, const scan *as_quotes)
{
    if (as_text->error)
        return as_text->top.has_column && as_quotes->quotes == SL_QUOTES_BROKEN;
    return as_quotes->error || as_quotes->quotes != SL_QUOTES_VALID || as_quotes->multiline_row_line ||
           (as_text->needlessly_quoted > 0 && as_text->unquoted > 0);
}

static bool choose_quoting(const sl_field_request *request, sl_csv_position start, sl_csv_dialect *dialect,
                           GError **error)
{
    if (dialect->separator != '\t' || !strchr(start.rest.data, '"'))
        return true;
    g_auto(scan) as_quotes = scan_in_dialect(request, start, *dialect, SIZE_MAX, NULL);
    g_auto(scan) as_text = scan_in_dialect(
        request, start, (sl_csv_dialect){.separator = '\t', .quotes_are_text = true}, SIZE_MAX, NULL);
    dialect->quotes_are_text = quotes_are_literal(&as_text, &as_quotes);
    if (as_text.error || as_quotes.error || as_quotes.quotes != SL_QUOTES_VALID)
        return true;
    /* Any file is a valid table of one column, so here neither scan shows which reading is right. */
    if (as_text.width == 1 && as_quotes.multiline_row_line)
        return sl_refuse(error,
                         "%s:%zu: the quotes from here on may be text, or may enclose values of several "
                         "lines; if they enclose values, name the file .csv; if not, delete any heading and "
                         "leave out --field",
                         request->path, as_quotes.multiline_row_line);
    if (as_quotes.multiline_row_line)
        sl_add_input_warning(
            request,
            "has quotes from line %zu that could enclose several lines; each line has every field, "
            "so each is taken as a row",
            as_quotes.multiline_row_line);
    if (!dialect->quotes_are_text && as_text.text_quote_line)
        sl_add_input_warning(
            request, "has a value in quotes on line %zu, as a spreadsheet writes it; such quotes are removed",
            as_text.text_quote_line);
    return true;
}

/* How well a separator explains the file, from worst to best. With FIT_OTHER_COLUMNS it gives several
 * columns, but not the requested one. */
typedef enum fit { FIT_NONE, FIT_OTHER_COLUMNS, FIT_ONE_COLUMN, FIT_FAULTY_TABLE, FIT_TABLE } fit;

static fit rate_separator(const scan *sample)
{
    if (!sample->top.has_column)
        return sample->top.row.width > 1 ? FIT_OTHER_COLUMNS : FIT_NONE;
    /* With --field 1, a title above a wider table would otherwise pass for a table of one column. */
    const bool table_follows = sample->top.is_numbered && sample->error && sample->rows == 1;
    if (sample->top.row.width == 1 && !table_follows)
        return FIT_ONE_COLUMN;
    return sample->error ? FIT_FAULTY_TABLE : FIT_TABLE;
}

/* Chooses the separator that fits best. A tab wins a tie, since values seldom hold tabs. */
static bool choose_separator(const sl_field_request *request, sl_csv_position start, char *separator,
                             GError **error)
{
    static const sl_csv_dialect dialects[] = {
        {.separator = '\t'}, {.separator = '\t', .quotes_are_text = true},
        {.separator = ','},  {.separator = ';'},
        {.separator = '|'},
    };
    fit best = FIT_NONE;
    size_t best_width = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(dialects) && !(best == FIT_TABLE && *separator == '\t'); i++) {
        g_auto(scan) sample = scan_in_dialect(request, start, dialects[i], SL_CSV_SAMPLE_ROWS, NULL);
        const fit found = rate_separator(&sample);
        const char tried = dialects[i].separator;
        if (found == FIT_TABLE && best == FIT_TABLE)
            return sl_refuse(error,
                             "%s:%zu: either '%c' or '%c' could separate the fields; add a first line that "
                             "says which, such as sep=%c",
                             request->path, sample.top.row.start.line, *separator, tried, tried);
        if (found > best || (found == best && sample.top.row.width > best_width)) {
            best = found;
            best_width = sample.top.row.width;
            *separator = tried;
        }
    }
    if (best == FIT_NONE || best == FIT_ONE_COLUMN)
        *separator = sl_has_extension(request->path, "tsv") ? '\t' : ',';
    return true;
}

static void add_warnings(const scan *read)
{
    const sl_field_request *const request = read->request;
    const sl_csv_headings *const top = &read->top;
    const size_t line = top->row.start.line;
    if (top->has_titles)
        sl_add_input_warning(request, "is read from line %zu; what stands above is taken as a title", line);
    if (top->other_heading_line)
        sl_add_input_warning(request, "has '%s' on lines %zu and %zu; the first is taken as the heading",
                             request->field, line, top->other_heading_line);
    if (read->text_quote_line)
        sl_add_input_warning(request, "has a quote on line %zu that is taken as part of the value",
                             read->text_quote_line);
    if (read->dialect.is_padded)
        sl_add_input_warning(request,
                             "has a space after each separator of its headings, so spaces around its values "
                             "are removed, unless they are within quotes");
    else if (read->rows > 0 && read->spaced == read->rows)
        sl_add_input_warning(request, "has a space at the start of every value, which is kept");
    g_auto(sl_csv_reader) reader = sl_csv_reader_at(top->row.start, read->dialect);
    if (top->is_numbered && top->column < top->row.filled_width && sl_csv_next_row(&reader))
        sl_add_input_warning(
            request,
            "has %s on line %zu, which is taken as a value; if it is a heading, give --field "
            "that name rather than a number",
            sl_quoted_excerpt(sl_csv_cell(&reader, top->column)), line);
}

bool sl_read_csv_field(const sl_field_request *request, sl_field_values *values, GError **error)
{
    sl_csv_position start = {request->text, 1};
    sl_csv_dialect dialect = {0};
    /* A first line such as "sep=;" names the separator, as it does for spreadsheets. */
    if (g_str_has_prefix(start.rest.data, "sep=") && strcspn(start.rest.data, "\r\n") == strlen("sep=;")) {
        dialect.separator = sl_take_line(&start.rest).data[strlen("sep=")];
        start.line++;
    } else if (!choose_separator(request, start, &dialect.separator, error)) {
        return false;
    }
    if (!choose_quoting(request, start, &dialect, error))
        return false;
    g_auto(scan) read = scan_in_dialect(request, start, dialect, SIZE_MAX, values);
    if (read.error) {
        g_propagate_error(error, g_steal_pointer(&read.error));
        return false;
    }
    add_warnings(&read);
    return true;
}
