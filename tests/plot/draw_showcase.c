/* Draws every kind of figure, and the page, from made-up results. The browser test uses this program, and it
 * is also the way to look at a change to the gnuplot scripts. */
#include <stdio.h>

#include "plot/showcase.h"
#include "report/page/plot.h"

static unsigned number(const char *text)
{
    return (unsigned)g_ascii_strtoull(text, NULL, 10);
}

int main(int argc, char **argv)
{
    if (argc < 5 || argc > 7) {
        fputs("usage: draw-showcase SCRIPTS OUTPUT FORMAT STRATEGIES [OTHER_HOST | WIDTH HEIGHT]\n", stderr);
        return 2;
    }
    const sl_plot_options options = {.scripts = argv[1],
                                     .output = argv[2],
                                     .format = argv[3],
                                     .width = argc == 7 ? number(argv[5]) : 0,
                                     .height = argc == 7 ? number(argv[6]) : 0};
    const unsigned strategies = number(argv[4]);
    g_autoptr(sl_results) results = sl_showcase(CLAMP(strategies, 1, SL_SHOWCASE_STRATEGIES));
    for (guint i = 0; argc == 6 && i < results->groups->len; i += 3)
        ((sl_group *)results->groups->pdata[i])->host = g_intern_string(argv[5]);
    if (argc == 6)
        json_object_set_new(results->machines, argv[5], json_object());
    g_autoptr(GError) error = NULL;
    if (sl_plot(results, &options, NULL, &error))
        return 0;
    fprintf(stderr, "%s\n", error->message);
    return 1;
}
