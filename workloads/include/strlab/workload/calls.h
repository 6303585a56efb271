/* The typed string calls: each runs the strategy's slot, or a default built from the required five.
 * This file, like every workload, keeps to the common subset of C and C++. */
#ifndef STRLAB_WORKLOAD_CALLS_H
#define STRLAB_WORKLOAD_CALLS_H

#include <stdlib.h>

#include <strlab/strategy.h>

/* Where the strategy's source is in this unit the table is a constant, and its calls inline. */
#ifdef SL_INLINE_DISPATCH
#define SL_SLOTS (&sl_this_strategy)
#else
extern sl_strategy sl_loaded_strategy;
#define SL_SLOTS ((const sl_strategy *)&sl_loaded_strategy)
#endif

/* The untimed pass follows the bytes held in handles, looks at the heap after each call, and counts what a
 * default copies on the strategy's behalf. SL_HAS_SLOT tests for a slot whose default may be slower than the
 * strategy's own would be, and in the untimed pass it also notes that the default is used. */
#ifdef SL_COUNT_HANDLES
SL_EXPORT void sl_note_handle_bytes(ptrdiff_t change);
SL_EXPORT void sl_note_copied_by_default(size_t len);
SL_EXPORT void sl_note_default_slot(const char *slot);
#define SL_HAS_SLOT(slot) (SL_SLOTS->slot || (sl_note_default_slot(#slot), false))
#else
#define sl_note_copied_by_default(len) ((void)(len))
#define sl_note_handle_bytes(change) ((void)(change))
#define SL_HAS_SLOT(slot) (SL_SLOTS->slot)
#endif

/* Raw storage for one handle of any strategy, string or buffer. */
typedef struct sl_local {
    char bytes[SL_MAX_HANDLE_SIZE];
} __attribute__((aligned(SL_MAX_HANDLE_ALIGN))) sl_local;

SL_INLINE sl_str *sl_str_in(sl_local *storage)
{
    return (sl_str *)(void *)storage;
}

SL_INLINE sl_str *sl_at(sl_str *array, size_t index)
{
    return (sl_str *)(void *)((char *)array + index * SL_SLOTS->handle_size);
}

SL_INLINE sl_status sl_made(sl_status status)
{
    sl_note_handle_bytes(status == SL_OK ? (ptrdiff_t)SL_SLOTS->handle_size : 0);
    return status;
}

SL_INLINE sl_status sl_changed(sl_status status)
{
    sl_note_handle_bytes(0);
    return status;
}

SL_INLINE sl_status sl_init(sl_str *s, sl_bytes from)
{
    return sl_made(SL_SLOTS->init(s, from));
}

SL_INLINE sl_status sl_copy(sl_str *s, const sl_str *from)
{
    return sl_made(SL_SLOTS->copy(s, from));
}

SL_INLINE void sl_drop(sl_str *s)
{
    SL_SLOTS->drop(s);
    sl_note_handle_bytes(-(ptrdiff_t)SL_SLOTS->handle_size);
}

SL_INLINE sl_bytes sl_view(const sl_str *s)
{
    return SL_SLOTS->view(s);
}

SL_INLINE sl_status sl_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    return sl_changed(SL_SLOTS->splice(s, at, removed, inserted));
}

SL_INLINE void sl_move(sl_str *s, sl_str *from)
{
    if (SL_SLOTS->move)
        SL_SLOTS->move(s, from);
    else
        memcpy((void *)s, (const void *)from, SL_SLOTS->handle_size);
}

SL_INLINE size_t sl_length(const sl_str *s)
{
    return SL_SLOTS->length ? SL_SLOTS->length(s) : sl_view(s).len;
}

SL_INLINE size_t sl_capacity(const sl_str *s)
{
    return SL_SLOTS->capacity ? SL_SLOTS->capacity(s) : sl_length(s);
}

/* Without the slot this is only a hint, and the capacity stays as it is. */
SL_INLINE sl_status sl_reserve(sl_str *s, size_t capacity)
{
    if (SL_HAS_SLOT(reserve))
        return sl_changed(SL_SLOTS->reserve(s, capacity));
    return capacity > SL_MAX_LENGTH ? SL_TOO_LONG : SL_OK;
}

SL_INLINE sl_status sl_append(sl_str *s, sl_bytes tail)
{
    return SL_HAS_SLOT(append) ? sl_changed(SL_SLOTS->append(s, tail)) : sl_splice(s, sl_length(s), 0, tail);
}

SL_INLINE sl_status sl_set_byte(sl_str *s, size_t at, char byte)
{
    if (SL_HAS_SLOT(set_byte))
        return sl_changed(SL_SLOTS->set_byte(s, at, byte));
    const char inserted = byte;
    return sl_splice(s, at, 1, sl_bytes_of(&inserted, 1));
}

