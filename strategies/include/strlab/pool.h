/* A pool of small blocks, which have no header. The caller gives a block's size again when it frees it.
 *
 *     a thread's lists      | 8 | 16 | 24 | ... |      one for each size, used without a lock
 *                                  |    ^
 *               when it is full    v    |    when it is empty
 *     pages from malloc     | header | block | block | ... |      each of one size, under the pool's lock
 *
 * Any thread may free any block, which joins that thread's list. A list that is full, or whose thread ends,
 * returns its blocks to their pages. A page whose blocks have all returned is freed.
 *
 * Strings reach the pool through allocator.h. */
#ifndef STRLAB_POOL_H
#define STRLAB_POOL_H

#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

#include <strlab/work.h>

enum {
    SL_POOL_STEP = 8, /* sizes are rounded up to a multiple of this, which is also the blocks' alignment */
    SL_POOL_LARGEST = 128,
    SL_POOL_CLASSES = SL_POOL_LARGEST / SL_POOL_STEP,
    SL_POOL_LIST_BYTES = 32768,    /* the most that one list holds */
    SL_POOL_PAGE_ALIGNMENT = 1024, /* small, since each size in use has a page that is partly empty */
    SL_POOL_PAGE_BYTES = SL_POOL_PAGE_ALIGNMENT - 8 /* leaves room for glibc's header before the next page */
};

typedef struct sl_pool_block {
    struct sl_pool_block *next;
} sl_pool_block;

typedef struct sl_pool_page {
    struct sl_pool *pool; /* each shared library has its own pool, and strings pass between libraries */
    struct sl_pool_page *next, **link; /* `link` points to the pointer to this page */
    sl_pool_block *returned;
    size_t returned_count;
} sl_pool_page;

typedef struct sl_pool {
    pthread_mutex_t lock;
    sl_pool_page *pages[SL_POOL_CLASSES]; /* those that have returned blocks */
    pthread_once_t once;
    pthread_key_t thread_end;
    int has_key;
} sl_pool;

typedef struct sl_pool_lists {
    sl_pool_block *first[SL_POOL_CLASSES];
    uint32_t room[SL_POOL_CLASSES]; /* how many more blocks fit; 0 in a list that has not been used */
} sl_pool_lists;

/* Weak, so that all the files of a program share one definition. */
#define SL_POOL_STATE __attribute__((weak, visibility("hidden")))
SL_POOL_STATE sl_pool sl_the_pool = {PTHREAD_MUTEX_INITIALIZER, {NULL}, PTHREAD_ONCE_INIT, 0, 0};
SL_POOL_STATE __thread sl_pool_lists sl_pool_thread __attribute__((tls_model("initial-exec")));

/* `size` is from 1 to SL_POOL_LARGEST. */
SL_INLINE size_t sl_pool_class(size_t size)
{
    return (size - 1) / SL_POOL_STEP;
}

SL_INLINE size_t sl_pool_block_size(size_t size_class)
{
    return (size_class + 1) * SL_POOL_STEP;
}

SL_INLINE size_t sl_pool_blocks_in_page(size_t size_class)
{
    return (SL_POOL_PAGE_BYTES - sizeof(sl_pool_page)) / sl_pool_block_size(size_class);
}

SL_INLINE sl_pool_page *sl_pool_page_of(const sl_pool_block *block)
{
    return (sl_pool_page *)((uintptr_t)block & ~(uintptr_t)(SL_POOL_PAGE_ALIGNMENT - 1));
}

SL_INLINE void sl_pool_lock(sl_pool *pool)
{
    sl_note_atomic();
    pthread_mutex_lock(&pool->lock);
}

SL_INLINE void sl_pool_unlock(sl_pool *pool)
{
    sl_note_atomic();
    pthread_mutex_unlock(&pool->lock);
}

SL_INLINE void sl_pool_link(sl_pool_page *page, sl_pool_page **link)
{
    page->link = link;
    page->next = *link;
    if (page->next)
        page->next->link = &page->next;
    *link = page;
}

SL_INLINE void sl_pool_unlink(const sl_pool_page *page)
{
    *page->link = page->next;
    if (page->next)
        page->next->link = page->link;
}

/* Returns a chain of blocks to their pages. */
SL_SLOW_PATH void sl_pool_return(sl_pool_block *block, size_t size_class)
{
    const size_t blocks_in_page = sl_pool_blocks_in_page(size_class);
    while (block) {
        sl_pool *const pool = sl_pool_page_of(block)->pool;
        sl_pool_lock(pool);
        while (block && sl_pool_page_of(block)->pool == pool) {
            sl_pool_page *const page = sl_pool_page_of(block);
            sl_pool_block *const next = block->next;
            block->next = page->returned;
            page->returned = block;
            if (++page->returned_count == 1)
                sl_pool_link(page, &pool->pages[size_class]);
            if (page->returned_count == blocks_in_page) {
                sl_pool_unlink(page);
                free(page);
            }
            block = next;
        }
        sl_pool_unlock(pool);
    }
}

/* Returns the blocks of all the calling thread's lists. This runs by itself when a thread ends. */
SL_SLOW_PATH void sl_pool_empty_lists(void *unused)
{
    (void)unused;
    for (size_t size_class = 0; size_class < SL_POOL_CLASSES; size_class++) {
        sl_pool_return(sl_pool_thread.first[size_class], size_class);
        sl_pool_thread.first[size_class] = NULL;
        sl_pool_thread.room[size_class] = 0;
    }
}

