/* Reads the ranges and the style file that a user gives for figures, and writes them into a figure's gnuplot
 * script as ordinary gnuplot commands. */
#include "report/figure/settings.h"

#include <math.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "report/figure/quoting.h"

#define END_OF_BLOCK "END_OF_SETTINGS"

/* plots/settings.gp takes an end beyond 1e29 or within 1e-29 of zero to be open. */
#define LARGEST_END 1e18
#define SMALLEST_END 1e-18

/* gnuplot reads a style again for each figure, one character at a time. */
enum { MOST_STYLE_BYTES = 32 * 1024, MOST_BYTES_READ = 1 << 20 };

/* Parses one end of a range, which is NAN if it is empty. The suffix k multiplies by `thousand`, M by its
 * square and G by its cube. KiB, MiB and GiB always mean powers of 1,024. */
static bool parse_end(const char *text, double thousand, double *end)
{
    static const char suffixes[] = "kmg";
    g_autofree char *lower = g_strstrip(g_ascii_strdown(text, -1));
    *end = NAN;
    if (!*lower || g_str_equal(lower, "*"))
        return true;
    if (!sl_matches_regex("^[-+]?(\\d+(\\.\\d+)?|\\.\\d+)(e[-+]?\\d+)? *([kmg](i?b)?)?\\z", lower))
        return false;
    char *suffix = NULL;
    *end = g_ascii_strtod(lower, &suffix);
    if (*g_strchug(suffix))
        *end *= pow(suffix[1] == 'i' ? 1024 : thousand, (double)(strchr(suffixes, *suffix) - suffixes + 1));
    return true;
}

static bool is_too_extreme(double end)
{
    return fabs(end) > LARGEST_END || (end != 0 && fabs(end) < SMALLEST_END);
}

bool sl_parse_axis_range(const char *text, char axis, sl_axis_range *range, GError **error)
{
    g_autofree char *copy = sl_replace_no_break_spaces(g_strdup(text));
    g_auto(GStrv) ends = g_strsplit(copy, "..", -1);
    /* A tic labelled 1k is at 1,000, but the parameter length=1k is 1,024. An x range takes in both. */
    const double high_thousand = axis == 'x' ? 1024 : 1000;
    if (g_strv_length(ends) != 2 || strstr(text, "...") || !parse_end(ends[0], 1000, &range->low) ||
        !parse_end(ends[1], high_thousand, &range->high) || (isnan(range->low) && isnan(range->high)))
        return sl_refuse(error,
                         "bad --%c-range '%s': write LOW..HIGH in the axis's own units, such as 0.5..2 or "
                         "1k..64k; one end may be left out",
                         axis, text);
    if (is_too_extreme(range->low) || is_too_extreme(range->high))
        return sl_refuse(error, "bad --%c-range '%s': an end must be 0, or from %g to %g in size", axis, text,
                         SMALLEST_END, LARGEST_END);
    if (range->low >= range->high)
        return sl_refuse(error, "bad --%c-range '%s': %s", axis, text,
                         range->low > range->high ? "it is reversed; write the low end first"
                                                  : "its ends are equal");
    range->is_given = true;
    return true;
}

char *sl_read_style(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = sl_read_file(path, MOST_BYTES_READ, error);
    if (!contents || !sl_check_is_text(sl_gbytes_contents(contents), path, error))
        return NULL;
    const sl_bytes text = sl_without_byte_order_mark(sl_gbytes_contents(contents));
    g_autoptr(GString) style = g_string_new_len(text.data, (gssize)text.len);
    g_string_replace(style, "\r\n", "\n", 0);
    g_string_replace(style, "\r", "\n", 0);
    g_string_replace(style, "\u00a0", " ", 0); /* a no-break space, as pasted from a web page */
    if (style->len > MOST_STYLE_BYTES)
        sl_refuse(error, "the style '%s' is over the limit of %d KiB", path, MOST_STYLE_BYTES / 1024);
    else if (!g_utf8_validate(style->str, -1, NULL))
        sl_refuse(error, "the style '%s' is not UTF-8 text; save it as UTF-8", path);
    else if (strstr(style->str, END_OF_BLOCK))
        sl_refuse(error, "the style '%s' is a figure's whole script; keep only the lines of its settings",
                  path);
    else
        return g_strdup(g_strchomp(style->str));
    return NULL;
}

static void append_range(GString *script, char axis, sl_axis_range range)
{
    char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
    if (range.is_given)
        g_string_append_printf(script, "set %crange [%s:%s]\n", axis,
                               isnan(range.low) ? "*" : g_ascii_formatd(low, sizeof low, "%.15g", range.low),
                               isnan(range.high) ? "*"
                                                 : g_ascii_formatd(high, sizeof high, "%.15g", range.high));
}

void sl_script_add_settings(GString *script, const sl_figure_settings *settings)
{
    g_string_append(script,
                    "\n# Put your own gnuplot commands, such as `set yrange [1:100]`, between the next two "
                    "lines.\n# They override everything else in this file.\n$settings << " END_OF_BLOCK "\n");
    /* The options come after the style, so that they override it. The blank line ends a last line of the
     * style that has a backslash. */
    if (settings->style)
        g_string_append_printf(script, "%s\n\n", settings->style);
    if (settings->style && settings->title) {
        sl_script_set_text(script, "title", settings->title);
        g_string_append(script, "set title wrapped_title\n");
    }
    append_range(script, 'x', settings->x_range);
    append_range(script, 'y', settings->y_range);
    g_string_append_printf(script, END_OF_BLOCK "\n\nchecked_axes = '%s%s'\n",
                           settings->x_range.is_given ? "x" : "", settings->y_range.is_given ? "y" : "");
}
