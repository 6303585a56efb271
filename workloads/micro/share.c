/* Every thread copies and drops the same string. A range of lengths gives a few strings, which all share. */
#include <strlab/workload.h>

enum { SL_SHARE_LENGTH, SL_SHARE_THREADS, SL_SHARE_READ };

static sl_sources sl_share_sources;
static sl_reading sl_share_reading;

static unsigned sl_share_threads(const sl_value *values)
{
    return (unsigned)values[SL_SHARE_THREADS].low;
}

static uint64_t sl_share_prepare(const sl_job *job)
{
    sl_share_sources = sl_new_contended_sources(job->values[SL_SHARE_LENGTH], job->seed);
    sl_share_reading = (sl_reading)job->values[SL_SHARE_READ].low;
    return sl_share_sources.samples.operations;
}

SL_INLINE uint64_t sl_share_run(sl_reading reading)
{
    return sl_copy_each(sl_share_sources, reading);
}

SL_PASS uint64_t sl_share_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_share_reading, sl_share_run);
}

SL_WORKLOAD(.name = "share", .operation = "Each thread copies and drops the same string",
            .params = {SL_LENGTH_PARAM("length", "8,1000"),
                       SL_NUMBER_PARAM("threads", "threads", "1,2", 1, SL_MAX_THREADS), SL_READ_PARAM},
            .threads_work_alone = true, .threads = sl_share_threads, .prepare = sl_share_prepare,
            .pass = sl_share_pass, .activity = "sharing between threads");
