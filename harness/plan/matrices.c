#include "plan/matrices.h"

#include "base/error.h"
#include "base/names.h"
#include "base/params.h"
#include "base/values.h"
#include "plan/experiment_file.h"
#include "plan/programs.h"
#include "plan/workloads.h"
#include "toolchain/variants.h"

typedef struct planner {
    sl_plan *plan;
    const sl_experiment *experiment;
    const sl_section *defaults;
    bool takes_both_kinds; /* of input */
    double cells;
} planner;

static const sl_entry *find(const planner *planning, const sl_section *section, const char *key)
{
    const sl_entry *const entry = sl_experiment_find(planning->experiment, section, key);
    return entry ? entry : sl_section_find(planning->defaults, key);
}

/* Plugins and variants join the chosen strategies, except that a file's stay out of a section with its own
 * list, and a list that names some of a strategy's variants gets only those. */
static GPtrArray *choose_strategies(const planner *planning, const sl_section *section, GError **error)
{
    const sl_entry *const listed = find(planning, section, "strategies");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) named_families = g_ptr_array_new();
    for (guint i = 0; i < listed->values->len; i++) {
        const sl_known_strategy *const strategy = sl_choose_strategy(
            planning->plan->strategy_list, listed->values->pdata[i], listed->origin, error);
        if (!strategy)
            return NULL;
        sl_names_add(names, strategy->name);
        if (strategy->family)
            sl_names_add(named_families, strategy->family);
    }
    const bool own_list = listed == sl_section_find(section, "strategies");
    for (guint i = 0; i < planning->plan->strategy_list->all->len; i++) {
        const sl_known_strategy *const strategy = planning->plan->strategy_list->all->pdata[i];
        if (strategy->origin && !(own_list && *strategy->origin) &&
            !sl_names_have(named_families, strategy->family))
            sl_names_add(names, strategy->name);
    }
    return g_steal_pointer(&names);
}

static const char *choose_baseline(const planner *planning, const sl_section *section,
                                   const GPtrArray *strategies, GError **error)
{
    const sl_entry *const named = sl_experiment_find(planning->experiment, section, "baseline");
    if (named) {
        /* A file's baseline gives way when the command line chooses other strategies. */
        const bool gives_way =
            *named->origin && sl_section_find(planning->experiment->overrides, "strategies");
        g_autofree char *text = sl_names_join(named->values);
        const char *const chosen =
            sl_names_choose(strategies, text, "baseline", named->origin, gives_way ? NULL : error);
        if (chosen || !gives_way)
            return chosen;
    }
    const char *const usual = sl_section_find(planning->defaults, "baseline")->values->pdata[0];
    return sl_names_have(strategies, usual) ? usual : strategies->pdata[0];
}

static bool add_axis(sl_matrix *matrix, const sl_param *param, const GPtrArray *texts, const char *origin,
                     GError **error)
{
    GArray *const axis = sl_matrix_add_axis(matrix);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < texts->len; i++) {
        sl_setting setting = {.name = g_intern_string(param->name)};
        setting.value = sl_parse_value(param, texts->pdata[i], &setting.parsed, error);
        if (!setting.value) {
            g_prefix_error(error, "%s", origin);
            return false;
        }
        if (g_hash_table_add(seen, (gpointer)setting.value))
            g_array_append_val(axis, setting);
    }
    return true;
}

static bool any_lacks_inline_build(const planner *planning, const GPtrArray *strategies)
{
    for (guint i = 0; i < strategies->len; i++)
        if (sl_find_strategy(planning->plan->strategy_list, strategies->pdata[i])->vtable_only)
            return true;
    return false;
}

static const char *preset_value(const GPtrArray *preset, const char *name)
{
    const size_t len = strlen(name);
    for (guint i = 0; preset && i < preset->len; i++) {
        const char *const setting = preset->pdata[i];
        if (g_str_has_prefix(setting, name) && setting[len] == '=')
            return setting + len + 1;
    }
    return NULL;
}

static bool takes_both_kinds(const GArray *chosen)
{
    unsigned kinds = 0;
    for (guint i = 0; i < chosen->len; i++)
        kinds |= g_array_index(chosen, sl_chosen, i).workload->input;
    return kinds == (SL_INPUT_TEXT | SL_INPUT_TRACE);
}

/* Files that are given for all workloads go to those of their own kind. */
static GPtrArray *input_names(const planner *planning, sl_chosen choice, GError **error)
{
    const sl_entry *const files = sl_experiment_find(planning->experiment, choice.section, "input");
    const bool by_kind = files != sl_section_find(choice.section, "input") && planning->takes_both_kinds;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const sl_entry *const fields = sl_experiment_find(planning->experiment, choice.section, "field");
    const guint field_count = fields ? fields->values->len : 1;
    for (guint i = 0; files && i < files->values->len * field_count; i++) {
        const sl_input_kind kind = by_kind ? SL_INPUT_NONE : choice.workload->input;
        const sl_input *const input =
            sl_inputs_load_field(planning->plan->inputs, files->values->pdata[i / field_count],
                                 fields ? fields->values->pdata[i % field_count] : NULL, kind, error);
        if (!input) {
            g_prefix_error(error, "%s", files->origin);
            return NULL;
        }
        if (input->kind == choice.workload->input)
            sl_names_add(names, input->name);
    }
    return g_steal_pointer(&names);
}

