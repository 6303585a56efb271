/* Makes a self-contained HTML page: a template from the plots/ folder, in which each {{name}} is replaced by
 * the part of the report that has that name. report/model/outline.c lists the names. */
#ifndef SL_PAGE_PAGE_H
#define SL_PAGE_PAGE_H

#include "analysis/comparison.h"

/* What a page shows: either one run and its figures, or a comparison of two runs. */
typedef struct sl_page {
    const sl_results *results; /* for a comparison, the new run */
    const GPtrArray *figures;  /* of sl_figure; NULL for a comparison */
    const sl_comparison *comparison;
} sl_page;

/* Returns the page's HTML, or NULL if its template cannot be read. `templates` is the plots/ folder. */
GString *sl_compose_page(sl_page page, const char *templates, GError **error);

#endif
