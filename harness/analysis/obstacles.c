/* Finds reasons why comparing two benchmark runs would be meaningless, such as a changed data file. Times are
 * compared as ratios to a baseline strategy (string implementation), whose code must not have changed. A
 * group is one workload with one set of parameters, and has a cell for each strategy. */
#include "analysis/comparison.h"
#include "base/names.h"

static bool has_sanitizer_flag(const char *flags)
{
    return flags && strstr(flags, "-fsanitize=");
}

/* Returns whether the run was built with a sanitizer, which slows each strategy by a different factor and
 * replaces the allocator whose blocks strlab counts. */
static bool is_sanitized(const sl_manifest *manifest)
{
    for (guint i = 0; i < manifest->strategies->len; i++)
        if (has_sanitizer_flag(((const sl_manifest_strategy *)manifest->strategies->pdata[i])->flags))
            return true;
    const sl_manifest_build *const build = &manifest->build;
    return (build->sanitizer && !g_str_equal(build->sanitizer, "none")) || has_sanitizer_flag(build->flags);
}

static sl_obstacle find_changed_input_or_workload(const sl_comparison *comparison, const sl_group *group)
{
    const char *const input = sl_group_input(group);
    if (input && sl_has_difference(comparison->differences, "inputs", input, NULL))
        return (sl_obstacle){sl_group_is_program(group) ? SL_OTHER_PROGRAM : SL_OTHER_INPUT, input};
    if (sl_has_difference(comparison->differences, "workloads", group->workload, NULL))
        return (sl_obstacle){SL_OTHER_WORKLOAD, group->workload};
    if (sl_get_header_hash_state(comparison->run[SL_OLD], comparison->run[SL_NEW], group->workload) ==
        SL_HEADERS_UNHASHED)
        return (sl_obstacle){SL_UNHASHED_HEADERS, group->workload};
    return (sl_obstacle){SL_NO_OBSTACLE, NULL};
}

sl_obstacle sl_find_obstacle(const sl_comparison *comparison)
{
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        const sl_results *const run = comparison->run[side];
        if (is_sanitized(run->manifest))
            return (sl_obstacle){SL_SANITIZED_RUN, run->folder};
        if (run->groups->len == 0)
            return (sl_obstacle){SL_EMPTY_RUN, run->folder};
    }
    if (comparison->changes->len == 0)
        return (sl_obstacle){SL_NO_SHARED_CELL, NULL};
    bool has_baseline = comparison->options.counts_only;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const sl_change *const change = &g_array_index(comparison->changes, sl_change, i);
        const sl_obstacle obstacle = find_changed_input_or_workload(comparison, change->cell[SL_NEW]->group);
        if (obstacle.kind != SL_NO_OBSTACLE)
            return obstacle;
        has_baseline |= change->baseline != NULL;
    }
    if (comparison->changed_baselines->len > 0 && !comparison->options.trust_baseline)
        return (sl_obstacle){SL_OTHER_BASELINE, comparison->changed_baselines->pdata[0]};
    return (sl_obstacle){has_baseline ? SL_NO_OBSTACLE : SL_NO_SHARED_BASELINE, NULL};
}

/* Adds to `names` each strategy of `new_cells` that the old group also measured, with the same code. */
static void add_unchanged_strategies(GPtrArray *names, const sl_comparison *comparison, const sl_group *old,
                                     const GPtrArray *new_cells)
{
    for (guint i = 0; i < new_cells->len; i++) {
        const char *const name = ((const sl_cell *)new_cells->pdata[i])->strategy;
        if (sl_group_cell(old, name) && !sl_has_difference(comparison->differences, "strategies", name, NULL))
            sl_names_add(names, name);
    }
}

GPtrArray *sl_possible_baselines(const sl_comparison *comparison)
{
    GPtrArray *const names = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++) {
        const sl_cell *const *const pair = g_array_index(comparison->changes, sl_change, i).cell;
        add_unchanged_strategies(names, comparison, pair[SL_OLD]->group, pair[SL_NEW]->group->cells);
        add_unchanged_strategies(names, comparison, pair[SL_OLD]->group, pair[SL_NEW]->group->hidden);
    }
    return names;
}
