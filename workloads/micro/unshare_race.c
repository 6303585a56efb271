/* Two threads change their copies of one string at the same moment. An operation includes making the
 * string, copying it, and the threads' meeting, which costs every strategy the same. */
#include <strlab/workload.h>

enum { SL_UNSHARE_RACE_BATCH = 32 };

static struct {
    sl_progress progress[2];
    sl_samples samples;
    sl_str *copies[2];
    bool *moved[2]; /* whether the edit left each thread's bytes at another address */
    uint64_t races, both_copied;
} sl_unshare_race;

static const char *sl_unshare_race_refuse(const sl_value *values)
{
    return values[0].high == 0 ? "an empty string has no byte to change" : NULL;
}

static uint64_t sl_unshare_race_prepare(const sl_job *job)
{
    sl_unshare_race.samples = sl_new_samples(job->values[0], job->seed, 16);
    for (size_t thread = 0; thread < 2; thread++) {
        sl_unshare_race.copies[thread] = sl_new_handles(SL_UNSHARE_RACE_BATCH);
        sl_unshare_race.moved[thread] = (bool *)sl_new_table(SL_UNSHARE_RACE_BATCH, sizeof(bool));
    }
    return sl_unshare_race.samples.operations;
}

SL_INLINE void sl_unshare_race_deal(const sl_samples *samples, size_t first, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sl_str *const original = sl_at(sl_unshare_race.copies[0], i);
        sl_must(sl_init(original, samples->bytes[samples->order[first + i]]));
        sl_must(sl_copy(sl_at(sl_unshare_race.copies[1], i), original));
    }
}

SL_INLINE uint64_t sl_unshare_race_run(unsigned thread, size_t index)
{
    sl_str *const mine = sl_at(sl_unshare_race.copies[thread], index);
    const bool has_bytes = sl_length(mine) > 0;
    const uintptr_t before = has_bytes ? (uintptr_t)sl_chunk(mine, 0).data : 0;
    sl_meet(sl_unshare_race.progress, thread);
    if (has_bytes)
        sl_must(sl_set_byte(mine, 0, (char)thread));
    sl_unshare_race.moved[thread][index] = has_bytes && (uintptr_t)sl_chunk(mine, 0).data != before;
    return sl_read_and_drop(mine);
}

/* Strings are dealt in batches, so that both threads come to each race from the same work. */
SL_PASS uint64_t sl_unshare_race_pass(unsigned thread)
{
    const sl_samples samples = sl_unshare_race.samples;
    uint64_t sum = 0, both_copied = 0;
    for (size_t first = 0; first < samples.operations; first += SL_UNSHARE_RACE_BATCH) {
        const size_t left = samples.operations - first, batch = SL_UNSHARE_RACE_BATCH;
        const size_t count = left < batch ? left : batch;
        if (thread == 0)
            sl_unshare_race_deal(&samples, first, count);
        sl_meet(sl_unshare_race.progress, thread);
        for (size_t i = 0; i < count; i++)
            sum += sl_unshare_race_run(thread, i);
        sl_meet(sl_unshare_race.progress, thread);
        for (size_t i = 0; thread == 0 && i < count; i++)
            both_copied += sl_unshare_race.moved[0][i] && sl_unshare_race.moved[1][i];
    }
    if (thread == 0) {
        sl_unshare_race.races += samples.operations;
        sl_unshare_race.both_copied += both_copied;
    }
    return sum;
}

static void sl_unshare_race_report(void)
{
    sl_report_metric("both_copied_rate", (double)sl_unshare_race.both_copied / (double)sl_unshare_race.races);
}

SL_WORKLOAD(.name = "unshare-race",
            .operation = "Two threads change their copies of one string at the same moment",
            .params = {SL_LENGTH_PARAM("length", "33,1000,50000")}, .refuse = sl_unshare_race_refuse,
            .threads = sl_two_threads, .prepare = sl_unshare_race_prepare, .pass = sl_unshare_race_pass,
            .report = sl_unshare_race_report, .counts_race = true,
            .activity = "editing copies in two threads");
