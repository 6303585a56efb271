#include "measure/runner.h"

#include <math.h>

#include "base/names.h"
#include "os/layout.h"

enum { SMALLEST_RSS_GROWTH = 1 << 20 };

bool sl_runner_is_ok(const sl_runner *runner)
{
    return runner->cell->status == SL_CELL_OK;
}

void sl_runner_fail(sl_runner *runner, sl_cell_status status, const char *message)
{
    sl_cell_fail(runner->cell, status, message);
    g_clear_pointer(&runner->worker, sl_worker_free);
}

static bool lose_worker(sl_runner *runner)
{
    const sl_worker *const worker = runner->worker;
    g_autofree char *cap = g_format_size_full(runner->task->setup.memory_limit, G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *capped =
        g_strdup_printf("%s; a worker may use %s, which --memory-limit sets", worker->message, cap);
    if (worker->fate == SL_WORKER_NO_MEMORY)
        sl_runner_fail(runner, SL_CELL_NO_MEMORY, capped);
    else
        sl_runner_fail(runner,
                       worker->fate == SL_WORKER_WRONG       ? SL_CELL_WRONG
                       : worker->fate == SL_WORKER_TIMED_OUT ? SL_CELL_TIMEOUT
                                                             : SL_CELL_CRASHED,
                       worker->message);
    return false;
}

/* Returns the operations in a pass, or 0 if the cell has failed. */
static uint64_t start(sl_runner *runner, bool counts)
{
    if (!sl_runner_is_ok(runner))
        return 0;
    const sl_known_strategy *const strategy = runner->strategy;
    sl_setup setup = runner->task->setup;
    setup.counts = counts;
    setup.checksum = runner->task->reference.checksum;
    setup.ignores_checksum = runner->unchecked;
    const sl_known_workload *const workload = runner->task->workload;
    const char *module = strategy ? strategy->counted : "", *workload_module = workload->counted;
    const bool is_timed = strategy && !counts; /* the reference model has no module, and is only counted */
    if (is_timed && runner->task->is_inlined) {
        module = workload_module = g_hash_table_lookup(strategy->inlined, workload->table.name);
    } else if (is_timed) {
        module = strategy->module;
        workload_module = workload->module;
    }
    g_strlcpy(setup.module, module, sizeof setup.module);
    g_strlcpy(setup.workload_module, workload_module, sizeof setup.workload_module);
    g_autofree char *program = sl_built_path(counts ? "harness/strlab-counter" : "harness/strlab-worker");
    runner->worker = sl_worker_start(program, &setup, runner->task->input, runner->task->wait_limit);
    sl_reply reply;
    return sl_worker_expect(runner->worker, SL_REPLY_READY, &reply) ? reply.operations : lose_worker(runner);
}

/* A series gains a point, and a figure is that of this round. */
static void keep_metric(sl_cell *cell, const sl_reply *reply)
{
    g_autofree char *name = g_strndup(reply->point.name, sizeof reply->point.name);
    if (!cell->metrics)
        cell->metrics = json_object();
    if (reply->kind == SL_REPLY_METRIC) {
        json_object_set_new(cell->metrics, name, json_real(reply->point.y));
        return;
    }
    if (!json_object_get(cell->metrics, name))
        json_object_set_new(cell->metrics, name, json_array());
    json_array_append_new(json_object_get(cell->metrics, name),
                          json_pack("[ff]", reply->point.x, reply->point.y));
}

/* Asks the last question of a worker, keeps the metrics that come before its answer, and ends it. */
static bool conclude(sl_runner *runner, sl_request_kind request, sl_reply_kind answer, sl_reply *reply)
{
    if (!sl_runner_is_ok(runner))
        return false;
    sl_worker_ask(runner->worker, request, 0);
    while (sl_worker_hear(runner->worker, reply)) {
        if (reply->kind == answer) {
            g_clear_pointer(&runner->worker, sl_worker_free);
            return true;
        }
        keep_metric(runner->cell, reply);
    }
    return lose_worker(runner);
}

void sl_run_reference(sl_runner *runner, sl_task *task)
{
    task->reference.operations = start(runner, true);
    sl_reply reply;
    if (!conclude(runner, SL_REQUEST_COUNT, SL_REPLY_COUNTS, &reply))
        return;
    task->reference.checksum = reply.counts.checksum;
    task->reference.audit = reply.counts.audit;
}

static void record_counts(sl_runner *runner, const sl_counts *counts)
{
    double *const figure = runner->cell->figure;
    const double operations =
        (double)runner->task->reference.operations * (double)runner->task->operating_threads;
    figure[SL_ALLOCS_PER_OP] = (double)counts->allocations / operations;
    figure[SL_BYTES_PER_OP] = (double)counts->allocated_bytes / operations;
    figure[SL_RETAINED_BYTES] = (double)counts->retained_bytes;
    figure[SL_HANDLE_BYTES] = (double)runner->strategy->about.handle_size;
    figure[SL_REQUESTED_BYTES_PER_OP] = (double)counts->requested_bytes / operations;
    figure[SL_PEAK_HEAP_BYTES] = (double)counts->peak_bytes;
    if (counts->hides_blocks)
        figure[SL_ALLOCS_PER_OP] = figure[SL_BYTES_PER_OP] = figure[SL_REQUESTED_BYTES_PER_OP] = NAN;
    if (counts->knows_work) {
        figure[SL_COPIED_BYTES_PER_OP] = (double)counts->copied_bytes / operations;
        figure[SL_ATOMICS_PER_OP] = (double)counts->atomics / operations;
    }
    runner->cell->memory_basis =
        g_intern_string(runner->strategy->about.flags & SL_MODELLED_MEMORY ? "modelled" : "measured");
    runner->collects = counts->collects;
}

void sl_runner_count(sl_runner *runner)
{
    const uint64_t operations = start(runner, true);
    sl_reply reply;
    if (!conclude(runner, SL_REQUEST_COUNT, SL_REPLY_COUNTS, &reply))
        return;
    if (operations != runner->task->reference.operations ||
        reply.counts.checksum != runner->task->reference.checksum)
        sl_runner_fail(runner, SL_CELL_WRONG, "its checksum differs from the reference model's");
    else if (reply.counts.audit != runner->task->reference.audit)
        sl_runner_fail(runner, SL_CELL_WRONG, "its bytes differ from the reference model's");
    else
        record_counts(runner, &reply.counts);
}

static bool burst(sl_runner *runner, sl_request_kind kind, uint64_t passes, sl_burst *result)
{
    if (!sl_runner_is_ok(runner) || !runner->worker)
        return false;
    sl_reply reply;
    sl_worker_ask(runner->worker, kind, passes);
    if (!sl_worker_expect(runner->worker, SL_REPLY_BURST, &reply))
        return lose_worker(runner);
    *result = reply.burst;
    return true;
}

/* For a collector a step is a whole cycle, so it is left just after a collection. */
static bool take_warm_up_step(sl_runner *runner, uint64_t passes, sl_burst *step)
{
    return burst(runner, runner->collects ? SL_REQUEST_FINISH_CYCLE : SL_REQUEST_BURST,
                 runner->collects ? UINT64_MAX : passes, step);
}

/* Returns how many steps a round's worker will need, or 0 if the cell has failed. */
static unsigned study_warm_up(sl_runner *runner, sl_burst *last)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(sl_burst));
    uint64_t collections = 0;
    do {
        if (!take_warm_up_step(runner, 1, last))
            return 0;
        g_array_append_val(steps, *last);
        collections += last->collections;
    } while (!sl_is_warm(last, steps->len, runner->collects, collections));
    return sl_cold_steps(&g_array_index(steps, sl_burst, 0), steps->len);
}

