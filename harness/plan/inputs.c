/* Decides what each workload (benchmark) reads: the user's files, or generated input. The inputs become the
 * values (the axis) of the parameter `input`. A field is one column of a CSV file, or one member of JSON
 * Lines. */
#include "base/error.h"
#include "base/names.h"
#include "base/params.h"
#include "plan/planner.h"

/* Loads each field of each input file of a workload, and returns the inputs' names. When some workloads read
 * text and others read traces (logs of string operations), a file that is given for all workloads goes only
 * to those that can read it. */
static GPtrArray *load_input_files(const sl_planner *planner, sl_chosen_workload chosen, GError **error)
{
    const sl_entry *const files = sl_experiment_find_setting(planner->experiment, chosen.section, "input");
    const bool detects_kind =
        files != sl_section_find(chosen.section, "input") && planner->takes_text_and_traces;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const sl_entry *const fields = sl_experiment_find_setting(planner->experiment, chosen.section, "field");
    const guint field_count = fields ? fields->values->len : 1;
    for (guint i = 0; files && i < files->values->len * field_count; i++) {
        const sl_input_kind kind = detects_kind ? SL_INPUT_NONE : chosen.workload->input;
        const sl_input *const input =
            sl_inputs_load_field(planner->plan->inputs, files->values->pdata[i / field_count],
                                 fields ? fields->values->pdata[i % field_count] : NULL, kind, error);
        if (!input) {
            g_prefix_error(error, "%s", files->origin);
            return NULL;
        }
        if (input->kind == chosen.workload->input)
            sl_names_add(names, input->name);
    }
    return g_steal_pointer(&names);
}

/* Adds the generated input. Generated text also gets the parameter `text`, such as text=words,urls. */
static bool add_generated_input(sl_inputs *inputs, sl_matrix *matrix, sl_input_kind kind,
                                const sl_entry *shapes, GError **error)
{
    const sl_input *const generated = sl_inputs_load(inputs, NULL, kind, error);
    if (!generated)
        return false;
    sl_matrix_add_text_axis(matrix, "input", &generated->name, 1);
    if (kind != SL_INPUT_TEXT)
        return true;
    if (!sl_add_param_axis(matrix, &sl_text_param, shapes, sl_text_param.defaults, error))
        return false;
    const GArray *const axis = matrix->axes->pdata[matrix->axes->len - 1];
    for (guint i = 0; i < axis->len; i++)
        if (!sl_inputs_generate_text(inputs, &g_array_index(axis, sl_setting, i), error))
            return false;
    return true;
}

static bool refuse_unused_field(const sl_entry *field, GError **error)
{
    return sl_refuse(error, "%sthe field '%s' needs an input to take it from, and a workload that reads text",
                     field->origin, (const char *)field->values->pdata[0]);
}

bool sl_check_field_is_used(const sl_planner *planner, GError **error)
{
    const GPtrArray *const loaded = planner->plan->inputs->loaded;
    for (guint i = 0; i < loaded->len; i++)
        if (((const sl_input *)loaded->pdata[i])->field)
            return true;
    const sl_entry *const field = sl_experiment_find_setting(planner->experiment, NULL, "field");
    /* A field from the experiment file may go unused when the command line chooses other workloads. */
    return !field || (*field->origin && sl_section_find(planner->experiment->overrides, "workloads")) ||
           refuse_unused_field(field, error);
}

bool sl_add_workload_inputs(const sl_planner *planner, sl_matrix *matrix, sl_chosen_workload chosen,
                            GError **error)
{
    const sl_input_kind kind = chosen.workload->input;
    const sl_entry *const shapes =
        kind == SL_INPUT_TEXT
            ? sl_experiment_find_setting(planner->experiment, chosen.section, sl_text_param.name)
            : NULL;
    g_autoptr(GPtrArray) files = load_input_files(planner, chosen, error);
    if (!files)
        return false;
    const sl_entry *const field = sl_section_find(chosen.section, "field");
    if (files->len == 0)
        return field ? refuse_unused_field(field, error)
                     : add_generated_input(planner->plan->inputs, matrix, kind, shapes, error);
    sl_matrix_add_text_axis(matrix, "input", (const char *const *)files->pdata, files->len);
    return !shapes ||
           sl_refuse(error,
                     "%s'text' shapes generated text, but %s has the input '%s'; leave one of them out",
                     shapes->origin, chosen.workload->name, (const char *)files->pdata[0]);
}
