/* Starts the child processes (workers) for one cell, which is one strategy (string implementation) on one
 * workload, sends them requests, and records their replies in the cell. A pass is the workload's fixed
 * sequence of operations; a burst is several passes that are timed together. */
#include "measure/worker_cell.h"

#include "base/names.h"
#include "base/text.h"
#include "os/layout.h"
#include "os/process.h"
#include "toolchain/allocators.h"

/* A smaller growth of the resident set is mostly noise, and is not reported. */
enum { SMALLEST_RSS_GROWTH = 1 << 20 };

static bool is_ok(const sl_worker_cell *measured)
{
    return measured->cell->status == SL_CELL_OK;
}

/* By default 90% of the memory is shared out among the workers that are alive together in a round: one for
 * each cell, and one for the control. */
static uint64_t memory_limit(const sl_worker_settings *settings)
{
    const sl_run_context *const context = settings->context;
    return context->plan->memory_limit ? context->plan->memory_limit
                                       : context->machine.memory / 10 * 9 / (settings->group->cells->len + 1);
}

/* Copies the worker's failure to the cell. Always returns false. */
static bool record_worker_failure(sl_worker_cell *measured)
{
    g_autoptr(sl_worker) worker = g_steal_pointer(&measured->worker);
    g_autofree char *limit = g_format_size_full(memory_limit(measured->settings), G_FORMAT_SIZE_IEC_UNITS);
    g_autofree char *with_limit =
        g_strdup_printf("%s; a worker may use %s, which --memory-limit sets", worker->message, limit);
    const sl_cell_status status = worker->status == SL_WORKER_NO_MEMORY   ? SL_CELL_NO_MEMORY
                                  : worker->status == SL_WORKER_WRONG     ? SL_CELL_WRONG
                                  : worker->status == SL_WORKER_TIMED_OUT ? SL_CELL_TIMEOUT
                                                                          : SL_CELL_CRASHED;
    sl_cell_mark_failed(measured->cell, status, status == SL_CELL_NO_MEMORY ? with_limit : worker->message);
    return false;
}

static void choose_modules(const sl_worker_cell *measured, sl_setup *setup)
{
    const sl_known_strategy *const strategy = measured->strategy;
    const sl_known_workload *const workload = measured->settings->workload;
    const bool is_timed = setup->task == SL_TIME_PASSES || setup->task == SL_TIME_CALLS;
    /* The reference model is part of the counting worker, so it has no module. */
    const char *module = !strategy ? "" : setup->task == SL_COUNT_WORK ? strategy->counted : strategy->module;
    const char *workload_module = is_timed ? workload->module : workload->counted;
    if (strategy && setup->task == SL_TIME_PASSES &&
        g_str_equal(sl_group_param(measured->settings->group, "dispatch"), "inline"))
        module = workload_module = g_hash_table_lookup(strategy->inlined, workload->table.name);
    g_strlcpy(setup->module, module, sizeof setup->module);
    g_strlcpy(setup->workload_module, workload_module, sizeof setup->workload_module);
}

static char *worker_program_for(sl_task task)
{
    return sl_built_path(task == SL_TIME_PASSES  ? "harness/strlab-worker"
                         : task == SL_TIME_CALLS ? "harness/strlab-call-timer"
                                                 : "harness/strlab-counter");
}

/* Starts a worker. Returns the operations in a pass, or 0 if the cell failed. */
static uint64_t start_worker(sl_worker_cell *measured, sl_task task)
{
    if (!is_ok(measured))
        return 0;
    const sl_worker_settings *const settings = measured->settings;
    const sl_group *const group = settings->group;
    const sl_plan *const plan = settings->context->plan;
    const sl_workload *const workload = &settings->workload->table;
    const sl_input *const input = sl_inputs_find(plan->inputs, sl_group_input(group), workload->input);
    sl_setup setup = {.seed = plan->seed,
                      .input_size = input ? input->size : 0,
                      .memory_limit = memory_limit(settings),
                      .placement_seed = settings->placement_seed,
                      .checksum = settings->expected.checksum,
                      .ignores_checksum = measured->ignores_checksum,
                      .task = task,
                      .single_threaded_process = g_str_equal(sl_group_param(group, "process"), "single"),
                      .threads = group->threads};
    choose_modules(measured, &setup);
    sl_plan_get_values(plan, group, setup.values);
    g_strlcpy(setup.workload, measured->makes_empty_calls ? "" : workload->name, sizeof setup.workload);
    g_strlcpy(setup.allocator, sl_group_param(group, "allocator"), sizeof setup.allocator);
    const char *const library = sl_allocator_library(setup.allocator);
    g_strlcpy(setup.allocator_library, library ? library : "", sizeof setup.allocator_library);
    memcpy(setup.cpus, settings->context->machine.cpus, sizeof setup.cpus);

    sl_wait_limit wait_limit = settings->context->wait_limit;
    wait_limit.seconds = settings->reply_seconds;
    g_autofree char *program = worker_program_for(task);
    /* A worker inherits strlab's CPUs, and jemalloc counts them as it loads. If it found only one, it would
     * make all threads share one arena. The worker pins its own threads later. */
    if (group->threads > 1)
        sl_unpin();
    measured->worker = sl_worker_start(program, &setup, input ? input->fd : -1, wait_limit);
    if (group->threads > 1)
        sl_pin_to_cpu(setup.cpus[0]);
    sl_reply reply;
    return sl_worker_expect(measured->worker, SL_REPLY_READY, &reply) ? reply.operations
                                                                      : record_worker_failure(measured);
}

