/* Ranks the variants of a strategy (a string implementation), which are its builds with different knobs
 * (compile-time options). A group is one workload with one set of parameters, and has a cell of results for
 * each variant. A recheck is a later run that times the two fastest variants again, to rule out luck. */
#include "analysis/knobs.h"

#include <math.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/matrix.h"
#include "base/names.h"

enum { FEWEST_VARIANTS_TO_RECHECK = 3 };

static void free_ranking(gpointer data)
{
    sl_variant_ranking *const ranking = data;
    g_ptr_array_unref(ranking->groups);
    g_array_unref(ranking->standings);
    g_ptr_array_unref(ranking->by_memory);
    g_free(ranking);
}

const char *sl_variant_name_at_rank(const sl_variant_ranking *ranking, guint place)
{
    return g_array_index(ranking->standings, sl_standing, place).strategy;
}

static bool was_timed(const sl_group *group, const char *strategy)
{
    const sl_cell *const cell = sl_group_cell(group, strategy);
    return cell && cell->status == SL_CELL_OK && cell->samples->len > 0;
}

static bool was_timed_in_all(const GPtrArray *groups, const char *strategy)
{
    for (guint i = 0; i < groups->len; i++)
        if (!was_timed(groups->pdata[i], strategy))
            return false;
    return true;
}

static int compare_peak_heaps(gconstpointer a, gconstpointer b)
{
    const double left = (*(const sl_standing *const *)a)->peak_heap_bytes,
                 right = (*(const sl_standing *const *)b)->peak_heap_bytes;
    return sl_compare_numbers(left, right);
}

/* Sets `by_memory` and `smallest`, unless the peak heap of some variant is unknown. */
static void rank_by_memory(sl_variant_ranking *ranking)
{
    for (guint i = 0; i < ranking->standings->len; i++)
        if (isnan(g_array_index(ranking->standings, sl_standing, i).peak_heap_bytes))
            return;
    for (guint i = 0; i < ranking->standings->len; i++)
        g_ptr_array_add(ranking->by_memory, &g_array_index(ranking->standings, sl_standing, i));
    g_ptr_array_sort(ranking->by_memory, compare_peak_heaps);
    const double least = ((const sl_standing *)ranking->by_memory->pdata[0])->peak_heap_bytes;
    for (guint i = 0; i < ranking->by_memory->len; i++)
        ranking->smallest +=
            ((const sl_standing *)ranking->by_memory->pdata[i])->peak_heap_bytes <= least * (1 + SL_MARGIN);
}

static void compare_fastest_with_second_and_baseline(sl_variant_ranking *ranking, const GPtrArray *groups,
                                                     size_t comparisons)
{
    const char *const fastest = sl_variant_name_at_rank(ranking, 0);
    const char *const baseline = ((const sl_group *)ranking->groups->pdata[0])->baseline;
    ranking->over_second =
        sl_mean_time_ratio(groups, fastest, sl_variant_name_at_rank(ranking, 1), comparisons);
    ranking->over_baseline = was_timed_in_all(groups, baseline)
                                 ? sl_mean_time_ratio(groups, fastest, baseline, comparisons)
                                 : (sl_estimate){NAN, NAN, NAN};
}

/* Returns a hash table for each recheck, which finds its fully measured groups by workload and parameters. */
static GPtrArray *index_groups_of_rechecks(const sl_results *results)
{
    GPtrArray *const indexes = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (guint r = 0; r < results->rechecks->len; r++) {
        const GPtrArray *const groups = ((const sl_results *)results->rechecks->pdata[r])->groups;
        GHashTable *const index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < groups->len; i++)
            if (sl_group_is_complete(groups->pdata[i]))
                g_hash_table_insert(index, sl_group_key(groups->pdata[i]), groups->pdata[i]);
        g_ptr_array_add(indexes, index);
    }
    return indexes;
}

/* Recomputes the fastest variant's ratios from a recheck. Returns false, and changes nothing, unless the
 * recheck timed the two fastest variants in all the groups. */
static bool take_ratios_from_recheck(sl_variant_ranking *ranking, GHashTable *recheck)
{
    g_autoptr(GPtrArray) fresh = g_ptr_array_new();
    for (guint i = 0; i < ranking->groups->len; i++) {
        g_autofree char *identity = sl_group_key(ranking->groups->pdata[i]);
        sl_group *const group = g_hash_table_lookup(recheck, identity);
        if (!group || !was_timed(group, sl_variant_name_at_rank(ranking, 0)) ||
            !was_timed(group, sl_variant_name_at_rank(ranking, 1)))
            return false;
        g_ptr_array_add(fresh, group);
    }
    compare_fastest_with_second_and_baseline(ranking, fresh, 2);
    return true;
}

