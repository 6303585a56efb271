/* The test cases of `strlab check` that run fixed sequences of calls on the strings s1, s2 and so on. The
 * sequences are modelled on bugs that string libraries have shipped. Most run at each length up to 70 bytes,
 * and at a few longer lengths. */
#include "check/cases.h"
#include "check/sequence_run.h"

enum { LONGEST_SHORT = 70 };

#define CALL(name, variable, ...) ((sl_op_call){.op = SL_OP_##name, .target = (variable), __VA_ARGS__})
#define RUN(...)                                 \
    run_calls((const sl_op_call[]){__VA_ARGS__}, \
              sizeof((const sl_op_call[]){__VA_ARGS__}) / sizeof(sl_op_call))

/* Runs the calls. For a string in chunks (a rope) it runs them again without `view`, which may flatten it. */
static void run_calls(const sl_op_call *calls, size_t count)
{
    static sl_sequence sequence;
    memcpy(sequence.calls, calls, count * sizeof *calls);
    sequence.count = count;
    sequence.defers_view = false;
    sl_run_sequence_and_find_leaks(&sequence);
    sequence.defers_view = true;
    if (SL_SLOTS->chunk)
        sl_run_sequence_and_find_leaks(&sequence);
}

void sl_run_case_at_each_length(void)
{
    static const size_t long_lengths[] = {127, 128, 129, 255, 256, 257, 1000, 1024, 4096, 5000};
    for (size_t len = 0; len <= LONGEST_SHORT; len++)
        sl_current_job->run_at_length(len);
    for (size_t i = 0; i < sizeof long_lengths / sizeof *long_lengths; i++)
        sl_current_job->run_at_length(long_lengths[i]);
}

/* Returns a call that makes `variable` the first `len` letters of "abc...zabc...". */
static sl_op_call init_letters(unsigned variable, size_t len)
{
    return CALL(INIT, variable, .len = len);
}

static sl_op_call drop_call(unsigned variable)
{
    return (sl_op_call){.op = SL_OP_DROP, .target = variable};
}

void sl_case_plain_values(size_t len)
{
    RUN(init_letters(SL_S1, len), CALL(COPY, SL_S2, .source = SL_S1), drop_call(SL_S1));
}

/* Applies the edit to a full string, to one with spare capacity, and to one that may share its block. */
static void edit_in_each_state(size_t len, sl_op_call edit)
{
    RUN(init_letters(SL_S1, len), edit, edit);
    RUN(init_letters(SL_S1, len), CALL(RESERVE, SL_S1, .len = 3 * len), edit);
    RUN(init_letters(SL_S1, len), CALL(COPY, SL_S2, .source = SL_S1), edit);
}

void sl_case_own_argument(size_t len)
{
    if (len == 0) /* the most readable example runs first */
        RUN(init_letters(SL_S1, 8), CALL(SPLICE, SL_S1, .at = 3, .source = SL_S1, .len = 8));
    const size_t ranges[][2] = {{0, len}, {0, len / 2}, {len / 2, len}, {len / 3, 2}};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        sl_op_call edit = CALL(APPEND, SL_S1, .source = SL_S1, .from = ranges[i][0], .len = ranges[i][1]);
        edit_in_each_state(len, edit);
        edit.op = SL_OP_SPLICE;
        edit.at = 3;
        edit_in_each_state(len, edit);
        edit.at = 0;
        edit.removed = len / 2 + 1;
        edit_in_each_state(len, edit);
    }
    edit_in_each_state(len, CALL(APPEND_STRING, SL_S1, .source = SL_S1));
    const sl_op_call doubling = CALL(BUFFER_APPEND, SL_B1, .source = SL_B1, .len = 2 * len);
    RUN(init_letters(SL_S1, len), CALL(BUFFER_FROM, SL_B1, .source = SL_S1), doubling, doubling,
        CALL(CONCAT, SL_S2, .parts = {SL_S1, SL_S1, SL_S1}, .part_count = 3));
}

/* Derives s2 from s1 and edits s1, then starts again and edits s2. The other string must not change. */
static void edit_original_or_derived(size_t len, sl_op_call derive, sl_op_call edit)
{
    for (edit.target = SL_S1; edit.target <= SL_S2; edit.target++)
        RUN(init_letters(SL_S1, len), derive, edit);
}

