/* Writes each figure's gnuplot script and data file, and runs gnuplot to draw them. A script is the figure's
 * variables followed by a copy of the stock scripts from plots/, so a user can edit it and run it alone. */
#include <glib/gstdio.h>

#include "base/error.h"
#include "os/subprocess.h"
#include "report/figure/builder.h"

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

static bool compose_script(GString *script, const sl_figure *figure, const char *scripts, const char *format,
                           GError **error)
{
    g_string_printf(script, SL_SCRIPT_HEADING "%s.gp\n", figure->name);
    sl_script_set_text(script, "name", figure->name);
    sl_script_set_text(script, "format", format);
    g_string_append_printf(script, "width = %u\nheight = %u\n", figure->size.width, figure->size.height);
    sl_script_set_text(script, "title", figure->title);
    sl_script_set_text(script, "subtitle", figure->subtitle);
    g_string_append(script, figure->variables->str);
    g_autofree char *all_scripts = g_strconcat("style.gp ", figure->scripts, NULL);
    g_auto(GStrv) names = g_strsplit(all_scripts, " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *stock = sl_read_plots_file(scripts, *name, error);
        if (!stock)
            return false;
        g_string_append_printf(script, "\n%s", stock);
    }
    return true;
}

bool sl_write_figures(const GPtrArray *figures, const char *scripts, const char *format, const char *folder,
                      GError **error)
{
    g_autoptr(GString) script = g_string_new(NULL);
    for (guint i = 0; i < figures->len; i++) {
        const sl_figure *const figure = figures->pdata[i];
        g_autofree char *script_path = sl_figure_path(folder, figure, "gp");
        g_autofree char *data_path = sl_figure_path(folder, figure, "dat");
        if (!compose_script(script, figure, scripts, format, error) ||
            !sl_write_text_file(script_path, script, error) ||
            !sl_write_text_file(data_path, figure->data, error))
            return false;
    }
    return true;
}

/* The figures that one gnuplot process draws. */
typedef struct figure_batch {
    const char *gnuplot, *format, *folder;
    sl_figure **figures;
    guint count;
} figure_batch;

/* Draws each figure twice: as its image file, and as NAME.preview, a smaller SVG for the HTML page. */
static bool run_gnuplot(const figure_batch *batch, sl_figure **figures, guint count, GError **error)
{
    static const char clean_up[] = "unset output; reset session";
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, batch->gnuplot, "-d", NULL);
    for (guint i = 0; i < count; i++) {
        g_autofree char *script = g_strconcat(figures[i]->name, ".gp", NULL);
        g_autofree char *preview = g_strdup_printf("preview_width = %u; preview_height = %u",
                                                   figures[i]->page_size.width, figures[i]->page_size.height);
        g_strv_builder_add_many(words, script, "-e", clean_up, "-e", preview, script, "-e", clean_up, NULL);
    }
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_auto(sl_tool_output) output = {0};
    return sl_run_tool((const char *const *)command, batch->folder, &output, error);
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
    g_autofree char *path = sl_figure_path(batch->folder, figure, "preview"), *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, error))
        return false;
    const char *const tag = strstr(text, "<svg"), *const svg = tag ? tag : text;
    figure->image = g_bytes_new(svg, strlen(svg));
    return true;
}

/* Draws a figure_batch. gnuplot stops at its first error, so the figures of a failed batch are drawn again
 * one at a time, and only the faulty ones are lost. */
static bool draw_batch(gpointer data, GError **error)
{
    const figure_batch *const batch = data;
    const bool drew_together = run_gnuplot(batch, batch->figures, batch->count, NULL);
    bool drew_all = true;
    for (guint i = 0; i < batch->count; i++) {
        g_autofree char *path = sl_figure_path(batch->folder, batch->figures[i], batch->format);
        g_autoptr(GError) cause = NULL;
        if ((drew_together || run_gnuplot(batch, batch->figures + i, 1, &cause)) &&
            (!g_str_equal(batch->format, "pdf") || remove_pdf_date(path, &cause)) &&
            load_preview(batch, batch->figures[i], &cause))
            continue;
        g_unlink(path);
        if (drew_all)
            drew_all = sl_fail(error, "cannot draw %s: %s", batch->figures[i]->name, cause->message);
    }
    return drew_all;
}

bool sl_render_figures(GPtrArray *figures, const char *format, const char *folder, GError **error)
{
    g_autofree char *found = g_find_program_in_path("gnuplot");
    if (!found)
        return sl_fail(error,
                       "gnuplot is not on PATH, so no figure was drawn; install the package gnuplot-nox");
    g_autofree char *gnuplot = g_canonicalize_filename(found, NULL);

    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func(g_free);
    for (guint first = 0; first < figures->len; first += BATCH_SIZE) {
        const figure_batch batch = {gnuplot, format, folder, (sl_figure **)figures->pdata + first,
                                    MIN(BATCH_SIZE, figures->len - first)};
        g_ptr_array_add(batches, g_memdup2(&batch, sizeof batch));
    }
    return sl_for_each_in_parallel(batches, draw_batch, error);
}
