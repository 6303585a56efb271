/* Compares the answers of the strategy (string implementation) under test with the expected bytes. A
 * difference ends the test case with a message that shows both. */
#include "check/verify.h"

#include <inttypes.h>

/* A chunk is a contiguous piece of a string. After CHUNKS_IN_FULL chunks the rest are only sampled, since
 * finding each may mean a search from the start. */
enum { CHUNKS_IN_FULL = 2000, CHUNK_SAMPLES = 64 };

static bool accepts_too_long;

void sl_skip_case_on_too_long(void)
{
    accepts_too_long = true;
}

void sl_verify_status(const char *call, sl_status status)
{
    if (status == SL_TOO_LONG && accepts_too_long)
        sl_skip_case("the strategy refuses the longest strings with SL_TOO_LONG");
    if (status != SL_OK)
        sl_fail_case("%s failed with status %d for no reason", call, (int)status);
}

sl_tested_string sl_init_tested_string(const char *name, sl_local *storage, sl_bytes text)
{
    sl_verify_status("init", sl_init(sl_str_in(storage), text));
    return (sl_tested_string){name, sl_str_in(storage), text};
}

static size_t first_difference(sl_bytes a, sl_bytes b)
{
    size_t at = 0;
    while (at < a.len && at < b.len && a.data[at] == b.data[at])
        at++;
    return at;
}

/* Returns the offset from which a report quotes a string, so that the first wrong byte is shown. */
static size_t quote_start_offset(size_t difference)
{
    return difference < SL_QUOTED_BYTES ? 0 : difference - SL_QUOTED_BYTES / 4;
}

static _Noreturn void report_difference(const char *name, const char *how, sl_bytes expected, sl_bytes actual)
{
    const size_t at = first_difference(expected, actual), from = quote_start_offset(at);
    if (at == expected.len && at == actual.len)
        sl_fail_case("the bytes of %s were still being written, read by %s", name, how);
    const sl_quoted wanted = sl_quote_bytes(expected, from), got = sl_quote_bytes(actual, from);
    sl_fail_case("%s is wrong from byte %zu, read by %s\nexpected %s\nactual   %s", name, at, how,
                 wanted.text, got.text);
}

void sl_verify_bytes(const char *name, const char *how, sl_bytes expected, sl_bytes actual)
{
    if (!actual.data)
        sl_fail_case("%s has a NULL data pointer, read by %s", name, how);
    if (actual.len != expected.len || memcmp(actual.data, expected.data, expected.len) != 0)
        report_difference(name, how, expected, actual);
}

sl_bytes sl_verify_view(sl_tested_string subject)
{
    const sl_bytes view = sl_view(subject.string);
    sl_verify_bytes(subject.name, "view", subject.expected, view);
    if (SL_SLOTS->c_str && SL_SLOTS->c_str(subject.string) != view.data)
        sl_fail_case("c_str(%s) is not the data of its view", subject.name);
    if (SL_SLOTS->c_str && view.data[view.len] != '\0')
        sl_fail_case("%s has no terminator, though the strategy fills c_str", subject.name);
    return view;
}

size_t sl_verify_chunk(sl_tested_string subject, size_t at)
{
    const sl_bytes chunk = sl_chunk(subject.string, at);
    const size_t left = subject.expected.len - at;
    if (!chunk.data || chunk.len == 0 || chunk.len > left)
        sl_fail_case("the chunk of %s at %zu has %zu bytes, not 1 to %zu", subject.name, at,
                     chunk.data ? chunk.len : 0, left);
    if (memcmp(chunk.data, subject.expected.data + at, chunk.len) != 0) {
        char how[48];
        snprintf(how, sizeof how, "the chunk at %zu", at);
        report_difference(subject.name, how, sl_bytes_of(subject.expected.data + at, chunk.len), chunk);
    }
    return chunk.len;
}

typedef struct chunk_walk {
    sl_tested_string subject;
    size_t at, last; /* `at` is the next offset, and the visitor stops the walk once that is past `last` */
} chunk_walk;

static bool verify_visited_chunk(void *context, sl_bytes chunk)
{
    chunk_walk *const so_far = context;
    const sl_tested_string subject = so_far->subject;
    const size_t left = subject.expected.len - so_far->at;
    if (so_far->at > so_far->last)
        sl_fail_case("each_chunk(%s) went on after its visitor had returned false", subject.name);
    if (chunk.len == 0 || chunk.len > left)
        sl_fail_case("each_chunk(%s) gave %zu bytes at %zu, where %zu were left", subject.name, chunk.len,
                     so_far->at, left);
    sl_verify_bytes(subject.name, "each_chunk", sl_bytes_of(subject.expected.data + so_far->at, chunk.len),
                    chunk);
    so_far->at += chunk.len;
    return so_far->at <= so_far->last;
}

