/* Draws the contents of a report, which report/model/ built as a tree of nodes, as HTML. Each function named
 * sl_html_* appends to `html`. The class names that they write are styled in plots/page.css. */
#ifndef SL_PAGE_HTML_H
#define SL_PAGE_HTML_H

#include "analysis/comparison.h"
#include "report/model/node.h"

/* What a page shows: either one run or a comparison of two runs, and its figures. */
typedef struct sl_page {
    const sl_results *results; /* for a comparison, the new run */
    const GPtrArray *figures;  /* of sl_figure */
    const sl_comparison *comparison;
} sl_page;

/* Returns the page's HTML, or NULL if its template cannot be read. `templates` is the plots/ folder. */
GString *sl_compose_page(sl_page page, const char *templates, GError **error);

/* Works like printf, but escapes every argument, so that a name from a user cannot become markup. */
void sl_html_printf(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Draws a node and its descendants, or only its descendants. */
void sl_html_draw_node(GString *html, const sl_page *page, const sl_node *node);
void sl_html_draw_children(GString *html, const sl_page *page, const sl_node *node);

/* Appends a link with which the reader saves a table as CSV. */
void sl_html_append_csv_link(GString *html, const sl_table *table, const char *text);

void sl_html_draw_table(GString *html, const sl_page *page, const sl_table *table);

void sl_html_draw_map(GString *html, const sl_page *page, const sl_node *map);

/* Appends the empty tag that the CSS shows as a swatch: the marker and colour that a strategy (string
 * implementation) has in the figures. */
void sl_html_append_swatch_tag(GString *html, const sl_page *page, const char *strategy);

/* Returns the N in a strategy's CSS classes sN and wonN, or -1 if the run has no such strategy. */
int sl_html_strategy_number(const sl_page *page, const char *strategy);

/* These write generated CSS rules: the colours of each strategy, and the label of each table column. */
void sl_html_write_strategy_css(GString *html, const sl_page *page);
void sl_html_write_column_css(GString *html);

/* Writes the JavaScript that makes each figure's link save its image. It must follow the figures. */
void sl_html_write_image_link_script(GString *html);

#endif
