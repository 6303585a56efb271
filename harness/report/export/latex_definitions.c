/* Writes the `latex` format: decides which numbers and tables a paper can cite, and under which names. A cell
 * is one strategy (string implementation) on one workload with one set of parameters, and a group is the
 * cells that differ only in strategy. */
#include <math.h>

#include "analysis/caveats.h"
#include "analysis/partition.h"
#include "analysis/statistics.h"
#include "base/names.h"
#include "report/export/export.h"
#include "report/export/latex.h"
#include "report/model/report.h"

/* Defines a field as a formatted number. An unknown number stays undefined, so citing it is an error. */
static void define_number(FILE *out, const char *field, double value, sl_digits (*format)(double))
{
    if (isfinite(value))
        sl_latex_write_field(out, field, format(value).text);
}

/* Defines FIELD_unrounded, for a paper that does its own rounding. Rounding twice can be wrong: 0.8748
 * becomes 0.875 and then 0.88. */
static void define_unrounded(FILE *out, const char *field, double value)
{
    define_number(out, sl_intern_printf("%s_unrounded", field), value, sl_precise);
}

static void define_ratio(FILE *out, const char *field, double value)
{
    define_number(out, field, value, sl_rounded);
    define_unrounded(out, field, value);
}

/* Defines a fact such as "cpu". If the run used several machines, it lists all their values. */
static void define_machine_fact(FILE *out, const sl_results *results, const char *field)
{
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < hosts->len; i++) {
        const char *const value = sl_machine_property(results, hosts->pdata[i], field);
        if (value)
            sl_names_add(values, value);
    }
    sl_latex_write_field(out, field, values->len ? sl_list_names(values, G_MAXUINT) : NULL);
}

/* Lists the strategies' compilers. Results that do not record those get the compiler of strlab itself. */
static void define_compiler(FILE *out, const sl_manifest *manifest)
{
    g_autoptr(GPtrArray) compilers = g_ptr_array_new();
    for (guint i = 0; i < manifest->strategies->len; i++) {
        const sl_manifest_strategy *const strategy = manifest->strategies->pdata[i];
        if (strategy->records_compiler)
            sl_names_add(compilers, strategy->compiler ? strategy->compiler : "an unknown compiler");
    }
    sl_latex_write_field(out, "compiler",
                         compilers->len ? sl_list_names(compilers, G_MAXUINT) : manifest->build.compiler);
}

static void define_run_facts(FILE *out, const sl_results *results)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    const sl_noise noise = sl_estimate_noise(results);
    sl_latex_begin_fields(out, "run", "");
    define_number(out, "noise_percent", 100 * noise.error, sl_rounded);
    define_number(out, "controls", noise.controls, sl_whole);
    define_number(out, "controls_called_different", noise.called_different, sl_whole);
    define_number(out, "groups", results->groups->len, sl_whole);
    define_number(out, "cells", cells->len, sl_whole);
    define_machine_fact(out, results, "cpu");
    define_machine_fact(out, results, "kernel");
    define_compiler(out, results->manifest);
    sl_latex_end_fields(out);
}

/* Defines how many strings an input (data file) has, and what percentage fit in 15, 23 and 32 bytes. */
static void define_input_lengths(FILE *out, const sl_manifest_input *input)
{
    static const int limits[] = {15, 23, 32};
    for (guint h = 0; h < input->histograms->len; h++) {
        const sl_histogram *const lengths = &g_array_index(input->histograms, sl_histogram, h);
        const double total = sl_histogram_count_within(lengths, INFINITY);
        sl_latex_begin_fields(out, sl_intern_printf("input %s", input->name ? input->name : ""),
                              lengths->counted);
        define_number(out, "count", total, sl_whole);
        for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
            const char *const field = sl_intern_printf("percent_within_%d", limits[i]);
            define_number(out, field, 100 * sl_histogram_count_within(lengths, limits[i]) / total,
                          sl_rounded);
        }
        sl_latex_end_fields(out);
    }
}

/* Defines every field of one strategy on one workload. `shorter` is the group that has the same settings but
 * the next shorter length of string, or NULL. */
static void define_cell(FILE *out, const char *label, const sl_cell *cell, const sl_group *shorter)
{
    sl_latex_begin_fields(out, label, cell->strategy);
    sl_latex_write_field(out, "status", sl_cell_status_names[cell->status]);
    sl_latex_write_field(out, "verdict", sl_verdict_name(cell->verdict));
    sl_latex_write_field(out, "memory_basis", cell->memory_basis);
    for (sl_field field = 0; field < SL_FIELD_COUNT; field++)
        if (isfinite(cell->result[field]))
            sl_latex_write_field(out, sl_fields[field].name,
                                 sl_field_digits(field, cell->result[field]).text);
    for (sl_field field = SL_RATIO; field <= SL_RATIO_HIGH; field++)
        define_unrounded(out, sl_fields[field].name, cell->result[field]);
    const sl_cell *const previous = shorter ? sl_timed_cell(shorter, cell->strategy) : NULL;
    if (previous)
        define_number(out, "over_previous_length",
                      cell->result[SL_NS_PER_OP] / previous->result[SL_NS_PER_OP], sl_rounded);
    const char *name;
    json_t *value;
    json_object_foreach(cell->metrics, name, value) {
        if (json_is_number(value))
            define_number(out, sl_metric_column(name), json_number_value(value), sl_whole_or_rounded);
    }
    sl_latex_end_fields(out);
}

