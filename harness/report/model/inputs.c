/* Describes the inputs of a run, which are text files, logs of string operations and users' programs: how
 * long their strings are, and which blank lines and empty values were skipped. */
#include <math.h>

#include "analysis/partition.h"
#include "report/model/report.h"

/* Older results hold only bins of lengths, and for those this may return a range such as "65 to 128". */
static const char *describe_length(const sl_histogram *lengths, double exact, double fraction)
{
    const sl_histogram_bin bin =
        isnan(exact) ? sl_histogram_quantile(lengths, fraction) : (sl_histogram_bin){exact, exact, 1};
    return bin.longest > bin.shortest
               ? sl_intern_printf("%s to %s", sl_whole(bin.shortest).text, sl_whole(bin.longest).text)
               : g_intern_string(sl_whole(bin.shortest).text);
}

/* Returns text such as "9 lines. The median is 5 bytes long, ...", or NULL if the input has no strings. */
static const char *describe_string_lengths(const sl_manifest_input *input)
{
    const sl_histogram *const lines = sl_input_find_histogram(input, "lines");
    const sl_histogram *const lengths = lines ? lines : sl_input_find_histogram(input, "strings");
    const double count = lengths ? sl_histogram_count_within(lengths, INFINITY) : 0;
    if (!lengths || count == 0)
        return NULL;
    /* The percentages are rounded down, so that 100% means every string. */
    return sl_intern_printf("%s %s%s. The median is %s bytes long and the longest %s; %.0f%% fit in 15 "
                            "bytes, and %.0f%% fit in 23.",
                            sl_whole(count).text,
                            !lines         ? "string"
                            : input->field ? "value"
                                           : "line",
                            sl_plural(count), describe_length(lengths, lengths->median, 0.5),
                            describe_length(lengths, lengths->longest, 1),
                            floor(100 * sl_histogram_count_within(lengths, 15) / count),
                            floor(100 * sl_histogram_count_within(lengths, 23) / count));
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
        if (lengths && !g_str_has_prefix(input->name, SL_GENERATED_INPUT) &&
            sl_any_group_has_input(report->results->groups, input->name))
            sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, "Input", "%s has %s", input->name, lengths);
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
        const char *const lengths = describe_string_lengths(input);
        const char *const left_out = describe_skipped_lines(input);
        sl_append_text(entry, "%s of %s bytes", input->kind ? input->kind : "input",
                       sl_whole(input->bytes).text);
        if (lengths)
            sl_append_text(entry, ", with %s", lengths);
        if (left_out) {
            continue_on_new_line(entry, "Left out: ");
            sl_append_text(entry, "%s.", left_out);
        }
    }
    continue_on_new_line(entry,
                         input->build ? "The SHA-256 of its files and commands is " : "Its SHA-256 is ");
    sl_add_text(entry, SL_NODE_CODE, "%s", input->sha256 ? input->sha256 : "not recorded");
}

void sl_add_inputs_section(sl_node *parent, const sl_report *report)
{
    const GPtrArray *const inputs = report->results->manifest->inputs;
    if (inputs->len == 0) {
        sl_add_text(parent, SL_NODE_PARAGRAPH, "These workloads take no input.");
        return;
    }
    sl_node *const entries = sl_add_node(parent, SL_NODE_ENTRIES, NULL);
    for (guint i = 0; i < inputs->len; i++)
        add_input_entry(entries, inputs->pdata[i]);
    sl_add_figures(parent, report, (sl_figure_place){0});
}
