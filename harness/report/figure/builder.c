/* Creates a figure, and writes its gnuplot variables and its rows of data. Titles and the names of strategies
 * (string implementations) may come from a user, so this file also makes them safe as file names and as
 * gnuplot strings. */
#include "report/figure/builder.h"

#include <math.h>

#include "analysis/estimates.h"
#include "base/names.h"
#include "report/model/wording.h"

enum { LONGEST_NAME = 120, MOST_GAPS_NAMED = 3 };

/* The legend of an image file has room for this many strategies on each pair of lines. */
enum { STRATEGIES_IN_LEGEND = 12, EXTRA_LEGEND_HEIGHT = 34 };

/* On the page, a line of the legend holds this many characters, of which each entry's marker takes some. */
enum { NARROW_LINE_LETTERS = 53, MARKER_LETTERS = 6, LONGEST_SHOWN_NAME = 24, NARROW_LINE_HEIGHT = 15 };

/* The comparison ignores case, as some file systems do. */
static bool name_is_taken(const sl_figure_list *list, const char *name)
{
    for (guint i = 0; i < list->figures->len; i++)
        if (g_ascii_strcasecmp(((const sl_figure *)list->figures->pdata[i])->name, name) == 0)
            return true;
    return false;
}

/* Returns a safe and unused file name. If characters had to be replaced, a hash of `wanted` is appended, so
 * that "a/b" and "a_b" get different names whichever of them comes first. */
static char *make_file_name(const sl_figure_list *list, const char *wanted)
{
    g_autofree char *safe = g_strndup(wanted, LONGEST_NAME);
    g_strcanon(safe, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_=.", '_');
    if (safe[0] == '-' || safe[0] == '.')
        safe[0] = '_';
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, wanted, -1);
    g_autofree char *stem =
        g_str_equal(safe, wanted) ? g_strdup(safe) : g_strdup_printf("%s-%.6s", safe, hash);
    char *name = g_strdup(stem);
    for (unsigned copy = 2; name_is_taken(list, name); copy++) {
        g_free(name);
        name = g_strdup_printf("%s-%u", stem, copy);
    }
    return name;
}

sl_figure *sl_add_figure(sl_figure_list *list, const sl_figure_kind *kind, const char *stem,
                         const char *suffix, const char *title, const char *subtitle)
{
    sl_figure *const figure = g_new0(sl_figure, 1);
    figure->scripts = kind->scripts;
    g_autofree char *name = g_strconcat(stem, suffix, NULL);
    figure->name = make_file_name(list, name);
    figure->stem_length = MIN(strlen(stem), LONGEST_NAME);
    figure->title = g_strdup(title);
    figure->subtitle = g_strdup(subtitle);
    figure->size = kind->size;
    figure->page_size = kind->page_size;
    figure->variables = g_string_new(NULL);
    figure->data = g_string_new(NULL);
    figure->numbers = sl_table_new(SL_TABLE_OF_CELLS, figure->name, "strategy");
    figure->numbers->note_heading = "label";
    figure->block = "";
    figure->is_of_memory = kind->name && g_str_equal(kind->name, "peak");
    if (kind->key)
        sl_script_set_text(figure->variables, "key", kind->key);
    g_ptr_array_add(list->figures, figure);
    return figure;
}

void sl_figure_free(sl_figure *figure)
{
    g_free(figure->name);
    g_free(figure->title);
    g_free(figure->subtitle);
    g_string_free(figure->variables, TRUE);
    g_string_free(figure->data, TRUE);
    sl_table_free(figure->numbers);
    g_bytes_unref(figure->image);
    g_free(figure);
}

static void append_number(GString *text, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append(text, isfinite(number) ? g_ascii_formatd(digits, sizeof digits, "%.10g", number) : "NaN");
}

void sl_figure_set_text_array(sl_figure *figure, const char *variable, const GPtrArray *texts)
{
    g_string_append_printf(figure->variables, "array %s[%u] = [", variable, texts->len);
    for (guint i = 0; i < texts->len; i++) {
        sl_script_append_text(figure->variables, texts->pdata[i]);
        g_string_append(figure->variables, i + 1 < texts->len ? ", " : "]\n");
    }
}

void sl_figure_set_number_array(sl_figure *figure, const char *variable, const double *numbers, guint count)
{
    g_string_append_printf(figure->variables, "array %s[%u] = [", variable, count);
    for (guint i = 0; i < count; i++) {
        append_number(figure->variables, numbers[i]);
        g_string_append(figure->variables, i + 1 < count ? ", " : "]\n");
    }
}

