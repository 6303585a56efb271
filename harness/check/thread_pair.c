/* Runs a function on two threads at once, for the checker's threaded test cases. The threads are pinned to
 * different CPUs if possible, and start together. */
#include "check/thread_pair.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "check/verify.h"

static void (*current_work)(unsigned thread_index);
static unsigned arrived; /* how many threads are ready to start */

/* Skips the test case if the code under test uses a memory fence; the ThreadSanitizer build links fences
 * to this function. ThreadSanitizer ignores fences, so it would report races in correct code. */
void __wrap___tsan_atomic_thread_fence(int order);
void __wrap___tsan_atomic_thread_fence(int order)
{
    (void)order;
    sl_skip_case("the strategy uses a fence, which ThreadSanitizer cannot follow");
}

/* Returns whether any signal has a handler, ignoring the faults that the sanitizer handles. */
static bool has_signal_handlers(void)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (number != SIGSEGV && number != SIGBUS && number != SIGFPE &&
            sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL &&
            action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}

void sl_skip_unless_threads_work(void)
{
    if (SL_SLOTS->flags & SL_NOT_THREAD_SAFE)
        sl_skip_case("the strategy says that it is not thread-safe");
    if (sl_current_job->detects_races && has_signal_handlers())
        sl_skip_case("the strategy uses signals, as a collector does, and ThreadSanitizer holds them back");
}

/* Returns the `index`th CPU that this process may use, or -1 if it has fewer than two. */
static int nth_allowed_cpu(size_t index)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < SL_PAIR_SIZE)
        return -1;
    size_t cpu = 0;
    while (!CPU_ISSET(cpu, &allowed) || index-- > 0)
        cpu++;
    return (int)cpu;
}

bool sl_has_two_cpus(void)
{
    return nth_allowed_cpu(0) >= 0;
}

static void *run_thread(void *index)
{
    const int cpu = nth_allowed_cpu((uintptr_t)index);
    if (cpu >= 0) {
        cpu_set_t set = {0};
        CPU_SET((size_t)cpu, &set);
        sched_setaffinity(0, sizeof set, &set);
    }
    if (SL_SLOTS->thread_attach)
        sl_verify_status("thread_attach", SL_SLOTS->thread_attach());
    sl_relaxed_increment(&arrived);
    while (sl_relaxed_load(&arrived) < SL_PAIR_SIZE)
        if (cpu < 0)
            sched_yield();
    current_work((unsigned)(uintptr_t)index);
    if (SL_SLOTS->thread_detach)
        SL_SLOTS->thread_detach();
    return NULL;
}

void sl_run_on_two_threads(void (*work)(unsigned thread_index))
{
    pthread_t threads[SL_PAIR_SIZE];
    current_work = work;
    arrived = 0;
    for (uintptr_t index = 0; index < SL_PAIR_SIZE; index++)
        if (pthread_create(&threads[index], NULL, run_thread, (void *)index) != 0)
            sl_fail_case("the checker cannot start a thread");
    for (size_t index = 0; index < SL_PAIR_SIZE; index++)
        pthread_join(threads[index], NULL);
}
