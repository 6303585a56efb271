/* Writes text into a gnuplot script as a string, so that gnuplot treats none of it as code. */
#include "report/figure/quoting.h"

/* Appends text as a gnuplot string, so that none of it is treated as code or markup:
 * - The string is in single quotes, because gnuplot expands backticks and @macros within double quotes.
 * - A single quote in the text is concatenated as "\047", because gnuplot sometimes misparses the usual ''.
 * - An invisible word joiner is put inside "&#" and "\U", which start character codes. */
void sl_script_append_text(GString *script, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(script, '\'');
    const char *at = valid;
    for (int count = 0; *at && count < SL_LONGEST_FIGURE_TEXT; at = g_utf8_next_char(at), count++) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '\'')
            g_string_append(script, "'.\"\\047\".'");
        else
            g_string_append_unichar(script, g_unichar_isprint(character) ? character : ' ');
        if (g_str_has_prefix(at, "&#") || g_str_has_prefix(at, "\\U"))
            g_string_append(script, "\u2060");
    }
    g_string_append(script, *at ? "…'" : "'");
}

void sl_script_set_text(GString *script, const char *variable, const char *text)
{
    g_string_append_printf(script, "%s = ", variable);
    sl_script_append_text(script, text);
    g_string_append_c(script, '\n');
}
