/* Sums up the map of which strategies (string implementations) lead each kind of work, as the best uses of
 * each strategy and as each strategy's result over all the work. A use is a range of one row of the map. */
#include "analysis/recommendations.h"

#include <math.h>

#include "analysis/partition.h"
#include "base/names.h"
#include "base/text.h"

/* One enormous gap, such as that to a strategy which needs no memory at all, counts as no more than this. */
#define LARGEST_WEIGHED_RATIO 100.0

sl_rival sl_rival_of(const sl_lead *lead)
{
    return lead->outcome == SL_WIN ? SL_NEXT_BEST : SL_WORST;
}

/* A lead in memory that garbage may undo weighs nothing, and so is not recommended. */
static double weigh_lead(const sl_lead *lead)
{
    g_autoptr(GArray) gaps = sl_list_gaps(lead, sl_rival_of(lead));
    double weight = 0;
    for (guint i = 0; i < gaps->len; i++) {
        const sl_gap gap = g_array_index(gaps, sl_gap, i);
        if (gap.criterion == SL_BY_MEMORY && sl_garbage_may_undo_lead(gap.ahead, gap.ratio.median))
            return 0;
        weight += log(fmin(gap.ratio.median, LARGEST_WEIGHED_RATIO));
    }
    return weight / MAX(lead->leaders->len, 1);
}

static double total_weight(const GArray *uses)
{
    double weight = 0;
    for (guint i = 0; i < uses->len; i++)
        weight += g_array_index(uses, sl_use, i).weight;
    return weight;
}

bool sl_use_covers_all_lengths(sl_use use)
{
    guint lengths = 0;
    for (guint i = 0; i < use.row->groups->len; i++)
        lengths += isnan(sl_group_length(use.row->groups->pdata[i])) ? 0 : 1;
    return lengths > 1 && use.lead->groups->len == lengths;
}

/* The two key functions return interned text that is equal for uses that belong together. */
static const char *leaders_key(sl_use use)
{
    g_autoptr(GPtrArray) names = g_ptr_array_copy(use.lead->leaders, NULL, NULL);
    sl_names_sort(names);
    return sl_intern_and_free(sl_names_join(names));
}

static const char *lengths_key(sl_use use)
{
    const GPtrArray *const groups = use.lead->groups;
    if (!use.row->has_length || sl_use_covers_all_lengths(use))
        return g_intern_string(use.row->has_length ? "all" : "none");
    return sl_intern_printf("%s %s", sl_group_param(groups->pdata[0], "length"),
                            sl_group_param(groups->pdata[groups->len - 1], "length"));
}

/* Returns an array of non-empty arrays of sl_use, each with one key. */
static GPtrArray *partition_uses(const GArray *uses, const char *(*key)(sl_use use))
{
    GPtrArray *const sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < uses->len; i++) {
        const sl_use use = g_array_index(uses, sl_use, i);
        GArray *set = g_hash_table_lookup(by_key, key(use));
        if (!set) {
            set = g_array_new(FALSE, FALSE, sizeof(sl_use));
            g_hash_table_insert(by_key, (gpointer)key(use), set);
            g_ptr_array_add(sets, set);
        }
        g_array_append_val(set, use);
    }
    return sets;
}

static int compare_uses(gconstpointer a, gconstpointer b)
{
    return sl_compare_numbers(((const sl_use *)b)->weight, ((const sl_use *)a)->weight);
}

static int compare_recommendations(gconstpointer a, gconstpointer b)
{
    const sl_recommendation *const first = *(const sl_recommendation *const *)a,
                                   *const second = *(const sl_recommendation *const *)b;
    const int ties_last = (first->leaders->len > 1) - (second->leaders->len > 1);
    return ties_last ? ties_last
                     : sl_compare_numbers(total_weight(second->by_length) + total_weight(second->others),
                                          total_weight(first->by_length) + total_weight(first->others));
}

