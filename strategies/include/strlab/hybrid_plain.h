/* The plain form of the hybrid string: inline when short, copied eagerly when medium, and shared when long.
 *
 *                0               8                     15
 *     up to 15   | the bytes, then zeros               | len        |
 *     up to 127  | first 8 bytes | pointer             | len        | ---> | the bytes |
 *     any length | first 8 bytes | pointer             | 0x80 + len | ---> a block of hybrid_block.h
 *
 * The first word always holds the first bytes, and the last byte always holds the low seven bits of the
 * length. So most comparisons end without a branch on the tier.
 * A medium string has no header and needs no atomics: copying it costs less than counting it would.
 *
 * hybrid_tiers.h reads and writes the handle. This file has the operations, each of which keeps the contract
 * of the slot of its name in strategy.h. */
#ifndef STRLAB_HYBRID_PLAIN_H
#define STRLAB_HYBRID_PLAIN_H

#include <strlab/hybrid_tiers.h>

/* Makes a string and returns where the caller must write its bytes, or NULL. Unless it is inline, the caller
 * must then keep its prefix. Only a block can have `capacity` beyond `len`. */
SL_API char *sl_hybrid_allocate(sl_hybrid *s, size_t len, size_t capacity)
{
    if (capacity <= SL_HYBRID_INLINE)
        return sl_hybrid_make_inline(s, len);
    if (len == capacity && len < SL_HYBRID_EAGER_BELOW) {
        char *const data = (char *)sl_allocate(sl_hybrid_medium_room(len));
        if (data)
            sl_hybrid_point_at(s, data, len);
        return data;
    }
    sl_block *const block = sl_block_new(len, capacity);
    if (!block)
        return NULL;
    sl_hybrid_point_at_block(s, block);
    return sl_block_start(block);
}

SL_API sl_status sl_hybrid_init(sl_hybrid *s, sl_bytes from)
{
    if (from.len <= SL_HYBRID_INLINE) {
        sl_load_padded(s->words, SL_HYBRID_WORDS, from);
        return SL_OK;
    }
    char *const data = sl_hybrid_allocate(s, from.len, from.len);
    if (!data)
        return SL_NO_MEMORY;
    sl_hybrid_keep_prefix(s, from);
    sl_copy_bytes(data, from.data, from.len);
    return SL_OK;
}

SL_API sl_status sl_hybrid_copy(sl_hybrid *s, const sl_hybrid *from)
{
    if (sl_hybrid_is_inline(from))
        sl_note_copied(sl_hybrid_short_len(from));
    else if (sl_hybrid_is_counted(from))
        SL_BLOCK_ADD_OWNER(&sl_hybrid_block(from)->owners);
    else
        return sl_hybrid_init(s, sl_hybrid_view(from));
    *s = *from;
    return SL_OK;
}

SL_API void sl_hybrid_drop(sl_hybrid *s)
{
    if (sl_hybrid_is_inline(s))
        return;
    if (sl_hybrid_is_counted(s))
        sl_block_drop(sl_hybrid_block(s));
    else
        sl_deallocate(sl_hybrid_pointer(s), sl_hybrid_medium_room(sl_hybrid_short_len(s)));
}

/* Writes an edit's result beside the old bytes, which `inserted` may point into. */
SL_API sl_status sl_hybrid_rebuild(sl_hybrid *s, size_t at, size_t removed, sl_bytes inserted,
                                   size_t capacity)
{
    const sl_bytes old = sl_hybrid_view(s);
    const size_t len = old.len - removed + inserted.len;
    sl_hybrid rebuilt = {{{0}}};
    char *const data = sl_hybrid_allocate(&rebuilt, len, capacity);
    if (!data)
        return SL_NO_MEMORY;
    sl_splice_into(data, old, at, removed, inserted);
    if (capacity > SL_HYBRID_INLINE)
        sl_hybrid_keep_prefix(&rebuilt, sl_bytes_of(data, len));
    sl_hybrid_drop(s);
    *s = rebuilt;
    return SL_OK;
}

