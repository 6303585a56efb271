/* Words the titles, headings and notes of the tables that have a column for each strategy (string
 * implementation). A group is one workload with one set of parameters, and a field is a kind of result, such
 * as `ratio`. A variant is a strategy compiled with chosen values of its knobs (compile-time options). */
#include <string.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/pivot.h"
#include "report/model/wording.h"

/* Counts the groups in which a parameter differs from that of the group before. */
static int count_changes(const GPtrArray *groups, const char *param)
{
    int changes = 0;
    for (guint i = 1; i < groups->len; i++)
        changes += sl_group_param(groups->pdata[i], param) != sl_group_param(groups->pdata[i - 1], param);
    return changes;
}

static int compare_by_changes(gconstpointer a, gconstpointer b, gpointer groups)
{
    return count_changes(groups, *(const char *const *)a) - count_changes(groups, *(const char *const *)b);
}

/* Lists the parameters that have something other than their default value in any of the groups. */
static GPtrArray *list_notable_params(const GPtrArray *groups)
{
    GPtrArray *const names = g_ptr_array_new();
    for (guint i = 0; i < groups->len; i++) {
        const GArray *const params = ((const sl_group *)groups->pdata[i])->params;
        for (guint p = 0; p < params->len; p++)
            if (!sl_setting_is_default(groups->pdata[i], &g_array_index(params, sl_setting, p)))
                sl_names_add(names, g_array_index(params, sl_setting, p).name);
    }
    return names;
}

GPtrArray *sl_list_varying_params(const GPtrArray *groups)
{
    GPtrArray *const names = list_notable_params(groups);
    for (guint i = names->len; i-- > 0;)
        if (count_changes(groups, names->pdata[i]) == 0)
            g_ptr_array_remove_index(names, i);
    g_ptr_array_sort_with_data(names, compare_by_changes, (gpointer)groups);
    return names;
}

const char *sl_format_shared_settings(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) names = list_notable_params(groups);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        const char *const name = names->pdata[i];
        if (count_changes(groups, name) == 0)
            g_string_append_printf(text, " %s=%s", name, sl_group_param(groups->pdata[0], name));
    }
    return g_intern_string(text->str);
}

void sl_add_param_column(sl_table *table, const sl_results *results, const char *workload, const char *param)
{
    const sl_manifest_param found =
        workload ? *sl_manifest_find_param(results->manifest, workload, param) : (sl_manifest_param){0};
    const bool has_unit = found.unit && *found.unit && !g_str_equal(found.unit, param);
    sl_table_add_label_column(table, has_unit ? sl_intern_printf("%s (%s)", param, found.unit) : param,
                              found.is_numeric);
}

/* Leaves the knobs' names out of a variant's name, so that "hybrid:A=1:B=2" becomes "hybrid:1:2". Sets
 * `*knobs` to the names that were left out. Any other strategy keeps its name. */
static const char *shorten_variant(const sl_cell *cell, const char **knobs)
{
    g_auto(GStrv) parts = g_strsplit(cell->strategy, ":", -1);
    g_autoptr(GString) name = g_string_new(NULL), left_out = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        g_autofree char *knob = g_strndup(*part, strcspn(*part, "="));
        const bool sets_knob = strchr(*part, '=') && json_object_get(cell->knobs, knob);
        g_string_append_printf(name, "%s%s", part == parts ? "" : ":",
                               *part + (sets_knob ? strlen(knob) + 1 : 0));
        g_string_append_printf(left_out, "%s:", sets_knob ? knob : "");
    }
    *knobs = g_intern_string(left_out->str);
    return g_intern_string(name->str);
}

/* Returns whether the short names of a strategy's variants tell them apart, and can be read in one way only:
 * all of them must set the same knobs. `cells` has one cell for each column. */
static bool can_shorten_family(const GPtrArray *cells, const char *family)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new(), knob_lists = g_ptr_array_new();
    guint variants = 0;
    for (guint i = 0; family && i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        const char *knobs;
        if (cell->family != family)
            continue;
        sl_names_add(names, shorten_variant(cell, &knobs));
        sl_names_add(knob_lists, knobs);
        variants++;
    }
    return knob_lists->len == 1 && names->len == variants;
}

