/* Builds made-up results in memory, so that tests of reports need not measure anything. */
#include "report/sample_results.h"

#include <math.h>

#include "analysis/estimates.h"
#include "base/json.h"
#include "base/params.h"
#include "store/manifest.h"

enum { OPERATIONS_PER_PASS = 1000, PASSES_PER_ROUND = 100 };

static const char manifest_text[] =
    "{\"command\": \"strlab run\", \"version\": \"1.0.0\","
    " \"build\": {\"compiler\": \"gcc 12.2.0\", \"flags\": \"-O2\"},"
    " \"experiment\": {\"name\": \"sample\", \"seed\": 1},"
    " \"strategies\": {"
    "  \"go\": {\"summary\": \"Immutable and collected\", \"language\": \"c\", \"style\": 0},"
    "  \"eager\": {\"summary\": \"Always copies\", \"language\": \"c\", \"style\": 1},"
    "  \"cow\": {\"summary\": \"Copies on write\", \"language\": \"c\", \"style\": 2},"
    "  \"sso\": {\"summary\": \"Keeps short strings inline\", \"language\": \"c\", \"style\": 3}},"
    " \"workloads\": {"
    "  \"create\": {\"operation\": \"Make a string, read it, drop it\", \"params\": {"
    "   \"length\": {\"kind\": \"length\", \"unit\": \"bytes\"}, \"escapes\": {\"kind\": \"choice\"}}},"
    "  \"copy\": {\"operation\": \"Copy, read, drop\", \"params\": {"
    "   \"length\": {\"kind\": \"length\", \"unit\": \"bytes\"}}},"
    "  \"append\": {\"operation\": \"Grow a string\", \"params\": {"
    "   \"length\": {\"kind\": \"length\", \"unit\": \"bytes\"}}},"
    "  \"word-count\": {\"operation\": \"Count one word\", \"params\": {}}},"
    " \"inputs\": [{\"name\": \"generated\", \"kind\": \"text\", \"bytes\": 2000, \"sha256\": \"00\","
    "  \"lengths\": {\"words\": [[3, 3, 50], [15, 15, 10], [16, 16, 20], [32, 32, 15], [65, 128, 5]]}}]}";

sl_results *sl_sample_empty(void)
{
    sl_results *const results = sl_results_new("sample");
    g_autoptr(json_t) json = json_loads(manifest_text, 0, NULL);
    results->manifest = sl_parse_manifest(json);
    json_object_set_new(results->machines, "host",
                        json_pack("{ss ss si ss}", "cpu", "Sample CPU @ 3GHz", "kernel", "Linux 6.1.0",
                                  "cpus", 2, "libc", "glibc 2.36"));
    return results;
}

sl_group *sl_sample_group(sl_results *results, const char *workload, const char *settings)
{
    sl_group *const group = sl_group_new(workload);
    group->host = g_intern_string("host");
    group->baseline = g_intern_string("eager");
    g_auto(GStrv) words = g_strsplit(settings, " ", -1);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) sides = g_strsplit(*word, "=", 2);
        sl_group_add_param(group, sides[0], sides[1]);
    }
    for (size_t i = 0; i < SL_COMMON_PARAM_COUNT; i++)
        if (!sl_group_param(group, sl_common_params[i].name))
            sl_group_add_param(group, sl_common_params[i].name, sl_common_params[i].defaults);
    g_ptr_array_add(results->groups, group);
    return group;
}

void sl_sample_rounds(sl_cell *cell, double ns_per_op, guint rounds, double spread)
{
    /* The number of cells is part of the seed, so that a control's rounds differ from the baseline's. */
    const guint32 seed = g_str_hash(cell->strategy) + cell->group->cells->len + g_double_hash(&ns_per_op);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_array_set_size(cell->samples, 0);
    for (guint round = 0; round < rounds; round++) {
        const double per_op = ns_per_op * (1 + spread * g_rand_double_range(random, -1, 1));
        const guint64 ns = (guint64)llround(per_op * PASSES_PER_ROUND * cell->result[SL_OPERATIONS_PER_PASS]);
        const sl_sample sample = {
            {[SL_SAMPLE_PASSES] = PASSES_PER_ROUND, [SL_SAMPLE_NS] = ns, [SL_SAMPLE_CPU_NS] = ns}};
        g_array_append_val(cell->samples, sample);
    }
}

