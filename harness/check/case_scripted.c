/* The test cases of `strlab check` that run fixed sequences of calls, modelled on bugs that string libraries
 * have shipped. Most run at every length up to 70 and at some longer ones. */
#include "check/cases.h"
#include "check/sequence_run.h"
#include <strlab/workload/calls.h>

enum { LONGEST_SHORT = 70 };

#define CALL(name, variable, ...) ((sl_call){.op = SL_OP_##name, .target = (variable), __VA_ARGS__})
#define RUN(...) run((const sl_call[]){__VA_ARGS__}, sizeof((const sl_call[]){__VA_ARGS__}) / sizeof(sl_call))

static void run(const sl_call *calls, size_t count)
{
    static sl_sequence sequence;
    memcpy(sequence.calls, calls, count * sizeof *calls);
    sequence.count = count;
    sequence.defers_view = false;
    sl_check_sequence(&sequence);
    sequence.defers_view = true;
    if (SL_SLOTS->chunk)
        sl_check_sequence(&sequence);
}

static void at_each_length(void (*script)(size_t len))
{
    static const size_t long_lengths[] = {127, 128, 129, 255, 256, 257, 1000, 1024, 4096, 5000};
    for (size_t len = 0; len <= LONGEST_SHORT; len++)
        script(len);
    for (size_t i = 0; i < sizeof long_lengths / sizeof *long_lengths; i++)
        script(long_lengths[i]);
}

/* Returns a call that makes `variable` the first `len` letters of "abc...zabc...". */
static sl_call letters(unsigned variable, size_t len)
{
    return CALL(INIT, variable, .len = len);
}

static sl_call drop(unsigned variable)
{
    return (sl_call){.op = SL_OP_DROP, .target = variable};
}

static void plain_values(size_t len)
{
    RUN(letters(SL_S1, len), CALL(COPY, SL_S2, .source = SL_S1), drop(SL_S1));
}

void sl_case_plain_values(void)
{
    at_each_length(plain_values);
}

/* Applies the edit to a full string, to one with spare capacity, and to one that may share its block. */
static void edit_in_each_state(size_t len, sl_call edit)
{
    RUN(letters(SL_S1, len), edit, edit);
    RUN(letters(SL_S1, len), CALL(RESERVE, SL_S1, .len = 3 * len), edit);
    RUN(letters(SL_S1, len), CALL(COPY, SL_S2, .source = SL_S1), edit);
}

static void own_argument(size_t len)
{
    const size_t ranges[][2] = {{0, len}, {0, len / 2}, {len / 2, len}, {len / 3, 2}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        sl_call edit = CALL(APPEND, SL_S1, .source = SL_S1, .from = ranges[i][0], .len = ranges[i][1]);
        edit_in_each_state(len, edit);
        edit.op = SL_OP_SPLICE;
        edit.at = 3;
        edit_in_each_state(len, edit);
        edit.at = 0;
        edit.removed = len / 2 + 1;
        edit_in_each_state(len, edit);
    }
    edit_in_each_state(len, CALL(APPEND_STRING, SL_S1, .source = SL_S1));
    const sl_call doubling = CALL(BUFFER_APPEND, SL_B1, .source = SL_B1, .len = 2 * len);
    RUN(letters(SL_S1, len), CALL(BUFFER_FROM, SL_B1, .source = SL_S1), doubling, doubling,
        CALL(CONCAT, SL_S2, .parts = {SL_S1, SL_S1, SL_S1}, .part_count = 3));
}

void sl_case_own_argument(void)
{
    RUN(letters(SL_S1, 8), CALL(SPLICE, SL_S1, .at = 3, .source = SL_S1, .len = 8));
    at_each_length(own_argument);
}

/* Derives s2 from s1 and edits one, then the other. The string that is not edited must not change. */
static void edit_either_side(size_t len, sl_call derive, sl_call edit)
{
    for (edit.target = SL_S1; edit.target <= SL_S2; edit.target++)
        RUN(letters(SL_S1, len), derive, edit);
}

