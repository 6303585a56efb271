/* Extracts the field that --field names from a file of records. This file chooses between the CSV reader and
 * the JSON Lines reader, and has what both need to split lines, collect values and word messages. */
#include "input/field.h"

#include "base/error.h"
#include "base/text.h"

enum { LONGEST_EXCERPT = 60, MOST_LISTED_FIELDS = 200 };

bool sl_has_extension(const char *path, const char *extensions)
{
    g_autofree char *pattern = g_strdup_printf("\\.(%s)(\\.gz)?$", extensions);
    return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool sl_is_blank(sl_bytes text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!g_ascii_isspace(text.data[i]))
            return false;
    return true;
}

void sl_add_field_value(sl_field_values *values, sl_bytes value, size_t line)
{
    if (sl_is_blank(value)) {
        if (values->left_out.empty_values++ == 0)
            values->first_empty_line = line;
        return;
    }
    const size_t start = values->packed->len;
    uint32_t len = 0;
    g_string_set_size(values->packed, start + sizeof len + value.len);
    char *const bytes = values->packed->str + start + sizeof len;
    for (size_t i = 0; i < value.len; i++)
        if (value.data[i] == '\r')
            bytes[len++] = '\n';
        else if (value.data[i] != '\n' || i == 0 || value.data[i - 1] != '\r')
            bytes[len++] = value.data[i];
    const uint32_t stored = GUINT32_TO_LE(len);
    memcpy(values->packed->str + start, &stored, sizeof stored);
    g_string_truncate(values->packed, start + sizeof len + len);
    values->count++;
}

sl_bytes sl_take_line(sl_bytes *rest)
{
    const char *const start = rest->data;
    size_t len = strcspn(start, "\r\n");
    len += start[len] == '\r';
    len += start[len] == '\n';
    *rest = sl_bytes_of(start + len, rest->len - len);
    return sl_bytes_of(start, len);
}

const char *sl_quoted_excerpt(const char *text)
{
    g_autofree char *start = g_strndup(text, LONGEST_EXCERPT);
    g_autofree char *printable = sl_printable(start);
    return sl_intern_printf("'%s%s'", printable, text[strlen(start)] ? "..." : "");
}

bool sl_refuse_unknown_field(const sl_field_request *request, const char *where, const GPtrArray *names,
                             GError **error)
{
    g_autoptr(GString) list = g_string_new(names->len ? NULL : "none");
    for (guint i = 0; i < MIN(names->len, MOST_LISTED_FIELDS); i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", sl_quoted_excerpt(names->pdata[i]));
    return sl_refuse(error, "'%s' has no field '%s'; %s: %s%s", request->path, request->field, where,
                     list->str, names->len > MOST_LISTED_FIELDS ? " and more" : "");
}

/* Recognises JSON by the file's extension or its first bytes, since standard input has no name. A CSV file
 * that starts with [id] or {GUID} is not taken for JSON. */
static bool looks_like_json(const sl_field_request *request)
{
    g_autofree char *start = g_strndup(request->text.data + strspn(request->text.data, " \t\r\n"), 256);
    return sl_has_extension(request->path, "jsonl?|ndjson") ||
           sl_matches_regex("^(\\{\\s*[\"}]|\\[\\s*[\"{[])", start);
}

GBytes *sl_read_field(GBytes *raw, const char *path, const char *field, GPtrArray *warnings,
                      sl_left_out *left_out, GError **error)
{
    guint64 number = 0;
    g_ascii_string_to_unsigned(field, 10, 1, G_MAXUINT, &number, NULL);
    const sl_field_request request = {path, sl_without_byte_order_mark(sl_gbytes_contents(raw)), field,
                                      number, warnings};
    g_autoptr(GString) packed = g_string_new(NULL);
    sl_field_values values = {.packed = packed};
    if (!sl_check_is_text(request.text, path, error) ||
        (sl_is_blank(request.text) && !sl_refuse(error, "the input '%s' is empty", path)) ||
        !(looks_like_json(&request) ? sl_read_json_field : sl_read_csv_field)(&request, &values, error))
        return NULL;
    if (values.count == 0) {
        sl_refuse(error, "the field '%s' of '%s' is empty: no record has a value for it", field, path);
        return NULL;
    }
    *left_out = values.left_out;
    if (left_out->empty_values > 0)
        sl_add_input_warning(
            &request, "has no value for '%s' in %zu of %zu records, first on line %zu; they are left out",
            field, left_out->empty_values, left_out->empty_values + values.count, values.first_empty_line);
    return g_string_free_to_bytes(g_steal_pointer(&packed));
}
