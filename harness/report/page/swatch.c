/* Gives each strategy (string implementation) on the page the colour and the marker that it has in the
 * figures. A swatch is a small picture of that marker, which goes before the strategy's name. */
#include "report/figure/figure.h"
#include "report/page/html.h"

int sl_html_strategy_number(const sl_page *page, const char *strategy)
{
    const GPtrArray *const strategies = page->results->manifest->strategies;
    for (guint i = 0; i < strategies->len; i++)
        if (g_str_equal(((const sl_manifest_strategy *)strategies->pdata[i])->name, strategy))
            return (int)i;
    return -1;
}

void sl_html_append_swatch_tag(GString *html, const sl_page *page, const char *strategy)
{
    const int number = sl_html_strategy_number(page, strategy);
    if (number >= 0)
        g_string_append_printf(html, "<i class=\"s%d\"></i>", number);
}

/* Returns the SVG path of one of gnuplot's point types, which run from 1 to 13. The first three are crosses.
 * The rest are five shapes, each first hollow and then filled. */
static const char *marker_path(int marker)
{
    static const char *const crosses[] = {"M1 6h10M6 1v10", "M2 2l8 8M2 10l8-8",
                                          "M1 6h10M6 1v10M2 2l8 8M2 10l8-8"};
    static const char *const shapes[] = {"M2 2h8v8h-8z", "M2 6a4 4 0 108 0a4 4 0 10-8 0", "M6 2l4.5 8h-9z",
                                         "M6 10l4.5-8h-9z", "M6 1.5l4.5 4.5-4.5 4.5-4.5-4.5z"};
    return marker <= 3 ? crosses[marker - 1] : shapes[(marker - 4) / 2];
}

void sl_html_write_strategy_css(GString *html, const sl_page *page)
{
    const GPtrArray *const strategies = page->results->manifest->strategies;
    for (guint i = 0; i < strategies->len; i++) {
        const sl_style style =
            sl_strategy_style(page->results, ((const sl_manifest_strategy *)strategies->pdata[i])->name);
        g_autofree char *svg = g_strdup_printf(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 12 12'><path d='%s' stroke='%s' "
            "stroke-width='1.5' fill='%s'/></svg>",
            marker_path(style.marker), style.colour, style.marker % 2 ? style.colour : "none");
        g_autofree char *uri = g_uri_escape_string(svg, " /:='", FALSE);
        g_string_append_printf(html, ".s%u { background-image: url(\"data:image/svg+xml,%s\"); }\n", i, uri);
        g_string_append_printf(html, ".won%u { --winner: %s; }\n", i, style.colour);
    }
}
