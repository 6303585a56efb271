#include "base/text.h"

const char *sl_skip_byte_order_mark(const char *text)
{
    while (strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    return text;
}

bool sl_starts_like_utf16(const char *text)
{
    return strncmp(text, "\xff\xfe", 2) == 0 || strncmp(text, "\xfe\xff", 2) == 0;
}

char *sl_plain_spaces(char *text)
{
    for (char *at = text; *at; at++)
        if (at[0] == '\xc2' && at[1] == '\xa0')
            at[0] = at[1] = ' ';
    return text;
}

char *sl_shell_word(const char *text)
{
    return g_regex_match_simple("^[-A-Za-z0-9_./,=:+]+\\z", text, G_REGEX_RAW, 0) ? g_strdup(text)
                                                                                  : g_shell_quote(text);
}

char *sl_shell_words(const GPtrArray *words)
{
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++) {
        g_autofree char *word = sl_shell_word(words->pdata[i]);
        g_string_append_printf(text, "%s%s", i ? " " : "", word);
    }
    return g_string_free(text, FALSE);
}
