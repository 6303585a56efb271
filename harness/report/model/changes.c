/* Builds the tables of `strlab compare`, with a row for each cell (one strategy, or string implementation, on
 * one workload with one set of parameters) that both runs measured. Times are compared as ratios to a
 * baseline strategy. This file also builds the HTML page's map of changes: a grid with a tile (square) for
 * each workload and strategy. */
#include <math.h>

#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/report.h"

enum { MAX_GRID_COLUMNS = 4 };

/* Returns the exact counts that changed, such as "allocs/op 1 -> 0, B/op 32 -> 0". The text may be empty. */
static const char *describe_changed_counts(const sl_change *change)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < SL_EXACT_FIELD_COUNT; i++) {
        const sl_field field = sl_exact_fields[i];
        if (!sl_count_changed(change, field))
            continue;
        const double old = change->cell[SL_OLD]->result[field], new = change->cell[SL_NEW]->result[field];
        const bool rounding_hides_change = g_str_equal(sl_rounded(old).text, sl_rounded(new).text);
        sl_digits (*const format)(double) = rounding_hides_change ? sl_precise : sl_whole_or_rounded;
        g_string_append_printf(text, "%s%s %s -> %s", text->len ? ", " : "",
                               sl_fields[field].heading ? sl_fields[field].heading : sl_fields[field].name,
                               format(old).text, format(new).text);
    }
    return g_intern_string(text->str);
}

static void add_change_row(sl_table *table, const sl_change *change, bool counts_only)
{
    const sl_cell *const old = change->cell[SL_OLD], *const new = change->cell[SL_NEW];
    g_autofree char *settings = sl_format_own_settings(new->group, NULL);
    const char *const note =
        old->status == SL_CELL_OK && new->status == SL_CELL_OK
            ? describe_changed_counts(change)
            : sl_intern_printf("was %s; now %s", sl_cell_status_names[old->status], sl_describe_status(new));
    sl_table_add_row(table, settings, new->strategy);
    sl_table_set_note(table, note);
    if (counts_only)
        return;
    const double ratios[] = {change->ratio[SL_OLD], change->ratio[SL_NEW], change->time.median,
                             change->time.low, change->time.high};
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++)
        sl_table_add_value(table, sl_rounded(ratios[i]).text);
    sl_table_add_verdict(table, change->verdict, new->strategy == change->baseline);
}

/* Returns an sl_table for each scenario (a workload with one data file and one set of options) and baseline.
 * The caller takes ownership of the tables. Unless `workload` is NULL, other workloads are left out. */
static GPtrArray *tabulate_changes(const sl_comparison *comparison, const char *workload)
{
    GPtrArray *const tables = g_ptr_array_new();
    g_autoptr(GHashTable) by_title = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < comparison->changes->len; i++) {
        const sl_change *const change = &g_array_index(comparison->changes, sl_change, i);
        if (workload && change->cell[SL_NEW]->group->workload != workload)
            continue;
        g_autofree char *scenario = sl_scenario_label(change->cell[SL_NEW]->group, false);
        g_autofree char *title = g_strjoin(", against ", scenario, change->baseline, NULL);
        sl_table *table = g_hash_table_lookup(by_title, title);
        if (!table) {
            table = sl_table_new(SL_TABLE_OF_CELLS, title, "parameters");
            sl_table_add_columns(table, "strategy", NULL);
            if (!comparison->options.counts_only)
                sl_table_add_columns(table, "old", "new", "change", "low", "high", "verdict", NULL);
            g_ptr_array_add(tables, table);
            g_hash_table_insert(by_title, g_steal_pointer(&title), table);
        }
        add_change_row(table, change, comparison->options.counts_only);
    }
    return tables;
}

static void append_column_explanation(sl_node *key, const sl_comparison *comparison)
{
    if (!comparison->options.counts_only)
        sl_append_text(
            key, "old and new are the time over the baseline's in each run. change is new over old, so above "
                 "1 is slower, and low and high are its interval; all the intervals hold together at 95%%. ");
    sl_append_text(key, "Each exact count that changed follows its row.");
}

void sl_add_change_tables(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) tables = tabulate_changes(report->comparison, NULL);
    for (guint i = 0; i < tables->len; i++)
        sl_add_table(parent, tables->pdata[i]);
    append_column_explanation(sl_add_node(parent, SL_NODE_FOOTNOTE, "Key"), report->comparison);
}

/* How many cells changed in each way. */
typedef struct change_totals {
    guint cells, slower, faster, same_time, changed_counts, now_failing;
    double slowest, fastest; /* the highest and lowest ratio of new time to old */
    bool is_baseline;        /* the strategy is the baseline in all the cells */
} change_totals;

/* Totals the changes in one workload, for one strategy or, if `strategy` is NULL, for all strategies. */
static change_totals sum_changes(const GArray *changes, const char *workload, const char *strategy)
{
    change_totals totals = {.slowest = 1, .fastest = 1, .is_baseline = true};
    for (guint i = 0; i < changes->len; i++) {
        const sl_change *const change = &g_array_index(changes, sl_change, i);
        const sl_cell *const cell = change->cell[SL_NEW];
        if (cell->group->workload != workload || (strategy && cell->strategy != strategy))
            continue;
        totals.cells++;
        totals.slower += sl_is_slower(change);
        totals.faster += sl_is_faster(change);
        totals.same_time += change->verdict == SL_SAME;
        totals.changed_counts += sl_any_count_changed(change);
        totals.now_failing += sl_newly_fails(change);
        totals.slowest = fmax(totals.slowest, sl_is_slower(change) ? change->time.median : 1);
        totals.fastest = fmin(totals.fastest, sl_is_faster(change) ? change->time.median : 1);
        totals.is_baseline &= change->baseline == strategy;
    }
    return totals;
}

