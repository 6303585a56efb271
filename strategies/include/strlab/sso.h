/* Small-string optimisation: short strings live in the handle, and longer ones are copied eagerly.
 *
 *     inline    | up to 23 bytes, then zeros                      | len  |
 *     heap      | data            | len             | capacity    | 0x80 |
 *               0                 8                 16            23
 *
 * The last byte, the tag, tells the two apart. The zeros let inline strings be compared and hashed as whole
 * words. In the std form (see form.h) an inline tag is 23 - len, which is a full string's terminator.
 *
 * SL_SSO_INLINE sets another inline capacity, from 15 to 127; the handle is never below 24 bytes.
 * Each function keeps the contract of the slot of its name in strategy.h. */
#ifndef STRLAB_SSO_H
#define STRLAB_SSO_H

#include <strlab/form.h>

#ifndef SL_SSO_INLINE
#define SL_SSO_INLINE 23
#endif

enum {
    SL_SSO_WORDS = SL_SSO_INLINE < 24 ? 3 : SL_SSO_INLINE / 8 + 1,
    SL_SSO_TAG = 8 * SL_SSO_WORDS - 1,
    SL_SSO_ON_HEAP = 0x80
};
static_assert(SL_SSO_INLINE < SL_SSO_ON_HEAP,
              "SL_SSO_INLINE must be at most 127, to fit below the top bit of the tag");
static_assert(SL_SSO_INLINE >= 15,
              "SL_SSO_INLINE must be at least 15, since short slices are kept as two words");

typedef struct sl_sso_heap {
    char *data;
    size_t len;
} sl_sso_heap;

typedef struct sl_sso {
    union {
        char bytes[8 * SL_SSO_WORDS];
        uint64_t words[SL_SSO_WORDS]; /* the last holds the tag, and on the heap the capacity */
        sl_sso_heap heap;
    };
} sl_sso;

SL_API size_t sl_sso_tag(const sl_sso *s)
{
    return (unsigned char)s->bytes[SL_SSO_TAG];
}

SL_API size_t sl_sso_tag_for(size_t inline_len)
{
    return SL_STD_FORM ? SL_SSO_INLINE - inline_len : inline_len;
}

/* Above the inline capacity for a string on the heap. */
SL_API size_t sl_sso_inline_len(const sl_sso *s)
{
    return SL_STD_FORM ? SL_SSO_INLINE - sl_sso_tag(s) : sl_sso_tag(s);
}

/* The two tests agree. The first also shows the compiler that an inline length cannot wrap. */
SL_API bool sl_sso_on_heap(const sl_sso *s)
{
    return SL_STD_FORM ? sl_sso_tag(s) > SL_SSO_INLINE : sl_sso_tag(s) >= SL_SSO_ON_HEAP;
}

SL_API sl_bytes sl_sso_view(const sl_sso *s)
{
    return sl_sso_on_heap(s) ? sl_bytes_of(s->heap.data, s->heap.len)
                             : sl_bytes_of(s->bytes, sl_sso_inline_len(s));
}

SL_API size_t sl_sso_length(const sl_sso *s)
{
    return sl_sso_view(s).len;
}

SL_API size_t sl_sso_capacity(const sl_sso *s)
{
    return sl_sso_on_heap(s) ? s->words[SL_SSO_WORDS - 1] << 8 >> 8 : SL_SSO_INLINE;
}

SL_API void sl_sso_set_heap(sl_sso *s, char *data, size_t len, size_t capacity)
{
    s->heap.data = data;
    s->heap.len = len;
    s->words[SL_SSO_WORDS - 1] = capacity | (uint64_t)SL_SSO_ON_HEAP << 56;
}

/* Makes a string and returns where the caller must write its bytes, or NULL. */
SL_API char *sl_sso_allocate(sl_sso *s, size_t len, size_t capacity)
{
    if (capacity <= SL_SSO_INLINE) {
        __builtin_memset(s->words, 0, sizeof s->words - 8);
        s->words[SL_SSO_WORDS - 1] = (uint64_t)sl_sso_tag_for(len) << 56;
        return s->bytes;
    }
    char *const data = (char *)sl_allocate(capacity + SL_TERMINATOR);
    if (data) {
        sl_sso_set_heap(s, data, len, capacity);
        sl_terminate(data, len);
    }
    return data;
}

