/* Decides whether an edit made a user's program faster, and whether the program should switch to another
 * string type in place of std::string. A cell holds the results of one build, and a group holds all the cells
 * of one program. */
#include "analysis/advice.h"

#include <math.h>

#include "analysis/estimates.h"

/* A strategy is mentioned for its memory if its peak heap is at most this share of the advised build's. */
#define WORTHWHILE_HEAP_RATIO 0.95
#define HEAP_TOLERANCE 0.01
#define SHORT_RUN_NS 50e6

/* An interval from one run only estimates the next run's, so more rounds are advised than would just do. */
#define SPARE_ROUNDS_FACTOR 2
enum { FEWEST_ADVISED_ROUNDS = 20, MOST_ADVISED_ROUNDS = 10000 };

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

/* The two limits overlap, so a narrow enough interval is always decided, whatever the true ratio. */
static sl_gain judge_gain(sl_estimate ratio)
{
    const sl_verdict verdict = sl_ratio_verdict(ratio);
    if (verdict == SL_FASTER || verdict == SL_SLOWER)
        return verdict == SL_FASTER ? SL_GAIN_SHOWN : SL_GAIN_NEGATIVE;
    if (!(ratio.low > 1 - SL_WORTHWHILE_GAIN))
        return SL_GAIN_UNDECIDED;
    return ratio.high < 1 + SL_WORTHWHILE_GAIN ? SL_GAIN_TOO_SMALL : SL_GAIN_NONE;
}

/* An interval narrows with the square root of the number of rounds. It must lie wholly below the limit for a
 * gain, or wholly above the limit for none, and whichever is easier counts. */
static unsigned estimate_rounds_to_decide(sl_build_comparison comparison)
{
    if (!comparison.cell || comparison.gain != SL_GAIN_UNDECIDED)
        return 0;
    const sl_estimate time = comparison.time;
    const double room = fmax(1 / (1 + SL_MARGIN) - time.median, time.median - (1 - SL_WORTHWHILE_GAIN));
    const double narrowing = fmax((time.high - time.low) / 2 / room, 1);
    const double rounds = SPARE_ROUNDS_FACTOR * comparison.cell->samples->len * narrowing * narrowing;
    return (unsigned)fmin(fmax(10 * ceil(rounds / 10), FEWEST_ADVISED_ROUNDS), MOST_ADVISED_ROUNDS);
}

/* A gain beats an open question, which beats no gain. */
static int rank_of(sl_gain gain)
{
    return gain == SL_GAIN_SHOWN ? 2 : gain == SL_GAIN_UNDECIDED;
}

/* Between equal ranks, the lower median wins. */
static sl_build_comparison choose_better(sl_build_comparison so_far, sl_build_comparison candidate)
{
    if (!so_far.cell)
        return candidate;
    if (rank_of(candidate.gain) != rank_of(so_far.gain))
        return rank_of(candidate.gain) > rank_of(so_far.gain) ? candidate : so_far;
    return candidate.time.median < so_far.time.median ? candidate : so_far;
}

static void update_advice_with(sl_advice *advice, const sl_results *results, sl_build_comparison candidate)
{
    const bool is_faster = candidate.gain == SL_GAIN_SHOWN;
    advice->kind = SL_ADVISE_KEEPING;
    if (is_copy_on_write(results, candidate.cell)) {
        advice->unsafe = is_faster ? choose_better(advice->unsafe, candidate) : advice->unsafe;
        return;
    }
    advice->best = choose_better(advice->best, candidate);
    if (is_faster && !replaces_standard_library(results, candidate.cell))
        advice->best_string = choose_better(advice->best_string, candidate);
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

/* The intervals allow for the hidden builds too, so that choosing one afterwards does not narrow them. */
sl_build_comparison sl_compare_builds(const sl_cell *cell, const sl_cell *other)
{
    g_autoptr(GPtrArray) timed = list_successful_cells(cell->group);
    const sl_estimate time = sl_paired_time_ratio(cell, other, MAX(timed->len, 2) - 1);
    const double peak = other && !has_varying_peak(cell->group) ? other->result[SL_PEAK_HEAP_BYTES] : NAN;
    sl_gain gain = judge_gain(time);
    if (json_object_get(cell->metrics, "same_files") && gain != SL_GAIN_SHOWN && gain != SL_GAIN_NEGATIVE)
        gain = SL_GAIN_IMPOSSIBLE;
    return (sl_build_comparison){cell, time, gain, cell->result[SL_PEAK_HEAP_BYTES] / peak,
                                 other ? cell->result[SL_ALLOCS_PER_OP] / other->result[SL_ALLOCS_PER_OP]
                                       : NAN};
}

bool sl_group_compares_edit(const sl_results *results, const sl_group *group)
{
    return sl_group_is_program(group) &&
           sl_manifest_find_input(results->manifest, sl_group_input(group))->against;
}

/* `before` is NULL, or the build of the earlier source, which is no string to switch to. */
static void advise_on_switching(sl_advice *advice, const sl_results *results, const sl_cell *before)
{
    const GPtrArray *const cells = advice->current_string->group->cells;
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (cell != advice->current_string && cell != before && cell->status == SL_CELL_OK)
            update_advice_with(advice, results, sl_compare_builds(cell, advice->current_string));
    }
    if (advice->best_string.cell == advice->best.cell)
        advice->best_string.cell = NULL;
    const bool switches = advice->best.gain == SL_GAIN_SHOWN;
    if (switches || estimate_rounds_to_decide(advice->best))
        advice->kind = switches ? SL_ADVISE_SWITCHING : SL_ADVISE_MORE_ROUNDS;
    advice->replaces_library = switches && replaces_standard_library(results, advice->best.cell);
    if (advice->smallest.peak_heap > WORTHWHILE_HEAP_RATIO * (switches ? advice->best.peak_heap : 1))
        advice->smallest.cell = NULL;
}

sl_advice sl_advise_on_program(const sl_results *results, const sl_group *group)
{
    const bool is_edit = sl_group_compares_edit(results, group);
    const sl_cell *const before = is_edit ? sl_group_cell(group, SL_BEFORE) : NULL;
    const sl_cell *const current = sl_group_cell(group, is_edit ? SL_AFTER : SL_STANDARD_STRING);
    g_autoptr(GPtrArray) timed = list_successful_cells(group);
    sl_advice advice = {.current_string = current ? current : sl_group_cell(group, group->baseline),
                        .unoptimised_files = find_first_metric(timed, "files_unoptimised"),
                        .exit_status = find_first_metric(timed, "exit_status"),
                        .uses_same_files = find_first_metric(timed, "same_files") > 0};
    if (!advice.current_string || advice.current_string->status != SL_CELL_OK)
        return advice;
    advice.is_short = advice.current_string->result[SL_NS_PER_OP] < SHORT_RUN_NS;
    if (before && before->status == SL_CELL_OK)
        advice.edit = sl_compare_builds(advice.current_string, before);
    advise_on_switching(&advice, results, before);
    const unsigned for_edit = estimate_rounds_to_decide(advice.edit),
                   for_switch = estimate_rounds_to_decide(advice.best);
    advice.rounds_to_decide = MAX(for_edit, for_switch);
    return advice;
}
