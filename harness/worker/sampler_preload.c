/* The library that `strlab profile --by time` preloads into a user's program. Each thread gets a timer of its
 * own CPU time, whose signal counts the thread's current call stack. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "worker/interpose.h"
#include "worker/stack_table.h"

/* Linux looks at such timers once in each tick of its clock, which is every 1 to 10 ms. With a shorter period
 * than that, every tick gives a sample, even in a thread that has only just started. */
enum { PERIOD_NS = 1000 };

static _Thread_local timer_t timer;
static pthread_key_t deletes_timer;
static struct timespec tick;

/* The ticks within one long system call give only one signal, which then counts for each of them. */
static void take_sample(int signal_number, siginfo_t *signal, void *context)
{
    (void)signal_number, (void)context;
    const uint64_t ticks = (uint64_t)signal->si_overrun * PERIOD_NS / (uint64_t)tick.tv_nsec;
    sl_stacks_add(sl_stacks_find_current(true), SL_COST_WORK, ticks > 1 ? ticks : 1);
}

static void delete_timer(void *unused)
{
    (void)unused;
    timer_delete(timer);
}

/* Neither a forked child nor a program that exec starts inherits the timer. */
static void start_timer_of_this_thread(void)
{
    sl_stacks_find_current(false); /* lets the unwinder allocate now, and not in the handler */
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGPROF};
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0)
        return;
    pthread_setspecific(deletes_timer, &timer);
    sigset_t profiling;
    sigemptyset(&profiling);
    sigaddset(&profiling, SIGPROF);
    pthread_sigmask(SIG_UNBLOCK, &profiling, NULL);
    timer_settime(timer, 0, &(struct itimerspec){{0, PERIOD_NS}, {0, PERIOD_NS}}, NULL);
}

typedef struct thread_start {
    void *(*function)(void *);
    void *argument;
} thread_start;

static void *run_thread(void *allocated)
{
    const thread_start start = *(thread_start *)allocated;
    free(allocated);
    if (sl_stacks)
        start_timer_of_this_thread();
    return start.function(start.argument);
}

SL_HOOK int pthread_create(pthread_t *newthread, const pthread_attr_t *attr, void *(*start_routine)(void *),
                           void *arg)
{
    __typeof__(pthread_create) *create = NULL;
    *(void **)&create = dlsym(RTLD_NEXT, "pthread_create");
    thread_start *const start = malloc(sizeof *start);
    if (!start)
        return EAGAIN;
    *start = (thread_start){start_routine, arg};
    const int problem = create(newthread, attr, run_thread, start);
    if (problem)
        free(start);
    return problem;
}

__attribute__((constructor)) static void start_sampling(void)
{
    pthread_key_create(&deletes_timer, delete_timer);
    if (!sl_stacks_start())
        return;
    clock_getres(CLOCK_MONOTONIC_COARSE, &tick);
    struct sigaction action = {.sa_sigaction = take_sample, .sa_flags = SA_RESTART | SA_SIGINFO};
    sigfillset(&action.sa_mask); /* a handler of the program's might jump out, and leave a lock held */
    sigaction(SIGPROF, &action, NULL);
    pthread_atfork(NULL, NULL, start_timer_of_this_thread);
    start_timer_of_this_thread();
}
