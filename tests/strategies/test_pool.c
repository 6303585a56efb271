/* What the pool promises: no header on a block, bounded lists, and pages that go back to malloc whichever
 * thread frees their blocks. The test is linked with --wrap, to count the pages. */
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/suite.h"
#include <strlab/pool.h>
#include <strlab/workload/random.h>

enum { MANY = 40000, SIZE = 40, THREADS = 4 };

static long pages_in_use;
static bool has_no_memory;
static void *blocks[MANY];

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_memalign(size_t alignment, size_t size);
void __real_free(void *memory);
void *__wrap_memalign(size_t alignment, size_t size);
void __wrap_free(void *memory);
void *__wrap_malloc(size_t size);

void *__wrap_malloc(size_t size)
{
    if (has_no_memory)
        return NULL;
    __atomic_add_fetch(&pages_in_use, 1, __ATOMIC_RELAXED);
    return __real_malloc(size);
}

void *__wrap_memalign(size_t alignment, size_t size)
{
    __atomic_add_fetch(&pages_in_use, 1, __ATOMIC_RELAXED);
    return __real_memalign(alignment, size);
}

void __wrap_free(void *memory)
{
    __atomic_sub_fetch(&pages_in_use, 1, __ATOMIC_RELAXED);
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier)

static void *take_all(void *unused)
{
    for (size_t i = 0; i < MANY; i++)
        blocks[i] = sl_pool_take(SIZE);
    return unused;
}

static void *give_all(void *unused)
{
    for (size_t i = 0; i < MANY; i++)
        sl_pool_give(blocks[i], SIZE);
    return unused;
}

static void run_on_a_thread(void *(*function)(void *))
{
    pthread_t thread;
    CU_ASSERT_EQUAL_FATAL(pthread_create(&thread, NULL, function, NULL), 0);
    pthread_join(thread, NULL);
}

static void pages_are_nearly_all_text_and_go_back_when_empty(void)
{
    take_all(NULL);
    CU_ASSERT(pages_in_use * SL_POOL_PAGE_ALIGNMENT < (long)MANY * SIZE * 107 / 100);
    give_all(NULL);
    CU_ASSERT(pages_in_use * SL_POOL_PAGE_ALIGNMENT < SL_POOL_LIST_BYTES * 12 / 10);
    sl_pool_empty_lists(NULL);
    CU_ASSERT_EQUAL(pages_in_use, 0);
}

static void threads_that_end_leave_no_page_behind(void)
{
    run_on_a_thread(take_all);
    run_on_a_thread(give_all);
    CU_ASSERT_EQUAL(pages_in_use, 0);
}

static void holes_are_filled_before_a_new_page_is_taken(void)
{
    take_all(NULL);
    const long full = pages_in_use;
    for (size_t i = 0; i < MANY; i += 2)
        sl_pool_give(blocks[i], SIZE);
    for (size_t i = 0; i < MANY; i += 2)
        blocks[i] = sl_pool_take(SIZE);
    CU_ASSERT_EQUAL(pages_in_use, full);
    give_all(NULL);
    sl_pool_empty_lists(NULL);
}

/* A sanitizer replaces glibc's heap, whose size then stays the same. */
static void the_holes_that_freed_pages_leave_are_used_again(void)
{
    const size_t in_page = sl_pool_blocks_in_page(sl_pool_class(SIZE));
    take_all(NULL);
    const size_t heap_size = mallinfo2().arena;
    for (size_t round = 0; round < 8; round++) {
        for (size_t i = 0; i < MANY; i++)
            if (i / in_page % 2 == round % 2)
                sl_pool_give(blocks[i], SIZE);
        for (size_t i = 0; i < MANY; i++)
            if (i / in_page % 2 == round % 2)
                blocks[i] = sl_pool_take(SIZE);
    }
    CU_ASSERT(mallinfo2().arena <= heap_size + heap_size / 10);
    give_all(NULL);
    sl_pool_empty_lists(NULL);
}

static void free_block(void *block)
{
    sl_pool_give(block, SIZE);
}

