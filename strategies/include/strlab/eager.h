/* Eager copy: every string owns its bytes, and a copy is a new block.
 *
 *     handle, 24 bytes          heap block
 *     +------+-----+----------+      +-----------------+-------+
 *     | data | len | capacity | ---> | len bytes       | spare |
 *     +------+-----+----------+      +-----------------+-------+
 *
 * A capacity of 0 means that there is no block, so the empty string allocates nothing.
 * Each function keeps the contract of the slot of its name in strategy.h. form.h explains the std form. */
#ifndef STRLAB_EAGER_H
#define STRLAB_EAGER_H

#include <strlab/form.h>

typedef struct sl_eager {
    char *data;
    size_t len;
    size_t capacity;
} sl_eager;

SL_API char *sl_eager_no_bytes(void)
{
    static char terminator[1];
    return terminator;
}

SL_API sl_bytes sl_eager_view(const sl_eager *s)
{
    return sl_bytes_of(s->data, s->len);
}

SL_API size_t sl_eager_capacity(const sl_eager *s)
{
    return s->capacity;
}

/* Threads share the terminator of strings that have no block, so it is never written. */
SL_API void sl_eager_set_length(sl_eager *s, size_t len)
{
    s->len = len;
    if (s->capacity)
        sl_terminate(s->data, len);
}

/* Makes a string whose bytes the caller then writes. */
SL_API sl_status sl_eager_allocate(sl_eager *s, size_t len, size_t capacity)
{
    char *const data = capacity ? (char *)malloc(capacity + SL_TERMINATOR) : sl_eager_no_bytes();
    if (!data)
        return SL_NO_MEMORY;
    s->data = data;
    s->capacity = capacity;
    sl_eager_set_length(s, len);
    return SL_OK;
}

SL_API sl_status sl_eager_init(sl_eager *s, sl_bytes from)
{
    const sl_status status = sl_eager_allocate(s, from.len, from.len);
    if (status == SL_OK)
        sl_copy_bytes(s->data, from.data, from.len);
    return status;
}

SL_API sl_status sl_eager_copy(sl_eager *s, const sl_eager *from)
{
    return sl_eager_init(s, sl_eager_view(from));
}

SL_API void sl_eager_drop(sl_eager *s)
{
    if (s->capacity)
        free(s->data);
}

SL_API sl_status sl_eager_reserve(sl_eager *s, size_t capacity)
{
    if (capacity <= s->capacity)
        return SL_OK;
    if (capacity > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    capacity = sl_reserved_capacity(s->capacity, capacity);
    const size_t size = capacity + SL_TERMINATOR;
    char *const data = (char *)(s->capacity ? realloc(s->data, size) : malloc(size));
    if (!data)
        return SL_NO_MEMORY;
    s->data = data;
    s->capacity = capacity;
    sl_terminate(data, s->len);
    return SL_OK;
}

/* For inserted bytes that lie in the string itself, which realloc would move. */
SL_API_SLOW_PATH sl_status sl_eager_rebuild(sl_eager *s, size_t at, size_t removed, sl_bytes inserted,
                                            size_t capacity)
{
    sl_eager rebuilt;
    if (sl_eager_allocate(&rebuilt, s->len - removed + inserted.len, capacity) != SL_OK)
        return SL_NO_MEMORY;
    sl_splice_into(rebuilt.data, sl_eager_view(s), at, removed, inserted);
    sl_eager_drop(s);
    *s = rebuilt;
    return SL_OK;
}

SL_API_SLOW_PATH sl_status sl_eager_splice(sl_eager *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t len = s->len - removed + inserted.len;
    const size_t capacity =
        len > s->capacity ? sl_grown_capacity(s->capacity, len, SL_TERMINATOR) : s->capacity;
    if (len > s->capacity && sl_comes_from(inserted, sl_eager_view(s)))
        return sl_eager_rebuild(s, at, removed, inserted, capacity);
    const sl_status status = sl_eager_reserve(s, capacity);
    if (status != SL_OK)
        return status;
    sl_splice_within(s->data, s->len, at, removed, inserted);
    sl_eager_set_length(s, len);
    return SL_OK;
}

SL_API sl_status sl_eager_append(sl_eager *s, sl_bytes tail)
{
    const size_t len = s->len;
    if (SL_UNLIKELY(tail.len > s->capacity - len))
        return sl_eager_splice(s, len, 0, tail);
    char *const end = s->data + len;
    s->len = len + tail.len;
    sl_copy_bytes(end, tail.data, tail.len);
    if (tail.len)
        sl_terminate(end, tail.len);
    return SL_OK;
}

SL_API sl_status sl_eager_set_byte(sl_eager *s, size_t at, char byte)
{
    s->data[at] = byte;
    return SL_OK;
}

SL_API sl_status sl_eager_concat(sl_eager *s, const sl_eager *const *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count && len <= SL_MAX_LENGTH; i++)
        len += parts[i]->len;
    const sl_status status = len > SL_MAX_LENGTH ? SL_TOO_LONG : sl_eager_allocate(s, len, len);
    if (status != SL_OK)
        return status;
    char *to = s->data;
    for (size_t i = 0; i < count; i++)
        to = sl_put_bytes(to, sl_eager_view(parts[i]));
    return SL_OK;
}

#if SL_STD_FORM
SL_API const char *sl_eager_c_str(const sl_eager *s)
{
    return s->data;
}

SL_API sl_status sl_eager_expose(sl_eager *s)
{
    (void)s;
    return SL_OK;
}

SL_API sl_status sl_eager_truncate(sl_eager *s, size_t len)
{
    sl_eager_set_length(s, len);
    return SL_OK;
}

SL_API sl_status sl_eager_assign(sl_eager *s, const sl_eager *from)
{
    return s == from ? SL_OK : sl_eager_splice(s, 0, s->len, sl_eager_view(from));
}
#endif

#endif
