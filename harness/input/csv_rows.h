/* The rows of CSV or TSV, each with the line on which it starts. */
#ifndef SL_INPUT_CSV_ROWS_H
#define SL_INPUT_CSV_ROWS_H

#include <csv.h>

#include "input/field_reader.h"

typedef struct sl_csv_dialect {
    char separator;
    bool quotes_are_text;
    bool is_padded; /* spaces around a bare cell are no part of it */
} sl_csv_dialect;

typedef struct sl_csv_place {
    sl_bytes rest; /* to the end of the file */
    size_t line;
} sl_csv_place;

/* The worst use of quotes in a row. A cell that misuses them is read as it stands, up to a separator. */
typedef enum sl_csv_quotes {
    SL_QUOTES_SOUND,
    SL_QUOTES_STRAY, /* in a bare cell, as in: 24" monitor */
    SL_QUOTES_BROKEN /* never closed, or not doubled within a quoted cell */
} sl_csv_quotes;

typedef struct sl_csv_row {
    sl_csv_place start;
    size_t width;        /* how many cells it has */
    size_t filled;       /* how many are not blank */
    size_t filled_width; /* up to the last of those */
    size_t spaced;       /* how many separators are followed by a space */
    bool follows_blank;  /* a blank row stands directly above it */
    sl_csv_quotes quotes;
} sl_csv_row;

typedef struct sl_csv_reader {
    sl_csv_dialect dialect;
    sl_csv_place next;
    sl_csv_row row;
    GString *cells; /* of that row, each followed by a NUL */
    size_t blank_rows;
    struct csv_parser parser;
} sl_csv_reader;

sl_csv_reader sl_csv_reader_at(sl_csv_place start, sl_csv_dialect dialect);
void sl_csv_reader_clear(sl_csv_reader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_csv_reader, sl_csv_reader_clear)

/* Reads the next row that is not blank. False at the end of the file. */
bool sl_csv_next_row(sl_csv_reader *reader);

/* From 0. Empty beyond the row's end. */
const char *sl_csv_cell(const sl_csv_reader *reader, size_t column);

/* Whether `row` has the columns of `top`, apart from blank cells at the end of either. */
bool sl_csv_row_fits(const sl_csv_row *row, const sl_csv_row *top);

#endif
