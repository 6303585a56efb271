/* strlab-worker: times one string implementation on one workload, running a burst of passes at each request
 * from the harness. It has no heap counter and none of the harness's libraries, so that they cannot affect
 * the timing. */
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
    sl_start_process(&setup);
    const sl_workload *const workload = sl_load_cell(&setup, NULL);
    const sl_job job = sl_make_job(&setup);
    sl_placement_begin(setup.placement_seed);
    const uint64_t resident_before = sl_resident_bytes();

    sl_bursts_open_counters();
    sl_start_strategy(&setup);
    const uint64_t operations = workload->prepare(&job);
    sl_placement_end();
    sl_team_start(&setup, workload, NULL);
    sl_bursts_start(&setup, workload);
    sl_send(&(sl_reply){.kind = SL_REPLY_READY, .operations = operations});

    sl_request request;
    for (sl_receive(&request, sizeof request); request.kind != SL_REQUEST_FINISH;
         sl_receive(&request, sizeof request))
        sl_send(&(sl_reply){.kind = SL_REPLY_BURST, .burst = sl_run_burst(request)});

    const uint64_t peak = sl_peak_resident_bytes(), not_from_strategy = resident_before + sl_table_bytes();
    if (workload->report)
        workload->report();
    sl_send(&(sl_reply){.kind = SL_REPLY_FINISHED,
                        .rss_growth = peak > not_from_strategy ? peak - not_from_strategy : 0});
    _exit(0);
}
