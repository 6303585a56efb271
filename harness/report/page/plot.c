/* Does the work of `strlab plot`: checks the options, draws the figures, and writes the HTML page that shows
 * them. The files go into a temporary draft folder and are moved into place at the end, so that a failure
 * leaves the earlier files intact. Files that strlab did not write are not overwritten. */
#include "report/page/plot.h"

#include <errno.h>
#include <unistd.h>

#include "analysis/knobs.h"
#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "base/text.h"
#include "report/figure/figure.h"
#include "report/page/html.h"

#define PAGE "index.html"
#define PAGE_MARKER "<title>strlab: "

/* A figure's files are its images, which come first here, and then its data and its gnuplot script. */
enum { IMAGE_EXTENSIONS = 3 };
static const char *const extensions[] = {"svg", "png", "pdf", "dat", "gp"};

typedef struct plot_folders {
    const char *output; /* holds index.html and plots/ */
    char *plots;
    char *draft; /* the temporary folder inside plots/, or NULL until it is created */
} plot_folders;

static void remove_draft(plot_folders *folders)
{
    if (folders->draft)
        sl_tree_remove(folders->draft);
    g_free(folders->draft);
    g_free(folders->plots);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(plot_folders, remove_draft)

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
 * markers in their first lines. If strlab wrote the page, every figure may be replaced, even an edited one.
 * Otherwise strlab replaces only the figures whose scripts it wrote. */
static bool check_safe_to_overwrite(const plot_folders *folders, const GPtrArray *figures, bool writes_page,
                                    GError **error)
{
    g_autofree char *page = g_build_filename(folders->output, PAGE, NULL);
    if (has_marker_near_start(page, PAGE_MARKER))
        return true;
    for (guint i = 0; i < figures->len; i++) {
        g_autofree char *script = sl_figure_path(folders->plots, figures->pdata[i], "gp");
        for (size_t e = 0; e < G_N_ELEMENTS(extensions) && !has_marker_near_start(script, SL_SCRIPT_HEADING);
             e++) {
            g_autofree char *path = sl_figure_path(folders->plots, figures->pdata[i], extensions[e]);
            if (!refuse_if_exists(path, error))
                return false;
        }
    }
    return !writes_page || refuse_if_exists(page, error);
}

static bool create_draft(plot_folders *folders, GError **error)
{
    g_autofree char *draft = g_build_filename(folders->plots, ".draft-XXXXXX", NULL);
    if (g_mkdir_with_parents(folders->plots, 0777) != 0 || access(folders->output, W_OK) != 0 ||
        !g_mkdtemp(draft))
        return sl_refuse(error, "cannot write figures to '%s': %s", folders->plots, g_strerror(errno));
    folders->draft = g_steal_pointer(&draft);
    return true;
}

static bool has_images(const char *folder)
{
    for (size_t e = 0; e < IMAGE_EXTENSIONS; e++)
        if (sl_folder_has_match(folder, sl_intern_printf("*%s", extensions[e])))
            return true;
    return false;
}

static bool has_same_data(const plot_folders *folders, const sl_figure *figure)
{
    g_autofree char *path = sl_figure_path(folders->plots, figure, "dat"), *before = NULL;
    return g_file_get_contents(path, &before, NULL, NULL) && g_str_equal(before, figure->data->str);
}

/* Moves a figure's files into place. An earlier image in another format (a PNG, when SVG is drawn now) is
 * deleted unless `keeps_other_formats`. */
static bool publish_figure(const plot_folders *folders, const sl_figure *figure, bool keeps_other_formats,
                           GError **error)
{
    for (size_t e = 0; e < G_N_ELEMENTS(extensions); e++) {
        g_autofree char *from = sl_figure_path(folders->draft, figure, extensions[e]);
        g_autofree char *to = sl_figure_path(folders->plots, figure, extensions[e]);
        if (g_file_test(from, G_FILE_TEST_EXISTS)) {
            if (!sl_move_path(from, to, error))
                return false;
        } else if (!keeps_other_formats) {
            unlink(to);
        }
    }
    return true;
}

/* Moves the figures and the page into place, and deletes the images whose data is out of date. */
static bool publish_draft(const plot_folders *folders, const GPtrArray *figures, GError **error)
{
    for (guint i = 0; i < figures->len; i++)
        if (!publish_figure(folders, figures->pdata[i], has_same_data(folders, figures->pdata[i]), error))
            return false;
    g_autofree char *from = g_build_filename(folders->draft, PAGE, NULL);
    g_autofree char *to = g_build_filename(folders->output, PAGE, NULL);
    return sl_move_path(from, to, error);
}

static bool check_image_format(const char *format, GError **error)
{
    static const char *const formats[] = {"svg", "png", "pdf", NULL};
    return g_strv_contains(formats, format) ||
           sl_refuse(error, "unknown figure format '%s'; the formats are svg, png, pdf", format);
}

/* Refuses `x` unless it is NULL, or names a parameter or a knob (compile-time option) of the results. */
static bool check_x_axis(const sl_results *results, const char *x, GError **error)
{
    if (!x)
        return true;
    g_autoptr(GPtrArray) names = sl_knob_names_of(results->groups);
    if (sl_names_have(names, x))
        return true;
    for (guint g = 0; g < results->groups->len; g++) {
        const sl_group *const group = results->groups->pdata[g];
        if (sl_group_param(group, x))
            return true;
        for (guint i = 0; i < group->params->len; i++)
            sl_names_add(names, g_array_index(group->params, sl_setting, i).name);
    }
    g_autofree char *list = sl_names_join(names);
    return sl_refuse(error, "unknown x axis '%s'; the parameters of these results are %s", x, list);
}

static void apply_size_options(const GPtrArray *figures, const sl_plot_options *options)
{
    for (guint i = 0; i < figures->len; i++) {
        sl_size *const size = &((sl_figure *)figures->pdata[i])->size;
        size->width = options->width ? options->width : size->width;
        size->height = options->height ? options->height : size->height;
    }
}

static guint count_drawn_figures(const GPtrArray *figures)
{
    guint drawn = 0;
    for (guint i = 0; i < figures->len; i++)
        drawn += ((const sl_figure *)figures->pdata[i])->image != NULL;
    return drawn;
}

/* Checks the options, and returns the figures to draw: those that `name` means, or all if it is NULL. */
static GPtrArray *choose_figures(const sl_results *results, const sl_plot_options *options, const char *name,
                                 GError **error)
{
    if (!check_image_format(options->format, error) || !check_x_axis(results, options->x, error))
        return NULL;
    g_autoptr(GPtrArray) figures = sl_plan_figures(results, options->x);
    apply_size_options(figures, options);
    return !name || sl_keep_named_figures(figures, name, error) ? g_steal_pointer(&figures) : NULL;
}

/* Creates the draft folder, and writes the figures' scripts and data into it. Fills in `folders`, and the
 * members of `drawing` other than `for_page`. */
static bool write_draft(const GPtrArray *figures, const sl_plot_options *options, plot_folders *folders,
                        sl_drawing *drawing, GError **error)
{
    folders->output = options->output;
    folders->plots = g_build_filename(options->output, "plots", NULL);
    if (!check_safe_to_overwrite(folders, figures, drawing->for_page, error) || !create_draft(folders, error))
        return false;
    drawing->scripts = options->scripts;
    drawing->format = options->format;
    drawing->folder = folders->draft;
    drawing->settings = &options->settings;
    return sl_write_figures(figures, drawing, error);
}

GPtrArray *sl_plot_named_figure(const sl_results *results, const sl_plot_options *options, const char *name,
                                GError **error)
{
    g_autoptr(GPtrArray) figures = choose_figures(results, options, name, error);
    g_auto(plot_folders) folders = {0};
    sl_drawing drawing = {.for_page = false};
    if (!figures || !write_draft(figures, options, &folders, &drawing, error) ||
        !sl_render_figures(figures, &drawing, error))
        return NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < figures->len; i++) {
        if (!publish_figure(&folders, figures->pdata[i], true, error))
            return NULL;
        g_ptr_array_add(paths, sl_figure_path(folders.plots, figures->pdata[i], options->format));
    }
    return g_steal_pointer(&paths);
}

