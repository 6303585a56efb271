/* The 16-byte string of columnar databases. The length alone chooses the form.
 *
 *              0        4          8                    16
 *              +--------+----------+--------------------+
 *   up to 12   | length | the bytes, padded with zeros  |
 *              +--------+----------+--------------------+
 *   longer     | length | first 4  | pointer            |
 *              +--------+----------+-----------|--------+
 *                                              v
 *                          +--------+----------+----------------------+
 *                          | owners | capacity | all of the bytes ... |
 *                          +--------+----------+----------------------+
 *
 * Most comparisons end in the first word, without following the pointer. A database keeps long strings
 * in pages that outlive the query; here copies share a counted block instead. The top bit of the pointer
 * marks borrowed bytes, which have no block.
 *
 * The length has 32 bits, so a string of 4 GiB or more is SL_TOO_LONG. There is no `reserve`, since a
 * short string has nowhere to keep a block. */
#include <stdlib.h>

#include <strlab/strategy.h>

enum { PREFIX_KEPT = 4, PREFIX_INLINE = 12 };

static const size_t prefix_max_length = UINT32_MAX;
static const uint64_t prefix_borrowed = (uint64_t)1 << 63;

struct sl_str {
    uint64_t head; /* the length, then the first four bytes */
    uint64_t tail; /* eight more bytes, or the pointer */
};

typedef struct prefix_block {
    size_t owners;
    uint32_t capacity;
    char bytes[];
} prefix_block;

SL_INLINE size_t prefix_length(const sl_str *s)
{
    return (uint32_t)s->head;
}

SL_INLINE bool prefix_is_inline(const sl_str *s)
{
    return prefix_length(s) <= PREFIX_INLINE;
}

SL_INLINE bool prefix_has_block(const sl_str *s)
{
    return !prefix_is_inline(s) && !(s->tail & prefix_borrowed);
}

SL_INLINE prefix_block *prefix_block_of(const sl_str *s)
{
    return (prefix_block *)(s->tail - offsetof(prefix_block, bytes));
}

SL_INLINE bool prefix_owns_block(const sl_str *s)
{
    return prefix_has_block(s) && sl_refcount_is_sole(&prefix_block_of(s)->owners);
}

SL_INLINE sl_bytes prefix_view(const sl_str *s)
{
    const char *const data =
        prefix_is_inline(s) ? (const char *)s + sizeof(uint32_t) : (const char *)(s->tail & ~prefix_borrowed);
    return sl_bytes_of(data, prefix_length(s));
}

SL_INLINE size_t prefix_capacity(const sl_str *s)
{
    if (prefix_is_inline(s))
        return PREFIX_INLINE;
    return prefix_has_block(s) ? prefix_block_of(s)->capacity : prefix_length(s);
}

SL_INLINE void prefix_set_inline(sl_str *s, sl_bytes from)
{
    const sl_words words = sl_load_words(from);
    sl_note_copied(from.len);
    s->head = from.len | words.low << 32;
    s->tail = words.low >> 32 | words.high << 32;
}

/* The padding is zero, so bytes can be added in registers. The result must fit in the handle. */
SL_INLINE void prefix_append_inline(sl_str *s, sl_bytes tail)
{
    if (tail.len == 0)
        return;
    const sl_words words = sl_load_words(tail);
    const size_t shift = 8 * (sizeof(uint32_t) + prefix_length(s));
    __extension__ const unsigned __int128 bits = ((unsigned __int128)words.high << 64 | words.low) << shift;
    sl_note_copied(tail.len);
    s->head += (uint64_t)bits + tail.len;
    s->tail |= (uint64_t)(bits >> 64);
}

SL_INLINE void prefix_point_at(sl_str *s, const char *data, size_t len)
{
    s->head = len | sl_load32(data) << 32;
    s->tail = (uintptr_t)data;
}

/* Returns the bytes of a block with one owner, or NULL. */
SL_INLINE char *prefix_allocate(size_t capacity)
{
    prefix_block *const block = malloc(offsetof(prefix_block, bytes) + capacity);
    if (SL_UNLIKELY(!block))
        return NULL;
    block->owners = 1;
    block->capacity = (uint32_t)capacity;
    return block->bytes;
}

