/* Builds made-up results that call for every kind of figure. */
#include "plot/showcase.h"

#include <math.h>

#include "report/sample_results.h"

static const char *const names[SL_SHOWCASE_STRATEGIES] = {
    "go", "eager", "cow", "sso", "cow-local", "prefix", "interned", "rope", "libstdcxx-cow", SL_AWKWARD_TEXT};
static const char *const lengths[] = {"8", "15", "16", "23", "24", "32", "33", "1000", "50000", "0..64"};

static void describe_param(sl_results *results, const char *workload, const char *param, const char *kind,
                           const char *unit)
{
    const sl_manifest_param described = {
        .name = param, .unit = unit, .is_numeric = !g_str_equal(kind, "choice")};
    g_array_append_val(sl_manifest_add_workload(results->manifest, workload)->params, described);
}

static sl_group *add_group(sl_results *results, guint strategies, const char *workload, const char *settings,
                           double length, double skew)
{
    sl_group *const group = sl_sample_group(results, workload, settings);
    describe_param(results, workload, "length", "length", "bytes");
    for (guint s = 0; s < strategies; s++) {
        const bool allocates = length > (s * 19 + 32) % 33;
        const double ns =
            1 + s % 3 + (allocates ? 14 + length * 0.01 * (1 + (s * 3) % 4) : 0) + skew * (s % 2);
        sl_cell *const cell = sl_sample_cell(group, names[s], ns, 24 + 900 * (10 - s) + allocates * length);
        sl_sample_rounds(cell, ns, SL_SAMPLE_ROUNDS, 0.02 + 0.06 * (s % 4));
        cell->result[SL_ALLOCS_PER_OP] = allocates;
        cell->result[SL_BYTES_PER_OP] = allocates ? length + 16 : 0;
        cell->result[SL_PEAK_LIVE_BYTES] = cell->result[SL_PEAK_HEAP_BYTES] / (s == 0 ? 20 : 1);
        cell->result[SL_COMPARED_PEAK_BYTES] = cell->result[SL_PEAK_LIVE_BYTES];
        cell->memory_basis = g_intern_string(s == 0 ? "modelled" : "measured");
    }
    return group;
}

static void add_lengths(sl_results *results, guint strategies, const char *workload, const char *rest,
                        double skew)
{
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autofree char *settings = g_strdup_printf("length=%s %s", lengths[i], rest);
        const double length = g_ascii_strtod(lengths[i], NULL);
        add_group(results, strategies, workload, settings, length > 0 ? length : 40, skew);
    }
}

static void add_series(sl_results *results, guint strategies)
{
    add_group(results, strategies, "build", "length=4096", 4096, 0);
    const sl_group *const build = add_group(results, strategies, "build", "length=50000", 50000, 0);
    const sl_group *const retain = add_group(results, strategies, "retain", "length=1000", 1000, 0);
    for (guint s = 0; s < strategies; s++) {
        json_t *const capacities = json_array(), *const heap = json_array();
        guint length = 1, capacity = 8 + 4 * s;
        for (; capacity < 50000; length = capacity + 1, capacity += capacity / (1 + s % 3))
            json_array_append_new(capacities, json_pack("[ii]", length, capacity));
        json_array_append_new(capacities, json_pack("[ii]", length, capacity));
        json_array_append_new(capacities, json_pack("[ii]", 50000, capacity));
        for (guint parents = 0; parents <= 1000; parents += 20)
            json_array_append_new(heap, json_pack("[ii]", parents, parents * (s % 4 ? 24 + 8 * s : 1024)));
        ((sl_cell *)build->cells->pdata[s])->metrics = json_pack("{so}", "capacity by length", capacities);
        ((sl_cell *)retain->cells->pdata[s])->metrics = json_pack("{so}", "heap bytes by parents", heap);
    }
}

/* One call in 10 takes twice `usual_ns`, one in 100 three times as long, and so on. */
static sl_latency *new_latency(uint64_t usual_ns, uint64_t slowest_ns)
{
    sl_latency *const latency = g_new0(sl_latency, 1);
    for (uint64_t calls = 900000, ns = usual_ns; calls > 0; calls /= 10, ns += usual_ns)
        latency->calls[sl_latency_bucket(ns)] = calls;
    sl_latency_add_call(latency, slowest_ns);
    return latency;
}

