/* Lists what differs between the descriptions of two runs: their builds, strategies, workloads, inputs and
 * machines. */
#include "analysis/comparison.h"
#include "base/json.h"
#include "base/names.h"

/* These facts depend only on which measurements were chosen, or do not affect the measurements. */
static const char *const ignored[] = {"modules_sha256", "name", "blocks", "style", "params", "lengths", NULL};

static void clear_difference(void *difference)
{
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        json_decref(((sl_difference *)difference)->value[side]);
}

static json_t *parse_fact(const GArray *facts, const char *name)
{
    const sl_fact *const fact = sl_facts_find(facts, name);
    return fact ? json_loads(fact->json, JSON_DECODE_ANY, NULL) : NULL;
}

/* Appends a difference if the two values differ. A value is NULL if its run lacks the fact, which normally
 * means that the fact was not recorded and cannot be compared. However, a manifest also omits an empty list
 * or map, such as `definitions`, so a missing value does differ from a non-empty list or map. */
static void compare_values(GArray *found, sl_difference difference, json_t *was, json_t *is)
{
    const json_t *const present = was ? was : is;
    const bool differs =
        was && is ? !json_equal(was, is) : json_array_size(present) + json_object_size(present) > 0;
    if (!differs || g_strv_contains(ignored, difference.member))
        return;
    difference.part = g_intern_string(difference.part);
    difference.value[SL_OLD] = was ? json_incref(was) : json_null();
    difference.value[SL_NEW] = is ? json_incref(is) : json_null();
    g_array_append_val(found, difference);
}

/* `old` is NULL if the old run lacks the strategy or workload, and then there is nothing to compare. */
static void compare_facts(GArray *found, const char *part, const char *name, const GArray *old,
                          const GArray *new)
{
    if (!old)
        return;
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (guint i = 0; i < old->len; i++)
        sl_names_add(members, g_array_index(old, sl_fact, i).name);
    for (guint i = 0; i < new->len; i++)
        sl_names_add(members, g_array_index(new, sl_fact, i).name);
    for (guint i = 0; i < members->len; i++) {
        g_autoptr(json_t) was = parse_fact(old, members->pdata[i]), is = parse_fact(new, members->pdata[i]);
        compare_values(found, (sl_difference){.part = part, .name = name, .member = members->pdata[i]}, was,
                       is);
    }
}

static void compare_manifests(GArray *found, const sl_manifest *old, const sl_manifest *new)
{
    g_autoptr(json_t) old_version = json_string(old->version), new_version = json_string(new->version);
    compare_values(found, (sl_difference){.part = "strlab", .member = g_intern_string("version")},
                   old_version, new_version);
    compare_facts(found, "build", NULL, old->build.facts, new->build.facts);
    compare_facts(found, "experiment", NULL, old->experiment_facts, new->experiment_facts);
    for (guint i = 0; i < new->strategies->len; i++) {
        const sl_manifest_strategy *const is = new->strategies->pdata[i];
        compare_facts(found, "strategies", is->name, sl_manifest_find_strategy(old, is->name)->facts,
                      is->facts);
    }
    for (guint i = 0; i < new->workloads->len; i++) {
        const sl_manifest_workload *const is = new->workloads->pdata[i];
        compare_facts(found, "workloads", is->name, sl_manifest_find_workload(old, is->name)->facts,
                      is->facts);
    }
    for (guint n = 0; n < new->inputs->len; n++)
        for (guint o = 0; o < old->inputs->len; o++) {
            const sl_manifest_input *const was = old->inputs->pdata[o], *const is = new->inputs->pdata[n];
            if (was->name == is->name && was->kind == is->kind)
                compare_facts(found, "inputs", is->name, was->facts, is->facts);
        }
}

static int compare_as_text(const void *first, const void *second)
{
    g_autofree char *a = json_dumps(*(json_t *const *)first, JSON_ENCODE_ANY);
    g_autofree char *b = json_dumps(*(json_t *const *)second, JSON_ENCODE_ANY);
    return g_strcmp0(a, b);
}

/* Returns the value of `member` if all the machines agree on it, or else a sorted list of their distinct
 * values. */
static json_t *combine_member(json_t *machines, const char *member)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (void *at = json_object_iter(machines); at; at = json_object_iter_next(machines, at)) {
        json_t *const value = json_object_get(json_object_iter_value(at), member);
        if (value)
            g_ptr_array_add(values, value);
    }
    g_ptr_array_sort(values, compare_as_text);
    g_autoptr(json_t) distinct = json_array();
    for (guint i = 0; i < values->len; i++)
        if (i == 0 || !json_equal(values->pdata[i - 1], values->pdata[i]))
            json_array_append(distinct, values->pdata[i]);
    return json_incref(json_array_size(distinct) == 1 ? json_array_get(distinct, 0) : distinct);
}

/* Returns one array of sl_fact that describes all the machines of a run. */
static GArray *combine_machines(json_t *machines)
{
    g_autoptr(json_t) combined = json_object();
    for (void *at = json_object_iter(machines); at; at = json_object_iter_next(machines, at))
        json_object_update(combined, json_object_iter_value(at));
    for (void *at = json_object_iter(combined); at; at = json_object_iter_next(combined, at))
        json_object_iter_set_new(combined, at, combine_member(machines, json_object_iter_key(at)));
    GArray *const facts = g_array_new(FALSE, FALSE, sizeof(sl_fact));
    sl_facts_add_members(facts, combined);
    return facts;
}

GArray *sl_find_differences(const sl_results *old, const sl_results *new)
{
    GArray *const found = g_array_new(FALSE, FALSE, sizeof(sl_difference));
    g_array_set_clear_func(found, clear_difference);
    compare_manifests(found, old->manifest, new->manifest);
    g_autoptr(GArray) old_machines = combine_machines(old->machines),
                      new_machines = combine_machines(new->machines);
    compare_facts(found, "machine", NULL, old_machines, new_machines);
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
