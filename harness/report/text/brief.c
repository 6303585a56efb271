#include "report/text/brief.h"

#include "analysis/partition.h"
#include "report/text/answer.h"
#include "report/text/document.h"
#include "report/text/knobs.h"
#include "report/text/lengths.h"
#include "report/text/replays.h"
#include "report/text/wording.h"

enum { SMALL_RUN_CELLS = 24, SMALL_RUN_ROWS = 3, MOST_ROWS = 40, NAMED_FAILURES = 3 };

static void print_leaders_if_few(FILE *out, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) hosts = sl_hosts_of(groups);
    g_autoptr(GPtrArray) rows = sl_map_rows(groups);
    g_autoptr(GPtrArray) workloads = sl_by_workload(groups);
    for (guint i = 0; rows->len <= SMALL_RUN_ROWS && i < workloads->len; i++) {
        g_autoptr(sl_table) leaders =
            sl_tabulate_leaders(workloads->pdata[i], hosts->len > 1, &sl_ascii_signs);
        sl_table_print(out, leaders);
    }
}

static GPtrArray *cells_where(const sl_results *results, bool (*wanted)(const sl_cell *))
{
    GPtrArray *const cells = g_ptr_array_new();
    g_autoptr(GPtrArray) all = sl_cells_of(results->groups);
    for (guint i = 0; i < all->len; i++)
        if (wanted(all->pdata[i]))
            g_ptr_array_add(cells, all->pdata[i]);
    return cells;
}

static bool was_skipped(const sl_cell *cell)
{
    return cell->status == SL_CELL_SKIPPED;
}

static void print_cells(FILE *out, const char *label, const GPtrArray *cells, guint most)
{
    if (cells->len == 0)
        return;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < MIN(cells->len, most); i++) {
        g_autofree char *name = sl_cell_label(cells->pdata[i]);
        g_autofree char *outcome = sl_cell_outcome(cells->pdata[i]);
        g_ptr_array_add(names, g_strdup_printf("%s (%s)", name, outcome));
    }
    g_autofree char *list = sl_list_names(names, most);
    g_autofree char *text =
        g_strdup_printf("%s cell%s%s %s.", sl_whole(cells->len).text, sl_plural(cells->len),
                        cells->len > most ? ", such as" : ":", list);
    sl_print_paragraph(out, label, text);
}

void sl_print_brief(FILE *out, const sl_results *results)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    if (cells->len <= SMALL_RUN_CELLS) {
        sl_print_tables(out, results, (sl_view){0});
        fputc('\n', out);
    }
    print_leaders_if_few(out, results->groups);
    if (cells->len > 0)
        sl_print_map(out, results, MOST_ROWS);
    sl_print_input_rankings(out, results);
    sl_print_input_lengths(out, results);
    sl_print_left_out(out, results, sl_print_paragraph);
    sl_print_replays(out, results, sl_print_paragraph, SL_BRIEF_REPLAYS);
    sl_print_tunings(out, results, sl_print_paragraph, SL_BRIEF_TUNINGS);
    g_autoptr(GPtrArray) failed = cells_where(results, sl_cell_failed);
    g_autoptr(GPtrArray) skipped = cells_where(results, was_skipped);
    print_cells(out, "Failed: ", failed, NAMED_FAILURES);
    print_cells(out, "Skipped: ", skipped, 1);
    sl_print_caveats(out, results);
}
