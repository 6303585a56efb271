/* Finds what became slower or faster between two benchmark runs. A cell is one strategy (string
 * implementation) on one workload with one set of parameters, and a group is the cells that differ only in
 * strategy. Each time is first divided by the time of a baseline strategy, to cancel the machine's speed. */
#include "analysis/comparison.h"

#include <math.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/names.h"

const sl_field sl_exact_fields[SL_EXACT_FIELD_COUNT] = {
    SL_ALLOCS_PER_OP,       SL_BYTES_PER_OP,   SL_REQUESTED_BYTES_PER_OP,
    SL_COPIED_BYTES_PER_OP, SL_ATOMICS_PER_OP, SL_HANDLE_BYTES,
    SL_PEAK_HEAP_BYTES,     SL_RETAINED_BYTES, SL_PEAK_LIVE_BYTES};

/* Returns a key that is equal for an old and a new group that should be compared. Default settings are left
 * out, so that a group also matches one from an older folder that lacks those parameters. */
static char *pairing_key(const sl_group *group)
{
    g_autoptr(json_t) settings = json_object();
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        if (!sl_setting_is_default(group, setting))
            json_object_set_new(settings, setting->name, sl_json_text(setting->value));
    }
    g_autofree char *text = json_dumps(settings, JSON_SORT_KEYS);
    return g_strconcat(group->workload, text, NULL);
}

/* How suitable a strategy is as the baseline of both runs, from worst to best. */
typedef enum baseline_quality { NOT_IN_BOTH, LACKS_A_TIME, HAS_OTHER_CODE, USABLE } baseline_quality;

static baseline_quality rate_as_baseline(const sl_comparison *comparison, const sl_group *old,
                                         const sl_group *new, const char *strategy)
{
    const sl_cell *const was = sl_group_cell(old, strategy), *const is = sl_group_cell(new, strategy);
    if (!was || !is)
        return NOT_IN_BOTH;
    if (was->status != SL_CELL_OK || is->status != SL_CELL_OK)
        return LACKS_A_TIME;
    return sl_has_difference(comparison->differences, "strategies", strategy, NULL) ? HAS_OTHER_CODE : USABLE;
}

/* Returns the more suitable of the two groups' baselines, or NULL if neither was measured in both. A tie goes
 * to the name that sorts first, so that swapping the runs gives the same baseline. */
static const char *choose_shared_baseline(const sl_comparison *comparison, const sl_group *old,
                                          const sl_group *new)
{
    const baseline_quality of_old = rate_as_baseline(comparison, old, new, old->baseline),
                           of_new = rate_as_baseline(comparison, old, new, new->baseline);
    if (of_old == NOT_IN_BOTH && of_new == NOT_IN_BOTH)
        return NULL;
    const bool takes_old = of_old == of_new ? strcmp(old->baseline, new->baseline) < 0 : of_old > of_new;
    return takes_old ? old->baseline : new->baseline;
}

static const sl_cell *baseline_cell(const sl_change *change, sl_side side)
{
    return sl_group_cell(change->cell[side]->group, change->baseline);
}

static bool has_ratio_in_both_runs(const sl_change *change)
{
    return change->cell[SL_NEW]->strategy != change->baseline && !isnan(change->ratio[SL_OLD]) &&
           !isnan(change->ratio[SL_NEW]);
}

static bool have_same_samples(const sl_cell *old, const sl_cell *new)
{
    const guint rounds = old->samples->len;
    return rounds == new->samples->len &&
           (rounds == 0 || memcmp(old->samples->data, new->samples->data, rounds * sizeof(sl_sample)) == 0);
}

static void add_change_for_pair(sl_comparison *comparison, const sl_cell *old, const sl_cell *new)
{
    sl_change change = {.cell = {old, new}, .time = {NAN, NAN, NAN}};
    change.baseline =
        comparison->options.counts_only ? NULL : choose_shared_baseline(comparison, old->group, new->group);
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++)
        change.ratio[side] = sl_paired_time_ratio(change.cell[side], baseline_cell(&change, side), 1).median;
    comparison->timed += has_ratio_in_both_runs(&change);
    comparison->same_samples &= have_same_samples(old, new);
    if (has_ratio_in_both_runs(&change) &&
        sl_has_difference(comparison->differences, "strategies", change.baseline, NULL))
        sl_names_add(comparison->changed_baselines, change.baseline);
    g_array_append_val(comparison->changes, change);
}