static void add_latency(sl_results *results, guint strategies)
{
    sl_group *const group = add_group(results, strategies, "append", "length=4096", 4096, 0);
    group->empty_calls = new_latency(4, 9000);
    for (guint s = 0; s < strategies; s++)
        ((sl_cell *)group->cells->pdata[s])->latency = new_latency(5 + 30 * s, 500000 / (s + 1));
}

static void add_memory_over_time(sl_results *results, guint strategies, const char *allocator, guint waste)
{
    const sl_group *const group = add_group(results, strategies, "churn", allocator, 40, 0);
    for (guint s = 0; s < strategies; s++) {
        json_t *const live = json_array(), *const resident = json_array();
        for (guint x = 0; x <= 1000; x += 20) {
            json_array_append_new(live, json_pack("[ii]", x, (x < 900 ? x : 90) * (20 + s)));
            json_array_append_new(resident, json_pack("[ii]", x, MIN(x, 900) * (20 + s + waste)));
        }
        ((sl_cell *)group->cells->pdata[s])->metrics =
            json_pack("{so so}", "live bytes by operations", live, "resident bytes by operations", resident);
    }
}

static void add_text(sl_results *results, guint strategies)
{
    sl_group *const group = add_group(results, strategies, "word-count", "input=text", 20, 3);
    g_array_index(group->params, sl_setting, 0).value = g_intern_string(SL_AWKWARD_TEXT);
    GArray *const bins =
        sl_input_add_histogram(sl_manifest_add_input(results->manifest, SL_AWKWARD_TEXT), "words")->bins;
    for (int length = 1; length <= 64; length++)
        g_array_append_vals(bins,
                            &(sl_histogram_bin){length, length, floor(length * 900 * exp(-length / 7.0))}, 1);
    for (int half = 64; half <= 1024; half *= 2)
        g_array_append_vals(bins, &(sl_histogram_bin){half + 1, 2 * half, floor(45000.0 / half)}, 1);
}

static void add_sweeps(sl_results *results, guint strategies)
{
    for (int threads = 1; threads <= 4; threads *= 2) {
        for (int length = 8; length <= 80; length *= 10) {
            g_autofree char *settings = g_strdup_printf("length=%d threads=%d", length, threads);
            add_group(results, strategies, "share", settings, length, 9.0 * threads);
        }
    }
    describe_param(results, "share", "threads", "number", "threads");
    for (int length = 1; length < 100000; length += 1 + length / 2) {
        g_autofree char *settings = g_strdup_printf("length=%d", length);
        add_group(results, strategies, "slice", settings, length, 1);
    }
    add_group(results, strategies, "column", "op=load", 30, 2);
    add_group(results, strategies, "column", "op=%d`x`", 3, 5);
    describe_param(results, "column", "op", "choice", "");
}

sl_results *sl_showcase(guint strategies)
{
    sl_results *const results = sl_sample_empty();
    sl_manifest *const manifest = results->manifest;
    g_ptr_array_set_size(manifest->strategies, 0);
    g_ptr_array_set_size(manifest->workloads, 0);
    g_ptr_array_set_size(manifest->inputs, 0);
    for (guint s = 0; s < strategies; s++) {
        sl_manifest_strategy *const strategy = sl_manifest_add_strategy(manifest, names[s]);
        strategy->summary = strategy->name;
        strategy->style = s + 1 < SL_SHOWCASE_STRATEGIES ? (int)s : -1;
    }
    manifest->command = g_intern_string("strlab run --input " SL_AWKWARD_TEXT);

    add_lengths(results, strategies, "create", "escapes=false", 0);
    sl_cell *const crashed = ((sl_group *)results->groups->pdata[2])->cells->pdata[strategies - 1];
    crashed->status = SL_CELL_CRASHED;
    crashed->message = g_intern_string(SL_AWKWARD_TEXT);
    add_lengths(results, strategies, "create", "escapes=true", 4);
    describe_param(results, "create", "escapes", "choice", "");
    add_lengths(results, strategies, "copy-modify", "modified=0", 0);
    add_lengths(results, strategies, "copy-modify", "modified=50", 0.5);
    describe_param(results, "copy-modify", "modified", "number", "percent");
    add_series(results, strategies);
    add_latency(results, strategies);
    add_memory_over_time(results, strategies, "allocator=system", 3);
    add_memory_over_time(results, strategies, "allocator=jemalloc", 9);
    add_text(results, strategies);
    add_sweeps(results, strategies);
    sl_sample_finish(results);
    return results;
}