void sl_figure_set_columns(sl_figure *figure, const char *names)
{
    g_string_append_printf(figure->data, "# %s\n", names);
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    for (char **word = words; *word; word++)
        sl_table_add_columns(figure->numbers, *word, NULL);
}

void sl_figure_add_row(sl_figure *figure, const double *numbers, size_t count)
{
    sl_table_add_row(figure->numbers, figure->block, NULL);
    for (size_t i = 0; i < count; i++) {
        sl_table_add_number(figure->numbers, "", numbers[i], NULL);
        append_number(figure->data, numbers[i]);
        g_string_append_c(figure->data, i + 1 < count ? ' ' : '\n');
    }
}

void sl_figure_comment_row(sl_figure *figure, const char *comment)
{
    g_autofree char *printable = sl_printable(comment);
    sl_table_set_note(figure->numbers, comment);
    /* A space follows a final backslash, which would otherwise join the next line to the comment. */
    g_string_append_printf(g_string_truncate(figure->data, figure->data->len - 1), " # %s%s\n", printable,
                           g_str_has_suffix(printable, "\\") ? " " : "");
}

void sl_figure_start_block(sl_figure *figure, const GPtrArray *strategies, guint index)
{
    g_autofree char *name = sl_printable(strategies->pdata[index]);
    figure->block = strategies->pdata[index];
    g_string_append_printf(figure->data, "%s# strategy[%u] = '%s'\n", index > 0 ? "\n\n" : "", index + 1,
                           name);
}

/* Returns a footnote such as "Gaps: sso (crashed).", or "" if every strategy has all its results. */
static char *describe_missing_results(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) gaps = g_ptr_array_new();
    g_autoptr(GPtrArray) all = sl_cells_of(groups);
    guint cells = 0;
    for (guint i = 0; i < all->len; i++) {
        const sl_cell *const cell = all->pdata[i];
        if (cell->status == SL_CELL_OK)
            continue;
        cells++;
        sl_names_add(gaps, sl_intern_printf("%s (%s)", cell->strategy, sl_cell_status_names[cell->status]));
    }
    if (cells == 0)
        return g_strdup("");
    if (gaps->len > MOST_GAPS_NAMED)
        return g_strdup_printf("Gaps: %u measurements failed or were skipped.", cells);
    g_autofree char *list = sl_names_join(gaps);
    return g_strdup_printf("Gaps: %s.", list);
}

/* Follows the rule by which plots/style.gp wraps the legend. */
static unsigned count_narrow_legend_lines(const GPtrArray *strategies)
{
    unsigned lines = 1;
    for (int i = 0, used = 0; i < (int)strategies->len; i++) {
        const int letters = MARKER_LETTERS + MIN(sl_text_width(strategies->pdata[i]), LONGEST_SHOWN_NAME);
        lines += used + letters > NARROW_LINE_LETTERS;
        used = used + letters > NARROW_LINE_LETTERS ? letters : used + letters;
    }
    return lines;
}

void sl_figure_set_strategies(sl_figure *figure, const sl_results *results, const GPtrArray *strategies,
                              const GPtrArray *groups)
{
    const guint count = strategies->len;
    figure->size.height += count / STRATEGIES_IN_LEGEND * EXTRA_LEGEND_HEIGHT;
    figure->page_size.height += (count_narrow_legend_lines(strategies) - 1) * NARROW_LINE_HEIGHT;
    g_autoptr(GPtrArray) colours = g_ptr_array_new();
    g_autofree double *markers = g_new(double, count);
    g_autofree double *dashed = g_new(double, count);
    g_autofree double *modelled = g_new(double, count);
    for (guint i = 0; i < count; i++) {
        const sl_style style = sl_strategy_style(results, strategies->pdata[i]);
        g_ptr_array_add(colours, (gpointer)style.colour);
        markers[i] = style.marker;
        dashed[i] = style.dashed;
        modelled[i] = sl_strategy_memory_is_modelled(groups, strategies->pdata[i]);
    }
    sl_figure_set_text_array(figure, "strategy", strategies);
    sl_figure_set_text_array(figure, "colour", colours);
    sl_figure_set_number_array(figure, "marker", markers, count);
    sl_figure_set_number_array(figure, "dashed", dashed, count);
    sl_figure_set_number_array(figure, "modelled", modelled, count);
    g_autofree char *gaps = describe_missing_results(groups);
    sl_script_set_text(figure->variables, "gaps", gaps);
    sl_script_set_text(figure->variables, "live_note",
                       sl_any_cell(groups, sl_is_compared_on_live_bytes) ? SL_LIVE_BYTES_NOTE " " : "");
}
