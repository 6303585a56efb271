#include "analysis/obstacles.h"

#include "base/names.h"

static bool flags_sanitize(const json_t *built)
{
    const char *const flags = json_string_value(json_object_get(built, "flags"));
    return flags && strstr(flags, "-fsanitize=");
}

/* A sanitizer slows each strategy by its own factor, and replaces the allocator whose blocks are counted. */
static bool is_sanitized(const sl_results *run)
{
    const json_t *const build = json_object_get(run->manifest, "build");
    const char *const sanitizer = json_string_value(json_object_get(build, "sanitizer"));
    json_t *const strategies = json_object_get(run->manifest, "strategies");
    for (void *at = json_object_iter(strategies); at; at = json_object_iter_next(strategies, at))
        if (flags_sanitize(json_object_iter_value(at)))
            return true;
    return (sanitizer && !g_str_equal(sanitizer, "none")) || flags_sanitize(build);
}

static sl_obstacle find_other_work(const sl_comparison *comparison, const sl_group *group)
{
    const char *const input = sl_group_input(group);
    if (input && sl_differs(comparison->differences, "inputs", input, NULL))
        return (sl_obstacle){SL_OTHER_INPUT, input};
    if (sl_differs(comparison->differences, "workloads", group->workload, NULL))
        return (sl_obstacle){SL_OTHER_WORKLOAD, group->workload};
    if (sl_header_record_of(comparison->run[SL_OLD], comparison->run[SL_NEW], group->workload) ==
        SL_HEADERS_UNHASHED)
        return (sl_obstacle){SL_UNHASHED_HEADERS, group->workload};
    return (sl_obstacle){SL_NO_OBSTACLE, NULL};
}

sl_obstacle sl_find_obstacle(const sl_comparison *comparison)
{
    for (sl_side side = 0; side < SL_SIDE_COUNT; side++) {
        const sl_results *const run = comparison->run[side];
        if (is_sanitized(run))
            return (sl_obstacle){SL_SANITIZED_RUN, run->folder};
        if (run->groups->len == 0)
            return (sl_obstacle){SL_EMPTY_RUN, run->folder};
    }
    if (comparison->changes->len == 0)
        return (sl_obstacle){SL_NO_SHARED_CELL, NULL};
    bool has_baseline = comparison->options.counts_only;
    for (guint i = 0; i < comparison->changes->len; i++) {
        const sl_change *const change = &g_array_index(comparison->changes, sl_change, i);
        const sl_obstacle other = find_other_work(comparison, change->cell[SL_NEW]->group);
        if (other.kind != SL_NO_OBSTACLE)
            return other;
        has_baseline |= change->baseline != NULL;
    }
    if (comparison->changed_baselines->len > 0 && !comparison->options.trust_baseline)
        return (sl_obstacle){SL_OTHER_BASELINE, comparison->changed_baselines->pdata[0]};
    return (sl_obstacle){has_baseline ? SL_NO_OBSTACLE : SL_NO_SHARED_BASELINE, NULL};
}

static void add_possible(GPtrArray *names, const sl_comparison *comparison, const sl_group *old,
                         const GPtrArray *new_cells)
{
    for (guint i = 0; i < new_cells->len; i++) {
        const char *const name = ((const sl_cell *)new_cells->pdata[i])->strategy;
        if (sl_group_cell(old, name) && !sl_differs(comparison->differences, "strategies", name, NULL))
            sl_names_add(names, name);
    }
}

GPtrArray *sl_possible_baselines(const sl_comparison *comparison)
{
    GPtrArray *const names = g_ptr_array_new();
    for (guint i = 0; i < comparison->changes->len; i++) {
        const sl_cell *const *const pair = g_array_index(comparison->changes, sl_change, i).cell;
        add_possible(names, comparison, pair[SL_OLD]->group, pair[SL_NEW]->group->cells);
        add_possible(names, comparison, pair[SL_OLD]->group, pair[SL_NEW]->group->hidden);
    }
    return names;
}
