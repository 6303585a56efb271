/* Makes an HTML page by filling in each {{name}} of a template with a part of the report. */
#include <string.h>

#include "report/figure/figure.h"
#include "report/model/report.h"
#include "report/page/html.h"

/* Returns an sl_figure_place for each figure, which says in which section of the page the figure goes. */
static GArray *list_figure_places(const GPtrArray *figures)
{
    GArray *const places = g_array_new(FALSE, FALSE, sizeof(sl_figure_place));
    for (guint i = 0; figures && i < figures->len; i++) {
        const sl_figure *const figure = figures->pdata[i];
        const sl_figure_place place = {figure->workload, figure->is_of_knob, figure->is_of_memory,
                                       figure->is_main};
        g_array_append_val(places, place);
    }
    return places;
}

/* Appends what the placeholder with this name stands for. Returns false if there is no such placeholder. */
static bool fill_placeholder(GString *html, const sl_page *page, const sl_report *report, const char *name,
                             const char *stylesheet)
{
    if (g_str_equal(name, "style")) {
        g_string_append(html, stylesheet);
        sl_html_write_strategy_css(html, page);
        sl_html_write_column_css(html);
        return true;
    }
    if (g_str_equal(name, "image_links")) {
        sl_html_write_image_link_script(html);
        return true;
    }
    sl_report_part *const add_part = sl_find_page_part(name);
    if (!add_part)
        return false;
    g_autoptr(sl_node) part = sl_node_new();
    add_part(part, report);
    sl_html_draw_node(html, page, part);
    return true;
}

static const char *choose_template(sl_page page)
{
    if (page.comparison)
        return "comparison.html";
    return page.results->profile                ? "profile.html"
           : sl_has_only_programs(page.results) ? "program.html"
                                                : "page.html";
}

GString *sl_compose_page(sl_page page, const char *templates, GError **error)
{
    g_autofree char *template = sl_read_plots_file(templates, choose_template(page), error);
    g_autofree char *stylesheet = template ? sl_read_plots_file(templates, "page.css", error) : NULL;
    if (!stylesheet)
        return NULL;
    g_autoptr(GArray) places = list_figure_places(page.figures);
    g_autoptr(GPtrArray) map = page.comparison ? NULL : sl_compute_map(page.results->groups);
    const sl_report report = {
        .results = page.results, .comparison = page.comparison, .map = map, .figures = places};
    GString *const html = g_string_new(NULL);
    for (const char *rest = template; *rest;) {
        const char *const end = g_str_has_prefix(rest, "{{") ? strstr(rest, "}}") : NULL;
        g_autofree char *name = end ? g_strndup(rest + 2, (gsize)(end - rest - 2)) : NULL;
        if (name && fill_placeholder(html, &page, &report, name, stylesheet))
            rest = end + 2;
        else
            g_string_append_c(html, *rest++);
    }
    return html;
}
