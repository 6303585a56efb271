/* Gives each strategy a colour, a marker and solid or dashed lines. All three follow from one style number,
 * which is fixed for a built-in strategy. A plugin gets a number that no other strategy of the run has. */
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

static int choose_style(const sl_manifest *manifest, const char *name)
{
    const int fixed = sl_manifest_find_strategy(manifest, name)->style;
    if (fixed >= 0)
        return fixed % STYLES;

    bool taken[STYLES] = {false};
    for (guint i = 0; i < manifest->strategies->len; i++) {
        const sl_manifest_strategy *const other = manifest->strategies->pdata[i];
        if (other->style >= 0)
            taken[other->style % STYLES] = true;
    }
    /* The plugins that come before this one choose first. */
    for (guint i = 0; i < manifest->strategies->len; i++) {
        const sl_manifest_strategy *const other = manifest->strategies->pdata[i];
        if (g_str_equal(other->name, name))
            break;
        if (other->style < 0)
            taken[find_unused_style(taken)] = true;
    }
    return find_unused_style(taken);
}

/* Returns an index into `colours`, normally that of the strategy's style. If two styles have the same colour
 * and the run has no more strategies than there are colours, the later strategy gets an unused colour. */
static int choose_colour(const sl_manifest *manifest, const char *name, int style)
{
    const GPtrArray *const strategies = manifest->strategies;
    if (strategies->len > COLOURS)
        return style % COLOURS;
    bool wanted[COLOURS] = {false}, given[COLOURS] = {false};
    for (guint i = 0; i < strategies->len; i++)
        wanted[choose_style(manifest, ((const sl_manifest_strategy *)strategies->pdata[i])->name) % COLOURS] =
            true;
    int spare = 0;
    for (guint i = 0; i < strategies->len; i++) {
        const sl_manifest_strategy *const other = strategies->pdata[i];
        int colour = choose_style(manifest, other->name) % COLOURS;
        if (given[colour]) {
            while (wanted[spare])
                spare++;
            colour = spare++;
        }
        given[colour] = true;
        if (g_str_equal(other->name, name))
            return colour;
    }
    return style % COLOURS;
}

sl_style sl_strategy_style(const sl_results *results, const char *strategy)
{
    const int style = choose_style(results->manifest, strategy);
    return (sl_style){.colour = colours[choose_colour(results->manifest, strategy, style)],
                      .marker = markers[style % MARKERS],
                      .dashed = style / COLOURS % 2 == 1};
}
