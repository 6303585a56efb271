/* A plugin for strlab: the string `eager`, in which every copy is a new block, with one addition. A string
 * that is made from a literal points at the literal's bytes, and so do its copies, until they are changed.
 *
 *     owned      | data | len | capacity |  --->  a heap block
 *     borrowed   | data | len | 0        |  --->  the literal
 *
 * In `eager` a capacity of 0 means that there is no block to free, so its `drop` and `view` serve both. */
#define sl_eager sl_str
#include <strlab/eager.h>

static bool literal_is_borrowed(const sl_str *s)
{
    return s->len > s->capacity;
}

static sl_status literal_borrow(sl_str *s, sl_bytes from)
{
    if (from.len == 0)
        return sl_eager_init(s, from);
    *s = (sl_str){(char *)from.data, from.len, 0};
    return SL_OK;
}

static sl_status literal_copy(sl_str *s, const sl_str *from)
{
    return literal_is_borrowed(from) ? literal_borrow(s, sl_eager_view(from)) : sl_eager_copy(s, from);
}

/* Borrowed bytes must never be written, so each slot that changes a string calls this first. */
static sl_status literal_own_bytes(sl_str *s)
{
    return literal_is_borrowed(s) ? sl_eager_init(s, sl_eager_view(s)) : SL_OK;
}

static sl_status literal_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    return literal_own_bytes(s) == SL_OK ? sl_eager_splice(s, at, removed, inserted) : SL_NO_MEMORY;
}

static size_t literal_capacity(const sl_str *s)
{
    return literal_is_borrowed(s) ? s->len : s->capacity;
}

static sl_status literal_reserve(sl_str *s, size_t capacity)
{
    return literal_own_bytes(s) == SL_OK ? sl_eager_reserve(s, capacity) : SL_NO_MEMORY;
}

static sl_status literal_append(sl_str *s, sl_bytes tail)
{
    return literal_own_bytes(s) == SL_OK ? sl_eager_append(s, tail) : SL_NO_MEMORY;
}

static sl_status literal_set_byte(sl_str *s, size_t at, char byte)
{
    return literal_own_bytes(s) == SL_OK ? sl_eager_set_byte(s, at, byte) : SL_NO_MEMORY;
}

SL_STRATEGY(.name = "literal", .summary = "A deep copy every time, except of a literal",
            .init = sl_eager_init, .copy = literal_copy, .drop = sl_eager_drop, .view = sl_eager_view,
            .splice = literal_splice, .capacity = literal_capacity, .reserve = literal_reserve,
            .append = literal_append, .set_byte = literal_set_byte, .concat = sl_eager_concat,
            .borrow = literal_borrow, .flags = SL_COUNTS_WORK);
