/* Writes each figure's gnuplot script and data file, and runs gnuplot to draw them. A script is the figure's
 * variables, the user's settings and a copy of the stock scripts from plots/, so a user can edit it and run
 * it alone. */
#include <glib/gstdio.h>

#include "base/error.h"
#include "os/subprocess.h"
#include "report/figure/builder.h"

/* plots/settings.gp prints this before the reason why a figure cannot have the user's settings. */
#define REFUSAL "Cannot draw: "

/* Starting gnuplot takes as long as drawing several figures, so each process draws this many. */
enum { BATCH_SIZE = 20 };

char *sl_read_plots_file(const char *scripts, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(scripts, name, NULL);
    g_autoptr(GError) cause = NULL;
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, &cause))
        g_set_error(error, SL_ERROR, SL_ERROR_FAILED, "cannot read a stock plot file: %s", cause->message);
    return text;
}

bool sl_write_text_file(const char *path, const GString *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents(path, text->str, (gssize)text->len, &cause) ||
           sl_fail(error, "%s", cause->message);
}

char *sl_figure_path(const char *folder, const sl_figure *figure, const char *extension)
{
    return g_strdup_printf("%s/%s.%s", folder, figure->name, extension);
}

static bool compose_script(GString *script, const sl_figure *figure, const sl_drawing *drawing,
                           GError **error)
{
    g_string_printf(script, SL_SCRIPT_HEADING "%s.gp\n", figure->name);
    sl_script_set_text(script, "name", figure->name);
    sl_script_set_text(script, "format", drawing->format);
    g_string_append_printf(script, "width = %u\nheight = %u\n", figure->size.width, figure->size.height);
    sl_script_set_text(script, "title", drawing->settings->title ? drawing->settings->title : figure->title);
    sl_script_set_text(script, "subtitle", figure->subtitle);
    g_string_append(script, figure->variables->str);
    sl_script_add_settings(script, drawing->settings);
    g_autofree char *all_scripts = g_strconcat("settings.gp style.gp axes.gp ", figure->scripts, NULL);
    g_auto(GStrv) names = g_strsplit(all_scripts, " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *stock = sl_read_plots_file(drawing->scripts, *name, error);
        if (!stock)
            return false;
        g_string_append_printf(script, "\n%s", stock);
    }
    return true;
}

bool sl_write_figures(const GPtrArray *figures, const sl_drawing *drawing, GError **error)
{
    g_autoptr(GString) script = g_string_new(NULL);
    for (guint i = 0; i < figures->len; i++) {
        const sl_figure *const figure = figures->pdata[i];
        g_autofree char *script_path = sl_figure_path(drawing->folder, figure, "gp");
        g_autofree char *data_path = sl_figure_path(drawing->folder, figure, "dat");
        if (!compose_script(script, figure, drawing, error) ||
            !sl_write_text_file(script_path, script, error) ||
            !sl_write_text_file(data_path, figure->data, error))
            return false;
    }
    return true;
}

/* The figures that one gnuplot process draws. */
typedef struct figure_batch {
    const char *gnuplot;
    const sl_drawing *drawing;
    sl_figure **figures;
    guint count;
} figure_batch;

/* Draws each figure as its image file, and for the HTML page also as NAME.preview, a smaller SVG. */
static bool run_gnuplot(const figure_batch *batch, sl_figure **figures, guint count, GError **error)
{
    static const char clean_up[] = "unset output; reset session";
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, batch->gnuplot, "-d", NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *script = g_strconcat(figures[i]->name, ".gp", NULL);
        g_autofree char *preview = g_strdup_printf("preview_width = %u; preview_height = %u",
                                                   figures[i]->page_size.width, figures[i]->page_size.height);
        g_strv_builder_add_many(words, script, "-e", clean_up, NULL);
        if (batch->drawing->for_page)
            g_strv_builder_add_many(words, "-e", preview, script, "-e", clean_up, NULL);
    }
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_auto(sl_tool_output) output = {0};
    return sl_run_tool((const char *const *)command, batch->drawing->folder, &output, error);
}

/* Blanks out the creation date that cairo writes into a PDF, so that the same figure always gives the same
 * bytes. The date is overwritten with spaces because the file's byte offsets must not change. */
