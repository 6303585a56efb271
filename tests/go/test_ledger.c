/* The untimed build's figures for what survives. */
#include "fixture.h"

#include <strlab/workload/random.h>

enum { HANDLES = 1000 };

/* Static data, which the collector sees only while it is announced. */
static go_string handles[HANDLES];

OWN_FRAME void fill_handles(size_t len)
{
    for (size_t i = 0; i < HANDLES; i++)
        ASSERT_OK(go_init(&handles[i], letters(len)));
}

OWN_FRAME void drop_handles(size_t first, size_t step)
{
    for (size_t i = first; i < HANDLES; i += step)
        go_drop(&handles[i]);
}

OWN_FRAME void keep_last_bytes(void)
{
    for (size_t i = 0; i < HANDLES; i++)
        ASSERT_OK(go_substring(&handles[i], handles[i], handles[i].len - 1, handles[i].len));
}

static void held_bytes_are_exactly_the_surviving_blocks(void)
{
    static const size_t lengths[] = {16, 17, 33, 1000, 3000, 32769},
                        blocks[] = {16, 24, 48, 1024, 3072, 40960};
    go_add_roots(handles, sizeof handles);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        fill_handles(lengths[i]);
        CU_ASSERT_EQUAL(held_after_collecting(), HANDLES * blocks[i]);
        drop_handles(1, 2);
        CU_ASSERT_EQUAL(heap_now().held_bytes, HANDLES * blocks[i]);
        CU_ASSERT_EQUAL(held_after_collecting(), HANDLES / 2 * blocks[i]);
        drop_handles(0, 2);
        CU_ASSERT_EQUAL(heap_now().held_bytes, HANDLES / 2 * blocks[i]);
        CU_ASSERT_EQUAL(held_after_collecting(), 0);
    }
    go_remove_roots(handles, sizeof handles);
}

static void the_last_byte_keeps_its_whole_parent(void)
{
    go_add_roots(handles, sizeof handles);
    for (size_t len = 16; len <= 65536; len *= 4) {
        fill_handles(len);
        keep_last_bytes();
        CU_ASSERT_EQUAL(held_after_collecting(), HANDLES * len);
    }
    go_remove_roots(handles, sizeof handles);
}

static void one_tiny_string_keeps_its_shared_block(void)
{
    CU_ASSERT_EQUAL(held_after_collecting(), 0);
    go_add_roots(handles, sizeof handles);
    const sl_heap_figures before = heap_now();
    fill_handles(8);
    CU_ASSERT_EQUAL(heap_now().requested_bytes - before.requested_bytes, HANDLES * 8);
    drop_handles(0, 2);
    CU_ASSERT_EQUAL(held_after_collecting(), HANDLES * 8);
    go_remove_roots(handles, sizeof handles);
}

static void a_collection_closes_the_open_tiny_block(void)
{
    fill_handles(5);
    CU_ASSERT_EQUAL(held_after_collecting(), 0);
}

/* In Go this is an address kept as a uintptr. The bytes are not read again. */
static void an_address_that_the_collector_cannot_see_keeps_nothing(void)
{
    fill_handles(100);
    CU_ASSERT_EQUAL(heap_now().held_bytes, HANDLES * 112);
    CU_ASSERT_EQUAL(held_after_collecting(), 0);
}

OWN_FRAME void call_a_random_slot(sl_random *random)
{
    go_string *const s = &handles[sl_random_below(random, HANDLES)];
    const go_string *const parts[] = {&handles[sl_random_below(random, HANDLES)], s};
    const sl_bytes bytes = letters(sl_random_below(random, 40));
    go_string made = {0};
    go_slice buffer = {0};
    switch (sl_random_below(random, 7)) {
    case 0:
        ASSERT_OK(go_append(s, bytes));
        return;
    case 1:
        ASSERT_OK(go_splice(s, 0, sl_random_below(random, s->len + 1), bytes));
        return;
    case 2:
        ASSERT_OK(go_copy(&made, parts[0]));
        break;
    case 3:
        ASSERT_OK(go_slice_string(&made, parts[0], parts[0]->len / 2, parts[0]->len / 3));
        break;
    case 4:
        ASSERT_OK(go_concat(&made, parts, 2));
        break;
    case 5:
        ASSERT_OK(go_buffer_from(&buffer, parts[0]));
        ASSERT_OK(go_buffer_append(&buffer, bytes));
        ASSERT_OK(go_buffer_freeze(&made, &buffer));
        break;
    default:
        ASSERT_OK(go_init(&made, bytes));
    }
    go_drop(s);
    go_move(s, &made);
}

/* The collector finds what is live by marking, and the ledger by counting references. A stale word on the
 * stack can make the collector keep a few blocks more. */
static void live_bytes_are_those_that_a_collection_keeps(void)
{
    sl_random random = {1};
    const uint64_t never_dropped = go_ledger_live_bytes(); /* by the tests above */
    go_add_roots(handles, sizeof handles);
    fill_handles(20);
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < HANDLES; i++)
            call_a_random_slot(&random);
        const uint64_t live = go_ledger_live_bytes() - never_dropped, kept = held_after_collecting();
        CU_ASSERT(live <= kept && kept - live <= kept / 50);
    }
    drop_handles(0, 1);
    CU_ASSERT_EQUAL(go_ledger_live_bytes(), never_dropped);
    go_remove_roots(handles, sizeof handles);
}

SL_TEST_MAIN("go ledger", SL_TEST(held_bytes_are_exactly_the_surviving_blocks),
             SL_TEST(the_last_byte_keeps_its_whole_parent), SL_TEST(one_tiny_string_keeps_its_shared_block),
             SL_TEST(a_collection_closes_the_open_tiny_block),
             SL_TEST(an_address_that_the_collector_cannot_see_keeps_nothing),
             SL_TEST(live_bytes_are_those_that_a_collection_keeps))
