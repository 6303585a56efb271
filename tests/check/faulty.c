/* A strategy for testing the checker, with short strings inline and long ones shared. -DFAULT=FAULT_X gives
 * it one fault. The variants from FAULT_DECLARED_LIMITS on must pass the check. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <strlab/strategy.h>

enum fault {
    FAULT_OWN_ARGUMENT,
    FAULT_SHARING,
    FAULT_SPARE_CAPACITY,
    FAULT_COUNT_WRAP,
    FAULT_INLINE_ALLOCATION,
    FAULT_INLINE_SHRINK,
    FAULT_TAG_BYTES,
    FAULT_MOVE,
    FAULT_OVERFLOW,
    FAULT_STALE_PADDING,
    FAULT_LEAK,
    FAULT_LEAK_ON_FAILURE,
    FAULT_CHANGED_ON_FAILURE,
    FAULT_UNCHECKED_MALLOC,
    FAULT_HASH,
    FAULT_COMPARE,
    FAULT_RARE_CRASH,
    FAULT_RACE,
    FAULT_WRONG_BYTES,
    FAULT_CRASH,
    FAULT_HANG,
    FAULT_EXIT,
    FAULT_MISSING_SLOT,
    FAULT_NEWER_ABI,
    FAULT_FORK_AND_HANG,
    FAULT_DECLARED_LIMITS, /* a race and an unchecked malloc, both declared in the flags */
    FAULT_GLOBAL_STATE,
    FAULT_PRINT,
    FAULT_FORK,
    FAULT_NONE,
};

#ifndef FAULT
#define FAULT FAULT_NONE
#endif
#define HAS(name) ((enum fault)(FAULT) == FAULT_##name)

enum { INLINE_CAPACITY = 16, ABI_VERSION = SL_ABI_VERSION };

typedef struct block {
    size_t owners, capacity;
    char bytes[];
} block;

struct sl_str {
    char *data; /* points to `small` when there is no block */
    size_t len;
    block *heap;
    char small[INLINE_CAPACITY];
};

static size_t change_owners(block *heap, size_t change)
{
    if (HAS(RACE) || HAS(DECLARED_LIMITS))
        return heap->owners += change;
    const size_t owners = __atomic_add_fetch(&heap->owners, change, __ATOMIC_ACQ_REL);
    return HAS(COUNT_WRAP) ? (uint16_t)owners : owners;
}

static bool is_shared(const sl_str *s)
{
    return s->heap && !sl_refcount_is_sole(&s->heap->owners);
}

/* Starts a grandchild in its own session, which appends its process ID to the file that $DAEMONS names. */
static void start_daemon(void)
{
    int ready[2];
    const char *const list = getenv("DAEMONS");
    if (!list || pipe(ready) != 0)
        abort();
    if (fork() == 0) {
        if (setsid() < 0 || fork() != 0)
            _exit(EXIT_SUCCESS);
        dprintf(open(list, O_WRONLY | O_APPEND), "%d\n", (int)getpid());
        close(ready[1]);
        sleep(300);
        _exit(EXIT_SUCCESS);
    }
    close(ready[1]);
    if (read(ready[0], &(char){0}, 1) != 0)
        abort();
}

static void misbehave(void)
{
    static void *table;
    static bool printed, forked;
    if (HAS(CRASH))
        raise(SIGSEGV);
    if ((HAS(FORK) || HAS(FORK_AND_HANG)) && !__atomic_test_and_set(&forked, __ATOMIC_RELAXED))
        start_daemon();
    while (HAS(HANG) || HAS(FORK_AND_HANG))
        pause();
    if (HAS(EXIT))
        exit(EXIT_SUCCESS);
    if (HAS(GLOBAL_STATE) && !__atomic_load_n(&table, __ATOMIC_RELAXED))
        __atomic_store_n(&table, malloc(100), __ATOMIC_RELAXED);
    if (HAS(PRINT) && !__atomic_test_and_set(&printed, __ATOMIC_RELAXED)) {
        fputs("  FAILED  noise from the plugin\n", stdout);
        fflush(stdout);
        fputs("noise from the plugin\n", stderr);
    }
}

/* Makes an empty string with room for `capacity` bytes. */
static sl_status make_room(sl_str *s, size_t capacity)
{
    *s = (sl_str){.data = s->small};
    if (capacity <= INLINE_CAPACITY - HAS(INLINE_ALLOCATION))
        return SL_OK;
    if (capacity > SL_MAX_LENGTH && !HAS(OVERFLOW))
        return SL_TOO_LONG;
    s->heap = malloc(sizeof(block) + capacity);
    if (!s->heap && !HAS(UNCHECKED_MALLOC) && !HAS(DECLARED_LIMITS))
        return SL_NO_MEMORY;
    s->heap->owners = 1;
    s->heap->capacity = capacity;
    s->data = s->heap->bytes;
    return SL_OK;
}