static void *leave_a_block_to_a_later_destructor(void *unused)
{
    void *const block = sl_pool_take(SIZE);
    pthread_key_t later_key;
    pthread_key_create(&later_key, free_block);
    pthread_setspecific(later_key, block);
    return unused;
}

static void a_block_freed_after_the_lists_were_emptied_goes_back_too(void)
{
    run_on_a_thread(leave_a_block_to_a_later_destructor);
    CU_ASSERT_EQUAL(pages_in_use, 0);
}

/* Each block is filled with its size. Returns whether it still is, and frees it. */
static bool check_and_give(unsigned char *block)
{
    const size_t size = block[0];
    if (size == 0)
        return false;
    const bool is_intact = memcmp(block, block + 1, size - 1) == 0;
    sl_pool_give(block, size);
    return is_intact;
}

static void *swap_blocks_at_random(void *seed)
{
    sl_random random = {(uintptr_t)seed};
    uintptr_t damaged = 0;
    for (size_t i = 0; i < MANY; i++) {
        const size_t size = 1 + sl_random_below(&random, SL_POOL_LARGEST);
        void *const block = memset(sl_pool_take(size), (int)size, size);
        void *const other =
            __atomic_exchange_n(&blocks[sl_random_below(&random, MANY)], block, __ATOMIC_ACQ_REL);
        damaged += other && !check_and_give(other);
    }
    return (void *)damaged;
}

static void threads_that_free_each_others_blocks_never_share_one(void)
{
    memset(blocks, 0, sizeof blocks);
    pthread_t threads[THREADS];
    for (uintptr_t i = 0; i < THREADS; i++)
        CU_ASSERT_EQUAL_FATAL(pthread_create(&threads[i], NULL, swap_blocks_at_random, (void *)i), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *damaged = NULL;
        pthread_join(threads[i], &damaged);
        CU_ASSERT_PTR_NULL(damaged);
    }
    for (size_t i = 0; i < MANY; i++)
        if (blocks[i])
            CU_ASSERT(check_and_give(blocks[i]));
    sl_pool_empty_lists(NULL);
    CU_ASSERT_EQUAL(pages_in_use, 0);
}

static void a_lack_of_memory_is_reported_and_passes(void)
{
    has_no_memory = true;
    CU_ASSERT_PTR_NULL(sl_pool_take(SIZE));
    has_no_memory = false;
    void *const block = sl_pool_take(SIZE);
    CU_ASSERT_PTR_NOT_NULL_FATAL(block);
    sl_pool_give(block, SIZE);
    sl_pool_empty_lists(NULL);
    CU_ASSERT_EQUAL(pages_in_use, 0);
}

static void use_an_empty_list(void)
{
    sl_pool_give(sl_pool_take(SIZE), SIZE);
    sl_pool_empty_lists(NULL);
}

__attribute__((constructor)) static void add_fork_handlers_that_use_the_pool(void)
{
    pthread_atfork(use_an_empty_list, use_an_empty_list, use_an_empty_list);
}

static void fork_handlers_and_a_forked_child_can_use_the_pool(void)
{
    const pid_t child = fork();
    if (child == 0) {
        alarm(10);
        _exit(sl_pool_take(SIZE) == NULL);
    }
    int status = -1;
    waitpid(child, &status, 0);
    CU_ASSERT_EQUAL(status, 0);
}

SL_TEST_MAIN("pool", SL_TEST(pages_are_nearly_all_text_and_go_back_when_empty),
             SL_TEST(threads_that_end_leave_no_page_behind),
             SL_TEST(holes_are_filled_before_a_new_page_is_taken),
             SL_TEST(the_holes_that_freed_pages_leave_are_used_again),
             SL_TEST(a_block_freed_after_the_lists_were_emptied_goes_back_too),
             SL_TEST(threads_that_free_each_others_blocks_never_share_one),
             SL_TEST(a_lack_of_memory_is_reported_and_passes),
             SL_TEST(fork_handlers_and_a_forked_child_can_use_the_pool))
