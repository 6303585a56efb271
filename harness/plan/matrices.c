/* Makes a workload's matrices. A matrix holds the strategies (string implementations) to compare, the
 * baseline that ratios refer to, and a list of values (an axis) for each parameter. Every combination of
 * those values is measured. */
#include "base/error.h"
#include "base/names.h"
#include "base/params.h"
#include "base/steps.h"
#include "base/values.h"
#include "plan/planner.h"

/* The user's plugins, and the variants (strategies compiled with other options) that --knob makes, are added
 * to the listed strategies, with two exceptions. Plugins and variants from the experiment file are not added
 * to a section that has its own list. And if the list names some variants of a strategy, the other variants
 * are not added. */
GPtrArray *sl_choose_section_strategies(const sl_planner *planner, const sl_section *section, GError **error)
{
    const sl_strategy_list *const known = planner->plan->strategy_list;
    const sl_entry *listed = sl_experiment_find_setting(planner->experiment, section, "strategies");
    if (!listed)
        listed = sl_section_find(planner->defaults, "strategies");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) named_families = g_ptr_array_new();
    for (guint i = 0; i < listed->values->len; i++) {
        const sl_known_strategy *const strategy =
            sl_choose_strategy(known, listed->values->pdata[i], listed->origin, error);
        if (!strategy)
            return NULL;
        sl_names_add(names, strategy->name);
        if (strategy->family)
            sl_names_add(named_families, strategy->family);
    }
    const bool section_has_list = listed == sl_section_find(section, "strategies");
    for (guint i = 0; i < known->all->len; i++) {
        const sl_known_strategy *const strategy = known->all->pdata[i];
        if (strategy->origin && !(section_has_list && *strategy->origin) &&
            !sl_names_have(named_families, strategy->family))
            sl_names_add(names, strategy->name);
    }
    return g_steal_pointer(&names);
}

const char *sl_choose_section_baseline(const sl_planner *planner, const sl_section *section,
                                       const GPtrArray *strategies, GError **error)
{
    const sl_entry *const named = sl_experiment_find_setting(planner->experiment, section, "baseline");
    if (named) {
        /* The file's baseline is ignored if the command line chooses strategies that do not include it. */
        const bool may_be_ignored =
            *named->origin && sl_section_find(planner->experiment->overrides, "strategies");
        g_autofree char *text = sl_names_join(named->values);
        const char *const chosen =
            sl_match_choice(strategies, text, "baseline", named->origin, may_be_ignored ? NULL : error);
        if (chosen || !may_be_ignored)
            return chosen;
    }
    const char *const default_name = sl_section_find(planner->defaults, "baseline")->values->pdata[0];
    return sl_names_have(strategies, default_name) ? default_name : strategies->pdata[0];
}

static bool add_values(GArray *axis, const sl_param *param, const GPtrArray *listed, GError **error)
{
    g_autoptr(GPtrArray) texts = sl_expand_steps(param->name, param->kind, listed, error);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; texts && i < texts->len; i++) {
        sl_setting setting = {.name = g_intern_string(param->name)};
        setting.value = sl_parse_value(param, texts->pdata[i], &setting.parsed, error);
        if (!setting.value)
            return false;
        if (g_hash_table_add(seen, (gpointer)setting.value))
            g_array_append_val(axis, setting);
    }
    return texts != NULL;
}

bool sl_add_param_axis(sl_matrix *matrix, const sl_param *param, const sl_entry *entry, const char *defaults,
                       GError **error)
{
    g_autoptr(GPtrArray) listed = entry ? g_ptr_array_ref(entry->values) : sl_names_split(defaults);
    if (add_values(sl_matrix_add_axis(matrix), param, listed, error))
        return true;
    g_prefix_error(error, "%s", entry ? entry->origin : "");
    return false;
}

static bool has_prebuilt_plugin(const sl_planner *planner, const GPtrArray *strategies)
{
    for (guint i = 0; i < strategies->len; i++)
        if (sl_find_strategy(planner->plan->strategy_list, strategies->pdata[i])->vtable_only)
            return true;
    return false;
}

