/* The `latex` format: which figures and tables it defines, under which keys. */
#include <math.h>

#include "analysis/caveats.h"
#include "analysis/lengths.h"
#include "analysis/partition.h"
#include "analysis/statistics.h"
#include "base/names.h"
#include "report/export/latex.h"
#include "report/export/writers.h"
#include "report/text/tabulate.h"
#include "report/text/wording.h"

/* An unknown figure is left undefined, so that citing it is an error. */
static void define_number(FILE *out, const char *field, double value, sl_digits (*format)(double))
{
    if (isfinite(value))
        sl_latex_figure(out, field, format(value).text);
}

/* Papers often want two decimals, and rounding 0.8748 by way of 0.875 would give 0.88. */
static void define_unrounded(FILE *out, const char *field, double value)
{
    g_autofree char *name = g_strconcat(field, "_unrounded", NULL);
    define_number(out, name, value, sl_precise);
}

static void define_ratio(FILE *out, const char *field, double value)
{
    define_number(out, field, value, sl_rounded);
    define_unrounded(out, field, value);
}

static void define_text(FILE *out, const char *field, const char *text)
{
    if (text)
        sl_latex_figure(out, field, text);
}

/* Names every host's value, since one of them alone would misdescribe the run. */
static void define_machine(FILE *out, const sl_results *results, const char *field)
{
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < hosts->len; i++) {
        const json_t *const machine = json_object_get(results->machines, hosts->pdata[i]);
        const char *const value = json_string_value(json_object_get(machine, field));
        if (value)
            sl_names_add(values, value);
    }
    g_autofree char *list = sl_list_names(values, G_MAXUINT);
    define_text(out, field, values->len ? list : NULL);
}

/* Older manifests name only the compiler of strlab itself. */
static void define_compiler(FILE *out, const json_t *manifest)
{
    g_autoptr(GPtrArray) compilers = g_ptr_array_new();
    const char *name;
    json_t *strategy;
    json_object_foreach(json_object_get(manifest, "strategies"), name, strategy) {
        const json_t *const own = json_object_get(strategy, "compiler");
        const char *const compiler = json_string_value(own);
        if (own)
            sl_names_add(compilers, compiler ? compiler : "an unknown compiler");
    }
    g_autofree char *list = sl_list_names(compilers, G_MAXUINT);
    define_text(out, "compiler",
                *list ? list
                      : json_string_value(json_object_get(json_object_get(manifest, "build"), "compiler")));
}

static void define_run(FILE *out, const sl_results *results)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    const sl_noise noise = sl_measure_noise(results);
    sl_latex_begin_figures(out, "run", "");
    define_number(out, "noise_percent", 100 * noise.error, sl_rounded);
    define_number(out, "controls", noise.controls, sl_whole);
    define_number(out, "controls_called_different", noise.called_different, sl_whole);
    define_number(out, "groups", results->groups->len, sl_whole);
    define_number(out, "cells", cells->len, sl_whole);
    define_machine(out, results, "cpu");
    define_machine(out, results, "kernel");
    define_compiler(out, results->manifest);
    sl_latex_end(out);
}

static void define_input(FILE *out, const json_t *input)
{
    static const int limits[] = {15, 23, 32};
    g_autofree char *key = g_strconcat("input ", json_string_value(json_object_get(input, "name")), NULL);
    const char *unit;
    json_t *bins;
    json_object_foreach(json_object_get(input, "lengths"), unit, bins) {
        const double total = sl_count_within(bins, INFINITY);
        sl_latex_begin_figures(out, key, unit);
        define_number(out, "count", total, sl_whole);
        for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
            g_autofree char *field = g_strdup_printf("percent_within_%d", limits[i]);
            define_number(out, field, 100 * sl_count_within(bins, limits[i]) / total, sl_rounded);
        }
        sl_latex_end(out);
    }
}