/* Returns any one cell of each strategy, in the order of `strategies`. */
static GPtrArray *find_example_cells(const GPtrArray *groups, const GPtrArray *strategies)
{
    GPtrArray *const cells = g_ptr_array_new();
    for (guint s = 0; s < strategies->len; s++) {
        const sl_cell *cell = NULL;
        for (guint g = 0; !cell && g < groups->len; g++)
            cell = sl_shown_cell(groups->pdata[g], strategies->pdata[s]);
        g_ptr_array_add(cells, (gpointer)cell);
    }
    return cells;
}

/* Lists the strategies that are models of another runtime. The baseline counts even if it has no column. */
static GPtrArray *list_models(const GPtrArray *groups, const GPtrArray *strategies)
{
    GPtrArray *const models = g_ptr_array_new();
    for (guint s = 0; s < strategies->len; s++)
        if (sl_strategy_memory_is_modelled(groups, strategies->pdata[s]))
            sl_names_add(models, strategies->pdata[s]);
    for (guint g = 0; g < groups->len; g++) {
        const sl_group *const group = groups->pdata[g];
        const sl_cell *const baseline = sl_group_cell(group, group->baseline);
        if (baseline && sl_cell_memory_is_modelled(baseline))
            sl_names_add(models, group->baseline);
    }
    return models;
}

void sl_add_strategy_columns(sl_table *table, const GPtrArray *groups, const GPtrArray *strategies)
{
    g_autoptr(GPtrArray) cells = find_example_cells(groups, strategies);
    g_autoptr(GPtrArray) models = list_models(groups, strategies), explained = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        const char *heading = cell->strategy, *knobs;
        if (can_shorten_family(cells, cell->family))
            heading = shorten_variant(cell, &knobs);
        if (heading != cell->strategy && !sl_names_have(explained, cell->family)) {
            sl_names_add(explained, cell->family);
            sl_table_add_to_key(
                table, sl_intern_printf("A heading such as %s stands for %s.", heading, cell->strategy));
        }
        const char *const mark = sl_names_have(models, cell->strategy) ? SL_MODELLED_MARK : "";
        sl_table_add_columns(table, sl_intern_printf("%s%s", heading, mark), NULL);
    }
    if (models->len > 0)
        sl_table_add_to_key(
            table, sl_intern_printf(
                       "The mark " SL_MODELLED_MARK " means that %s %s: times are the model's own, and "
                       "memory is computed by the rules of the runtime that it imitates.",
                       sl_list_names(models, G_MAXUINT), models->len == 1 ? "is a model" : "are models"));
}

typedef struct field_words {
    const char *field, *description;
    const char *before_baseline; /* the words that lead to the baseline's name; NULL if it plays no part */
    const char *explanation;     /* a sentence for the key, or NULL */
} field_words;

#define MEAN_EXPLANATION \
    "Means are geometric. Each set of parameters weighs the same in its row, and each row in overall."
#define WORST_EXPLANATION "The worst is the highest ratio for any set of parameters."

/* A field that is not listed here is called by its name, as is a metric that a workload reports. */
static const field_words known_fields[] = {
    {"paired_ns_per_op", "time per op", ", paired with",
     "A paired time is the baseline's median time multiplied by the strategy's ratio to it."},
    {"ns_per_op", .description = "median time per op"},
    {"cpu_ns_per_op", .description = "CPU time per op"},
    {"ratio", "time", .before_baseline = " relative to"},
    {"verdict", "time", " compared with", "A verdict holds for the whole 95% interval, with a margin of 2%."},
    {"allocs_per_op", .description = "allocations per op"},
    {"bytes_per_op", .description = "bytes allocated per op"},
    {"requested_bytes_per_op", .description = "bytes requested per op"},
    {"copied_bytes_per_op", .description = "bytes copied per op"},
    {"atomics_per_op", .description = "atomics per op"},
    {"instructions_per_op", .description = "instructions per op"},
    {"cycles_per_op", .description = "cycles per op"},
    {"handle_bytes", .description = "size of a handle in bytes"},
    {"peak_heap_bytes", .description = "peak heap in bytes"},
    {"peak_live_bytes", .description = "peak live heap in bytes"},
    {"compared_peak_bytes", "compared peak in bytes", .explanation = SL_LIVE_BYTES_NOTE},
    {"retained_bytes", .description = "retained heap in bytes"},
    {"rss_growth_bytes", .description = "growth of the resident set in bytes"},
    {"call_p50_ns", .description = "median time of a call in ns"},
    {"call_p99_ns", .description = "p99 time of a call in ns"},
    {"call_p999_ns", .description = "p99.9 time of a call in ns"},
    {"call_max_ns", .description = "longest time of a call in ns"},
};

