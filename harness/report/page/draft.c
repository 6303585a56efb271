/* Moves a new page and its figures from a temporary draft folder into the output folder, without overwriting
 * files that strlab did not write. */
#include "report/page/draft.h"

#include <errno.h>
#include <unistd.h>

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "report/figure/figure.h"

#define PAGE "index.html"
#define PAGE_MARKER "<title>strlab: "

/* A figure's files are its images, which come first here, and then its data and its gnuplot script. */
enum { IMAGE_EXTENSIONS = 3 };
static const char *const extensions[] = {"svg", "png", "pdf", "dat", "gp"};

static char *published_path(const sl_draft *draft, const sl_figure *figure, const char *extension)
{
    return g_strdup_printf("%s/plots/%s.%s", draft->output, figure->name, extension);
}

static char *draft_path(const sl_draft *draft, const sl_figure *figure, const char *extension)
{
    return g_strdup_printf("%s/%s.%s", draft->folder, figure->name, extension);
}

static bool has_marker_near_start(const char *path, const char *marker)
{
    char start[1024] = "";
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    return file && fread(start, 1, sizeof start - 1, file) > 0 && strstr(start, marker);
}

static bool refuse_if_exists(const char *path, GError **error)
{
    return !g_file_test(path, G_FILE_TEST_EXISTS) ||
           sl_refuse(error,
                     "strlab did not write '%s', and leaves it as it is; choose another folder with -o",
                     path);
}

/* Refuses if a file that strlab did not write would be overwritten. strlab recognises its page and scripts by
 * markers in their first lines. If it wrote the page, it may replace every figure, even an edited one.
 * Otherwise it may replace only the figures whose scripts it wrote. */
static bool check_safe_to_overwrite(const sl_draft *draft, const GPtrArray *figures, GError **error)
{
    g_autofree char *page = g_build_filename(draft->output, PAGE, NULL);
    if (has_marker_near_start(page, PAGE_MARKER))
        return true;
    for (guint i = 0; i < figures->len; i++) {
        g_autofree char *script = published_path(draft, figures->pdata[i], "gp");
        for (size_t e = 0; e < G_N_ELEMENTS(extensions) && !has_marker_near_start(script, SL_SCRIPT_HEADING);
             e++) {
            g_autofree char *path = published_path(draft, figures->pdata[i], extensions[e]);
            if (!refuse_if_exists(path, error))
                return false;
        }
    }
    return refuse_if_exists(page, error);
}

bool sl_draft_start(sl_draft *draft, const char *output, const GPtrArray *figures, GError **error)
{
    draft->output = output;
    if (!check_safe_to_overwrite(draft, figures, error))
        return false;
    g_autofree char *plots = g_build_filename(output, "plots", NULL);
    g_autofree char *folder = g_build_filename(plots, ".draft-XXXXXX", NULL);
    if (g_mkdir_with_parents(plots, 0777) != 0 || access(output, W_OK) != 0 || !g_mkdtemp(folder))
        return sl_refuse(error, "cannot write figures to '%s': %s", plots, g_strerror(errno));
    draft->folder = g_steal_pointer(&folder);
    return true;
}

bool sl_draft_has_earlier_images(const sl_draft *draft)
{
    g_autofree char *plots = g_build_filename(draft->output, "plots", NULL);
    g_autoptr(GDir) listing = g_dir_open(plots, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        for (size_t e = 0; e < IMAGE_EXTENSIONS; e++)
            if (g_str_has_suffix(name, extensions[e]))
                return true;
    return false;
}

/* Reads a data file, or a script from its title onwards; the earlier lines set only the image's format and
 * size. Returns NULL if the file cannot be read. */
static char *read_without_image_settings(const char *path)
{
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return NULL;
    const char *const title = strstr(text, "\ntitle = ");
    return g_strdup(title ? title : text);
}

static bool has_same_script_and_data(const sl_draft *draft, const sl_figure *figure)
{
    for (size_t e = IMAGE_EXTENSIONS; e < G_N_ELEMENTS(extensions); e++) {
        g_autofree char *old_path = published_path(draft, figure, extensions[e]);
        g_autofree char *new_path = draft_path(draft, figure, extensions[e]);
        g_autofree char *before = read_without_image_settings(old_path),
                        *now = read_without_image_settings(new_path);
        if (g_strcmp0(before, now) != 0)
            return false;
    }
    return true;
}

static bool move_file(const char *from, const char *to, GError **error)
{
    return g_rename(from, to) == 0 || sl_fail(error, "cannot write '%s': %s", to, g_strerror(errno));
}

/* Moves a figure's files into place. An earlier image in another format (a PNG, when SVG is drawn now) is
 * kept if the figure has not changed, and is otherwise deleted as out of date. */
static bool publish_figure(const sl_draft *draft, const sl_figure *figure, GError **error)
{
    const bool is_unchanged = has_same_script_and_data(draft, figure);
    for (size_t e = 0; e < G_N_ELEMENTS(extensions); e++) {
        g_autofree char *from = draft_path(draft, figure, extensions[e]);
        g_autofree char *to = published_path(draft, figure, extensions[e]);
        if (g_file_test(from, G_FILE_TEST_EXISTS)) {
            if (!move_file(from, to, error))
                return false;
        } else if (!is_unchanged) {
            g_unlink(to);
        }
    }
    return true;
}

bool sl_draft_publish(const sl_draft *draft, const GPtrArray *figures, GError **error)
{
    for (guint i = 0; i < figures->len; i++)
        if (!publish_figure(draft, figures->pdata[i], error))
            return false;
    g_autofree char *from = g_build_filename(draft->folder, PAGE, NULL);
    g_autofree char *to = g_build_filename(draft->output, PAGE, NULL);
    return move_file(from, to, error);
}

void sl_draft_clear(sl_draft *draft)
{
    if (!draft->folder)
        return;
    g_autoptr(GDir) listing = g_dir_open(draft->folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(draft->folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(draft->folder);
    g_free(draft->folder);
}
