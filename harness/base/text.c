/* Distinguishes text from binary data, cleans text up, quotes words for a shell, and interns strings. */
#include "base/text.h"

#include "base/error.h"

sl_bytes sl_gbytes_contents(GBytes *bytes)
{
    const size_t size = g_bytes_get_size(bytes);
    return sl_bytes_of(size ? g_bytes_get_data(bytes, NULL) : "", size);
}

static bool starts_with(sl_bytes text, const char *prefix)
{
    return text.len >= strlen(prefix) && memcmp(text.data, prefix, strlen(prefix)) == 0;
}

bool sl_is_binary(sl_bytes contents, size_t nuls_allowed)
{
    if (starts_with(contents, "\xff\xfe") || starts_with(contents, "\xfe\xff"))
        return true;
    if (!memchr(contents.data, '\0', contents.len))
        return false;
    /* Validation stops at each NUL and at each invalid byte. */
    const char *at = contents.data, *const end = at + contents.len;
    for (size_t nuls = 0; !g_utf8_validate_len(at, (size_t)(end - at), &at); at++)
        if (*at != '\0' || ++nuls > nuls_allowed)
            return true;
    return false;
}

bool sl_check_is_text(sl_bytes contents, const char *name, GError **error)
{
    if (!sl_is_binary(contents, 0))
        return true;
    size_t line = 1;
    for (size_t i = 0; i < contents.len && contents.data[i] != '\0'; i++)
        line += contents.data[i] == '\n';
    return sl_refuse(error, "%s:%zu: this is not UTF-8 text, but UTF-16 or binary data; save it as UTF-8",
                     name, line);
}

sl_bytes sl_without_byte_order_mark(sl_bytes text)
{
    while (starts_with(text, "\xef\xbb\xbf"))
        text = sl_bytes_of(text.data + 3, text.len - 3);
    return text;
}

char *sl_replace_no_break_spaces(char *text)
{
    for (char *at = text; *at; at++)
        if (at[0] == '\xc2' && at[1] == '\xa0')
            at[0] = at[1] = ' ';
    return text;
}

char *sl_quote_shell_word(const char *text)
{
    return sl_matches_regex("^[-A-Za-z0-9_./,=:+]+\\z", text) ? g_strdup(text) : g_shell_quote(text);
}

char *sl_quote_shell_words(const GPtrArray *words)
{
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word = sl_quote_shell_word(words->pdata[i]);
        g_string_append_printf(text, "%s%s", i ? " " : "", word);
    }
    return g_string_free(text, FALSE);
}

const char *sl_intern_and_free(char *text)
{
    const char *const interned = g_intern_string(text);
    g_free(text);
    return interned;
}

const char *sl_intern_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return sl_intern_and_free(text);
}

char *sl_printable(const char *text)
{
    char *const valid = g_utf8_make_valid(text, -1);
    for (char *at = valid, *next; *at; at = next) {
        next = g_utf8_next_char(at);
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            memset(at, ' ', (size_t)(next - at));
    }
    return valid;
}
