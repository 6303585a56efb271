/* Builds the tables of `strlab compare`, with a row for each cell (one strategy, or string implementation, on
 * one workload with one set of parameters) that both runs measured. Times are compared as ratios to a
 * baseline strategy. This file also builds the HTML page's map of changes, which has a tile (box) for each
 * workload and strategy. */
#include <math.h>

#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/report.h"
#include "report/model/work.h"

enum { MAX_BRIEF_CHANGES = 12 };

const char *sl_describe_changed_counts(const sl_change *change)
{
    g_autoptr(GPtrArray) counts = g_ptr_array_new();
    for (size_t i = 0; i < SL_EXACT_FIELD_COUNT; i++) {
        const sl_field field = sl_exact_fields[i];
        if (!sl_count_changed(change, field))
            continue;
        const double old = change->cell[SL_OLD]->result[field], new = change->cell[SL_NEW]->result[field];
        const bool rounding_hides_change = g_str_equal(sl_rounded(old).text, sl_rounded(new).text);
        sl_digits (*const format)(double) = rounding_hides_change ? sl_precise : sl_whole_or_rounded;
        const bool repeats_peak = field == SL_PEAK_LIVE_BYTES &&
                                  old == change->cell[SL_OLD]->result[SL_PEAK_HEAP_BYTES] &&
                                  new == change->cell[SL_NEW]->result[SL_PEAK_HEAP_BYTES];
        if (!repeats_peak)
            sl_names_add(counts, sl_intern_printf("%s from %s to %s", sl_count_names[field], format(old).text,
                                                  format(new).text));
    }
    return sl_list_names(counts, G_MAXUINT);
}

static sl_table *new_change_table(const char *title, const sl_comparison *comparison)
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_CELLS, title, "case");
    sl_table_add_columns(table, "strategy", NULL);
    if (!comparison->options.counts_only)
        sl_table_add_columns(table, "old ratio to the baseline", "new ratio", "change (95% interval)",
                             "verdict", NULL);
    return table;
}

static void add_change_row(sl_table *table, const char *block, const sl_change *change, bool counts_only)
{
    const sl_cell *const old = change->cell[SL_OLD], *const new = change->cell[SL_NEW];
    sl_table_add_row(table, block, new->strategy);
    sl_table_set_note(table, old->status == SL_CELL_OK && new->status == SL_CELL_OK
                                 ? sl_describe_changed_counts(change)
                                 : sl_intern_printf("was %s; now %s", sl_cell_status_names[old->status],
                                                    sl_describe_status(new)));
    if (counts_only)
        return;
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        sl_table_add_number(table, sl_rounded(change->ratio[side]).text, change->ratio[side], NULL);
    sl_table_add_ratio(table, change->time);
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
            table = new_change_table(title, comparison);
            g_ptr_array_add(tables, table);
            g_hash_table_insert(by_title, g_steal_pointer(&title), table);
        }
        g_autofree char *settings = sl_format_own_settings(change->cell[SL_NEW]->group, NULL);
        add_change_row(table, settings, change, comparison->options.counts_only);
    }
    return tables;
}

#define CHANGE_KEY                                                                                         \
    "A change above 1 is slower. It is estimated from every round of both runs, so it need not equal the " \
    "new ratio over the old."

static void add_largest_changes(sl_node *parent, const sl_report *report)
{
    const sl_comparison *const comparison = report->comparison;
    g_autoptr(GPtrArray) changes = sl_rank_changes(comparison);
    sl_table *const table = new_change_table("The largest changes", comparison);
    for (guint i = 0; i < MIN(changes->len, MAX_BRIEF_CHANGES); i++) {
        const sl_change *const change = changes->pdata[i];
        if (sl_time_or_count_changed(change))
            add_change_row(table, sl_describe_case(report->results, change->cell[SL_NEW]->group), change,
                           comparison->options.counts_only);
    }
    sl_add_table_unless_empty(parent, table);
    sl_add_text(parent, SL_NODE_PARAGRAPH, "For every measurement, add --format markdown, csv or html.");
}