static void sharing(size_t len)
{
    const sl_call derivations[] = {CALL(COPY, SL_S2, .source = SL_S1),
                                   CALL(SLICE, SL_S2, .source = SL_S1, .len = len - len / 4),
                                   CALL(CONCAT, SL_S2, .parts = {SL_S1}, .part_count = 1)};
    const sl_call edits[] = {CALL(SET_BYTE, SL_S2, .at = len / 2, .byte = '!'),
                             CALL(APPEND, SL_S2, .from = 7, .len = 2),
                             CALL(SPLICE, SL_S2, .removed = 2, .from = 7, .len = 2),
                             CALL(SPLICE, SL_S2, .at = len / 2, .removed = len),
                             CALL(SPLICE, SL_S2, .at = 1, .len = 1),
                             CALL(RESERVE, SL_S2, .len = 2 * len + 40)};
    for (size_t d = 0; d < sizeof derivations / sizeof *derivations; d++)
        for (size_t e = 0; e < sizeof edits / sizeof *edits; e++)
            edit_either_side(len, derivations[d], edits[e]);
    for (size_t e = 0; SL_SLOTS->append_string && e < sizeof edits / sizeof *edits; e++)
        RUN(letters(SL_S1, len), letters(SL_S2, len), CALL(APPEND_STRING, SL_S2, .source = SL_S1), edits[e],
            CALL(SET_BYTE, SL_S1, .byte = '?'), drop(SL_S1));
    RUN(letters(SL_S1, len), CALL(BUFFER_FROM, SL_B1, .source = SL_S1),
        CALL(BUFFER_SET_BYTE, SL_B1, .byte = '!'), CALL(BUFFER_TO_STRING, SL_S2, .source = SL_B1),
        CALL(BUFFER_SET_BYTE, SL_B1, .byte = '?'));
    RUN(CALL(BORROW, SL_S1, .len = len), CALL(COPY, SL_S2, .source = SL_S1), edits[0]);
}

void sl_case_sharing(void)
{
    at_each_length(sharing);
}

static void spare_capacity(size_t len)
{
    const sl_call ways_to_spare_capacity[] = {CALL(RESERVE, SL_S1, .len = len + 20),
                                              CALL(APPEND, SL_S1, .len = 1),
                                              CALL(SPLICE, SL_S1, .at = len / 2, .removed = len)};
    const sl_call first = CALL(APPEND, SL_S1, .text = SL_REPEATED, .byte = '1', .len = 1);
    const sl_call second = CALL(APPEND, SL_S2, .text = SL_REPEATED, .byte = '2', .len = 1);
    for (size_t i = 0; i < sizeof ways_to_spare_capacity / sizeof *ways_to_spare_capacity; i++) {
        RUN(letters(SL_S1, len), ways_to_spare_capacity[i], CALL(COPY, SL_S2, .source = SL_S1), first,
            second);
        RUN(letters(SL_S1, len), ways_to_spare_capacity[i], CALL(COPY, SL_S2, .source = SL_S1), second,
            first);
    }
    RUN(letters(SL_S3, len), CALL(BUFFER_FROM, SL_B1, .source = SL_S3), CALL(BUFFER_APPEND, SL_B1, .len = 1),
        CALL(BUFFER_FREEZE, SL_S1, .source = SL_B1), CALL(COPY, SL_S2, .source = SL_S1), first, second);
}

void sl_case_spare_capacity(void)
{
    at_each_length(spare_capacity);
}

static void cross_boundary(size_t len)
{
    const sl_call grow = CALL(APPEND, SL_S1, .from = 25, .len = 1);
    const sl_call cut_front = CALL(SPLICE, SL_S1, .removed = 1);
    RUN(letters(SL_S1, len), grow, grow, cut_front, CALL(SPLICE, SL_S1, .at = len, .removed = 1), cut_front,
        CALL(COPY, SL_S2, .source = SL_S1), grow, grow, CALL(SPLICE, SL_S1, .at = 1, .removed = len));
}

void sl_case_inline_boundary(void)
{
    for (size_t len = 0; len <= SL_MAX_HANDLE_SIZE; len++)
        cross_boundary(len);
}

