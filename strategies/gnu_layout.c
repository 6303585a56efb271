/* The layout, terminator and growth of libstdc++'s std::string, on the byte kernels that our designs use.
 * Against it, a ratio is about representation and not about who wrote the copy loop.
 *
 *     inline    | data  --.       | len             | up to 15 bytes, then zeros         |
 *                         '-------------------------^
 *     heap      | data            | len             | capacity        |                  |
 *               0                 8                 16                24                32
 *
 * A block holds the capacity and a terminator, so in either form `data` has at least 16 bytes. Where
 * libstdc++ leaves what follows the terminator unspecified, this keeps zeros up to the 16th byte, and so
 * copies, compares and hashes short strings as whole words, as sso.c does. */
#ifdef POOL
#define SL_POOL POOL
#endif

#include <strlab/allocator.h>
#include <strlab/padded.h>

enum { GNU_INLINE = 15 };

struct sl_str {
    char *data;
    size_t len;
    union {
        char bytes[GNU_INLINE + 1];
        uint64_t words[2];
        size_t capacity;
    };
};

static inline bool gnu_is_inline(const sl_str *s)
{
    return s->data == s->bytes;
}

static inline sl_bytes gnu_view(const sl_str *s)
{
    return (sl_bytes){s->data, s->len};
}

static inline size_t gnu_capacity(const sl_str *s)
{
    return gnu_is_inline(s) ? GNU_INLINE : s->capacity;
}

static inline sl_words gnu_first_words(const sl_str *s)
{
    return (sl_words){sl_load64(s->data), sl_load64(s->data + 8)};
}

static inline size_t gnu_grown_capacity(size_t capacity, size_t needed)
{
    return needed < 2 * capacity ? 2 * capacity : needed;
}

static inline void gnu_set_inline(sl_str *s, sl_words words, size_t len)
{
    s->data = s->bytes;
    s->len = len;
    s->words[0] = words.low;
    s->words[1] = words.high;
}

static inline void gnu_set_heap(sl_str *s, char *data, size_t len, size_t capacity)
{
    s->data = data;
    s->len = len;
    s->capacity = capacity;
}

static inline sl_status gnu_init_heap(sl_str *s, sl_bytes from)
{
    char *const data = sl_allocate(from.len + 1);
    if (!data)
        return SL_NO_MEMORY;
    gnu_set_heap(s, data, from.len, from.len);
    data[from.len] = '\0';
    sl_copy_bytes(data, from.data, from.len);
    return SL_OK;
}

static inline sl_status gnu_init(sl_str *s, sl_bytes from)
{
    if (from.len > GNU_INLINE)
        return gnu_init_heap(s, from);
    gnu_set_inline(s, sl_load_words(from), from.len);
    sl_note_copied(from.len);
    return SL_OK;
}

static inline sl_status gnu_copy(sl_str *s, const sl_str *from)
{
    if (from->len > GNU_INLINE)
        return gnu_init_heap(s, gnu_view(from));
    gnu_set_inline(s, gnu_first_words(from), from->len);
    sl_note_copied(s->len);
    return SL_OK;
}

static inline void gnu_move(sl_str *s, sl_str *from)
{
    char *const data = gnu_is_inline(from) ? s->bytes : from->data;
    s->len = from->len;
    memcpy(s->bytes, from->bytes, sizeof s->bytes);
    s->data = data;
}

static inline void gnu_drop(sl_str *s)
{
    if (!gnu_is_inline(s))
        sl_deallocate(s->data, s->capacity + 1);
}

static inline void gnu_set_length(sl_str *s, size_t len)
{
    s->len = len;
    s->data[len] = '\0';
    if (len < GNU_INLINE)
        memset(s->data + len, 0, GNU_INLINE + 1 - len);
}

/* Writes an edit's result to a new block. As in libstdc++, whose allocators have no realloc. */
static inline sl_status gnu_grow(sl_str *s, size_t at, size_t removed, sl_bytes inserted, size_t needed)
{
    if (needed > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    const size_t len = s->len - removed + inserted.len,
                 capacity = gnu_grown_capacity(gnu_capacity(s), needed);
    char *const data = sl_allocate(capacity + 1);
    if (!data)
        return SL_NO_MEMORY;
    sl_splice_into(data, gnu_view(s), at, removed, inserted);
    gnu_drop(s);
    gnu_set_heap(s, data, len, capacity);
    gnu_set_length(s, len);
    return SL_OK;
}

static sl_status gnu_reserve(sl_str *s, size_t capacity)
{
    return capacity <= gnu_capacity(s) ? SL_OK : gnu_grow(s, s->len, 0, (sl_bytes){"", 0}, capacity);
}

/* Inserts `count` of the string's own bytes, from offset `from`, with no allocation. */
static void gnu_splice_own_bytes(sl_str *s, size_t at, size_t removed, size_t from, size_t count)
{
    char *const data = s->data;
    const size_t tail = at + removed;
    if (count <= removed) {
        sl_copy_bytes(data + at, data + from, count);
        sl_copy_bytes(data + at + count, data + tail, s->len - tail);
        return;
    }
    /* Those that lie in the tail move with it. */
    const size_t unmoved = from >= tail ? 0 : count < tail - from ? count : tail - from;
    sl_copy_bytes(data + at + count, data + tail, s->len - tail);
    sl_copy_bytes(data + at, data + from, unmoved);
    sl_copy_bytes(data + at + unmoved, data + from + unmoved + (count - removed), count - unmoved);
}

SL_SLOW_PATH sl_status gnu_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t len = s->len - removed + inserted.len;
    if (len > gnu_capacity(s))
        return gnu_grow(s, at, removed, inserted, len);
    if (sl_points_into(inserted.data, gnu_view(s)))
        gnu_splice_own_bytes(s, at, removed, (size_t)(inserted.data - s->data), inserted.len);
    else
        sl_splice_in_place(s->data, s->len, at, removed, inserted);
    gnu_set_length(s, len);
    return SL_OK;
}

