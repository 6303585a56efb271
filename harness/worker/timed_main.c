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
    const sl_workload *const workload =
        sl_load_workload_of_setup(&setup, sl_load_strategy_of_setup(&setup, NULL));
    const sl_job job = sl_make_job(&setup);
    /* Reading /proc is slow, and only the worker before the first round has its memory recorded. */
    const bool measures_memory = setup.placement_seed == 0;
    const uint64_t resident_before = measures_memory ? sl_resident_bytes() : 0;
    sl_prepare_for_bursts(&setup, workload, &job);
    sl_serve_bursts();

    const uint64_t peak = measures_memory ? sl_peak_resident_bytes() : 0;
    const uint64_t not_from_strategy = resident_before + sl_table_bytes();
    if (workload->report)
        workload->report();
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_FINISHED,
                              .rss_growth = peak > not_from_strategy ? peak - not_from_strategy : 0});
    _exit(0);
}
