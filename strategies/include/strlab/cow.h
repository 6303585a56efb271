/* Copy-on-write: copies share one counted block, and an edit first takes a block of its own.
 *
 *     handles, 8 bytes     one heap block
 *     +-------+            +--------+-----+----------+-----------------+-------+
 *     | block | ---+-----> | owners | len | capacity | len bytes       | spare |
 *     +-------+    |       +--------+-----+----------+-----------------+-------+
 *     | block | ---+
 *     +-------+
 *
 * In the std form (see form.h) a caller may hold a pointer through which it writes. The top bit of the
 * capacity then marks the block as exposed, and it is never shared again.
 *
 * With SL_COW_LOCAL the count is a plain integer, which shows what the atomics cost.
 * Each function keeps the contract of the slot of its name in strategy.h. */
#ifndef STRLAB_COW_H
#define STRLAB_COW_H

#include <strlab/form.h>

typedef struct sl_cow_block {
    size_t owners;
    size_t len;
    size_t capacity;
} sl_cow_block;

typedef struct sl_cow {
    sl_cow_block *block;
} sl_cow;

#define SL_COW_EXPOSED (SL_STD_FORM ? (size_t)1 << 63 : 0)
#define SL_COW_OVERHEAD (sizeof(sl_cow_block) + SL_TERMINATOR)

#ifndef SL_COW_LOCAL
#define SL_COW_LOCAL 0
#endif
static_assert(SL_COW_LOCAL == 0 || SL_COW_LOCAL == 1, "SL_COW_LOCAL must be 0 or 1");

#if SL_COW_LOCAL
#define SL_COW_ADD_OWNER(owners) (++*(owners))
#define SL_COW_IS_SOLE(owners) (*(owners) == 1)
#define SL_COW_RELEASE(owners) (--*(owners) == 0)
#else
#define SL_COW_ADD_OWNER sl_refcount_add
#define SL_COW_IS_SOLE sl_refcount_is_sole
#define SL_COW_RELEASE sl_refcount_release
#endif

/* Empty strings share this. Its count stays 0, so nobody is its sole owner and nobody writes it. */
SL_API sl_cow_block *sl_cow_empty(void)
{
    static sl_cow_block block_then_terminator[2];
    return block_then_terminator;
}

/* Each C file or shared library may have an empty block of its own. Only the plain form, which is for the
 * lab's single file, can go by the address alone. */
SL_API bool sl_cow_is_counted(const sl_cow_block *block)
{
    return block != sl_cow_empty() && (!SL_STD_FORM || block->capacity != 0);
}

SL_API char *sl_cow_bytes(sl_cow_block *block)
{
    return (char *)(block + 1);
}

SL_API sl_bytes sl_cow_view(const sl_cow *s)
{
    return sl_bytes_of(sl_cow_bytes(s->block), s->block->len);
}

SL_API size_t sl_cow_capacity(const sl_cow *s)
{
    return s->block->capacity & ~SL_COW_EXPOSED;
}

SL_API void sl_cow_set_length(sl_cow_block *block, size_t len)
{
    block->len = len;
    sl_terminate(sl_cow_bytes(block), len);
}

/* A block whose bytes the caller then writes, or NULL. */
SL_API sl_cow_block *sl_cow_allocate(size_t len, size_t capacity)
{
    if (capacity == 0)
        return sl_cow_empty();
    sl_cow_block *const block = (sl_cow_block *)malloc(SL_COW_OVERHEAD + capacity);
    if (block) {
        block->owners = 1;
        block->capacity = capacity;
        sl_cow_set_length(block, len);
    }
    return block;
}

SL_API sl_status sl_cow_init(sl_cow *s, sl_bytes from)
{
    sl_cow_block *const block = sl_cow_allocate(from.len, from.len);
    if (!block)
        return SL_NO_MEMORY;
    sl_copy_bytes(sl_cow_bytes(block), from.data, from.len);
    s->block = block;
    return SL_OK;
}

SL_API sl_status sl_cow_copy(sl_cow *s, const sl_cow *from)
{
    sl_cow_block *const block = from->block;
    if (block->capacity & SL_COW_EXPOSED)
        return sl_cow_init(s, sl_cow_view(from));
    if (sl_cow_is_counted(block))
        SL_COW_ADD_OWNER(&block->owners);
    s->block = block;
    return SL_OK;
}

SL_API void sl_cow_drop(sl_cow *s)
{
    sl_cow_block *const block = s->block;
    if (sl_cow_is_counted(block) && SL_COW_RELEASE(&block->owners))
        free(block);
}

/* Writes an edit's result to a new block, and only then lets go of the old one. */
SL_API sl_status sl_cow_rebuild(sl_cow *s, size_t at, size_t removed, sl_bytes inserted, size_t capacity)
{
    sl_cow_block *const block = sl_cow_allocate(s->block->len - removed + inserted.len, capacity);
    if (!block)
        return SL_NO_MEMORY;
    sl_splice_into(sl_cow_bytes(block), sl_cow_view(s), at, removed, inserted);
    sl_cow_drop(s);
    s->block = block;
    return SL_OK;
}