static sl_cell *timed_cell(const sl_group *group, const char *strategy, double ns_per_op, guint rounds)
{
    sl_cell *const cell = sl_cell_new(group, strategy);
    cell->memory_basis = g_intern_string(g_str_equal(strategy, "go") ? "modelled" : "measured");
    cell->result[SL_OPERATIONS_PER_PASS] = OPERATIONS_PER_PASS;
    sl_sample_rounds(cell, ns_per_op, rounds, 0.005);
    return cell;
}

sl_cell *sl_sample_cell(sl_group *group, const char *strategy, double ns_per_op, double peak_heap_bytes)
{
    sl_cell *const cell = timed_cell(group, strategy, ns_per_op, SL_SAMPLE_ROUNDS);
    cell->result[SL_HANDLE_BYTES] = 24;
    cell->result[SL_PEAK_HEAP_BYTES] = peak_heap_bytes;
    cell->result[SL_RETAINED_BYTES] = floor(peak_heap_bytes / 2);
    g_ptr_array_add(group->cells, cell);
    return cell;
}

sl_cell *sl_sample_failure(sl_group *group, const char *strategy, sl_cell_status status, const char *message)
{
    sl_cell *const cell = sl_cell_new(group, strategy);
    cell->status = status;
    cell->message = g_intern_string(message);
    g_ptr_array_add(group->cells, cell);
    return cell;
}

void sl_sample_finish(sl_results *results)
{
    for (guint i = 0; i < results->groups->len; i++) {
        sl_group *const group = results->groups->pdata[i];
        sl_group_analyse(group);
        const sl_cell *const baseline = sl_group_cell(group, group->baseline);
        if (group->control || !baseline || baseline->status != SL_CELL_OK)
            continue;
        group->control =
            timed_cell(group, baseline->strategy, baseline->result[SL_NS_PER_OP], baseline->samples->len);
        sl_group_analyse(group);
    }
}

static void add_cell_with_counts(sl_group *group, const char *strategy, double ns, double copied,
                                 double atomics)
{
    const bool allocates = copied > (g_str_equal(strategy, "sso") ? 23 : 0);
    const double block = allocates ? 16 * ceil((copied + 8) / 16) : 0;
    double *const result = sl_sample_cell(group, strategy, ns, 24 + block)->result;
    result[SL_ALLOCS_PER_OP] = allocates;
    result[SL_BYTES_PER_OP] = block;
    result[SL_REQUESTED_BYTES_PER_OP] = allocates ? copied : 0;
    result[SL_COPIED_BYTES_PER_OP] = copied;
    result[SL_ATOMICS_PER_OP] = atomics;
}

static void add_four_strategies(sl_group *group, double length, bool shares)
{
    const double deep_copy = 12 + length / 30;
    add_cell_with_counts(group, "go", shares ? 1.5 : 1.6 * deep_copy, shares ? 0 : length, 0);
    add_cell_with_counts(group, "eager", deep_copy, length, 0);
    add_cell_with_counts(group, "cow", shares ? 17 : 1.1 * deep_copy, shares ? 0 : length, shares ? 2 : 0);
    add_cell_with_counts(group, "sso", length <= 23 ? 0.9 : 1.06 * deep_copy, length, 0);
}

static void add_append(sl_results *results)
{
    sl_group *const group = sl_sample_group(results, "append", "length=64");
    sl_sample_cell(group, "go", 400, 4096);
    sl_sample_cell(group, "eager", 90, 104)->metrics =
        json_pack("{sf s[[ii][ii][ii]]}", "growth_factor", 1.5, "capacity by length", 1, 16, 17, 32, 33, 64);
    sl_sample_failure(group, "cow", SL_CELL_CRASHED, "killed by signal 11");
    sl_sample_failure(group, "sso", SL_CELL_SKIPPED, "needs more CPUs");
}

sl_results *sl_sample_results(void)
{
    static const int lengths[] = {8, 23, 24, 1000, 50000};
    sl_results *const results = sl_sample_empty();
    for (int escapes = 1; escapes >= 0; escapes--)
        for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
            g_autofree char *settings =
                g_strdup_printf("length=%d escapes=%s", lengths[i], escapes ? "true" : "false");
            add_four_strategies(sl_sample_group(results, "create", settings), lengths[i], false);
        }
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autofree char *settings = g_strdup_printf("length=%d", lengths[i]);
        add_four_strategies(sl_sample_group(results, "copy", settings), lengths[i], true);
    }
    add_four_strategies(sl_sample_group(results, "copy", "length=0..64"), 32, true);
    add_four_strategies(sl_sample_group(results, "word-count", "input=generated"), 6, false);
    add_append(results);
    sl_sample_finish(results);
    return results;
}