/* The contiguous bytes from `at`, which is below the length. */
SL_INLINE sl_bytes sl_chunk(const sl_str *s, size_t at)
{
    if (SL_SLOTS->chunk)
        return SL_SLOTS->chunk(s, at);
    const sl_bytes all = sl_view(s);
    return sl_bytes_of(all.data + at, all.len - at);
}

SL_INLINE sl_bytes sl_chunk_before(const sl_str *s, size_t at, size_t end)
{
    const sl_bytes chunk = sl_chunk(s, at);
    return sl_bytes_of(chunk.data, chunk.len < end - at ? chunk.len : end - at);
}

SL_INLINE bool sl_each_chunk(const sl_str *s, sl_chunk_visitor visit, void *context)
{
    if (SL_SLOTS->each_chunk)
        return SL_SLOTS->each_chunk(s, visit, context);
    if (!SL_SLOTS->chunk) {
        const sl_bytes all = sl_view(s);
        return all.len == 0 || visit(context, all);
    }
    for (size_t at = 0, len = sl_length(s); at < len;) {
        const sl_bytes chunk = sl_chunk_before(s, at, len);
        if (!visit(context, chunk))
            return false;
        at += chunk.len;
    }
    return true;
}

static inline void sl_read_into(char *to, const sl_str *from, size_t at, size_t len)
{
    for (const size_t end = at + len; at < end;) {
        const sl_bytes chunk = sl_chunk_before(from, at, end);
        memcpy(to, chunk.data, chunk.len);
        to += chunk.len;
        at += chunk.len;
    }
}

/* A failure may leave some of the range appended. */
static inline sl_status sl_append_range(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    for (const size_t end = at + len; at < end;) {
        const sl_bytes chunk = sl_chunk_before(from, at, end);
        const sl_status status = sl_append(s, chunk);
        if (status != SL_OK)
            return status;
        at += chunk.len;
    }
    return SL_OK;
}

/* Only the default for a strategy with chunks can fail part of the way through. */
SL_INLINE sl_status sl_append_string(sl_str *s, const sl_str *tail)
{
    if (SL_HAS_SLOT(append_string))
        return sl_changed(SL_SLOTS->append_string(s, tail));
    return SL_SLOTS->chunk ? sl_append_range(s, tail, 0, sl_length(tail)) : sl_append(s, sl_view(tail));
}

/* Appends part of another string to one that is being made, which is dropped on failure. */
static inline sl_status sl_extend_or_drop(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    const sl_status status = sl_append_range(s, from, at, len);
    if (status != SL_OK)
        sl_drop(s);
    return status;
}

static inline sl_status sl_copy_range(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    if (!SL_SLOTS->chunk)
        return sl_init(s, sl_bytes_of(sl_view(from).data + at, len));
    const sl_status status = sl_init(s, sl_bytes_of("", 0));
    return status == SL_OK ? sl_extend_or_drop(s, from, at, len) : status;
}

SL_INLINE sl_status sl_slice(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    return SL_HAS_SLOT(slice) ? sl_made(SL_SLOTS->slice(s, from, at, len)) : sl_copy_range(s, from, at, len);
}

static inline sl_status sl_concat_by_appending(sl_str *s, const sl_str *const *parts, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += sl_length(parts[i]);
        if (total > SL_MAX_LENGTH)
            return SL_TOO_LONG;
    }
    /* Without `reserve`, starting from the first part saves an allocation. */
    const size_t first = count > 0 && !SL_SLOTS->reserve ? 1 : 0;
    sl_status status =
        first ? sl_copy_range(s, parts[0], 0, sl_length(parts[0])) : sl_init(s, sl_bytes_of("", 0));
    if (status != SL_OK)
        return status;
    status = sl_reserve(s, total);
    if (status != SL_OK)
        sl_drop(s);
    for (size_t i = first; i < count && status == SL_OK; i++)
        status = sl_extend_or_drop(s, parts[i], 0, sl_length(parts[i]));
    return status;
}

SL_INLINE sl_status sl_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    return SL_HAS_SLOT(concat) ? sl_made(SL_SLOTS->concat(s, parts, count))
                               : sl_concat_by_appending(s, parts, count);
}

static inline int sl_compare_chunks(const sl_str *a, const sl_str *b)
{
    const size_t a_len = sl_length(a), b_len = sl_length(b), common = a_len < b_len ? a_len : b_len;
    for (size_t at = 0; at < common;) {
        const sl_bytes left = sl_chunk_before(a, at, common), right = sl_chunk_before(b, at, at + left.len);
        const int order = sl_compare_bytes(sl_bytes_of(left.data, right.len), right);
        if (order)
            return order;
        at += right.len;
    }
    return sl_compare_sizes(a_len, b_len);
}

