/* strlab-counter runs a workload (benchmark) on one strategy (string implementation) without timing it. The
 * process counts the allocations and memory of a pass, which is one call of the workload's loop, and hashes
 * every byte that the workload reads, so that wrong results are caught. If a workload reports its memory
 * over time, a second such process finds how much of that memory is resident. */
#include <unistd.h>

#include "worker/counter.h"
#include "worker/heap_hooks.h"
#include "worker/worker.h"
#include <strlab/workload.h>

/* A garbage collector that has not run after allocating this much is assumed never to run by itself. */
#define MOST_GARBAGE_BYTES ((uint64_t)1 << 30)

/* If a pass makes less than one byte of garbage in this many operations, no collection is waited for. */
enum { OPERATIONS_PER_BYTE = 32 };

static sl_setup setup;
static const sl_workload *workload;
static bool auditing, sending_points;
static uint64_t copied_by_defaults, audit_total;
static _Thread_local uint64_t audits_on_this_thread;

void sl_note_copied_by_default(size_t len)
{
    __atomic_fetch_add(&copied_by_defaults, len, __ATOMIC_RELAXED);
}

/* Adds a hash to `audit_total`, the fingerprint of everything that the workload has read. The total depends
 * on the order of reads within a thread, but not on how threads interleave. */
static void add_to_audit(uint64_t hash)
{
    __atomic_fetch_add(&audit_total, sl_hash_step(++audits_on_this_thread, (sl_words){hash, 0}),
                       __ATOMIC_RELAXED);
}

void sl_audit_bytes(sl_bytes bytes)
{
    if (auditing)
        add_to_audit(sl_hash_bytes(bytes));
}

void sl_audit(const sl_str *s)
{
    if (auditing)
        add_to_audit(SL_SLOTS->chunk ? sl_hash_chunks(s) : sl_hash_bytes(sl_view(s)));
}

void sl_report_metric(const char *name, double value)
{
    (void)name, (void)value;
}

void sl_report_point(const char *series, double x, double y)
{
    if (sending_points)
        sl_send_point(SL_REPLY_POINT, series, x, y);
}

static void start_counting_this_thread(void)
{
    sl_hooks_set_counting(true);
}

static uint64_t run_pass(void)
{
    sl_team_wake(1);
    sl_team_give_start_signal();
    const uint64_t checksum = workload->pass(0);
    return checksum + sl_team_wait_for_totals().checksum;
}

static void restore_workload(void)
{
    if (workload->restore)
        workload->restore();
}

static void collect_garbage(void)
{
    if (SL_SLOTS->collect)
        SL_SLOTS->collect();
    sl_note_handle_bytes(0);
}

static sl_counts counts_so_far(void)
{
    const sl_heap_counts heap = sl_hooks_read_process_totals();
    const sl_heap_figures own = sl_strategy_heap();
    const sl_work_counts work = SL_SLOTS->work ? *SL_SLOTS->work : (sl_work_counts){0};
    return (sl_counts){.allocations = heap.allocations + own.allocations,
                       .allocated_bytes = heap.allocated_bytes + own.allocated_bytes,
                       .requested_bytes = heap.requested_bytes + own.requested_bytes,
                       .copied_bytes = heap.moved_bytes + work.copied_bytes + copied_by_defaults,
                       .atomics = work.atomics};
}

/* Repeats passes until the garbage collector runs by itself, since one pass makes too little garbage to show
 * its peak. Returns whether it ran. */
static bool run_until_collected(uint64_t operations)
{
    const sl_heap_figures start = sl_strategy_heap();
    sl_heap_figures now = start;
    for (int passes = 0; passes < 2 || now.collections == start.collections; passes++) {
        const uint64_t given_out = now.allocated_bytes;
        restore_workload();
        run_pass();
        now = sl_strategy_heap();
        if ((now.allocated_bytes - given_out) * OPERATIONS_PER_BYTE < operations ||
            now.allocated_bytes - start.allocated_bytes > MOST_GARBAGE_BYTES)
            break;
    }
    return now.collections != start.collections;
}

/* Runs two passes. The first hashes every byte read, and gives the series of live bytes, to match the series
 * of resident bytes from the first pass of another process. The second is counted, since by then the
 * strategy's global tables are filled, as they are when passes are timed. */