static bool remove_pdf_date(const char *path, GError **error)
{
    static const char key[] = "/CreationDate (";
    g_autofree char *pdf = NULL;
    gsize size = 0;
    if (!g_file_get_contents(path, &pdf, &size, error))
        return false;
    char *const start = memmem(pdf, size, key, strlen(key));
    if (start && strchr(start, ')'))
        memset(start, ' ', strcspn(start, ")") + 1);
    return g_file_set_contents(path, pdf, (gssize)size, error);
}

/* Sets the figure's `image` to its preview, from the <svg> tag on. */
static bool load_preview(const figure_batch *batch, sl_figure *figure, GError **error)
{
    g_autofree char *path = sl_figure_path(batch->drawing->folder, figure, "preview"), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    const char *const tag = strstr(text, "<svg"), *const svg = tag ? tag : text;
    figure->image = g_bytes_new(svg, strlen(svg));
    return true;
}

/* Checks that gnuplot wrote the figure's image, and finishes that image and the one for the page. */
static bool collect_images(const figure_batch *batch, sl_figure *figure, const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return sl_fail(error, "gnuplot wrote no %s file", batch->drawing->format);
    return (!g_str_equal(batch->drawing->format, "pdf") || remove_pdf_date(path, error)) &&
           (!batch->drawing->for_page || load_preview(batch, figure, error));
}

/* Sets the error for a figure that could not be drawn. `cause` may quote what gnuplot printed. */
static bool explain_failure(const sl_figure *figure, const char *style_path, const char *cause,
                            GError **error)
{
    const char *const refusal = strstr(cause, REFUSAL);
    if (!refusal && !style_path)
        return sl_fail(error, "cannot draw %s: %s", figure->name, cause);
    /* gnuplot quotes the faulty command. The line that it gives is the stock script's, and would mislead. */
    g_autoptr(GRegex) place =
        g_regex_new("^ *\"[^\"]*\" line \\d+: ", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *reason =
        g_regex_replace_literal(place, refusal ? refusal + strlen(REFUSAL) : cause, -1, 0, "", 0, NULL);
    if (style_path)
        return sl_refuse(error, "cannot draw %s with the style '%s': %s", figure->name, style_path, reason);
    return sl_refuse(error, "cannot draw %s: %s", figure->name, reason);
}

/* Draws a figure_batch. gnuplot stops at its first error, so the figures of a failed batch are drawn again
 * one at a time, and only the faulty ones are lost. */
static bool draw_batch(gpointer data, GError **error)
{
    const figure_batch *const batch = data;
    const bool drew_together = run_gnuplot(batch, batch->figures, batch->count, NULL);
    bool drew_all = true;
    for (guint i = 0; i < batch->count; i++) {
        g_autofree char *path =
            sl_figure_path(batch->drawing->folder, batch->figures[i], batch->drawing->format);
        g_autoptr(GError) cause = NULL;
        if ((drew_together || run_gnuplot(batch, batch->figures + i, 1, &cause)) &&
            collect_images(batch, batch->figures[i], path, &cause))
            continue;
        g_unlink(path);
        if (drew_all)
            drew_all = explain_failure(batch->figures[i], batch->drawing->settings->style_path,
                                       cause->message, error);
    }
    return drew_all;
}

bool sl_render_figures(GPtrArray *figures, const sl_drawing *drawing, GError **error)
{
    g_autofree char *found = g_find_program_in_path("gnuplot");
    if (!found)
        return sl_fail(error,
                       "gnuplot is not on PATH, so no figure was drawn; install the package gnuplot-nox");
    g_autofree char *gnuplot = g_canonicalize_filename(found, NULL);

    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(g_free);
    for (guint first = 0; first < figures->len; first += BATCH_SIZE) {
        const figure_batch batch = {gnuplot, drawing, (sl_figure **)figures->pdata + first,
                                    MIN(BATCH_SIZE, figures->len - first)};
        g_ptr_array_add(batches, g_memdup2(&batch, sizeof batch));
    }
    return sl_for_each_in_parallel(batches, draw_batch, error);
}
