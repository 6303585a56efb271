/* strlab-call-timer runs a workload (benchmark) on one strategy (string implementation), and times each call
 * that the workload makes to the strategy. It serves `strlab run --latency`. A pass is one call of the
 * workload's loop, and a burst is a number of passes. */
#include <unistd.h>

#include "os/counters.h"
#include "worker/burst.h"
#include "worker/call_timer.h"
#include "worker/worker.h"
#include <strlab/workload.h>

enum { EMPTY_STRINGS_IN_A_PASS = 1000 };

static const sl_strategy *timed_slots;
static const sl_workload *loaded_workload;
static bool is_warm;

/* A workload's own results come from the other workers, where no clock slows its calls. */
void sl_report_metric(const char *name, double value)
{
    (void)name, (void)value;
}

void sl_report_point(const char *series, double x, double y)
{
    (void)series, (void)x, (void)y;
}

/* `restore` undoes a pass, and is no part of the workload's time, so its calls are left out here too. */
static void restore_untimed(void)
{
    sl_set_call_timing(false);
    loaded_workload->restore();
    sl_set_call_timing(is_warm);
}

static uint64_t prepare_empty_strings(const sl_job *job)
{
    (void)job;
    return EMPTY_STRINGS_IN_A_PASS;
}

/* The strategy `nothing` runs this pass in place of the user's workload, which might not survive strings that
 * always read as empty. */
static uint64_t make_and_drop_empty_strings(unsigned thread)
{
    (void)thread;
    for (int i = 0; i < EMPTY_STRINGS_IN_A_PASS; i++) {
        sl_local storage;
        sl_must(timed_slots->init(sl_str_in(&storage), sl_bytes_of("", 0)));
        timed_slots->drop(sl_str_in(&storage));
    }
    return 0;
}

/* Runs at least the passes of the request, and then more until the time of the request is up. Each burst is
 * a quarter of all that came before, since a burst's first calls run on cold caches and should stay few. */
static uint64_t run_timed_calls(sl_request request)
{
    const uint64_t start = sl_clock_ns(CLOCK_MONOTONIC);
    is_warm = true;
    sl_set_call_timing(true);
    uint64_t passes = sl_run_burst((sl_request){.kind = SL_REQUEST_BURST, .passes = request.passes}).passes;
    while (sl_clock_ns(CLOCK_MONOTONIC) - start < request.ns)
        passes += sl_run_burst((sl_request){.kind = SL_REQUEST_BURST, .passes = passes / 4 + 1}).passes;
    return sl_clock_ns(CLOCK_MONOTONIC) - start;
}

static void send_histogram(uint64_t elapsed_ns)
{
    static sl_latency total;
    sl_collect_call_times(&total);
    for (size_t bucket = 0; bucket < SL_LATENCY_BUCKETS; bucket++)
        if (total.calls[bucket])
            sl_send_reply(&(sl_reply){.kind = SL_REPLY_BUCKET, .bucket = {bucket, total.calls[bucket]}});
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_CALLS_TIMED, .calls = {elapsed_ns, total.max_ns}});
}

int main(void)
{
    static const sl_workload empty_strings = {.prepare = prepare_empty_strings,
                                              .pass = make_and_drop_empty_strings};
    static sl_setup setup;
    sl_receive_and_apply_setup(&setup);
    timed_slots = sl_wrap_slots_in_timers(sl_load_strategy_of_setup(&setup, NULL));
    loaded_workload = setup.workload[0] ? sl_load_workload_of_setup(&setup, timed_slots) : &empty_strings;
    static sl_workload workload;
    workload = *loaded_workload;
    workload.restore = workload.restore ? restore_untimed : NULL;
    const sl_job job = sl_make_job(&setup);
    sl_prepare_for_bursts(&setup, &workload, &job);

    /* The bursts that come first only warm the process up. */
    const sl_request last = sl_serve_bursts();
    send_histogram(run_timed_calls(last));
    _exit(0);
}