SL_INLINE sl_status prefix_init(sl_str *s, sl_bytes from)
{
    if (from.len <= PREFIX_INLINE) {
        prefix_set_inline(s, from);
        return SL_OK;
    }
    if (SL_UNLIKELY(from.len > prefix_max_length))
        return SL_TOO_LONG;
    char *const data = prefix_allocate(from.len);
    if (SL_UNLIKELY(!data))
        return SL_NO_MEMORY;
    sl_copy_bytes(data, from.data, from.len);
    prefix_point_at(s, data, from.len);
    return SL_OK;
}

SL_INLINE sl_status prefix_borrow(sl_str *s, sl_bytes from)
{
    if (from.len <= PREFIX_INLINE || from.len > prefix_max_length)
        return prefix_init(s, from);
    prefix_point_at(s, from.data, from.len);
    s->tail |= prefix_borrowed;
    return SL_OK;
}

SL_INLINE sl_status prefix_copy(sl_str *s, const sl_str *from)
{
    *s = *from;
    if (prefix_is_inline(s))
        sl_note_copied(prefix_length(s));
    else if (prefix_has_block(s))
        sl_refcount_add(&prefix_block_of(s)->owners);
    return SL_OK;
}

SL_INLINE void prefix_drop(sl_str *s)
{
    if (prefix_has_block(s) && sl_refcount_release(&prefix_block_of(s)->owners))
        free(prefix_block_of(s));
}

/* A block is found from its first byte, so only borrowed bytes can be shared in part. */
SL_INLINE sl_status prefix_slice(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    if (len == prefix_length(from))
        return prefix_copy(s, from);
    const sl_bytes part = sl_bytes_of(prefix_view(from).data + at, len);
    return prefix_has_block(from) ? prefix_init(s, part) : prefix_borrow(s, part);
}

SL_INLINE size_t prefix_grown(size_t old_len, size_t len)
{
    const size_t doubled = 2 * old_len < prefix_max_length ? 2 * old_len : prefix_max_length;
    return len > old_len && doubled > len ? doubled : len;
}

/* Builds the result beside the old string, which `inserted` may point into. */
SL_SLOW_PATH sl_status prefix_rebuild(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const sl_bytes old = prefix_view(s);
    const size_t len = old.len - removed + inserted.len;
    if (len > prefix_max_length)
        return SL_TOO_LONG;
    sl_str result = {0, 0};
    if (len <= PREFIX_INLINE) {
        prefix_append_inline(&result, sl_bytes_of(old.data, at));
        prefix_append_inline(&result, inserted);
        prefix_append_inline(&result, sl_bytes_of(old.data + at + removed, old.len - at - removed));
    } else {
        char *const data = prefix_allocate(prefix_grown(old.len, len));
        if (!data)
            return SL_NO_MEMORY;
        sl_splice_into(data, old, at, removed, inserted);
        prefix_point_at(&result, data, len);
    }
    prefix_drop(s);
    *s = result;
    return SL_OK;
}

SL_INLINE sl_status prefix_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t old_len = prefix_length(s), len = old_len - removed + inserted.len;
    if (len <= PREFIX_INLINE || !prefix_owns_block(s) || len > prefix_block_of(s)->capacity ||
        sl_points_into(inserted.data, prefix_view(s)))
        return prefix_rebuild(s, at, removed, inserted);
    char *const data = prefix_block_of(s)->bytes;
    sl_splice_in_place(data, old_len, at, removed, inserted);
    prefix_point_at(s, data, len);
    return SL_OK;
}

SL_INLINE sl_status prefix_append(sl_str *s, sl_bytes tail)
{
    const size_t len = prefix_length(s);
    if (len + tail.len <= PREFIX_INLINE) {
        prefix_append_inline(s, tail);
        return SL_OK;
    }
    if (SL_UNLIKELY(!prefix_owns_block(s) || len + tail.len > prefix_block_of(s)->capacity))
        return prefix_rebuild(s, len, 0, tail);
    sl_copy_bytes(prefix_block_of(s)->bytes + len, tail.data, tail.len);
    s->head += tail.len;
    return SL_OK;
}