SL_SLOW_PATH void sl_pool_before_fork(void)
{
    sl_pool_lock(&sl_the_pool);
}

SL_SLOW_PATH void sl_pool_after_fork(void)
{
    sl_pool_unlock(&sl_the_pool);
}

SL_SLOW_PATH void sl_pool_start(void)
{
    sl_the_pool.has_key = pthread_key_create(&sl_the_pool.thread_end, sl_pool_empty_lists) == 0;
    pthread_atfork(sl_pool_before_fork, sl_pool_after_fork, sl_pool_after_fork);
}

/* This runs before the program's own constructors. The pool is then the last to lock before a fork and the
 * first to unlock after it, so the program's fork handlers may use strings. */
SL_SLOW_PATH __attribute__((constructor(101))) void sl_pool_start_once(void)
{
    pthread_once(&sl_the_pool.once, sl_pool_start);
}

/* Replaces one of the thread's lists with a chain of `count` blocks. If the system cannot tell the pool when
 * the thread ends, the blocks go back to their page and the list stays empty. */
SL_SLOW_PATH void sl_pool_fill_list(size_t size_class, sl_pool_block *first, size_t count)
{
    sl_pool_start_once();
    if (sl_the_pool.has_key && pthread_setspecific(sl_the_pool.thread_end, &sl_pool_thread) == 0) {
        sl_pool_thread.first[size_class] = first;
        sl_pool_thread.room[size_class] =
            (uint32_t)(SL_POOL_LIST_BYTES / sl_pool_block_size(size_class) - count);
    } else {
        sl_pool_thread.first[size_class] = NULL;
        sl_pool_thread.room[size_class] = 0;
        sl_pool_return(first, size_class);
    }
}

/* Tries malloc first, because glibc 2.36's memalign cannot reuse the hole that one freed page leaves. A block
 * that is not aligned is shrunk before it is freed, or malloc would return the same one next time. */
SL_INLINE void *sl_pool_allocate_page(void)
{
    void *const block = malloc(SL_POOL_PAGE_BYTES);
    if ((uintptr_t)block % SL_POOL_PAGE_ALIGNMENT == 0)
        return block;
    void *const shrunk = realloc(block, 1);
    free(shrunk ? shrunk : block);
    return memalign(SL_POOL_PAGE_ALIGNMENT, SL_POOL_PAGE_BYTES);
}

/* Returns a chain of all the blocks of a new page, or NULL. */
SL_SLOW_PATH sl_pool_block *sl_pool_new_page(size_t size_class)
{
    sl_pool_page *const page = (sl_pool_page *)sl_pool_allocate_page();
    if (!page)
        return NULL;
    const sl_pool_page header = {&sl_the_pool, NULL, NULL, NULL, 0};
    *page = header;
    sl_pool_block *first = NULL;
    for (size_t i = sl_pool_blocks_in_page(size_class); i-- > 0;) {
        sl_pool_block *const block =
            (sl_pool_block *)(void *)((char *)(page + 1) + i * sl_pool_block_size(size_class));
        block->next = first;
        first = block;
    }
    return first;
}

/* Takes the returned blocks of one page, or else a new page. */
SL_SLOW_PATH void *sl_pool_take_from_page(size_t size_class)
{
    sl_pool_block *first = NULL;
    size_t count = sl_pool_blocks_in_page(size_class);
    sl_pool_lock(&sl_the_pool);
    sl_pool_page *const page = sl_the_pool.pages[size_class];
    if (page) {
        sl_pool_unlink(page);
        first = page->returned;
        count = page->returned_count;
        page->returned = NULL;
        page->returned_count = 0;
    }
    sl_pool_unlock(&sl_the_pool);
    if (!first)
        first = sl_pool_new_page(size_class);
    if (first)
        sl_pool_fill_list(size_class, first->next, count - 1);
    return first;
}

SL_SLOW_PATH void sl_pool_give_to_full_list(sl_pool_block *block, size_t size_class)
{
    sl_pool_return(sl_pool_thread.first[size_class], size_class);
    block->next = NULL;
    sl_pool_fill_list(size_class, block, 1);
}

/* Returns a block, or NULL if there is no memory. */
SL_INLINE void *sl_pool_take(size_t size)
{
    const size_t size_class = sl_pool_class(size);
    sl_pool_block *const block = sl_pool_thread.first[size_class];
    if (SL_UNLIKELY(!block))
        return sl_pool_take_from_page(size_class);
    sl_pool_thread.first[size_class] = block->next;
    sl_pool_thread.room[size_class]++;
    return block;
}

SL_INLINE void sl_pool_give(void *memory, size_t size)
{
    const size_t size_class = sl_pool_class(size);
    sl_pool_block *const block = (sl_pool_block *)memory;
    if (SL_UNLIKELY(sl_pool_thread.room[size_class] == 0)) {
        sl_pool_give_to_full_list(block, size_class);
        return;
    }
    sl_pool_thread.room[size_class]--;
    block->next = sl_pool_thread.first[size_class];
    sl_pool_thread.first[size_class] = block;
}

#endif
