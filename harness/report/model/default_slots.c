/* Says where a strategy (string implementation) lost while it relied on default slots: optional functions
 * that it lacks, for which strlab runs a default. A cell is one strategy on one workload with one set of
 * parameters, and the baseline is the strategy that the others are compared with. */
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/report.h"
#include "report/model/work.h"

/* A cell this far behind the baseline has lost, even if there were too few rounds for a verdict. */
#define CLEAR_LOSS 1.1

enum { MAX_NAMED_SLOTS = 6, MAX_BRIEF_LOSSES = 4 };

const char *sl_default_slots_behind_loss(const sl_cell *cell)
{
    const sl_cell *const baseline = sl_group_cell(cell->group, cell->group->baseline);
    if (!cell->default_slots || !(cell->verdict == SL_SLOWER || cell->result[SL_RATIO] > CLEAR_LOSS))
        return "";
    g_autoptr(GPtrArray) slots = sl_names_split(cell->default_slots);
    g_autoptr(GPtrArray) shared = sl_names_split(baseline->default_slots ? baseline->default_slots : "");
    for (guint i = 0; i < shared->len; i++)
        g_ptr_array_remove(slots, shared->pdata[i]);
    return slots->len ? sl_list_names(slots, MAX_NAMED_SLOTS) : "";
}

static bool is_plugin(const sl_manifest *manifest, const sl_cell *cell)
{
    return sl_manifest_find_strategy(manifest, cell->strategy)->style < 0 &&
           (!cell->family || sl_manifest_find_strategy(manifest, cell->family)->style < 0);
}

static gint compare_worst_first(gconstpointer a, gconstpointer b)
{
    const double first = (*(const sl_cell *const *)a)->result[SL_RATIO],
                 second = (*(const sl_cell *const *)b)->result[SL_RATIO];
    return sl_compare_numbers(second, first);
}

/* Returns the plugins' worst losses with default slots: one for each plugin and set of slots. */
static GPtrArray *find_worst_losses(const sl_results *results)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    g_autoptr(GPtrArray) losses = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (*sl_default_slots_behind_loss(cells->pdata[i]) && is_plugin(results->manifest, cells->pdata[i]))
            g_ptr_array_add(losses, cells->pdata[i]);
    g_ptr_array_sort(losses, compare_worst_first);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *const worst = g_ptr_array_new();
    for (guint i = 0; i < losses->len; i++) {
        sl_cell *const cell = losses->pdata[i];
        if (g_hash_table_add(seen, g_strjoin(" ", cell->strategy, sl_default_slots_behind_loss(cell), NULL)))
            g_ptr_array_add(worst, cell);
    }
    return worst;
}

void sl_add_default_slots(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) losses = find_worst_losses(report->results);
    if (losses->len == 0)
        return;
    sl_add_labelled_text(parent, SL_NODE_PARAGRAPH, "Missing functions",
                         "A plugin lost where it lacks an optional function, so strlab's default ran. "
                         "Writing the function may close the gap.");
    sl_node *const list = sl_add_node(parent, SL_NODE_BULLETS, NULL);
    const guint shown = report->is_brief ? MIN(losses->len, MAX_BRIEF_LOSSES) : losses->len;
    for (guint i = 0; i < shown; i++) {
        const sl_cell *const cell = losses->pdata[i];
        sl_add_text(list, SL_NODE_BULLET, "%s lacks the optional %s, and took %s times as long as %s in %s.",
                    cell->strategy, sl_default_slots_behind_loss(cell),
                    sl_rounded(cell->result[SL_RATIO]).text, sl_strategy_in_sentence(cell->group->baseline),
                    sl_describe_case(report->results, cell->group));
    }
    if (shown < losses->len)
        sl_add_text(parent, SL_NODE_PARAGRAPH, "And %u more: see strlab report.", losses->len - shown);
}
