/* Where the table of a CSV or TSV file starts, below any titles, and which of its columns was asked for. */
#ifndef SL_INPUT_CSV_TOP_H
#define SL_INPUT_CSV_TOP_H

#include "input/csv_rows.h"

/* How many rows are read to find the headings, and to try a separator. */
enum { SL_CSV_TRIAL_ROWS = 100 };

typedef struct sl_csv_top {
    sl_csv_row row; /* the headings, or for a numbered field the first values */
    bool has_titles;
    bool has_column, is_numbered;
    size_t column;     /* from 0 */
    size_t rival_line; /* of a later row that has the name too and could be the headings, or 0 */
} sl_csv_top;

/* Refuses a field that is unknown or ambiguous. `top` then still describes the likeliest row. */
bool sl_find_csv_top(const sl_field_request *request, sl_csv_place start, sl_csv_dialect dialect,
                     sl_csv_top *top, GError **error);

#endif
