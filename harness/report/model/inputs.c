/* Describes the inputs of a run, which are text files, logs of string operations and users' programs: how
 * long their strings are, which blank lines and empty values were skipped, and how the strategies (string
 * implementations) rank on each. */
#include <math.h>

#include "analysis/partition.h"
#include "analysis/ranking.h"
#include "report/model/report.h"

/* Appends the length at a quantile. Long strings are counted in bins, which gives a range: "65-128". */
static void append_quantile(GString *text, const char *label, const sl_histogram *lengths, double fraction)
{
    const sl_histogram_bin bin = sl_histogram_quantile(lengths, fraction);
    g_string_append_printf(text, "%s%s", label, sl_whole(bin.shortest).text);
    if (bin.longest > bin.shortest)
        g_string_append_printf(text, "-%s", sl_whole(bin.longest).text);
}

/* Returns text such as "9 lines: median 5 B, ...", or NULL if the input has no strings. */
static const char *describe_string_lengths(const sl_manifest_input *input)
{
    const sl_histogram *const lines = sl_input_find_histogram(input, "lines");
    const sl_histogram *const lengths = lines ? lines : sl_input_find_histogram(input, "strings");
    const double count = lengths ? sl_histogram_count_within(lengths, INFINITY) : 0;
    if (count == 0)
        return NULL;
    g_autoptr(GString) text = g_string_new(sl_whole(count).text);
    const char *const noun = !lines ? "string" : input->field ? "value" : "line";
    g_string_append_printf(text, " %s%s", noun, sl_plural(count));
    append_quantile(text, ": median ", lengths, 0.5);
    append_quantile(text, " B, longest ", lengths, 1);
    /* The percentages are rounded down, so that 100% means every string. */
    g_string_append_printf(text, " B; %.0f%% within 15 B, %.0f%% within 23 B.",
                           floor(100 * sl_histogram_count_within(lengths, 15) / count),
                           floor(100 * sl_histogram_count_within(lengths, 23) / count));
    return g_intern_string(text->str);
}

/* Returns text such as "2 blank lines and 1 empty value", or NULL if nothing was left out of the input. */
static const char *describe_skipped_lines(const sl_manifest_input *input)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (input->blank_lines > 0)
        g_string_printf(text, "%s blank line%s", sl_whole(input->blank_lines).text,
                        sl_plural(input->blank_lines));
    if (input->empty_values > 0)
        g_string_append_printf(text, "%s%s empty value%s", text->len ? " and " : "",
                               sl_whole(input->empty_values).text, sl_plural(input->empty_values));
    return text->len ? g_intern_string(text->str) : NULL;
}

void sl_add_input_lengths(sl_node *parent, const sl_report *report)
{
    const GPtrArray *const inputs = report->results->manifest->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        const sl_manifest_input *const input = inputs->pdata[i];
        const char *const lengths = describe_string_lengths(input);
        if (lengths && sl_any_group_has_input(report->results->groups, input->name))
            sl_add_labelled_text(parent, SL_NODE_LINE, "Input", "%s, %s", input->name, lengths);
    }
}

void sl_add_skipped_lines(sl_node *parent, const sl_report *report)
{
    const GPtrArray *const inputs = report->results->manifest->inputs;
    for (guint i = 0; i < inputs->len; i++) {
        const sl_manifest_input *const input = inputs->pdata[i];
        const char *const left_out = describe_skipped_lines(input);
        if (left_out && sl_any_group_has_input(report->results->groups, input->name))
            sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, "Left out", "%s of %s.", left_out, input->name);
    }
}

void sl_add_input_rankings(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) rankings = sl_rank_by_input(report->results->groups);
    if (rankings->len == 0)
        return;
    sl_add_text(parent, SL_NODE_PARAGRAPH,
                "Ranking for each input, over the %u groups that all of them have. Each figure is the "
                "geometric mean of time over the fastest's; ? marks one that is not shown to be slower.",
                ((const sl_input_ranking *)rankings->pdata[0])->groups);
    for (guint i = 0; i < rankings->len; i++) {
        const sl_input_ranking *const ranking = rankings->pdata[i];
        sl_node *const bullet =
            sl_add_text(parent, SL_NODE_BULLET, "%s: %s", ranking->input,
                        ranking->standings->len ? "" : "no strategy has a time in every group");
        for (guint place = 0; place < ranking->standings->len; place++) {
            const sl_standing *const standing = &g_array_index(ranking->standings, sl_standing, place);
            sl_append_text(bullet, "%s%s %s%s", place ? ", " : "", standing->strategy,
                           sl_rounded(standing->over_leader.median).text,
                           place && standing->may_be_fastest ? "?" : "");
        }
    }
}

