/* Writes the answer for a user's whole program: whether an edit made it faster, whether to replace its string
 * type with a strategy (another string implementation), which compiler flags do that, and any reasons to
 * doubt the measurement. analysis/advice.c makes the decisions. */
#include "analysis/advice.h"

#include <math.h>

#include "base/text.h"
#include "os/layout.h"
#include "os/subprocess.h"
#include "report/model/report.h"

enum { MAX_NAMED_FILES = 5 };

#define add_subentry(answer, label, ...) sl_add_labelled_text(answer, SL_NODE_SUBENTRY, label, __VA_ARGS__)

/* Returns the name of the string type that the program uses now. */
static const char *current_string_name(const sl_advice *advice)
{
    const char *const strategy = advice->current_string->strategy;
    return advice->edit.cell || g_str_equal(strategy, SL_STANDARD_STRING) ? "std::string" : strategy;
}

/* Returns "8.1% less time (7.4% to 8.9% less)". */
static const char *describe_time(sl_estimate time)
{
    return sl_intern_printf("%s time (%s)", sl_more_or_less(time.median),
                            isnan(time.low) ? "too few rounds for an interval" : sl_describe_range(time));
}

/* The heap is counted exactly, so these figures have no interval. */
static void append_memory(sl_node *text, sl_build_comparison build)
{
    const double least_shown = 0.0005;
    if (!isfinite(build.peak_heap) || !isfinite(build.allocations))
        return;
    sl_append_text(text, " It needs %s peak heap and makes %s allocations.",
                   fabs(build.peak_heap - 1) < least_shown ? "about the same"
                                                           : sl_more_or_less(build.peak_heap),
                   fabs(build.allocations - 1) < least_shown
                       ? "about as many"
                       : sl_intern_printf("%s %s", sl_percent_from(build.allocations),
                                          build.allocations < 1 ? "fewer" : "more"));
}

static void append_undecided(sl_node *text, const char *subject, sl_estimate time, const char *other)
{
    if (isnan(time.low))
        sl_append_text(text, "there are too few rounds to tell whether %s is faster.", subject);
    else
        sl_append_text(text, "it is undecided whether %s is over 2%% faster. A run takes %s time than %s.",
                       subject, sl_describe_range(time), other);
}

static void append_answer_on_edit(sl_node *text, const sl_advice *advice, const char *against)
{
    static const char *const findings[] = {
        [SL_GAIN_SHOWN] = "the edit is faster",
        [SL_GAIN_TOO_SMALL] = "the edit changes the time by under 3%",
        [SL_GAIN_NONE] = "the edit is not 3% faster, and may be slower",
        [SL_GAIN_NEGATIVE] = "the edit is slower",
    };
    const char *const other = sl_intern_printf("with '%s'", against);
    if (advice->edit.gain == SL_GAIN_IMPOSSIBLE) {
        sl_append_text(text, "nothing that this run uses differs from '%s'.", against);
        return;
    }
    if (advice->edit.gain == SL_GAIN_UNDECIDED)
        append_undecided(text, "the edit", advice->edit.time, other);
    else
        sl_append_text(text, "%s. Compared with '%s', a run takes %s.", findings[advice->edit.gain], against,
                       describe_time(advice->edit.time));
    append_memory(text, advice->edit);
}

static void append_answer_on_switch(sl_node *text, const sl_advice *advice)
{
    const sl_build_comparison best = advice->best;
    const char *const current = current_string_name(advice);
    if (advice->kind == SL_ADVISE_SWITCHING) {
        sl_append_text(text, "switch to %s. Compared with %s, a run takes %s.", best.cell->strategy, current,
                       describe_time(best.time));
        append_memory(text, best);
    } else if (advice->kind == SL_ADVISE_MORE_ROUNDS) {
        append_undecided(text, best.cell->strategy, best.time, sl_intern_printf("with %s", current));
    } else if (best.cell) {
        sl_append_text(
            text, "keep %s. No %s string that was tried is faster by 3%% or more: the best, %s, takes %s.",
            current, advice->unsafe.cell ? "safe" : "other", best.cell->strategy, describe_time(best.time));
        append_memory(text, best);
    } else {
        sl_append_text(text, "keep %s. No string that can safely replace it was measured.", current);
    }
}

/* Says whether a switch adds to what an edit gains. */
static void add_switch_on_top_of_edit(sl_node *answer, const sl_advice *advice, const char *against)
{
    sl_node *const text = add_subentry(answer, "String", "With the edit made, ");
    append_answer_on_switch(text, advice);
    if (advice->kind == SL_ADVISE_SWITCHING)
        sl_append_text(text, " Compared with '%s', the edit and the switch together take %s.", against,
                       describe_time(sl_compare_builds(advice->best.cell,
                                                       sl_group_cell(advice->best.cell->group, SL_BEFORE))
                                         .time));
}

