#include "analysis/advice.h"

#include <math.h>

#include "analysis/estimates.h"

#define WORTHWHILE_HEAP 0.95
#define HEAP_TOLERANCE 0.01
#define SHORTEST_SOUND_RUN_NS 50e6

const char *sl_switch_detail(const sl_results *results, const sl_cell *cell, const char *member)
{
    const json_t *const strategy =
        json_object_get(json_object_get(results->manifest, "strategies"), cell->strategy);
    const char *const text = json_string_value(json_object_get(strategy, member));
    return text ? text : "";
}

static bool replaces_library(const sl_results *results, const sl_cell *cell)
{
    return g_str_equal(sl_switch_detail(results, cell, "switch_kind"), "library");
}

/* Copy-on-write breaks std::string's rules: a read may move the bytes, and two readers may race. Results that
 * do not record it come from a release whose hybrid-std shared them too. */
static bool shares_bytes(const sl_results *results, const sl_cell *cell)
{
    const json_t *const strategy =
        json_object_get(json_object_get(results->manifest, "strategies"), cell->strategy);
    const json_t *const recorded = json_object_get(strategy, "switch_shares_bytes");
    const char *const sharing[] = {"cow-std", "libstdcxx-cow", "hybrid-std", NULL};
    return recorded ? json_is_true(recorded)
                    : g_strv_contains(sharing, cell->family ? cell->family : cell->strategy);
}

static bool is_faster(sl_offer offer)
{
    return offer.cell && sl_judge(offer.time) == SL_FASTER;
}

static sl_offer better_of(sl_offer held, sl_offer offer)
{
    if (!held.cell || is_faster(held) != is_faster(offer))
        return is_faster(held) ? held : offer;
    return offer.time.median < held.time.median ? offer : held;
}

static void consider(sl_advice *advice, const sl_results *results, sl_offer offer)
{
    advice->kind = isnan(offer.time.low) ? SL_ADVISE_MORE_ROUNDS : SL_ADVISE_KEEPING;
    if (shares_bytes(results, offer.cell)) {
        advice->unsafe = is_faster(offer) ? better_of(advice->unsafe, offer) : advice->unsafe;
        return;
    }
    advice->best = better_of(advice->best, offer);
    if (is_faster(offer) && !replaces_library(results, offer.cell))
        advice->best_string = better_of(advice->best_string, offer);
    if (offer.time.low < (advice->most_hopeful.cell ? advice->most_hopeful.time.low : 1 - SL_MARGIN))
        advice->most_hopeful = offer;
    if (offer.peak_heap < (advice->smallest.cell ? advice->smallest.peak_heap : 1))
        advice->smallest = offer;
}

static GPtrArray *timed_cells(const sl_group *group)
{
    GPtrArray *const timed = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len + group->hidden->len; i++) {
        sl_cell *const cell =
            i < group->cells->len ? group->cells->pdata[i] : group->hidden->pdata[i - group->cells->len];
        if (cell->status == SL_CELL_OK)
            g_ptr_array_add(timed, cell);
    }
    return timed;
}

static double first_metric(const GPtrArray *cells, const char *name)
{
    for (guint i = 0; i < cells->len; i++) {
        const json_t *const metric = json_object_get(((const sl_cell *)cells->pdata[i])->metrics, name);
        if (json_is_number(metric))
            return json_number_value(metric);
    }
    return NAN;
}

/* The peak of a program with threads may depend on how they happen to overlap. The control then shows another
 * peak than the baseline, and one run of each build says nothing about its string. */
static bool has_varying_peak(const sl_group *group)
{
    const sl_cell *const baseline = sl_group_cell(group, group->baseline), *const control = group->control;
    return baseline && control &&
           fabs(control->figure[SL_PEAK_HEAP_BYTES] / baseline->figure[SL_PEAK_HEAP_BYTES] - 1) >
               HEAP_TOLERANCE;
}

sl_advice sl_advise(const sl_results *results, const sl_group *group)
{
    const sl_cell *const standard = sl_group_cell(group, SL_STANDARD_STRING);
    g_autoptr(GPtrArray) timed = timed_cells(group);
    sl_advice advice = {.incumbent = standard ? standard : sl_group_cell(group, group->baseline),
                        .files = first_metric(timed, "files_compiled"),
                        .unoptimised_files = first_metric(timed, "files_unoptimised"),
                        .strings = first_metric(timed, "strings_made"),
                        .conversions = first_metric(timed, "strings_converted"),
                        .exit_status = first_metric(timed, "exit_status")};
    if (!advice.incumbent || advice.incumbent->status != SL_CELL_OK)
        return advice;
    advice.is_short = advice.incumbent->figure[SL_NS_PER_OP] < SHORTEST_SOUND_RUN_NS;
    const double peak = has_varying_peak(group) ? NAN : advice.incumbent->figure[SL_PEAK_HEAP_BYTES];
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        if (cell != advice.incumbent && cell->status == SL_CELL_OK)
            consider(&advice, results,
                     (sl_offer){cell, sl_paired_ratio(cell, advice.incumbent, timed->len - 1),
                                cell->figure[SL_PEAK_HEAP_BYTES] / peak});
    }
    if (advice.best_string.cell == advice.best.cell)
        advice.best_string.cell = NULL;
    const bool switches = is_faster(advice.best);
    if (switches)
        advice.kind = SL_ADVISE_SWITCHING;
    advice.replaces_library = switches && replaces_library(results, advice.best.cell);
    if (advice.smallest.peak_heap > WORTHWHILE_HEAP * (switches ? advice.best.peak_heap : 1))
        advice.smallest.cell = NULL;
    return advice;
}