SL_API sl_status sl_sso_init(sl_sso *s, sl_bytes from)
{
    if (from.len <= SL_SSO_INLINE) {
        sl_load_padded(s->words, SL_SSO_WORDS, from);
        sl_retag_padded(s->words, SL_SSO_WORDS, from.len, sl_sso_tag_for(from.len));
        return SL_OK;
    }
    char *const data = sl_sso_allocate(s, from.len, from.len);
    if (!data)
        return SL_NO_MEMORY;
    sl_copy_bytes(data, from.data, from.len);
    return SL_OK;
}

SL_API sl_status sl_sso_copy(sl_sso *s, const sl_sso *from)
{
    if (sl_sso_on_heap(from))
        return sl_sso_init(s, sl_sso_view(from));
    *s = *from;
    sl_note_copied(sl_sso_inline_len(s));
    return SL_OK;
}

SL_API void sl_sso_drop(sl_sso *s)
{
    if (sl_sso_on_heap(s))
        sl_deallocate(s->heap.data, sl_sso_capacity(s) + SL_TERMINATOR);
}

/* Writes an edit's result beside the old bytes, which `inserted` may point into. */
SL_API sl_status sl_sso_rebuild(sl_sso *s, size_t at, size_t removed, sl_bytes inserted, size_t capacity)
{
    const sl_bytes old = sl_sso_view(s);
    sl_sso rebuilt;
    char *const data = sl_sso_allocate(&rebuilt, old.len - removed + inserted.len, capacity);
    if (!data)
        return SL_NO_MEMORY;
    sl_splice_into(data, old, at, removed, inserted);
    sl_sso_drop(s);
    *s = rebuilt;
    return SL_OK;
}

