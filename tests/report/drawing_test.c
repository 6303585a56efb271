/* Tests that one tree of nodes is drawn by the terminal, Markdown and the page alike, and that the page
 * styles a table's values by their kind, whatever their text. */
#include <stdlib.h>

#include "report/model/report.h"
#include "report/page/html.h"
#include "report/sample_results.h"
#include "report/text/text.h"
#include "support/suite.h"

/* Both return interned text. */
static const char *draw_as_text(const sl_node *node, const sl_text_format *format)
{
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&text, &size);
    sl_print_node(out, node, format);
    fclose(out);
    return g_intern_string(text);
}

static const char *draw_as_html(const sl_node *node, const sl_results *results)
{
    g_autoptr(GString) html = g_string_new(NULL);
    sl_html_draw_node(html, &(sl_page){.results = results}, node);
    return g_intern_string(html->str);
}

static void a_sentence_is_written_once_and_escaped_for_each_format(void)
{
    g_autoptr(sl_node) root = sl_node_new();
    sl_node *const warning = sl_add_labelled_text(root, SL_NODE_WARNING, "Warning", "Try ");
    sl_add_text(warning, SL_NODE_CODE, "a<b");
    sl_append_text(warning, ".");
    CU_ASSERT_STRING_EQUAL(draw_as_text(root, &sl_terminal_format), "Warning: Try a<b.\n");
    CU_ASSERT_STRING_EQUAL(draw_as_text(root, &sl_markdown_format), "Warning: Try a\\<b.\n\n");
    CU_ASSERT_STRING_EQUAL(draw_as_html(root, NULL), "<p class=\"warning\">Try <code>a&lt;b</code>.</p>\n");
}

static void a_name_that_looks_like_a_verdict_or_an_interval_stays_plain(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    g_autoptr(sl_node) root = sl_node_new();
    sl_table *const table = sl_table_new(SL_TABLE_OF_CELLS, "", "");
    sl_add_table(root, table);
    sl_table_add_columns(table, "strategy", "input", "verdict", "ratio", NULL);
    sl_table_add_row(table, "", "faster");
    sl_table_add_value(table, "1 (copy).txt");
    sl_table_add_verdict(table, SL_FASTER, false);
    sl_table_add_ratio(table, (sl_estimate){0.5, 0.4, 0.6});
    CU_ASSERT(strstr(draw_as_html(root, results), "<tr><th>faster<td>1 (copy).txt<td><mark>faster</mark>"
                                                  "<td>0.500 <small>(0.400 to 0.600)</small>\n") != NULL);
}

static void the_pages_sections_can_be_printed_in_a_terminal(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    g_autoptr(sl_node) root = sl_node_new();
    g_autoptr(GPtrArray) map = sl_compute_map(results->groups);
    sl_add_maps(root, &(sl_report){.results = results, .map = map});
    sl_add_workload_sections(root, &(sl_report){.results = results, .map = map});
    const char *const text = draw_as_text(root, &sl_terminal_format);
    CU_ASSERT(g_str_has_prefix(text, "create\nOne operation: Make a string, read it, drop it.\n"));
    CU_ASSERT(strstr(text, "\nEvery measurement\n") && strstr(text, "crashed: killed by signal 11"));
}

SL_TEST_MAIN("drawing", SL_TEST(a_sentence_is_written_once_and_escaped_for_each_format),
             SL_TEST(a_name_that_looks_like_a_verdict_or_an_interval_stays_plain),
             SL_TEST(the_pages_sections_can_be_printed_in_a_terminal))
