/* Shows the map: which strategies (string implementations) are the fastest and the smallest for each
 * workload, at each range of lengths or on each input. The page draws each range as a coloured tile, and the
 * terminal as a row of a table. */
#include "analysis/map.h"

#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/leaders.h"

/* A win is large if the next best needs at least this many times the time or memory, at every length. */
#define LARGE_WIN_RATIO 1.5

/* Returns a workload's name and then its settings or, if it has none, its activity: "column: finding equal
 * rows", or "copy: copying". */
static const char *label_row(const sl_results *results, const sl_map_row *row)
{
    const char *const workload = row->workload, *const settings = sl_describe_row_settings(results, row);
    const char *const words = *settings ? settings : sl_describe_activity(results, workload);
    return words == workload ? workload : sl_intern_printf("%s: %s", workload, words);
}

/* Adds a row for each part of a range of the fastest in which the smallest stay the same too. */
static void add_table_rows(sl_table *table, const char *block, const char *label, const sl_lead *fastest,
                           sl_rival rival)
{
    g_autoptr(GPtrArray) parts = sl_split_by_leaders(fastest->groups, SL_BY_MEMORY);
    for (guint i = 0; i < parts->len; i++) {
        const sl_lead *const smallest = parts->pdata[i];
        g_autoptr(sl_lead) fastest_here = sl_find_leaders(smallest->groups, SL_BY_TIME);
        sl_table_add_row(table, block, NULL);
        sl_table_add_value(table, label ? label : sl_describe_place(smallest->groups));
        sl_table_add_value(table, sl_name_leaders(fastest_here));
        sl_table_add_lead(table, fastest_here, rival);
        sl_table_add_value(table, sl_name_leaders(smallest));
        sl_table_add_lead(table, smallest, rival);
        const char *const note = sl_lead_note(smallest->outcome == SL_RACY ? fastest_here : smallest);
        sl_table_set_note(table, *note ? sl_intern_printf("(%s)", note) : "");
    }
}

/* The results of a workload without a length, on one input. */
typedef struct work_on_input {
    const sl_map_row *row;
    const sl_lead *fastest;
    const char *place; /* the input's name, or "" */
    guint place_order; /* when that input was first met */
} work_on_input;

static int compare_places(gconstpointer a, gconstpointer b)
{
    return (int)((const work_on_input *)a)->place_order - (int)((const work_on_input *)b)->place_order;
}

/* Adds the rows of the workloads without a length, with a subheading for each input. */
static void add_rows_by_input(sl_table *table, const sl_report *report, sl_rival rival)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(work_on_input));
    g_autoptr(GHashTable) orders = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint r = 0; r < report->map->len; r++) {
        const sl_map_row *const row = report->map->pdata[r];
        for (guint i = 0; !row->has_length && i < row->leads[SL_BY_TIME]->len; i++) {
            const sl_lead *const lead = row->leads[SL_BY_TIME]->pdata[i];
            const char *const place = sl_describe_place(lead->groups);
            if (!g_hash_table_contains(orders, place))
                g_hash_table_insert(orders, (gpointer)place, GUINT_TO_POINTER(g_hash_table_size(orders)));
            const work_on_input work = {row, lead, place,
                                        GPOINTER_TO_UINT(g_hash_table_lookup(orders, place))};
            g_array_append_val(all, work);
        }
    }
    g_array_sort(all, compare_places);
    for (guint i = 0; i < all->len; i++) {
        const work_on_input work = g_array_index(all, work_on_input, i);
        add_table_rows(table, *work.place ? sl_intern_printf("on %s", work.place) : "other work",
                       label_row(report->results, work.row), work.fastest, rival);
    }
}

