#include "input/field.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "input/field_reader.h"

bool sl_is_named_like_records(const char *path)
{
    return sl_has_extension(path, "csv|tsv|jsonl|ndjson");
}

/* By its start, since standard input has no name. A heading such as [id], or a {GUID}, does not match. */
static bool is_json(const sl_field_request *request)
{
    g_autofree char *start = g_strndup(request->text.data + strspn(request->text.data, " \t\r\n"), 256);
    return sl_has_extension(request->path, "jsonl?|ndjson") ||
           g_regex_match_simple("^(\\{\\s*[\"}]|\\[\\s*[\"{[])", start, G_REGEX_RAW, 0);
}

static bool check_is_text(const sl_field_request *request, GError **error)
{
    const bool has_nul = strlen(request->text.data) < request->text.len;
    if (!has_nul && !sl_starts_like_utf16(request->text.data))
        return !sl_is_blank(request->text) || sl_refuse(error, "the input '%s' is empty", request->path);
    size_t line = 1;
    for (const char *at = request->text.data; *at; at++)
        line += *at == '\n';
    return sl_refuse(error, "%s:%zu: this is UTF-16 or binary data, not text with fields; save it as UTF-8",
                     request->path, line);
}

GBytes *sl_read_field(GBytes *raw, const char *path, const char *field, GPtrArray *doubts,
                      sl_left_out *left_out, GError **error)
{
    const char *const whole = g_bytes_get_data(raw, NULL), *const start = sl_skip_byte_order_mark(whole);
    guint64 number = 0;
    g_ascii_string_to_unsigned(field, 10, 1, G_MAXUINT, &number, NULL);
    const sl_field_request request = {
        path, sl_bytes_of(start, g_bytes_get_size(raw) - (size_t)(start - whole)), field, number, doubts};
    g_autoptr(GString) packed = g_string_new(NULL);
    sl_field_values values = {.packed = packed};
    if (!check_is_text(&request, error) ||
        !(is_json(&request) ? sl_read_json_field : sl_read_csv_field)(&request, &values, error))
        return NULL;
    if (values.count == 0) {
        sl_refuse(error, "the field '%s' of '%s' is empty: no record has a value for it", field, path);
        return NULL;
    }
    *left_out = values.left_out;
    if (left_out->empty_values > 0)
        sl_add_doubt(
            &request, "has no value for '%s' in %zu of %zu records, first on line %zu; they are left out",
            field, left_out->empty_values, left_out->empty_values + values.count, values.first_empty_line);
    return g_string_free_to_bytes(g_steal_pointer(&packed));
}
