/* Narrows results to the strategies (string implementations), workloads and parameter values that the user
 * chose for a report, and applies the chosen baseline strategy, by whose time the others are divided. A group
 * is one workload with one set of parameters, and has a cell for each strategy. */
#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/error.h"
#include "base/names.h"
#include "base/steps.h"
#include "base/values.h"

/* Checks the names that the user gave under `key` against `known`, and sets `*chosen` to the known spellings.
 * Leaves `*chosen` unchanged if the user gave none. */
static bool resolve_names(const GPtrArray *known, const sl_section *choices, const char *key,
                          const char *what, GPtrArray **chosen, GError **error)
{
    const sl_entry *const asked = sl_section_find(choices, key);
    if (asked)
        *chosen = sl_match_choices(known, asked->values, what, "", error);
    return !asked || *chosen;
}

/* Removes the groups whose `param` has none of `values`, but keeps those that lack the parameter. If `param`
 * is NULL, `values` are names of workloads. */
static void keep_matching_groups(GPtrArray *groups, const char *param, const GPtrArray *values)
{
    guint kept = 0;
    for (guint i = 0; i < groups->len; i++) {
        sl_group *const group = g_steal_pointer(&groups->pdata[i]);
        const char *const value = param ? sl_group_param_or_implied(group, param) : group->workload;
        if (value && !sl_names_have(values, value))
            sl_group_free(group);
        else
            groups->pdata[kept++] = group;
    }
    g_ptr_array_set_size(groups, (gint)kept);
}

/* Adds the names of the groups' parameters to `names`, and the values of `param` not `seen` to `values`. */
static void collect_names_and_values(const GPtrArray *groups, const char *param, GPtrArray *names,
                                     GPtrArray *values, GHashTable *seen)
{
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        for (guint p = 0; p < group->params->len; p++)
            sl_names_add(names, g_array_index(group->params, sl_setting, p).name);
        const char *const value = sl_group_param_or_implied(group, param);
        if (value && g_hash_table_add(seen, (gpointer)value)) {
            sl_names_add(names, param);
            g_ptr_array_add(values, (gpointer)value);
        }
    }
}

/* Returns the kind of a parameter, which decides what a range of its values means. If workloads disagree, a
 * length comes before a number, so that a mix of lengths can always be selected. */
static sl_param_kind find_param_kind(const sl_manifest *manifest, const char *name)
{
    sl_param_kind kind = SL_PARAM_CHOICE;
    for (guint i = 0; i < manifest->workloads->len; i++) {
        const sl_manifest_workload *const workload = manifest->workloads->pdata[i];
        const sl_manifest_param *const param = sl_manifest_find_param(manifest, workload->name, name);
        if (param->is_length)
            return SL_PARAM_LENGTH;
        if (param->is_numeric)
            kind = SL_PARAM_NUMBER;
    }
    return kind;
}

/* Checks the values that the user gave for a parameter against the results, and returns them as they are
 * stored: 4k becomes 4096, and 8..16/8 becomes 8 and 16. Returns NULL if the parameter or a value is unknown.
 */
static GPtrArray *resolve_values(const sl_results *results, const sl_entry *asked, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    collect_names_and_values(results->groups, asked->key, names, known, seen);
    collect_names_and_values(results->missing, asked->key, names, known, seen);
    if (!sl_match_choice(names, asked->key, "parameter", "", error))
        return NULL;
    g_autoptr(GPtrArray) texts =
        sl_expand_steps(asked->key, find_param_kind(results->manifest, asked->key), asked->values, error);
    if (!texts)
        return NULL;
    g_autofree char *what = g_strdup_printf("%s value", asked->key);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < texts->len; i++) {
        const char *value = texts->pdata[i];
        sl_value range;
        if (!sl_names_have(known, value) && sl_parse_range(value, &range) &&
            sl_names_have(known, sl_range_text(range)))
            value = sl_range_text(range);
        value = sl_match_choice(known, value, what, "", error);
        if (!value)
            return NULL;
        sl_names_add(values, value);
    }
    return g_steal_pointer(&values);
}

static bool keep_chosen_param_values(sl_results *results, const sl_section *choices, GError **error)
{
    static const char *const not_parameters[] = {"strategies", "workloads", "baseline", NULL};
    for (guint i = 0; i < choices->entries->len; i++) {
        const sl_entry *const asked = choices->entries->pdata[i];
        if (g_strv_contains(not_parameters, asked->key))
            continue;
        g_autoptr(GPtrArray) values = resolve_values(results, asked, error);
        if (!values)
            return false;
        keep_matching_groups(results->groups, asked->key, values);
        keep_matching_groups(results->missing, asked->key, values);
    }
    return true;
}

/* Hides the cells of all but `strategies`, and removes any group that has no cell left to show. */
static void hide_other_strategies(sl_results *results, const GPtrArray *strategies)
{
    g_autoptr(GPtrArray) all = g_steal_pointer(&results->groups);
    results->groups = g_ptr_array_new_with_free_func((GDestroyNotify)sl_group_free);
    for (guint g = 0; g < all->len; g++) {
        sl_group *const group = all->pdata[g];
        for (guint i = group->cells->len; i-- > 0;)
            if (!sl_names_have(strategies, ((const sl_cell *)group->cells->pdata[i])->strategy))
                g_ptr_array_add(group->hidden, g_ptr_array_steal_index(group->cells, i));
        if (group->cells->len)
            g_ptr_array_add(results->groups, g_steal_pointer(&all->pdata[g]));
    }
}

bool sl_results_apply_choices(sl_results *results, const sl_section *choices, GError **error)
{
    if (results->profile)
        return choices->entries->len == 0 ||
               sl_refuse(error,
                         "'%s' holds a profile, which has no strategies, workloads or parameters to choose",
                         results->folder);
    g_autoptr(GPtrArray) strategies = NULL, baseline = NULL, workloads = NULL;
    g_autoptr(GPtrArray) known_strategies = g_ptr_array_new(), known_workloads = g_ptr_array_new();
    const sl_manifest *const manifest = results->manifest;
    for (guint i = 0; i < manifest->strategies->len; i++)
        sl_names_add(known_strategies, ((const sl_manifest_strategy *)manifest->strategies->pdata[i])->name);
    for (guint i = 0; i < manifest->workloads->len; i++)
        sl_names_add(known_workloads, ((const sl_manifest_workload *)manifest->workloads->pdata[i])->name);
    if (!resolve_names(known_strategies, choices, "strategies", "strategy", &strategies, error) ||
        !resolve_names(known_strategies, choices, "baseline", "baseline", &baseline, error) ||
        !resolve_names(known_workloads, choices, "workloads", "workload", &workloads, error))
        return false;
    if (workloads) {
        keep_matching_groups(results->groups, NULL, workloads);
        keep_matching_groups(results->missing, NULL, workloads);
    }
    if (!keep_chosen_param_values(results, choices, error))
        return false;
    for (guint i = 0; baseline && i < results->groups->len; i++) {
        sl_group *const group = results->groups->pdata[i];
        group->baseline = baseline->pdata[0];
        sl_group_analyse(group);
    }
    if (strategies)
        hide_other_strategies(results, strategies);
    return results->groups->len + results->missing->len > 0 ||
           sl_refuse(error, "no measurement matches all of this selection");
}