SL_API sl_status sl_sso_reserve(sl_sso *s, size_t capacity)
{
    if (capacity <= sl_sso_capacity(s))
        return SL_OK;
    if (capacity > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    if (!sl_sso_on_heap(s))
        return sl_sso_rebuild(s, sl_sso_inline_len(s), 0, sl_bytes_of("", 0), capacity);
    capacity = sl_reserved_capacity(sl_sso_capacity(s), capacity);
    char *const data =
        (char *)sl_reallocate(s->heap.data, sl_sso_capacity(s) + SL_TERMINATOR, capacity + SL_TERMINATOR);
    if (!data)
        return SL_NO_MEMORY;
    sl_sso_set_heap(s, data, s->heap.len, capacity);
    return SL_OK;
}

SL_API_SLOW_PATH sl_status sl_sso_splice(sl_sso *s, size_t at, size_t removed, sl_bytes inserted)
{
    const sl_bytes old = sl_sso_view(s);
    const size_t len = old.len - removed + inserted.len, room = sl_sso_capacity(s);
    const size_t capacity = len > room ? sl_grown_capacity(room, len, SL_TERMINATOR) : room;
    if (!sl_sso_on_heap(s) || (len > room && sl_comes_from(inserted, old)))
        return sl_sso_rebuild(s, at, removed, inserted, capacity);
    const sl_status status = sl_sso_reserve(s, capacity);
    if (status != SL_OK)
        return status;
    sl_splice_within(s->heap.data, old.len, at, removed, inserted);
    s->heap.len = len;
    sl_terminate(s->heap.data, len);
    return SL_OK;
}

SL_API sl_status sl_sso_append(sl_sso *s, sl_bytes tail)
{
    const size_t len = sl_sso_view(s).len;
    if (SL_UNLIKELY(tail.len > sl_sso_capacity(s) - len))
        return sl_sso_splice(s, len, 0, tail);
    char *data = s->bytes;
    if (sl_sso_on_heap(s)) {
        data = s->heap.data;
        s->heap.len = len + tail.len;
    } else {
        s->bytes[SL_SSO_TAG] = (char)sl_sso_tag_for(len + tail.len);
    }
    sl_copy_bytes(data + len, tail.data, tail.len);
    sl_terminate(data, len + tail.len);
    return SL_OK;
}

SL_API sl_status sl_sso_set_byte(sl_sso *s, size_t at, char byte)
{
    (sl_sso_on_heap(s) ? s->heap.data : s->bytes)[at] = byte;
    return SL_OK;
}

/* A block is always larger than the inline capacity, so its first 16 bytes may be read. */
SL_API sl_status sl_sso_slice(sl_sso *s, const sl_sso *from, size_t at, size_t len)
{
    const sl_bytes whole = sl_sso_view(from);
    if (len >= 16)
        return sl_sso_init(s, sl_bytes_of(whole.data + at, len));
    sl_load_padded_part(s->words, SL_SSO_WORDS, whole, at, len);
    sl_retag_padded(s->words, SL_SSO_WORDS, len, sl_sso_tag_for(len));
    return SL_OK;
}

SL_API sl_status sl_sso_concat(sl_sso *s, const sl_sso *const *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count && len <= SL_MAX_LENGTH; i++)
        len += sl_sso_view(parts[i]).len;
    if (len > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    char *to = sl_sso_allocate(s, len, len);
    if (!to)
        return SL_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        to = sl_put_bytes(to, sl_sso_view(parts[i]));
    return SL_OK;
}

SL_API bool sl_sso_both_inline(const sl_sso *a, const sl_sso *b)
{
    return (sl_sso_tag(a) | sl_sso_tag(b)) < SL_SSO_ON_HEAP;
}

/* In a scan `b` stays the same while `a` is inline or not, so no common branch depends on which `a` is. */
SL_API bool sl_sso_equal(const sl_sso *a, const sl_sso *b)
{
    if (sl_sso_on_heap(b)) {
        if (a->heap.len != b->heap.len && sl_sso_inline_len(a) != b->heap.len)
            return false;
    } else if (SL_LIKELY(a->heap.len != sl_sso_inline_len(b)) || !sl_sso_on_heap(a)) {
        return sl_equal_padded(a->words, b->words, SL_SSO_WORDS);
    }
    return sl_equal_bytes(sl_sso_view(a), sl_sso_view(b));
}

SL_API int sl_sso_compare(const sl_sso *a, const sl_sso *b)
{
    if (sl_sso_both_inline(a, b))
        return sl_compare_inline(a->words, b->words, SL_SSO_WORDS);
    return sl_compare_bytes(sl_sso_view(a), sl_sso_view(b));
}

SL_API uint64_t sl_sso_hash(const sl_sso *s)
{
    if (sl_sso_inline_len(s) > 16)
        return sl_hash_bytes(sl_sso_view(s));
    const sl_words words = {s->words[0], s->words[1]};
    return sl_hash_step(sl_sso_inline_len(s), words);
}

#if SL_STD_FORM
SL_API const char *sl_sso_c_str(const sl_sso *s)
{
    return sl_sso_view(s).data;
}

SL_API sl_status sl_sso_expose(sl_sso *s)
{
    (void)s;
    return SL_OK;
}

/* Writes no byte but the terminator. `len` is within the capacity, and may not shorten an inline string. */
SL_API void sl_sso_set_length(sl_sso *s, size_t len)
{
    if (sl_sso_on_heap(s)) {
        s->heap.len = len;
        sl_terminate(s->heap.data, len);
    } else {
        s->bytes[SL_SSO_TAG] = (char)sl_sso_tag_for(len);
    }
}

/* Out of line, so that a caller with room to spare need not put the byte in memory. */
SL_API_SLOW_PATH sl_status sl_sso_grow_and_push_back(sl_sso *s, char byte)
{
    return sl_sso_splice(s, sl_sso_length(s), 0, sl_bytes_of(&byte, 1));
}

SL_API sl_status sl_sso_push_back(sl_sso *s, char byte)
{
    const size_t spare = sl_sso_tag(s);
    if (sl_sso_on_heap(s)) {
        const sl_sso_heap heap = s->heap;
        if (SL_UNLIKELY(heap.len == sl_sso_capacity(s)))
            return sl_sso_grow_and_push_back(s, byte);
        s->heap.len = heap.len + 1;
        sl_put_last_byte(heap.data + heap.len, byte);
        return SL_OK;
    }
    if (SL_UNLIKELY(spare == 0))
        return sl_sso_grow_and_push_back(s, byte);
    s->bytes[SL_SSO_TAG] = (char)(spare - 1);
    s->bytes[SL_SSO_INLINE - spare] = byte;
    return SL_OK;
}

SL_API sl_status sl_sso_truncate(sl_sso *s, size_t len)
{
    if (!sl_sso_on_heap(s)) {
        const sl_sso old = *s;
        return sl_sso_slice(s, &old, 0, len);
    }
    sl_sso_set_length(s, len);
    return SL_OK;
}

SL_API sl_status sl_sso_assign(sl_sso *s, const sl_sso *from)
{
    if (s == from)
        return SL_OK;
    if (sl_sso_both_inline(s, from))
        return sl_sso_copy(s, from);
    return sl_sso_splice(s, 0, sl_sso_view(s).len, sl_sso_view(from));
}
#endif

#endif
