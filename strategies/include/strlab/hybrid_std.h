/* The std form of the hybrid string. The last byte of the handle, the tag, gives the tier:
 *
 *     capacity      0         8               15
 *     15           | the bytes, then zeros   | 15 - len |
 *     16 to 254    | pointer | len           | capacity | ---> | the bytes | NUL | spare |
 *     any more     | pointer | len           | 0xff     | --------------.
 *                                                                       v
 *                                                          | capacity | the bytes | NUL | spare |
 *
 * A full inline string's tag is thus its terminator.
 *
 * std::string hands out a `char &` even to a caller that only reads, and any number of threads may do so at
 * once. So this form cannot tell when its bytes are written. That is why, unlike the plain form, it
 * never shares a block or keeps the first bytes in the handle.
 *
 * Each function keeps the contract of the slot of its name in strategy.h. */
#ifndef STRLAB_HYBRID_STD_H
#define STRLAB_HYBRID_STD_H

#include <strlab/hybrid_handle.h>

enum { SL_HYBRID_LONG = 0xff };

/* The bytes before the data of a block with this capacity, or with this tag. */
SL_API size_t sl_hybrid_header_size(size_t capacity)
{
    return capacity < SL_HYBRID_LONG ? 0 : sizeof(uint64_t);
}

SL_API size_t sl_hybrid_block_size(size_t capacity)
{
    return sl_hybrid_header_size(capacity) + capacity + SL_TERMINATOR;
}

/* These four mean nothing for an inline string. */
SL_API char *sl_hybrid_heap_data(const sl_hybrid *s)
{
    return (char *)s->words[0];
}

SL_API size_t sl_hybrid_heap_len(const sl_hybrid *s)
{
    return s->words[SL_HYBRID_LAST] << 8 >> 8;
}

SL_API char *sl_hybrid_heap_block(const sl_hybrid *s)
{
    return sl_hybrid_heap_data(s) - sl_hybrid_header_size(sl_hybrid_tag(s));
}

SL_API size_t sl_hybrid_heap_capacity(const sl_hybrid *s)
{
    return sl_hybrid_tag(s) < SL_HYBRID_LONG ? sl_hybrid_tag(s) : sl_load64(sl_hybrid_heap_block(s));
}

SL_API sl_bytes sl_hybrid_view(const sl_hybrid *s)
{
    return sl_hybrid_is_inline(s) ? sl_bytes_of(s->bytes, SL_HYBRID_INLINE - sl_hybrid_tag(s))
                                  : sl_bytes_of(sl_hybrid_heap_data(s), sl_hybrid_heap_len(s));
}

SL_API size_t sl_hybrid_length(const sl_hybrid *s)
{
    return sl_hybrid_view(s).len;
}

SL_API const char *sl_hybrid_c_str(const sl_hybrid *s)
{
    return sl_hybrid_view(s).data;
}

SL_API size_t sl_hybrid_capacity(const sl_hybrid *s)
{
    return sl_hybrid_is_inline(s) ? SL_HYBRID_INLINE : sl_hybrid_heap_capacity(s);
}

SL_API sl_status sl_hybrid_expose(sl_hybrid *s)
{
    (void)s;
    return SL_OK;
}

/* Leaves the text alone. `len` is within the capacity. It may not shorten an inline string, whose
 * terminator is not written because its spare bytes are zero already. */
SL_API void sl_hybrid_set_length(sl_hybrid *s, size_t len)
{
    if (sl_hybrid_is_inline(s)) {
        s->bytes[SL_HYBRID_INLINE] = (char)(SL_HYBRID_INLINE - len);
        return;
    }
    s->words[SL_HYBRID_LAST] = len | (uint64_t)sl_hybrid_tag(s) << 56;
    sl_terminate(sl_hybrid_heap_data(s), len);
}

/* Gives a string a new or resized block, and returns the place of its bytes. */
SL_API char *sl_hybrid_adopt(sl_hybrid *s, char *block, size_t len, uint64_t capacity)
{
    const bool is_long = capacity >= SL_HYBRID_LONG;
    char *const data = block + sl_hybrid_header_size(capacity);
    if (is_long)
        __builtin_memcpy(block, &capacity, sizeof capacity);
    s->words[0] = (uintptr_t)data;
    s->words[SL_HYBRID_LAST] = len | (is_long ? (uint64_t)SL_HYBRID_LONG : capacity) << 56;
    sl_terminate(data, len);
    return data;
}

/* Makes a string and returns where the caller must write its bytes, or NULL. */
SL_API char *sl_hybrid_allocate(sl_hybrid *s, size_t len, size_t capacity)
{
    if (capacity <= SL_HYBRID_INLINE)
        return sl_hybrid_make_inline(s, SL_HYBRID_INLINE - len);
    char *const block = (char *)sl_allocate(sl_hybrid_block_size(capacity));
    return block ? sl_hybrid_adopt(s, block, len, capacity) : NULL;
}

