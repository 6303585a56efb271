/* Go's string: an immutable pointer and length, over a tracing collector.
 *
 *     s      [ data | len = 11 ]---> h e l l o   w o r l d      No count and no capacity.
 *     s[6:]  [ data | len = 5  ]-----------------^              An edit makes a new string.
 *
 * This file maps the slots to Go's operations, whose rules are in gostring.h and slice.h.
 * Defining GO_GROWTH as another go_growth builds the variants. */
#include <stdio.h>

#include <strlab/strategy.h>

#include "gostring.h"

#ifndef GO_GROWTH
#define GO_GROWTH GO_GROWTH_118
#endif
_Static_assert((unsigned)GO_GROWTH < GO_GROWTH_TUTORIAL + 1,
               "GO_GROWTH must be GO_GROWTH_118, GO_GROWTH_117 or GO_GROWTH_TUTORIAL");

#define GO_BY_GROWTH(current, old, tutorial) \
    (GO_GROWTH == GO_GROWTH_117 ? (old) : GO_GROWTH == GO_GROWTH_TUTORIAL ? (tutorial) : (current))

/* The untimed build counts the references to each block. These three note that a handle which pointed to
 * `before`, or to nothing if that is NULL, has been set. In a timed build they do nothing. */
SL_INLINE void go_note_reference(const char *before, const char *after)
{
    if (GO_KEEPS_LEDGER && before != after) {
        go_ledger_add_reference(after);
        go_ledger_remove_reference(before);
    }
}

SL_INLINE sl_status go_note_string(const char *before, const sl_str *s, sl_status status)
{
    if (GO_KEEPS_LEDGER && status == SL_OK)
        go_note_reference(before, s->data);
    return status;
}

SL_INLINE sl_status go_note_buffer(const char *before, const sl_buffer *b, sl_status status)
{
    if (GO_KEEPS_LEDGER && status == SL_OK)
        go_note_reference(before, b->data);
    return status;
}

static inline sl_status go_init(sl_str *s, sl_bytes from)
{
    return go_note_string(NULL, s, go_string_from_bytes(s, from, NULL));
}

static inline sl_status go_init_local(sl_str *s, sl_bytes from, sl_scratch *scratch)
{
    return go_note_string(NULL, s, go_string_from_bytes(s, from, scratch));
}

static inline sl_status go_from_cstr(sl_str *s, const char *text)
{
    return go_note_string(NULL, s, go_string_from_cstr(s, text));
}

static inline sl_status go_borrow(sl_str *s, sl_bytes from)
{
    *s = go_string_over(from);
    return go_note_string(NULL, s, SL_OK);
}

/* Word by word, as Go does: one wide load of a handle that was just written would stall. */
static inline sl_status go_copy(sl_str *s, const sl_str *from)
{
    s->data = from->data;
    s->len = from->len;
    return go_note_string(NULL, s, SL_OK);
}

/* The collector cannot tell raw storage from a handle, so the pointer must go. */
static inline void go_drop(sl_str *s)
{
    go_note_reference(s->data, NULL);
    s->data = NULL;
}

static inline void go_move(sl_str *s, sl_str *from)
{
    go_copy(s, from);
    go_drop(from);
}

static inline sl_bytes go_view(const sl_str *s)
{
    return go_string_bytes(*s);
}

static inline sl_status go_slice_string(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    return go_note_string(NULL, s, go_substring(s, *from, at, at + len));
}

static inline sl_status go_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    return go_note_string(NULL, s, go_string_concat(s, parts, count, NULL));
}

static inline sl_status go_concat_local(sl_str *s, const sl_str *const *parts, size_t count,
                                        sl_scratch *scratch)
{
    return go_note_string(NULL, s, go_string_concat(s, parts, count, scratch));
}

/* s += string(tail). The tail is only lent, so it cannot become the result itself. */
static inline sl_status go_append(sl_str *s, sl_bytes tail)
{
    const char *const old = s->data;
    if (s->len == 0)
        return go_note_string(old, s, go_string_from_bytes(s, tail, NULL));
    const go_string right = go_string_over(tail);
    const go_string *const parts[] = {s, &right};
    return go_note_string(old, s, go_string_concat(s, parts, 2, NULL));
}

/* s = s[:at] + string(inserted) + s[at+removed:] */
static inline sl_status go_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    go_string before, after;
    if (go_substring(&before, *s, 0, at) != SL_OK || removed > s->len - at ||
        go_substring(&after, *s, at + removed, s->len) != SL_OK)
        return SL_OUT_OF_RANGE;
    const char *const old = s->data;
    if (removed == s->len)
        return go_note_string(old, s, go_string_from_bytes(s, inserted, NULL));
    const go_string middle = go_string_over(inserted);
    const go_string *const parts[] = {&before, &middle, &after};
    return go_note_string(old, s, go_string_concat(s, parts, 3, NULL));
}

