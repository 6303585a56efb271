/* Inlining hints, and the counts of copied bytes and atomics. Only the untimed build, which defines
 * SL_COUNTING, holds the counters. */
#ifndef STRLAB_WORK_H
#define STRLAB_WORK_H

#include <stddef.h>
#include <stdint.h>

#define SL_INLINE static inline __attribute__((always_inline))
#define SL_SLOW_PATH static __attribute__((noinline, unused))
#define SL_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define SL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

typedef struct sl_work_counts {
    uint64_t copied_bytes;
    uint64_t atomics;
} sl_work_counts;

#ifdef SL_COUNTING
static sl_work_counts sl_work_so_far;
#define SL_WORK_COUNTS (&sl_work_so_far)
#define SL_COUNT_WORK(field, amount) \
    ((void)__atomic_fetch_add(&sl_work_so_far.field, amount, __ATOMIC_RELAXED))
#else
#define SL_WORK_COUNTS NULL
#define SL_COUNT_WORK(field, amount) ((void)(amount))
#endif

/* For string bytes that are duplicated without sl_copy_bytes, as when a handle holds them. */
SL_INLINE void sl_note_copied(size_t len)
{
    SL_COUNT_WORK(copied_bytes, len);
}

/* For an atomic read-modify-write that is made without the helpers in refcount.h. */
SL_INLINE void sl_note_atomic(void)
{
    SL_COUNT_WORK(atomics, 1);
}

#endif
