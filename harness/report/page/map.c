/* Draws a map as an HTML table of coloured squares, called tiles. The map of winners shows the fastest and
 * the smallest string implementation for each workload, and the map of changes shows what differs between two
 * runs. */
#include "report/model/leaders.h"
#include "report/page/html.h"

static void write_tile(GString *html, const sl_page *page, const sl_node *node)
{
    static const char *const classes[] = {
        [SL_TILE_NO_VERDICT] = "none",      [SL_TILE_WIN] = "win",
        [SL_TILE_LARGE_WIN] = "win strong", [SL_TILE_WIN_OR_TIE] = "partly",
        [SL_TILE_CROSSOVER] = "depends",    [SL_TILE_TIE] = "tie",
        [SL_TILE_UNCLEAR] = "unclear",      [SL_TILE_WORSE] = "win worse",
        [SL_TILE_BETTER] = "win better",    [SL_TILE_WORSE_AND_BETTER] = "depends both"};
    const sl_tile tile = node->tile;
    g_string_append(html, "<td>");
    if (node->children->len == 0)
        return;
    sl_html_printf(html, "<a href=\"#%s\"", node->anchor);
    if (node->label)
        sl_html_printf(html, " title=\"%s\"", node->label);
    sl_html_printf(html, " class=\"tile %s", classes[tile.kind]);
    /* The background runs from the colour of the first winner to the colour of the last. */
    if (tile.first_winner)
        sl_html_printf(html, " from%d", sl_html_strategy_number(page, tile.first_winner));
    if (tile.last_winner)
        sl_html_printf(html, " to%d", sl_html_strategy_number(page, tile.last_winner));
    sl_html_printf(html, "%s%s\">", tile.is_incomplete ? " incomplete" : "",
                   tile.is_unstable ? " moving" : "");
    sl_html_draw_children(html, page, node);
    g_string_append(html, "</a>");
}

static void write_row(GString *html, const sl_page *page, const sl_node *map, const sl_node *row)
{
    const guint columns = map->words->len;
    sl_html_printf(html, "<tr><th class=\"label\"><a href=\"#%s\">%s</a>", row->anchor, row->label);
    for (guint i = 0; row->words && i < row->words->len; i++)
        sl_html_printf(html, " <small>%s</small>", (const char *)row->words->pdata[i]);
    for (guint i = 0; i < row->children->len; i++) {
        /* A phone puts the tiles for time and for memory on separate lines, and labels each line. */
        if (map->kind == SL_NODE_WINNER_MAP && i % columns == 0)
            sl_html_printf(html, "<th class=\"criterion\"><span>%s</span>",
                           sl_criterion_names[i / columns].word);
        write_tile(html, page, row->children->pdata[i]);
    }
    g_string_append_c(html, '\n');
}

/* Opens the table, and writes its column headings for time and again for memory. A phone shows them once. */
static void write_winner_map_head(GString *html, const sl_node *map)
{
    const guint columns = map->words->len;
    sl_html_printf(html, "<table class=\"map columns%u\">\n<colgroup><col class=\"label\">", columns);
    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
        sl_html_printf(html, "<col class=\"gap\"><col span=\"%u\">", columns);
    g_string_append(html, "\n<thead><tr class=\"criteria\"><th>");
    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
        sl_html_printf(html, "<th><th colspan=\"%u\">%s", columns, sl_criterion_names[criterion].title);
    sl_html_printf(html, "\n<tr class=\"headings\"><th class=\"label\">%s", map->label);
    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++) {
        g_string_append(html, criterion ? "<th class=\"again\">" : "<th>");
        for (guint c = 0; c < columns; c++)
            sl_html_printf(html, criterion ? "<th class=\"again\">%s" : "<th>%s",
                           (const char *)map->words->pdata[c]);
    }
}

static void write_change_map_head(GString *html, const sl_page *page, const sl_node *map)
{
    sl_html_printf(html,
                   "<table class=\"map changes columns%u\"><colgroup><col class=\"label\">\n"
                   "<thead><tr class=\"headings\"><th class=\"label\">",
                   map->words->len);
    for (guint c = 0; c < map->words->len; c++) {
        g_string_append(html, "<th>");
        sl_html_append_swatch_tag(html, page, map->words->pdata[c]);
        sl_html_printf(html, "%s", (const char *)map->words->pdata[c]);
    }
}

void sl_html_draw_map(GString *html, const sl_page *page, const sl_node *map)
{
    if (map->kind == SL_NODE_WINNER_MAP)
        write_winner_map_head(html, map);
    else
        write_change_map_head(html, page, map);
    g_string_append(html, "\n<tbody>");
    for (guint i = 0; i < map->children->len; i++)
        write_row(html, page, map, map->children->pdata[i]);
    g_string_append(html, "</table>\n");
}
