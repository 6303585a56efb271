/* Draws a report, which is a tree of nodes, as HTML: text, paragraphs, sections and embedded figures. */
#include "report/page/html.h"

#include <string.h>

#include "report/figure/figure.h"

/* The markup before and after the text and children of each kind of node. In `open`, $L stands for the node's
 * label. $I and $H stand for its anchor (the name that links use), if any, as an id or an href attribute. */
static const struct {
    const char *open, *close;
} markup[SL_NODE_KIND_COUNT] = {
    [SL_NODE_TEXT] = {"", ""},
    [SL_NODE_BOLD] = {"<b>", "</b>"},
    [SL_NODE_CODE] = {"<code>", "</code>"},
    [SL_NODE_SMALL] = {"<small>", "</small>"},
    [SL_NODE_SPAN] = {"<span>", "</span>"},
    [SL_NODE_MARK] = {"<em>", "</em>"},
    [SL_NODE_FAILURE] = {"<span class=\"failed\">", "</span>"},
    [SL_NODE_LINK] = {"<a$H>", "</a>"},
    [SL_NODE_LINE_BREAK] = {"<br>", ""},
    [SL_NODE_PARAGRAPH] = {"<p>", "</p>\n"},
    [SL_NODE_ASIDE] = {"<p class=\"aside\">", "</p>\n"},
    [SL_NODE_WARNING] = {"<p class=\"warning\">", "</p>\n"},
    [SL_NODE_LINE] = {"", "<br>\n"},
    [SL_NODE_COMMAND] = {"<pre>", "</pre>\n"},
    [SL_NODE_SOURCE] = {"<pre class=\"source\">", "</pre>\n"},
    [SL_NODE_BULLET] = {"<li>", "\n"},
    [SL_NODE_ENTRY] = {"<dt>$L</dt><dd>", "</dd>\n"},
    [SL_NODE_ENTRY_COMMAND] = {"<dt></dt><dd><pre>", "</pre></dd>\n"},
    [SL_NODE_SUBENTRY] = {"<dt>$L</dt><dd>", "</dd>\n"},
    [SL_NODE_ALERT] = {"<a class=\"alert\"$H>", "</a>\n"},
    [SL_NODE_HEADING] = {"<h2$I>", "</h2>\n"},
    [SL_NODE_SUBHEADING] = {"<h3>", "</h3>\n"},
    [SL_NODE_BLANK_LINE] = {"", ""},
    [SL_NODE_SEQUENCE] = {"", ""},
    [SL_NODE_SECTION] = {"<section class=\"workload\"$I>", "</section>\n"},
    [SL_NODE_HEADER] = {"\n<header><h3>$L</h3> ", "</header>\n"},
    [SL_NODE_FOLD] = {"<details><summary>$L</summary>\n", "</details>\n"},
    [SL_NODE_OPEN_FOLD] = {"<details open><summary>$L</summary>\n", "</details>\n"},
    [SL_NODE_SIDE_BY_SIDE] = {"<div class=\"pair\"$I>\n", "</div>\n"},
    [SL_NODE_COLUMN] = {"<div>\n", "</div>"},
    [SL_NODE_BULLETS] = {"<ul>\n", "</ul>"},
    [SL_NODE_STRATEGIES] = {"<ul class=\"strategies\">\n", "</ul>\n"},
    [SL_NODE_ENTRIES] = {"<dl>\n", "</dl>\n"},
    [SL_NODE_ANSWER] = {"<dl class=\"advice\">\n", "</dl>\n"},
    [SL_NODE_CARDS] = {"<div class=\"facts\">\n", "</div>\n"},
    [SL_NODE_CARD] = {"<div><h3>$L</h3><dl>\n", "</dl></div>\n"},
    [SL_NODE_FIGURES] = {"<div class=\"figures\">\n", "</div>\n"},
};

void sl_html_printf(GString *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *escaped = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(escaped, -1);
    g_string_append(html, valid);
}

