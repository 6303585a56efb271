/* The typed calls on the mutable buffer type, which by default is the string type itself. */
#ifndef STRLAB_WORKLOAD_BUFFER_CALLS_H
#define STRLAB_WORKLOAD_BUFFER_CALLS_H

#include <strlab/workload/calls.h>

SL_INLINE bool sl_has_buffer_type(void)
{
    return SL_SLOTS->buffer_size != 0;
}

SL_INLINE sl_buffer *sl_buffer_in(sl_local *storage)
{
    return (sl_buffer *)(void *)storage;
}

SL_INLINE sl_str *sl_buffer_as_str(const sl_buffer *b)
{
    return (sl_str *)(void *)b;
}

SL_INLINE sl_status sl_buffer_made(sl_status status)
{
    sl_note_handle_bytes(status == SL_OK ? (ptrdiff_t)SL_SLOTS->buffer_size : 0);
    return status;
}

SL_INLINE sl_status sl_buffer_init(sl_buffer *b)
{
    if (sl_has_buffer_type())
        return sl_buffer_made(SL_SLOTS->buffer_init(b));
    return sl_init(sl_buffer_as_str(b), sl_bytes_of("", 0));
}

SL_INLINE sl_status sl_buffer_from(sl_buffer *b, const sl_str *from)
{
    if (sl_has_buffer_type())
        return sl_buffer_made(SL_SLOTS->buffer_from(b, from));
    return sl_copy(sl_buffer_as_str(b), from);
}

SL_INLINE sl_status sl_buffer_from_local(sl_buffer *b, const sl_str *from, sl_scratch *scratch)
{
    if (sl_has_buffer_type() && SL_HAS_SLOT(buffer_from_local))
        return sl_buffer_made(SL_SLOTS->buffer_from_local(b, from, scratch));
    return sl_buffer_from(b, from);
}

SL_INLINE sl_status sl_buffer_append(sl_buffer *b, sl_bytes tail)
{
    if (sl_has_buffer_type())
        return sl_changed(SL_SLOTS->buffer_append(b, tail));
    return sl_append(sl_buffer_as_str(b), tail);
}

SL_INLINE sl_status sl_buffer_append_string(sl_buffer *b, const sl_str *tail)
{
    if (!sl_has_buffer_type())
        return sl_append_string(sl_buffer_as_str(b), tail);
    sl_status status = SL_OK;
    for (size_t at = 0, len = sl_length(tail); at < len && status == SL_OK;) {
        const sl_bytes chunk = sl_chunk(tail, at);
        status = sl_buffer_append(b, chunk);
        at += chunk.len;
    }
    return status;
}

SL_INLINE sl_status sl_buffer_set_byte(sl_buffer *b, size_t at, char byte)
{
    if (sl_has_buffer_type())
        return sl_changed(SL_SLOTS->buffer_set_byte(b, at, byte));
    return sl_set_byte(sl_buffer_as_str(b), at, byte);
}

SL_INLINE sl_bytes sl_buffer_view(const sl_buffer *b)
{
    return sl_has_buffer_type() ? SL_SLOTS->buffer_view(b) : sl_view(sl_buffer_as_str(b));
}

SL_INLINE size_t sl_buffer_capacity(const sl_buffer *b)
{
    return sl_has_buffer_type() ? SL_SLOTS->buffer_capacity(b) : sl_capacity(sl_buffer_as_str(b));
}

SL_INLINE sl_status sl_buffer_to_string(sl_str *s, const sl_buffer *from)
{
    if (sl_has_buffer_type())
        return sl_made(SL_SLOTS->buffer_to_string(s, from));
    return sl_copy(s, sl_buffer_as_str(from));
}

/* On success `from` is raw storage again. */
SL_INLINE sl_status sl_buffer_freeze(sl_str *s, sl_buffer *from)
{
    if (!sl_has_buffer_type()) {
        sl_move(s, sl_buffer_as_str(from));
        return SL_OK;
    }
    const sl_status status = SL_SLOTS->buffer_freeze(s, from);
    sl_note_handle_bytes(status == SL_OK ? -(ptrdiff_t)SL_SLOTS->buffer_size : 0);
    return sl_made(status);
}

SL_INLINE void sl_buffer_drop(sl_buffer *b)
{
    if (!sl_has_buffer_type()) {
        sl_drop(sl_buffer_as_str(b));
        return;
    }
    SL_SLOTS->buffer_drop(b);
    sl_note_handle_bytes(-(ptrdiff_t)SL_SLOTS->buffer_size);
}

#endif