static void add_input_axis(sl_matrix *matrix, const GPtrArray *names)
{
    GArray *const axis = sl_matrix_add_axis(matrix);
    for (guint i = 0; i < names->len; i++) {
        const sl_setting setting = {.name = g_intern_string("input"), .value = names->pdata[i]};
        g_array_append_val(axis, setting);
    }
}

/* One input by name, with an axis of shapes if it is text. */
static bool add_generated_axes(const planner *planning, sl_matrix *matrix, sl_input_kind kind,
                               const sl_entry *shapes, GError **error)
{
    sl_inputs *const inputs = planning->plan->inputs;
    const sl_input *const generated = sl_inputs_load(inputs, NULL, kind, error);
    if (!generated)
        return false;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    sl_names_add(names, generated->name);
    add_input_axis(matrix, names);
    if (kind != SL_INPUT_TEXT)
        return true;
    g_autoptr(GPtrArray) texts =
        shapes ? g_ptr_array_ref(shapes->values) : sl_names_split(sl_text_param.defaults);
    if (!add_axis(matrix, &sl_text_param, texts, shapes ? shapes->origin : "", error))
        return false;
    const GArray *const axis = matrix->axes->pdata[matrix->axes->len - 1];
    for (guint i = 0; i < axis->len; i++)
        if (!sl_inputs_add_shape(inputs, &g_array_index(axis, sl_setting, i), error))
            return false;
    return true;
}

static bool refuse_idle_field(const sl_entry *field, GError **error)
{
    return sl_refuse(error, "%sthe field '%s' needs an input to take it from, and a workload that reads text",
                     field->origin, (const char *)field->values->pdata[0]);
}

static bool check_field_is_used(const sl_inputs *inputs, const sl_experiment *experiment, GError **error)
{
    const sl_entry *const field = sl_experiment_find(experiment, NULL, "field");
    for (guint i = 0; i < inputs->loaded->len; i++)
        if (((const sl_input *)inputs->loaded->pdata[i])->field)
            return true;
    /* A file's field may be left over when the command line chooses other workloads. */
    const bool gives_way = field && *field->origin && sl_section_find(experiment->overrides, "workloads");
    return !field || gives_way || refuse_idle_field(field, error);
}

static bool add_input_axes(const planner *planning, sl_matrix *matrix, sl_chosen choice, GError **error)
{
    const sl_input_kind kind = choice.workload->input;
    const sl_entry *const shapes =
        kind == SL_INPUT_TEXT ? sl_experiment_find(planning->experiment, choice.section, sl_text_param.name)
                              : NULL;
    g_autoptr(GPtrArray) files = input_names(planning, choice, error);
    if (!files)
        return false;
    const sl_entry *const own_field = sl_section_find(choice.section, "field");
    if (files->len == 0 && own_field)
        return refuse_idle_field(own_field, error);
    if (files->len == 0)
        return add_generated_axes(planning, matrix, kind, shapes, error);
    add_input_axis(matrix, files);
    return !shapes ||
           sl_refuse(error,
                     "%s'text' shapes generated text, but %s has the input '%s'; leave one of them out",
                     shapes->origin, choice.workload->name, (const char *)files->pdata[0]);
}

static bool add_matrix(planner *planning, sl_chosen choice, const GPtrArray *preset, GError **error)
{
    g_autoptr(GPtrArray) strategies = choose_strategies(planning, choice.section, error);
    const char *const baseline =
        strategies ? choose_baseline(planning, choice.section, strategies, error) : NULL;
    if (!baseline)
        return false;
    sl_matrix *const matrix = sl_matrices_add(planning->plan->matrices, choice.workload->name, baseline,
                                              g_ptr_array_ref(strategies));
    const sl_param *param = NULL;
    for (size_t i = 0; (param = sl_param_at(choice.workload, i)); i++) {
        if (i == sl_own_param_count(choice.workload) && choice.workload->input != SL_INPUT_NONE &&
            !add_input_axes(planning, matrix, choice, error))
            return false;
        const sl_entry *const entry = sl_experiment_find(planning->experiment, choice.section, param->name);
        const char *unset =
            preset_value(preset, param->name) ? preset_value(preset, param->name) : param->defaults;
        if (g_str_equal(param->name, "dispatch") && any_lacks_inline_build(planning, strategies))
            unset = "vtable";
        g_autoptr(GPtrArray) texts = entry ? g_ptr_array_ref(entry->values) : sl_names_split(unset);
        if (!add_axis(matrix, param, texts, entry ? entry->origin : "", error))
            return false;
    }
    planning->cells += sl_matrix_group_count(matrix) * strategies->len;
    return planning->cells <= SL_MAX_CELLS ||
           sl_refuse(error, "%sthe experiment has at least %.0f cells, over the limit of 1,000,000",
                     choice.section ? choice.section->origin : "", planning->cells);
}

