/* Replaces malloc and its relatives with versions, called hooks, that count blocks and bytes, and that can be
 * made to fail. They pass each request on to the real allocator. */
#include "worker/heap_hooks.h"

#include <errno.h>
#include <malloc.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#include "worker/interpose.h"

/* A sanitizer calls malloc and free before it is ready, in each new thread too. So no function that a hook
 * calls, or that shares a hook's data, may be instrumented. */
#define HOOK SL_HOOK SL_UNSANITIZED

/* This is true in the library that is preloaded into a user's program, to count every thread. */
#ifndef SL_WATCHES_ALL_THREADS
#define SL_WATCHES_ALL_THREADS false
#endif

typedef struct allocator {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void *(*memalign)(size_t, size_t);
    void (*free)(void *);
    bool is_glibc;
} allocator;

static allocator next;
static _Thread_local bool is_counting = SL_WATCHES_ALL_THREADS, blocks_other_threads;
static bool locked;
static sl_heap_counts own_counts, *counts = &own_counts;
static uint64_t non_malloc_bytes[SL_MAPPED_PAGES + 1], until_failure;
static bool failed;
static const sl_heap_observer *observer;

#if SL_SANITIZED
void *__interceptor_malloc(size_t size);
void *__interceptor_calloc(size_t count, size_t size);
void *__interceptor_realloc(void *block, size_t size);
void *__interceptor_memalign(size_t alignment, size_t size);
void __interceptor_free(void *block);

/* Uses the sanitizer's allocator. That allocator is treated as glibc's, so that tests get the same block
 * sizes with a sanitizer as without. */
SL_UNSANITIZED static void find_allocator(void)
{
    next.malloc = __interceptor_malloc;
    next.calloc = __interceptor_calloc;
    next.realloc = __interceptor_realloc;
    next.memalign = __interceptor_memalign;
    next.free = __interceptor_free;
    next.is_glibc = true;
}
#else
static void find_allocator(void)
{
    *(void **)&next.malloc = dlsym(RTLD_NEXT, "malloc");
    *(void **)&next.calloc = dlsym(RTLD_NEXT, "calloc");
    *(void **)&next.realloc = dlsym(RTLD_NEXT, "realloc");
    *(void **)&next.memalign = dlsym(RTLD_NEXT, "memalign");
    *(void **)&next.free = dlsym(RTLD_NEXT, "free");
    next.is_glibc = sl_malloc_is_from_glibc();
}
#endif

SL_UNSANITIZED static const allocator *real_allocator(void)
{
    if (!next.free)
        find_allocator();
    return &next;
}

SL_UNSANITIZED static void lock(void)
{
    for (unsigned spins = 1; !blocks_other_threads && __atomic_test_and_set(&locked, __ATOMIC_ACQUIRE);
         spins++)
        if (spins % 1024 == 0)
            sched_yield();
}

SL_UNSANITIZED static void unlock(void)
{
    if (!blocks_other_threads)
        __atomic_clear(&locked, __ATOMIC_RELEASE);
}

/* Returns the bytes that the allocator uses for a block. glibc sometimes hands out a slightly larger chunk,
 * depending on the heap's history. So that counts are repeatable, the size of a glibc chunk is computed from
 * the request, unless the block came from mmap. */
SL_UNSANITIZED static size_t footprint_of(void *block, size_t size)
{
    const size_t usable = malloc_usable_size(block);
    if (!next.is_glibc)
        return usable;
    const size_t chunk = size < 24 ? 32 : (size + 8 + 15) & ~(size_t)15;
    return usable > chunk + 64 ? usable + 16 : chunk;
}

SL_UNSANITIZED static uint64_t held_bytes(void)
{
    return __atomic_load_n(&counts->live_bytes, __ATOMIC_RELAXED) +
           __atomic_load_n(&non_malloc_bytes[SL_STRUCTS_AND_COLLECTED_HEAP], __ATOMIC_RELAXED) +
           __atomic_load_n(&non_malloc_bytes[SL_MAPPED_PAGES], __ATOMIC_RELAXED);
}

SL_UNSANITIZED static void update_peak(void)
{
    const uint64_t held = held_bytes();
    if (held > counts->peak_bytes)
        counts->peak_bytes = held;
}

/* Counts down to the failure that sl_hooks_fail_allocation asked for. Returns true if it is due now. */
SL_UNSANITIZED static bool is_failure_due(void)
{
    if (!is_counting)
        return false;
    lock();
    const bool now = until_failure && --until_failure == 0;
    failed |= now;
    unlock();
    if (now)
        errno = ENOMEM;
    return now;
}

SL_UNSANITIZED static void add_live_block(sl_block block)
{
    sl_block_table_add(block);
    counts->live_blocks++;
    counts->live_bytes += block.footprint;
    update_peak();
}

SL_UNSANITIZED static void *count_tagged_allocation(void *address, size_t size, uint64_t tag)
{
    if (!address || !is_counting)
        return address;
    const sl_block block = {address, size, footprint_of(address, size), tag};
    lock();
    if (observer)
        observer->before_change(counts->live_bytes, NULL);
    counts->allocations++;
    counts->allocated_bytes += block.footprint;
    counts->requested_bytes += size;
    add_live_block(block);
    if (observer)
        observer->after_allocation(counts->live_bytes, size);
    unlock();
    return address;
}

