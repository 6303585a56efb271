/* The bounds that the design promises: on pinned memory, and on bytes moved. */
#include "hybrid/hybrid.c"

#include "support/suite.h"
#include <strlab/workload/random.h>

enum { LONG = 100000, EDITS = 20000 };

static char text[2 * LONG];

static sl_str new_string(size_t len)
{
    sl_str s = {0};
    CU_ASSERT_EQUAL(sl_strategy_entry()->init(&s, (sl_bytes){text, len}), SL_OK);
    return s;
}

static void slices_of_slices_pin_at_most_twice_their_length(void)
{
    sl_str s = new_string(LONG);
    unsigned shared = 0;
    for (size_t len = LONG * 3 / 4; len >= SL_HYBRID_EAGER_BELOW; len = len * 3 / 4) {
        sl_str part = {0};
        CU_ASSERT_EQUAL_FATAL(sl_hybrid_slice(&part, &s, 1, len), SL_OK);
        sl_hybrid_drop(&s);
        s = part;
        shared += sl_block_is_slice(sl_hybrid_block(&s));
        CU_ASSERT(sl_block_capacity(sl_block_holder(sl_hybrid_block(&s))) <= 2 * len + 1);
    }
    CU_ASSERT(shared >= 10);
    sl_hybrid_drop(&s);
}

typedef enum edit_place { AT_START, AT_END, AS_A_QUEUE } edit_place;

static void edits_at_either_end_move_a_bounded_number_of_bytes(void)
{
    for (edit_place place = AT_START; place <= AS_A_QUEUE; place++) {
        sl_str s = new_string(LONG);
        const uint64_t before = sl_work_so_far.copied_bytes;
        for (size_t i = 0; i < EDITS; i++) {
            const size_t at = place == AT_START ? 0 : sl_hybrid_view(&s).len;
            CU_ASSERT_EQUAL_FATAL(sl_hybrid_splice(&s, at, 0, (sl_bytes){text, 50}), SL_OK);
            if (place == AS_A_QUEUE)
                CU_ASSERT_EQUAL_FATAL(sl_hybrid_splice(&s, 0, 50, (sl_bytes){"", 0}), SL_OK);
        }
        CU_ASSERT(sl_work_so_far.copied_bytes - before < (uint64_t)EDITS * 50 * 20);
        sl_hybrid_drop(&s);
    }
}

/* The conformance suite's sequences are too short to slide a block's bytes back and forth. */
static void a_long_run_of_edits_keeps_every_byte(void)
{
    static char model[LONG];
    sl_random chance = {1};
    for (size_t i = 0; i < sizeof text; i++)
        text[i] = (char)sl_random_next(&chance);
    sl_str s = new_string(0);
    for (size_t i = 0, len = 0; i < EDITS; i++) {
        const size_t at = sl_random_below(&chance, len + 1), most = i % 64 ? 12 : 400;
        const size_t removed = sl_random_below(&chance, (len - at < most ? len - at : most) + 1);
        const sl_bytes inserted = {text + i, sl_random_below(&chance, most + 1)};
        CU_ASSERT_FATAL(len + inserted.len <= LONG && sl_hybrid_splice(&s, at, removed, inserted) == SL_OK);
        sl_splice_in_place(model, len, at, removed, inserted);
        len += inserted.len - removed;
        CU_ASSERT_FATAL(sl_equal_bytes(sl_hybrid_view(&s), (sl_bytes){model, len}));
        CU_ASSERT_FATAL(s.words[0] == sl_load_words((sl_bytes){model, len < 8 ? len : 8}).low);
        CU_ASSERT_FATAL(sl_hybrid_tag(&s) % 128 == len % 128);
    }
    sl_hybrid_drop(&s);
}

static void appends_keep_the_length_in_the_tag(void)
{
    sl_str grown = new_string(0);
    for (size_t len = 3; len < 600; len += 3) {
        CU_ASSERT_EQUAL_FATAL(sl_strategy_entry()->append(&grown, (sl_bytes){text + len - 3, 3}), SL_OK);
        sl_str same = new_string(len), longer = new_string(len + 1), much_longer = new_string(len + 128);
        CU_ASSERT(sl_hybrid_equal(&grown, &same));
        CU_ASSERT(sl_hybrid_lengths_differ(&grown, &longer));
        CU_ASSERT(!sl_hybrid_equal(&grown, &much_longer));
        sl_hybrid_drop(&same);
        sl_hybrid_drop(&longer);
        sl_hybrid_drop(&much_longer);
    }
    sl_hybrid_drop(&grown);
}

SL_TEST_MAIN("hybrid", SL_TEST(slices_of_slices_pin_at_most_twice_their_length),
             SL_TEST(edits_at_either_end_move_a_bounded_number_of_bytes),
             SL_TEST(a_long_run_of_edits_keeps_every_byte), SL_TEST(appends_keep_the_length_in_the_tag))
