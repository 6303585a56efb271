/* Writes text, which may come from a user, into a gnuplot script so that it stays text. */
#ifndef SL_FIGURE_QUOTING_H
#define SL_FIGURE_QUOTING_H

#include <glib.h>

/* A longer title, or other text in a figure, is cut to this many characters. */
enum { SL_LONGEST_FIGURE_TEXT = 300 };

void sl_script_append_text(GString *script, const char *text);

/* Appends the assignment `variable = 'text'`. */
void sl_script_set_text(GString *script, const char *variable, const char *text);

#endif
