/* The section on the inputs: how the strategies rank on each, and what each is. */
#include "analysis/by_input.h"
#include "analysis/partition.h"
#include "report/page/figures.h"
#include "report/page/parts.h"
#include "report/text/details.h"
#include "report/text/lengths.h"
#include "report/text/wording.h"

static void write_rankings(GString *html, const sl_results *results)
{
    g_autoptr(GPtrArray) rankings = sl_rank_by_input(results->groups);
    if (rankings->len == 0)
        return;
    g_autoptr(GPtrArray) strategies = sl_strategies_of(results->groups);
    g_autoptr(sl_table) table = sl_tabulate_input_rankings(rankings, strategies);
    sl_html(html,
            "<p class=\"aside\">Time over the fastest's on each input, with its 95%% interval. Each is the "
            "geometric "
            "mean of the %u settings that all the inputs have, which weigh the same. %s</p>\n",
            ((const sl_input_ranking *)rankings->pdata[0])->groups, SL_RATIO_KEY);
    sl_html_table(html, results, table, "pairs");
}

static void write_input(GString *html, json_t *input)
{
    const char *name = "", *kind = "input", *hash = "not recorded";
    double bytes = 0;
    json_unpack(input, "{s?s s?s s?F s?s}", "name", &name, "kind", &kind, "bytes", &bytes, "sha256", &hash);
    const char *build = NULL, *run = NULL;
    if (json_unpack(input, "{ss ss}", "build", &build, "run", &run) == 0) {
        sl_html(html,
                "<dt>%s</dt><dd>A program, built by <code>%s</code><br>and run by <code>%s</code>"
                "<br>SHA-256 <code>%s</code></dd>\n",
                name, build, run, hash);
        return;
    }
    g_autofree char *lengths = sl_describe_lengths(input), *left_out = sl_describe_left_out(input);
    sl_html(html, "<dt>%s</dt><dd>%s of %s bytes%s%s", name, kind, sl_whole(bytes).text, lengths ? ", " : "",
            lengths ? lengths : "");
    if (left_out)
        sl_html(html, "<br>Left out: %s.", left_out);
    sl_html(html, "<br>SHA-256 <code>%s</code></dd>\n", hash);
}

void sl_page_inputs(GString *html, const sl_page *page)
{
    const json_t *const inputs = json_object_get(page->results->manifest, "inputs");
    if (json_array_size(inputs) == 0) {
        g_string_append(html, "<p>These workloads take no input.</p>\n");
        return;
    }
    write_rankings(html, page->results);
    g_string_append(html, "<dl>\n");
    for (size_t i = 0; i < json_array_size(inputs); i++)
        write_input(html, json_array_get(inputs, i));
    g_string_append(html, "</dl>\n");
    sl_html_figures(html, page, (sl_shelf){0});
}