/* Also unshares, since room in a shared block is of no use. */
SL_API sl_status sl_cow_reserve(sl_cow *s, size_t capacity)
{
    if (capacity > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    if (capacity <= s->block->len)
        return SL_OK;
    if (!SL_COW_IS_SOLE(&s->block->owners))
        return sl_cow_rebuild(s, s->block->len, 0, sl_bytes_of("", 0), capacity);
    if (capacity <= sl_cow_capacity(s))
        return SL_OK;
    capacity = sl_reserved_capacity(sl_cow_capacity(s), capacity);
    sl_cow_block *const block = (sl_cow_block *)realloc(s->block, SL_COW_OVERHEAD + capacity);
    if (!block)
        return SL_NO_MEMORY;
    block->capacity = capacity;
    s->block = block;
    return SL_OK;
}

SL_API_SLOW_PATH sl_status sl_cow_splice(sl_cow *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t old_len = s->block->len, len = old_len - removed + inserted.len;
    const bool sole = SL_COW_IS_SOLE(&s->block->owners);
    const size_t room = sole ? sl_cow_capacity(s) : old_len;
    const size_t capacity = len > room ? sl_grown_capacity(room, len, SL_COW_OVERHEAD) : sole ? room : len;
    if (!sole || sl_comes_from(inserted, sl_cow_view(s)))
        return sl_cow_rebuild(s, at, removed, inserted, capacity);
    const sl_status status = len > room ? sl_cow_reserve(s, capacity) : SL_OK;
    if (status != SL_OK)
        return status;
    sl_splice_in_place(sl_cow_bytes(s->block), old_len, at, removed, inserted);
    sl_cow_set_length(s->block, len);
    return SL_OK;
}

SL_API sl_status sl_cow_append(sl_cow *s, sl_bytes tail)
{
    sl_cow_block *const block = s->block;
    const size_t len = block->len;
    if (SL_UNLIKELY(tail.len > sl_cow_capacity(s) - len || !SL_COW_IS_SOLE(&block->owners)))
        return sl_cow_splice(s, len, 0, tail);
    block->len = len + tail.len;
    sl_copy_bytes(sl_cow_bytes(block) + len, tail.data, tail.len);
    sl_terminate(sl_cow_bytes(block), len + tail.len);
    return SL_OK;
}

SL_API sl_status sl_cow_unshare(sl_cow *s)
{
    if (!SL_COW_IS_SOLE(&s->block->owners)) {
        sl_cow own;
        if (sl_cow_init(&own, sl_cow_view(s)) != SL_OK)
            return SL_NO_MEMORY;
        sl_cow_drop(s);
        *s = own;
    }
    return SL_OK;
}

SL_API sl_status sl_cow_set_byte(sl_cow *s, size_t at, char byte)
{
    if (sl_cow_unshare(s) != SL_OK)
        return SL_NO_MEMORY;
    sl_cow_bytes(s->block)[at] = byte;
    return SL_OK;
}

SL_API sl_status sl_cow_concat(sl_cow *s, const sl_cow *const *parts, size_t count)
{
    size_t len = 0, first = 0;
    for (size_t i = 0; i < count && len <= SL_MAX_LENGTH; i++)
        len += parts[i]->block->len;
    if (len > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    while (first < count && parts[first]->block->len == 0)
        first++;
    if (first < count && parts[first]->block->len == len)
        return sl_cow_copy(s, parts[first]);
    sl_cow_block *const block = sl_cow_allocate(len, len);
    if (!block)
        return SL_NO_MEMORY;
    char *to = sl_cow_bytes(block);
    for (size_t i = 0; i < count; i++)
        to = sl_put_bytes(to, sl_cow_view(parts[i]));
    s->block = block;
    return SL_OK;
}

#if SL_STD_FORM
SL_API const char *sl_cow_c_str(const sl_cow *s)
{
    return sl_cow_bytes(s->block);
}

SL_API_SLOW_PATH sl_status sl_cow_mark_exposed(sl_cow *s)
{
    if (sl_cow_unshare(s) != SL_OK)
        return SL_NO_MEMORY;
    if (sl_cow_is_counted(s->block))
        s->block->capacity |= SL_COW_EXPOSED;
    return SL_OK;
}

SL_API sl_status sl_cow_expose(sl_cow *s)
{
    const size_t capacity = s->block->capacity;
    return SL_LIKELY(capacity & SL_COW_EXPOSED || capacity == 0) ? SL_OK : sl_cow_mark_exposed(s);
}

SL_API sl_status sl_cow_truncate(sl_cow *s, size_t len)
{
    if (!SL_COW_IS_SOLE(&s->block->owners))
        return sl_cow_splice(s, len, s->block->len - len, sl_bytes_of("", 0));
    sl_cow_set_length(s->block, len);
    return SL_OK;
}

SL_API sl_status sl_cow_assign(sl_cow *s, const sl_cow *from)
{
    sl_cow copy;
    if (s->block == from->block)
        return SL_OK;
    if (sl_cow_copy(&copy, from) != SL_OK)
        return SL_NO_MEMORY;
    sl_cow_drop(s);
    *s = copy;
    return SL_OK;
}
#endif

#endif
