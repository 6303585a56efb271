/* Lists the cells that failed or were skipped. A cell is one strategy (string implementation) on one workload
 * with one set of parameters, and a group is the cells that differ only in strategy. */
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/report.h"

enum { FAILED_EXAMPLES = 3, SKIPPED_EXAMPLES = 1, MAX_UNFOLDED_CELLS = 8 };

/* Returns the cells that failed or, if `failed` is false, the cells that were skipped. */
static GPtrArray *find_cells_without_result(const sl_results *results, bool failed)
{
    GPtrArray *const found = g_ptr_array_new();
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (cell->status != SL_CELL_OK && sl_cell_has_failed(cell) == failed)
            g_ptr_array_add(found, cells->pdata[i]);
    }
    return found;
}

static const char *name_cell_with_status(const void *cell)
{
    return sl_cell_label_and_status(cell);
}

static void add_count_and_examples(sl_node *parent, const sl_results *results, bool failed)
{
    g_autoptr(GPtrArray) cells = find_cells_without_result(results, failed);
    if (cells->len > 0)
        sl_add_labelled_text(
            parent, SL_NODE_PARAGRAPH, failed ? "Failed" : "Skipped", "%s",
            sl_list_cells(cells, name_cell_with_status, failed ? FAILED_EXAMPLES : SKIPPED_EXAMPLES));
}

/* Adds a paragraph for each distinct error message of a user's program, naming the strategies affected. */
static void add_failures_of_program(sl_node *parent, const sl_group *group)
{
    g_autoptr(GPtrArray) messages_done = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        if (!cell->message || sl_names_have(messages_done, cell->message))
            continue;
        sl_names_add(messages_done, cell->message);
        g_autoptr(GPtrArray) strategies = g_ptr_array_new();
        for (guint j = i; j < group->cells->len; j++)
            if (((const sl_cell *)group->cells->pdata[j])->message == cell->message)
                sl_names_add(strategies, ((const sl_cell *)group->cells->pdata[j])->strategy);
        sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, sl_cell_has_failed(cell) ? "Failed" : "Skipped",
                             "%s on %s: %s", sl_list_names(strategies, G_MAXUINT), sl_program_title(group),
                             cell->message);
    }
}

void sl_add_failure_examples(sl_node *parent, const sl_report *report)
{
    if (!sl_has_only_programs(report->results)) {
        add_count_and_examples(parent, report->results, true);
        add_count_and_examples(parent, report->results, false);
        return;
    }
    for (guint i = 0; i < report->results->groups->len; i++)
        add_failures_of_program(parent, report->results->groups->pdata[i]);
}

/* Adds a collapsible list. Each bullet gives a status and message, and names all the cells that have it. */
static void add_cells_by_status(sl_node *parent, const sl_results *results, bool failed)
{
    g_autoptr(GPtrArray) cells = find_cells_without_result(results, failed);
    if (cells->len == 0)
        return;
    g_autoptr(GPtrArray) statuses = g_ptr_array_new();
    g_autoptr(GHashTable) labels_by_status =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < cells->len; i++) {
        const gpointer status = (gpointer)sl_describe_status(cells->pdata[i]);
        if (!g_hash_table_contains(labels_by_status, status)) {
            g_hash_table_insert(labels_by_status, status, g_ptr_array_new());
            g_ptr_array_add(statuses, status);
        }
        g_ptr_array_add(g_hash_table_lookup(labels_by_status, status),
                        (gpointer)sl_cell_label(cells->pdata[i]));
    }
    sl_node *const fold =
        sl_add_node(parent, cells->len <= MAX_UNFOLDED_CELLS ? SL_NODE_OPEN_FOLD : SL_NODE_FOLD,
                    sl_intern_printf("%u %s measurement%s", cells->len, failed ? "failed" : "skipped",
                                     sl_plural(cells->len)));
    sl_node *const bullets = sl_add_node(fold, SL_NODE_BULLETS, NULL);
    for (guint i = 0; i < statuses->len; i++) {
        const char *const status = statuses->pdata[i];
        sl_node *const bullet = sl_add_node(bullets, SL_NODE_BULLET, NULL);
        sl_add_text(bullet, SL_NODE_FAILURE, "%s", status);
        sl_add_node(bullet, SL_NODE_LINE_BREAK, NULL);
        sl_append_text(bullet, "%s", sl_list_names(g_hash_table_lookup(labels_by_status, status), G_MAXUINT));
    }
}

void sl_add_failure_lists(sl_node *parent, const sl_report *report)
{
    add_cells_by_status(parent, report->results, true);
    add_cells_by_status(parent, report->results, false);
}