static void pair_cells(sl_comparison *comparison)
{
    g_autoptr(GHashTable) partners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) paired = g_hash_table_new(NULL, NULL);
    const GPtrArray *const old_groups = comparison->run[SL_OLD]->groups;
    for (guint i = 0; i < old_groups->len; i++)
        g_hash_table_insert(partners, pairing_key(old_groups->pdata[i]), old_groups->pdata[i]);
    for (guint g = 0; g < comparison->run[SL_NEW]->groups->len; g++) {
        const sl_group *const group = comparison->run[SL_NEW]->groups->pdata[g];
        g_autofree char *key = pairing_key(group);
        const sl_group *const partner = g_hash_table_lookup(partners, key);
        for (guint i = 0; i < group->cells->len; i++) {
            sl_cell *const cell = group->cells->pdata[i];
            const sl_cell *const old = partner ? sl_shown_cell(partner, cell->strategy) : NULL;
            if (old && g_hash_table_add(paired, (gpointer)old))
                add_change_for_pair(comparison, old, cell);
            else
                g_ptr_array_add(comparison->unpaired[SL_NEW], cell);
        }
    }
    g_autoptr(GPtrArray) old_cells = sl_cells_of(old_groups);
    for (guint i = 0; i < old_cells->len; i++)
        if (!g_hash_table_contains(paired, old_cells->pdata[i]))
            g_ptr_array_add(comparison->unpaired[SL_OLD], old_cells->pdata[i]);
}

/* A user's program has no recorded thread count, so CPU time well above wall time also counts as threads. */
static bool has_several_threads(const sl_cell *cell)
{
    return cell->group->threads > 1 || cell->result[SL_CPU_NS_PER_OP] > 1.5 * cell->result[SL_NS_PER_OP];
}

static bool is_either_run_short(const sl_change *change)
{
    return !(change->cell[SL_OLD]->result[SL_SPREAD_SECONDS] >= SL_MIN_RELIABLE_SPREAD &&
             change->cell[SL_NEW]->result[SL_SPREAD_SECONDS] >= SL_MIN_RELIABLE_SPREAD);
}

static bool outgrows_core_cache(const sl_change *change, sl_side side)
{
    return change->cell[side]->result[SL_PEAK_HEAP_BYTES] > SL_SHARED_CACHE_BYTES ||
           baseline_cell(change, side)->result[SL_PEAK_HEAP_BYTES] > SL_SHARED_CACHE_BYTES;
}

/* Returns the factor by which to widen the confidence interval each way. The interval reflects only the noise
 * within each run, and the factor allows for the machine's state differing between the runs. */
static double widening_factor(const sl_change *change)
{
    const sl_cell *const old = change->cell[SL_OLD], *const new = change->cell[SL_NEW];
    if (is_either_run_short(change))
        return has_several_threads(old) || has_several_threads(new) ? SL_THREADED_DRIFT : SL_DRIFT;
    return outgrows_core_cache(change, SL_OLD) || outgrows_core_cache(change, SL_NEW) ? SL_SHARED_CACHE_DRIFT
                                                                                      : 1;
}

static void estimate_change_in_time(sl_change *change, size_t comparisons)
{
    g_autoptr(GArray) before = sl_log_ratios_by_round(change->cell[SL_OLD], baseline_cell(change, SL_OLD));
    g_autoptr(GArray) after = sl_log_ratios_by_round(change->cell[SL_NEW], baseline_cell(change, SL_NEW));
    const sl_estimate shift = sl_estimate_shift(before, after, comparisons);
    const double drift = widening_factor(change);
    change->time = (sl_estimate){exp(shift.median), exp(shift.low) / drift, exp(shift.high) * drift};
    change->verdict = sl_ratio_verdict(change->time);
}

sl_comparison *sl_compare_runs(const sl_results *old, const sl_results *new, sl_compare_options options)
{
    sl_comparison *const comparison = g_new(sl_comparison, 1);
    *comparison = (sl_comparison){.run = {old, new},
                                  .options = options,
                                  .changes = g_array_new(FALSE, FALSE, sizeof(sl_change)),
                                  .unpaired = {g_ptr_array_new(), g_ptr_array_new()},
                                  .differences = sl_find_differences(old, new),
                                  .changed_baselines = g_ptr_array_new(),
                                  .same_samples = true};
    pair_cells(comparison);
    comparison->same_samples &= comparison->timed > 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        sl_change *const change = &g_array_index(comparison->changes, sl_change, i);
        if (has_ratio_in_both_runs(change))
            estimate_change_in_time(change, comparison->timed);
    }
    return comparison;
}

void sl_comparison_free(sl_comparison *comparison)
{
    g_array_unref(comparison->changes);
    g_ptr_array_unref(comparison->unpaired[SL_OLD]);
    g_ptr_array_unref(comparison->unpaired[SL_NEW]);
    g_array_unref(comparison->differences);
    g_ptr_array_unref(comparison->changed_baselines);
    g_free(comparison);
}

