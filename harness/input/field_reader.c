/* Helpers for the CSV and JSON Lines readers: splitting lines, collecting values and wording messages. */
#include "input/field.h"

#include "base/error.h"
#include "base/names.h"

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

sl_bytes sl_trimmed(sl_bytes text)
{
    while (text.len > 0 && (text.data[0] == ' ' || text.data[0] == '\t'))
        text = sl_bytes_of(text.data + 1, text.len - 1);
    while (text.len > 0 && (text.data[text.len - 1] == ' ' || text.data[text.len - 1] == '\t'))
        text.len--;
    return text;
}

void sl_add_value(sl_field_values *values, sl_bytes value, size_t line)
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

bool sl_has_too_many_values(const sl_field_values *values)
{
    return values->count > SL_MOST_LINES;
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

const char *sl_excerpt(const char *text)
{
    g_autofree char *start = g_strndup(text, LONGEST_EXCERPT);
    g_autofree char *valid = g_utf8_make_valid(start, -1);
    for (char *at = valid; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    g_autofree char *quoted = g_strdup_printf("'%s%s'", valid, text[strlen(start)] ? "..." : "");
    return g_intern_string(quoted);
}

void sl_add_input_warning(const sl_field_request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    sl_names_add(request->warnings, text);
}

bool sl_refuse_unknown_field(const sl_field_request *request, const char *where, const GPtrArray *names,
                             GError **error)
{
    g_autoptr(GString) list = g_string_new(names->len ? NULL : "none");
    for (guint i = 0; i < MIN(names->len, MOST_LISTED_FIELDS); i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", sl_excerpt(names->pdata[i]));
    return sl_refuse(error, "'%s' has no field '%s'; %s: %s%s", request->path, request->field, where,
                     list->str, names->len > MOST_LISTED_FIELDS ? " and more" : "");
}