/* Stores a result that the workload reported: either a single number, or one more point of a series. */
static void record_metric(sl_cell *cell, const sl_reply *reply)
{
    g_autofree char *name = g_strndup(reply->point.name, sizeof reply->point.name);
    if (reply->kind == SL_REPLY_METRIC) {
        sl_set_metric(cell, name, reply->point.y);
        return;
    }
    if (!cell->metrics)
        cell->metrics = json_object();
    if (!json_object_get(cell->metrics, name))
        json_object_set_new(cell->metrics, name, json_array());
    json_array_append_new(json_object_get(cell->metrics, name),
                          json_pack("[ff]", reply->point.x, reply->point.y));
}

/* Adds a slot to the cell's list of default slots, which is kept sorted. */
static void record_default_slot(sl_cell *cell, const char *slot)
{
    g_autoptr(GPtrArray) slots = sl_names_split(cell->default_slots ? cell->default_slots : "");
    sl_names_add(slots, slot);
    sl_names_sort(slots);
    g_ptr_array_add(slots, NULL);
    cell->default_slots = sl_intern_and_free(g_strjoinv(",", (char **)slots->pdata));
}

static void record_part_of_answer(sl_cell *cell, const sl_reply *reply)
{
    if (reply->kind == SL_REPLY_METRIC || reply->kind == SL_REPLY_POINT)
        record_metric(cell, reply);
    else if (reply->kind == SL_REPLY_DEFAULT_SLOT)
        record_default_slot(cell, sl_reply_text(reply));
    else if (reply->kind == SL_REPLY_BUCKET && cell->latency && reply->bucket.index < SL_LATENCY_BUCKETS)
        cell->latency->calls[reply->bucket.index] = reply->bucket.calls;
}

/* Sends a worker its last request, records what it sends before the reply `answer`, and stops it. */
static bool send_last_request(sl_worker_cell *measured, sl_request request, sl_reply_kind answer,
                              sl_reply *reply)
{
    if (!is_ok(measured))
        return false;
    sl_worker_send(measured->worker, request);
    while (sl_worker_receive(measured->worker, reply)) {
        if (reply->kind == answer) {
            g_clear_pointer(&measured->worker, sl_worker_free);
            return true;
        }
        record_part_of_answer(measured->cell, reply);
    }
    return record_worker_failure(measured);
}

sl_pass_result sl_run_counted_pass(sl_worker_cell *measured, sl_counts *counts)
{
    const uint64_t operations = start_worker(measured, SL_COUNT_WORK);
    sl_reply reply;
    const bool is_done =
        send_last_request(measured, (sl_request){.kind = SL_REQUEST_COUNT}, SL_REPLY_COUNTS, &reply);
    *counts = is_done ? reply.counts : (sl_counts){0};
    return (sl_pass_result){operations, counts->checksum, counts->audit};
}

/* A peak that a collector's minimum heap decides says nothing about the strings, so the live bytes are
 * compared in its place. The 5% allow for the handles, which lie outside that heap. */
static void record_live_bytes(sl_cell *cell, const sl_counts *counts)
{
    if (counts->knows_live) {
        cell->result[SL_PEAK_LIVE_BYTES] = (double)counts->peak_live_bytes;
        if ((double)counts->peak_bytes <= 1.05 * (double)counts->minimum_heap)
            cell->result[SL_COMPARED_PEAK_BYTES] = (double)counts->peak_live_bytes;
        return;
    }
    /* A series of live bytes would include garbage, or a pool's free space. */
    const char *name = NULL;
    json_t *series = NULL;
    void *next = NULL;
    json_object_foreach_safe(cell->metrics, next, name, series)
    {
        if (counts->reports_memory && g_str_has_prefix(name, SL_LIVE_SERIES))
            json_object_del(cell->metrics, name);
    }
}

