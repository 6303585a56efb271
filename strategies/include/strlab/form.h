/* What the string libraries share. Each design comes in two forms:
 *
 *     SL_STD_FORM=1   A NUL follows the bytes, and `expose` lets a caller write them, as std::string
 *                     requires. This is the default, and the strategies NAME-std.
 *     SL_STD_FORM=0   Neither. This is the strategies NAME.
 *
 * All files that share strings must agree on this and on every other setting. */
#ifndef STRLAB_FORM_H
#define STRLAB_FORM_H

#include <strlab/allocator.h>
#include <strlab/padded.h>

#ifndef SL_STD_FORM
#define SL_STD_FORM 1
#endif
static_assert(SL_STD_FORM == 0 || SL_STD_FORM == 1, "SL_STD_FORM must be 0 or 1");

/* SL_TERMINATOR is the number of bytes that a block holds beyond its capacity. */
#if SL_STD_FORM
#define SL_TERMINATOR 1
#define SL_IF_STD_FORM(...) __VA_ARGS__
#else
#define SL_TERMINATOR 0
#define SL_IF_STD_FORM(...)
#endif
#define SL_FORM_SUMMARY SL_IF_STD_FORM("; has the interface of std::string")

/* In C++ the linker keeps one copy of each function, however many files use it. */
#ifdef __cplusplus
#define SL_API inline
#define SL_API_SLOW_PATH inline __attribute__((noinline))
#else
#define SL_API static inline
#define SL_API_SLOW_PATH SL_SLOW_PATH
#endif

SL_INLINE void sl_terminate(char *data, size_t len)
{
    if (SL_STD_FORM)
        data[len] = '\0';
}

/* The capacity that `reserve` gives to a block that is too small. The std form grows geometrically, since
 * programs reserve just enough before each append and std::string keeps that amortised. */
SL_INLINE size_t sl_reserved_capacity(size_t capacity, size_t wanted)
{
    const size_t grown = SL_STD_FORM ? capacity + capacity * ((SL_GROWTH_PERCENT)-100) / 100 : 0;
    return grown > wanted ? grown : wanted;
}

/* Whether an edit in place could move the bytes that it inserts. */
SL_INLINE bool sl_comes_from(sl_bytes inserted, sl_bytes string)
{
    return sl_points_into(inserted.data, sl_bytes_of(string.data, string.len + SL_TERMINATOR));
}

/* As sl_splice_in_place, but `inserted` may be a part of the string, its terminator included. */
SL_INLINE void sl_splice_within(char *data, size_t len, size_t at, size_t removed, sl_bytes inserted)
{
    char *const tail = data + at + removed;
    const size_t tail_len = len - at - removed;
    if (SL_LIKELY(!sl_comes_from(inserted, sl_bytes_of(data, len)))) {
        sl_splice_in_place(data, len, at, removed, inserted);
    } else if (inserted.len <= removed) {
        __builtin_memmove(data + at, inserted.data, inserted.len);
        __builtin_memmove(data + at + inserted.len, tail, tail_len);
        sl_note_copied(inserted.len + tail_len);
    } else {
        /* Inserted bytes that lie in the tail move with it. */
        const size_t shift = inserted.len - removed;
        const size_t before_tail = inserted.data < tail ? (size_t)(tail - inserted.data) : 0;
        const size_t unmoved = before_tail < inserted.len ? before_tail : inserted.len;
        __builtin_memmove(tail + shift, tail, tail_len + SL_TERMINATOR);
        __builtin_memmove(data + at, inserted.data, unmoved);
        __builtin_memmove(data + at + unmoved, inserted.data + unmoved + shift, inserted.len - unmoved);
        sl_note_copied(inserted.len + tail_len);
    }
}

/* Copies `from`, and returns the place after it. */
SL_INLINE char *sl_put_bytes(char *to, sl_bytes from)
{
    sl_copy_bytes(to, from.data, from.len);
    return to + from.len;
}

/* Writes a byte and the terminator after it. */
SL_INLINE void sl_put_last_byte(char *to, char byte)
{
    to[0] = byte;
    to[1] = '\0';
}

/* The std form ends an inline string with its spare room in place of its length, so that a full one ends
 * in a NUL. This corrects what the loaders of padded.h wrote. */
SL_INLINE void sl_retag_padded(uint64_t *words, size_t count, size_t len, size_t tag)
{
    words[count - 1] ^= (uint64_t)(len ^ tag) << 56;
}

/* As sl_compare_padded. Spare room breaks a tie the other way, so its bits are inverted. */
SL_INLINE int sl_compare_inline(const uint64_t *a, const uint64_t *b, size_t count)
{
    if (!SL_STD_FORM)
        return sl_compare_padded(a, b, count);
    const uint64_t tag_bits = (uint64_t)0xff << 56;
    const int order = sl_compare_padded(a, b, count - 1);
    return order ? order : sl_compare_words(a[count - 1] ^ tag_bits, b[count - 1] ^ tag_bits);
}

#endif
