/* Decides whether a user's program should switch to another string type in place of std::string. The program
 * was built with each strategy (string implementation). A cell holds the results of one such build, and a
 * group holds all the cells of one program. */
#include "analysis/advice.h"

#include <math.h>

#include "analysis/estimates.h"

/* A strategy is mentioned for its memory if its peak heap is at most this share of the advised build's. */
#define WORTHWHILE_HEAP_RATIO 0.95
#define HEAP_TOLERANCE 0.01
#define SHORT_RUN_NS 50e6

static bool replaces_standard_library(const sl_results *results, const sl_cell *cell)
{
    const char *const kind = sl_manifest_find_strategy(results->manifest, cell->strategy)->switch_kind;
    return g_strcmp0(kind, "library") == 0;
}

/* Returns whether copies of the strategy's strings share their bytes. Such copy-on-write breaks the rules of
 * std::string: a read may move the bytes, and two readers may race. Older results folders do not record
 * sharing, so for those folders the sharing strategies are listed by name. */
static bool is_copy_on_write(const sl_results *results, const sl_cell *cell)
{
    static const char *const sharing_in_older_folders[] = {"cow-std", "libstdcxx-cow", "hybrid-std", NULL};
    const sl_manifest_strategy *const strategy = sl_manifest_find_strategy(results->manifest, cell->strategy);
    if (strategy->records_shares_bytes)
        return strategy->switch_shares_bytes;
    return g_strv_contains(sharing_in_older_folders, cell->family ? cell->family : cell->strategy);
}

static bool is_shown_faster(sl_switch_candidate candidate)
{
    return candidate.cell && sl_ratio_verdict(candidate.time) == SL_FASTER;
}

/* A candidate that is shown to be faster beats one that is not. Otherwise the lower median wins. */
static sl_switch_candidate choose_better(sl_switch_candidate so_far, sl_switch_candidate candidate)
{
    if (!so_far.cell || is_shown_faster(so_far) != is_shown_faster(candidate))
        return is_shown_faster(so_far) ? so_far : candidate;
    return candidate.time.median < so_far.time.median ? candidate : so_far;
}

static void update_advice_with(sl_advice *advice, const sl_results *results, sl_switch_candidate candidate)
{
    advice->kind = isnan(candidate.time.low) ? SL_ADVISE_MORE_ROUNDS : SL_ADVISE_KEEPING;
    if (is_copy_on_write(results, candidate.cell)) {
        advice->unsafe =
            is_shown_faster(candidate) ? choose_better(advice->unsafe, candidate) : advice->unsafe;
        return;
    }
    advice->best = choose_better(advice->best, candidate);
    if (is_shown_faster(candidate) && !replaces_standard_library(results, candidate.cell))
        advice->best_string = choose_better(advice->best_string, candidate);
    if (candidate.time.low <
        (advice->lowest_interval.cell ? advice->lowest_interval.time.low : 1 - SL_MARGIN))
        advice->lowest_interval = candidate;
    if (candidate.peak_heap < (advice->smallest.cell ? advice->smallest.peak_heap : 1))
        advice->smallest = candidate;
}

/* Returns the group's successful cells, including those that the user hid from the report. */
static GPtrArray *list_successful_cells(const sl_group *group)
{
    GPtrArray *const cells = g_ptr_array_new();
    g_ptr_array_extend(cells, group->cells, NULL, NULL);
    g_ptr_array_extend(cells, group->hidden, NULL, NULL);
    for (guint i = cells->len; i-- > 0;)
        if (((const sl_cell *)cells->pdata[i])->status != SL_CELL_OK)
            g_ptr_array_remove_index(cells, i);
    return cells;
}

/* Returns a metric (an extra result, such as "exit_status") from the first cell that has it, or else NAN. */
static double find_first_metric(const GPtrArray *cells, const char *name)
{
    double value = NAN;
    for (guint i = 0; isnan(value) && i < cells->len; i++)
        value = sl_json_number(json_object_get(((const sl_cell *)cells->pdata[i])->metrics, name));
    return value;
}

/* Returns whether one build, measured twice as the baseline and as the control, had two different peak heaps.
 * The peak then depends on how the program's threads overlap, so the builds' peaks cannot be compared. */
static bool has_varying_peak(const sl_group *group)
{
    const sl_cell *const baseline = sl_group_cell(group, group->baseline), *const control = group->control;
    return baseline && control &&
           fabs(control->result[SL_PEAK_HEAP_BYTES] / baseline->result[SL_PEAK_HEAP_BYTES] - 1) >
               HEAP_TOLERANCE;
}

sl_advice sl_advise_on_switching(const sl_results *results, const sl_group *group)
{
    const sl_cell *const standard = sl_group_cell(group, SL_STANDARD_STRING);
    g_autoptr(GPtrArray) timed = list_successful_cells(group);
    sl_advice advice = {.current_string = standard ? standard : sl_group_cell(group, group->baseline),
                        .files = find_first_metric(timed, "files_compiled"),
                        .unoptimised_files = find_first_metric(timed, "files_unoptimised"),
                        .strings = find_first_metric(timed, "strings_made"),
                        .conversions = find_first_metric(timed, "strings_converted"),
                        .exit_status = find_first_metric(timed, "exit_status")};
    if (!advice.current_string || advice.current_string->status != SL_CELL_OK)
        return advice;
    advice.is_short = advice.current_string->result[SL_NS_PER_OP] < SHORT_RUN_NS;
    const double peak = has_varying_peak(group) ? NAN : advice.current_string->result[SL_PEAK_HEAP_BYTES];
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        if (cell != advice.current_string && cell->status == SL_CELL_OK)
            update_advice_with(
                &advice, results,
                (sl_switch_candidate){cell, sl_paired_time_ratio(cell, advice.current_string, timed->len - 1),
                                      cell->result[SL_PEAK_HEAP_BYTES] / peak});
    }
    if (advice.best_string.cell == advice.best.cell)
        advice.best_string.cell = NULL;
    const bool switches = is_shown_faster(advice.best);
    if (switches)
        advice.kind = SL_ADVISE_SWITCHING;
    advice.replaces_library = switches && replaces_standard_library(results, advice.best.cell);
    if (advice.smallest.peak_heap > WORTHWHILE_HEAP_RATIO * (switches ? advice.best.peak_heap : 1))
        advice.smallest.cell = NULL;
    return advice;
}
