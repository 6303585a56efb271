/* Checks the table in which a user's workload (a benchmark) declares its name, its functions, its parameters
 * and its presets (named sets of parameter values). */
#include "base/error.h"
#include "base/names.h"
#include "base/params.h"
#include "base/steps.h"
#include "base/text.h"
#include "base/values.h"
#include "toolchain/catalogue.h"

/* These names become parts of file names, and keys in experiment files. Dots are not allowed, because a
 * workload's name with a dot is taken for a path. */
bool sl_check_identifier(const char *name, const char *what, GError **error)
{
    return (name && sl_matches_regex("^[A-Za-z][-A-Za-z0-9_]{0,47}\\z", name)) ||
           sl_refuse(error, "bad %s '%s': use a letter, then up to 47 letters, digits, - and _", what,
                     name ? name : "");
}

/* Returns whether strlab already uses this key in experiment files. */
static bool is_reserved(const char *name)
{
    g_autoptr(GPtrArray) built_in = sl_settable_param_names(&(sl_workload){.input = SL_INPUT_TEXT});
    return sl_names_have(built_in, name) || sl_is_experiment_key(name) || g_str_equal(name, "preset");
}

static bool check_param(const sl_param *param, GPtrArray *earlier_names, GError **error)
{
    if (!sl_check_identifier(param->name, "parameter name", error))
        return false;
    g_autofree char *name = g_ascii_strdown(param->name, -1);
    if (!g_str_equal(name, param->name))
        return sl_refuse(error, "write the parameter '%s' in lower case", param->name);
    if (is_reserved(name) || sl_names_have(earlier_names, name))
        return sl_refuse(error, "the parameter name '%s' is taken", name);
    sl_names_add(earlier_names, name);
    g_autoptr(GPtrArray) defaults = sl_names_split(param->defaults ? param->defaults : "");
    if (param->kind > SL_PARAM_CHOICE || !param->unit || defaults->len == 0 ||
        (param->kind == SL_PARAM_CHOICE && !param->choices))
        return sl_refuse(error, "the parameter '%s' lacks its kind, unit, defaults or choices", name);
    g_autoptr(GPtrArray) texts = sl_expand_steps(name, param->kind, defaults, error);
    sl_value value;
    for (guint i = 0; texts && i < texts->len; i++)
        if (!sl_parse_value(param, texts->pdata[i], &value, error))
            return false;
    return texts != NULL;
}

static bool check_preset(const sl_preset *preset, const GPtrArray *params, GError **error)
{
    if (!sl_check_identifier(preset->name, "preset name", error))
        return false;
    if (!preset->settings)
        return sl_refuse(error, "the preset '%s' has no settings", preset->name);
    g_autoptr(GPtrArray) settings = sl_names_split(preset->settings);
    for (guint i = 0; i < settings->len; i++) {
        g_auto(GStrv) parts = g_strsplit(settings->pdata[i], "=", 2);
        if (!parts[1] || !*parts[1] || !sl_names_have(params, parts[0]))
            return sl_refuse(error, "in the preset '%s', '%s' is not PARAMETER=VALUE", preset->name,
                             (const char *)settings->pdata[i]);
    }
    return true;
}

bool sl_check_workload_table(const sl_workload *table, GError **error)
{
    if (table->version != SL_WORKLOAD_VERSION)
        return sl_refuse(error, "its table has version %u, and this strlab has version %d", table->version,
                         SL_WORKLOAD_VERSION);
    if (!sl_check_identifier(table->name, "workload name", error))
        return false;
    if (!table->operation || !table->prepare || !table->pass)
        return sl_refuse(error, "its table needs .operation, .prepare and .pass");
    if (table->input > SL_INPUT_TRACE)
        return sl_refuse(error, "its .input is none of SL_INPUT_NONE, SL_INPUT_TEXT and SL_INPUT_TRACE");
    g_autoptr(GPtrArray) params = g_ptr_array_new();
    for (size_t i = 0; i < sl_own_param_count(table); i++)
        if (!check_param(&table->params[i], params, error))
            return false;
    for (size_t i = 0; i < SL_MAX_PRESETS && table->presets[i].name; i++)
        if (!check_preset(&table->presets[i], params, error))
            return false;
    return true;
}
