/* After a sweep over a strategy's compile-time options, plans a second measurement of the two fastest
 * variants. The fastest of many is partly lucky, so its first time would overstate its lead. */
#include "cli/commands.h"

#include "analysis/knobs.h"
#include "base/names.h"
#include "store/folder.h"

/* This takes the group from the plan, because a group that was read from results lacks parsed parameter
 * values. */
static void add_matrix(GPtrArray *matrices, const sl_group *planned, const sl_variant_ranking *tuning)
{
    GPtrArray *const strategies = g_ptr_array_new();
    sl_names_add(strategies, planned->baseline);
    sl_names_add(strategies, sl_variant_at(tuning, 0));
    sl_names_add(strategies, sl_variant_at(tuning, 1));
    sl_matrix *const matrix = sl_matrices_add(matrices, planned->workload, planned->baseline, strategies);
    for (guint i = 0; i < planned->params->len; i++)
        g_array_append_val(sl_matrix_add_axis(matrix), g_array_index(planned->params, sl_setting, i));
}

char *sl_plan_recheck(sl_run *run, const sl_results *results)
{
    if (run->shard.count > 1) /* which variant is fastest depends on the other shards' groups too */
        return NULL;
    g_autoptr(GPtrArray) tunings = sl_rank_variants(results);
    g_autoptr(GPtrArray) matrices = sl_matrices_new();
    bool is_due = false;
    for (guint t = 0; t < tunings->len; t++) {
        const sl_variant_ranking *const tuning = tunings->pdata[t];
        is_due |= tuning->needs_recheck && !tuning->was_rechecked;
        for (guint i = 0; tuning->needs_recheck && i < tuning->groups->len; i++)
            add_matrix(matrices,
                       run->plan->groups->pdata[((const sl_group *)tuning->groups->pdata[i])->place], tuning);
    }
    if (!is_due)
        return NULL;
    sl_run_restrict(run, g_steal_pointer(&matrices));
    return g_strdup_printf("%s/" SL_RECHECK_PREFIX "%.8s", results->folder,
                           json_string_value(json_object_get(run->manifest, "fingerprint")));
}