SL_INLINE sl_status prefix_set_byte(sl_str *s, size_t at, char byte)
{
    if (!prefix_is_inline(s)) {
        if (!prefix_owns_block(s)) {
            const char inserted = byte;
            return prefix_rebuild(s, at, 1, sl_bytes_of(&inserted, 1));
        }
        prefix_block_of(s)->bytes[at] = byte;
    }
    if (at < PREFIX_KEPT || prefix_is_inline(s))
        ((char *)s)[sizeof(uint32_t) + at] = byte;
    return SL_OK;
}

SL_INLINE sl_status prefix_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += prefix_length(parts[i]);
    if (len <= PREFIX_INLINE) {
        sl_str result = {0, 0};
        for (size_t i = 0; i < count; i++)
            prefix_append_inline(&result, prefix_view(parts[i]));
        *s = result;
        return SL_OK;
    }
    if (SL_UNLIKELY(len > prefix_max_length))
        return SL_TOO_LONG;
    char *const data = prefix_allocate(len);
    if (SL_UNLIKELY(!data))
        return SL_NO_MEMORY;
    for (size_t i = 0, at = 0; i < count; at += prefix_length(parts[i++]))
        sl_copy_bytes(data + at, prefix_view(parts[i]).data, prefix_length(parts[i]));
    prefix_point_at(s, data, len);
    return SL_OK;
}

SL_INLINE bool prefix_equal(const sl_str *a, const sl_str *b)
{
    if (a->head != b->head)
        return false;
    if (a->tail == b->tail)
        return true;
    return !prefix_is_inline(a) && sl_equal_bytes(prefix_view(a), prefix_view(b));
}

/* Zero padding sorts before any other byte, and the lengths settle a tie with real zeros. */
SL_INLINE int prefix_compare(const sl_str *a, const sl_str *b)
{
    if (a->head >> 32 != b->head >> 32)
        return sl_compare_words(a->head >> 32, b->head >> 32);
    if (!prefix_is_inline(a) || !prefix_is_inline(b))
        return sl_compare_bytes(prefix_view(a), prefix_view(b));
    if (a->tail != b->tail)
        return sl_compare_words(a->tail, b->tail);
    return sl_compare_sizes(prefix_length(a), prefix_length(b));
}

SL_INLINE uint64_t prefix_hash(const sl_str *s)
{
    if (!prefix_is_inline(s))
        return sl_hash_bytes(prefix_view(s));
    const sl_words words = {s->head >> 32 | s->tail << 32, s->tail >> 32};
    return sl_hash_step(prefix_length(s), words);
}

SL_INLINE sl_status prefix_to_cstr(sl_cstr *out, const sl_str *from)
{
    const sl_bytes bytes = prefix_view(from);
    if (bytes.len < PREFIX_INLINE) { /* the padding ends it */
        *out = (sl_cstr){bytes.data, NULL};
        return SL_OK;
    }
    char *const text = malloc(bytes.len + 1);
    if (!text)
        return SL_NO_MEMORY;
    sl_copy_bytes(text, bytes.data, bytes.len);
    text[bytes.len] = '\0';
    *out = (sl_cstr){text, text};
    return SL_OK;
}

SL_STRATEGY(
        .name = "prefix",
        .summary =
            "As in columnar databases: keeps 12 bytes inside the string object, or a longer string's first 4",
        .init = prefix_init, .copy = prefix_copy, .drop = prefix_drop, .view = prefix_view,
        .splice = prefix_splice, .length = prefix_length, .capacity = prefix_capacity,
        .append = prefix_append, .set_byte = prefix_set_byte, .slice = prefix_slice, .concat = prefix_concat,
        .equal = prefix_equal, .compare = prefix_compare, .hash = prefix_hash, .borrow = prefix_borrow,
        .to_cstr = prefix_to_cstr, .flags = SL_COUNTS_WORK,
        .layout = "the length, and up to 12 bytes of text or else a pointer and a copy of the first 4 for "
                  "comparing");
