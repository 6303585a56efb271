/* Decides which workloads (benchmarks) an experiment runs, from the catalogue of all that are known. Also
 * checks that each key which the experiment sets is one that those workloads take. */
#include "base/error.h"
#include "base/names.h"
#include "base/params.h"
#include "plan/planner.h"

static bool compile_if_workload_file(sl_plan *plan, const char *name, const char *origin, GError **error)
{
    if (!sl_is_workload_file(name) ||
        sl_catalogue_add_file(plan->catalogue, &plan->strategy_list->compiler, name, error))
        return true;
    g_prefix_error(error, "%scannot use the workload '%s': ", origin, name);
    return false;
}

/* Compiles each workload that the experiment names by its source file, and adds it to the catalogue. */
static bool add_workload_files(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    const sl_section *const with_lists[] = {experiment->general, experiment->overrides};
    for (size_t s = 0; s < G_N_ELEMENTS(with_lists); s++) {
        const sl_entry *const listed = sl_section_find(with_lists[s], "workloads");
        for (guint i = 0; listed && i < listed->values->len; i++)
            if (!compile_if_workload_file(plan, listed->values->pdata[i], listed->origin, error))
                return false;
    }
    for (guint i = 0; i < experiment->workloads->len; i++) {
        const sl_section *const section = experiment->workloads->pdata[i];
        if (!compile_if_workload_file(plan, section->name, section->origin, error))
            return false;
    }
    return true;
}

static bool check_section_keys(const sl_section *section, GPtrArray *catalogue, GError **error)
{
    const sl_known_workload *const known =
        sl_catalogue_choose(catalogue, section->name, section->origin, error);
    if (!known)
        return false;
    const sl_workload *const workload = &known->table;
    g_autoptr(GPtrArray) keys = sl_settable_param_names(workload);
    sl_names_add(keys, "strategies");
    sl_names_add(keys, "baseline");
    if (workload->input != SL_INPUT_NONE)
        sl_names_add(keys, "input");
    if (workload->input == SL_INPUT_TEXT)
        sl_names_add(keys, "field");
    g_autofree char *what = g_strdup_printf("%s parameter", workload->name);
    for (guint i = 0; i < section->entries->len; i++) {
        const sl_entry *const entry = section->entries->pdata[i];
        if (!sl_match_choice(keys, entry->key, what, entry->origin, error))
            return false;
    }
    return true;
}

/* Appends the workload once for each [workload] section that names it, or once if no section does. */
static void add_sections_of(GArray *chosen, const sl_experiment *experiment, GPtrArray *catalogue,
                            const sl_known_workload *workload)
{
    const guint before = chosen->len;
    for (guint i = 0; i < experiment->workloads->len; i++) {
        const sl_chosen_workload choice = {&workload->table, experiment->workloads->pdata[i]};
        if (sl_catalogue_choose(catalogue, choice.section->name, "", NULL) == workload)
            g_array_append_val(chosen, choice);
    }
    const sl_chosen_workload without_section = {&workload->table, NULL};
    if (chosen->len == before)
        g_array_append_val(chosen, without_section);
}

static void add_unless_present(gpointer workload, gpointer named)
{
    if (!g_ptr_array_find(named, workload, NULL))
        g_ptr_array_add(named, workload);
}

/* Looks a workload up, and appends it to `named`. The name "all" stands for every workload, unless the user
 * has called one that. */
static bool add_named_workload(GPtrArray *named, GPtrArray *catalogue, const char *name, const char *origin,
                               GError **error)
{
    if (g_ascii_strcasecmp(name, "all") == 0 && !sl_catalogue_choose(catalogue, name, origin, NULL)) {
        g_ptr_array_foreach(catalogue, add_unless_present, named);
        return true;
    }
    sl_known_workload *const workload = sl_catalogue_choose(catalogue, name, origin, error);
    if (workload)
        add_unless_present(workload, named);
    return workload != NULL;
}

/* Returns the workloads in `listed`, followed if `with_sections` by those that have a [workload] section. If
 * that gives no workload and the experiment measures no user's program, the result is every workload. */
static GArray *list_workloads(const sl_experiment *experiment, GPtrArray *catalogue, const sl_entry *listed,
                              bool with_sections, GError **error)
{
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (guint i = 0; listed && i < listed->values->len; i++)
        if (!sl_is_program_name(experiment, listed->values->pdata[i]) &&
            !add_named_workload(named, catalogue, listed->values->pdata[i], listed->origin, error))
            return NULL;
    for (guint i = 0; with_sections && i < experiment->workloads->len; i++) {
        const sl_section *const section = experiment->workloads->pdata[i];
        if (!add_named_workload(named, catalogue, section->name, section->origin, error))
            return NULL;
    }
    const GPtrArray *const workloads = named->len || experiment->programs->len ? named : catalogue;
    GArray *const chosen = g_array_new(FALSE, FALSE, sizeof(sl_chosen_workload));
    for (guint i = 0; i < workloads->len; i++)
        add_sections_of(chosen, experiment, catalogue, workloads->pdata[i]);
    return chosen;
}

/* Checks that each key of [experiment] or the command line is a setting or a chosen workload's parameter. */
static bool check_shared_keys(const sl_section *shared, const GArray *chosen, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    if (chosen->len == 0) /* only programs run, and this is their one parameter */
        sl_names_add(keys, sl_common_params[SL_ALLOCATOR_PARAM].name);
    bool takes_input = false;
    for (guint i = 0; i < chosen->len; i++) {
        const sl_workload *const workload = g_array_index(chosen, sl_chosen_workload, i).workload;
        g_autoptr(GPtrArray) own = sl_settable_param_names(workload);
        for (guint k = 0; k < own->len; k++)
            sl_names_add(keys, own->pdata[k]);
        takes_input |= workload->input != SL_INPUT_NONE;
    }
    for (guint i = 0; i < shared->entries->len; i++) {
        const sl_entry *const entry = shared->entries->pdata[i];
        if (g_str_equal(entry->key, "input") && !takes_input)
            return sl_refuse(
                error, "%snone of the chosen workloads takes an input; 'strlab list' shows those that do",
                entry->origin);
        if (sl_is_experiment_key(entry->key) || sl_names_have(keys, entry->key))
            continue;
        g_autofree char *choices = sl_names_join(keys);
        return sl_refuse(error, "%sunknown parameter '%s'; the chosen workloads take: %s%s", entry->origin,
                         entry->key, choices,
                         *entry->origin ? "; the settings are: " SL_EXPERIMENT_KEYS : "");
    }
    return true;
}

GArray *sl_choose_workloads(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    GPtrArray *const catalogue = plan->catalogue;
    if (!add_workload_files(plan, experiment, error))
        return NULL;
    for (guint i = 0; i < experiment->workloads->len; i++)
        if (!check_section_keys(experiment->workloads->pdata[i], catalogue, error))
            return NULL;
    g_autoptr(GArray) chosen =
        list_workloads(experiment, catalogue, sl_section_find(experiment->general, "workloads"), true, error);
    if (!chosen || !check_shared_keys(experiment->general, chosen, error))
        return NULL;
    const sl_entry *const override = sl_section_find(experiment->overrides, "workloads");
    if (override) {
        g_array_unref(chosen);
        chosen = list_workloads(experiment, catalogue, override, false, error);
    }
    return chosen && check_shared_keys(experiment->overrides, chosen, error) ? g_steal_pointer(&chosen)
                                                                             : NULL;
}