static void record_counts(sl_worker_cell *measured, const sl_counts *counts)
{
    const sl_worker_settings *const settings = measured->settings;
    const double threads = settings->workload->table.threads_work_alone ? settings->group->threads : 1;
    const double operations = (double)settings->expected.operations * threads;
    double *const result = measured->cell->result;
    result[SL_RETAINED_BYTES] = (double)counts->retained_bytes;
    result[SL_HANDLE_BYTES] = (double)measured->strategy->about.handle_size;
    result[SL_PEAK_HEAP_BYTES] = (double)counts->peak_bytes;
    record_live_bytes(measured->cell, counts);
    if (!counts->hides_blocks) {
        result[SL_ALLOCS_PER_OP] = (double)counts->allocations / operations;
        result[SL_BYTES_PER_OP] = (double)counts->allocated_bytes / operations;
        result[SL_REQUESTED_BYTES_PER_OP] = (double)counts->requested_bytes / operations;
    }
    if (counts->knows_work) {
        result[SL_COPIED_BYTES_PER_OP] = (double)counts->copied_bytes / operations;
        result[SL_ATOMICS_PER_OP] = (double)counts->atomics / operations;
    }
    measured->cell->memory_basis =
        g_intern_string(measured->strategy->about.flags & SL_MODELLED_MEMORY ? "modelled" : "measured");
    measured->collects_garbage = counts->collects;
}

void sl_count_cell(sl_worker_cell *measured)
{
    if (is_ok(measured))
        measured->cell->default_slots = g_intern_static_string("");
    sl_counts counts;
    const sl_pass_result result = sl_run_counted_pass(measured, &counts),
                         expected = measured->settings->expected;
    if (!is_ok(measured))
        return;
    if (result.operations != expected.operations || result.checksum != expected.checksum)
        sl_cell_mark_failed(measured->cell, SL_CELL_WRONG, "its checksum differs from the reference model's");
    else if (result.bytes_hash != expected.bytes_hash)
        sl_cell_mark_failed(measured->cell, SL_CELL_WRONG, "its bytes differ from the reference model's");
    else
        record_counts(measured, &counts);
    if (counts.reports_memory && start_worker(measured, SL_WATCH_RESIDENT))
        send_last_request(measured, (sl_request){.kind = SL_REQUEST_COUNT}, SL_REPLY_COUNTS, &(sl_reply){0});
}

static bool run_burst(sl_worker_cell *measured, sl_request_kind kind, uint64_t passes, sl_burst *result)
{
    if (!is_ok(measured) || !measured->worker)
        return false;
    sl_reply reply;
    sl_worker_send(measured->worker, (sl_request){.kind = kind, .passes = passes});
    if (!sl_worker_expect(measured->worker, SL_REPLY_BURST, &reply))
        return record_worker_failure(measured);
    *result = reply.burst;
    return true;
}

/* With a garbage collector, a step runs until the next collection, so that timing starts with a new cycle. */
static bool run_warm_up_step(sl_worker_cell *measured, uint64_t passes, sl_burst *step)
{
    return measured->collects_garbage ? run_burst(measured, SL_REQUEST_FINISH_CYCLE, UINT64_MAX, step)
                                      : run_burst(measured, SL_REQUEST_BURST, passes, step);
}

/* Warms the worker up, and returns how many steps a new worker will need, or 0 if the cell has failed. */
static unsigned count_warm_up_steps(sl_worker_cell *measured, sl_burst *last)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(sl_burst));
    uint64_t collections = 0;
    do {
        if (!run_warm_up_step(measured, 1, last))
            return 0;
        g_array_append_val(steps, *last);
        collections += last->collections;
    } while (!sl_is_warm(last, steps->len, measured->collects_garbage, collections));
    return sl_warm_up_steps_needed(&g_array_index(steps, sl_burst, 0), steps->len);
}

/* Makes the trial run called the pilot. The pilot grows the burst to its usual length, and then runs enough
 * bursts to see any that are unusually slow. */
