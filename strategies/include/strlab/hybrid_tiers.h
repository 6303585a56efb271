/* Reads and writes the handle of a plain hybrid string, which hybrid_plain.h draws. Its tag holds the
 * length modulo 128, and its top bit is set for a block.
 *
 * The settings below are the design's choices. The `hybrid-sweep` experiment varies them. */
#ifndef STRLAB_HYBRID_TIERS_H
#define STRLAB_HYBRID_TIERS_H

#include <strlab/hybrid_block.h>

#ifndef SL_HYBRID_EAGER_BELOW
#define SL_HYBRID_EAGER_BELOW 128
#endif

/* What the first word of a medium string holds. That of a block is only of use with the default. */
#define SL_HYBRID_NOTHING 0
#define SL_HYBRID_FIRST_BYTES 1
#define SL_HYBRID_LAST_BYTES 2
#define SL_HYBRID_HASH 3
#define SL_HYBRID_BOTH_ENDS 4
#ifndef SL_HYBRID_PREFIX
#define SL_HYBRID_PREFIX SL_HYBRID_FIRST_BYTES
#endif

#define SL_HYBRID_COUNTED 0x80

static_assert(SL_HYBRID_EAGER_BELOW > SL_HYBRID_INLINE && SL_HYBRID_EAGER_BELOW <= SL_HYBRID_COUNTED,
              "SL_HYBRID_EAGER_BELOW must be from SL_HYBRID_HANDLE to 128, since the tag has seven bits for "
              "the length");
static_assert(SL_HYBRID_PREFIX >= 0 && SL_HYBRID_PREFIX <= 4, "SL_HYBRID_PREFIX must be from 0 to 4");

SL_API bool sl_hybrid_is_counted(const sl_hybrid *s)
{
    return sl_hybrid_tag(s) >= SL_HYBRID_COUNTED;
}

/* The length of an inline or medium string. */
SL_API size_t sl_hybrid_short_len(const sl_hybrid *s)
{
    return sl_hybrid_tag(s);
}

/* Linux keeps a process's addresses below 2^56. */
SL_API char *sl_hybrid_pointer(const sl_hybrid *s)
{
    return (char *)(s->words[SL_HYBRID_LAST] << 8 >> 8);
}

SL_API sl_block *sl_hybrid_block(const sl_hybrid *s)
{
    return (sl_block *)(void *)sl_hybrid_pointer(s);
}

/* The same, without loading the tag. A load of the whole word would have to wait for a recent store to the
 * tag. */
SL_API sl_block *sl_hybrid_block_apart_from_tag(const sl_hybrid *s)
{
    return (sl_block *)(sl_load64(s->bytes + SL_HYBRID_INLINE - 8) >> 8);
}

SL_API bool sl_hybrid_has_writable_block(const sl_hybrid *s)
{
    return sl_hybrid_is_counted(s) && sl_block_is_writable(sl_hybrid_block(s));
}

SL_API sl_bytes sl_hybrid_view(const sl_hybrid *s)
{

    if (SL_UNLIKELY(sl_hybrid_is_counted(s))) {
        const sl_block *const block = sl_hybrid_block(s);
        return sl_bytes_of(block->data, block->len);
    }
    const size_t len = sl_hybrid_short_len(s);

    return sl_bytes_of(sl_hybrid_is_inline(s) ? s->bytes : sl_hybrid_pointer(s), len);
}

/* A medium string's room follows from its length, so it need not be stored. */
SL_API size_t sl_hybrid_medium_room(size_t len)
{
    return sl_rounded_size(len);
}

/* Whether `s` is medium, and a string of `len` bytes would be too, with the same room. */
SL_API bool sl_hybrid_fits_medium_room(const sl_hybrid *s, size_t len)
{
    return !sl_hybrid_is_inline(s) && !sl_hybrid_is_counted(s) && len > SL_HYBRID_INLINE &&
           len < SL_HYBRID_EAGER_BELOW &&
           sl_hybrid_medium_room(len) == sl_hybrid_medium_room(sl_hybrid_short_len(s));
}

SL_API size_t sl_hybrid_capacity(const sl_hybrid *s)
{
    if (sl_hybrid_is_inline(s))
        return SL_HYBRID_INLINE;
    if (!sl_hybrid_is_counted(s)) {
        const size_t room = sl_hybrid_medium_room(sl_hybrid_short_len(s));
        return room < SL_HYBRID_EAGER_BELOW ? room : SL_HYBRID_EAGER_BELOW - 1;
    }
    sl_block *const block = sl_hybrid_block(s);
    return block->len + (sl_block_is_slice(block) ? 0 : sl_block_room_after(block));
}

SL_API void sl_hybrid_point_at(sl_hybrid *s, const void *pointer, size_t tag)
{
    s->words[SL_HYBRID_LAST] = (uintptr_t)pointer | (uint64_t)tag << 56;
}

SL_API void sl_hybrid_point_at_block(sl_hybrid *s, const sl_block *block)
{
    sl_hybrid_point_at(s, block, block->len | SL_HYBRID_COUNTED);
}

/* Sets the first word of a string that is not inline. */
SL_API void sl_hybrid_keep_prefix(sl_hybrid *s, sl_bytes bytes)
{
    if (SL_HYBRID_PREFIX == SL_HYBRID_NOTHING)
        return;
    if (SL_UNLIKELY(bytes.len < 8))
        s->words[0] = sl_load_words(bytes).low;
    else if (SL_HYBRID_PREFIX == SL_HYBRID_FIRST_BYTES || bytes.len >= SL_HYBRID_EAGER_BELOW)
        s->words[0] = sl_load64(bytes.data);
    else if (SL_HYBRID_PREFIX == SL_HYBRID_LAST_BYTES)
        s->words[0] = sl_load64(bytes.data + bytes.len - 8);
    else if (SL_HYBRID_PREFIX == SL_HYBRID_HASH)
        s->words[0] = sl_hash_bytes(bytes);
    else
        s->words[0] = sl_load32(bytes.data) | sl_load32(bytes.data + bytes.len - 4) << 32;
}

/* Follows an edit that left the first eight bytes as they were. */
SL_API void sl_hybrid_follow_tail(sl_hybrid *s)
{
    if (SL_HYBRID_PREFIX > SL_HYBRID_FIRST_BYTES && !sl_hybrid_is_inline(s))
        sl_hybrid_keep_prefix(s, sl_hybrid_view(s));
}

/* These two follow an edit in place. */
SL_API void sl_hybrid_set_medium_len(sl_hybrid *s, size_t len)
{
    sl_hybrid_point_at(s, sl_hybrid_pointer(s), len);
}

SL_API void sl_hybrid_follow_block(sl_hybrid *s, const sl_block *block)
{
    sl_hybrid_keep_prefix(s, sl_bytes_of(block->data, block->len));
    sl_hybrid_point_at_block(s, block);
}

#endif