SL_API sl_status sl_hybrid_reserve(sl_hybrid *s, size_t capacity)
{
    if (capacity > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    const size_t len = sl_hybrid_view(s).len;
    const bool shared = sl_hybrid_is_counted(s) && !sl_hybrid_has_writable_block(s);
    if (capacity <= (shared ? len : sl_hybrid_capacity(s)))
        return SL_OK;
    if (!sl_hybrid_has_writable_block(s))
        return sl_hybrid_rebuild(s, len, 0, sl_bytes_of("", 0), capacity);
    const sl_block *const block =
        sl_block_resize(sl_hybrid_block(s), sl_block_room_before(sl_hybrid_block(s)) + capacity);
    if (!block)
        return SL_NO_MEMORY;
    sl_hybrid_follow_block(s, block);
    return SL_OK;
}

SL_API_SLOW_PATH sl_status sl_hybrid_splice(sl_hybrid *s, size_t at, size_t removed, sl_bytes inserted)
{
    const sl_bytes old = sl_hybrid_view(s);
    const size_t len = old.len - removed + inserted.len;
    const bool from_itself = sl_comes_from(inserted, old);
    if (sl_hybrid_has_writable_block(s) && !from_itself) {
        const sl_block *const block = sl_block_splice(sl_hybrid_block(s), at, removed, inserted);
        if (!block)
            return SL_NO_MEMORY;
        sl_hybrid_follow_block(s, block);
        return SL_OK;
    }
    if (sl_hybrid_has_writable_block(s)) {
        const size_t room = sl_block_capacity(sl_hybrid_block(s)); /* it may have been reserved */
        return sl_hybrid_rebuild(s, at, removed, inserted,
                                 len > room ? sl_block_grown_capacity(room, len) : room);
    }
    const bool outgrows = !sl_hybrid_is_inline(s) && len > sl_hybrid_capacity(s);
    if (!sl_hybrid_fits_medium_room(s, len) || from_itself)
        return sl_hybrid_rebuild(s, at, removed, inserted,
                                 outgrows ? sl_block_grown_capacity(old.len, len) : len);
    char *const data = sl_hybrid_pointer(s);
    sl_splice_in_place(data, old.len, at, removed, inserted);
    sl_hybrid_keep_prefix(s, sl_bytes_of(data, len));
    sl_hybrid_set_medium_len(s, len);
    return SL_OK;
}

SL_API sl_status sl_hybrid_append(sl_hybrid *s, sl_bytes tail)
{
    if (SL_LIKELY(sl_hybrid_is_counted(s))) {
        sl_block *const block = sl_hybrid_block_apart_from_tag(s);
        const size_t len = block->len;
        if (SL_UNLIKELY(!sl_block_can_append(block, tail.len)))
            return sl_hybrid_splice(s, len, 0, tail);
        block->len = len + tail.len;
        s->bytes[SL_HYBRID_INLINE] = (char)((len + tail.len) | SL_HYBRID_COUNTED);
        sl_copy_bytes(block->data + len, tail.data, tail.len);
        if (SL_UNLIKELY(len < 8))
            sl_hybrid_follow_block(s, block);
        return SL_OK;
    }
    const size_t len = sl_hybrid_short_len(s);
    if (SL_UNLIKELY(tail.len > sl_hybrid_capacity(s) - len))
        return sl_hybrid_splice(s, len, 0, tail);
    if (sl_hybrid_is_inline(s)) {
        s->bytes[SL_HYBRID_INLINE] = (char)(len + tail.len);
        sl_copy_bytes(s->bytes + len, tail.data, tail.len);
    } else {
        char *const data = sl_hybrid_pointer(s);
        sl_hybrid_set_medium_len(s, len + tail.len);
        sl_copy_bytes(data + len, tail.data, tail.len);
        sl_hybrid_follow_tail(s);
    }
    return SL_OK;
}

SL_API sl_status sl_hybrid_unshare(sl_hybrid *s)
{
    if (sl_hybrid_is_counted(s) && !sl_hybrid_has_writable_block(s)) {
        sl_hybrid own = {{{0}}};
        if (sl_hybrid_init(&own, sl_hybrid_view(s)) != SL_OK)
            return SL_NO_MEMORY;
        sl_hybrid_drop(s);
        *s = own;
    }
    return SL_OK;
}

SL_API sl_status sl_hybrid_set_byte(sl_hybrid *s, size_t at, char byte)
{
    if (sl_hybrid_unshare(s) != SL_OK)
        return SL_NO_MEMORY;
    ((char *)sl_hybrid_view(s).data)[at] = byte;
    if (at < 8)
        s->bytes[at] = byte;
    sl_hybrid_follow_tail(s);
    return SL_OK;
}

SL_API sl_status sl_hybrid_slice(sl_hybrid *s, const sl_hybrid *from, size_t at, size_t len)
{
    if (len < 16 && !sl_hybrid_is_counted(from)) {
        sl_load_padded_part(s->words, SL_HYBRID_WORDS, sl_hybrid_view(from), at, len);
        return SL_OK;
    }
    if (len < SL_HYBRID_EAGER_BELOW || !sl_block_can_share(sl_hybrid_block(from), len))
        return sl_hybrid_init(s, sl_bytes_of(sl_hybrid_view(from).data + at, len));
    const sl_block *const slice = sl_block_new_slice(sl_hybrid_block(from), at, len);
    if (!slice)
        return SL_NO_MEMORY;
    sl_hybrid_keep_prefix(s, sl_bytes_of(slice->data, slice->len));
    sl_hybrid_point_at_block(s, slice);
    return SL_OK;
}

SL_API sl_status sl_hybrid_concat(sl_hybrid *s, const sl_hybrid *const *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count && len <= SL_MAX_LENGTH; i++)
        len += sl_hybrid_view(parts[i]).len;
    if (len > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    if (len >= SL_HYBRID_EAGER_BELOW) {
        size_t first = 0;
        while (sl_hybrid_view(parts[first]).len == 0)
            first++;
        if (sl_hybrid_view(parts[first]).len == len)
            return sl_hybrid_copy(s, parts[first]);
    }
    char *const data = sl_hybrid_allocate(s, len, len);
    if (!data)
        return SL_NO_MEMORY;
    char *to = data;
    for (size_t i = 0; i < count; i++)
        to = sl_put_bytes(to, sl_hybrid_view(parts[i]));
    if (len > SL_HYBRID_INLINE)
        sl_hybrid_keep_prefix(s, sl_bytes_of(data, len));
    return SL_OK;
}

/* The bits of the first word that are the string's first bytes, whatever its tier. */
#define SL_HYBRID_PREFIX_BITS                               \
    (SL_HYBRID_PREFIX == SL_HYBRID_FIRST_BYTES ? UINT64_MAX \
     : SL_HYBRID_PREFIX == SL_HYBRID_BOTH_ENDS ? UINT32_MAX \
                                               : 0)

SL_API bool sl_hybrid_prefixes_differ(const sl_hybrid *a, const sl_hybrid *b)
{
    return ((a->words[0] ^ b->words[0]) & SL_HYBRID_PREFIX_BITS) != 0;
}

/* Whether both are inline or medium. */
SL_API bool sl_hybrid_both_short(const sl_hybrid *a, const sl_hybrid *b)
{
    return (sl_hybrid_tag(a) | sl_hybrid_tag(b)) < SL_HYBRID_COUNTED;
}

/* Misses only lengths that differ by a multiple of 128. */
SL_API bool sl_hybrid_lengths_differ(const sl_hybrid *a, const sl_hybrid *b)
{
    return (sl_hybrid_tag(a) ^ sl_hybrid_tag(b)) % SL_HYBRID_COUNTED != 0;
}

/* The length comes first, since keys such as paths share their first bytes. */
SL_API bool sl_hybrid_equal(const sl_hybrid *a, const sl_hybrid *b)
{
    if (SL_LIKELY(sl_hybrid_lengths_differ(a, b)) || sl_hybrid_prefixes_differ(a, b))
        return false;
    if (sl_hybrid_both_inline(a, b))
        return sl_equal_padded(a->words, b->words, SL_HYBRID_WORDS);
    if (SL_HYBRID_PREFIX > SL_HYBRID_FIRST_BYTES && sl_hybrid_both_short(a, b) && a->words[0] != b->words[0])
        return false;
    return sl_equal_bytes(sl_hybrid_view(a), sl_hybrid_view(b));
}

SL_API int sl_hybrid_compare(const sl_hybrid *a, const sl_hybrid *b)
{
    if (sl_hybrid_prefixes_differ(a, b))
        return sl_compare_words(a->words[0], b->words[0]);
    if (sl_hybrid_both_inline(a, b))
        return sl_compare_inline(a->words, b->words, SL_HYBRID_WORDS);
    return sl_compare_bytes(sl_hybrid_view(a), sl_hybrid_view(b));
}

SL_API uint64_t sl_hybrid_hash(const sl_hybrid *s)
{
    if (SL_HYBRID_PREFIX == SL_HYBRID_HASH && !sl_hybrid_is_inline(s) && sl_hybrid_both_short(s, s))
        return s->words[0];
    if (!sl_hybrid_is_inline(s) || sl_hybrid_short_len(s) >= 16)
        return sl_hash_bytes(sl_hybrid_view(s));
    return sl_hybrid_hash_words(s, sl_hybrid_short_len(s));
}

#endif