static void verify_each_chunk(sl_tested_string subject, size_t last)
{
    chunk_walk so_far = {subject, 0, last};
    const bool finished = SL_SLOTS->each_chunk(subject.string, verify_visited_chunk, &so_far);
    if (so_far.at <= last && so_far.at < subject.expected.len)
        sl_fail_case("each_chunk(%s) ended after %zu of %zu bytes", subject.name, so_far.at,
                     subject.expected.len);
    if (finished != (so_far.at <= last))
        sl_fail_case("each_chunk(%s) must return false exactly when its visitor has", subject.name);
}

void sl_verify_chunks(sl_tested_string subject)
{
    const size_t len = sl_length(subject.string);
    if (len != subject.expected.len || !SL_SLOTS->chunk)
        sl_verify_view(subject);
    if (len != subject.expected.len)
        sl_fail_case("the length of %s is %zu, not %zu", subject.name, len, subject.expected.len);
    const size_t capacity = sl_capacity(subject.string);
    if (capacity < len)
        sl_fail_case("the capacity of %s is %zu, below its length of %zu", subject.name, capacity, len);
    if (SL_SLOTS->each_chunk) {
        verify_each_chunk(subject, len);
        verify_each_chunk(subject, len / 4);
    }
    if (len == 0 || !SL_SLOTS->chunk)
        return;
    for (size_t at = 0, chunks = 0; at < len; chunks++)
        at += sl_verify_chunk(subject, at) + (chunks < CHUNKS_IN_FULL ? 0 : len / CHUNK_SAMPLES);
    sl_verify_chunk(subject, len - 1);
    sl_verify_chunk(subject, len / 2);
}

void sl_verify_hash(sl_tested_string subject)
{
    const uint64_t expected = sl_hash_bytes(subject.expected), actual = sl_hash(subject.string);
    if (actual != expected)
        sl_fail_case("hash(%s) differs from sl_hash_bytes\nexpected %016" PRIx64 "\nactual   %016" PRIx64,
                     subject.name, expected, actual);
}

void sl_verify_cstr(sl_tested_string subject, sl_cstr cstr)
{
    sl_verify_bytes(subject.name, "to_cstr", subject.expected, sl_bytes_of(cstr.text, subject.expected.len));
    if (cstr.text[subject.expected.len] != '\0')
        sl_fail_case("to_cstr gave %s no terminator", subject.name);
    free(cstr.owned);
}

sl_bytes sl_verify_buffer(const char *name, const sl_buffer *buffer, sl_bytes expected)
{
    const sl_bytes view = sl_buffer_view(buffer);
    sl_verify_bytes(name, "buffer_view", expected, view);
    if (sl_buffer_capacity(buffer) < view.len)
        sl_fail_case("the capacity of %s is below its length of %zu", name, view.len);
    return view;
}

static int sign_of(int order)
{
    return (order > 0) - (order < 0);
}

static int expected_order(sl_bytes a, sl_bytes b)
{
    const int order = memcmp(a.data, b.data, a.len < b.len ? a.len : b.len);
    return order ? sign_of(order) : (a.len > b.len) - (a.len < b.len);
}

static void verify_comparison(const char *call, sl_tested_string a, sl_tested_string b, int expected,
                              int actual)
{
    if (actual == expected)
        return;
    const size_t at = first_difference(a.expected, b.expected), from = quote_start_offset(at);
    const sl_quoted left = sl_quote_bytes(a.expected, from), right = sl_quote_bytes(b.expected, from);
    sl_fail_case("%s(%s, %s) is wrong\nexpected %d\nactual   %d\n%s is %s\n%s is %s\n"
                 "their first %zu bytes are the same",
                 call, a.name, b.name, expected, actual, a.name, left.text, b.name, right.text, at);
}

void sl_verify_equal(sl_tested_string a, sl_tested_string b)
{
    verify_comparison("equal", a, b, expected_order(a.expected, b.expected) == 0,
                      sl_equal(a.string, b.string));
}

void sl_verify_compare(sl_tested_string a, sl_tested_string b)
{
    verify_comparison("the sign of compare", a, b, expected_order(a.expected, b.expected),
                      sign_of(sl_compare(a.string, b.string)));
}

void sl_verify_equal_and_compare(sl_tested_string a, sl_tested_string b)
{
    sl_verify_equal(a, b);
    sl_verify_compare(a, b);
}

void sl_verify_pair(sl_bytes left, sl_bytes right)
{
    sl_local first, second;
    const sl_tested_string a = sl_init_tested_string("a", &first, left);
    const sl_tested_string b = sl_init_tested_string("b", &second, right);
    sl_verify_view(b);
    if (SL_SLOTS->equal || SL_SLOTS->compare)
        sl_verify_equal_and_compare(a, b);
    if (SL_SLOTS->hash) {
        sl_verify_hash(a);
        sl_verify_hash(b);
    }
    if (SL_SLOTS->equal || SL_SLOTS->compare)
        sl_verify_equal_and_compare(b, a);
    sl_drop(sl_str_in(&first));
    sl_drop(sl_str_in(&second));
    sl_note_progress();
}