/* Adds a table of each strategy's time over the fastest's, with a column for each input. */
static void add_rankings_table(sl_node *parent, const sl_results *results)
{
    g_autoptr(GPtrArray) rankings = sl_rank_by_input(results->groups);
    if (rankings->len == 0)
        return;
    sl_add_text(parent, SL_NODE_ASIDE,
                "Time over the fastest's on each input, with its 95%% interval. Each is the geometric "
                "mean of the %u settings that all the inputs have, which weigh the same. %s",
                ((const sl_input_ranking *)rankings->pdata[0])->groups, SL_RATIO_KEY);
    sl_table *const table = sl_table_new(SL_TABLE_OF_PAIRS, "", "");
    sl_table_add_columns(table, "strategy", NULL);
    for (guint i = 0; i < rankings->len; i++)
        sl_table_add_columns(table, ((const sl_input_ranking *)rankings->pdata[i])->input, NULL);
    g_autoptr(GPtrArray) strategies = sl_strategies_of(results->groups);
    for (guint s = 0; s < strategies->len; s++) {
        sl_table_add_row(table, "", strategies->pdata[s]);
        for (guint i = 0; i < rankings->len; i++) {
            const GArray *const standings = ((const sl_input_ranking *)rankings->pdata[i])->standings;
            const sl_standing *const standing = sl_standing_of(standings, strategies->pdata[s]);
            if (standing)
                sl_table_add_rank(table, standing == &g_array_index(standings, sl_standing, 0),
                                  standing->over_leader);
            else
                sl_table_add_value(table, "-");
        }
    }
    sl_add_table(parent, table);
}

static void continue_on_new_line(sl_node *entry, const char *words)
{
    sl_add_node(entry, SL_NODE_LINE_BREAK, NULL);
    sl_append_text(entry, "%s", words);
}

static void add_input_entry(sl_node *entries, const sl_manifest_input *input)
{
    sl_node *const entry = sl_add_node(entries, SL_NODE_ENTRY, input->name ? input->name : "");
    if (input->build && input->run) {
        sl_append_text(entry, "A program, built by ");
        sl_add_text(entry, SL_NODE_CODE, "%s", input->build);
        continue_on_new_line(entry, "and run by ");
        sl_add_text(entry, SL_NODE_CODE, "%s", input->run);
        if (input->against) {
            continue_on_new_line(entry, "Its earlier source is ");
            sl_add_text(entry, SL_NODE_CODE, "%s", input->against);
        }
    } else {
        const char *const lengths = describe_string_lengths(input), *const left_out =
                                                                        describe_skipped_lines(input);
        sl_append_text(entry, "%s of %s bytes", input->kind ? input->kind : "input",
                       sl_whole(input->bytes).text);
        if (lengths)
            sl_append_text(entry, ", %s", lengths);
        if (left_out) {
            continue_on_new_line(entry, "Left out: ");
            sl_append_text(entry, "%s.", left_out);
        }
    }
    continue_on_new_line(entry, "SHA-256 ");
    sl_add_text(entry, SL_NODE_CODE, "%s", input->sha256 ? input->sha256 : "not recorded");
}

void sl_add_inputs_section(sl_node *parent, const sl_report *report)
{
    const GPtrArray *const inputs = report->results->manifest->inputs;
    if (inputs->len == 0) {
        sl_add_text(parent, SL_NODE_PARAGRAPH, "These workloads take no input.");
        return;
    }
    add_rankings_table(parent, report->results);
    sl_node *const entries = sl_add_node(parent, SL_NODE_ENTRIES, NULL);
    for (guint i = 0; i < inputs->len; i++)
        add_input_entry(entries, inputs->pdata[i]);
    sl_add_figures(parent, report, (sl_figure_place){0});
}