/* These are listed apart, because a workload may report a metric named "time" or "peak". */
static const field_words summary_fields[] = {
    {"time", "mean time", " relative to", MEAN_EXPLANATION},
    {"peak", "mean peak heap", " relative to", MEAN_EXPLANATION},
    {"retained", "mean retained heap", " relative to", MEAN_EXPLANATION},
    {"over_best", "mean time relative to the fastest in the row", NULL, MEAN_EXPLANATION},
    {"worst", "worst time", " relative to", WORST_EXPLANATION},
    {"worst_peak", "worst peak heap", " relative to", WORST_EXPLANATION},
    {"worst_retained", "worst retained heap", " relative to", WORST_EXPLANATION},
    {"worst_over_best", "mean time relative to the fastest in the row, at its worst in overall", NULL,
     MEAN_EXPLANATION},
};

const char *sl_name_bound(const char *bound, const char *field)
{
    const char *const suffix = g_str_has_prefix(bound, field) ? bound + strlen(field) : "";
    return g_str_equal(suffix, "_low") || g_str_equal(suffix, "_high") ? suffix + 1 : NULL;
}

/* Returns the words for a field. For an end of an interval, such as ratio_low, it returns the words for
 * `ratio` and sets `*bound` to "low". */
static field_words find_words(const char *field, bool of_summary, const char **bound)
{
    const field_words *const list = of_summary ? summary_fields : known_fields;
    const size_t count = of_summary ? G_N_ELEMENTS(summary_fields) : G_N_ELEMENTS(known_fields);
    const bool is_metric = !of_summary && sl_column_field(field) == SL_FIELD_COUNT;
    for (size_t i = 0; i < count; i++) {
        *bound = is_metric ? NULL : sl_name_bound(field, list[i].field);
        if (*bound || g_str_equal(field, list[i].field))
            return list[i];
    }
    return (field_words){field, .description = field};
}

const char *sl_describe_field(const char *field, bool of_summary, const char *time_unit, const char *baseline)
{
    const char *bound;
    const field_words words = find_words(field, of_summary, &bound);
    g_autoptr(GString) text = g_string_new(words.description);
    if (time_unit)
        g_string_append_printf(text, " in %s", time_unit);
    if (words.before_baseline)
        g_string_append_printf(text, "%s %s", words.before_baseline, baseline);
    if (bound)
        g_string_append_printf(text, " (%s)", bound);
    return g_intern_string(text->str);
}

void sl_explain_fields(sl_table *table, const sl_results *results, const char *workload,
                       const GPtrArray *fields)
{
    const char *const operation =
        workload ? sl_manifest_find_workload(results->manifest, workload)->operation : NULL;
    for (guint i = 0; i < fields->len; i++) {
        const char *bound;
        const field_words words = find_words(fields->pdata[i], !workload, &bound);
        if (operation && *operation && g_str_has_suffix(words.field, "_per_op"))
            sl_table_add_to_key(table, sl_intern_printf("One op: %s%s", operation,
                                                        g_str_has_suffix(operation, ".") ? "" : "."));
        if (words.explanation)
            sl_table_add_to_key(table, words.explanation);
        if (!workload && strstr(words.field, "peak") &&
            sl_any_cell(results->groups, sl_is_compared_on_live_bytes))
            sl_table_add_to_key(table, SL_LIVE_BYTES_NOTE);
        if (bound)
            sl_table_add_to_key(table, "Low and high are the ends of the 95% interval.");
    }
}