void sl_add_change_tables(sl_node *parent, const sl_report *report)
{
    if (report->is_brief) {
        add_largest_changes(parent, report);
        return;
    }
    g_autoptr(GPtrArray) tables = tabulate_changes(report->comparison, NULL);
    for (guint i = 0; i < tables->len; i++)
        sl_add_table(parent, tables->pdata[i]);
    if (!report->comparison->options.counts_only)
        sl_add_text(parent, SL_NODE_ASIDE, CHANGE_KEY);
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

/* Returns words such as "slower in 2 of 5 cases, with up to 30.0% more time". */
static const char *describe_totals(change_totals totals, bool counts_only)
{
    g_autoptr(GPtrArray) phrases = g_ptr_array_new();
    if (totals.now_failing)
        sl_names_add(phrases, sl_intern_printf("now fails in %u", totals.now_failing));
    if (totals.slower)
        sl_names_add(phrases, sl_intern_printf("slower in %u of %u, with up to %s time", totals.slower,
                                               totals.cells, sl_more_or_less(totals.slowest)));
    if (totals.faster)
        sl_names_add(phrases, sl_intern_printf("faster in %u of %u, with up to %s time", totals.faster,
                                               totals.cells, sl_more_or_less(totals.fastest)));
    if (totals.changed_counts)
        sl_names_add(phrases, sl_intern_printf("counts differ in %u", totals.changed_counts));
    return phrases->len                       ? sl_list_names(phrases, G_MAXUINT)
           : counts_only                      ? "the same counts"
           : totals.is_baseline               ? "the baseline"
           : totals.same_time == totals.cells ? "the same"
                                              : "no clear change";
}

/* Adds a tile to a row, and the same facts to the table that the reader can save. */
static void add_change_tile(sl_node *row, sl_table *table, const sl_comparison *comparison,
                            const char *strategy)
{
    const change_totals totals = sum_changes(comparison->changes, row->label, strategy);
    if (totals.cells == 0)
        return;
    sl_node *const tile = sl_add_anchored_text(row, SL_NODE_TILE, row->anchor, "");
    tile->tile = (sl_tile){choose_tile_kind(totals, comparison->options.counts_only), .width = 1};
    sl_add_text(tile, SL_NODE_BOLD, "%s", strategy);
    sl_add_text(tile, SL_NODE_SPAN, "%s", describe_totals(totals, comparison->options.counts_only));
    sl_table_add_row(table, row->label, strategy);
    const guint counts[] = {totals.cells, totals.slower, totals.faster, totals.changed_counts,
                            totals.now_failing};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        sl_table_add_number(table, "", counts[i], NULL);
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
    sl_node *const map = sl_add_node(parent, SL_NODE_MAP, "What changed in each workload's cases");
    map->anchor = "map";
    map->table = sl_table_new(SL_TABLE_OF_CELLS, map->label, "workload");
    sl_table_add_columns(map->table, "strategy", "cases", "slower", "faster", "counts differ", "now failing",
                         NULL);
    for (guint w = 0; w < workloads->len; w++) {
        const char *const workload = workloads->pdata[w];
        const char *const activity = sl_describe_activity(report->results, workload);
        sl_node *const row =
            sl_add_labelled_text(map, SL_NODE_MAP_ROW, workload, "%s", activity == workload ? "" : activity);
        row->anchor = sl_leaders_anchor(workload, SL_BY_TIME);
        for (guint s = 0; s < strategies->len; s++)
            add_change_tile(row, map->table, report->comparison, strategies->pdata[s]);
    }
}

/* Adds a section of tables for each workload. The tables start collapsed if nothing changed in the workload
 * and there are other workloads. */
void sl_add_change_sections(sl_node *parent, const sl_report *report)
{
    const sl_comparison *const comparison = report->comparison;
    if (!comparison->options.counts_only)
        sl_add_text(parent, SL_NODE_ASIDE, CHANGE_KEY);
    g_autoptr(GPtrArray) workloads = list_compared_names(comparison->changes, true);
    for (guint w = 0; w < workloads->len; w++) {
        const char *const workload = workloads->pdata[w];
        const bool is_open =
            workloads->len == 1 || has_any_change(sum_changes(comparison->changes, workload, NULL));
        sl_node *const section =
            sl_add_anchored_text(parent, SL_NODE_SECTION, sl_leaders_anchor(workload, SL_BY_TIME), "");
        sl_add_text(section, SL_NODE_SUBHEADING, "%s", workload);
        g_autoptr(GPtrArray) tables = tabulate_changes(comparison, workload);
        sl_add_workload_settings(section, report->results, workload);
        sl_node *const fold =
            sl_add_node(section, is_open ? SL_NODE_OPEN_FOLD : SL_NODE_FOLD, "Every measurement");
        for (guint i = 0; i < tables->len; i++)
            sl_add_table(fold, tables->pdata[i]);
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
