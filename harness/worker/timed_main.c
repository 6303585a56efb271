/* strlab-worker times one strategy (string implementation) on one workload (benchmark). At each request from
 * its parent it times a burst, which is a number of calls of the workload's loop. This executable has no heap
 * counter and does not link GLib, so neither can affect the timing. */
#include <unistd.h>

#include "os/process.h"
#include "worker/burst.h"
#include "worker/worker.h"
#include <strlab/workload.h>

void sl_report_metric(const char *name, double value)
{
    sl_send_point(SL_REPLY_METRIC, name, 0, value);
}

void sl_report_point(const char *series, double x, double y)
{
    (void)series, (void)x, (void)y;
}

int main(void)
{
    static sl_setup setup;
    sl_receive_and_apply_setup(&setup);
    const sl_workload *const workload = sl_load_strategy_and_workload(&setup, NULL);
    const sl_job job = sl_make_job(&setup);
    sl_placement_begin(setup.placement_seed);
    const uint64_t resident_before = sl_resident_bytes();

    sl_bursts_open_counters();
    sl_start_strategy(&setup);
    const uint64_t operations = workload->prepare(&job);
    sl_placement_end();
    sl_team_create_threads(&setup, workload, NULL);
    sl_bursts_init_timer(&setup, workload);
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_READY, .operations = operations});

    sl_request request;
    for (sl_receive_message(&request, sizeof request); request.kind != SL_REQUEST_FINISH;
         sl_receive_message(&request, sizeof request))
        sl_send_reply(&(sl_reply){.kind = SL_REPLY_BURST, .burst = sl_run_burst(request)});

    const uint64_t peak = sl_peak_resident_bytes(), not_from_strategy = resident_before + sl_table_bytes();
    if (workload->report)
        workload->report();
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_FINISHED,
                              .rss_growth = peak > not_from_strategy ? peak - not_from_strategy : 0});
    _exit(0);
}