static sl_counts run_counted_passes(uint64_t operations)
{
    auditing = true;
    sl_set_memory_reporting(true);
    const uint64_t checksum = run_pass();
    sl_set_memory_reporting(false);
    auditing = false;
    restore_workload();
    collect_garbage();

    sl_reset_memory_peaks();
    sl_forget_default_slots();
    const sl_counts before = counts_so_far();
    sending_points = true;
    if (run_pass() != checksum)
        sl_reply_and_exit(SL_REPLY_WRONG, "two passes of the same work gave different checksums");
    sending_points = false;
    const sl_counts after = counts_so_far();
    sl_send_default_slots();
    collect_garbage();
    const uint64_t retained = sl_live_bytes();
    const bool collects = SL_SLOTS->collect && run_until_collected(operations);
    const sl_memory_peaks peaks = sl_read_memory_peaks();
    const bool hides_blocks = sl_pages_mapping_was_ever_resident() ||
                              (sl_pages_resident_bytes() && after.allocations == before.allocations);

    return (sl_counts){.checksum = checksum,
                       .audit = audit_total,
                       .allocations = after.allocations - before.allocations,
                       .allocated_bytes = after.allocated_bytes - before.allocated_bytes,
                       .requested_bytes = after.requested_bytes - before.requested_bytes,
                       .knows_work = SL_SLOTS->work && SL_SLOTS->flags & SL_COUNTS_WORK,
                       .copied_bytes = after.copied_bytes - before.copied_bytes,
                       .atomics = after.atomics - before.atomics,
                       .peak_bytes = peaks.held,
                       .knows_live = SL_SLOTS->live_bytes || !(SL_SLOTS->collect || hides_blocks),
                       .minimum_heap = SL_SLOTS->minimum_heap,
                       .peak_live_bytes = peaks.live,
                       .retained_bytes = retained,
                       .hides_blocks = hides_blocks,
                       .collects = collects};
}

static void run_report(void)
{
    if (workload->report)
        workload->report();
}

/* Starts the strategy, prepares the workload and its threads, and waits for the parent's request. Returns the
 * operations in a pass. */
static uint64_t prepare_workload(const sl_job *job, bool counts)
{
    /* The `go` strategy models Go's heap on libgc, whose own start-up blocks are not part of the model. */
    sl_hooks_set_counting(counts && !(SL_SLOTS->flags & SL_MODELLED_MEMORY));
    sl_start_strategy(&setup);
    sl_hooks_set_counting(counts);
    const uint64_t operations = workload->prepare(job);
    sl_hooks_set_counting(false);
    sl_team_create_threads(&setup, workload, counts ? start_counting_this_thread : NULL);
    sl_hooks_set_counting(counts);
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_READY, .operations = operations});
    sl_receive_message(&(sl_request){0}, sizeof(sl_request));
    return operations;
}

static sl_counts count_work(const sl_job *job)
{
    /* A strategy with a `heap` function reports the memory that it maps, so its pages are not tracked. */
    sl_pages_set_tracking(!SL_SLOTS->heap);
    if (setup.module[0])
        sl_pages_track_statics(setup.module);
    sl_counts counts = run_counted_passes(prepare_workload(job, true));
    sending_points = true;
    sl_set_memory_reporting(true);
    run_report();
    counts.reports_memory = sl_workload_reported_memory();
    return counts;
}

/* Runs the process's first pass, on a heap that nothing has used yet. Nothing is counted, because the records
 * of the blocks would be resident too. */
static sl_counts watch_resident_memory(const sl_job *job)
{
    sl_start_watching_resident_memory();
    prepare_workload(job, false);
    sl_set_memory_reporting(true);
    if (run_pass() != setup.checksum)
        sl_reply_and_exit(SL_REPLY_WRONG, "its checksum differs from the reference model's");
    run_report();
    return (sl_counts){0};
}

int main(void)
{
    sl_receive_and_apply_setup(&setup);
    sl_set_thread_count(setup.threads);
    const bool watches_resident = setup.task == SL_WATCH_RESIDENT;
    sl_pages_set_tracking(!watches_resident);
    workload = sl_load_workload_of_setup(&setup, sl_load_strategy_of_setup(&setup, sl_strategy_entry()));
    const sl_job job = sl_make_job(&setup);
    const sl_counts counts = watches_resident ? watch_resident_memory(&job) : count_work(&job);
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_COUNTS, .counts = counts});
    _exit(0);
}