static void time_pilot_bursts(sl_worker_cell *measured, sl_burst last)
{
    while (sl_passes_for_a_burst(&last) > 2 * last.passes)
        if (!run_burst(measured, SL_REQUEST_BURST, sl_passes_for_a_burst(&last), &last))
            return;
    const uint64_t passes = sl_passes_for_a_burst(&last);
    g_autoptr(GArray) bursts = g_array_new(FALSE, FALSE, sizeof(sl_burst));
    do {
        if (!run_burst(measured, SL_REQUEST_BURST, passes, &last))
            return;
        g_array_append_val(bursts, last);
    } while (!sl_pilot_is_done(&g_array_index(bursts, sl_burst, 0), bursts->len,
                               measured->settings->expected.operations));
    measured->pilot = sl_summarise_pilot(&g_array_index(bursts, sl_burst, 0), bursts->len);
}

/* Runs two passes of a garbage-collected strategy, to decide whether it makes enough garbage for collections
 * to matter. Returns how many warm-up steps those passes count as: each is a whole step if it triggered a
 * collection, or if collections turn out not to matter. */
static unsigned probe_garbage_collector(sl_worker_cell *measured)
{
    sl_burst probe = {0};
    if (!measured->collects_garbage || !run_burst(measured, SL_REQUEST_WARMED_BURST, 1, &probe))
        return 0;
    const double bytes_per_pass =
        measured->cell->result[SL_BYTES_PER_OP] * (double)measured->settings->expected.operations;
    measured->collects_garbage = sl_garbage_matters(bytes_per_pass, &probe);
    return probe.collections || !measured->collects_garbage ? 2 : 0;
}

void sl_run_pilot(sl_worker_cell *measured)
{
    start_worker(measured, SL_TIME_PASSES);
    sl_burst last = {0};
    const unsigned probe_steps = probe_garbage_collector(measured);
    const unsigned steps = count_warm_up_steps(measured, &last);
    if (steps == 0)
        return;
    if (measured->collects_garbage)
        measured->pilot =
            (sl_pilot){.pass_ns = (double)last.ns / (double)last.passes, .cycle_passes = last.passes};
    else
        time_pilot_bursts(measured, last);
    measured->pilot.warm_up_steps = probe_steps + steps;
    sl_reply reply;
    if (send_last_request(measured, (sl_request){.kind = SL_REQUEST_FINISH}, SL_REPLY_FINISHED, &reply) &&
        reply.rss_growth >= SMALLEST_RSS_GROWTH)
        measured->cell->result[SL_RSS_GROWTH_BYTES] = (double)reply.rss_growth;
}

static void start_and_warm_up(sl_worker_cell *measured, sl_task task)
{
    start_worker(measured, task);
    for (unsigned step = 0; step < measured->pilot.warm_up_steps; step++)
        run_warm_up_step(measured, measured->pace.passes, &(sl_burst){0});
}

void sl_start_warm_worker(sl_worker_cell *measured)
{
    start_and_warm_up(measured, SL_TIME_PASSES);
    if (is_ok(measured))
        measured->cell->result[SL_OPERATIONS_PER_PASS] = (double)measured->settings->expected.operations;
}

/* Does nothing for a cell with collections or occasional slow bursts, since those must be timed. */
void sl_run_untimed_burst(sl_worker_cell *measured)
{
    if (measured->pace.warms_caches)
        run_burst(measured, SL_REQUEST_BURST, measured->pace.passes, &(sl_burst){0});
}

bool sl_run_timed_burst(sl_worker_cell *measured, bool is_last, sl_burst *timed)
{
    const sl_pace pace = measured->pace;
    if (is_last && pace.ends_on_collection)
        return run_burst(measured, SL_REQUEST_FINISH_CYCLE, UINT64_MAX, timed);
    return run_burst(measured, pace.warms_caches ? SL_REQUEST_WARMED_BURST : SL_REQUEST_BURST, pace.passes,
                     timed);
}

void sl_stop_worker(sl_worker_cell *measured)
{
    send_last_request(measured, (sl_request){.kind = SL_REQUEST_FINISH}, SL_REPLY_FINISHED, &(sl_reply){0});
}

uint64_t sl_time_single_calls(sl_worker_cell *measured, uint64_t least_ns)
{
    start_and_warm_up(measured, SL_TIME_CALLS);
    if (!is_ok(measured))
        return 0;
    sl_latency *const latency = measured->cell->latency = g_new0(sl_latency, 1);
    const sl_request request = {SL_REQUEST_TIME_CALLS, sl_passes_for_a_collection_or_stall(measured->pilot),
                                least_ns};
    sl_reply reply;
    if (!send_last_request(measured, request, SL_REPLY_CALLS_TIMED, &reply))
        return 0;
    latency->max_ns = reply.calls.max_ns;
    return reply.calls.elapsed_ns;
}
