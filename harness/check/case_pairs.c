/* A test case of `strlab check`: pairs of strings that are nearly equal. The case tests `equal`, `compare`
 * and `hash`, and catches an intern table that merges different strings. */
#include "check/cases.h"

/* Strings of up to EXHAUSTIVE_TO bytes are made to differ in every bit, and at every pair of positions. */
enum { EXHAUSTIVE_TO = 66, LONGEST = 4097 };

/* The bytes of the two strings. Each test changes a few of them, and then makes the arrays equal again. */
static char left[LONGEST], right[LONGEST];

static void fill_both_strings(bool with_nuls)
{
    for (size_t at = 0; at < LONGEST; at++)
        left[at] = right[at] = (char)(with_nuls ? 0 : 'a' + at % 26);
}

static void verify_with_bit_flipped(size_t left_len, size_t right_len, size_t at, size_t bit)
{
    right[at] = (char)(left[at] ^ 1 << bit);
    sl_verify_pair(sl_bytes_of(left, left_len), sl_bytes_of(right, right_len));
    right[at] = left[at];
}

/* Verifies two strings that differ at two positions, in opposite directions, such as "0a1" and "1a0". Only
 * the first position may decide their order, and the differences cancel in a sum or an exclusive or. */
static void verify_with_two_differences(size_t len, size_t first, size_t second)
{
    const char at_first = left[first], at_second = left[second];
    left[first] = right[second] = '0';
    left[second] = right[first] = '1';
    sl_verify_pair(sl_bytes_of(left, len), sl_bytes_of(right, len));
    left[first] = right[first] = at_first;
    left[second] = right[second] = at_second;
}

/* At each position, verifies a pair that differs in the top bit, which catches a signed comparison, and a
 * pair that differs in two adjacent bytes, which catches words compared in the wrong byte order. */
static void verify_top_bits_and_adjacent_bytes(size_t len)
{
    for (size_t at = 0; at < len; at++) {
        verify_with_bit_flipped(len, len, at, 7);
        if (at + 1 < len)
            verify_with_two_differences(len, at, at + 1);
    }
}

static void verify_low_bits_and_distant_bytes(size_t len)
{
    for (size_t at = 0; at < len; at++) {
        for (size_t bit = 0; bit < 7; bit++)
            verify_with_bit_flipped(len, len, at, bit);
        for (size_t second = at + 2; second < len; second++)
            verify_with_two_differences(len, at, second);
    }
}

static void verify_against_shorter_strings(size_t len)
{
    for (size_t shorter = 0; shorter < len; shorter++) {
        sl_verify_pair(sl_bytes_of(left, len), sl_bytes_of(right, shorter));
        if (shorter > 0)
            verify_with_bit_flipped(len, shorter, shorter - 1, 7);
    }
}

void sl_case_near_pairs(void)
{
    fill_both_strings(false);
    for (size_t len = 1; len <= SL_EVERY_LENGTH_TO; len++) {
        verify_top_bits_and_adjacent_bytes(len);
        if (len <= EXHAUSTIVE_TO || len == SL_EVERY_LENGTH_TO) {
            verify_low_bits_and_distant_bytes(len);
            verify_against_shorter_strings(len);
        }
    }
    verify_top_bits_and_adjacent_bytes(LONGEST);
    fill_both_strings(true);
    for (size_t len = 1; len <= EXHAUSTIVE_TO; len++) {
        verify_top_bits_and_adjacent_bytes(len);
        verify_against_shorter_strings(len);
    }
}
