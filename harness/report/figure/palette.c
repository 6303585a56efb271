/* Gives each strategy (string implementation) a colour, a marker and solid or dashed lines. All three follow
 * from one style number. A built-in strategy has a fixed number, and a user's plugin gets an unused one. */
#include "report/figure/figure.h"

/* These are Okabe and Ito's and Paul Tol's colours for colour-blind readers, without the palest. */
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
                                      "#000000", "#882255", "#999933", "#332288", "#888888"};
/* Thirteen markers and eleven colours are cycled together, so no combination repeats within 143 styles. */
static const int markers[] = {7, 5, 9, 13, 11, 6, 4, 8, 12, 10, 2, 1, 3};

enum { COLOURS = G_N_ELEMENTS(colours), MARKERS = G_N_ELEMENTS(markers), STYLES = COLOURS * MARKERS };

/* Returns an unused style number, and if possible one whose colour is unused too. */
static int find_unused_style(const bool taken[STYLES])
{
    bool colour_taken[COLOURS] = {false};
    for (int style = 0; style < STYLES; style++)
        colour_taken[style % COLOURS] |= taken[style];
    for (int style = 0; style < COLOURS; style++)
        if (!colour_taken[style])
            return style;
    for (int style = 0; style < STYLES; style++)
        if (!taken[style])
            return style;
    return 0;
}

/* Returns the style number of each strategy in turn, and then an unused one for an unlisted strategy. */
static int *assign_styles(const GPtrArray *strategies)
{
    int *const styles = g_new0(int, strategies->len + 1);
    bool taken[STYLES] = {false};
    for (guint i = 0; i < strategies->len; i++) {
        const int fixed = ((const sl_manifest_strategy *)strategies->pdata[i])->style;
        styles[i] = fixed < 0 ? -1 : fixed % STYLES;
        if (fixed >= 0)
            taken[styles[i]] = true;
    }
    styles[strategies->len] = -1;
    for (guint i = 0; i <= strategies->len; i++) {
        if (styles[i] < 0)
            styles[i] = find_unused_style(taken);
        taken[styles[i]] = true;
    }
    return styles;
}

/* Returns the colour of strategy `index` out of `count`, normally that of its style. If an earlier strategy
 * has the same colour, and there are enough colours for all, it gets a colour that no style uses. */
static const char *choose_colour(const int *styles, guint count, guint index)
{
    int colour = styles[index] % COLOURS;
    if (count > COLOURS || index == count)
        return colours[colour];
    bool wanted[COLOURS] = {false}, given[COLOURS] = {false};
    for (guint i = 0; i < count; i++)
        wanted[styles[i] % COLOURS] = true;
    int spare = 0;
    for (guint i = 0; i <= index; i++) {
        colour = styles[i] % COLOURS;
        if (given[colour]) {
            while (wanted[spare])
                spare++;
            colour = spare++;
        }
        given[colour] = true;
    }
    return colours[colour];
}

sl_style sl_strategy_style(const sl_results *results, const char *strategy)
{
    GPtrArray *const strategies = results->manifest->strategies;
    g_autofree int *styles = assign_styles(strategies);
    guint index;
    if (!g_ptr_array_find(strategies, sl_manifest_find_strategy(results->manifest, strategy), &index))
        index = strategies->len;
    return (sl_style){.colour = choose_colour(styles, strategies->len, index),
                      .marker = markers[styles[index] % MARKERS],
                      .dashed = styles[index] / COLOURS % 2 == 1};
}