static inline sl_status gnu_append(sl_str *s, sl_bytes tail)
{
    const size_t len = s->len;
    if (SL_UNLIKELY(tail.len > gnu_capacity(s) - len))
        return gnu_splice(s, len, 0, tail);
    char *const end = s->data + len;
    s->len = len + tail.len;
    sl_copy_bytes(end, tail.data, tail.len);
    end[tail.len] = '\0';
    return SL_OK;
}

static inline sl_status gnu_set_byte(sl_str *s, size_t at, char byte)
{
    s->data[at] = byte;
    return SL_OK;
}

static inline sl_status gnu_slice(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    if (len > GNU_INLINE)
        return gnu_init_heap(s, (sl_bytes){from->data + at, len});
    /* The helper ends its words with the length, which takes a third word here. */
    uint64_t words[3];
    sl_load_padded_part(words, 3, gnu_view(from), at, len);
    gnu_set_inline(s, (sl_words){words[0], words[1]}, len);
    return SL_OK;
}

/* As C++ joins strings, by reserving room in an empty one. So the block is at least twice the inline size. */
static inline sl_status gnu_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    const size_t len = sl_joined_length(parts, count, gnu_view);
    if (len > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    char *data = s->bytes;
    if (len <= GNU_INLINE) {
        gnu_set_inline(s, (sl_words){0, 0}, len);
    } else {
        const size_t capacity = gnu_grown_capacity(GNU_INLINE, len);
        data = sl_allocate(capacity + 1);
        if (!data)
            return SL_NO_MEMORY;
        gnu_set_heap(s, data, len, capacity);
        data[len] = '\0';
    }
    sl_join(data, parts, count, gnu_view);
    return SL_OK;
}

static inline bool gnu_equal(const sl_str *a, const sl_str *b)
{
    if (SL_LIKELY(a->len != b->len))
        return false;
    if (a->len > 16)
        return sl_equal_bytes(gnu_view(a), gnu_view(b));
    return (sl_differing_bits(a->data, b->data, 0) | sl_differing_bits(a->data, b->data, 8)) == 0;
}

static inline int gnu_compare(const sl_str *a, const sl_str *b)
{
    const sl_words left = gnu_first_words(a), right = gnu_first_words(b);
    if (left.low != right.low)
        return sl_compare_words(left.low, right.low);
    if (left.high != right.high)
        return sl_compare_words(left.high, right.high);
    if (a->len <= 16 || b->len <= 16)
        return sl_compare_sizes(a->len, b->len);
    return sl_compare_bytes(gnu_view(a), gnu_view(b));
}

static inline uint64_t gnu_hash(const sl_str *s)
{
    return s->len <= 16 ? sl_hash_step(s->len, gnu_first_words(s)) : sl_hash_bytes(gnu_view(s));
}

static inline sl_status gnu_to_cstr(sl_cstr *out, const sl_str *from)
{
    *out = (sl_cstr){from->data, NULL};
    return SL_OK;
}

SL_STRATEGY(.name = "gnu-layout",
            .summary =
                "The layout of GNU's std::string, with strlab's routines to copy and compare" SL_POOL_SUMMARY,
            .init = gnu_init, .copy = gnu_copy, .drop = gnu_drop, .view = gnu_view, .splice = gnu_splice,
            .move = gnu_move, .capacity = gnu_capacity, .reserve = gnu_reserve, .append = gnu_append,
            .set_byte = gnu_set_byte, .slice = gnu_slice, .concat = gnu_concat, .equal = gnu_equal,
            .compare = gnu_compare, .hash = gnu_hash, .to_cstr = gnu_to_cstr, .flags = SL_COUNTS_WORK,
            .layout = "a pointer, the length, and up to 15 bytes of text");

SL_KNOBS(SL_POOL_KNOB);