static sl_status faulty_init(sl_str *s, sl_bytes from)
{
    misbehave();
    const sl_status status = make_room(s, from.len);
    if (status != SL_OK)
        return status;
    memcpy(s->data, from.data, from.len);
    s->len = from.len;
    if (HAS(WRONG_BYTES) && s->len > 0)
        s->data[s->len - 1] ^= 1;
    return SL_OK;
}

static void take_handle(sl_str *s, const sl_str *from)
{
    *s = *from;
    if (!s->heap)
        s->data = s->small;
}

static void faulty_move(sl_str *s, sl_str *from)
{
    take_handle(s, from);
}

static sl_status faulty_copy(sl_str *s, const sl_str *from)
{
    take_handle(s, from);
    if (s->heap)
        change_owners(s->heap, 1);
    return SL_OK;
}

static void faulty_drop(sl_str *s)
{
    if (s->heap && change_owners(s->heap, SIZE_MAX) == 0)
        free(s->heap);
}

static sl_bytes faulty_view(const sl_str *s)
{
    return sl_bytes_of(s->data, HAS(TAG_BYTES) && !s->heap ? strnlen(s->data, s->len) : s->len);
}

static size_t faulty_capacity(const sl_str *s)
{
    return s->heap ? s->heap->capacity : INLINE_CAPACITY;
}

static sl_status rebuild(sl_str *s, size_t capacity, size_t at, size_t removed, sl_bytes inserted)
{
    sl_str fresh;
    const sl_status status = make_room(&fresh, capacity);
    if (status != SL_OK) {
        if (HAS(CHANGED_ON_FAILURE) && status == SL_NO_MEMORY)
            s->len = at;
        if (HAS(LEAK_ON_FAILURE) && s->heap)
            change_owners(s->heap, 1);
        return status;
    }
    if (!(HAS(INLINE_SHRINK) && s->heap && !fresh.heap))
        sl_splice_into(fresh.data, sl_bytes_of(s->data, s->len), at, removed, inserted);
    fresh.len = s->len - removed + inserted.len;
    if (!HAS(LEAK))
        faulty_drop(s);
    take_handle(s, &fresh);
    return SL_OK;
}

static sl_status faulty_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t len = s->len - removed + inserted.len;
    if (HAS(RARE_CRASH) && is_shared(s) && at > 500 && removed > 0 && inserted.len > 2)
        abort();
    const bool aliased = !HAS(OWN_ARGUMENT) && sl_points_into(inserted.data, sl_bytes_of(s->data, s->len));
    const bool reckless = (HAS(SHARING) && len == s->len) || (HAS(SPARE_CAPACITY) && at == s->len);
    const bool returns_inline = s->heap && len <= INLINE_CAPACITY;
    if (aliased || (is_shared(s) && !reckless) || len > faulty_capacity(s) || returns_inline)
        return rebuild(s, len > INLINE_CAPACITY ? len + len / 2 : len, at, removed, inserted);
    sl_splice_in_place(s->data, s->len, at, removed, inserted);
    s->len = len;
    return SL_OK;
}

static sl_status faulty_reserve(sl_str *s, size_t capacity)
{
    return capacity <= faulty_capacity(s) ? SL_OK : rebuild(s, capacity, 0, 0, sl_bytes_of("", 0));
}

static bool faulty_equal(const sl_str *a, const sl_str *b)
{
    if (HAS(STALE_PADDING) && !a->heap && !b->heap)
        return a->len == b->len && memcmp(a->small, b->small, INLINE_CAPACITY) == 0;
    return sl_equal_bytes(faulty_view(a), faulty_view(b));
}

static int faulty_compare(const sl_str *a, const sl_str *b)
{
    if (HAS(COMPARE) && a->len > 0 && b->len > 0 && a->data[0] != b->data[0])
        return (signed char)a->data[0] - (signed char)b->data[0];
    return sl_compare_bytes(faulty_view(a), faulty_view(b));
}

static uint64_t faulty_hash(const sl_str *s)
{
    return sl_hash_bytes(HAS(HASH) && s->len > 32 ? sl_bytes_of(s->data, 32) : faulty_view(s));
}

#undef SL_ABI_VERSION
#define SL_ABI_VERSION (ABI_VERSION + HAS(NEWER_ABI))

SL_STRATEGY(.name = "faulty", .summary = "Has the fault chosen when it was compiled", .init = faulty_init,
            .copy = faulty_copy, .drop = faulty_drop, .view = faulty_view,
            .splice = HAS(MISSING_SLOT) ? NULL : faulty_splice, .move = HAS(MOVE) ? NULL : faulty_move,
            .capacity = faulty_capacity, .reserve = faulty_reserve, .equal = faulty_equal,
            .compare = faulty_compare, .hash = faulty_hash,
            .flags = HAS(DECLARED_LIMITS) ? SL_NOT_THREAD_SAFE | SL_ABORTS_ON_NO_MEMORY : 0);