static void add_main_answer(sl_node *answer, const sl_results *results, const sl_group *group,
                            const sl_advice *advice)
{
    const char *const against = sl_manifest_find_input(results->manifest, sl_group_input(group))->against;
    sl_node *const text =
        sl_add_labelled_text(answer, SL_NODE_ENTRY, "Answer", "For %s, ", sl_program_title(group));
    if (advice->edit.cell)
        append_answer_on_edit(text, advice, against);
    else if (advice->kind != SL_ADVISE_NOTHING)
        append_answer_on_switch(text, advice);
    else
        sl_append_text(text, "there is no answer, since no two builds could be compared.");
    guint failed = 0;
    for (guint i = 0; i < group->cells->len; i++)
        failed += sl_cell_has_failed(group->cells->pdata[i]);
    if (failed && (advice->edit.cell || advice->kind != SL_ADVISE_NOTHING))
        sl_append_text(text, " This leaves out %u build%s that failed.", failed, sl_plural(failed));
    if (advice->edit.cell && advice->kind != SL_ADVISE_NOTHING)
        add_switch_on_top_of_edit(answer, advice, against);
}

static void add_command_to_decide(sl_node *answer, const sl_results *results, const sl_group *group,
                                  unsigned rounds)
{
    if (!results->manifest->command)
        return;
    const sl_cell *const baseline = sl_group_cell(group, group->baseline);
    const double seconds = rounds * baseline->result[SL_SPREAD_SECONDS] / (baseline->result[SL_ROUNDS] - 1);
    const bool is_one_of_many =
        results->groups->len > 1 && g_str_has_prefix(results->manifest->command, "strlab run");
    g_autofree char *command = sl_command_to_repeat_run(
        results->manifest->command, SL_WORDS("--rounds", sl_intern_printf("%u", rounds),
                                             is_one_of_many ? "-w" : NULL, sl_group_input(group)));
    g_autofree char *duration =
        isfinite(seconds) && results->groups->len == 1 ? sl_format_duration(seconds) : NULL;
    add_subentry(answer, "Next",
                 "This command has enough rounds to decide%s%s:", duration ? ", and takes about " : "",
                 duration ? duration : "");
    sl_add_text(answer, SL_NODE_ENTRY_COMMAND, "%s", command);
}

/* Returns the flags with which a compiler finds strlab's headers, and then a space. */
static const char *include_flags(void)
{
    g_autofree char *strategies = sl_include_path("strategies"),
                    *program = sl_include_path("harness/program");
    g_autofree char *first = sl_quote_shell_word(strategies), *second = sl_quote_shell_word(program);
    return g_str_equal(first, second) ? sl_intern_printf("-I%s ", first)
                                      : sl_intern_printf("-I%s -I%s ", first, second);
}

/* Flags get a line of their own, which is never wrapped, so that they can be copied. */
static void add_how_to_switch(sl_node *answer, const sl_results *results, const char *name)
{
    const sl_manifest_strategy *const strategy = sl_manifest_find_strategy(results->manifest, name);
    add_subentry(answer, "How",
                 "For %s, add these flags to every C++ compilation, and rebuild from clean:", name);
    sl_add_text(answer, SL_NODE_ENTRY_COMMAND, "%s%s",
                g_strcmp0(strategy->switch_kind, "string") == 0 ? include_flags() : "",
                strategy->switch_flags ? strategy->switch_flags : "");
    if (!strategy->switch_link_flags || !*strategy->switch_link_flags)
        return;
    add_subentry(answer, "Link", "Add these at the end of every link:");
    sl_add_text(answer, SL_NODE_ENTRY_COMMAND, "%s", strategy->switch_link_flags);
}

/* Notes that the advised standard library, such as libc++, replaces more than the strings. */
static void add_whole_library_note(sl_node *answer, const sl_advice *advice)
{
    sl_node *const text = add_subentry(
        answer, "Note", "%s replaces the streams and containers too, so the gain is not the string's alone.",
        advice->best.cell->strategy);
    if (advice->best_string.cell)
        sl_append_text(text, " Changing only the string, to %s, takes %s.",
                       advice->best_string.cell->strategy, describe_time(advice->best_string.time));
}

