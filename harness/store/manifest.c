/* Reads manifest.json, which describes the run in a results folder, and converts its JSON to types. The
 * manifest lists the run's strategies (string implementations), workloads (benchmarks) and inputs (data
 * files). */
#include "store/manifest.h"

#include <errno.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

json_t *sl_read_manifest(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, SL_MANIFEST_FILE, NULL);
    g_autoptr(FILE) file = fopen(path, "re");
    if (!file) {
        sl_refuse(error, "'%s' holds no results: cannot read %s: %s", folder, SL_MANIFEST_FILE,
                  g_strerror(errno));
        return NULL;
    }
    json_error_t problem;
    g_autoptr(json_t) manifest = json_loadf(file, 0, &problem);
    const json_int_t version = json_integer_value(json_object_get(manifest, "format_version"));
    if (!manifest)
        sl_refuse(error, "%s:%d: the manifest is damaged: %s", path, problem.line, problem.text);
    else if (version > SL_FOLDER_VERSION)
        sl_refuse(error, "'%s' has format version %lld, which is newer than this strlab's version %d", folder,
                  version, SL_FOLDER_VERSION);
    else if (version < 1)
        sl_refuse(error, "%s: the manifest is damaged, or not strlab's: it has no format_version", path);
    else
        return g_steal_pointer(&manifest);
    return NULL;
}

static void parse_strategy(sl_manifest_strategy *strategy, json_t *json)
{
    const json_t *const style = json_object_get(json, "style");
    json_t *const knobs = json_object_get(json, "knobs");
    strategy->summary = sl_json_member_text(json, "summary");
    strategy->layout = sl_json_member_text(json, "layout");
    strategy->knob_summaries = json_incref(json_object_get(json, "knob_summaries"));
    strategy->library = sl_json_member_text(json, "library");
    strategy->language = sl_json_member_text(json, "language");
    strategy->compiler = sl_json_member_text(json, "compiler");
    strategy->records_compiler = json_object_get(json, "compiler") != NULL;
    strategy->flags = sl_json_member_text(json, "flags");
    strategy->sha256 = sl_json_member_text(json, "sha256");
    if (json_is_integer(style))
        strategy->style = (int)CLAMP(json_integer_value(style), -1, G_MAXINT);
    strategy->family = sl_json_member_text(json, "family");
    strategy->knobs = json_is_object(knobs) ? json_incref(knobs) : NULL;
    strategy->switch_kind = sl_json_member_text(json, "switch_kind");
    strategy->switch_flags = sl_json_member_text(json, "switch_flags");
    strategy->switch_link_flags = sl_json_member_text(json, "switch_link_flags");
    strategy->switch_shares_bytes = json_is_true(json_object_get(json, "switch_shares_bytes"));
    strategy->records_shares_bytes = json_object_get(json, "switch_shares_bytes") != NULL;
    sl_facts_add_members(strategy->facts, json);
}

static void parse_workload(sl_manifest_workload *workload, json_t *json)
{
    workload->operation = sl_json_member_text(json, "operation");
    workload->activity = sl_json_member_text(json, "activity");
    workload->meanings = json_incref(json_object_get(json, "meanings"));
    workload->sha256 = sl_json_member_text(json, "sha256");
    workload->headers_sha256 = sl_json_member_text(json, "headers_sha256");
    workload->records_headers = json_object_get(json, "headers_sha256") != NULL;
    const char *name;
    json_t *member;
    json_object_foreach(json_object_get(json, "params"), name, member) {
        const char *const kind = sl_json_member_text(member, "kind");
        const sl_manifest_param param = {.name = g_intern_string(name),
                                         .unit = sl_json_member_text(member, "unit"),
                                         .is_numeric = kind && !g_str_equal(kind, "choice"),
                                         .is_length = g_strcmp0(kind, "length") == 0};
        g_array_append_val(workload->params, param);
    }
    sl_facts_add_members(workload->facts, json);
}

/* Reads the bins of a histogram of string lengths. Each row is [shortest, longest, count]. */
static void parse_bins(GArray *bins, const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *const row = json_array_get(rows, i);
        const sl_histogram_bin bin = {json_number_value(json_array_get(row, 0)),
                                      json_number_value(json_array_get(row, 1)),
                                      json_number_value(json_array_get(row, 2))};
        g_array_append_val(bins, bin);
    }
}

static void parse_input(sl_manifest_input *input, json_t *json)
{
    input->kind = sl_json_member_text(json, "kind");
    input->sha256 = sl_json_member_text(json, "sha256");
    input->bytes = json_number_value(json_object_get(json, "bytes"));
    input->field = sl_json_member_text(json, "field");
    input->blank_lines = json_number_value(json_object_get(json, "blank_lines"));
    input->empty_values = json_number_value(json_object_get(json, "empty_values"));
    input->build = sl_json_member_text(json, "build");
    input->run = sl_json_member_text(json, "run");
    input->ignores_output = json_is_true(json_object_get(json, "ignore_output"));
    input->against = sl_json_member_text(json, "against");
    const char *counted;
    json_t *rows;
    json_object_foreach(json_object_get(json, "lengths"), counted, rows) {
        sl_histogram *const histogram = sl_input_add_histogram(input, counted);
        const json_t *const exact = json_object_get(json_object_get(json, "exact_lengths"), counted);
        parse_bins(histogram->bins, rows);
        histogram->median = sl_json_number(json_object_get(exact, "median"));
        histogram->longest = sl_json_number(json_object_get(exact, "longest"));
    }
    sl_facts_add_members(input->facts, json);
}

