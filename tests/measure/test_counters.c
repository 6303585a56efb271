/* The kernel's own clock stands in for a hardware event, which a virtual machine may lack. */
#include <pthread.h>

#include "os/counters.h"
#include "support/suite.h"

enum { SPIN_NS = 20000000, SKIPPED = 77 };

static int counter;
static uint64_t counted_while_running;

static void *spin(void *unused)
{
    while (sl_clock_ns(CLOCK_THREAD_CPUTIME_ID) < SPIN_NS)
        continue;
    counted_while_running = sl_counter_read(counter);
    return unused;
}

static void a_counter_covers_threads_that_start_later(void)
{
    counter = sl_counter_open(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
    if (counter < 0)
        _exit(SKIPPED);
    pthread_t thread;
    CU_ASSERT_FATAL(pthread_create(&thread, NULL, spin, NULL) == 0 && pthread_join(thread, NULL) == 0);
    CU_ASSERT(counted_while_running > SPIN_NS / 2);
}

SL_TEST_MAIN("counters", SL_TEST(a_counter_covers_threads_that_start_later))
