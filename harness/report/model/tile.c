/* Writes one tile (square) of the map of winners: a few words, such as "sso 2.00x" or "sso->eager at 33",
 * that say which strategy (string implementation) is fastest or smallest over a range of string lengths. Each
 * length is a group of measurements, and an sl_lead holds the leaders of some groups: the strategies that no
 * other beats. */
#include "analysis/estimates.h"
#include "analysis/map.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/leaders.h"

enum { MAX_NAMES_WIDTH = 23, MAX_CROSSOVERS = 2 };

/* A win is large if the runner-up needs at least this many times the time or memory, at every length. */
#define LARGE_WIN_RATIO 1.5

/* Returns the name of the leader, or NULL if there are several leaders or none. */
static const char *sole_leader(const sl_lead *lead)
{
    return lead->leaders->len == 1 ? lead->leaders->pdata[0] : NULL;
}

static sl_tile_kind choose_tile_kind(const sl_lead *lead)
{
    static const sl_tile_kind kinds[] = {[SL_NO_RESULT] = SL_TILE_NO_VERDICT,
                                         [SL_UNOPPOSED] = SL_TILE_NO_VERDICT,
                                         [SL_WIN] = SL_TILE_WIN,
                                         [SL_WIN_OR_TIE] = SL_TILE_WIN_OR_TIE,
                                         [SL_TIE] = SL_TILE_TIE,
                                         [SL_UNDECIDED] = SL_TILE_UNCLEAR,
                                         [SL_RACY] = SL_TILE_NO_VERDICT,
                                         [SL_DEPENDS] = SL_TILE_CROSSOVER};
    return lead->outcome == SL_WIN && lead->least >= LARGE_WIN_RATIO ? SL_TILE_LARGE_WIN
                                                                     : kinds[lead->outcome];
}

static void add_names_and_detail(sl_node *tile, const char *leaders, const char *detail)
{
    sl_add_text(tile, SL_NODE_BOLD, "%s", leaders);
    sl_append_text(tile, " ");
    sl_add_text(tile, SL_NODE_SPAN, "%s", detail);
}

/* Says where the winner changes, as in "sso->eager at 33". If that would not fit or would name no strategy,
 * the tile says "depends on length", and the workload's table of leaders has the details. */
static void add_changes_of_winner(sl_node *tile, const GPtrArray *groups, sl_criterion criterion,
                                  sl_symbols symbols)
{
    g_autoptr(GPtrArray) leads = sl_split_by_leaders(groups, criterion, SL_SPLIT_WHEN_ALL_FALL_BEHIND);
    g_autoptr(GString) winners = g_string_new(NULL);
    g_autoptr(GString) lengths = g_string_new("at");
    bool names_a_winner = false;
    for (guint i = 0; i < leads->len; i++) {
        const sl_lead *const lead = leads->pdata[i];
        const char *const name = sole_leader(lead) ? sl_name_leaders(lead) : i ? "others" : "several";
        names_a_winner |= sole_leader(lead) != NULL;
        g_string_append_printf(winners, "%s%s", i ? symbols.arrow : "", name);
        if (i > 0)
            g_string_append_printf(lengths, "%s %s", i > 1 ? "," : "",
                                   sl_group_param(lead->groups->pdata[0], "length"));
    }
    if (!names_a_winner || leads->len > MAX_CROSSOVERS + 1 ||
        sl_length_band_of(groups->pdata[0]) == SL_BAND_MIXED) {
        add_names_and_detail(tile, "depends", "on length");
        return;
    }
    add_names_and_detail(tile, winners->str, lengths->str);
    tile->tile.first_winner = sole_leader(leads->pdata[0]);
    tile->tile.last_winner = sole_leader(leads->pdata[leads->len - 1]);
}

/* Returns the leaders' names if they fit a tile, or else "all but cow", "all 4" or "4 of 10". The last form
 * does not say who leads, so it sets `needs_swatches` to ask for the leaders' coloured markers. */
