/* Puts the work that was measured into ordinary words, using those that each workload gave for itself and its
 * parameters. A group is one workload with one set of parameters. */
#include "report/model/work.h"

#include <math.h>

#include "analysis/partition.h"
#include "base/params.h"
#include "report/model/wording.h"

const char *sl_describe_activity(const sl_results *results, const char *workload)
{
    const char *const activity = sl_manifest_find_workload(results->manifest, workload)->activity;
    return activity ? activity : workload;
}

/* Returns "1,000" for 1000, "0 to 64" for 0..64, and any other value as it is. */
static const char *describe_value(const char *value)
{
    g_auto(GStrv) ends = g_strsplit(value, "..", 2);
    const double low = sl_value_as_number(ends[0]);
    if (isnan(low))
        return value;
    return ends[1]
               ? sl_intern_printf("%s to %s", sl_whole(low).text, sl_whole(sl_value_as_number(ends[1])).text)
               : g_intern_string(sl_whole(low).text);
}

const char *sl_explain_setting(const sl_results *results, const char *workload, const sl_setting *setting)
{
    const json_t *const own = sl_manifest_find_workload(results->manifest, workload)->meanings;
    g_autofree char *with_value = g_strjoin("=", setting->name, setting->value, NULL);
    const char *const candidates[] = {
        sl_json_member_text(own, with_value), sl_json_member_text(own, setting->name),
        sl_shared_param_meaning(with_value), sl_shared_param_meaning(setting->name)};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        if (!candidates[i])
            continue;
        g_autoptr(GString) words = g_string_new(candidates[i]);
        g_string_replace(words, "{}", describe_value(setting->value), 1);
        return g_intern_string(words->str);
    }
    return NULL;
}

static const char *describe_settings(const sl_results *results, const sl_group *group, const GArray *settings)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < settings->len; i++) {
        const sl_setting *const setting = &g_array_index(settings, sl_setting, i);
        const char *const words = sl_explain_setting(results, group->workload, setting);
        g_string_append_printf(text, "%s%s", i ? ", " : "",
                               words ? words : sl_intern_printf("%s=%s", setting->name, setting->value));
    }
    if (json_object_size(results->machines) > 1)
        g_string_append_printf(text, "%son %s", text->len ? ", " : "", group->host);
    return g_intern_string(text->str);
}

const char *sl_describe_row_settings(const sl_results *results, const sl_map_row *row)
{
    return describe_settings(results, row->groups->pdata[0], row->settings);
}

static const char *describe_input(const sl_group *group)
{
    if (sl_group_has_own_input(group))
        return sl_group_input(group);
    const char *const shape = sl_group_param(group, "text");
    return sl_intern_printf("generated %s", shape && !g_str_equal(shape, "words") ? shape : "data");
}

const char *sl_describe_group_place(const sl_group *group)
{
    if (!sl_group_has_length(group))
        return sl_group_input(group) ? describe_input(group) : "";
    const double length = sl_group_length(group);
    return sl_intern_printf("%s%s byte%s", isnan(length) ? "a mix of " : "",
                            describe_value(sl_group_param(group, "length")), sl_plural(length));
}

const char *sl_describe_place(const GPtrArray *groups)
{
    const sl_group *const first = groups->pdata[0], *const last = groups->pdata[groups->len - 1];
    return first == last ? sl_describe_group_place(first)
                         : sl_intern_printf("%s to %s", sl_whole(sl_group_length(first)).text,
                                            sl_describe_group_place(last));
}

const char *sl_describe_work(const sl_results *results, const sl_group *group)
{
    g_autoptr(GPtrArray) of_workload = sl_groups_of_workload(results->groups, group->workload);
    g_autoptr(GArray) settings = sl_list_row_settings(group, of_workload);
    const char *const activity = sl_describe_activity(results, group->workload);
    const char *const words = describe_settings(results, group, settings);
    return *words ? sl_intern_printf("%s (%s)", activity, words) : activity;
}

const char *sl_describe_case(const sl_results *results, const sl_group *group)
{
    g_autoptr(GPtrArray) of_workload = sl_groups_of_workload(results->groups, group->workload);
    bool has_several_inputs = false;
    for (guint i = 0; i < of_workload->len; i++)
        has_several_inputs |= sl_group_input(of_workload->pdata[i]) != sl_group_input(group);
    if (!sl_group_has_length(group) && !has_several_inputs)
        return sl_describe_work(results, group);
    return sl_intern_printf("%s %s %s", sl_describe_work(results, group),
                            sl_group_has_length(group) ? "at" : "on", sl_describe_group_place(group));
}

const char *sl_strategy_in_sentence(const char *strategy)
{
    return g_str_equal(strategy, SL_STANDARD_STRING) ? "std::string" : strategy;
}
