/* Lists what differs between two benchmark runs in their builds, strategies (string implementations),
 * workloads (benchmarks), inputs (data files) and machines. Each run recorded these as facts: names with JSON
 * values. */
#include "analysis/comparison.h"
#include "base/names.h"

/* These facts depend only on which measurements were chosen, or do not affect the measurements. */
static const char *const ignored[] = {
    "modules_sha256", "name",   "blocks",         "style",     "params",   "lengths",  "exact_lengths",
    "summary",        "layout", "knob_summaries", "operation", "activity", "meanings", NULL};

static void clear_difference(void *difference)
{
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        json_decref(((sl_difference *)difference)->value[side]);
}

static json_t *facts_to_object(const GArray *facts)
{
    json_t *const object = json_object();
    for (guint i = 0; i < facts->len; i++) {
        const sl_fact *const fact = &g_array_index(facts, sl_fact, i);
        json_object_set_new(object, fact->name, json_loads(fact->json, JSON_DECODE_ANY, NULL));
    }
    return object;
}

/* Appends a difference for each member whose value differs between two JSON objects. A member that one object
 * lacks was normally not recorded, and is skipped. However, a run also omits an empty list or map, such as
 * `definitions`, so a missing member does differ from a non-empty list or map. */
static void add_differing_members(GArray *found, const char *part, const char *name, json_t *old, json_t *new)
{
    g_autoptr(json_t) all = json_object();
    json_object_update(all, old);
    json_object_update(all, new);
    const char *member;
    json_t *either;
    json_object_foreach(all, member, either) {
        json_t *const was = json_object_get(old, member), *const is = json_object_get(new, member);
        const bool differs =
            was && is ? !json_equal(was, is) : json_array_size(either) + json_object_size(either) > 0;
        if (!differs || g_strv_contains(ignored, member))
            continue;
        sl_difference difference = {
            .part = g_intern_string(part), .name = name, .member = g_intern_string(member)};
        difference.value[SL_OLD] = was ? json_incref(was) : json_null();
        difference.value[SL_NEW] = is ? json_incref(is) : json_null();
        g_array_append_val(found, difference);
    }
}

/* `old` is NULL if the old run lacks the strategy or workload, and then there is nothing to compare. */
static void add_differing_facts(GArray *found, const char *part, const char *name, const GArray *old,
                                const GArray *new)
{
    if (!old)
        return;
    g_autoptr(json_t) was = facts_to_object(old), is = facts_to_object(new);
    add_differing_members(found, part, name, was, is);
}

static void add_manifest_differences(GArray *found, const sl_manifest *old, const sl_manifest *new)
{
    g_autoptr(json_t) old_version = json_pack("{ss*}", "version", old->version);
    g_autoptr(json_t) new_version = json_pack("{ss*}", "version", new->version);
    add_differing_members(found, "strlab", NULL, old_version, new_version);
    add_differing_facts(found, "build", NULL, old->build.facts, new->build.facts);
    add_differing_facts(found, "experiment", NULL, old->experiment_facts, new->experiment_facts);
    for (guint i = 0; i < new->strategies->len; i++) {
        const sl_manifest_strategy *const is = new->strategies->pdata[i];
        add_differing_facts(found, "strategies", is->name, sl_manifest_find_strategy(old, is->name)->facts,
                            is->facts);
    }
    for (guint i = 0; i < new->workloads->len; i++) {
        const sl_manifest_workload *const is = new->workloads->pdata[i];
        add_differing_facts(found, "workloads", is->name, sl_manifest_find_workload(old, is->name)->facts,
                            is->facts);
    }
    for (guint n = 0; n < new->inputs->len; n++)
        for (guint o = 0; o < old->inputs->len; o++) {
            const sl_manifest_input *const was = old->inputs->pdata[o], *const is = new->inputs->pdata[n];
            if (was->name == is->name && was->kind == is->kind)
                add_differing_facts(found, "inputs", is->name, was->facts, is->facts);
        }
}

/* Returns the value of `member` if all the machines agree on it, or else a list of their distinct values,
 * sorted by their text. */
static json_t *combine_member(json_t *machines, const char *member)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    for (void *at = json_object_iter(machines); at; at = json_object_iter_next(machines, at)) {
        g_autofree char *text =
            json_dumps(json_object_get(json_object_iter_value(at), member), JSON_ENCODE_ANY);
        if (text)
            sl_names_add(texts, text);
    }
    sl_names_sort(texts);
    g_autofree char *joined = sl_names_join(texts), *list = g_strdup_printf("[%s]", joined);
    return json_loads(texts->len == 1 ? joined : list, JSON_DECODE_ANY, NULL);
}

/* Returns one JSON object that describes all the machines of a run. */
static json_t *combine_machines(json_t *machines)
{
    json_t *const combined = json_object();
    for (void *at = json_object_iter(machines); at; at = json_object_iter_next(machines, at))
        json_object_update(combined, json_object_iter_value(at));
    for (void *at = json_object_iter(combined); at; at = json_object_iter_next(combined, at))
        json_object_iter_set_new(combined, at, combine_member(machines, json_object_iter_key(at)));
    return combined;
}

GArray *sl_find_differences(const sl_results *old, const sl_results *new)
{
    GArray *const found = g_array_new(FALSE, FALSE, sizeof(sl_difference));
    g_array_set_clear_func(found, clear_difference);
    add_manifest_differences(found, old->manifest, new->manifest);
    g_autoptr(json_t) was = combine_machines(old->machines), is = combine_machines(new->machines);
    add_differing_members(found, "machine", NULL, was, is);
    return found;
}

sl_header_hash_state sl_get_header_hash_state(const sl_results *old, const sl_results *new,
                                              const char *workload)
{
    const sl_manifest_workload *const was = sl_manifest_find_workload(old->manifest, workload);
    const sl_manifest_workload *const is = sl_manifest_find_workload(new->manifest, workload);
    const char *const old_modules = old->manifest->build.modules_sha256;
    const bool is_built_in = !was->sha256 || !is->sha256;
    const bool has_same_code = old_modules && old_modules == new->manifest->build.modules_sha256;
    if (is_built_in || has_same_code || (was->records_headers && is->records_headers))
        return SL_HEADERS_KNOWN;
    if (!was->records_headers && !is->records_headers)
        return SL_HEADERS_UNKNOWN;
    /* If one run shows that the source includes no headers, the same source included none in the other. */
    return was->headers_sha256 || is->headers_sha256 ? SL_HEADERS_UNHASHED : SL_HEADERS_KNOWN;
}

bool sl_difference_is_of_hash(const sl_difference *difference)
{
    return g_str_has_suffix(difference->member, "sha256") || g_str_has_suffix(difference->member, "_hash");
}

bool sl_has_difference(const GArray *differences, const char *part, const char *name, const char *member)
{
    for (guint i = 0; i < differences->len; i++) {
        const sl_difference *const difference = &g_array_index(differences, sl_difference, i);
        if (g_str_equal(difference->part, part) && g_strcmp0(difference->name, name) == 0 &&
            (member ? g_str_equal(difference->member, member) : sl_difference_is_of_hash(difference)))
            return true;
    }
    return false;
}
