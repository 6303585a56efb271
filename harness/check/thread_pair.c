/* Runs a function on two threads at once, for the checker's threaded test cases. The threads are pinned to
 * different CPUs if possible, and start together. */
#include "check/thread_pair.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>

#include "check/verify.h"
#include <strlab/workload/calls.h>

typedef struct pair_thread {
    void (*work)(void *shared, unsigned thread_index);
    void *shared;
    unsigned thread_index;
    int cpu; /* -1 if the thread is not pinned */
    unsigned *arrived;
    pthread_t thread;
} pair_thread;

/* In the ThreadSanitizer build, the linker sends the plugin's fences here. ThreadSanitizer ignores fences, so
 * it would report correct code, such as a reference count that a fence acquires. */
void __wrap___tsan_atomic_thread_fence(int order);
void __wrap___tsan_atomic_thread_fence(int order)
{
    (void)order;
    sl_check_skip("the strategy uses a fence, which ThreadSanitizer cannot follow");
}

/* Returns whether any signal has a handler, ignoring the faults that the sanitizer handles. */
static bool handles_signals(void)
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
        sl_check_skip("the strategy says that it is not thread-safe");
    if (sl_current_job()->detects_races && handles_signals())
        sl_check_skip("the strategy uses signals, as a collector does, and ThreadSanitizer holds them back");
}

/* Returns the `index`th CPU that this process may use, or -1 if it has fewer than two. */
static int cpu_for(size_t index)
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
    return cpu_for(0) >= 0;
}

static void pin_to(int cpu)
{
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET((size_t)cpu, &set);
    sched_setaffinity(0, sizeof set, &set);
}

static void *run_thread(void *argument)
{
    const pair_thread *const self = argument;
    if (self->cpu >= 0)
        pin_to(self->cpu);
    if (SL_SLOTS->thread_attach)
        sl_verify_status("thread_attach", SL_SLOTS->thread_attach());
    sl_relaxed_increment(self->arrived);
    while (sl_relaxed_load(self->arrived) < SL_PAIR_SIZE)
        if (self->cpu < 0)
            sched_yield();
    self->work(self->shared, self->thread_index);
    if (SL_SLOTS->thread_detach)
        SL_SLOTS->thread_detach();
    return NULL;
}

void sl_run_on_two_threads(void (*work)(void *shared, unsigned thread_index), void *shared)
{
    unsigned arrived = 0;
    pair_thread threads[SL_PAIR_SIZE];
    for (unsigned thread_index = 0; thread_index < SL_PAIR_SIZE; thread_index++) {
        threads[thread_index] = (pair_thread){.work = work,
                                              .shared = shared,
                                              .thread_index = thread_index,
                                              .cpu = cpu_for(thread_index),
                                              .arrived = &arrived};
        if (pthread_create(&threads[thread_index].thread, NULL, run_thread, &threads[thread_index]) != 0)
            sl_check_fail("the checker cannot start a thread");
    }
    for (unsigned thread_index = 0; thread_index < SL_PAIR_SIZE; thread_index++)
        pthread_join(threads[thread_index].thread, NULL);
}