SL_API sl_status sl_hybrid_init(sl_hybrid *s, sl_bytes from)
{
    if (from.len > SL_HYBRID_INLINE) {
        char *const data = sl_hybrid_allocate(s, from.len, from.len);
        if (data)
            sl_copy_bytes(data, from.data, from.len);
        return data ? SL_OK : SL_NO_MEMORY;
    }
    sl_load_padded(s->words, SL_HYBRID_WORDS, from);
    sl_retag_padded(s->words, SL_HYBRID_WORDS, from.len, SL_HYBRID_INLINE - from.len);
    return SL_OK;
}

SL_API sl_status sl_hybrid_copy(sl_hybrid *s, const sl_hybrid *from)
{
    if (!sl_hybrid_is_inline(from))
        return sl_hybrid_init(s, sl_hybrid_view(from));
    sl_note_copied(sl_hybrid_length(from));
    *s = *from;
    return SL_OK;
}

SL_API void sl_hybrid_drop(sl_hybrid *s)
{
    if (!sl_hybrid_is_inline(s))
        sl_deallocate(sl_hybrid_heap_block(s), sl_hybrid_block_size(sl_hybrid_heap_capacity(s)));
}

/* Writes an edit's result beside the old bytes, which `inserted` may point into. */
SL_API sl_status sl_hybrid_rebuild(sl_hybrid *s, size_t at, size_t removed, sl_bytes inserted,
                                   size_t capacity)
{
    sl_hybrid rebuilt = {{{0}}};
    char *const data = sl_hybrid_allocate(&rebuilt, sl_hybrid_length(s) - removed + inserted.len, capacity);
    if (!data)
        return SL_NO_MEMORY;
    sl_splice_into(data, sl_hybrid_view(s), at, removed, inserted);
    sl_hybrid_drop(s);
    *s = rebuilt;
    return SL_OK;
}

/* realloc serves only within a tier, since the bytes of a long string start later in its block. */
SL_API sl_status sl_hybrid_grow(sl_hybrid *s, size_t capacity)
{
    const size_t len = sl_hybrid_length(s), header = sl_hybrid_header_size(capacity);
    if (sl_hybrid_is_inline(s) || header != sl_hybrid_header_size(sl_hybrid_tag(s)))
        return sl_hybrid_rebuild(s, len, 0, sl_bytes_of("", 0), capacity);
    char *const block =
        (char *)sl_reallocate(sl_hybrid_heap_block(s), sl_hybrid_block_size(sl_hybrid_heap_capacity(s)),
                              sl_hybrid_block_size(capacity));
    if (!block)
        return SL_NO_MEMORY;
    sl_hybrid_adopt(s, block, len, capacity);
    return SL_OK;
}

