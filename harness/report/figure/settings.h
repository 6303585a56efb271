/* What a user asks of figures beyond their defaults: a title, ranges for the axes, and a style file of
 * gnuplot commands. They are written into each figure's script, and plots/settings.gp acts on them. */
#ifndef SL_FIGURE_SETTINGS_H
#define SL_FIGURE_SETTINGS_H

#include <stdbool.h>

#include <glib.h>

typedef struct sl_axis_range {
    bool is_given;
    double low, high; /* in the axis's own units; NAN for an open end */
} sl_axis_range;

/* A zeroed struct asks for nothing. */
typedef struct sl_figure_settings {
    const char *title; /* NULL keeps the figure's own */
    sl_axis_range x_range, y_range;
    const char *style;      /* the text of the style file, from sl_read_style; or NULL */
    const char *style_path; /* for messages */
} sl_figure_settings;

/* Parses a range such as "0.5..2", "1k..64k" or "..100" for the axis 'x' or 'y'. */
bool sl_parse_axis_range(const char *text, char axis, sl_axis_range *range, GError **error);

/* Returns the newly allocated text of a style file, with Unix line endings and no byte-order mark; or NULL.
 */
char *sl_read_style(const char *path, GError **error);

/* Appends the block of a script that holds the style and the ranges, and in which a user writes settings. */
void sl_script_add_settings(GString *script, const sl_figure_settings *settings);

#endif
