/* The reference strategy (string implementation). A benchmark must give the same checksums on every other
 * strategy as on this one, which for that reason uses none of their helpers for copying or comparing. */
#include <stdlib.h>

#include <strlab/strategy.h>

struct sl_str {
    char *data;
    size_t len, capacity;
};

static sl_status reference_init(sl_str *s, sl_bytes from)
{
    char *const data = malloc(from.len + 1);
    if (!data)
        return SL_NO_MEMORY;
    memcpy(data, from.data, from.len);
    *s = (sl_str){data, from.len, from.len};
    return SL_OK;
}

static sl_bytes reference_view(const sl_str *s)
{
    return (sl_bytes){s->data, s->len};
}

static sl_status reference_copy(sl_str *s, const sl_str *from)
{
    return reference_init(s, reference_view(from));
}

static void reference_drop(sl_str *s)
{
    free(s->data);
}

static sl_status reference_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t tail = s->len - at - removed, len = at + inserted.len + tail;
    sl_str edited = {s->data, len, s->capacity};
    if (len > s->capacity || sl_points_into(inserted.data, reference_view(s))) {
        edited.capacity = len + len / 4;
        edited.data = malloc(edited.capacity + 1);
        if (!edited.data)
            return SL_NO_MEMORY;
        memcpy(edited.data, s->data, at);
    }
    memmove(edited.data + at + inserted.len, s->data + at + removed, tail);
    memcpy(edited.data + at, inserted.data, inserted.len);
    if (edited.data != s->data)
        free(s->data);
    *s = edited;
    return SL_OK;
}

static int reference_compare(const sl_str *a, const sl_str *b)
{
    const int order = memcmp(a->data, b->data, a->len < b->len ? a->len : b->len);
    return order ? order : (a->len > b->len) - (a->len < b->len);
}

static bool reference_equal(const sl_str *a, const sl_str *b)
{
    return reference_compare(a, b) == 0;
}

SL_STRATEGY(.name = "reference", .summary = "The reference model", .init = reference_init,
            .copy = reference_copy, .drop = reference_drop, .view = reference_view,
            .splice = reference_splice, .equal = reference_equal, .compare = reference_compare);