void sl_case_sharing(size_t len)
{
    const sl_op_call derivations[] = {CALL(COPY, SL_S2, .source = SL_S1),
                                      CALL(SLICE, SL_S2, .source = SL_S1, .len = len - len / 4),
                                      CALL(CONCAT, SL_S2, .parts = {SL_S1}, .part_count = 1)};
    const sl_op_call edits[] = {CALL(SET_BYTE, SL_S2, .at = len / 2, .byte = '!'),
                                CALL(APPEND, SL_S2, .from = 7, .len = 2),
                                CALL(SPLICE, SL_S2, .removed = 2, .from = 7, .len = 2),
                                CALL(SPLICE, SL_S2, .at = len / 2, .removed = len),
                                CALL(SPLICE, SL_S2, .at = 1, .len = 1),
                                CALL(RESERVE, SL_S2, .len = 2 * len + 40)};
    for (size_t d = 0; d < sizeof derivations / sizeof *derivations; d++)
        for (size_t e = 0; e < sizeof edits / sizeof *edits; e++)
            edit_original_or_derived(len, derivations[d], edits[e]);
    for (size_t e = 0; SL_SLOTS->append_string && e < sizeof edits / sizeof *edits; e++)
        RUN(init_letters(SL_S1, len), init_letters(SL_S2, len), CALL(APPEND_STRING, SL_S2, .source = SL_S1),
            edits[e], CALL(SET_BYTE, SL_S1, .byte = '?'), drop_call(SL_S1));
    RUN(init_letters(SL_S1, len), CALL(BUFFER_FROM, SL_B1, .source = SL_S1),
        CALL(BUFFER_SET_BYTE, SL_B1, .byte = '!'), CALL(BUFFER_TO_STRING, SL_S2, .source = SL_B1),
        CALL(BUFFER_SET_BYTE, SL_B1, .byte = '?'));
    RUN(CALL(BORROW, SL_S1, .len = len), CALL(COPY, SL_S2, .source = SL_S1), edits[0]);
}

void sl_case_spare_capacity(size_t len)
{
    const sl_op_call ways_to_spare_capacity[] = {CALL(RESERVE, SL_S1, .len = len + 20),
                                                 CALL(APPEND, SL_S1, .len = 1),
                                                 CALL(SPLICE, SL_S1, .at = len / 2, .removed = len)};
    const sl_op_call first = CALL(APPEND, SL_S1, .text = SL_REPEATED, .byte = '1', .len = 1);
    const sl_op_call second = CALL(APPEND, SL_S2, .text = SL_REPEATED, .byte = '2', .len = 1);
    for (size_t i = 0; i < sizeof ways_to_spare_capacity / sizeof *ways_to_spare_capacity; i++) {
        RUN(init_letters(SL_S1, len), ways_to_spare_capacity[i], CALL(COPY, SL_S2, .source = SL_S1), first,
            second);
        RUN(init_letters(SL_S1, len), ways_to_spare_capacity[i], CALL(COPY, SL_S2, .source = SL_S1), second,
            first);
    }
    RUN(init_letters(SL_S3, len), CALL(BUFFER_FROM, SL_B1, .source = SL_S3),
        CALL(BUFFER_APPEND, SL_B1, .len = 1), CALL(BUFFER_FREEZE, SL_S1, .source = SL_B1),
        CALL(COPY, SL_S2, .source = SL_S1), first, second);
}

/* Grows and shrinks a string across each length at which it might move between its struct and the heap. */
void sl_case_inline_boundary(void)
{
    const sl_op_call grow = CALL(APPEND, SL_S1, .from = 25, .len = 1);
    const sl_op_call cut_front = CALL(SPLICE, SL_S1, .removed = 1);
    for (size_t len = 0; len <= SL_MAX_HANDLE_SIZE; len++)
        RUN(init_letters(SL_S1, len), grow, grow, cut_front, CALL(SPLICE, SL_S1, .at = len, .removed = 1),
            cut_front, CALL(COPY, SL_S2, .source = SL_S1), grow, grow,
            CALL(SPLICE, SL_S1, .at = 1, .removed = len));
}

