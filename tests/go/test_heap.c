/* Allocation and pacing, in the timed build and in the untimed one. */
#include <stdio.h>
#include <unistd.h>

#include "fixture.h"
#include <strlab/workload/random.h>

enum { KEPT = 1 << 18, STRESS_STEPS = 40000, STRESS_SLOTS = 64 };

static go_string kept[KEPT];

static void libgc_gives_the_whole_class_for_one_byte_less(void)
{
    for (size_t size = GO_TINY_BLOCK; size <= 65536; size = go_block_size(size + 1)) {
        char *const block = go_ask_libgc(size);
        CU_ASSERT(GC_size(block) >= size && GC_base(block + size - 1) == block);
    }
    CU_ASSERT_EQUAL(GC_size(go_ask_libgc(16)), 16);
    CU_ASSERT_EQUAL(GC_size(go_ask_libgc(32)), 32);
}

static void tiny_objects_are_aligned_and_the_emptier_block_stays_open(void)
{
    go_collect();
    const char *const block = go_allocate(1);
    CU_ASSERT_PTR_EQUAL(go_allocate(2), block + 2);
    CU_ASSERT_PTR_EQUAL(go_allocate(1), block + 4);
    CU_ASSERT_PTR_NOT_EQUAL(GC_base(go_allocate(13)), block);
    CU_ASSERT_PTR_EQUAL(go_allocate(4), block + 8);
    const char *const emptier = go_allocate(7);
    CU_ASSERT_PTR_EQUAL(go_allocate(8), emptier + 8);
    CU_ASSERT_PTR_NOT_EQUAL(GC_base(go_allocate(1)), emptier);
}

/* Within 2%: the timed build's measure of the live heap includes libgc's own few blocks. */
static bool collects_after(size_t expected_bytes)
{
    go_collect();
    const uint64_t collections = heap_now().collections;
    size_t bytes = 0;
    for (; heap_now().collections == collections && bytes < 2 * expected_bytes; bytes += 48)
        make_garbage(33, 1);
    return bytes > expected_bytes - expected_bytes / 50 && bytes < expected_bytes + expected_bytes / 50;
}

static void keep_strings(size_t len)
{
    for (size_t i = 0; i < KEPT; i++)
        ASSERT_OK(go_init(&kept[i], letters(len)));
}

static void a_small_heap_is_collected_at_four_mebibytes(void)
{
    CU_ASSERT(collects_after((size_t)4 * MIB));
    go_add_roots(kept, MIB);
    CU_ASSERT(collects_after((size_t)3 * MIB));
    go_remove_roots(kept, MIB);
}

static void a_large_heap_is_collected_when_it_has_doubled(void)
{
    go_add_roots(kept, sizeof kept);
    keep_strings(64);
    CU_ASSERT(collects_after(sizeof kept + (size_t)KEPT * 64));
    for (size_t i = 0; i < KEPT; i += 2)
        go_drop(&kept[i]);
    CU_ASSERT(collects_after(sizeof kept + (size_t)KEPT * 32));
    go_remove_roots(kept, sizeof kept);
}

static void libgc_never_collects_by_itself(void)
{
    const uint64_t ours = heap_now().collections, all = GC_get_gc_no();
    make_garbage(MIB, 100);
    CU_ASSERT(heap_now().collections > ours);
    CU_ASSERT_EQUAL(GC_get_gc_no() - all, heap_now().collections - ours);
}

static size_t resident_bytes(void)
{
    char line[128] = "";
    FILE *const file = fopen("/proc/self/statm", "r");
    CU_ASSERT_FATAL(file && fgets(line, sizeof line, file));
    fclose(file);
    return strtoul(line + strcspn(line, " "), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static void churn(uint64_t cycles)
{
    sl_random random = {1};
    for (const uint64_t end = heap_now().collections + cycles; heap_now().collections < end;)
        make_garbage(sl_random_skewed(&random, 50000), 1);
}

static void a_long_run_has_a_flat_resident_set(void)
{
    churn(10);
    const size_t warm = resident_bytes();
    churn(200);
    CU_ASSERT(resident_bytes() < warm + (size_t)2 * MIB);
}

static void an_exhausted_heap_is_an_error_and_recovers(void)
{
    go_slice s = go_nil_slice();
    const size_t limit = GC_get_heap_size() + GC_get_unmapped_bytes();
    GC_set_max_heap_size(limit);
    CU_ASSERT_EQUAL(go_slice_make(&s, 1, 0, 2 * limit), SL_NO_MEMORY);
    CU_ASSERT(go_slice_is_nil(s));
    GC_set_max_heap_size(0);
    CU_ASSERT(collects_after((size_t)4 * MIB));
}

/* Each string is the run of letters that starts at its slot's index. */
static bool survives_replacing_strings(uint64_t seed)
{
    sl_random random = {seed};
    go_string slots[STRESS_SLOTS];
    for (size_t i = 0; i < STRESS_SLOTS; i++)
        slots[i] = go_empty_string();
    for (size_t step = 0; step < STRESS_STEPS; step++) {
        const size_t i = sl_random_below(&random, STRESS_SLOTS), len = sl_random_skewed(&random, 3000);
        const char *const text = letters(0).data + i;
        if (!sl_equal_bytes(go_view(&slots[i]), sl_bytes_of(text, slots[i].len)) ||
            go_init(&slots[i], sl_bytes_of(text, len)) != SL_OK ||
            go_append(&slots[i], sl_bytes_of(text + len, step % 3)) != SL_OK)
            return false;
        if (step % 1000 == 0)
            go_collect();
    }
    return true;
}

static void *stress(void *survived)
{
    static uint64_t seeds;
    if (go_attach_thread() == SL_OK) {
        *(bool *)survived = survives_replacing_strings(__atomic_add_fetch(&seeds, 1, __ATOMIC_RELAXED));
        go_detach_thread();
    }
    return NULL;
}

static void threads_keep_their_strings_through_forced_collections(void)
{
    pthread_t threads[TEST_THREADS - 1];
    bool survived[TEST_THREADS - 1] = {false};
    letters(0);
    for (size_t i = 0; i < TEST_THREADS - 1; i++)
        CU_ASSERT_EQUAL_FATAL(pthread_create(&threads[i], NULL, stress, &survived[i]), 0);
    CU_ASSERT(survives_replacing_strings(0));
    for (size_t i = 0; i < TEST_THREADS - 1; i++) {
        pthread_join(threads[i], NULL);
        CU_ASSERT(survived[i]);
    }
}

SL_TEST_MAIN("go heap", SL_TEST(a_small_heap_is_collected_at_four_mebibytes),
             SL_TEST(an_exhausted_heap_is_an_error_and_recovers), SL_TEST(a_long_run_has_a_flat_resident_set),
             SL_TEST(libgc_gives_the_whole_class_for_one_byte_less),
             SL_TEST(tiny_objects_are_aligned_and_the_emptier_block_stays_open),
             SL_TEST(a_large_heap_is_collected_when_it_has_doubled), SL_TEST(libgc_never_collects_by_itself),
             SL_TEST(threads_keep_their_strings_through_forced_collections))