static const char *name_leaders_briefly(const sl_lead *lead, bool *needs_swatches)
{
    const guint count = lead->leaders->len;
    const char *const names = sl_name_leaders(lead);
    g_autoptr(GPtrArray) others = sl_strategies_of(lead->groups);
    for (guint i = 0; i < count; i++)
        g_ptr_array_remove(others, lead->leaders->pdata[i]);
    if (count <= 2 || (others->len > 1 && sl_text_width(names) <= MAX_NAMES_WIDTH))
        return names;
    if (others->len == 0)
        return sl_intern_printf("all %u", count);
    if (others->len == 1)
        return sl_intern_printf(
            "all but %s%s", (const char *)others->pdata[0],
            sl_strategy_memory_is_modelled(lead->groups, others->pdata[0]) ? SL_MODELLED_MARK : "");
    *needs_swatches = true;
    return sl_intern_printf("%u of %u", count, count + others->len);
}

/* Returns a line such as "8 to 23: sso (2.00x)" for each range of lengths that has the same leaders. */
static const char *describe_leaders_by_length(const GPtrArray *groups, sl_criterion criterion,
                                              sl_symbols symbols)
{
    g_autoptr(GPtrArray) leads = sl_split_by_leaders(groups, criterion, SL_SPLIT_AT_ANY_CHANGE);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < leads->len; i++) {
        const sl_lead *const lead = leads->pdata[i];
        g_string_append_printf(text, "%s%s: %s (%s)", i ? "\n" : "", sl_describe_lead_range(lead),
                               sl_name_leaders(lead), sl_describe_margin(lead, symbols));
    }
    return g_intern_string(text->str);
}

/* Returns whether some strategy is the smallest at some length on its live bytes, and not on its peak heap.
 */
static bool is_led_on_live_bytes(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) leads = sl_split_by_leaders(groups, SL_BY_PEAK_HEAP, SL_SPLIT_AT_ANY_CHANGE);
    for (guint i = 0; i < leads->len; i++) {
        const sl_lead *const lead = leads->pdata[i];
        g_autoptr(GPtrArray) cells = sl_cells_of(lead->groups);
        for (guint c = 0; c < cells->len; c++) {
            const sl_cell *const cell = cells->pdata[c];
            if (sl_is_compared_on_live_bytes(cell) && sl_names_have(lead->leaders, cell->strategy))
                return true;
        }
    }
    return false;
}

sl_node *sl_add_tile(sl_node *parent, const sl_report *report, const GPtrArray *groups,
                     sl_criterion criterion)
{
    if (groups->len == 0)
        return sl_add_node(parent, SL_NODE_TILE, NULL);
    const sl_symbols symbols = sl_choose_symbols(report);
    g_autoptr(sl_lead) lead = sl_find_leaders(groups, criterion);
    const bool is_racy = lead->outcome == SL_RACY;
    const char *const description = is_racy ? "" : describe_leaders_by_length(groups, criterion, symbols);
    sl_node *const tile = sl_add_node(parent, SL_NODE_TILE, description);
    tile->tile = (sl_tile){choose_tile_kind(lead), sole_leader(lead), sole_leader(lead), lead->incomplete,
                           lead->moves};
    bool needs_swatches = false;
    if (lead->outcome == SL_DEPENDS) {
        add_changes_of_winner(tile, groups, criterion, symbols);
    } else {
        const char *const leaders = is_racy ? "varies" : name_leaders_briefly(lead, &needs_swatches);
        add_names_and_detail(tile, leaders, sl_describe_margin(lead, symbols));
    }
    if (criterion == SL_BY_PEAK_HEAP && sl_any_cell(groups, sl_is_compared_on_live_bytes) &&
        is_led_on_live_bytes(groups))
        sl_add_text(tile, SL_NODE_SPAN, " (live)");
    if (*sl_lead_warning_marks(lead))
        sl_add_text(tile, SL_NODE_MARK, "%s", sl_lead_warning_marks(lead));
    sl_node *const swatches = needs_swatches ? sl_add_node(tile, SL_NODE_SPAN, NULL) : NULL;
    for (guint i = 0; swatches && i < lead->leaders->len; i++)
        sl_add_node(swatches, SL_NODE_SWATCH, lead->leaders->pdata[i]);
    return tile;
}