/* `uses` all have the same leaders. */
static sl_recommendation *new_recommendation(const GArray *uses)
{
    sl_recommendation *const recommendation = g_new(sl_recommendation, 1);
    *recommendation = (sl_recommendation){g_array_index(uses, sl_use, 0).lead->leaders,
                                          g_array_new(FALSE, FALSE, sizeof(sl_use)),
                                          g_array_new(FALSE, FALSE, sizeof(sl_use))};
    g_autoptr(GPtrArray) sets = partition_uses(uses, lengths_key);
    for (guint i = 0; i < sets->len; i++) {
        const GArray *const set = sets->pdata[i];
        const bool has_length = g_array_index(set, sl_use, 0).row->has_length;
        GArray *const chosen = has_length ? recommendation->by_length : recommendation->others;
        if (total_weight(set) > total_weight(chosen))
            g_array_append_vals(g_array_set_size(chosen, 0), set->data, set->len);
    }
    return recommendation;
}

static void free_recommendation(void *data)
{
    sl_recommendation *const recommendation = data;
    g_array_unref(recommendation->by_length);
    g_array_unref(recommendation->others);
    g_free(recommendation);
}

GPtrArray *sl_recommend(const GPtrArray *map, sl_criterion criterion)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(sl_use));
    for (guint r = 0; r < map->len; r++) {
        const sl_map_row *const row = map->pdata[r];
        for (guint i = 0; i < row->leads[criterion]->len; i++) {
            const sl_lead *const lead = row->leads[criterion]->pdata[i];
            const sl_use use = {row, lead, weigh_lead(lead)};
            if (use.weight > 0 && !sl_group_has_own_input(lead->groups->pdata[0]))
                g_array_append_val(uses, use);
        }
    }
    g_array_sort(uses, compare_uses);
    g_autoptr(GPtrArray) sets = partition_uses(uses, leaders_key);
    GPtrArray *const recommendations = g_ptr_array_new_with_free_func(free_recommendation);
    for (guint i = 0; i < sets->len; i++)
        g_ptr_array_add(recommendations, new_recommendation(sets->pdata[i]));
    g_ptr_array_sort(recommendations, compare_recommendations);
    return recommendations;
}

static sl_overall_result *find_or_add_result(GArray *overall, const char *strategy)
{
    for (guint i = 0; i < overall->len; i++)
        if (g_array_index(overall, sl_overall_result, i).strategy == strategy)
            return &g_array_index(overall, sl_overall_result, i);
    g_array_append_vals(overall, &(sl_overall_result){.strategy = strategy, .worst = NAN}, 1);
    return &g_array_index(overall, sl_overall_result, overall->len - 1);
}

/* Until the end, each result's `mean` is a sum of logarithms. */
static void add_times(GArray *overall, const sl_group *group)
{
    double lowest = NAN;
    for (guint i = 0; i < group->cells->len; i++)
        lowest = fmin(lowest, ((const sl_cell *)group->cells->pdata[i])->result[SL_PAIRED_NS_PER_OP]);
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        sl_overall_result *const result = find_or_add_result(overall, cell->strategy);
        const double ratio = cell->result[SL_PAIRED_NS_PER_OP] / lowest;
        result->timed += isnan(ratio) ? 0 : 1;
        result->mean += isnan(ratio) ? 0 : log(ratio);
        result->worst = fmax(result->worst, ratio);
    }
}

static void add_wins(GArray *overall, const GPtrArray *leads)
{
    for (guint i = 0; i < leads->len; i++) {
        const sl_lead *const lead = leads->pdata[i];
        if (lead->outcome == SL_WIN)
            find_or_add_result(overall, lead->leaders->pdata[0])->wins[lead->criterion] += lead->groups->len;
    }
}

/* A strategy without any time goes last. */
static int compare_means(gconstpointer a, gconstpointer b)
{
    return sl_compare_numbers(fmin(((const sl_overall_result *)a)->mean, INFINITY),
                              fmin(((const sl_overall_result *)b)->mean, INFINITY));
}

GArray *sl_compute_overall_results(const GPtrArray *map)
{
    GArray *const overall = g_array_new(FALSE, FALSE, sizeof(sl_overall_result));
    for (guint r = 0; r < map->len; r++) {
        const sl_map_row *const row = map->pdata[r];
        for (guint i = 0; i < row->groups->len; i++)
            add_times(overall, row->groups->pdata[i]);
        for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
            add_wins(overall, row->leads[criterion]);
    }
    for (guint i = 0; i < overall->len; i++) {
        sl_overall_result *const result = &g_array_index(overall, sl_overall_result, i);
        result->mean = result->timed ? exp(result->mean / result->timed) : NAN;
    }
    g_array_sort(overall, compare_means);
    return overall;
}
