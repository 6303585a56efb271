/* Extracts the field that --field names from a file of records, with the CSV or the JSON Lines reader. */
#include "input/field.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

bool sl_has_record_file_extension(const char *path)
{
    return sl_has_extension(path, "csv|tsv|jsonl|ndjson");
}

/* Recognises JSON by the file's extension or its first bytes, since standard input has no name. A CSV file
 * that starts with [id] or {GUID} is not taken for JSON. */
static bool is_json(const sl_field_request *request)
{
    g_autofree char *start = g_strndup(request->text.data + strspn(request->text.data, " \t\r\n"), 256);
    return sl_has_extension(request->path, "jsonl?|ndjson") ||
           g_regex_match_simple("^(\\{\\s*[\"}]|\\[\\s*[\"{[])", start, G_REGEX_RAW, 0);
}

GBytes *sl_read_field(GBytes *raw, const char *path, const char *field, GPtrArray *warnings,
                      sl_left_out *left_out, GError **error)
{
    guint64 number = 0;
    g_ascii_string_to_unsigned(field, 10, 1, G_MAXUINT, &number, NULL);
    const sl_field_request request = {path, sl_without_byte_order_mark(sl_contents_of(raw)), field, number,
                                      warnings};
    g_autoptr(GString) packed = g_string_new(NULL);
    sl_field_values values = {.packed = packed};
    if (!sl_check_is_text(request.text, path, error) ||
        (sl_is_blank(request.text) && !sl_refuse(error, "the input '%s' is empty", path)) ||
        !(is_json(&request) ? sl_read_json_field : sl_read_csv_field)(&request, &values, error))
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