static void tag_byte(size_t len, char tag)
{
    RUN(CALL(INIT, SL_S1, .text = SL_REPEATED, .byte = tag, .len = len), CALL(COPY, SL_S2, .source = SL_S1),
        CALL(APPEND, SL_S2, .text = SL_REPEATED, .byte = tag, .len = 1),
        CALL(COMPARE, SL_S1, .source = SL_S2));
    for (size_t at = 0; at < len; at++)
        RUN(letters(SL_S1, len), CALL(COPY, SL_S2, .source = SL_S1),
            CALL(SET_BYTE, SL_S2, .at = at, .byte = tag), CALL(INIT, SL_S3, .source = SL_S2, .len = len),
            CALL(COMPARE, SL_S3, .source = SL_S1), CALL(APPEND, SL_S3, .len = 1));
}

void sl_case_tag_bytes(void)
{
    for (size_t len = 0; len <= LONGEST_SHORT; len++) {
        tag_byte(len, '\0');
        tag_byte(len, '\xff');
    }
}

/* The runner overwrites a handle once it has been moved from, which catches a pointer into the old handle. */
static void moving(size_t len)
{
    RUN(letters(SL_S1, len), CALL(COPY, SL_S3, .source = SL_S1), CALL(MOVE, SL_S2, .source = SL_S1),
        CALL(INIT, SL_S1, .from = 13, .len = len), CALL(APPEND, SL_S2, .len = 1), drop(SL_S1),
        CALL(MOVE, SL_S1, .source = SL_S2));
}

void sl_case_moving(void)
{
    at_each_length(moving);
}

static void reserve_too_much(size_t capacity)
{
    static const size_t lengths[] = {0, 5, 40, 2000};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        edit_in_each_state(lengths[i], CALL(RESERVE, SL_S1, .len = capacity));
}

void sl_case_size_overflow(void)
{
    if (SL_SLOTS->flags & SL_ABORTS_ON_NO_MEMORY)
        sl_check_skip("the strategy aborts when memory runs out");
    for (size_t below = 0; below <= 64; below++)
        reserve_too_much(SIZE_MAX - below);
    for (size_t power = SIZE_MAX / 2 + 1; power > SL_MAX_LENGTH; power /= 2) {
        reserve_too_much(power);
        reserve_too_much(power - 1);
    }
}

/* Makes one value in different ways. The results must be equal, whatever bytes lie past their ends. */
static void stale_padding(size_t len)
{
    const sl_call direct = letters(SL_S1, len), compare = CALL(COMPARE, SL_S1, .source = SL_S2);
    const size_t half = len / 2;
    const sl_call second_half = CALL(INIT, SL_S4, .from = half, .len = len - half);
    for (size_t extra = 1; extra < 100; extra *= 7) {
        RUN(direct, letters(SL_S2, len + extra), compare, CALL(SPLICE, SL_S2, .at = len, .removed = extra),
            compare);
        RUN(direct, letters(SL_S3, len + extra), CALL(SLICE, SL_S2, .source = SL_S3, .len = len), compare);
    }
    RUN(direct, CALL(INIT, SL_S2, .from = 25, .len = len + 1), CALL(SPLICE, SL_S2, .removed = 1), compare);
    RUN(direct, letters(SL_S2, half), compare, CALL(APPEND, SL_S2, .from = half, .len = len - half), compare);
    RUN(direct, letters(SL_S2, len), CALL(RESERVE, SL_S2, .len = len + 100), compare);
    RUN(direct, letters(SL_S2, len), CALL(SET_BYTE, SL_S2, .byte = '!'), compare,
        CALL(SET_BYTE, SL_S2, .byte = 'a'), compare);
    RUN(direct, letters(SL_S3, half), second_half,
        CALL(CONCAT, SL_S2, .parts = {SL_S3, SL_S4}, .part_count = 2), compare);
    RUN(direct, CALL(BUFFER_FROM, SL_B1, .source = SL_S1), CALL(BUFFER_FREEZE, SL_S2, .source = SL_B1),
        compare);
    RUN(direct, CALL(BORROW, SL_S2, .len = len), compare);
    RUN(direct, CALL(FROM_CSTR, SL_S2, .len = len), compare);
    RUN(direct, CALL(INIT_LOCAL, SL_S2, .len = len), compare);
}

void sl_case_stale_padding(void)
{
    at_each_length(stale_padding);
}
