#include "program/text_difference.h"

#include "os/shell.h"

enum { QUOTED_BEFORE = 20 };

static const char *expected_text(const sl_text_comparison *comparison, size_t *len)
{
    const char *const text = g_bytes_get_data(comparison->expected, len);
    return text ? text : "";
}

static size_t common_length(const char *one, const char *other, size_t len)
{
    if (memcmp(one, other, len) == 0)
        return len;
    size_t common = 0;
    while (one[common] == other[common])
        common++;
    return common;
}

void sl_compare_piece(sl_text_comparison *comparison, const char *bytes, size_t len)
{
    size_t size = 0, equal = 0;
    const char *const expected = expected_text(comparison, &size);
    if (comparison->other_bytes == 0)
        equal = common_length(expected + comparison->equal_bytes, bytes,
                              MIN(len, size - comparison->equal_bytes));
    comparison->equal_bytes += equal;
    const size_t kept = MIN(len - equal, SL_QUOTED_BYTES - comparison->other_bytes);
    memcpy(comparison->other + comparison->other_bytes, bytes + equal, kept);
    comparison->other_bytes += kept;
}

static char *quote(const char *before, size_t before_len, const char *after, size_t after_len)
{
    if (before_len + after_len == 0)
        return g_strdup("nothing");
    g_autoptr(GString) text = g_string_new_len(before, (gssize)before_len);
    g_string_append_len(text, after, (gssize)MIN(after_len, SL_QUOTED_BYTES - before_len));
    for (size_t i = 0; i < text->len; i++)
        if (!text->str[i])
            text->str[i] = ' ';
    g_autofree char *line = sl_quotable_line(text->str);
    return g_strdup_printf("'%s'", line);
}

char *sl_describe_text_difference(const sl_text_comparison *comparison)
{
    size_t size = 0, line = 1, line_start = 0;
    const char *const expected = expected_text(comparison, &size);
    const size_t at = comparison->equal_bytes;
    if (at == size && comparison->other_bytes == 0)
        return NULL;
    for (const char *end; (end = memchr(expected + line_start, '\n', at - line_start)); line++)
        line_start = (size_t)(end - expected) + 1;
    const size_t before = MIN(at - line_start, QUOTED_BEFORE);
    g_autofree char *is = quote(expected + at - before, before, comparison->other, comparison->other_bytes);
    g_autofree char *was = quote(expected + at - before, before, expected + at, size - at);
    return g_strdup_printf("line %zu has %s, not %s", line, is, was);
}