static bool sets_preset_parameter(const planner *planning, sl_chosen choice)
{
    g_autoptr(GPtrArray) preset = sl_names_split(choice.workload->presets[0].settings);
    for (size_t i = 0; i < sl_own_param_count(choice.workload); i++) {
        const char *const name = choice.workload->params[i].name;
        if (preset_value(preset, name) && sl_experiment_find(planning->experiment, choice.section, name))
            return true;
    }
    return false;
}

/* A matrix for each preset asked for; for every one, unless one of their parameters is set. */
static bool add_matrices(planner *planning, sl_chosen choice, GError **error)
{
    g_autoptr(GPtrArray) known = sl_preset_names(choice.workload);
    const sl_entry *const asked = sl_experiment_find(planning->experiment, choice.section, "preset");
    if (known->len == 0 || (!asked && sets_preset_parameter(planning, choice)))
        return add_matrix(planning, choice, NULL, error);
    g_autoptr(GPtrArray) names =
        asked ? sl_names_choose_all(known, asked->values, "preset", asked->origin, error)
              : g_ptr_array_ref(known);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++) {
        guint index = 0;
        g_ptr_array_find(known, names->pdata[i], &index);
        g_autoptr(GPtrArray) preset = sl_names_split(choice.workload->presets[index].settings);
        if (!add_matrix(planning, choice, preset, error))
            return false;
    }
    return true;
}

/* std::string joins any list that names no other baseline, since the answer is a comparison with it. */
static bool add_program_matrix(const planner *planning, const sl_section *section, GError **error)
{
    const sl_program *const program = sl_plan_add_program(planning->plan, section, error);
    g_autoptr(GPtrArray) strategies = program ? choose_strategies(planning, section, error) : NULL;
    if (!strategies)
        return false;
    const sl_entry *const named = sl_experiment_find(planning->experiment, section, "baseline");
    if (!sl_names_have(strategies, SL_STANDARD_STRING) &&
        (!named || sl_names_have(named->values, SL_STANDARD_STRING)))
        g_ptr_array_insert(strategies, 0, (gpointer)g_intern_static_string(SL_STANDARD_STRING));
    const char *const baseline = choose_baseline(planning, section, strategies, error);
    if (!baseline)
        return false;
    sl_matrix *const matrix =
        sl_matrices_add(planning->plan->matrices, SL_PROGRAM_WORKLOAD, baseline, g_ptr_array_ref(strategies));
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    sl_names_add(names, program->name);
    add_input_axis(matrix, names);
    const sl_param *const allocator = &sl_common_params[SL_ALLOCATOR_PARAM];
    const sl_entry *const entry = sl_experiment_find(planning->experiment, section, allocator->name);
    g_autoptr(GPtrArray) texts = entry ? g_ptr_array_ref(entry->values) : sl_names_split(allocator->defaults);
    return add_axis(matrix, allocator, texts, entry ? entry->origin : "", error);
}

static bool add_program_matrices(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    g_autoptr(GPtrArray) sections = sl_chosen_programs(experiment);
    g_autoptr(sl_experiment) defaults = sections->len ? sl_programs_experiment(error) : NULL;
    for (guint i = 0; i < sections->len; i++)
        if (!defaults ||
            !add_program_matrix(
                &(planner){.plan = plan, .experiment = experiment, .defaults = defaults->general},
                sections->pdata[i], error))
            return false;
    return true;
}

bool sl_plan_matrices(sl_plan *plan, const sl_experiment *experiment, GError **error)
{
    g_autoptr(GArray) chosen = sl_choose_workloads(experiment, plan->catalogue, error);
    g_autoptr(sl_experiment) defaults = chosen ? sl_default_experiment(error) : NULL;
    if (!defaults)
        return false;
    for (guint i = 0; i < experiment->plugins->len; i++)
        if (!sl_strategy_list_add_plugin(plan->strategy_list, experiment->plugins->pdata[i], error))
            return false;
    if (!sl_strategy_list_add_variants(plan->strategy_list, sl_experiment_find(experiment, NULL, "knob"),
                                       error))
        return false;
    planner planning = {plan, experiment, defaults->general, takes_both_kinds(chosen), 0};
    for (guint i = 0; i < chosen->len; i++)
        if (!add_matrices(&planning, g_array_index(chosen, sl_chosen, i), error))
            return false;
    sl_inputs_finish(plan->inputs);
    return add_program_matrices(plan, experiment, error) &&
           check_field_is_used(plan->inputs, experiment, error);
}