static bool has_any_change(change_totals totals)
{
    return totals.slower || totals.faster || totals.changed_counts || totals.now_failing;
}

static sl_tile_kind choose_tile_kind(change_totals totals, bool counts_only)
{
    if (totals.slower || totals.now_failing)
        return totals.faster ? SL_TILE_WORSE_AND_BETTER : SL_TILE_WORSE;
    if (totals.faster)
        return SL_TILE_BETTER;
    if (totals.changed_counts)
        return SL_TILE_NO_VERDICT;
    const bool is_same = totals.same_time == totals.cells || totals.is_baseline || counts_only;
    return is_same ? SL_TILE_TIE : SL_TILE_UNCLEAR;
}

/* Adds words such as "2 of 5 slower to 1.30×", unless `count` is 0. */
static void add_slower_or_faster_count(sl_node *tile, guint count, guint cells, const char *direction,
                                       double extreme)
{
    if (count == 0)
        return;
    sl_add_text(tile, SL_NODE_BOLD, "%u of %u %s", count, cells, direction);
    sl_append_text(tile, " ");
    sl_add_text(tile, SL_NODE_SPAN, "to %s×", sl_rounded(extreme).text);
}

static void add_change_tile(sl_node *row, change_totals totals, bool counts_only)
{
    sl_node *const tile = sl_add_anchored_text(row, SL_NODE_TILE, row->anchor, "");
    if (totals.cells == 0)
        return;
    tile->tile.kind = choose_tile_kind(totals, counts_only);
    if (totals.now_failing)
        sl_add_text(tile, SL_NODE_BOLD, "%u now fail%s", totals.now_failing,
                    totals.now_failing == 1 ? "s" : "");
    add_slower_or_faster_count(tile, totals.slower, totals.cells, "slower", totals.slowest);
    add_slower_or_faster_count(tile, totals.faster, totals.cells, "faster", totals.fastest);
    if (totals.changed_counts)
        sl_add_text(tile, SL_NODE_BOLD, "counts differ in %u", totals.changed_counts);
    if (!has_any_change(totals))
        sl_add_text(tile, SL_NODE_SPAN,
                    counts_only                        ? "same counts"
                    : totals.is_baseline               ? "baseline"
                    : totals.same_time == totals.cells ? "same"
                                                       : "no change seen");
}

/* Returns the names of the workloads that both runs have or, if `workloads` is false, of the strategies. */
static GPtrArray *list_compared_names(const GArray *changes, bool workloads)
{
    GPtrArray *const names = g_ptr_array_new();
    for (guint i = 0; i < changes->len; i++) {
        const sl_cell *const cell = g_array_index(changes, sl_change, i).cell[SL_NEW];
        sl_names_add(names, workloads ? cell->group->workload : cell->strategy);
    }
    return names;
}

void sl_add_change_map(sl_node *parent, const sl_report *report)
{
    const GArray *const changes = report->comparison->changes;
    g_autoptr(GPtrArray) workloads = list_compared_names(changes, true);
    g_autoptr(GPtrArray) strategies = list_compared_names(changes, false);
    for (guint start = 0; start < strategies->len; start += MAX_GRID_COLUMNS) {
        sl_node *const grid = sl_add_node(parent, SL_NODE_CHANGE_MAP, NULL);
        grid->words = g_ptr_array_new();
        for (guint s = start; s < MIN(strategies->len, start + MAX_GRID_COLUMNS); s++)
            g_ptr_array_add(grid->words, strategies->pdata[s]);
        for (guint w = 0; w < workloads->len; w++) {
            sl_node *const row = sl_add_node(grid, SL_NODE_MAP_ROW, workloads->pdata[w]);
            row->anchor = sl_workload_anchor(workloads->pdata[w]);
            for (guint c = 0; c < grid->words->len; c++)
                add_change_tile(row, sum_changes(changes, workloads->pdata[w], grid->words->pdata[c]),
                                report->comparison->options.counts_only);
        }
    }
}

/* Adds a section of tables for each workload. The tables start collapsed if nothing changed in the workload
 * and there are other workloads. */
void sl_add_change_sections(sl_node *parent, const sl_report *report)
{
    const sl_comparison *const comparison = report->comparison;
    append_column_explanation(sl_add_node(parent, SL_NODE_ASIDE, "Key"), comparison);
    g_autoptr(GPtrArray) workloads = list_compared_names(comparison->changes, true);
    for (guint w = 0; w < workloads->len; w++) {
        const char *const workload = workloads->pdata[w];
        const bool is_open =
            workloads->len == 1 || has_any_change(sum_changes(comparison->changes, workload, NULL));
        sl_node *const section =
            sl_add_anchored_text(parent, SL_NODE_SECTION, sl_workload_anchor(workload), "");
        sl_add_text(section, SL_NODE_SUBHEADING, "%s", workload);
        g_autoptr(GPtrArray) tables = tabulate_changes(comparison, workload);
        for (guint i = 0; i < tables->len; i++) {
            sl_table *const table = tables->pdata[i];
            sl_add_table(sl_add_node(section, is_open ? SL_NODE_OPEN_FOLD : SL_NODE_FOLD, table->title),
                         table);
        }
    }
}

void sl_add_compared_folders(sl_node *parent, const sl_report *report)
{
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        sl_node *const line = sl_add_text(parent, SL_NODE_LINE, side == SL_OLD ? "Old: " : "New: ");
        sl_add_text(line, SL_NODE_BOLD, "%s", report->comparison->run[side]->folder);
        sl_append_start_date(line, report->comparison->run[side]);
    }
}