/* Ranks the variants of the strategy named `family`. `scenario` holds the groups of one workload on one data
 * file. Returns NULL if fewer than two variants were timed in all the groups that timed any. */
static sl_variant_ranking *rank_variants(const GPtrArray *scenario, const char *family,
                                         const GPtrArray *rechecks)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(scenario);
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (cell->family != family)
            continue;
        sl_names_add(variants, cell->strategy);
        if (was_timed(cell->group, cell->strategy) &&
            (!groups->len || groups->pdata[groups->len - 1] != cell->group))
            g_ptr_array_add(groups, (gpointer)cell->group);
    }
    const guint tried = variants->len;
    for (guint i = tried; i-- > 0;)
        if (!was_timed_in_all(groups, variants->pdata[i]))
            g_ptr_array_remove_index(variants, i);
    if (groups->len == 0 || variants->len < 2)
        return NULL;

    sl_variant_ranking *const ranking = g_new(sl_variant_ranking, 1);
    *ranking = (sl_variant_ranking){.family = family,
                                    .groups = g_ptr_array_ref(groups),
                                    .standings = sl_rank_strategies(groups, variants),
                                    .by_memory = g_ptr_array_new(),
                                    .left_out = tried - variants->len,
                                    .needs_recheck = variants->len >= FEWEST_VARIANTS_TO_RECHECK};
    rank_by_memory(ranking);
    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(GArray) standings = sl_rank_within_group(groups->pdata[i], variants);
        const sl_standing *const standing = sl_standing_of(standings, sl_variant_name_at_rank(ranking, 0));
        ranking->beaten_in += standing && !standing->may_be_fastest;
    }
    compare_fastest_with_second_and_baseline(ranking, groups,
                                             (size_t)variants->len * (variants->len + 1) / 2);
    for (guint i = 0; i < rechecks->len && !ranking->was_rechecked; i++)
        ranking->was_rechecked = take_ratios_from_recheck(ranking, rechecks->pdata[i]);
    return ranking;
}

GPtrArray *sl_rank_variants(const sl_results *results)
{
    GPtrArray *const rankings = g_ptr_array_new_with_free_func(free_ranking);
    g_autoptr(GPtrArray) cells = sl_cells_of(results->groups);
    g_autoptr(GPtrArray) varied_strategies = g_ptr_array_new();
    for (guint i = 0; i < cells->len; i++)
        if (((const sl_cell *)cells->pdata[i])->family)
            sl_names_add(varied_strategies, ((const sl_cell *)cells->pdata[i])->family);
    if (varied_strategies->len == 0)
        return rankings;
    g_autoptr(GPtrArray) scenarios = sl_partition_by_scenario(results->groups);
    g_autoptr(GPtrArray) rechecks = index_groups_of_rechecks(results);
    for (guint f = 0; f < varied_strategies->len; f++)
        for (guint s = 0; s < scenarios->len; s++) {
            sl_variant_ranking *const ranking =
                rank_variants(scenarios->pdata[s], varied_strategies->pdata[f], rechecks);
            if (ranking)
                g_ptr_array_add(rankings, ranking);
        }
    return rankings;
}

GPtrArray *sl_knob_names_of(const GPtrArray *groups)
{
    GPtrArray *const macros = g_ptr_array_new();
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++) {
        json_t *const knobs = ((const sl_cell *)cells->pdata[i])->knobs;
        for (void *at = json_object_iter(knobs); at; at = json_object_iter_next(knobs, at))
            sl_names_add(macros, json_object_iter_key(at));
    }
    return macros;
}

const char *sl_choose_variant(const sl_variant_ranking *ranking)
{
    const sl_verdict verdict = sl_ratio_verdict(ranking->over_second);
    if (verdict == SL_FASTER || verdict == SL_SLOWER)
        return sl_variant_name_at_rank(ranking, verdict == SL_SLOWER);
    for (guint i = 0; i < ranking->by_memory->len; i++) {
        const sl_standing *const standing = ranking->by_memory->pdata[i];
        if (standing->may_be_fastest)
            return standing->strategy;
    }
    return sl_variant_name_at_rank(ranking, 0);
}