static bool is_racy_in_either_run(const sl_change *change, sl_field field)
{
    return sl_count_is_racy(change->cell[SL_OLD]->group, field) ||
           sl_count_is_racy(change->cell[SL_NEW]->group, field);
}

bool sl_has_racy_counts(const sl_change *change)
{
    return is_racy_in_either_run(change, SL_PEAK_HEAP_BYTES);
}

/* islessgreater is false if either count is NAN. */
/* Older results have no live peak, and without garbage it would only repeat the peak heap. */
static bool live_peaks_are_worth_comparing(const sl_cell *old, const sl_cell *new)
{
    return !isnan(old->result[SL_PEAK_LIVE_BYTES] + new->result[SL_PEAK_LIVE_BYTES]) &&
           (sl_peak_has_garbage(old) || sl_peak_has_garbage(new));
}

bool sl_count_changed(const sl_change *change, sl_field field)
{
    if (field == SL_PEAK_LIVE_BYTES &&
        !live_peaks_are_worth_comparing(change->cell[SL_OLD], change->cell[SL_NEW]))
        return false;
    return !is_racy_in_either_run(change, field) &&
           islessgreater(change->cell[SL_OLD]->result[field], change->cell[SL_NEW]->result[field]);
}

bool sl_any_count_changed(const sl_change *change)
{
    for (size_t i = 0; i < SL_EXACT_FIELD_COUNT; i++)
        if (sl_count_changed(change, sl_exact_fields[i]))
            return true;
    return false;
}

bool sl_is_slower(const sl_change *change)
{
    return change->verdict == SL_SLOWER;
}

bool sl_is_faster(const sl_change *change)
{
    return change->verdict == SL_FASTER;
}

bool sl_time_or_count_changed(const sl_change *change)
{
    return sl_is_slower(change) || sl_is_faster(change) || sl_any_count_changed(change);
}

bool sl_newly_fails(const sl_change *change)
{
    return !sl_cell_has_failed(change->cell[SL_OLD]) && sl_cell_has_failed(change->cell[SL_NEW]);
}

bool sl_no_longer_fails(const sl_change *change)
{
    return sl_cell_has_failed(change->cell[SL_OLD]) && !sl_cell_has_failed(change->cell[SL_NEW]);
}

bool sl_interval_was_widened(const sl_change *change)
{
    return !isnan(change->time.low) && is_either_run_short(change);
}

/* Returns the smallest slowdown that would be reported, as a factor: 2% beyond half the interval's width.
 * Half the width, unlike the distance from the median to one end, stays the same if the runs are swapped. */
static double smallest_detectable_slowdown(const sl_change *change)
{
    return (1 + SL_MARGIN) * sqrt(change->time.high / change->time.low);
}

bool sl_is_imprecise(const sl_change *change)
{
    return has_ratio_in_both_runs(change) && !(smallest_detectable_slowdown(change) < 2);
}

bool sl_lacks_baseline(const sl_change *change)
{
    return change->cell[SL_OLD]->status == SL_CELL_OK && change->cell[SL_NEW]->status == SL_CELL_OK &&
           change->cell[SL_NEW]->strategy != change->baseline && !has_ratio_in_both_runs(change);
}

GPtrArray *sl_changes_where(const sl_comparison *comparison, sl_change_test *test)
{
    GPtrArray *const found = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++)
        if (test(&g_array_index(comparison->changes, sl_change, i)))
            g_ptr_array_add(found, &g_array_index(comparison->changes, sl_change, i));
    return found;
}

static int rank_kind_of_change(const sl_change *change)
{
    return sl_is_slower(change) || sl_is_faster(change) ? 0 : sl_any_count_changed(change) ? 1 : 2;
}

static int compare_changes(gconstpointer a, gconstpointer b)
{
    const sl_change *const first = *(const sl_change *const *)a, *const second = *(const sl_change *const *)b;
    const int by_kind = rank_kind_of_change(first) - rank_kind_of_change(second);
    const double own = fmax(fabs(log(first->time.median)), -1),
                 other = fmax(fabs(log(second->time.median)), -1);
    return by_kind ? by_kind : sl_compare_numbers(other, own);
}

GPtrArray *sl_rank_changes(const sl_comparison *comparison)
{
    GPtrArray *const changes = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++)
        g_ptr_array_add(changes, &g_array_index(comparison->changes, sl_change, i));
    g_ptr_array_sort(changes, compare_changes);
    return changes;
}

double sl_median_detectable_slowdown(const sl_comparison *comparison)
{
    g_autofree double *factors = g_new(double, comparison->changes->len);
    size_t count = 0;
    for (guint i = 0; i < comparison->changes->len; i++) {
        factors[count] = smallest_detectable_slowdown(&g_array_index(comparison->changes, sl_change, i));
        count += factors[count] > 0;
    }
    return sl_quantile(factors, count, 0.5);
}
