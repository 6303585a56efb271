/* Draws a map as rows of coloured boxes, called tiles. A map of winners shows the fastest or the smallest
 * string implementation for each workload, and the map of changes shows what differs between two runs. */
#include "report/page/html.h"

static void write_tile(GString *html, const sl_page *page, const sl_node *node)
{
    static const char *const classes[] = {
        [SL_TILE_NO_VERDICT] = "none",      [SL_TILE_WIN] = "win",
        [SL_TILE_LARGE_WIN] = "win strong", [SL_TILE_TIE] = "tie",
        [SL_TILE_UNCLEAR] = "unclear",      [SL_TILE_WORSE] = "win worse",
        [SL_TILE_BETTER] = "win better",    [SL_TILE_WORSE_AND_BETTER] = "both"};
    sl_html_printf(html, "<a href=\"#%s\" style=\"flex-grow:%u\" class=\"tile %s", node->anchor,
                   node->tile.width, classes[node->tile.kind]);
    if (node->tile.winner)
        sl_html_printf(html, " won%d", sl_html_strategy_number(page, node->tile.winner));
    g_string_append(html, "\">");
    sl_html_draw_children(html, page, node);
    g_string_append(html, "</a>");
}

static void write_row(GString *html, const sl_page *page, const sl_node *row)
{
    sl_html_printf(html, "<div class=\"row\"><p><a href=\"#%s\">%s</a> <small>%s</small></p><div>",
                   row->anchor, row->label, row->text->str);
    for (guint i = 0; i < row->children->len; i++)
        write_tile(html, page, row->children->pdata[i]);
    g_string_append(html, "</div></div>\n");
}

void sl_html_draw_map(GString *html, const sl_page *page, const sl_node *map)
{
    sl_html_printf(html, "<section class=\"map\" id=\"%s\"><header><h2>%s</h2>", map->anchor, map->label);
    sl_html_append_csv_link(html, map->table, "Save as CSV");
    g_string_append(html, "</header>\n");
    for (guint i = 0; i < map->children->len; i++) {
        const sl_node *const child = map->children->pdata[i];
        (child->kind == SL_NODE_MAP_ROW ? write_row : sl_html_draw_node)(html, page, child);
    }
    g_string_append(html, "</section>\n");
}
