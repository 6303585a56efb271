/* A test case of `strlab check` for a strategy (string implementation) that can stand in for std::string. The
 * strategy's function `expose` makes a string's bytes writable in place. Such writes must not show in other
 * strings, and appends within reserved room must not allocate. */
#include "check/cases.h"
#include "worker/heap_hooks.h"

enum { LONGEST = 5000 };

static const size_t lengths[] = {1, 7, 8, 9, 15, 16, 23, 24, 32, 64, 127, 128, 129, 300, LONGEST};

/* The ways in which a new string might come to share another's bytes. */
typedef enum sharing { BY_COPY, BY_SLICE, BY_CONCAT, BY_ASSIGN, SHARINGS } sharing;

static void derive_string(sl_str *s, const sl_str *from, sharing way)
{
    if (way == BY_SLICE) {
        sl_verify_status("slice", sl_slice(s, from, 0, sl_length(from)));
    } else if (way == BY_CONCAT) {
        sl_verify_status("concat", sl_concat(s, &from, 1));
    } else if (way == BY_ASSIGN && SL_SLOTS->assign) {
        sl_verify_status("init", sl_init(s, sl_bytes_of("", 0)));
        sl_verify_status("assign", SL_SLOTS->assign(s, from));
    } else {
        sl_verify_status("copy", sl_copy(s, from));
    }
}

static char *expose_bytes(sl_str *s)
{
    sl_verify_status("expose", SL_SLOTS->expose(s));
    return (char *)SL_SLOTS->c_str(s);
}

/* Makes one string from `s` before exposing `s`, and another afterwards. Then writes to the exposed bytes,
 * and verifies that only `s` has changed. */
static void write_and_verify_no_sharing(sl_str *s, sl_bytes text, sharing way)
{
    static char changed[LONGEST];
    sl_local storage[3];
    sl_str *const earlier = sl_str_in(&storage[0]), *const later = sl_str_in(&storage[1]);
    derive_string(earlier, s, way);
    char *const bytes = expose_bytes(s);
    derive_string(later, s, way);
    if (SL_SLOTS->hash)
        sl_verify_hash((sl_tested_string){"the exposed string", s, text});
    if (expose_bytes(s) != bytes)
        sl_fail_case("a second call of expose moved the bytes");

    memcpy(changed, text.data, text.len);
    bytes[0] = changed[0] = (char)~text.data[0];
    bytes[text.len - 1] = changed[text.len - 1] = (char)~text.data[text.len - 1];
    const sl_tested_string written = {"the exposed string", s, {changed, text.len}};
    sl_verify_view(written);
    sl_verify_view((sl_tested_string){"a string made from it before expose", earlier, text});
    sl_verify_view((sl_tested_string){"a string made from it after expose", later, text});
    sl_verify_equal_and_compare(written,
                                sl_init_tested_string("its new value", &storage[2], written.expected));
    sl_verify_equal_and_compare((sl_tested_string){"its old value", later, text}, written);
    sl_verify_hash(written);
    sl_drop(earlier);
    sl_drop(later);
    sl_drop(sl_str_in(&storage[2]));
}

static void test_exposed_writes(void)
{
    static const char *const names[SHARINGS] = {"copy", "slice", "concat", "assign"};
    const char *const random_text = sl_new_random_text(LONGEST);
    for (const size_t *len = lengths; len < lengths + sizeof lengths / sizeof *lengths; len++)
        for (const sl_maker *maker = sl_makers; maker->name; maker++)
            for (sharing way = BY_COPY; way < SHARINGS && sl_maker_applies(maker, *len); way++) {
                sl_local storage;
                sl_scratch scratch;
                sl_set_failure_context("with %zu bytes, made by %s and shared by %s", *len, maker->name,
                                       names[way]);
                maker->make(sl_str_in(&storage), sl_bytes_of(random_text, *len), &scratch);
                write_and_verify_no_sharing(sl_str_in(&storage), sl_bytes_of(random_text, *len), way);
                sl_drop(sl_str_in(&storage));
                sl_note_progress();
            }
}

static void fail_if_allocated_since(uint64_t before, const char *calls)
{
    if (sl_hooks_read_process_totals().allocations != before)
        sl_fail_case("%s must not allocate", calls);
}

/* Verifies that making an empty string, and appending within reserved room, do not allocate. The class that
 * replaces std::string relies on this for its noexcept members and its exception safety. */
static void verify_calls_that_must_not_allocate(void)
{
    const char *const random_text = sl_new_random_text(LONGEST);
    sl_hooks_set_counting(true);
    for (const size_t *len = lengths; len < lengths + sizeof lengths / sizeof *lengths; len++) {
        sl_local storage;
        sl_str *const s = sl_str_in(&storage);
        uint64_t before = sl_hooks_read_process_totals().allocations;
        sl_verify_status("init", sl_init(s, sl_bytes_of("", 0)));
        fail_if_allocated_since(before, "init of no bytes");
        sl_set_failure_context("with room for %zu bytes", *len);
        sl_verify_status("reserve", sl_reserve(s, *len));
        before = sl_hooks_read_process_totals().allocations;
        for (size_t at = 0; at < *len; at++)
            sl_verify_status("append", sl_append(s, sl_bytes_of(random_text + at, 1)));
        fail_if_allocated_since(before, "appends within a reservation");
        sl_drop(s);
    }
    sl_hooks_set_counting(false);
}

void sl_case_expose(void)
{
    if (!SL_SLOTS->expose)
        sl_skip_case("the strategy does not fill expose");
    verify_calls_that_must_not_allocate();
    test_exposed_writes();
}
