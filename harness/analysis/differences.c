#include "analysis/differences.h"

#include "base/json.h"

/* These follow from which cells were chosen, or say nothing about what was measured. */
static const char *const ignored[] = {"modules_sha256", "name", "blocks", "style", "params", "lengths", NULL};

static void clear_difference(void *difference)
{
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        json_decref(((sl_difference *)difference)->value[side]);
}

/* A list or a map, such as `definitions`, is left out of a manifest when it is empty. Anything else that is
 * absent was not recorded. */
static void compare_member(GArray *found, sl_difference where, const json_t *old, const json_t *new)
{
    json_t *const was = json_object_get(old, where.member), *const is = json_object_get(new, where.member);
    const json_t *const present = was ? was : is;
    const bool differs =
        was && is ? !json_equal(was, is) : json_array_size(present) + json_object_size(present) > 0;
    if (!differs || g_strv_contains(ignored, where.member))
        return;
    const sl_difference difference = {
        g_intern_string(where.part),
        g_intern_string(where.name),
        g_intern_string(where.member),
        {was ? json_incref(was) : json_null(), is ? json_incref(is) : json_null()}};
    g_array_append_val(found, difference);
}

static void compare_members(GArray *found, const char *part, const char *name, json_t *old, json_t *new)
{
    g_autoptr(json_t) both = json_object();
    if (json_object_update(both, old) != 0 || json_object_update(both, new) != 0)
        return;
    for (void *at = json_object_iter(both); at; at = json_object_iter_next(both, at))
        compare_member(found, (sl_difference){.part = part, .name = name, .member = json_object_iter_key(at)},
                       old, new);
}

static void compare_named(GArray *found, const char *part, const json_t *old, json_t *new)
{
    const char *name = NULL;
    json_t *described = NULL;
    json_object_foreach(json_object_get(new, part), name, described) {
        compare_members(found, part, name, json_object_get(json_object_get(old, part), name), described);
    }
}

static void compare_inputs(GArray *found, const json_t *old, const json_t *new)
{
    for (size_t n = 0; n < json_array_size(new); n++)
        for (size_t o = 0; o < json_array_size(old); o++) {
            json_t *const was = json_array_get(old, o), *const is = json_array_get(new, n);
            const json_t *const name = json_object_get(is, "name");
            if (json_equal(json_object_get(was, "name"), name) &&
                json_equal(json_object_get(was, "kind"), json_object_get(is, "kind")))
                compare_members(found, "inputs", json_string_value(name), was, is);
        }
}

static int by_text(const void *first, const void *second)
{
    g_autofree char *a = json_dumps(*(json_t *const *)first, JSON_ENCODE_ANY);
    g_autofree char *b = json_dumps(*(json_t *const *)second, JSON_ENCODE_ANY);
    return g_strcmp0(a, b);
}

/* The value that all the machines have, or else a sorted list of those that some have. */
static json_t *pooled_member(json_t *machines, const char *member)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (void *at = json_object_iter(machines); at; at = json_object_iter_next(machines, at)) {
        json_t *const value = json_object_get(json_object_iter_value(at), member);
        if (value)
            g_ptr_array_add(values, value);
    }
    g_ptr_array_sort(values, by_text);
    g_autoptr(json_t) distinct = json_array();
    for (guint i = 0; i < values->len; i++)
        if (i == 0 || !json_equal(values->pdata[i - 1], values->pdata[i]))
            json_array_append(distinct, values->pdata[i]);
    return json_incref(json_array_size(distinct) == 1 ? json_array_get(distinct, 0) : distinct);
}

static json_t *pooled_machine(json_t *machines)
{
    json_t *const pooled = json_object();
    for (void *at = json_object_iter(machines); at; at = json_object_iter_next(machines, at))
        json_object_update(pooled, json_object_iter_value(at));
    for (void *at = json_object_iter(pooled); at; at = json_object_iter_next(pooled, at))
        json_object_iter_set_new(pooled, at, pooled_member(machines, json_object_iter_key(at)));
    return pooled;
}

GArray *sl_differences(const sl_results *old, const sl_results *new)
{
    GArray *const found = g_array_new(FALSE, FALSE, sizeof(sl_difference));
    g_array_set_clear_func(found, clear_difference);
    json_t *const was = old->manifest, *const is = new->manifest;
    compare_member(found, (sl_difference){.part = "strlab", .member = "version"}, was, is);
    compare_members(found, "build", NULL, json_object_get(was, "build"), json_object_get(is, "build"));
    compare_members(found, "experiment", NULL, json_object_get(was, "experiment"),
                    json_object_get(is, "experiment"));
    compare_named(found, "strategies", was, is);
    compare_named(found, "workloads", was, is);
    compare_inputs(found, json_object_get(was, "inputs"), json_object_get(is, "inputs"));
    g_autoptr(json_t) old_machine = pooled_machine(old->machines),
                      new_machine = pooled_machine(new->machines);
    compare_members(found, "machine", NULL, old_machine, new_machine);
    return found;
}

static const json_t *workload_member(const sl_results *run, const char *workload, const char *member)
{
    return json_object_get(json_object_get(json_object_get(run->manifest, "workloads"), workload), member);
}

static const json_t *modules_hash(const sl_results *run)
{
    return json_object_get(json_object_get(run->manifest, "build"), "modules_sha256");
}

sl_header_record sl_header_record_of(const sl_results *old, const sl_results *new, const char *workload)
{
    const json_t *const was = workload_member(old, workload, "headers_sha256"), *const is = workload_member(
                                                                                    new, workload,
                                                                                    "headers_sha256");
    const bool is_users =
        workload_member(old, workload, "sha256") && workload_member(new, workload, "sha256");
    if (!is_users || (was && is) || json_equal(modules_hash(old), modules_hash(new)))
        return SL_HEADERS_KNOWN;
    if (!was && !is)
        return SL_HEADERS_UNKNOWN;
    /* The same source that includes none now included none then. */
    return json_is_null(was ? was : is) ? SL_HEADERS_KNOWN : SL_HEADERS_UNHASHED;
}

bool sl_difference_is_of_hash(const sl_difference *difference)
{
    return g_str_has_suffix(difference->member, "sha256") || g_str_has_suffix(difference->member, "_hash");
}

bool sl_differs(const GArray *differences, const char *part, const char *name, const char *member)
{
    for (guint i = 0; i < differences->len; i++) {
        const sl_difference *const difference = &g_array_index(differences, sl_difference, i);
        if (g_str_equal(difference->part, part) && g_strcmp0(difference->name, name) == 0 &&
            (member ? g_str_equal(difference->member, member) : sl_difference_is_of_hash(difference)))
            return true;
    }
    return false;
}