static void watch_for_stalls(sl_runner *runner, sl_burst last)
{
    while (sl_passes_for_a_burst(&last) > 2 * last.passes)
        if (!burst(runner, SL_REQUEST_BURST, sl_passes_for_a_burst(&last), &last))
            return;
    const uint64_t passes = sl_passes_for_a_burst(&last);
    g_autoptr(GArray) bursts = g_array_new(FALSE, FALSE, sizeof(sl_burst));
    do {
        if (!burst(runner, SL_REQUEST_BURST, passes, &last))
            return;
        g_array_append_val(bursts, last);
    } while (!sl_pilot_is_done(&g_array_index(bursts, sl_burst, 0), bursts->len,
                               runner->task->reference.operations));
    runner->pilot = sl_read_pilot(&g_array_index(bursts, sl_burst, 0), bursts->len);
}

void sl_runner_pilot(sl_runner *runner)
{
    sl_burst last = {0};
    start(runner, false);
    const bool is_probed = runner->collects;
    if (is_probed && burst(runner, SL_REQUEST_WARMED_BURST, 1, &last))
        runner->collects = sl_garbage_matters(
            runner->cell->figure[SL_BYTES_PER_OP] * (double)runner->task->reference.operations, &last);
    /* The probe's two passes were part of the warm-up, and where passes are long they were whole steps. */
    const unsigned probe_steps =
        is_probed && sl_runner_is_ok(runner) && (last.collections || !runner->collects) ? 2 : 0;
    const unsigned cold_steps = study_warm_up(runner, &last);
    if (cold_steps == 0)
        return;
    if (runner->collects)
        runner->pilot =
            (sl_pilot){.pass_ns = (double)last.ns / (double)last.passes, .cycle_passes = last.passes};
    else
        watch_for_stalls(runner, last);
    runner->pilot.cold_steps = probe_steps + cold_steps;
    sl_reply reply;
    if (conclude(runner, SL_REQUEST_FINISH, SL_REPLY_FINISHED, &reply) &&
        reply.rss_growth >= SMALLEST_RSS_GROWTH)
        runner->cell->figure[SL_RSS_GROWTH_BYTES] = (double)reply.rss_growth;
}

