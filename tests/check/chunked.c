/* A strategy for testing the checker, whose chunks are three bytes long. -DSLOTS=FAULT adds the optional
 * functions for ropes, with the fault named. Without it, their defaults are used. */
#include <stdlib.h>

#include <strlab/strategy.h>

enum { CHUNK = 3 };

struct sl_str {
    char *data;
    size_t len;
};

static sl_bytes chunked_view(const sl_str *s)
{
    return sl_bytes_of(s->data, s->len);
}

static sl_status chunked_make(sl_str *s, sl_bytes old, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t len = old.len - removed + inserted.len;
    char *const data = malloc(len + 1);
    if (!data)
        return SL_NO_MEMORY;
    sl_splice_into(data, old, at, removed, inserted);
    *s = (sl_str){data, len};
    return SL_OK;
}

static sl_status chunked_init(sl_str *s, sl_bytes from)
{
    return chunked_make(s, from, 0, 0, sl_bytes_of("", 0));
}

static sl_status chunked_copy(sl_str *s, const sl_str *from)
{
    return chunked_init(s, chunked_view(from));
}

static void chunked_drop(sl_str *s)
{
    free(s->data);
}

static sl_status chunked_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    char *const old = s->data;
    const sl_status status = chunked_make(s, chunked_view(s), at, removed, inserted);
    if (status == SL_OK)
        free(old);
    return status;
}

static size_t chunked_length(const sl_str *s)
{
    return s->len;
}

static sl_bytes chunked_chunk(const sl_str *s, size_t at)
{
    return sl_bytes_of(s->data + at, s->len - at < CHUNK ? s->len - at : CHUNK);
}

#ifdef SLOTS
enum { WALK_SHORT, WALK_ON, APPEND_SELF };

static sl_status chunked_append_string(sl_str *s, const sl_str *tail)
{
    return SLOTS == APPEND_SELF && s == tail ? SL_OK : chunked_splice(s, s->len, 0, chunked_view(tail));
}

static bool chunked_each_chunk(const sl_str *s, sl_chunk_visitor visit, void *context)
{
    for (size_t at = 0; at < s->len && (SLOTS != WALK_SHORT || at < 60); at += CHUNK)
        if (!visit(context, chunked_chunk(s, at)) && SLOTS != WALK_ON)
            return false;
    return true;
}
#else
#define chunked_append_string NULL
#define chunked_each_chunk NULL
#endif

SL_STRATEGY(.name = "chunked", .summary = "Three bytes at a time", .init = chunked_init, .copy = chunked_copy,
            .drop = chunked_drop, .view = chunked_view, .splice = chunked_splice, .length = chunked_length,
            .chunk = chunked_chunk, .append_string = chunked_append_string, .each_chunk = chunked_each_chunk);
