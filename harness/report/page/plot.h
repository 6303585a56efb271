/* Draws the figures of some results: all of them with the HTML page that shows them, or one by itself. */
#ifndef SL_PAGE_PLOT_H
#define SL_PAGE_PLOT_H

#include "analysis/comparison.h"
#include "report/figure/settings.h"

typedef struct sl_plot_options {
    const char *scripts;    /* the path of plots/, which holds the gnuplot scripts and the page's template */
    const char *output;     /* the folder to write into */
    const char *format;     /* "svg", "png" or "pdf" */
    const char *x;          /* the parameter on the x axis, or NULL to choose one */
    unsigned width, height; /* in pixels, of which a PDF has 96 to the inch; 0 for the default */
    sl_figure_settings settings;
} sl_plot_options;

/* Writes OUTPUT/plots/ and OUTPUT/index.html, and sets `*figures_drawn` unless that pointer is NULL.
 * If gnuplot fails or is missing, the function fails. The folder is then left unchanged if it holds earlier
 * images, or if the settings are at fault. Otherwise the scripts, their data and the page are still written.
 */
bool sl_plot(const sl_results *results, const sl_plot_options *options, guint *figures_drawn, GError **error);

/* Draws only the figure `name` (see sl_keep_named_figures) into OUTPUT/plots/, and leaves the page and all
 * other files alone. Returns the paths of the images, or NULL on an error. */
GPtrArray *sl_plot_named_figure(const sl_results *results, const sl_plot_options *options, const char *name,
                                GError **error);

/* Returns the page of a comparison, or NULL on an error. `scripts` is the path of plots/. Without gnuplot,
 * the page offers the numbers of its figure, and says that the figure was not drawn. */
GString *sl_compose_comparison_page(const sl_comparison *comparison, const char *scripts, GError **error);

#endif
