/* The command `strlab plot`, which draws the saved results of a run. */
#include "analysis/knobs.h"
#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "os/layout.h"
#include "report/figure/figure.h"
#include "report/model/profile.h"
#include "report/print.h"

enum { MIN_PIXELS = 100, MAX_PIXELS = 10000 };

static bool parse_figure_size(const char *size, sl_plot_options *options, GError **error)
{
    g_auto(GStrv) sides = g_strsplit_set(size, "xX", 2);
    guint64 width = 0, height = 0;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_unsigned(sides[0], 10, MIN_PIXELS, MAX_PIXELS, &width, NULL) ||
        !g_ascii_string_to_unsigned(sides[1], 10, MIN_PIXELS, MAX_PIXELS, &height, NULL))
        return sl_refuse(error, "bad size '%s': write WxH in pixels, such as 900x560, each from %d to %d",
                         size, MIN_PIXELS, MAX_PIXELS);
    options->width = (unsigned)width;
    options->height = (unsigned)height;
    return true;
}

static bool plot_and_print_paths(FILE *out, const sl_results *results, sl_plot_options options,
                                 GError **error)
{
    g_autofree char *scripts = sl_source_path("plots");
    options.scripts = scripts;
    guint figures = 0;
    if (!sl_plot(results, &options, &figures, error))
        return false;
    fprintf(out, "Page:    %s/index.html, with %u figure%s\n", options.output, figures, sl_plural(figures));
    return true;
}

void sl_plot_saved_results(FILE *out, const sl_results *results)
{
    g_autoptr(GError) problem = NULL;
    g_autofree char *word = sl_quote_shell_word(results->folder);
    if (!plot_and_print_paths(out, results, (sl_plot_options){.output = results->folder, .format = "svg"},
                              &problem))
        sl_print_message("%s\nThe results are saved. Plot them later with: strlab plot %s", problem->message,
                         word);
}

/* Returns the parameter or knob (a strategy's compile-time option) that --x means, in its proper letter case.
 * A parameter that matches exactly is preferred, then a knob in any case, and then the name in lower case. */
static char *resolve_axis_name(const sl_results *results, const char *typed)
{
    for (guint i = 0; i < results->groups->len; i++)
        if (sl_group_param(results->groups->pdata[i], typed))
            return g_strdup(typed);
    g_autoptr(GPtrArray) macros = sl_knob_names_of(results->groups);
    const char *const knob = sl_match_choice(macros, typed, "knob", "", NULL);
    return knob ? g_strdup(knob) : g_ascii_strdown(typed, -1);
}

/* The text of the options that choose a figure or change its look. Each is NULL if it was not given. */
typedef struct figure_options {
    const char *name, *title, *x_range, *y_range, *style;
} figure_options;

static bool parse_settings(figure_options given, sl_figure_settings *settings, GError **error)
{
    const char *const for_one = given.title     ? "--title"
                                : given.x_range ? "--x-range"
                                : given.y_range ? "--y-range"
                                                : NULL;
    if (for_one && !given.name)
        return sl_refuse(error, "%s is for one figure; name it with --figure, such as --figure copy-time",
                         for_one);
    g_autofree char *valid_title = g_utf8_make_valid(given.title ? given.title : "", -1);
    if (g_utf8_strlen(valid_title, -1) > SL_LONGEST_FIGURE_TEXT)
        return sl_refuse(error, "the title is over the limit of %d characters", SL_LONGEST_FIGURE_TEXT);
    settings->title = given.title;
    if ((given.x_range && !sl_parse_axis_range(given.x_range, 'x', &settings->x_range, error)) ||
        (given.y_range && !sl_parse_axis_range(given.y_range, 'y', &settings->y_range, error)))
        return false;
    if (!given.style)
        return true;
    settings->style_path = given.style;
    settings->style = sl_intern_and_free(sl_read_style(given.style, error));
    return settings->style != NULL;
}

/* Draws one figure, or those that differ from it only in parameters, and prints the path of each image. */
static bool plot_named_figure(const sl_results *results, sl_plot_options options, const char *name,
                              GError **error)
{
    g_autofree char *scripts = sl_source_path("plots");
    options.scripts = scripts;
    g_autoptr(GPtrArray) paths = sl_plot_named_figure(results, &options, name, error);
    for (guint i = 0; paths && i < paths->len; i++)
        puts(paths->pdata[i]);
    return paths != NULL;
}

sl_exit sl_command_plot(char **arguments, GError **error)
{
    const char *format = "svg", *x = NULL, *size = NULL, *output = NULL;
    figure_options figure = {0};
    sl_option options[] = {
        {"figure", "NAME", "draw only this figure, such as copy-time, and no page", .text = &figure.name},
        {"title", "TEXT", "of that figure", .text = &figure.title},
        {"x-range", "LOW..HIGH", "of that figure, in the axis's units, such as 8..1k",
         .text = &figure.x_range},
        {"y-range", "LOW..HIGH", "likewise; one end may be left out, as in ..100", .text = &figure.y_range},
        {"style", "FILE.gp", "gnuplot commands for every figure, such as fonts", .text = &figure.style},
        {"x", "KEY", "the parameter or knob on the x axis", .text = &x},
        {"size", "WxH", "of each figure, in pixels", .text = &size},
        {"format", "FORMAT", "svg, png or pdf", .text = &format},
        {"output", "DIR", "where to write plots/ and index.html", 'o', .text = &output},
        {0}};
    const sl_usage usage = {"plot [DIR] [OPTION]...", "Draw the results in DIR (results/latest).", 1,
                            .options = options};
    g_autoptr(sl_results) results = sl_read_selected_results(arguments, &usage, error);
    if (!results)
        return SL_EXIT_BAD_INPUT;
    g_autofree char *lower_format = g_ascii_strdown(format, -1);
    g_autofree char *axis = x ? resolve_axis_name(results, x) : NULL;
    sl_plot_options plot_options = {
        .output = output ? output : results->folder, .format = lower_format, .x = axis};
    if ((size && !parse_figure_size(size, &plot_options, error)) ||
        !parse_settings(figure, &plot_options.settings, error))
        return SL_EXIT_BAD_INPUT;
    if (figure.name ? !plot_named_figure(results, plot_options, figure.name, error)
                    : !plot_and_print_paths(stdout, results, plot_options, error))
        return SL_EXIT_BAD_INPUT;
    sl_print_part(stderr, results->profile ? sl_add_profile_warnings : sl_add_warnings,
                  (sl_report){.results = results});
    return SL_EXIT_DONE;
}
