/* Decides whether a run may continue the run in an existing results folder, by comparing their manifest.json
 * files. Each describe_ function returns a newly allocated message about the first difference that it finds,
 * or else NULL. */
#include "store/manifest.h"

static char *describe_value_change(const char *what, const json_t *stored, const json_t *wanted)
{
    if (stored == wanted || json_equal(stored, wanted))
        return NULL;
    g_autofree char *was = json_dumps(stored, JSON_ENCODE_ANY);
    g_autofree char *is = json_dumps(wanted, JSON_ENCODE_ANY);
    return g_strdup_printf("%s was %.200s and is now %.200s", what, was ? was : "absent", is ? is : "absent");
}

static char *describe_member_change(const char *owner, const char *key, const json_t *stored,
                                    const json_t *wanted)
{
    g_autofree char *what = g_strdup_printf("%s's '%s'", owner, key);
    return describe_value_change(what, json_object_get(stored, key), json_object_get(wanted, key));
}

/* Returns an array of the member `key` of each object in `array`. */
static json_t *collect_member(const json_t *array, const char *key)
{
    json_t *const values = json_array();
    for (size_t i = 0; i < json_array_size(array); i++)
        json_array_append(values, json_object_get(json_array_get(array, i), key));
    return values;
}

/* A block lists a workload (a benchmark), its strategies (string implementations) and its parameters. */
static char *describe_blocks_change(const json_t *stored, const json_t *wanted)
{
    g_autoptr(json_t) stored_names = collect_member(stored, "workload");
    g_autoptr(json_t) wanted_names = collect_member(wanted, "workload");
    char *difference = describe_value_change("the list of workloads", stored_names, wanted_names);
    for (size_t i = 0; !difference && i < json_array_size(wanted); i++) {
        const json_t *const was = json_array_get(stored, i), *const is = json_array_get(wanted, i);
        const char *const workload = sl_json_member_text(is, "workload");
        if (!(difference = describe_member_change(workload, "strategies", was, is)))
            difference = describe_member_change(workload, "baseline", was, is);
        json_t *const params = json_object_get(is, "params");
        for (void *at = json_object_iter(params); at && !difference; at = json_object_iter_next(params, at))
            difference = describe_member_change(workload, json_object_iter_key(at),
                                                json_object_get(was, "params"), params);
    }
    return difference;
}

static bool is_member_equal(const json_t *stored, const json_t *wanted, const char *key)
{
    const json_t *const was = json_object_get(stored, key), *const is = json_object_get(wanted, key);
    return (!was && !is) || json_equal(was, is);
}

static char *describe_code_or_input_change(json_t *stored, json_t *wanted)
{
    const json_t *const inputs = json_object_get(wanted, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const json_t *const input = json_array_get(inputs, i);
        if (!is_member_equal(json_array_get(json_object_get(stored, "inputs"), i), input, "sha256"))
            return g_strdup_printf(json_object_get(input, "run")
                                       ? "the files or commands of the program '%s' have changed"
                                       : "the input '%s' has changed",
                                   sl_json_member_text(input, "name"));
    }
    const char *name = NULL;
    json_t *strategy = NULL, *workload = NULL;
    json_object_foreach(json_object_get(wanted, "strategies"), name, strategy) {
        const json_t *const was = json_object_get(json_object_get(stored, "strategies"), name);
        const char *const kind = json_is_null(json_object_get(strategy, "style")) ? "plugin" : "strategy";
        if (!is_member_equal(was, strategy, "sha256") ||
            (json_object_get(strategy, "switch_sha256") && !is_member_equal(was, strategy, "switch_sha256")))
            return g_strdup_printf("the code of the %s '%s' has changed", kind, name);
        if (!is_member_equal(was, strategy, "libraries_hash"))
            return g_strdup_printf("a shared library of the %s '%s' has changed", kind, name);
    }
    json_object_foreach(json_object_get(wanted, "workloads"), name, workload) {
        const json_t *const was = json_object_get(json_object_get(stored, "workloads"), name);
        if (json_object_get(workload, "sha256") && !is_member_equal(was, workload, "sha256"))
            return g_strdup_printf("the code of the workload '%s' has changed", name);
        if (json_object_get(was, "headers_sha256") && !is_member_equal(was, workload, "headers_sha256"))
            return g_strdup_printf("a header of the workload '%s' has changed", name);
    }
    return is_member_equal(stored, wanted, "build")
               ? NULL
               : g_strdup("strlab's workers or workloads were built from other sources or flags");
}

char *sl_describe_manifest_change(json_t *stored, json_t *wanted)
{
    const json_t *const was = json_object_get(stored, "experiment");
    const json_t *const is = json_object_get(wanted, "experiment");
    char *difference = describe_member_change("the experiment", "seed", was, is);
    if (!difference)
        difference = describe_member_change("the experiment", "rounds", was, is);
    if (!difference)
        difference = describe_member_change("the experiment", "latency", was, is);
    if (!difference)
        difference = describe_blocks_change(json_object_get(was, "blocks"), json_object_get(is, "blocks"));
    return difference ? difference : describe_code_or_input_change(stored, wanted);
}
