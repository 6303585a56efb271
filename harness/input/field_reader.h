/* What the readers of CSV and of JSON Lines share. */
#ifndef SL_INPUT_FIELD_READER_H
#define SL_INPUT_FIELD_READER_H

#include <stdbool.h>

#include <glib.h>

#include "input/text.h"

typedef struct sl_field_request {
    const char *path;
    sl_bytes text; /* without a byte-order mark, and with no NUL but the one that follows it */
    const char *field;
    size_t number; /* the field as a number from 1, or 0 if it is none */
    GPtrArray *doubts;
} sl_field_request;

typedef struct sl_field_values {
    GString *packed;
    size_t count;
    sl_left_out left_out;
    size_t first_empty_line; /* of the first record that has no value */
} sl_field_values;

/* Line breaks within the value become LF. */
void sl_add_value(sl_field_values *values, sl_bytes value, size_t line);

/* Over the limit, so that the text will be refused and the rest need not be read. */
bool sl_has_too_many_values(const sl_field_values *values);

/* Takes the first line from `*rest`, with its CR, LF or CRLF. */
sl_bytes sl_take_line(sl_bytes *rest);

bool sl_is_blank(sl_bytes text);

/* Without the spaces and tabs at either end. */
sl_bytes sl_trimmed(sl_bytes text);

/* One of `extensions`, which | separates, with or without .gz. */
bool sl_has_extension(const char *path, const char *extensions);

/* The start of `text` in quotes, fit for a message. Interned. */
const char *sl_excerpt(const char *text);

G_GNUC_PRINTF(2, 3) void sl_add_doubt(const sl_field_request *request, const char *format, ...);

/* Refuses the request, and lists `names`, which may be empty. `where` says where they were found. */
bool sl_refuse_unknown_field(const sl_field_request *request, const char *where, const GPtrArray *names,
                             GError **error);

bool sl_read_csv_field(const sl_field_request *request, sl_field_values *values, GError **error);
bool sl_read_json_field(const sl_field_request *request, sl_field_values *values, GError **error);

#endif
