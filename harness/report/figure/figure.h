/* Figures, as the rest of strlab uses them: choose the figures that suit some results, write a gnuplot script
 * and a data file for each, and run gnuplot. To add a kind of figure, see kinds.h. */
#ifndef SL_FIGURE_FIGURE_H
#define SL_FIGURE_FIGURE_H

#include "analysis/comparison.h"
#include "report/figure/quoting.h"
#include "report/figure/settings.h"
#include "report/model/table.h"

/* Every generated script starts with this text, by which strlab recognises the files that it may replace. */
#define SL_SCRIPT_HEADING "# Edit as you like, then run this in its folder: gnuplot "

typedef struct sl_size {
    unsigned width, height; /* in pixels */
} sl_size;

typedef struct sl_figure {
    char *name;         /* the name of its files, without an extension */
    size_t stem_length; /* of the part of `name` before any "-KEY=VALUE", such as "create-time" */
    char *title, *subtitle;
    const char *workload; /* the workload that it shows; NULL for a figure of an input */
    bool is_of_knob;      /* the x axis is a knob: a string's compile-time option */
    bool is_of_memory;    /* it shows the peak memory */
    bool is_main;         /* the HTML page shows it at once, and not in a collapsed section */
    sl_size size;         /* of the image file */
    sl_size page_size;    /* of the image on the page, which fits a phone */
    const char *scripts;  /* the files in plots/ that draw it, separated by spaces */
    GString *variables;   /* gnuplot assignments, which go before those scripts */
    GString *data;        /* the text of the data file: numbers and comments */
    sl_table *numbers;    /* the same rows, which the page offers as CSV */
    const char *block;    /* the name of the block of data that is being written */
    GBytes *image;        /* the SVG image for the page; NULL until gnuplot has drawn it */
} sl_figure;

/* Returns an array of sl_figure: every figure that suits the results, in the page's order. `x` names the
 * parameter or knob that the user wants on the x axis, or is NULL to choose automatically. */
GPtrArray *sl_plan_figures(const sl_results *results, const char *x);

/* Returns an array with the figure of the largest changes between two runs, or an empty one if no times were
 * compared. */
GPtrArray *sl_plan_comparison_figures(const sl_comparison *comparison);

/* Removes every figure but the one named `typed`, in any letter case. If there is none, it keeps those whose
 * names add only parameters, such as create-time-escapes=false for create-time. Refuses an unknown name. */
bool sl_keep_named_figures(GPtrArray *figures, const char *typed, GError **error);

/* Returns the path "FOLDER/NAME.EXTENSION" of one of a figure's files, which the caller frees. */
char *sl_figure_path(const char *folder, const sl_figure *figure, const char *extension);

/* How and where figures are drawn. */
typedef struct sl_drawing {
    const char *scripts; /* the path of plots/ */
    const char *format;  /* "svg", "png" or "pdf" */
    const char *folder;  /* receives the files */
    const sl_figure_settings *settings;
    bool for_page; /* each figure's `image` is wanted too */
} sl_drawing;

/* Writes NAME.gp and NAME.dat for each figure. */
bool sl_write_figures(const GPtrArray *figures, const sl_drawing *drawing, GError **error);

/* Runs gnuplot on those scripts, which writes the image files. If one figure fails the others are still
 * drawn, and the error describes the first failure. Its code is SL_ERROR_INPUT if the settings are at fault.
 */
bool sl_render_figures(GPtrArray *figures, const sl_drawing *drawing, GError **error);

/* Returns the newly allocated text of the file `name` in plots/, whose path is `scripts`; or NULL. */
char *sl_read_plots_file(const char *scripts, const char *name, GError **error);

/* Writes or replaces a whole file. A failure has the code SL_ERROR_FAILED. */
bool sl_write_text_file(const char *path, const GString *text, GError **error);

/* How one strategy (string implementation) is drawn, in every figure and on the page. */
typedef struct sl_style {
    const char *colour; /* "#rrggbb" */
    int marker;         /* a gnuplot point type */
    bool dashed;
} sl_style;

/* Returns a strategy's style. The style depends only on which strategies the run had, so a report that shows
 * just some of them keeps the same colours. */
sl_style sl_strategy_style(const sl_results *results, const char *strategy);

#endif
