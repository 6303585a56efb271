/* Times a burst: a number of passes (calls of a benchmark's timed loop), on one thread or several. A burst is
 * timed in stretches, between which the benchmark may restore its data untimed. The clocks' own overhead, and
 * time in which another process had the CPU, are subtracted. */
#include "worker/burst.h"

#include <sys/param.h>
#include <sys/resource.h>

#include "os/counters.h"
#include "worker/worker.h"

/* Several threads cannot all stop as soon as a garbage collection happens. They run this many passes
 * together, and then the first thread checks whether there has been one. */
enum { PASSES_BETWEEN_CHECKS = 8 };

static struct {
    const sl_setup *setup;
    const sl_workload *workload;
    int instructions, cycles;
    bool needs_restoring;
    sl_burst overhead; /* the least that timing zero passes has cost; each stretch has this subtracted */
} timer;

static uint64_t subtract_or_zero(uint64_t value, uint64_t amount)
{
    return value > amount ? value - amount : 0;
}

static uint64_t run_passes(uint64_t *passes, bool until_collection)
{
    uint64_t (*const pass)(unsigned) = timer.workload->pass;
    const uint64_t collections = until_collection ? sl_strategy_heap().collections : 0, most = *passes;
    uint64_t checksum = 0, done = 0;
    while (done < most) {
        checksum += pass(0);
        done++;
        if (until_collection && sl_strategy_heap().collections != collections)
            break;
    }
    *passes = done;
    return checksum;
}

/* Times consecutive passes, with no untimed work between them. */
static sl_burst time_stretch(uint64_t passes, bool until_collection)
{
    const bool threaded = timer.setup->threads > 1 && passes > 0;
    /* The process's CPU clock lags behind other running threads, so each thread reads its own clock. */
    const clockid_t cpu_clock = threaded ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID;
    if (threaded)
        sl_team_wake(passes);
    const uint64_t instructions = sl_counter_read(timer.instructions), cycles = sl_counter_read(timer.cycles);
    const uint64_t cpu_start = sl_clock_ns(cpu_clock), start = sl_clock_ns(CLOCK_MONOTONIC);
    if (threaded)
        sl_team_give_start_signal();
    const uint64_t checksum = run_passes(&passes, until_collection && !threaded);
    const sl_team_result others = threaded ? sl_team_wait_for_totals() : (sl_team_result){0};
    const uint64_t end = sl_clock_ns(CLOCK_MONOTONIC), cpu_end = sl_clock_ns(cpu_clock);

    const sl_burst stretch = {
        .passes = passes,
        .ns = subtract_or_zero(end - start, timer.overhead.ns),
        .cpu_ns = subtract_or_zero(cpu_end - cpu_start + others.cpu_ns, timer.overhead.cpu_ns),
        .cycles = subtract_or_zero(sl_counter_read(timer.cycles), cycles + timer.overhead.cycles),
        .instructions = subtract_or_zero(sl_counter_read(timer.instructions),
                                         instructions + timer.overhead.instructions)};
    if (checksum + others.checksum != passes * timer.setup->checksum && !timer.setup->ignores_checksum)
        sl_reply_and_exit(SL_REPLY_WRONG, "a timed pass's checksum differs from the reference model's");
    return stretch;
}

/* Times up to `most` passes. If the workload must restore its data between passes, it times only one. */
static sl_burst time_next_stretch(uint64_t most, bool until_collection)
{
    if (timer.needs_restoring)
        timer.workload->restore();
    timer.needs_restoring = timer.workload->restore != NULL;
    if (timer.workload->restore)
        return time_stretch(1, false);
    const bool in_steps = until_collection && timer.setup->threads > 1 && most > PASSES_BETWEEN_CHECKS;
    return time_stretch(in_steps ? PASSES_BETWEEN_CHECKS : most, until_collection);
}

static void measure_overhead_of_clocks(void)
{
    sl_burst least = time_stretch(0, false);
    for (int i = 0; i < 16; i++) {
        const sl_burst empty = time_stretch(0, false);
        least = (sl_burst){.ns = MIN(least.ns, empty.ns),
                           .cpu_ns = MIN(least.cpu_ns, empty.cpu_ns),
                           .instructions = MIN(least.instructions, empty.instructions),
                           .cycles = MIN(least.cycles, empty.cycles)};
    }
    timer.overhead = least;
}

void sl_prepare_for_bursts(const sl_setup *setup, const sl_workload *workload, const sl_job *job)
{
    timer.setup = setup;
    timer.workload = workload;
    sl_placement_begin(setup->placement_seed);
    /* The CPU's event counters cover only the threads that are started after they are opened. */
    timer.instructions = sl_counter_open(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
    timer.cycles = sl_counter_open(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);
    sl_start_strategy(setup);
    const uint64_t operations = workload->prepare(job);
    sl_placement_end();
    sl_team_create_threads(setup, workload, NULL);
    measure_overhead_of_clocks();
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_READY, .operations = operations});
}

sl_burst sl_run_burst(sl_request request)
{
    if (request.kind == SL_REQUEST_WARMED_BURST)
        time_next_stretch(1, false);
    const bool until_collection = request.kind == SL_REQUEST_FINISH_CYCLE;
    const uint64_t collections = sl_strategy_heap().collections;
    struct rusage before, after;
    getrusage(RUSAGE_SELF, &before);
    const uint64_t cpu_start = sl_clock_ns(CLOCK_THREAD_CPUTIME_ID);

    sl_burst burst = {0};
    while (burst.passes < request.passes && !(until_collection && burst.collections)) {
        const sl_burst stretch = time_next_stretch(request.passes - burst.passes, until_collection);
        burst.passes += stretch.passes;
        burst.ns += stretch.ns;
        burst.cpu_ns += stretch.cpu_ns;
        burst.instructions += stretch.instructions;
        burst.cycles += stretch.cycles;
        burst.collections = sl_strategy_heap().collections - collections;
        burst.preempted_ns += sl_time_off_cpu(&stretch);
    }

    burst.spent_ns = sl_clock_ns(CLOCK_THREAD_CPUTIME_ID) - cpu_start;
    getrusage(RUSAGE_SELF, &after);
    burst.faults = (uint64_t)(after.ru_minflt - before.ru_minflt + after.ru_majflt - before.ru_majflt);
    return sl_without_preemption(burst, after.ru_nvcsw != before.ru_nvcsw, timer.setup->threads);
}

sl_request sl_serve_bursts(void)
{
    for (;;) {
        sl_request request;
        sl_receive_message(&request, sizeof request);
        if (request.kind > SL_REQUEST_FINISH_CYCLE)
            return request;
        sl_send_reply(&(sl_reply){.kind = SL_REPLY_BURST, .burst = sl_run_burst(request)});
    }
}