static void define_cells(FILE *out, const GPtrArray *groups)
{
    g_autoptr(GHashTable) shorter = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all_series = sl_partition_by_all_but_length(groups);
    for (guint i = 0; i < all_series->len; i++) {
        const GPtrArray *const series = all_series->pdata[i];
        for (guint j = 1; j < series->len; j++)
            g_hash_table_insert(shorter, series->pdata[j], series->pdata[j - 1]);
    }
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        g_autofree char *label = sl_group_label(group);
        for (guint j = 0; j < group->cells->len; j++)
            define_cell(out, label, group->cells->pdata[j], g_hash_table_lookup(shorter, group));
    }
}

static char *baseline_key(const sl_group *group)
{
    return g_strdup(group->baseline);
}

static void define_cells_and_tables(FILE *out, const sl_results *results, sl_view view)
{
    define_cells(out, results->groups);
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(results->groups);
    for (guint i = 0; i < workloads->len; i++) {
        const GPtrArray *const groups = workloads->pdata[i];
        g_autoptr(GPtrArray) sets = sl_partition_into_tables(groups, view);
        sl_latex_begin_tables(out, "table", ((const sl_group *)groups->pdata[0])->workload);
        for (guint j = 0; j < sets->len; j++) {
            g_autoptr(sl_table) table = sl_tabulate_cells(results, sets->pdata[j], view);
            sl_latex_write_table(out, table);
        }
        sl_latex_end_tables(out, sl_explain_columns(groups, view));
    }
}

static void define_averages(FILE *out, const sl_summary *summary)
{
    g_autofree char *settings = sl_format_common_settings(summary->first);
    for (guint i = 0; i < summary->scores->len; i++) {
        const sl_score *const score = &g_array_index(summary->scores, sl_score, i);
        const char *const key =
            sl_intern_printf("summary %s%s against %s", score->row, settings, summary->first->baseline);
        g_autofree char *worst_group = score->worst_group ? sl_group_label(score->worst_group) : NULL;
        sl_latex_begin_fields(out, key, score->strategy);
        for (size_t measure = 0; measure < SL_MEASURE_COUNT; measure++) {
            define_ratio(out, sl_measures[measure].mean, score->mean[measure]);
            define_ratio(out, sl_measures[measure].worst, score->worst[measure]);
            if (sl_measures[measure].zeros)
                define_number(out, sl_measures[measure].zeros, score->zeros[measure], sl_whole);
        }
        define_ratio(out, "time_low", score->time_low);
        define_ratio(out, "time_high", score->time_high);
        sl_latex_write_field(out, "worst_group", worst_group);
        define_number(out, "groups", score->groups, sl_whole);
        define_number(out, "groups_without_time", score->lacking, sl_whole);
        sl_latex_end_fields(out);
    }
}

static void define_summaries(FILE *out, const sl_results *results, sl_view view)
{
    g_autoptr(GPtrArray) summaries = sl_compute_summaries(results);
    for (guint i = 0; i < summaries->len; i++)
        define_averages(out, summaries->pdata[i]);
    g_autoptr(GPtrArray) baselines = sl_partition(results->groups, baseline_key);
    for (guint i = 0; i < baselines->len; i++) {
        const GPtrArray *const groups = baselines->pdata[i];
        const char *const baseline = ((const sl_group *)groups->pdata[0])->baseline;
        sl_latex_begin_tables(out, "summary", baseline);
        for (guint j = 0; j < summaries->len; j++) {
            const sl_summary *const summary = summaries->pdata[j];
            if (summary->first->baseline != baseline)
                continue;
            g_autoptr(sl_table) table = sl_tabulate_summary(results, summary, view);
            sl_latex_write_table(out, table);
        }
        sl_latex_end_tables(out, sl_explain_columns(groups, view));
    }
}

void sl_export_latex(FILE *out, const sl_results *results, sl_view view)
{
    fputs(sl_latex_macros, out);
    if (view.pivot)
        fputs(sl_latex_pivot_macros, out);
    define_run_facts(out, results);
    for (guint i = 0; i < results->manifest->inputs->len; i++)
        define_input_lengths(out, results->manifest->inputs->pdata[i]);
    (view.summary ? define_summaries : define_cells_and_tables)(out, results, view);
}
