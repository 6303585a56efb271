/* Copy, change one byte in some of the copies, drop. The changed copies are evenly spaced, so that the
 * workload's own branch is predictable and adds the same little to every strategy. Several threads each
 * do all of this, and contend for the same string as they do in `share`. */
#include <strlab/workload.h>

enum { SL_COPY_MODIFY_LENGTH, SL_COPY_MODIFY_PERCENT, SL_COPY_MODIFY_READ, SL_COPY_MODIFY_THREADS };

static struct {
    sl_sources sources;
    size_t percent, operations;
    sl_reading reading;
} sl_copy_modify;

static unsigned sl_copy_modify_threads(const sl_value *values)
{
    return (unsigned)values[SL_COPY_MODIFY_THREADS].low;
}

static uint64_t sl_copy_modify_prepare(const sl_job *job)
{
    const sl_value length = job->values[SL_COPY_MODIFY_LENGTH];
    sl_copy_modify.sources = sl_copy_modify_threads(job->values) > 1
                                 ? sl_new_contended_sources(length, job->seed)
                                 : sl_new_sources(length, job->seed);
    sl_copy_modify.percent = job->values[SL_COPY_MODIFY_PERCENT].low;
    /* The share is exact only over whole periods of the pattern. */
    size_t operations = sl_copy_modify.sources.samples.operations;
    while (operations * sl_copy_modify.percent % 100)
        operations++;
    sl_copy_modify.reading = (sl_reading)job->values[SL_COPY_MODIFY_READ].low;
    return sl_copy_modify.operations = operations;
}

SL_INLINE uint64_t sl_copy_modify_run(sl_reading reading)
{
    const sl_sources sources = sl_copy_modify.sources;
    const size_t percent = sl_copy_modify.percent;
    uint64_t sum = 0;
    for (size_t left = sl_copy_modify.operations, i = 0, due = 0; left > 0; left--) {
        sl_local storage;
        sl_str *const copy = sl_str_in(&storage);
        sl_must(sl_copy(copy, sl_source(&sources, i)));
        due += percent;
        if (due >= 100) {
            due -= 100;
            if (sl_source_length(&sources, i))
                sl_must(sl_set_byte(copy, 0, '\0'));
        }
        sum += sl_consume_and_drop(copy, reading);
        i = i + 1 < sources.samples.operations ? i + 1 : 0;
    }
    sl_audit_sources(&sources);
    return sum;
}

SL_PASS uint64_t sl_copy_modify_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_copy_modify.reading, sl_copy_modify_run);
}

SL_WORKLOAD(.name = "copy-modify", .operation = "Copy, change one byte in some of the copies, drop",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS),
                       SL_NUMBER_PARAM("modified", "percent", "25,100", 0, 100), SL_READ_PARAM,
                       SL_NUMBER_PARAM("threads", "threads", "1", 1, SL_MAX_THREADS)},
            .threads_work_alone = true, .threads = sl_copy_modify_threads, .prepare = sl_copy_modify_prepare,
            .pass = sl_copy_modify_pass, .activity = "editing a copy",
            .meanings = {{"modified", "{}% of the copies are edited"}});
