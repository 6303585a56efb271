/* Reads CSV and TSV files row by row (csv_reader.c), and finds the row of headings (csv_headings.c). */
#ifndef SL_INPUT_CSV_READER_H
#define SL_INPUT_CSV_READER_H

#include <csv.h>

#include "input/field.h"

typedef struct sl_csv_dialect {
    char separator;
    bool quotes_are_text;
    bool is_padded; /* spaces around an unquoted cell are removed */
} sl_csv_dialect;

typedef struct sl_csv_position {
    sl_bytes rest; /* the text from this position to the end of the file */
    size_t line;
} sl_csv_position;

/* How a row uses quotes, from best to worst. A cell that misuses them is read literally, up to the next
 * separator. */
typedef enum sl_csv_quotes {
    SL_QUOTES_VALID,
    SL_QUOTES_STRAY, /* a quote in an unquoted cell, as in: 24" monitor */
    SL_QUOTES_BROKEN /* a quote that is never closed, or is not doubled within a quoted cell */
} sl_csv_quotes;

typedef struct sl_csv_row {
    sl_csv_position start;
    size_t width;        /* how many cells it has */
    size_t filled;       /* how many of its cells are not blank */
    size_t filled_width; /* its width without the blank cells at its end */
    size_t spaced;       /* how many separators are followed by a space */
    bool follows_blank;  /* a blank row stands directly above it */
    sl_csv_quotes quotes;
} sl_csv_row;

typedef struct sl_csv_reader {
    sl_csv_dialect dialect;
    sl_csv_position next;
    sl_csv_row row;
    GString *cells; /* the decoded cells of `row`, each followed by a NUL */
    size_t blank_rows;
    struct csv_parser parser;
} sl_csv_reader;

sl_csv_reader sl_csv_reader_at(sl_csv_position start, sl_csv_dialect dialect);
void sl_csv_reader_clear(sl_csv_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_csv_reader, sl_csv_reader_clear)

/* Reads the next row that is not blank. Returns false at the end of the file. */
bool sl_csv_next_row(sl_csv_reader *reader);

/* Returns a cell of the current row, counting from 0. A column past the row's end gives "". */
const char *sl_csv_cell(const sl_csv_reader *reader, size_t column);

/* Returns whether `row` has as many columns as `top`, ignoring blank cells at the end of either. */
bool sl_csv_row_fits(const sl_csv_row *row, const sl_csv_row *top);

/* This many rows at the start of a file are examined to find the headings and the separator. */
enum { SL_CSV_SAMPLE_ROWS = 100 };

/* Where the table starts, and which of its columns the user asked for. */
typedef struct sl_csv_headings {
    sl_csv_row row;            /* the row of headings, or the first row of values if `is_numbered` */
    bool has_titles;           /* other rows stand above it */
    bool has_column;           /* the requested field was found */
    bool is_numbered;          /* it was requested by number, so the table has no headings */
    size_t column;             /* the field's column, counting from 0 */
    size_t other_heading_line; /* the line of a later row that could equally be the headings, or 0 */
} sl_csv_headings;

/* Finds the headings and the requested column. If the field is unknown or ambiguous it sets an error, and
 * `top` then describes the row most likely to be the headings. */
bool sl_find_csv_headings(const sl_field_request *request, sl_csv_position start, sl_csv_dialect dialect,
                          sl_csv_headings *top, GError **error);

#endif
