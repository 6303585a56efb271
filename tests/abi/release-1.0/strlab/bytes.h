/* Byte kernels that every strategy may share, so that comparisons are about representation.
 * Short ranges take a few overlapping word moves, and none reads outside its range. */
#ifndef STRLAB_BYTES_H
#define STRLAB_BYTES_H

#include <stdbool.h>

/* <strlab/switch.hpp> defines this, so that a program does not get names such as `index` from our headers. */
#ifndef SL_SPARE_INCLUDES
#include <string.h>
#endif

#include <strlab/work.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || __SIZEOF_POINTER__ != 8
#error "strlab needs a 64-bit little-endian target"
#endif

/* `data` is never NULL. */
typedef struct sl_bytes {
    const char *data;
    size_t len;
} sl_bytes;

/* Up to 16 bytes, padded with zeros. */
typedef struct sl_words {
    uint64_t low, high;
} sl_words;

SL_INLINE sl_bytes sl_bytes_of(const char *data, size_t len)
{
    const sl_bytes bytes = {data, len};
    return bytes;
}

SL_INLINE bool sl_points_into(const char *pointer, sl_bytes range)
{
    return (uintptr_t)pointer - (uintptr_t)range.data < range.len;
}

SL_INLINE uint64_t sl_load64(const char *from)
{
    uint64_t word;
    __builtin_memcpy(&word, from, sizeof word);
    return word;
}

SL_INLINE uint64_t sl_load32(const char *from)
{
    uint32_t word;
    __builtin_memcpy(&word, from, sizeof word);
    return word;
}

/* Loads at most 16 bytes. Building a handle in registers spares later loads a store-forwarding stall. */
SL_INLINE sl_words sl_load_words(sl_bytes from)
{
    const size_t len = from.len;
    sl_words words = {0, 0};
    if (len > 8) {
        words.low = sl_load64(from.data);
        words.high = sl_load64(from.data + len - 8) >> (8 * (16 - len));
    } else if (len >= 4) {
        words.low = sl_load32(from.data) | sl_load32(from.data + len - 4) << (8 * (len - 4));
    } else if (len > 0) {
        const unsigned char *const byte = (const unsigned char *)from.data;
        words.low =
            byte[0] | (uint64_t)byte[len / 2] << (8 * (len / 2)) | (uint64_t)byte[len - 1] << (8 * (len - 1));
    }
    return words;
}

/* Moves between `width` and twice `width` bytes. Both loads come first, so the ranges may overlap. */
SL_INLINE void sl_move_ends(char *to, const char *from, size_t len, size_t width)
{
    char head[16], tail[16];
    __builtin_memcpy(head, from, width);
    __builtin_memcpy(tail, from + len - width, width);
    __builtin_memcpy(to, head, width);
    __builtin_memcpy(to + len - width, tail, width);
}

/* As memmove, and counted in `copied_bytes_per_op`. */
SL_INLINE void sl_copy_bytes(char *to, const char *from, size_t len)
{
    sl_note_copied(len);
    if (len > 16) {
        if (len > 32)
            __builtin_memmove(to, from, len);
        else
            sl_move_ends(to, from, len, 16);
    } else if (len >= 8) {
        sl_move_ends(to, from, len, 8);
    } else if (len >= 4) {
        sl_move_ends(to, from, len, 4);
    } else if (len > 0) {
        const char first = from[0], middle = from[len / 2], last = from[len - 1];
        to[0] = first;
        to[len / 2] = middle;
        to[len - 1] = last;
    }
}

/* Replaces `removed` bytes at `at` within `len` bytes that have room for the result.
 * `inserted` must lie outside them. */
SL_INLINE void sl_splice_in_place(char *data, size_t len, size_t at, size_t removed, sl_bytes inserted)
{
    if (inserted.len != removed)
        sl_copy_bytes(data + at + inserted.len, data + at + removed, len - at - removed);
    sl_copy_bytes(data + at, inserted.data, inserted.len);
}