SL_API sl_status sl_hybrid_reserve(sl_hybrid *s, size_t capacity)
{
    const size_t room = sl_hybrid_capacity(s);
    if (capacity > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    if (capacity <= room)
        return SL_OK;
    return sl_hybrid_grow(s, sl_hybrid_is_inline(s) ? capacity : sl_reserved_capacity(room, capacity));
}

SL_API_SLOW_PATH sl_status sl_hybrid_splice(sl_hybrid *s, size_t at, size_t removed, sl_bytes inserted)
{
    const sl_bytes old = sl_hybrid_view(s);
    const size_t len = old.len - removed + inserted.len, room = sl_hybrid_capacity(s);
    if (len > room) {
        const size_t capacity = sl_hybrid_grown_capacity(sl_hybrid_is_inline(s) ? 0 : room, len,
                                                         SL_TERMINATOR + sl_hybrid_header_size(len));
        if (sl_hybrid_is_inline(s) || sl_comes_from(inserted, old))
            return sl_hybrid_rebuild(s, at, removed, inserted, capacity);
        if (sl_hybrid_grow(s, capacity) != SL_OK)
            return SL_NO_MEMORY;
    } else if (sl_hybrid_is_inline(s)) {
        return sl_hybrid_rebuild(s, at, removed, inserted, room);
    }
    sl_splice_within(sl_hybrid_heap_data(s), old.len, at, removed, inserted);
    sl_hybrid_set_length(s, len);
    return SL_OK;
}

SL_API sl_status sl_hybrid_append(sl_hybrid *s, sl_bytes tail)
{
    if (sl_hybrid_is_inline(s)) {
        const size_t spare = sl_hybrid_tag(s), len = SL_HYBRID_INLINE - spare;
        if (SL_UNLIKELY(tail.len > spare))
            return sl_hybrid_splice(s, len, 0, tail);
        s->bytes[SL_HYBRID_INLINE] = (char)(spare - tail.len);
        sl_copy_bytes(s->bytes + len, tail.data, tail.len);
        return SL_OK;
    }
    const size_t len = sl_hybrid_heap_len(s);
    if (SL_UNLIKELY(tail.len > sl_hybrid_heap_capacity(s) - len))
        return sl_hybrid_splice(s, len, 0, tail);
    s->words[SL_HYBRID_LAST] += tail.len;
    sl_terminate(sl_put_bytes(sl_hybrid_heap_data(s) + len, tail), 0);
    return SL_OK;
}

/* Out of line, so that a caller with room to spare need not put the byte in memory. */
SL_API_SLOW_PATH sl_status sl_hybrid_grow_and_push_back(sl_hybrid *s, char byte)
{
    return sl_hybrid_splice(s, sl_hybrid_length(s), 0, sl_bytes_of(&byte, 1));
}

SL_API sl_status sl_hybrid_push_back(sl_hybrid *s, char byte)
{
    const size_t tag = sl_hybrid_tag(s);
    if (!sl_hybrid_is_inline(s)) {
        const size_t len = sl_hybrid_heap_len(s);
        /* The tag is never above the capacity, so the block is read only for a string of 255 bytes or more.
         */
        if (len >= tag && SL_UNLIKELY(len == sl_hybrid_heap_capacity(s)))
            return sl_hybrid_grow_and_push_back(s, byte);
        s->words[SL_HYBRID_LAST]++;
        sl_put_last_byte(sl_hybrid_heap_data(s) + len, byte);
        return SL_OK;
    }
    if (SL_UNLIKELY(tag == 0))
        return sl_hybrid_grow_and_push_back(s, byte);
    s->bytes[SL_HYBRID_INLINE] = (char)(tag - 1);
    s->bytes[SL_HYBRID_INLINE - tag] = byte;
    return SL_OK;
}

SL_API sl_status sl_hybrid_set_byte(sl_hybrid *s, size_t at, char byte)
{
    ((char *)sl_hybrid_c_str(s))[at] = byte;
    return SL_OK;
}

/* A block is always larger than the inline capacity, so its first 16 bytes may be read. */
SL_API sl_status sl_hybrid_slice(sl_hybrid *s, const sl_hybrid *from, size_t at, size_t len)
{
    if (len >= 16)
        return sl_hybrid_init(s, sl_bytes_of(sl_hybrid_c_str(from) + at, len));
    sl_load_padded_part(s->words, SL_HYBRID_WORDS, sl_hybrid_view(from), at, len);
    sl_retag_padded(s->words, SL_HYBRID_WORDS, len, SL_HYBRID_INLINE - len);
    return SL_OK;
}

SL_API sl_status sl_hybrid_concat(sl_hybrid *s, const sl_hybrid *const *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        if ((len += sl_hybrid_length(parts[i])) > SL_MAX_LENGTH)
            return SL_TOO_LONG;
    char *to = sl_hybrid_allocate(s, len, len);
    if (!to)
        return SL_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        to = sl_put_bytes(to, sl_hybrid_view(parts[i]));
    return SL_OK;
}

/* In a scan `b` stays the same while `a` is inline or not. So the length of `a` is read in both ways, and no
 * common branch depends on which is right. */
SL_API bool sl_hybrid_equal(const sl_hybrid *a, const sl_hybrid *b)
{
    const size_t len = sl_hybrid_length(b);
    if (SL_LIKELY(sl_hybrid_heap_len(a) != len && sl_hybrid_tag(a) != SL_HYBRID_INLINE - len))
        return false;
    return sl_hybrid_both_inline(a, b) ? sl_equal_padded(a->words, b->words, SL_HYBRID_WORDS)
                                       : sl_equal_bytes(sl_hybrid_view(a), sl_hybrid_view(b));
}

SL_API int sl_hybrid_compare(const sl_hybrid *a, const sl_hybrid *b)
{
    return sl_hybrid_both_inline(a, b) ? sl_compare_inline(a->words, b->words, SL_HYBRID_WORDS)
                                       : sl_compare_bytes(sl_hybrid_view(a), sl_hybrid_view(b));
}

SL_API uint64_t sl_hybrid_hash(const sl_hybrid *s)
{
    const sl_bytes bytes = sl_hybrid_view(s);
    return sl_hybrid_is_inline(s) && bytes.len < 16 ? sl_hybrid_hash_words(s, bytes.len)
                                                    : sl_hash_bytes(bytes);
}

SL_API sl_status sl_hybrid_truncate(sl_hybrid *s, size_t len)
{
    if (sl_hybrid_is_inline(s)) {
        const sl_hybrid old = *s;
        return sl_hybrid_slice(s, &old, 0, len);
    }
    sl_hybrid_set_length(s, len);
    return SL_OK;
}

SL_API sl_status sl_hybrid_assign(sl_hybrid *s, const sl_hybrid *from)
{
    if (s == from)
        return SL_OK;
    return sl_hybrid_both_inline(s, from) ? sl_hybrid_copy(s, from)
                                          : sl_hybrid_splice(s, 0, sl_hybrid_length(s), sl_hybrid_view(from));
}

#endif
