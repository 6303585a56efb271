/* Builds, searches and frees a manifest, which describes a benchmark run: its build, strategies (string
 * implementations), workloads (benchmarks) and inputs (data files). */
#include "base/manifest.h"

#include <math.h>

static GArray *new_facts(void)
{
    return g_array_new(FALSE, FALSE, sizeof(sl_fact));
}

static void free_strategy(gpointer data)
{
    sl_manifest_strategy *const strategy = data;
    json_decref(strategy->knobs);
    json_decref(strategy->knob_summaries);
    g_array_unref(strategy->facts);
    g_free(strategy);
}

static void free_workload(gpointer data)
{
    sl_manifest_workload *const workload = data;
    json_decref(workload->meanings);
    g_array_unref(workload->params);
    g_array_unref(workload->facts);
    g_free(workload);
}

static void free_input(gpointer data)
{
    sl_manifest_input *const input = data;
    for (guint i = 0; i < input->histograms->len; i++)
        g_array_unref(g_array_index(input->histograms, sl_histogram, i).bins);
    g_array_unref(input->histograms);
    g_array_unref(input->facts);
    g_free(input);
}

sl_manifest *sl_manifest_new(void)
{
    sl_manifest *const manifest = g_new0(sl_manifest, 1);
    manifest->experiment_facts = new_facts();
    manifest->build.facts = new_facts();
    manifest->strategies = g_ptr_array_new_with_free_func(free_strategy);
    manifest->workloads = g_ptr_array_new_with_free_func(free_workload);
    manifest->inputs = g_ptr_array_new_with_free_func(free_input);
    return manifest;
}

void sl_manifest_free(sl_manifest *manifest)
{
    if (!manifest)
        return;
    g_array_unref(manifest->experiment_facts);
    g_array_unref(manifest->build.facts);
    g_ptr_array_unref(manifest->strategies);
    g_ptr_array_unref(manifest->workloads);
    g_ptr_array_unref(manifest->inputs);
    g_free(manifest);
}

/* Searches an array of strategies or of workloads. Both structs have the name as their first member. */
static void *find_by_name(const GPtrArray *entries, const char *name)
{
    for (guint i = 0; i < entries->len; i++)
        if (g_strcmp0(*(const char *const *)entries->pdata[i], name) == 0)
            return entries->pdata[i];
    return NULL;
}

sl_manifest_strategy *sl_manifest_add_strategy(sl_manifest *manifest, const char *name)
{
    sl_manifest_strategy *strategy = find_by_name(manifest->strategies, name);
    if (strategy)
        return strategy;
    strategy = g_new(sl_manifest_strategy, 1);
    *strategy = (sl_manifest_strategy){.name = g_intern_string(name), .style = -1, .facts = new_facts()};
    g_ptr_array_add(manifest->strategies, strategy);
    return strategy;
}

sl_manifest_workload *sl_manifest_add_workload(sl_manifest *manifest, const char *name)
{
    sl_manifest_workload *workload = find_by_name(manifest->workloads, name);
    if (workload)
        return workload;
    workload = g_new(sl_manifest_workload, 1);
    *workload = (sl_manifest_workload){.name = g_intern_string(name),
                                       .params = g_array_new(FALSE, FALSE, sizeof(sl_manifest_param)),
                                       .facts = new_facts()};
    g_ptr_array_add(manifest->workloads, workload);
    return workload;
}

sl_manifest_input *sl_manifest_add_input(sl_manifest *manifest, const char *name)
{
    sl_manifest_input *const input = g_new(sl_manifest_input, 1);
    *input = (sl_manifest_input){.name = g_intern_string(name),
                                 .histograms = g_array_new(FALSE, FALSE, sizeof(sl_histogram)),
                                 .facts = new_facts()};
    g_ptr_array_add(manifest->inputs, input);
    return input;
}

sl_histogram *sl_input_add_histogram(sl_manifest_input *input, const char *counted)
{
    const sl_histogram histogram = {g_intern_string(counted),
                                    g_array_new(FALSE, FALSE, sizeof(sl_histogram_bin)), NAN, NAN};
    g_array_append_val(input->histograms, histogram);
    return &g_array_index(input->histograms, sl_histogram, input->histograms->len - 1);
}

const sl_manifest_strategy *sl_manifest_find_strategy(const sl_manifest *manifest, const char *name)
{
    static const sl_manifest_strategy blank = {.style = -1};
    const sl_manifest_strategy *const strategy = find_by_name(manifest->strategies, name);
    return strategy ? strategy : &blank;
}

const sl_manifest_workload *sl_manifest_find_workload(const sl_manifest *manifest, const char *name)
{
    static const sl_manifest_workload blank = {0};
    const sl_manifest_workload *const workload = find_by_name(manifest->workloads, name);
    return workload ? workload : &blank;
}

const sl_manifest_input *sl_manifest_find_input(const sl_manifest *manifest, const char *name)
{
    static const sl_manifest_input blank;
    const sl_manifest_input *const input = find_by_name(manifest->inputs, name);
    return input ? input : &blank;
}

const sl_manifest_param *sl_manifest_find_param(const sl_manifest *manifest, const char *workload,
                                                const char *name)
{
    static const sl_manifest_param blank = {0};
    const GArray *const params = sl_manifest_find_workload(manifest, workload)->params;
    for (guint i = 0; params && i < params->len; i++)
        if (g_str_equal(g_array_index(params, sl_manifest_param, i).name, name))
            return &g_array_index(params, sl_manifest_param, i);
    return &blank;
}

const sl_histogram *sl_input_find_histogram(const sl_manifest_input *input, const char *counted)
{
    for (guint i = 0; i < input->histograms->len; i++)
        if (g_str_equal(g_array_index(input->histograms, sl_histogram, i).counted, counted))
            return &g_array_index(input->histograms, sl_histogram, i);
    return NULL;
}

double sl_histogram_count_within(const sl_histogram *histogram, double limit)
{
    double count = 0;
    for (guint i = 0; i < histogram->bins->len; i++) {
        const sl_histogram_bin *const bin = &g_array_index(histogram->bins, sl_histogram_bin, i);
        count += bin->longest <= limit ? bin->count : 0;
    }
    return count;
}

sl_histogram_bin sl_histogram_quantile(const sl_histogram *histogram, double fraction)
{
    const sl_histogram_bin *const bins = &g_array_index(histogram->bins, sl_histogram_bin, 0);
    double remaining = fraction * sl_histogram_count_within(histogram, INFINITY);
    guint i = 0;
    while (i + 1 < histogram->bins->len && (remaining -= bins[i].count) > 0)
        i++;
    return bins[i];
}

void sl_facts_add_members(GArray *facts, json_t *object)
{
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value) {
        g_autofree char *json = json_dumps(value, JSON_ENCODE_ANY);
        const char *const text =
            json_is_string(value) || json_is_null(value) ? json_string_value(value) : json;
        const sl_fact fact = {g_intern_string(name), g_intern_string(text), g_intern_string(json)};
        g_array_append_val(facts, fact);
    }
}
