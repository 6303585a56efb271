/* Threads, roots and pacing. libgc marks and sweeps, but only when Go's GOGC=100 rule says so:
 * its own rule gives pointer-free memory a quarter of the weight. */
#ifndef GO_COLLECTOR_H
#define GO_COLLECTOR_H

#include <pthread.h>

#include "ledger.h"
#include "libgc.h"
#include "size_classes.h"

#ifdef SL_COUNTING
#define GO_KEEPS_LEDGER true
#else
#define GO_KEEPS_LEDGER false
#endif

#ifndef GO_SMALLEST_GOAL
#define GO_SMALLEST_GOAL (4 << 20)
#endif

enum { GO_BUDGET_BATCH = 64 << 10, GO_SCRUBBED_STACK = 16 << 10 };

/* In memory that the collector scans, which thread-local storage is not. */
typedef struct go_thread {
    size_t budget;   /* bytes that it may allocate before asking for more */
    char *tiny_free; /* the first free byte of its open tiny block, or NULL */
    uintptr_t stack_top;
    struct go_thread *next;
} go_thread;

static _Thread_local go_thread *go_self __attribute__((tls_model("initial-exec")));

static struct {
    pthread_mutex_t lock;
    go_thread *threads;
    bool allows_threads;
    size_t surviving_bytes; /* after the last collection */
    size_t root_bytes;      /* in tables of handles, which in Go would be on the heap too */
    size_t granted_bytes;   /* to threads' budgets since the last collection */
    uint64_t collections;
} go_collector = {.lock = PTHREAD_MUTEX_INITIALIZER};

static inline void go_lock(void)
{
    pthread_mutex_lock(&go_collector.lock);
}

static inline void go_unlock(void)
{
    pthread_mutex_unlock(&go_collector.lock);
}

/* The bytes that may be allocated between two collections. */
static inline size_t go_allowance(size_t live)
{
    return 2 * live > GO_SMALLEST_GOAL ? live : GO_SMALLEST_GOAL - live;
}

static inline void go_add_survivor(void *block, size_t size, void *total)
{
    (void)block;
    *(size_t *)total += size;
}

/* Block by block: libgc's totals are in pages, and would take a fragmented heap for a full one. */
static inline void *go_measure_survivors(void *total)
{
    if (GO_KEEPS_LEDGER)
        *(size_t *)total = go_ledger_sweep();
    else
        GC_enumerate_reachable_objects_inner(go_add_survivor, total);
    return NULL;
}

/* Old pointers below the stack pointer would show through the unwritten slots of the next frames. */
SL_SLOW_PATH __attribute__((no_sanitize("address"))) void go_scrub_dead_stack(void)
{
    char dead[GO_SCRUBBED_STACK];
    explicit_bzero(dead, sizeof dead);
}

SL_SLOW_PATH void go_collect_locked(void)
{
    /* A thread that races with this store only keeps its tiny block open for one more cycle. */
    for (go_thread *thread = go_collector.threads; thread; thread = thread->next)
        __atomic_store_n(&thread->tiny_free, NULL, __ATOMIC_RELAXED);
    size_t live = 0;
    go_scrub_dead_stack();
    GC_gcollect();
    GC_call_with_alloc_lock(go_measure_survivors, &live);
    go_collector.surviving_bytes = live;
    go_collector.granted_bytes = 0;
    go_self->budget = 0;
    __atomic_store_n(&go_collector.collections, go_collector.collections + 1, __ATOMIC_RELAXED);
}

static inline void go_collect(void)
{
    go_lock();
    go_scrub_dead_stack();
    go_collect_locked();
    go_unlock();
}

static inline size_t go_ungranted_bytes(void)
{
    const size_t allowance = go_allowance(go_collector.surviving_bytes + go_collector.root_bytes);
    return allowance > go_collector.granted_bytes ? allowance - go_collector.granted_bytes : 0;
}

/* Raises this thread's budget to `size` or more, collecting first if that would pass the goal. */
SL_SLOW_PATH void go_raise_budget(size_t size)
{
    go_lock();
    if (go_collector.granted_bytes > 0 && size - go_self->budget > go_ungranted_bytes())
        go_collect_locked();
    const size_t missing = size - go_self->budget, left = go_ungranted_bytes();
    const size_t batch = left < GO_BUDGET_BATCH ? left : GO_BUDGET_BATCH;
    const size_t grant = missing > batch ? missing : batch;
    go_collector.granted_bytes += grant;
    go_self->budget += grant;
    go_unlock();
}

static inline void go_add_roots(void *start, size_t size)
{
    go_lock();
    GC_add_roots(start, (char *)start + size);
    go_collector.root_bytes += size;
    go_unlock();
}

static inline void go_remove_roots(void *start, size_t size)
{
    go_lock();
    GC_remove_roots(start, (char *)start + size);
    go_collector.root_bytes -= size;
    go_unlock();
}

/* Out of line, so that its frame lies below every local of its callers, however they were inlined. */
SL_SLOW_PATH bool go_is_on_stack(const void *address)
{
    return (uintptr_t)address >= (uintptr_t)__builtin_frame_address(0) &&
           (uintptr_t)address < go_self->stack_top;
}

static inline sl_status go_enrol_thread(void)
{
    go_thread *const thread = GC_malloc_uncollectable(sizeof *thread);
    if (!thread)
        return SL_NO_MEMORY;
    struct GC_stack_base stack;
    GC_get_my_stackbottom(&stack);
    *thread = (go_thread){.stack_top = (uintptr_t)stack.mem_base, .next = go_collector.threads};
    go_self = go_collector.threads = thread;
    return SL_OK;
}

static inline void go_retire_thread(void)
{
    go_lock();
    go_thread **link = &go_collector.threads;
    while (*link != go_self)
        link = &(*link)->next;
    *link = go_self->next;
    GC_free(go_self);
    go_self = NULL;
    go_unlock();
}

/* Fails with SL_OUT_OF_RANGE when go_start was promised a single thread. */
static inline sl_status go_attach_thread(void)
{
    if (!go_collector.allows_threads)
        return SL_OUT_OF_RANGE;
    struct GC_stack_base stack;
    if (GC_get_stack_base(&stack) != GC_SUCCESS)
        return SL_NO_MEMORY;
    go_lock(); /* libgc allocates here, which must not come between a collection and the ledger's sweep */
    GC_register_my_thread(&stack);
    const sl_status status = go_enrol_thread();
    go_unlock();
    if (status != SL_OK)
        GC_unregister_my_thread();
    return status;
}

static inline void go_detach_thread(void)
{
    go_retire_thread();
    GC_unregister_my_thread();
}

static inline sl_status go_start(unsigned threads)
{
    go_index_size_classes();
    GC_set_markers_count(1); /* marker threads would escape the worker's pinning */
    GC_set_no_dls(1);        /* handles are on stacks or in announced roots, so scan no static data */
    GC_set_all_interior_pointers(1);
    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_INIT();
    GC_set_disable_automatic_collection(1);
    go_collector.allows_threads = threads > 1;
    go_ledger.has_one_thread = !go_collector.allows_threads;
    if (go_collector.allows_threads)
        GC_allow_register_threads(); /* from here on libgc takes its lock */
    return go_enrol_thread();
}

static inline void go_read_heap(sl_heap_figures *figures)
{
    figures->collections = __atomic_load_n(&go_collector.collections, __ATOMIC_RELAXED);
    if (GO_KEEPS_LEDGER)
        go_ledger_read(figures);
}

#endif
