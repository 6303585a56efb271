/* Draws a report's tables as HTML. The end tags of rows and values are left out: HTML allows that, and they
 * would be a third of a long table. */
#include "report/page/html.h"

/* On a phone, a row of numbers with more columns than fit is wrapped onto several lines. The headings are
 * then hidden, and each value gets its column's heading as a label, through the CSS variable --headingN. */
enum { COLUMNS_THAT_FIT_A_PHONE = 3, MAX_LABELLED_COLUMNS = 32 };

void sl_html_write_column_css(GString *html)
{
    for (int column = 2; column <= MAX_LABELLED_COLUMNS; column++)
        g_string_append_printf(html, ".folds td:nth-child(%d) { --label: var(--heading%d); }\n", column,
                               column);
}

static void write_value(GString *html, const sl_page *page, const sl_table_item *value)
{
    if (value->kind == SL_ITEM_STRATEGY)
        sl_html_append_swatch_tag(html, page, value->text);
    if (value->interval) {
        g_autofree char *number = g_strndup(value->text, (gsize)(value->interval - value->text));
        sl_html_printf(html, "%s<small>%s</small>", number, value->interval);
    } else {
        sl_html_printf(html, value->kind == SL_ITEM_HIGHLIGHTED ? "<mark>%s</mark>" : "%s", value->text);
    }
}

/* Lets a name such as sso:SSO_INLINE=39 wrap after its colon, so that a phone does not split the number. */
static void write_words(GString *html, const sl_page *page, const sl_table_item *value)
{
    g_autoptr(GString) words = g_string_new(NULL);
    write_value(words, page, value);
    g_string_replace(words, ":", ":<wbr>", 0);
    g_string_append(html, words->str);
}

/* Writes a row and its note. The note goes on the next line, or in place of the values if there are none. */
static void write_row(GString *html, const sl_page *page, const sl_table *table, const sl_table_row *row)
{
    g_string_append(html, "<tr>");
    for (guint i = 0; i < row->items->len; i++) {
        const bool is_words = i > 0 && i < table->text_columns;
        g_string_append(html, i == 0 ? "<th>" : is_words ? "<td class=\"words\">" : "<td>");
        (is_words ? write_words : write_value)(html, page, &g_array_index(row->items, sl_table_item, i));
    }
    if (row->note && row->items->len > 1)
        sl_html_printf(html, "<tr><td class=\"note\" colspan=\"%u\">%s", table->headings->len, row->note);
    else if (row->note)
        sl_html_printf(html, "<td class=\"note failed\" colspan=\"%u\">%s", table->headings->len - 1,
                       row->note);
    g_string_append_c(html, '\n');
}

void sl_html_draw_table(GString *html, const sl_page *page, const sl_table *table)
{
    static const char *const classes[] = {
        [SL_TABLE_OF_CELLS] = "cells",     [SL_TABLE_OF_PAIRS] = "pairs",
        [SL_TABLE_OF_LEADERS] = "leaders", [SL_TABLE_OF_VARIANTS] = "variants",
        [SL_TABLE_OF_REASONS] = "reasons", [SL_TABLE_OF_STRATEGIES] = "records",
        [SL_TABLE_OF_PROGRAMS] = "runs",   [SL_TABLE_OF_SOURCE_LINES] = "lines"};
    const guint columns = table->headings->len;
    const bool wraps = table->kind != SL_TABLE_OF_SOURCE_LINES && table->kind != SL_TABLE_OF_REASONS &&
                       columns > COLUMNS_THAT_FIT_A_PHONE && columns <= MAX_LABELLED_COLUMNS;
    sl_html_printf(html, "<div class=\"table\"><header><h4>%s</h4>", table->title);
    sl_html_append_csv_link(html, table, "Save as CSV");
    sl_html_printf(html, "</header><div class=\"scroll\"><table class=\"%s%s\" style=\"",
                   classes[table->kind], wraps ? " folds" : "");
    for (guint i = 1; wraps && i < columns; i++) {
        /* A quote or a backslash would break out of the CSS string. */
        g_autofree char *label = g_strdelimit(g_strdup(sl_item_text(table->headings, i)), "'\\", ' ');
        sl_html_printf(html, "--heading%u:'%s';", i + 1, label);
    }
    g_string_append(html, "\">\n<thead><tr>");
    for (guint i = 0; i < columns; i++)
        sl_html_printf(html, i < table->text_columns ? "<th class=\"words\">%s" : "<th>%s",
                       sl_item_text(table->headings, i));
    g_string_append(html, "\n<tbody>");
    for (guint i = 0; i < table->rows->len; i++) {
        const sl_table_row *const row = sl_table_row_at(table, i);
        if (sl_table_starts_block(table, i))
            sl_html_printf(html, "<tr class=\"block\"><th colspan=\"%u\">%s\n", columns, row->block);
        write_row(html, page, table, row);
    }
    g_string_append(html, "</table></div>\n");
    g_autoptr(GPtrArray) notes = sl_table_list_notes(table);
    for (guint i = 0; i < notes->len; i++)
        sl_html_printf(html, "<p class=\"aside\">%s</p>\n", (const char *)notes->pdata[i]);
    g_string_append(html, "</div>\n");
}
