/* The figures that span a whole scenario or input: Pareto fronts and length histograms. */
#include <math.h>
#include <string.h>

#include "analysis/partition.h"
#include "analysis/ranking.h"
#include "report/figure/kinds.h"
#include "report/text/answer.h"
#include "report/text/wording.h"

/* What the scenario's label adds to the name of its workload, as "-KEY=VALUE...". */
static char *name_suffix(const char *label, const char *workload)
{
    g_auto(GStrv) words = g_strsplit_set(label + strlen(workload), " ,()", -1);
    GString *const suffix = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (**word)
            g_string_append_printf(suffix, "-%s", *word);
    return g_string_free(suffix, FALSE);
}

static void add_pareto_front(sl_gallery *gallery, const GPtrArray *groups, bool name_host)
{
    g_autoptr(GArray) standings = sl_rank_shared(groups);
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    for (guint s = strategies->len; s-- > 0;) {
        const sl_standing *const standing = sl_standing_of(standings, strategies->pdata[s]);
        if (!standing || isnan(standing->peak_heap_bytes))
            g_ptr_array_remove_index(strategies, s);
    }
    if (strategies->len == 0)
        return;

    const sl_group *const first = groups->pdata[0];
    g_autofree char *label = sl_scenario_label(first, name_host),
                    *suffix = name_suffix(label, first->workload);
    g_autofree char *name = g_strconcat(first->workload, "-pareto", suffix, NULL);
    g_autofree char *title = g_strconcat(label, ": time against peak heap", NULL),
                    *subtitle = sl_describe_weights(groups);
    sl_figure *const figure = sl_gallery_add(gallery, SL_FIGURE_PARETO, name, title, subtitle);
    figure->workload = first->workload;
    sl_script_set_text(figure->variables, "key", "markers");
    sl_figure_set_strategies(figure, gallery->results, strategies, groups);
    g_string_append(figure->data, "# strategy geomean_paired_ns_per_op geomean_peak_heap_bytes on_front\n");
    for (guint i = 0; i < standings->len; i++) {
        const sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        guint index;
        if (!g_ptr_array_find(strategies, standing->strategy, &index))
            continue;
        const double row[] = {index + 1, standing->ns_per_op, standing->peak_heap_bytes,
                              standing->on_pareto_front};
        sl_figure_add_row(figure, row, G_N_ELEMENTS(row));
        sl_figure_name_row(figure, standing->strategy);
    }
}

void sl_add_pareto_fronts(sl_gallery *gallery, const GPtrArray *workload_groups)
{
    g_autoptr(GPtrArray) hosts = sl_hosts_of(gallery->results->groups);
    g_autoptr(GPtrArray) scenarios = sl_scenarios(workload_groups);
    for (guint i = 0; i < scenarios->len; i++)
        add_pareto_front(gallery, scenarios->pdata[i], hosts->len > 1);
}

enum { BIN_SHORTEST, BIN_LONGEST, BIN_COUNT, BIN_COLUMNS };

static double bin_value(const json_t *bins, size_t bin, size_t column)
{
    return json_number_value(json_array_get(json_array_get(bins, bin), column));
}

static void add_histogram(sl_gallery *gallery, const char *input, const char *things, const json_t *bins)
{
    double total = 0;
    for (size_t bin = 0; bin < json_array_size(bins); bin++)
        total += bin_value(bins, bin, BIN_COUNT);
    if (total <= 0)
        return;

    g_autofree char *name = g_strdup_printf("lengths-%s-input=%s", things, input);
    g_autofree char *title = g_strdup_printf("lengths of %s %s", sl_whole(total).text, things);
    g_autofree char *subtitle = g_strconcat("input=", input, NULL);
    sl_figure *const figure = sl_gallery_add(gallery, SL_FIGURE_HISTOGRAM, name, title, subtitle);
    sl_script_set_text(figure->variables, "key", "none");
    g_string_append(figure->data, "# shortest longest count\n");
    for (size_t bin = 0; bin < json_array_size(bins); bin++) {
        const double row[BIN_COLUMNS] = {bin_value(bins, bin, BIN_SHORTEST),
                                         bin_value(bins, bin, BIN_LONGEST), bin_value(bins, bin, BIN_COUNT)};
        if (row[BIN_COUNT] > 0)
            sl_figure_add_row(figure, row, BIN_COLUMNS);
    }
}

static bool input_is_used(const sl_results *results, const char *input)
{
    for (guint g = 0; g < results->groups->len; g++)
        if (g_strcmp0(sl_group_input(results->groups->pdata[g]), input) == 0)
            return true;
    return false;
}

void sl_add_histograms(sl_gallery *gallery)
{
    const json_t *const inputs = json_object_get(gallery->results->manifest, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        const char *const name = json_string_value(json_object_get(json_array_get(inputs, i), "name"));
        if (!name || !input_is_used(gallery->results, name))
            continue;
        json_t *const lengths = json_object_get(json_array_get(inputs, i), "lengths");
        const char *things;
        json_t *bins;
        json_object_foreach(lengths, things, bins) {
            add_histogram(gallery, name, things, bins);
        }
    }
}
