/* Plans a recheck: a second measurement of the two fastest variants of a strategy. A variant is the strategy
 * compiled with other values of its options. The fastest of many is partly lucky, so its first time would
 * overstate its lead. */
#include "cli/commands.h"

#include "analysis/knobs.h"
#include "base/names.h"
#include "store/folder.h"

/* Adds a matrix (a workload, its parameters and the strategies to measure) that repeats one group of
 * measurements with only the baseline and the two fastest variants. `planned` must come from the plan,
 * because stored results lack the parsed values of parameters. */
static void add_recheck_matrix(GPtrArray *matrices, const sl_group *planned,
                               const sl_variant_ranking *ranking)
{
    GPtrArray *const strategies = g_ptr_array_new();
    sl_names_add(strategies, planned->baseline);
    sl_names_add(strategies, sl_variant_name_at_rank(ranking, 0));
    sl_names_add(strategies, sl_variant_name_at_rank(ranking, 1));
    sl_matrix *const matrix = sl_matrices_add(matrices, planned->workload, planned->baseline, strategies);
    for (guint i = 0; i < planned->params->len; i++)
        g_array_append_val(sl_matrix_add_axis(matrix), g_array_index(planned->params, sl_setting, i));
}

char *sl_plan_recheck(sl_run *run, const sl_results *results)
{
    if (run->shard.count > 1) /* other processes hold the rest of the results */
        return NULL;
    g_autoptr(GPtrArray) rankings = sl_rank_variants(results);
    g_autoptr(GPtrArray) matrices = sl_matrices_new();
    bool is_due = false;
    for (guint t = 0; t < rankings->len; t++) {
        const sl_variant_ranking *const ranking = rankings->pdata[t];
        is_due |= ranking->needs_recheck && !ranking->was_rechecked;
        for (guint i = 0; ranking->needs_recheck && i < ranking->groups->len; i++)
            add_recheck_matrix(matrices,
                               run->plan->groups->pdata[((const sl_group *)ranking->groups->pdata[i])->place],
                               ranking);
    }
    if (!is_due)
        return NULL;
    return g_strdup_printf("%s/" SL_RECHECK_PREFIX "%.8s", results->folder,
                           sl_run_restrict(run, g_steal_pointer(&matrices)));
}