/* `preset` is NULL or a list of NAME=VALUE. Returns the VALUE for `name`, or NULL. */
static const char *find_preset_value(const GPtrArray *preset, const char *name)
{
    const size_t len = strlen(name);
    for (guint i = 0; preset && i < preset->len; i++) {
        const char *const setting = preset->pdata[i];
        if (g_str_has_prefix(setting, name) && setting[len] == '=')
            return setting + len + 1;
    }
    return NULL;
}

static bool add_matrix(sl_planner *planner, sl_chosen_workload chosen, const GPtrArray *preset,
                       GError **error)
{
    g_autoptr(GPtrArray) strategies = sl_choose_section_strategies(planner, chosen.section, error);
    const char *const baseline =
        strategies ? sl_choose_section_baseline(planner, chosen.section, strategies, error) : NULL;
    if (!baseline)
        return false;
    sl_matrix *const matrix = sl_matrices_add(planner->plan->matrices, chosen.workload->name, baseline,
                                              g_ptr_array_ref(strategies));
    const sl_param *param = NULL;
    for (size_t i = 0; (param = sl_param_at(chosen.workload, i)); i++) {
        /* The parameters that choose the data file go between the workload's own and the common ones. */
        if (i == sl_own_param_count(chosen.workload) && chosen.workload->input != SL_INPUT_NONE &&
            !sl_add_workload_inputs(planner, matrix, chosen, error))
            return false;
        const sl_entry *const entry =
            sl_experiment_find_setting(planner->experiment, chosen.section, param->name);
        const char *const from_preset = find_preset_value(preset, param->name);
        const char *defaults = from_preset ? from_preset : param->defaults;
        /* A plugin that is a shared library cannot be inlined, so no strategy beside it is inlined. */
        if (g_str_equal(param->name, "dispatch") && has_prebuilt_plugin(planner, strategies))
            defaults = "vtable";
        if (!sl_add_param_axis(matrix, param, entry, defaults, error))
            return false;
    }
    planner->cell_count += sl_matrix_group_count(matrix) * strategies->len;
    return planner->cell_count <= SL_MAX_CELLS ||
           sl_refuse(error, "%sthe experiment has at least %.0f measurements, over the limit of 1,000,000",
                     chosen.section ? chosen.section->origin : "", planner->cell_count);
}

/* Returns whether the user set one of the parameters that the workload's presets set. */
static bool sets_preset_parameter(const sl_planner *planner, sl_chosen_workload chosen)
{
    g_autoptr(GPtrArray) preset = sl_names_split(chosen.workload->presets[0].settings);
    for (size_t i = 0; i < sl_own_param_count(chosen.workload); i++) {
        const char *const name = chosen.workload->params[i].name;
        if (find_preset_value(preset, name) &&
            sl_experiment_find_setting(planner->experiment, chosen.section, name))
            return true;
    }
    return false;
}

/* Adds a matrix for each preset (a named set of parameter values) that the user names. If the user names
 * none, every preset is used, unless the user has set one of the presets' parameters. */
bool sl_add_workload_matrices(sl_planner *planner, sl_chosen_workload chosen, GError **error)
{
    g_autoptr(GPtrArray) known = sl_preset_names(chosen.workload);
    const sl_entry *const asked = sl_experiment_find_setting(planner->experiment, chosen.section, "preset");
    if (known->len == 0 || (!asked && sets_preset_parameter(planner, chosen)))
        return add_matrix(planner, chosen, NULL, error);
    g_autoptr(GPtrArray) names = asked
                                     ? sl_match_choices(known, asked->values, "preset", asked->origin, error)
                                     : g_ptr_array_ref(known);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++) {
        guint index = 0;
        g_ptr_array_find(known, names->pdata[i], &index);
        g_autoptr(GPtrArray) preset = sl_names_split(chosen.workload->presets[index].settings);
        if (!add_matrix(planner, chosen, preset, error))
            return false;
    }
    return true;
}
