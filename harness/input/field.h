/* Extracts the field that --field names from a file: a column of CSV or TSV, or a member of JSON Lines. */
#ifndef SL_INPUT_FIELD_H
#define SL_INPUT_FIELD_H

#include "base/names.h"
#include "base/text.h"
#include "input/text.h"

/* Returns whether `path` ends in one of `extensions`, such as "csv|tsv", with or without .gz. */
bool sl_has_extension(const char *path, const char *extensions);

/* Returns the field's values in the form SL_TEXT_VALUES, which is the same however the file was saved. `raw`
 * is the file's contents, followed by a NUL. Warnings are added to `warnings` as interned strings. */
GBytes *sl_read_field(GBytes *raw, const char *path, const char *field, GPtrArray *warnings,
                      sl_left_out *left_out, GError **error);

/* The rest of this header is shared by the CSV reader and the JSON Lines reader. */

typedef struct sl_field_request {
    const char *path;
    sl_bytes text; /* the file without its byte-order mark; a NUL follows it, and none is in it */
    const char *field;
    size_t number; /* `field` as a column number from 1, or 0 if it is not a number */
    GPtrArray *warnings;
} sl_field_request;

typedef struct sl_field_values {
    GString *packed; /* the values so far, in the form SL_TEXT_VALUES */
    size_t count;    /* reading stops once this is over SL_MOST_LINES */
    sl_left_out left_out;
    size_t first_empty_line; /* the line of the first record that has no value */
} sl_field_values;

/* Appends a value, turning its line breaks into LF. A blank value is only counted as left out. */
void sl_add_field_value(sl_field_values *values, sl_bytes value, size_t line);

/* Removes and returns the first line of `*rest`, including its CR, LF or CRLF. */
sl_bytes sl_take_line(sl_bytes *rest);

bool sl_is_blank(sl_bytes text);

/* Returns the start of `text`, quoted and printable, for a message. The result is interned. */
const char *sl_quoted_excerpt(const char *text);

#define sl_add_input_warning(request, ...) sl_names_add((request)->warnings, sl_intern_printf(__VA_ARGS__))

/* Sets the error "'PATH' has no field 'FIELD'; WHERE: NAMES", which lists the fields that do exist. */
bool sl_refuse_unknown_field(const sl_field_request *request, const char *where, const GPtrArray *names,
                             GError **error);

bool sl_read_csv_field(const sl_field_request *request, sl_field_values *values, GError **error);
bool sl_read_json_field(const sl_field_request *request, sl_field_values *values, GError **error);

#endif
