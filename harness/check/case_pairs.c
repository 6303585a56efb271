/* A test case of `strlab check`: pairs of strings that are nearly equal. It tests `equal`, `compare` and
 * `hash`, and catches an intern table that merges different strings. */
#include "check/cases.h"
#include "check/verify.h"

/* Up to the length EXHAUSTIVE_TO, every bit and every pair of positions is tried. */
enum { EXHAUSTIVE_TO = 66, LONGEST = 4097 };

static char left[LONGEST], right[LONGEST];

static void fill(bool with_nuls)
{
    for (size_t at = 0; at < LONGEST; at++)
        left[at] = right[at] = (char)(with_nuls ? 0 : 'a' + at % 26);
}

static void compare(size_t left_len, size_t right_len)
{
    sl_verify_pair(sl_bytes_of(left, left_len), sl_bytes_of(right, right_len));
}

static void differ_in_a_bit(size_t left_len, size_t right_len, size_t at, size_t bit)
{
    right[at] = (char)(left[at] ^ 1 << bit);
    compare(left_len, right_len);
    right[at] = left[at];
}

/* Makes the strings differ at two positions, in opposite directions. Only the first may decide their order,
 * and the two differences cancel in a sum or an exclusive or. */
static void differ_twice(size_t len, size_t first, size_t second)
{
    const char at_first = left[first], at_second = left[second];
    left[first] = right[second] = '0';
    left[second] = right[first] = '1';
    compare(len, len);
    left[first] = right[first] = at_first;
    left[second] = right[second] = at_second;
}

/* Flipping the top bit catches a signed comparison. Two adjacent differences catch words that are compared in
 * the wrong byte order. */
static void differ_at_each_position(size_t len)
{
    for (size_t at = 0; at < len; at++) {
        differ_in_a_bit(len, len, at, 7);
        if (at + 1 < len)
            differ_twice(len, at, at + 1);
    }
}

static void differ_in_every_way(size_t len)
{
    for (size_t at = 0; at < len; at++) {
        for (size_t bit = 0; bit < 7; bit++)
            differ_in_a_bit(len, len, at, bit);
        for (size_t second = at + 2; second < len; second++)
            differ_twice(len, at, second);
    }
}

static void differ_in_length(size_t len)
{
    for (size_t shorter = 0; shorter < len; shorter++) {
        compare(len, shorter);
        if (shorter > 0)
            differ_in_a_bit(len, shorter, shorter - 1, 7);
    }
}

void sl_case_near_pairs(void)
{
    fill(false);
    for (size_t len = 1; len <= SL_EVERY_LENGTH_TO; len++) {
        differ_at_each_position(len);
        if (len <= EXHAUSTIVE_TO || len == SL_EVERY_LENGTH_TO) {
            differ_in_every_way(len);
            differ_in_length(len);
        }
    }
    differ_at_each_position(LONGEST);
    fill(true);
    for (size_t len = 1; len <= EXHAUSTIVE_TO; len++) {
        differ_at_each_position(len);
        differ_in_length(len);
    }
}