static void parse_build(sl_manifest_build *build, json_t *json)
{
    build->compiler = sl_json_member_text(json, "compiler");
    build->flags = sl_json_member_text(json, "flags");
    build->sanitizer = sl_json_member_text(json, "sanitizer");
    build->modules_sha256 = sl_json_member_text(json, "modules_sha256");
    sl_facts_add_members(build->facts, json);
}

static void parse_experiment(sl_manifest *manifest, json_t *json)
{
    manifest->experiment_name = sl_json_member_text(json, "name");
    sl_facts_add_members(manifest->experiment_facts, json);
    const json_t *const seed = json_object_get(json, "seed");
    manifest->seed = json_is_integer(seed) ? sl_intern_printf("%lld", json_integer_value(seed)) : NULL;
}

sl_manifest *sl_parse_manifest(const json_t *json)
{
    sl_manifest *const manifest = sl_manifest_new();
    manifest->command = sl_json_member_text(json, "command");
    manifest->version = sl_json_member_text(json, "version");
    manifest->started = sl_json_member_text(json, "started");
    manifest->fingerprint = sl_json_member_text(json, "fingerprint");
    parse_experiment(manifest, json_object_get(json, "experiment"));
    parse_build(&manifest->build, json_object_get(json, "build"));
    const char *name;
    json_t *member;
    json_object_foreach(json_object_get(json, "strategies"), name, member)
        parse_strategy(sl_manifest_add_strategy(manifest, name), member);
    json_object_foreach(json_object_get(json, "workloads"), name, member)
        parse_workload(sl_manifest_add_workload(manifest, name), member);
    size_t i;
    json_array_foreach(json_object_get(json, "inputs"), i, member) {
        name = sl_json_member_text(member, "name");
        parse_input(sl_manifest_add_input(manifest, name ? name : ""), member);
    }
    return manifest;
}

json_t *sl_matrices_to_json(const GPtrArray *matrices)
{
    json_t *const blocks = json_array();
    for (guint m = 0; m < matrices->len; m++) {
        const sl_matrix *const matrix = matrices->pdata[m];
        json_t *const params = json_object();
        for (guint a = 0; a < matrix->axes->len; a++) {
            const GArray *const axis = matrix->axes->pdata[a];
            json_t *const values = json_array();
            for (guint i = 0; i < axis->len; i++)
                json_array_append_new(values, json_string(g_array_index(axis, sl_setting, i).value));
            json_object_set_new(params, g_array_index(axis, sl_setting, 0).name, values);
        }
        json_array_append_new(blocks, json_pack("{ss so ss so}", "workload", matrix->workload, "strategies",
                                                sl_names_to_json(matrix->strategies), "baseline",
                                                matrix->baseline, "params", params));
    }
    return blocks;
}

/* Returns the strings of a JSON array, interned, or NULL if it is empty or holds anything else. */
static GPtrArray *names_from_json(const json_t *list)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; json_is_string(json_array_get(list, i)); i++)
        g_ptr_array_add(names, (gpointer)g_intern_string(json_string_value(json_array_get(list, i))));
    return names->len > 0 && names->len == json_array_size(list) ? g_steal_pointer(&names) : NULL;
}

/* Parses a block, which lists one workload, its strategies and the values to try for each parameter. Appends
 * the block to `matrices` and returns the new matrix, or returns NULL if the block is damaged. */
static const sl_matrix *add_matrix_from_block(GPtrArray *matrices, const json_t *block)
{
    const char *const workload = sl_json_member_text(block, "workload");
    const char *const baseline = sl_json_member_text(block, "baseline");
    g_autoptr(GPtrArray) strategies = names_from_json(json_object_get(block, "strategies"));
    if (!workload || !baseline || !strategies)
        return NULL;
    sl_matrix *const matrix = sl_matrices_add(matrices, workload, baseline, g_steal_pointer(&strategies));
    const char *name = NULL;
    json_t *list = NULL;
    json_object_foreach(json_object_get(block, "params"), name, list) {
        g_autoptr(GPtrArray) values = names_from_json(list);
        if (!values)
            return NULL;
        sl_matrix_add_text_axis(matrix, name, (const char *const *)values->pdata, values->len);
    }
    return matrix;
}

GPtrArray *sl_matrices_from_json(const json_t *blocks)
{
    g_autoptr(GPtrArray) matrices = sl_matrices_new();
    double groups = 0;
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const sl_matrix *const matrix = add_matrix_from_block(matrices, json_array_get(blocks, i));
        if (!matrix || (groups += sl_matrix_group_count(matrix)) > SL_MAX_CELLS)
            return NULL;
    }
    return matrices->len ? g_steal_pointer(&matrices) : NULL;
}
