/* Replays a trace on a string implementation that aborts at any misuse, and lists the strings that the replay
 * saw. */
#include "transcript.h"

#define SL_INLINE_DISPATCH
#define SL_COUNT_HANDLES
#include <strlab/strategy.h>

#include "input/trace.h"

struct sl_str {
    GBytes *bytes; /* NULL in raw storage */
};

static bool shares;
static ptrdiff_t handle_bytes;
static GString *seen;
static GPtrArray *tables;

static sl_bytes checked_view(const sl_str *s)
{
    g_assert_nonnull(s->bytes);
    const size_t len = g_bytes_get_size(s->bytes);
    return sl_bytes_of(len ? g_bytes_get_data(s->bytes, NULL) : "", len);
}

static sl_status checked_init(sl_str *s, sl_bytes from)
{
    g_assert_null(s->bytes);
    s->bytes = g_bytes_new(from.data, from.len);
    return SL_OK;
}

static sl_status checked_slice(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    g_assert_cmpuint(at + len, <=, checked_view(from).len);
    return checked_init(s, sl_bytes_of(checked_view(from).data + at, len));
}

static sl_status checked_copy(sl_str *s, const sl_str *from)
{
    if (!shares)
        return checked_init(s, checked_view(from));
    g_assert_true(!s->bytes && from->bytes);
    s->bytes = g_bytes_ref(from->bytes);
    return SL_OK;
}

static void checked_move(sl_str *s, sl_str *from)
{
    g_assert_true(!s->bytes && from->bytes);
    s->bytes = g_steal_pointer(&from->bytes);
}

static void checked_drop(sl_str *s)
{
    g_assert_nonnull(s->bytes);
    g_bytes_unref(g_steal_pointer(&s->bytes));
}

static sl_status checked_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const sl_bytes old = checked_view(s);
    g_assert_cmpuint(at + removed, <=, old.len);
    const size_t len = old.len - removed + inserted.len;
    char *const data = g_malloc(len + 1);
    sl_splice_into(data, old, at, removed, inserted);
    checked_drop(s);
    s->bytes = g_bytes_new_take(data, len);
    return SL_OK;
}

SL_STRATEGY(.name = "checked", .init = checked_init, .copy = checked_copy, .drop = checked_drop,
            .view = checked_view, .splice = checked_splice, .move = checked_move, .slice = checked_slice);

#include "../../workloads/apps/replay.c"

void sl_give_up(sl_status status)
{
    g_error("the replay gave up with status %d", status);
}

void *sl_new_table(size_t count, size_t size)
{
    void *const table = g_malloc0_n(count, size);
    g_ptr_array_add(tables, table);
    return table;
}

sl_str *sl_new_handles(size_t count)
{
    return sl_new_table(count, sizeof(sl_str));
}

void sl_note_default_slot(G_GNUC_UNUSED const char *slot)
{
}

void sl_note_handle_bytes(ptrdiff_t change)
{
    handle_bytes += change;
}

void sl_audit(const sl_str *s)
{
    g_string_append_len(seen, checked_view(s).data, (gssize)checked_view(s).len);
    g_string_append_c(seen, '|');
}

uint64_t sl_transcribe(GBytes *decoded, bool copies_share, GString *transcript)
{
    shares = copies_share;
    seen = transcript;
    tables = g_ptr_array_new_with_free_func(g_free);
    sl_this_workload.prepare(&(sl_job){.input = g_bytes_get_data(decoded, NULL)});
    g_assert_true(sl_replay_copies_share == copies_share);
    const uint64_t checksum = sl_this_workload.pass(0);
    sl_this_workload.restore();
    g_assert_cmpint(handle_bytes, ==, 0);
    g_ptr_array_unref(tables);
    return checksum;
}

char *sl_transcript_of(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) decoded = sl_trace_decode(bytes, "t", &error);
    if (!decoded)
        return g_strdup(error->message);
    GString *const transcript = g_string_new(NULL);
    sl_transcribe(decoded, false, transcript);
    for (size_t i = 0; i < transcript->len; i++)
        if (transcript->str[i] == '\0')
            transcript->str[i] = '@';
    return g_string_free(transcript, false);
}
