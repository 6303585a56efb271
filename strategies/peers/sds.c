/* Redis's simple dynamic strings, as hiredis ships them.
 *
 *                           handle
 *                             v
 *   | length | capacity | type | bytes ... | \0 |      the header is 1 to 17 bytes, by length
 *
 * sds has no splice and no equality, and sdscmp is a call around memcmp, so comparisons keep the
 * inlined defaults. It does not check sizes for overflow, so this file does. */
#include <hiredis/hiredis.h>
#include <hiredis/sds.h>

#include <strlab/strategy.h>

#include "loaded_file.h"

struct sl_str {
    sds text;
};

/* sds reports a failed allocation with NULL, and leaves the old string valid. */
SL_INLINE sl_status sds_peer_set(sl_str *s, sds text)
{
    if (SL_UNLIKELY(!text))
        return SL_NO_MEMORY;
    s->text = text;
    return SL_OK;
}

SL_INLINE sl_status sds_peer_init(sl_str *s, sl_bytes from)
{
    return from.len > SL_MAX_LENGTH ? SL_TOO_LONG : sds_peer_set(s, sdsnewlen(from.data, from.len));
}

SL_INLINE sl_status sds_peer_copy(sl_str *s, const sl_str *from)
{
    return sds_peer_set(s, sdsdup(from->text));
}

SL_INLINE void sds_peer_drop(sl_str *s)
{
    sdsfree(s->text);
}

SL_INLINE size_t sds_peer_length(const sl_str *s)
{
    return sdslen(s->text);
}

SL_INLINE sl_bytes sds_peer_view(const sl_str *s)
{
    return sl_bytes_of(s->text, sdslen(s->text));
}

SL_INLINE size_t sds_peer_capacity(const sl_str *s)
{
    return sdsalloc(s->text);
}

SL_INLINE sl_status sds_peer_reserve(sl_str *s, size_t capacity)
{
    if (capacity <= sdsalloc(s->text))
        return SL_OK;
    if (capacity > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    return sds_peer_set(s, sdsMakeRoomFor(s->text, capacity - sdslen(s->text)));
}

/* `inserted` lies outside the string. */
SL_INLINE sl_status sds_peer_edit(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t old_len = sdslen(s->text), len = old_len - removed + inserted.len;
    if (SL_UNLIKELY(len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    const sl_status status = sds_peer_reserve(s, len);
    if (SL_UNLIKELY(status != SL_OK))
        return status;
    sl_splice_in_place(s->text, old_len, at, removed, inserted);
    sdssetlen(s->text, len);
    s->text[len] = '\0';
    return SL_OK;
}

/* Copies the inserted bytes rather than the string, which so keeps its room. */
SL_SLOW_PATH sl_status sds_peer_edit_from_itself(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    sds copy = sdsnewlen(inserted.data, inserted.len);
    if (!copy)
        return SL_NO_MEMORY;
    const sl_status status = sds_peer_edit(s, at, removed, sl_bytes_of(copy, inserted.len));
    sdsfree(copy);
    return status;
}

SL_INLINE sl_status sds_peer_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    if (SL_UNLIKELY(sl_points_into(inserted.data, sds_peer_view(s))))
        return sds_peer_edit_from_itself(s, at, removed, inserted);
    return sds_peer_edit(s, at, removed, inserted);
}

/* As sdscatlen, which would read freed memory if it moved a string that `tail` points into. */
SL_INLINE sl_status sds_peer_append(sl_str *s, sl_bytes tail)
{
    const sl_bytes old = sds_peer_view(s);
    if (SL_UNLIKELY(tail.len > sdsavail(s->text))) {
        const bool inside = sl_points_into(tail.data, old);
        const size_t offset = (uintptr_t)tail.data - (uintptr_t)old.data;
        const sl_status status = sds_peer_reserve(s, old.len + tail.len);
        if (status != SL_OK)
            return status;
        if (inside)
            tail.data = s->text + offset;
    }
    sds text = s->text;
    sl_copy_bytes(text + old.len, tail.data, tail.len);
    sdssetlen(text, old.len + tail.len);
    text[old.len + tail.len] = '\0';
    return SL_OK;
}

SL_INLINE sl_status sds_peer_set_byte(sl_str *s, size_t at, char byte)
{
    s->text[at] = byte;
    return SL_OK;
}

/* One block of the exact size: sdsMakeRoomFor would allocate a second, twice as large. */
SL_INLINE sl_status sds_peer_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += sdslen(parts[i]->text);
        if (SL_UNLIKELY(total > SL_MAX_LENGTH))
            return SL_TOO_LONG;
    }
    sds text = sdsnewlen(NULL, total);
    for (size_t i = 0, at = 0; text && i < count; i++) {
        const sl_bytes part = sds_peer_view(parts[i]);
        sl_copy_bytes(text + at, part.data, part.len);
        at += part.len;
    }
    return sds_peer_set(s, text);
}

SL_INLINE sl_status sds_peer_from_cstr(sl_str *s, const char *text)
{
    return sds_peer_set(s, sdsnew(text));
}

SL_INLINE sl_status sds_peer_to_cstr(sl_cstr *out, const sl_str *from)
{
    *out = (sl_cstr){from->text, NULL};
    return SL_OK;
}

static void sds_peer_describe_library(char *text, size_t size)
{
    describe_loaded_file(
        text, size, "hiredis " SL_TEXT(HIREDIS_MAJOR) "." SL_TEXT(HIREDIS_MINOR) "." SL_TEXT(HIREDIS_PATCH),
        (uintptr_t)sdsnewlen);
}

SL_STRATEGY(.name = "sds", .summary = "Redis's simple dynamic strings, from hiredis", .init = sds_peer_init,
            .copy = sds_peer_copy, .drop = sds_peer_drop, .view = sds_peer_view, .splice = sds_peer_splice,
            .length = sds_peer_length, .capacity = sds_peer_capacity, .reserve = sds_peer_reserve,
            .append = sds_peer_append, .set_byte = sds_peer_set_byte, .concat = sds_peer_concat,
            .from_cstr = sds_peer_from_cstr, .to_cstr = sds_peer_to_cstr,
            .describe_library = sds_peer_describe_library,
            .layout = "only a pointer, to text that follows a short header");
