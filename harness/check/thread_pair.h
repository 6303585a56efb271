/* Runs a function on two threads at once, for the checker's threaded test cases. Each thread gets its own CPU
 * if there are two. */
#ifndef SL_CHECK_THREAD_PAIR_H
#define SL_CHECK_THREAD_PAIR_H

#include <stdbool.h>

enum { SL_PAIR_SIZE = 2 };

/* Skips the test case if the code under test is not thread-safe, or if ThreadSanitizer cannot run it. */
void sl_skip_unless_threads_work(void);

/* Calls `work` on both threads, with `thread_index` 0 and 1, and waits for them. */
void sl_run_on_two_threads(void (*work)(unsigned thread_index));

bool sl_has_two_cpus(void);

/* The threads watch each other's progress through counters. Access is relaxed, so that it does not order the
 * threads and hide a race from ThreadSanitizer. */
static inline unsigned sl_relaxed_load(const unsigned *counter)
{
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

static inline void sl_relaxed_increment(unsigned *counter)
{
    __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
}

#endif