/* Like Go's, these two do not read bytes that both strings share. */
static inline bool go_equal(const sl_str *a, const sl_str *b)
{
    return a->len == b->len && (a->data == b->data || sl_equal_bytes(go_view(a), go_view(b)));
}

static inline int go_compare(const sl_str *a, const sl_str *b)
{
    return a->data == b->data ? sl_compare_sizes(a->len, b->len) : sl_compare_bytes(go_view(a), go_view(b));
}

static inline sl_status go_buffer_init(sl_buffer *b)
{
    *b = go_nil_slice();
    return SL_OK;
}

static inline sl_status go_buffer_from(sl_buffer *b, const sl_str *from)
{
    return go_note_buffer(NULL, b, go_string_to_bytes(b, *from, NULL));
}

static inline sl_status go_buffer_from_local(sl_buffer *b, const sl_str *from, sl_scratch *scratch)
{
    return go_note_buffer(NULL, b, go_string_to_bytes(b, *from, scratch));
}

static inline sl_status go_buffer_append(sl_buffer *b, sl_bytes tail)
{
    const char *const old = b->data;
    return go_note_buffer(old, b, go_slice_append(b, GO_GROWTH, 1, tail.data, tail.len));
}

static inline sl_status go_buffer_set_byte(sl_buffer *b, size_t at, char byte)
{
    void *element;
    const sl_status status = go_slice_index(&element, *b, 1, at);
    if (status == SL_OK)
        *(char *)element = byte;
    return status;
}

static inline sl_bytes go_buffer_view(const sl_buffer *b)
{
    return go_slice_bytes(*b);
}

static inline size_t go_buffer_capacity(const sl_buffer *b)
{
    return b->cap;
}

static inline sl_status go_buffer_to_string(sl_str *s, const sl_buffer *from)
{
    return go_init(s, go_slice_bytes(*from));
}

static inline void go_buffer_drop(sl_buffer *b)
{
    go_note_reference(b->data, NULL);
    b->data = NULL;
}

/* As strings.Builder does. It is safe because the only slice of these bytes ends here. */
static inline sl_status go_buffer_freeze(sl_str *s, sl_buffer *from)
{
    const go_string frozen = go_string_over(go_slice_bytes(*from));
    go_buffer_drop(from);
    *s = frozen;
    return go_note_string(NULL, s, SL_OK);
}

static void go_describe_library(char *text, size_t size)
{
    const unsigned version = GC_get_version();
    snprintf(text, size, "libgc %u.%u.%u", version >> 16, version >> 8 & 0xff, version & 0xff);
}

// clang-format off
SL_STRATEGY(
    .name = GO_BY_GROWTH("go", "go117", "go-tutorial"),
    .summary = GO_BY_GROWTH("Go's immutable strings: copies share the text, and a garbage collector frees it",
                            "As go, with the slice growth of Go 1.17",
                            "As go, with slices that grow to twice their length plus one"),
    .init = go_init, .copy = go_copy, .drop = go_drop, .view = go_view, .splice = go_splice,
    .move = go_move, .append = go_append, .slice = go_slice_string, .concat = go_concat,
    .equal = go_equal, .compare = go_compare,
    .from_cstr = go_from_cstr, .borrow = go_borrow,
    .init_local = go_init_local, .concat_local = go_concat_local,
    .buffer_size = sizeof(sl_buffer), .buffer_init = go_buffer_init, .buffer_from = go_buffer_from,
    .buffer_append = go_buffer_append, .buffer_set_byte = go_buffer_set_byte,
    .buffer_view = go_buffer_view, .buffer_capacity = go_buffer_capacity,
    .buffer_to_string = go_buffer_to_string, .buffer_freeze = go_buffer_freeze,
    .buffer_drop = go_buffer_drop, .buffer_from_local = go_buffer_from_local,
    .start = go_start, .stop = go_retire_thread,
    .thread_attach = go_attach_thread, .thread_detach = go_detach_thread,
    .add_roots = go_add_roots, .remove_roots = go_remove_roots,
    .collect = go_collect, .heap = go_read_heap,
    .flags = SL_COUNTS_WORK | SL_MODELLED_MEMORY,
    .describe_library = go_describe_library,
    .live_bytes = GO_KEEPS_LEDGER ? go_ledger_live_bytes : NULL, .minimum_heap = GO_SMALLEST_GOAL, .layout = "a pointer and the length, and its heap blocks have no header");
// clang-format on

SL_KNOBS({"GO_GROWTH", "GO_GROWTH_118,GO_GROWTH_117,GO_GROWTH_TUTORIAL", "The rule by which append grows"});
