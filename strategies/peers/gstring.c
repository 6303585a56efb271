/* GLib's GString, which takes two blocks and aborts when memory runs out.
 *
 *   handle --> | str | len | allocated_len |
 *                 |
 *                 +--> | bytes ... | \0 | spare room, up to a power of two |
 *
 * GLib has no ordering for it, and g_string_equal reads a byte at a time, so comparisons keep the
 * inlined defaults. */
#include <stdio.h>

#include <glib.h>

#include <strlab/strategy.h>

struct sl_str {
    GString *text;
};

SL_INLINE sl_bytes gstring_view(const sl_str *s)
{
    return sl_bytes_of(s->text->str, s->text->len);
}

SL_INLINE sl_status gstring_init(sl_str *s, sl_bytes from)
{
    if (SL_UNLIKELY(from.len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    s->text = g_string_new_len(from.data, (gssize)from.len);
    return SL_OK;
}

SL_INLINE sl_status gstring_copy(sl_str *s, const sl_str *from)
{
    return gstring_init(s, gstring_view(from));
}

SL_INLINE void gstring_drop(sl_str *s)
{
    g_string_free(s->text, TRUE);
}

SL_INLINE sl_status gstring_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    if (SL_UNLIKELY(s->text->len - removed + inserted.len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    /* Overwriting first shifts the rest only once, but only insertion may read from the string itself. */
    size_t common = MIN(removed, inserted.len);
    if (sl_points_into(inserted.data, gstring_view(s)))
        common = 0;
    if (common > 0)
        g_string_overwrite_len(s->text, at, inserted.data, (gssize)common);
    if (inserted.len > common)
        g_string_insert_len(s->text, (gssize)(at + removed), inserted.data + common,
                            (gssize)(inserted.len - common));
    if (removed > common)
        g_string_erase(s->text, (gssize)(at + common), (gssize)(removed - common));
    return SL_OK;
}

SL_INLINE size_t gstring_length(const sl_str *s)
{
    return s->text->len;
}

SL_INLINE size_t gstring_capacity(const sl_str *s)
{
    return s->text->allocated_len - 1;
}

/* GLib has no call for this, but truncating keeps the block. */
SL_INLINE sl_status gstring_reserve(sl_str *s, size_t capacity)
{
    if (capacity > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    const size_t len = s->text->len;
    if (capacity > gstring_capacity(s))
        g_string_truncate(g_string_set_size(s->text, capacity), len);
    return SL_OK;
}

SL_INLINE sl_status gstring_append(sl_str *s, sl_bytes tail)
{
    if (tail.len == 1)
        g_string_append_c(s->text, tail.data[0]);
    else if (SL_LIKELY(s->text->len + tail.len <= SL_MAX_LENGTH))
        g_string_append_len(s->text, tail.data, (gssize)tail.len);
    else
        return SL_TOO_LONG;
    return SL_OK;
}

SL_INLINE sl_status gstring_set_byte(sl_str *s, size_t at, char byte)
{
    s->text->str[at] = byte;
    return SL_OK;
}

SL_INLINE sl_status gstring_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += parts[i]->text->len;
        if (SL_UNLIKELY(total > SL_MAX_LENGTH))
            return SL_TOO_LONG;
    }
    s->text = g_string_sized_new(total);
    for (size_t i = 0; i < count; i++)
        g_string_append_len(s->text, parts[i]->text->str, (gssize)parts[i]->text->len);
    return SL_OK;
}

SL_INLINE sl_status gstring_from_cstr(sl_str *s, const char *text)
{
    s->text = g_string_new(text);
    return SL_OK;
}

SL_INLINE sl_status gstring_to_cstr(sl_cstr *out, const sl_str *from)
{
    *out = (sl_cstr){from->text->str, NULL};
    return SL_OK;
}

static void gstring_describe_library(char *text, size_t size)
{
    snprintf(text, size, "GLib %u.%u.%u", glib_major_version, glib_minor_version, glib_micro_version);
}

SL_STRATEGY(.name = "gstring", .summary = "GLib's GString", .init = gstring_init, .copy = gstring_copy,
            .drop = gstring_drop, .view = gstring_view, .splice = gstring_splice, .length = gstring_length,
            .capacity = gstring_capacity, .reserve = gstring_reserve, .append = gstring_append,
            .set_byte = gstring_set_byte, .concat = gstring_concat, .from_cstr = gstring_from_cstr,
            .to_cstr = gstring_to_cstr, .flags = SL_ABORTS_ON_NO_MEMORY,
            .describe_library = gstring_describe_library,
            .layout = "only a pointer, to a block that points to the text");