/* Writes the result of a splice of `old` to other memory. */
SL_INLINE void sl_splice_into(char *to, sl_bytes old, size_t at, size_t removed, sl_bytes inserted)
{
    sl_copy_bytes(to, old.data, at);
    sl_copy_bytes(to + at, inserted.data, inserted.len);
    sl_copy_bytes(to + at + inserted.len, old.data + at + removed, old.len - at - removed);
}

SL_INLINE uint64_t sl_differing_bits(const char *a, const char *b, size_t at)
{
    return sl_load64(a + at) ^ sl_load64(b + at);
}

SL_INLINE bool sl_equal_bytes(sl_bytes a, sl_bytes b)
{
    const size_t len = a.len;
    if (len != b.len)
        return false;
    if (len < 8)
        return sl_load_words(a).low == sl_load_words(b).low;
    if (sl_differing_bits(a.data, b.data, 0))
        return false;
    if (len > 32)
        return __builtin_memcmp(a.data, b.data, len) == 0;
    uint64_t bits = sl_differing_bits(a.data, b.data, len - 8);
    if (len > 16)
        bits |= sl_differing_bits(a.data, b.data, 8) | sl_differing_bits(a.data, b.data, len - 16);
    return bits == 0;
}

SL_INLINE int sl_compare_sizes(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

/* Orders two loaded words as their bytes order in memory. */
SL_INLINE int sl_compare_words(uint64_t a, uint64_t b)
{
    return sl_compare_sizes(__builtin_bswap64(a), __builtin_bswap64(b));
}

/* Unsigned bytes in dictionary order: negative, zero or positive. */
SL_INLINE int sl_compare_bytes(sl_bytes a, sl_bytes b)
{
    const size_t common = a.len < b.len ? a.len : b.len;
    uint64_t left, right;
    if (common < 8) {
        left = sl_load_words(sl_bytes_of(a.data, common)).low;
        right = sl_load_words(sl_bytes_of(b.data, common)).low;
    } else {
        left = sl_load64(a.data);
        right = sl_load64(b.data);
        if (left == right && common > 16) {
            const int order = __builtin_memcmp(a.data, b.data, common);
            if (order)
                return order;
        } else if (left == right) {
            left = sl_load64(a.data + common - 8);
            right = sl_load64(b.data + common - 8);
        }
    }
    return left != right ? sl_compare_words(left, right) : sl_compare_sizes(a.len, b.len);
}

SL_INLINE uint64_t sl_fold_product(uint64_t a, uint64_t b)
{
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* Mixes 16 bytes into a hash. The constants are fractional digits of the roots of 2, 3 and 5. */
SL_INLINE uint64_t sl_hash_step(uint64_t hash, sl_words words)
{
    const uint64_t mixed = sl_fold_product(words.low ^ 0x6a09e667f3bcc909, words.high ^ 0xbb67ae8584caa73b);
    return sl_fold_product(mixed ^ hash, 0x3c6ef372fe94f82b);
}

/* The one hash function: from the length, a step for each 16 bytes, of which the last are padded.
 * The empty string takes one step too. It is not meant to resist chosen input. */
SL_INLINE uint64_t sl_hash_bytes(sl_bytes bytes)
{
    uint64_t hash = bytes.len;
    if (bytes.len <= 16)
        return sl_hash_step(hash, sl_load_words(bytes));
    const char *const last = bytes.data + bytes.len - 16, *at = bytes.data;
    for (; at < last; at += 16) {
        const sl_words words = {sl_load64(at), sl_load64(at + 8)};
        hash = sl_hash_step(hash, words);
    }
    /* The last 16 bytes, less those that are hashed already: no branch depends on how many are left. */
    __extension__ unsigned __int128 rest = sl_load64(last + 8);
    rest = (rest << 64 | sl_load64(last)) >> (8 * (size_t)(at - last));
    const sl_words words = {(uint64_t)rest, (uint64_t)(rest >> 64)};
    return sl_hash_step(hash, words);
}

#endif