static void define_context(FILE *out, const sl_results *results)
{
    sl_latex_macros(out);
    define_run(out, results);
    const json_t *const inputs = json_object_get(results->manifest, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        define_input(out, json_array_get(inputs, i));
}

static void define_cell(FILE *out, const char *label, const sl_cell *cell, const sl_group *shorter)
{
    sl_latex_begin_figures(out, label, cell->strategy);
    define_text(out, "status", sl_cell_status_names[cell->status]);
    define_text(out, "verdict", sl_verdict_name(cell->verdict));
    define_text(out, "memory_basis", cell->memory_basis);
    for (sl_field field = 0; field < SL_FIELD_COUNT; field++)
        if (isfinite(cell->figure[field]))
            sl_latex_figure(out, sl_fields[field].name, sl_field_digits(field, cell->figure[field]).text);
    for (sl_field field = SL_RATIO; field <= SL_RATIO_HIGH; field++)
        define_unrounded(out, sl_fields[field].name, cell->figure[field]);
    const sl_cell *const previous = shorter ? sl_timed_cell(shorter, cell->strategy) : NULL;
    if (previous)
        define_number(out, "over_previous_length",
                      cell->figure[SL_NS_PER_OP] / previous->figure[SL_NS_PER_OP], sl_rounded);
    const char *name;
    json_t *value;
    json_object_foreach(cell->metrics, name, value) {
        if (json_is_number(value))
            define_number(out, sl_metric_column(name), json_number_value(value), sl_amount);
    }
    sl_latex_end(out);
}

static void define_cells(FILE *out, const GPtrArray *groups)
{
    g_autoptr(GHashTable) shorter = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all_series = sl_length_series(groups);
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

static void end_tables(FILE *out, const GPtrArray *groups, sl_view view)
{
    g_autofree char *legend = sl_tables_legend(groups, view);
    sl_latex_legend(out, legend);
    sl_latex_end(out);
}

static char *baseline_of(const sl_group *group)
{
    return g_strdup(group->baseline);
}

static void write_cells(FILE *out, const sl_results *results, sl_view view)
{
    define_cells(out, results->groups);
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    g_autoptr(GPtrArray) workloads = sl_by_workload(results->groups);
    for (guint i = 0; i < workloads->len; i++) {
        const GPtrArray *const groups = workloads->pdata[i];
        g_autoptr(GPtrArray) scenarios = sl_scenarios(groups);
        sl_latex_begin_tables(out, "table", ((const sl_group *)groups->pdata[0])->workload);
        for (guint j = 0; j < scenarios->len; j++) {
            g_autoptr(sl_table) table = sl_tabulate_cells(scenarios->pdata[j], hosts->len > 1, view.columns);
            sl_latex_table(out, table);
        }
        end_tables(out, groups, view);
    }
}

static void define_scores(FILE *out, const sl_summary *summary)
{
    g_autofree char *settings = sl_unusual_settings(summary->first);
    for (guint i = 0; i < summary->scores->len; i++) {
        const sl_score *const score = &g_array_index(summary->scores, sl_score, i);
        g_autofree char *key =
            g_strdup_printf("summary %s%s against %s", score->row, settings, summary->first->baseline);
        g_autofree char *worst_group = score->worst_group ? sl_group_label(score->worst_group) : NULL;
        sl_latex_begin_figures(out, key, score->strategy);
        for (size_t measure = 0; measure < SL_MEASURE_COUNT; measure++) {
            define_ratio(out, sl_measures[measure].mean, score->mean[measure]);
            define_ratio(out, sl_measures[measure].worst, score->worst[measure]);
            if (sl_measures[measure].zeros)
                define_number(out, sl_measures[measure].zeros, score->zeros[measure], sl_whole);
        }
        define_ratio(out, "time_low", score->time_low);
        define_ratio(out, "time_high", score->time_high);
        define_text(out, "worst_group", worst_group);
        define_number(out, "groups", score->groups, sl_whole);
        sl_latex_end(out);
    }
}

static void write_summaries(FILE *out, const sl_results *results, sl_view view)
{
    g_autoptr(GPtrArray) summaries = sl_summaries(results);
    for (guint i = 0; i < summaries->len; i++)
        define_scores(out, summaries->pdata[i]);
    g_autoptr(GPtrArray) baselines = sl_partition(results->groups, baseline_of);
    for (guint i = 0; i < baselines->len; i++) {
        const GPtrArray *const groups = baselines->pdata[i];
        const char *const baseline = ((const sl_group *)groups->pdata[0])->baseline;
        sl_latex_begin_tables(out, "summary", baseline);
        for (guint j = 0; j < summaries->len; j++) {
            const sl_summary *const summary = summaries->pdata[j];
            if (summary->first->baseline != baseline)
                continue;
            g_autoptr(sl_table) table = sl_tabulate_summary(summary, view.columns);
            sl_latex_table(out, table);
        }
        end_tables(out, groups, view);
    }
}

void sl_write_latex(FILE *out, const sl_results *results, sl_view view)
{
    define_context(out, results);
    (view.summary ? write_summaries : write_cells)(out, results, view);
}