sl_table *sl_tabulate_map(const sl_report *report)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(report->results->groups);
    const bool has_standard = sl_names_have(strategies, SL_STANDARD_STRING);
    const sl_rival rival = has_standard ? SL_STANDARD : SL_NEXT_BEST;
    sl_table *const table = sl_table_new(SL_TABLE_OF_LEADERS,
                                         sl_intern_printf("The fastest and the smallest, against %s",
                                                          has_standard ? "std::string" : "the next best"),
                                         "work");
    sl_table_add_columns(table, "case", "fastest", "speed", "smallest", "memory", NULL);
    table->text_columns = table->headings->len;
    for (guint r = 0; r < report->map->len; r++) {
        const sl_map_row *const row = report->map->pdata[r];
        for (guint i = 0; row->has_length && i < row->leads[SL_BY_TIME]->len; i++)
            add_table_rows(table, label_row(report->results, row), NULL, row->leads[SL_BY_TIME]->pdata[i],
                           rival);
    }
    add_rows_by_input(table, report, rival);
    return table;
}

static sl_tile_kind choose_tile_kind(const sl_lead *lead)
{
    if (lead->outcome != SL_WIN)
        return lead->outcome == SL_TIE         ? SL_TILE_TIE
               : lead->outcome == SL_UNDECIDED ? SL_TILE_UNCLEAR
                                               : SL_TILE_NO_VERDICT;
    g_autoptr(GArray) gaps = sl_list_gaps(lead, SL_NEXT_BEST);
    return sl_margin_of(gaps).least >= LARGE_WIN_RATIO ? SL_TILE_LARGE_WIN : SL_TILE_WIN;
}

/* Adds a tile to a row, and the same facts to the table that the reader can save. */
static void add_tile(sl_node *row, sl_table *table, const sl_lead *lead)
{
    const char *const place = sl_describe_place(lead->groups), *const note = sl_lead_note(lead);
    sl_node *const tile = sl_add_anchored_text(row, SL_NODE_TILE, row->anchor, "");
    tile->tile = (sl_tile){choose_tile_kind(lead), lead->outcome == SL_WIN ? lead->leaders->pdata[0] : NULL,
                           lead->groups->len};
    sl_add_text(tile, SL_NODE_SMALL, "%s", place);
    if (lead->leaders->len > 0)
        sl_add_text(tile, SL_NODE_BOLD, "%s", sl_name_leaders(lead));
    sl_add_text(tile, SL_NODE_SPAN, "%s", sl_describe_lead(lead));
    if (*note)
        sl_add_text(tile, SL_NODE_MARK, "%s", note);
    sl_table_add_value(table, place);
    sl_table_add_value(table, sl_name_leaders(lead));
    sl_table_add_lead(table, lead, SL_NEXT_BEST);
    sl_table_set_note(table, note);
}

static void add_map(sl_node *parent, const sl_report *report, sl_criterion criterion)
{
    const char *const title = sl_intern_printf("The %s, against the next best", sl_superlatives[criterion]);
    sl_node *const map = sl_add_node(parent, SL_NODE_MAP, title);
    map->anchor = sl_superlatives[criterion];
    map->table = sl_table_new(SL_TABLE_OF_LEADERS, title, "work");
    sl_table_add_columns(map->table, "length or input", sl_superlatives[criterion], "lead", NULL);
    sl_add_text(map, SL_NODE_ASIDE, "%s",
                criterion == SL_BY_TIME
                    ? "Each box holds at every length that was measured in its range. A tie is within 2%. "
                      "Where there is no clear winner, the noise hides the order of those named. Click a box "
                      "for the reasons."
                    : sl_explain_peak_memory(report->results));
    for (guint r = 0; r < report->map->len; r++) {
        const sl_map_row *const source = report->map->pdata[r];
        const char *const workload = source->workload;
        const char *const settings = sl_describe_row_settings(report->results, source);
        const char *const activity = sl_describe_activity(report->results, workload);
        sl_node *const row = sl_add_labelled_text(map, SL_NODE_MAP_ROW, workload, "%s%s%s",
                                                  activity == workload ? "" : activity,
                                                  *settings && activity != workload ? ": " : "", settings);
        row->anchor = sl_leaders_anchor(workload, criterion);
        for (guint i = 0; i < source->leads[criterion]->len; i++) {
            sl_table_add_row(map->table, label_row(report->results, source), NULL);
            add_tile(row, map->table, source->leads[criterion]->pdata[i]);
        }
    }
}

void sl_add_maps(sl_node *parent, const sl_report *report)
{
    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
        add_map(parent, report, criterion);
}
