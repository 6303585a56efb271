/* Does the work of `strlab plot`: checks the options, draws the figures, and writes the HTML page that shows
 * them. The files go into a temporary draft folder, and are moved into place at the end. */
#include "report/page/plot.h"

#include "analysis/knobs.h"
#include "base/error.h"
#include "base/names.h"
#include "report/figure/figure.h"
#include "report/page/draft.h"
#include "report/page/html.h"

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

bool sl_plot(const sl_results *results, const sl_plot_options *options, guint *figures_drawn, GError **error)
{
    if (figures_drawn)
        *figures_drawn = 0;
    if (!check_image_format(options->format, error) || !check_x_axis(results, options->x, error))
        return false;
    g_autoptr(GPtrArray) figures = sl_plan_figures(results, options->x);
    apply_size_options(figures, options);
    g_auto(sl_draft) draft = {0};
    if (!sl_draft_start(&draft, options->output, figures, error) ||
        !sl_write_figures(figures, options->scripts, options->format, draft.folder, error))
        return false;

    g_autoptr(GError) render_error = NULL;
    const bool rendered = sl_render_figures(figures, options->format, draft.folder, &render_error);
    if (!rendered && sl_draft_has_earlier_images(&draft))
        return sl_fail(error, "%s\nThe earlier figures and page are left as they were.",
                       render_error->message);
    if (figures_drawn)
        *figures_drawn = count_drawn_figures(figures);
    g_autoptr(GString) page =
        sl_compose_page((sl_page){.results = results, .figures = figures}, options->scripts, error);
    g_autofree char *path = g_build_filename(draft.folder, "index.html", NULL);
    if (!page || !sl_write_text_file(path, page, error) || !sl_draft_publish(&draft, figures, error))
        return false;
    return rendered || sl_fail(error, "%s", render_error->message);
}
