/* One thread makes a string and another drops it. They pass through a ring, a batch at a time, so that
 * the ring's own traffic stays small. */
#include <strlab/workload.h>

enum { SL_HANDOFF_BATCH = 64, SL_HANDOFF_BATCHES = 4 };

static struct {
    sl_progress made, dropped; /* in batches */
    sl_samples samples;
    sl_str *ring;
    sl_reading reading;
} sl_handoff;

static uint64_t sl_handoff_prepare(const sl_job *job)
{
    sl_handoff.samples = sl_new_samples(job->values[0], job->seed, 1);
    sl_handoff.ring = sl_new_handles((size_t)SL_HANDOFF_BATCH * SL_HANDOFF_BATCHES);
    sl_handoff.reading = (sl_reading)job->values[1].low;
    return sl_handoff.samples.operations;
}

SL_INLINE uint64_t sl_handoff_run(unsigned thread, sl_reading reading)
{
    const sl_samples samples = sl_handoff.samples;
    sl_progress *const mine = thread == 0 ? &sl_handoff.made : &sl_handoff.dropped;
    uint64_t sum = 0;
    for (size_t first = 0; first < samples.operations; first += SL_HANDOFF_BATCH) {
        const uint64_t batch = mine->steps;
        sl_str *const slots = sl_at(sl_handoff.ring, batch % SL_HANDOFF_BATCHES * SL_HANDOFF_BATCH);
        const size_t left = samples.operations - first, most = SL_HANDOFF_BATCH,
                     count = left < most ? left : most;
        if (thread == 0) {
            if (batch >= SL_HANDOFF_BATCHES)
                sl_await(&sl_handoff.dropped.steps, batch - SL_HANDOFF_BATCHES + 1);
            for (size_t i = 0; i < count; i++)
                sl_must(sl_init(sl_at(slots, i), samples.bytes[samples.order[first + i]]));
        } else {
            sl_await(&sl_handoff.made.steps, batch + 1);
            for (size_t i = 0; i < count; i++)
                sum += sl_consume_and_drop(sl_at(slots, i), reading);
        }
        sl_announce(mine, batch + 1);
    }
    return sum;
}

SL_PASS uint64_t sl_handoff_pass(unsigned thread)
{
    return sl_handoff.reading == SL_READ_ENDS ? sl_handoff_run(thread, SL_READ_ENDS)
                                              : sl_handoff_run(thread, SL_READ_ALL);
}

SL_WORKLOAD(.name = "handoff", .operation = "One thread makes a string, another drops it",
            .params = {SL_LENGTH_PARAM("length", "8,33,1000"), SL_READ_PARAM}, .threads = sl_two_threads,
            .prepare = sl_handoff_prepare, .pass = sl_handoff_pass, .activity = "passing to another thread");
