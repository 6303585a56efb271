/* Adds a histogram of the lengths of the words, lines or strings in each input (data file) that a benchmark
 * used. */
#include <math.h>

#include "analysis/partition.h"
#include "report/figure/kinds.h"
#include "report/model/wording.h"

static void add_histogram(sl_figure_list *list, const sl_figure_kind *kind, const char *input,
                          const sl_histogram *histogram)
{
    const double total = sl_histogram_count_within(histogram, INFINITY);
    if (total <= 0)
        return;
    g_autofree char *stem = g_strjoin("-", kind->name, histogram->counted, NULL);
    g_autofree char *suffix = g_strconcat("-input=", input, NULL);
    g_autofree char *title = g_strjoin(" ", kind->title, sl_whole(total).text, histogram->counted, NULL);
    g_autofree char *subtitle = g_strconcat("input=", input, NULL);
    sl_figure *const figure = sl_add_figure(list, kind, stem, suffix, title, subtitle);
    sl_figure_set_columns(figure, "shortest longest count");
    for (guint i = 0; i < histogram->bins->len; i++) {
        const sl_histogram_bin bin = g_array_index(histogram->bins, sl_histogram_bin, i);
        if (bin.count > 0)
            sl_figure_add_row(figure, (const double[]){bin.shortest, bin.longest, bin.count}, 3);
    }
}

void sl_add_histograms(sl_figure_list *list, const sl_figure_kind *kind, G_GNUC_UNUSED const sl_sweep *sweep)
{
    const GPtrArray *const inputs = list->results->manifest->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        const sl_manifest_input *const input = inputs->pdata[i];
        if (!sl_any_group_has_input(list->results->groups, input->name))
            continue;
        for (guint h = 0; h < input->histograms->len; h++)
            add_histogram(list, kind, input->name, &g_array_index(input->histograms, sl_histogram, h));
    }
}