static void write_opening_markup(GString *html, const sl_node *node)
{
    for (const char *at = markup[node->kind].open; *at; at++) {
        if (*at != '$')
            g_string_append_c(html, *at);
        else if (*++at == 'L')
            sl_html_printf(html, "%s", node->label);
        else if (node->anchor)
            sl_html_printf(html, *at == 'I' ? " id=\"%s\"" : " href=\"#%s\"", node->anchor);
    }
}

/* Writes a data: URI for an attribute in double quotes. Only the bytes that need it are percent-escaped,
 * which makes the URI about a quarter shorter than with base64. */
static void write_data_uri(GString *html, const char *type, const char *data, size_t size)
{
    const char *const escaped = g_str_has_prefix(type, "text/") ? "\"#%&?<>" : "\"#%&?";
    g_string_append_printf(html, "data:%s;charset=utf-8,", type);
    for (size_t i = 0; i < size; i++) {
        if (!g_ascii_isprint(data[i]) || strchr(escaped, data[i]))
            g_string_append_printf(html, "%%%02X", (guchar)data[i]);
        else
            g_string_append_c(html, data[i]);
    }
}

void sl_html_append_csv_link(GString *html, const sl_table *table, const char *text)
{
    g_autoptr(GString) csv = sl_table_to_csv(table);
    g_autofree char *name =
        g_strcanon(g_strdup(table->title), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=.", '-');
    sl_html_printf(html, "<a download=\"%s.csv\" href=\"", name);
    write_data_uri(html, "text/csv", csv->str, csv->len);
    sl_html_printf(html, "\">%s</a>", text);
}

void sl_html_write_image_link_script(GString *html)
{
    g_string_append(html, "for (const link of document.querySelectorAll(\"a.image\"))\n"
                          "  link.href = link.closest(\"figure\").querySelector(\"img\").src;");
}

/* Embeds a figure, with links that save its image and its numbers. The image's link has no href here: the
 * script above copies it from the <img>, so that the page holds each image only once. */
static void write_figure(GString *html, const sl_figure *figure)
{
    g_string_append(html, "<figure>");
    if (figure->image) {
        sl_html_printf(html, "<img alt=\"%s %s\" width=\"%u\" height=\"%u\" src=\"", figure->title,
                       figure->subtitle, figure->page_size.width, figure->page_size.height);
        write_data_uri(html, "image/svg+xml", g_bytes_get_data(figure->image, NULL),
                       g_bytes_get_size(figure->image));
        sl_html_printf(html, "\"><figcaption>Save as <a class=\"image\" download=\"%s.svg\">SVG</a> or ",
                       figure->name);
    } else {
        sl_html_printf(html, "<p>Not drawn: %s %s</p><figcaption>Save as ", figure->title, figure->subtitle);
    }
    sl_html_append_csv_link(html, figure->numbers, "CSV");
    g_string_append(html, "</figcaption></figure>\n");
}

void sl_html_draw_children(GString *html, const sl_page *page, const sl_node *node)
{
    for (guint i = 0; i < node->children->len; i++)
        sl_html_draw_node(html, page, node->children->pdata[i]);
}

void sl_html_draw_node(GString *html, const sl_page *page, const sl_node *node)
{
    if (node->kind == SL_NODE_SWATCH) {
        sl_html_append_swatch_tag(html, page, node->label);
    } else if (node->kind == SL_NODE_TABLE) {
        sl_html_draw_table(html, page, node->table);
    } else if (node->kind == SL_NODE_FIGURE) {
        write_figure(html, page->figures->pdata[node->figure]);
    } else if (node->kind == SL_NODE_MAP) {
        sl_html_draw_map(html, page, node);
    } else {
        write_opening_markup(html, node);
        if (node->kind == SL_NODE_PARAGRAPH && node->label)
            sl_html_printf(html, "<b>%s:</b> ", node->label);
        sl_html_printf(html, "%s", node->text->str);
        sl_html_draw_children(html, page, node);
        g_string_append(html, markup[node->kind].close);
    }
}