void sl_runner_begin_round(sl_runner *runner)
{
    sl_burst last;
    start(runner, false);
    for (unsigned step = 0; step < runner->pilot.cold_steps; step++)
        take_warm_up_step(runner, runner->pace.passes, &last);
    if (!sl_runner_is_ok(runner))
        return;
    runner->cell->figure[SL_OPERATIONS_PER_PASS] = (double)runner->task->reference.operations;
    g_array_set_size(runner->cell->samples, runner->cell->samples->len + 1);
}

/* Not where it could swallow a collection or a stall. */
void sl_runner_untimed_burst(sl_runner *runner)
{
    sl_burst ignored;
    if (runner->pace.warms_caches)
        burst(runner, SL_REQUEST_BURST, runner->pace.passes, &ignored);
}

void sl_runner_burst(sl_runner *runner, bool last)
{
    const sl_pace pace = runner->pace;
    const bool finishes = last && pace.ends_on_collection;
    const sl_request_kind kind = finishes            ? SL_REQUEST_FINISH_CYCLE
                                 : pace.warms_caches ? SL_REQUEST_WARMED_BURST
                                                     : SL_REQUEST_BURST;
    sl_burst timed;
    if (!burst(runner, kind, finishes ? UINT64_MAX : pace.passes, &timed))
        return;
    guint64 *const sum =
        g_array_index(runner->cell->samples, sl_sample, runner->cell->samples->len - 1).column;
    sum[SL_SAMPLE_PASSES] += timed.passes;
    sum[SL_SAMPLE_NS] += timed.ns;
    sum[SL_SAMPLE_CPU_NS] += timed.cpu_ns;
    sum[SL_SAMPLE_PREEMPTED_NS] += timed.preempted_ns;
    sum[SL_SAMPLE_FAULTS] += timed.faults;
    sum[SL_SAMPLE_COLLECTIONS] += timed.collections;
    sum[SL_SAMPLE_INSTRUCTIONS] += timed.instructions;
    sum[SL_SAMPLE_CYCLES] += timed.cycles;
}

void sl_runner_end_round(sl_runner *runner)
{
    sl_reply reply;
    conclude(runner, SL_REQUEST_FINISH, SL_REPLY_FINISHED, &reply);
}
