/* The test cases of `strlab check` that try every length and offset up to 300, and the lengths around powers
 * of two, where a length field that is too narrow wraps. */
#include <malloc.h>

#include "check/cases.h"

enum { FIRST_POWER = 512, THOROUGH_POWER = 1 << 18, LAST_POWER = 1 << 24 };

/* Compares the string with two others: one that differs in its last byte, and one that is a byte shorter. */
static void compare_with_neighbours(sl_tested_string subject)
{
    const size_t len = subject.expected.len;
    if (len == 0 || (!SL_SLOTS->equal && !SL_SLOTS->compare))
        return;
    sl_local storage;
    char *const bytes = memcpy(sl_uncounted_malloc(len), subject.expected.data, len);
    bytes[len - 1] ^= 1;
    for (size_t other_len = len - 1; other_len <= len; other_len++) {
        sl_verify_equal_and_compare(subject, sl_init_tested_string("a string that differs at its end",
                                                                   &storage, sl_bytes_of(bytes, other_len)));
        sl_drop(sl_str_in(&storage));
    }
    free(bytes);
}

/* Makes a string of `text` and reads it back with every reader. A maker is one way to make a string, such as
 * by appending. Without `with_every_maker`, only the first maker, a plain `init`, is used. */
static void make_and_read_string(sl_bytes text, bool with_every_maker)
{
    sl_local first, storage;
    sl_set_failure_context("with a string of %zu bytes, made by init", text.len);
    const sl_tested_string twin = sl_init_tested_string("its twin from init", &first, text);
    for (const sl_maker *maker = sl_makers; maker->name && (with_every_maker || maker == sl_makers);
         maker++) {
        if (!sl_maker_applies(maker, text.len))
            continue;
        sl_scratch scratch;
        const sl_tested_string subject = {"the string", sl_str_in(&storage), text};
        sl_set_failure_context("with a string of %zu bytes, made by %s", text.len, maker->name);
        sl_fill_with_junk(&storage, sizeof storage);
        sl_fill_with_junk(&scratch, sizeof scratch);
        maker->make(sl_str_in(&storage), text, &scratch);
        sl_read_all_ways(subject, twin, text.len <= THOROUGH_POWER + 1);
        if (maker == sl_makers)
            compare_with_neighbours(subject);
        sl_drop(sl_str_in(&storage));
    }
    sl_drop(sl_str_in(&first));
}

void sl_case_short_lengths(void)
{
    const char *const random_text = sl_new_random_text(SL_EVERY_LENGTH_TO);
    for (size_t len = 0; len <= SL_EVERY_LENGTH_TO; len++)
        make_and_read_string(sl_bytes_of(random_text, len), true);
}

static void test_lengths_around(const char *random_text, size_t power, bool with_every_maker)
{
    for (size_t len = power - 1; len <= power + 1; len++)
        make_and_read_string(sl_bytes_of(random_text, len), with_every_maker);
}

/* Tests the lengths around each power of two. The other makers build longer strings on the way, and would
 * fail at a misleading length, so they run only once `init` has passed at four times the length. Those makers
 * are slow above THOROUGH_POWER, where they run only at the last length. */
void sl_case_long_lengths(void)
{
    mallopt(M_MMAP_MAX, 0); /* page faults would take most of the time */
    mallopt(M_TRIM_THRESHOLD, -1);
    const char *const random_text = sl_new_random_text(LAST_POWER + 1);
    for (size_t power = FIRST_POWER; power <= LAST_POWER; power *= 2) {
        if (power > SL_EXPECTED_CAPACITY)
            sl_skip_case_on_too_long();
        test_lengths_around(random_text, power, false);
        if (power / 4 >= FIRST_POWER && power / 4 <= THOROUGH_POWER)
            test_lengths_around(random_text, power / 4, true);
    }
    make_and_read_string(sl_bytes_of(random_text, LAST_POWER + 1), true);
}

/* Makes a string, edits it at `at` and verifies it. Replacing one byte uses set_byte, not splice. */
static void verify_edit_at(const char *name, sl_bytes text, size_t at, size_t removed, sl_bytes inserted)
{
    char expected[SL_EVERY_LENGTH_TO + 1];
    memcpy(expected, text.data, at);
    memcpy(expected + at, inserted.data, inserted.len);
    memcpy(expected + at + inserted.len, text.data + at + removed, text.len - at - removed);
    sl_local storage;
    sl_str *const s = sl_str_in(&storage);
    sl_verify_status("init", sl_init(s, text));
    if (removed == inserted.len)
        sl_verify_status("set_byte", sl_set_byte(s, at, inserted.data[0]));
    else
        sl_verify_status("splice", sl_splice(s, at, removed, inserted));
    sl_verify_chunks((sl_tested_string){name, s, {expected, text.len - removed + inserted.len}});
    sl_drop(s);
}

static void verify_slice_at(const char *name, sl_tested_string whole, size_t at, size_t len)
{
    sl_local storage;
    const sl_tested_string slice = {name, sl_str_in(&storage), {whole.expected.data + at, len}};
    sl_verify_status("slice", sl_slice(sl_str_in(&storage), whole.string, at, len));
    sl_verify_chunks(slice);
    sl_verify_equal_and_compare(slice, whole);
    sl_drop(sl_str_in(&storage));
}

void sl_case_offsets(void)
{
    const char *const random_text = sl_new_random_text(SL_EVERY_LENGTH_TO);
    for (size_t len = 1; len <= SL_EVERY_LENGTH_TO; len++) {
        sl_local storage;
        const sl_tested_string whole =
            sl_init_tested_string("the whole", &storage, sl_bytes_of(random_text, len));
        for (size_t at = 0; at < len; at++) {
            sl_set_failure_context("at offset %zu of a string of %zu bytes", at, len);
            verify_edit_at("the result of set_byte", whole.expected, at, 1, sl_bytes_of("A", 1));
            verify_edit_at("the result of inserting a byte", whole.expected, at, 0, sl_bytes_of("A", 1));
            verify_edit_at("the result of removing a byte", whole.expected, at, 1, sl_bytes_of("", 0));
            if (SL_SLOTS->slice) {
                verify_slice_at("the slice up to the offset", whole, 0, at);
                verify_slice_at("the slice from the offset", whole, at, len - at);
            }
            if (SL_SLOTS->chunk)
                sl_verify_chunk(whole, at);
            sl_note_progress();
        }
        sl_drop(sl_str_in(&storage));
    }
}
