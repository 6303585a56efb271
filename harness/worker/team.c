/* The extra threads of a multi-threaded benchmark, called the team. Each is pinned to its own CPU, sleeps
 * between measurements, and starts its passes (calls of the timed loop) together with the main thread. */
#include "worker/worker.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <unistd.h>

#include "os/counters.h"
#include "os/process.h"
#include <strlab/workload.h>

typedef struct member {
    sem_t wake;
    unsigned index, cpu;
    sl_team_result result;
} __attribute__((aligned(128))) member;

static struct {
    member members[SL_MAX_THREADS];
    const sl_workload *workload;
    void (*on_start)(void);
    uint64_t others, passes;
    /* Threads wait on these totals. `started` counts timed stretches; each of the others goes up by one when
     * a thread reaches that point. */
    uint64_t attached, lined_up, started, finished;
} team;

void sl_pin_to_cpu_or_exit(unsigned cpu)
{
    if (!sl_pin_to_cpu(cpu))
        sl_reply_and_exit(SL_REPLY_REFUSED, "cannot run on CPU %u: %s", cpu, strerror(errno));
}

/* Spins until the counter reaches `value`. It yields only after a long wait, which means that the other
 * thread has lost its CPU. */
void sl_await(const uint64_t *counter, uint64_t value)
{
    for (unsigned spins = 1; __atomic_load_n(counter, __ATOMIC_ACQUIRE) < value; spins++)
        if (spins % (1U << 22) == 0)
            sched_yield();
}

static void increment(uint64_t *counter)
{
    __atomic_fetch_add(counter, 1, __ATOMIC_RELEASE);
}

static void *run_team_thread(void *argument)
{
    member *const self = argument;
    sl_pin_to_cpu_or_exit(self->cpu);
    if (SL_SLOTS->thread_attach)
        sl_must(SL_SLOTS->thread_attach());
    if (team.on_start)
        team.on_start();
    increment(&team.attached);
    for (uint64_t run = 1; TEMP_FAILURE_RETRY(sem_wait(&self->wake)) == 0; run++) {
        const uint64_t passes = team.passes;
        increment(&team.lined_up);
        sl_await(&team.started, run);
        const uint64_t cpu_start = sl_clock_ns(CLOCK_THREAD_CPUTIME_ID);
        uint64_t checksum = 0;
        for (uint64_t pass = 0; pass < passes; pass++)
            checksum += team.workload->pass(self->index);
        self->result = (sl_team_result){checksum, sl_clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_start};
        increment(&team.finished);
    }
    return NULL;
}

void sl_team_create_threads(const sl_setup *setup, const sl_workload *workload, void (*on_start)(void))
{
    team.workload = workload;
    team.on_start = on_start;
    team.others = setup->threads - 1;
    for (unsigned index = 1; index < setup->threads; index++) {
        member *const other = &team.members[index];
        other->index = index;
        other->cpu = setup->cpus[index];
        sem_init(&other->wake, 0, 0);
        pthread_t thread;
        if (pthread_create(&thread, NULL, run_team_thread, other) != 0)
            sl_reply_and_exit(SL_REPLY_NO_MEMORY, "a thread could not be started");
    }
    /* A new thread starts on this CPU, and must get a turn before it can move to its own. */
    while (__atomic_load_n(&team.attached, __ATOMIC_ACQUIRE) < team.others)
        sched_yield();
}

void sl_team_wake(uint64_t passes)
{
    team.passes = passes;
    for (unsigned index = 1; index <= team.others; index++)
        sem_post(&team.members[index].wake);
    sl_await(&team.lined_up, (team.started + 1) * team.others);
}

void sl_team_give_start_signal(void)
{
    __atomic_store_n(&team.started, team.started + 1, __ATOMIC_RELEASE);
}

sl_team_result sl_team_wait_for_totals(void)
{
    sl_await(&team.finished, team.started * team.others);
    sl_team_result total = {0};
    for (unsigned index = 1; index <= team.others; index++) {
        total.checksum += team.members[index].result.checksum;
        total.cpu_ns += team.members[index].result.cpu_ns;
    }
    return total;
}