SL_INLINE int sl_compare(const sl_str *a, const sl_str *b)
{
    if (SL_HAS_SLOT(compare))
        return SL_SLOTS->compare(a, b);
    return SL_SLOTS->chunk ? sl_compare_chunks(a, b) : sl_compare_bytes(sl_view(a), sl_view(b));
}

SL_INLINE bool sl_equal(const sl_str *a, const sl_str *b)
{
    if (SL_HAS_SLOT(equal))
        return SL_SLOTS->equal(a, b);
    if (SL_SLOTS->chunk)
        return sl_length(a) == sl_length(b) && sl_compare_chunks(a, b) == 0;
    return sl_equal_bytes(sl_view(a), sl_view(b));
}

/* A hash under way. `pending` gathers a step that spans chunks. */
typedef struct sl_hasher {
    uint64_t hash;
    size_t filled;
    char pending[16];
} sl_hasher;

static inline bool sl_hash_chunk(void *context, sl_bytes chunk)
{
    sl_hasher *const hasher = (sl_hasher *)context;
    while (chunk.len) {
        const size_t room = sizeof hasher->pending - hasher->filled,
                     taken = chunk.len < room ? chunk.len : room;
        const bool whole = taken == sizeof hasher->pending;
        if (!whole)
            memcpy(hasher->pending + hasher->filled, chunk.data, taken);
        if (taken == room)
            hasher->hash = sl_hash_step(hasher->hash,
                                        sl_load_words(sl_bytes_of(whole ? chunk.data : hasher->pending, 16)));
        hasher->filled = taken == room ? 0 : hasher->filled + taken;
        chunk = sl_bytes_of(chunk.data + taken, chunk.len - taken);
    }
    return true;
}

static inline uint64_t sl_hash_chunks(const sl_str *s)
{
    const size_t len = sl_length(s);
    const sl_bytes first = len ? sl_chunk(s, 0) : sl_bytes_of("", 0);
    if (first.len == len)
        return sl_hash_bytes(first);
    sl_hasher hasher = {len, 0, {0}};
    sl_each_chunk(s, sl_hash_chunk, &hasher);
    const sl_bytes rest = sl_bytes_of(hasher.pending, hasher.filled);
    return rest.len ? sl_hash_step(hasher.hash, sl_load_words(rest)) : hasher.hash;
}

SL_INLINE uint64_t sl_hash(const sl_str *s)
{
    if (SL_HAS_SLOT(hash))
        return SL_SLOTS->hash(s);
    return SL_SLOTS->chunk ? sl_hash_chunks(s) : sl_hash_bytes(sl_view(s));
}

SL_INLINE sl_status sl_from_cstr(sl_str *s, const char *text)
{
    return SL_HAS_SLOT(from_cstr) ? sl_made(SL_SLOTS->from_cstr(s, text))
                                  : sl_init(s, sl_bytes_of(text, strlen(text)));
}

SL_INLINE sl_status sl_borrow(sl_str *s, sl_bytes from)
{
    return SL_HAS_SLOT(borrow) ? sl_made(SL_SLOTS->borrow(s, from)) : sl_init(s, from);
}

static inline bool sl_copy_chunk(void *end, sl_bytes chunk)
{
    sl_copy_bytes(*(char **)end, chunk.data, chunk.len);
    *(char **)end += chunk.len;
    return true;
}

SL_INLINE sl_status sl_to_cstr(sl_cstr *out, const sl_str *from)
{
    if (!SL_SLOTS->to_cstr && SL_SLOTS->c_str) {
        out->text = SL_SLOTS->c_str(from);
        out->owned = NULL;
        return SL_OK;
    }
    if (SL_HAS_SLOT(to_cstr))
        return sl_changed(SL_SLOTS->to_cstr(out, from));
    const size_t len = sl_length(from);
    char *const text = (char *)malloc(len + 1);
    if (!text)
        return SL_NO_MEMORY;
    char *end = text;
    sl_each_chunk(from, sl_copy_chunk, &end);
    sl_note_copied_by_default(len);
    *end = '\0';
    out->text = out->owned = text;
    return sl_changed(SL_OK);
}

SL_INLINE sl_status sl_init_local(sl_str *s, sl_bytes from, sl_scratch *scratch)
{
    return SL_HAS_SLOT(init_local) ? sl_made(SL_SLOTS->init_local(s, from, scratch)) : sl_init(s, from);
}

SL_INLINE sl_status sl_concat_local(sl_str *s, const sl_str *const *parts, size_t count, sl_scratch *scratch)
{
    if (SL_HAS_SLOT(concat_local))
        return sl_made(SL_SLOTS->concat_local(s, parts, count, scratch));
    return sl_concat(s, parts, count);
}

#endif