static void put_byte_at_each_offset(size_t len, char tag)
{
    RUN(CALL(INIT, SL_S1, .text = SL_REPEATED, .byte = tag, .len = len), CALL(COPY, SL_S2, .source = SL_S1),
        CALL(APPEND, SL_S2, .text = SL_REPEATED, .byte = tag, .len = 1),
        CALL(COMPARE, SL_S1, .source = SL_S2));
    for (size_t at = 0; at < len; at++)
        RUN(init_letters(SL_S1, len), CALL(COPY, SL_S2, .source = SL_S1),
            CALL(SET_BYTE, SL_S2, .at = at, .byte = tag), CALL(INIT, SL_S3, .source = SL_S2, .len = len),
            CALL(COMPARE, SL_S3, .source = SL_S1), CALL(APPEND, SL_S3, .len = 1));
}

void sl_case_tag_bytes(void)
{
    for (size_t len = 0; len <= LONGEST_SHORT; len++) {
        put_byte_at_each_offset(len, '\0');
        put_byte_at_each_offset(len, '\xff');
    }
}

/* Moves strings. A struct that has been moved from is overwritten with junk, which catches a string that
 * still points into its old struct. */
void sl_case_moving(size_t len)
{
    RUN(init_letters(SL_S1, len), CALL(COPY, SL_S3, .source = SL_S1), CALL(MOVE, SL_S2, .source = SL_S1),
        CALL(INIT, SL_S1, .from = 13, .len = len), CALL(APPEND, SL_S2, .len = 1), drop_call(SL_S1),
        CALL(MOVE, SL_S1, .source = SL_S2));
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
        sl_skip_case("the strategy aborts when memory runs out");
    for (size_t below = 0; below <= 64; below++)
        reserve_too_much(SIZE_MAX - below);
    for (size_t power = SIZE_MAX / 2 + 1; power > SL_MAX_LENGTH; power /= 2) {
        reserve_too_much(power);
        reserve_too_much(power - 1);
    }
}

/* Makes one value in different ways. The results must be equal, whatever bytes lie past their ends. */
void sl_case_stale_padding(size_t len)
{
    const sl_op_call direct = init_letters(SL_S1, len), compare = CALL(COMPARE, SL_S1, .source = SL_S2);
    const size_t half = len / 2;
    const sl_op_call second_half = CALL(INIT, SL_S4, .from = half, .len = len - half);
    for (size_t extra = 1; extra < 100; extra *= 7) {
        RUN(direct, init_letters(SL_S2, len + extra), compare,
            CALL(SPLICE, SL_S2, .at = len, .removed = extra), compare);
        RUN(direct, init_letters(SL_S3, len + extra), CALL(SLICE, SL_S2, .source = SL_S3, .len = len),
            compare);
    }
    RUN(direct, CALL(INIT, SL_S2, .from = 25, .len = len + 1), CALL(SPLICE, SL_S2, .removed = 1), compare);
    RUN(direct, init_letters(SL_S2, half), compare, CALL(APPEND, SL_S2, .from = half, .len = len - half),
        compare);
    RUN(direct, init_letters(SL_S2, len), CALL(RESERVE, SL_S2, .len = len + 100), compare);
    RUN(direct, init_letters(SL_S2, len), CALL(SET_BYTE, SL_S2, .byte = '!'), compare,
        CALL(SET_BYTE, SL_S2, .byte = 'a'), compare);
    RUN(direct, init_letters(SL_S3, half), second_half,
        CALL(CONCAT, SL_S2, .parts = {SL_S3, SL_S4}, .part_count = 2), compare);
    RUN(direct, CALL(BUFFER_FROM, SL_B1, .source = SL_S1), CALL(BUFFER_FREEZE, SL_S2, .source = SL_B1),
        compare);
    RUN(direct, CALL(BORROW, SL_S2, .len = len), compare);
    RUN(direct, CALL(FROM_CSTR, SL_S2, .len = len), compare);
    RUN(direct, CALL(INIT_LOCAL, SL_S2, .len = len), compare);
}