bool sl_plot(const sl_results *results, const sl_plot_options *options, guint *figures_drawn, GError **error)
{
    if (figures_drawn)
        *figures_drawn = 0;
    g_autoptr(GPtrArray) figures = choose_figures(results, options, NULL, error);
    g_auto(plot_folders) folders = {0};
    sl_drawing drawing = {.for_page = true};
    if (!figures || !write_draft(figures, options, &folders, &drawing, error))
        return false;

    g_autoptr(GError) render_error = NULL;
    const bool rendered = sl_render_figures(figures, &drawing, &render_error);
    if (!rendered && (render_error->code == SL_ERROR_INPUT || has_images(folders.plots))) {
        g_set_error(error, SL_ERROR, render_error->code, "%s%s", render_error->message,
                    has_images(folders.plots) ? "\nThe earlier figures and page are left as they were." : "");
        return false;
    }
    if (figures_drawn)
        *figures_drawn = count_drawn_figures(figures);
    g_autoptr(GString) page =
        sl_compose_page((sl_page){.results = results, .figures = figures}, options->scripts, error);
    g_autofree char *path = g_build_filename(folders.draft, PAGE, NULL);
    if (!page || !sl_write_text_file(path, page, error) || !publish_draft(&folders, figures, error))
        return false;
    return rendered || sl_fail(error, "%s", render_error->message);
}

GString *sl_compose_comparison_page(const sl_comparison *comparison, const char *scripts, GError **error)
{
    g_autoptr(GPtrArray) figures = sl_plan_comparison_figures(comparison);
    g_auto(plot_folders) folders = {.draft = g_dir_make_tmp("strlab-XXXXXX", error)};
    const sl_drawing drawing = {scripts, "svg", folders.draft, &(sl_figure_settings){0}, .for_page = true};
    if (!folders.draft || !sl_write_figures(figures, &drawing, error))
        return NULL;
    sl_render_figures(figures, &drawing, NULL);
    return sl_compose_page((sl_page){comparison->run[SL_NEW], figures, comparison}, scripts, error);
}