/* Adds what else there is to know about the strings: how to switch, and which are notable but not advised. */
static void add_notes_on_strings(sl_node *answer, const sl_results *results, const sl_advice *advice)
{
    if (advice->kind == SL_ADVISE_SWITCHING)
        add_how_to_switch(answer, results, advice->best.cell->strategy);
    if (advice->replaces_library)
        add_whole_library_note(answer, advice);
    if (advice->best_string.cell)
        add_how_to_switch(answer, results, advice->best_string.cell->strategy);
    if (advice->unsafe.cell)
        add_subentry(answer, "Note",
                     "%s takes %s, but is not advised. Its copies share their bytes, so reading a string can "
                     "move it or race with another reader, which std::string never does. Look for copies "
                     "that the program could avoid.",
                     advice->unsafe.cell->strategy, describe_time(advice->unsafe.time));
    if (advice->smallest.cell)
        add_subentry(answer, "Memory", "Compared with %s, %s needs %s peak heap, and takes %s.",
                     current_string_name(advice), advice->smallest.cell->strategy,
                     sl_more_or_less(advice->smallest.peak_heap), describe_time(advice->smallest.time));
}

/* Adds each reason why the measurement may not reflect real use of the program. */
static void add_reasons_for_doubt(sl_node *answer, const sl_group *group, const sl_advice *advice)
{
    if (advice->uses_same_files)
        add_subentry(
            answer, "Check",
            "Both builds loaded and read identical files. If you expected a difference, see whether the "
            "build compiles the edited file, and keeps what it makes inside the program's folder.");
    if (advice->exit_status > 0)
        add_subentry(answer, "Check",
                     "Every run exited with status %g. If that is an error, only the way to it was measured.",
                     advice->exit_status);
    if (advice->unoptimised_files > 0)
        add_subentry(answer, "Check",
                     "The build compiled %s file%s without optimisation, which says little about a release. "
                     "Build one, or add --cflags -O2.",
                     sl_whole(advice->unoptimised_files).text, sl_plural(advice->unoptimised_files));
    if (advice->is_short)
        add_subentry(answer, "Check",
                     "A run takes under 50 ms, so starting the process dilutes any gain. Give it more work.");
    if (group->varying_files->len > 0)
        add_subentry(answer, "Check",
                     "These differ between runs of one build, so they were not compared: %s.",
                     sl_list_names(group->varying_files, MAX_NAMED_FILES));
}

static void add_method(sl_node *answer, const sl_results *results, const sl_group *group,
                       const sl_advice *advice)
{
    static const char *const ways[SL_TIMING_COUNT] = {
        [SL_WALL_TIME] = "Wall time, of builds that ran one after another with all the CPUs",
        [SL_CPU_TIME_IN_TURNS] = "CPU time, of builds that ran one after another on one CPU",
        [SL_CPU_TIME_IN_SLICES] = "CPU time, with the builds sharing one CPU",
    };
    const guint rounds = advice->current_string->samples->len;
    sl_node *const text = add_subentry(answer, "Method", "%s", ways[group->timing]);
    if (group->timing_reason)
        sl_append_text(text, ", because %s", group->timing_reason);
    sl_append_text(text, ". Ranges are 95%% confidence intervals from %u round%s.", rounds,
                   sl_plural(rounds));
    if (!sl_manifest_find_input(results->manifest, sl_group_input(group))->ignores_output)
        sl_append_text(text, " Every build that was timed gave the same output.");
    const sl_cell *const control = group->control;
    if (control && control->status == SL_CELL_OK)
        sl_append_text(
            text, " As a check, a second copy of '%s' took %s.", control->strategy,
            describe_time(sl_compare_builds(control, sl_group_cell(group, control->strategy)).time));
}

/* `group` holds the results of all the builds of one program. */
static void add_advice_for_group(sl_node *parent, const sl_results *results, const sl_group *group)
{
    const sl_advice advice = sl_advise_on_program(results, group);
    sl_node *const answer = sl_add_node(parent, SL_NODE_ANSWER, NULL);
    add_main_answer(answer, results, group, &advice);
    if (!advice.edit.cell && advice.kind == SL_ADVISE_NOTHING)
        return;
    if (advice.rounds_to_decide)
        add_command_to_decide(answer, results, group, advice.rounds_to_decide);
    add_notes_on_strings(answer, results, &advice);
    if (advice.kind == SL_ADVISE_KEEPING && !advice.edit.cell)
        add_subentry(answer, "Next",
                     "Fixing a few costly lines often helps more than another string class. To find them, "
                     "run 'strlab profile' with the same --source, --build and --run.");
    add_reasons_for_doubt(answer, group, &advice);
    add_method(answer, results, group, &advice);
}

void sl_add_advice(sl_node *parent, const sl_report *report)
{
    const GPtrArray *const groups = report->results->groups;
    for (guint i = 0; i < groups->len; i++)
        if (sl_group_is_program(groups->pdata[i]))
            add_advice_for_group(parent, report->results, groups->pdata[i]);
}