SL_UNSANITIZED static void *count_allocation(void *address, size_t size)
{
    return count_tagged_allocation(address, size, 0);
}

/* Stops counting a block as live. Returns its record, which is zeroed if the block was never counted. */
SL_UNSANITIZED static sl_block remove_live_block(void *address)
{
    sl_block block = {0};
    if (!address || !__atomic_load_n(&counts->live_blocks, __ATOMIC_RELAXED))
        return block;
    lock();
    if (observer)
        observer->before_change(counts->live_bytes, address);
    block = sl_block_table_remove(address);
    counts->live_blocks -= block.address != NULL;
    counts->live_bytes -= block.footprint;
    unlock();
    return block;
}

HOOK void *malloc(size_t size)
{
    return is_failure_due() ? NULL : count_allocation(real_allocator()->malloc(size), size);
}

HOOK void *calloc(size_t nmemb, size_t size)
{
    return is_failure_due() ? NULL : count_allocation(real_allocator()->calloc(nmemb, size), nmemb * size);
}

HOOK void *memalign(size_t alignment, size_t size)
{
    return is_failure_due() ? NULL : count_allocation(real_allocator()->memalign(alignment, size), size);
}

HOOK void free(void *ptr)
{
    remove_live_block(ptr);
    real_allocator()->free(ptr);
}

HOOK void *realloc(void *ptr, size_t size)
{
    if (is_failure_due())
        return NULL;
    const sl_block old = remove_live_block(ptr);
    void *const address = count_allocation(real_allocator()->realloc(ptr, size), size);
    if (!old.address || address == old.address || size == 0)
        return address;
    lock();
    if (address) {
        counts->moved_bytes += old.requested < size ? old.requested : size;
        counts->live_bytes += old.footprint; /* the old block and the new were both live for a moment */
        update_peak();
        counts->live_bytes -= old.footprint;
    } else {
        add_live_block(old);
    }
    unlock();
    return address;
}

HOOK void *reallocarray(void *ptr, size_t nmemb, size_t size)
{
    size_t total = 0;
    return realloc(ptr, __builtin_mul_overflow(nmemb, size, &total) ? SIZE_MAX : total);
}

HOOK void *aligned_alloc(size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

HOOK void *valloc(size_t size)
{
    return memalign((size_t)getpagesize(), size);
}

HOOK void *pvalloc(size_t size)
{
    const size_t page = (size_t)getpagesize();
    return memalign(page, size > SIZE_MAX - page ? SIZE_MAX : (size + page - 1) & ~(page - 1));
}

HOOK int posix_memalign(void **memptr, size_t alignment, size_t size)
{
    if (alignment < sizeof(void *) || (alignment & (alignment - 1)))
        return EINVAL;
    void *const address = memalign(alignment, size);
    if (address)
        *memptr = address;
    return address ? 0 : ENOMEM;
}

SL_UNSANITIZED void *sl_hooks_allocate_for_new(size_t size)
{
    if (!observer)
        return malloc(size);
    return count_tagged_allocation(real_allocator()->calloc(1, size), size, observer->tag_new_block(size));
}

void sl_hooks_set_observer(const sl_heap_observer *new_observer)
{
    observer = new_observer;
}

bool sl_hooks_set_counting(bool counting)
{
    const bool former = is_counting;
    is_counting = counting;
    return former;
}

SL_UNSANITIZED sl_heap_counts sl_hooks_read_process_totals(void)
{
    lock();
    const sl_heap_counts now = *counts;
    unlock();
    return now;
}

SL_UNSANITIZED void sl_hooks_block_other_threads(bool block)
{
    lock();
    blocks_other_threads = block;
    unlock();
}

SL_UNSANITIZED void sl_hooks_store_counts_in(sl_heap_counts *place)
{
    counts = place;
}

SL_UNSANITIZED void sl_hooks_fail_allocation(uint64_t nth)
{
    until_failure = nth;
    if (nth)
        failed = false;
}

SL_UNSANITIZED bool sl_hooks_failure_happened(void)
{
    return failed;
}

/* This runs after every call of a strategy, so it takes the lock only for a new peak. */
SL_UNSANITIZED void sl_hooks_set_non_malloc_bytes(sl_non_malloc_kind kind, uint64_t bytes)
{
    __atomic_store_n(&non_malloc_bytes[kind], bytes, __ATOMIC_RELAXED);
    if (held_bytes() <= __atomic_load_n(&counts->peak_bytes, __ATOMIC_RELAXED))
        return;
    lock();
    update_peak();
    unlock();
}

const void *sl_hooks_real_malloc_address(void)
{
    return *(void *const *)&real_allocator()->malloc;
}

SL_UNSANITIZED uint64_t sl_hooks_read_and_reset_peak(void)
{
    lock();
    const uint64_t peak = counts->peak_bytes;
    counts->peak_bytes = 0;
    update_peak();
    unlock();
    return peak;
}
