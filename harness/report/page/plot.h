/* Draws every figure of some results, and writes the HTML page that shows them. */
#ifndef SL_PAGE_PLOT_H
#define SL_PAGE_PLOT_H

#include "base/model.h"

typedef struct sl_plot_options {
    const char *scripts;    /* the path of plots/, which holds the gnuplot scripts and the page's template */
    const char *output;     /* the folder to write into */
    const char *format;     /* "svg", "png" or "pdf" */
    const char *x;          /* the parameter on the x axis, or NULL to choose one */
    unsigned width, height; /* in pixels, of which a PDF has 96 to the inch; 0 for the default */
} sl_plot_options;

/* Writes OUTPUT/plots/ and OUTPUT/index.html, and sets `*figures_drawn` unless that pointer is NULL.
 * If gnuplot fails or is missing, the function fails. The folder is then left unchanged if it holds earlier
 * images. Otherwise the scripts, their data and the page are still written. */
bool sl_plot(const sl_results *results, const sl_plot_options *options, guint *figures_drawn, GError **error);

#endif
