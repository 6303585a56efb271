/* Writes the advice for a user's whole program: whether to replace its string type with a strategy (another
 * string implementation), what that gains, which compiler flags do it, and any reasons to doubt the
 * measurement. analysis/advice.c makes the decision. */
#include "analysis/advice.h"

#include <math.h>

#include "base/text.h"
#include "os/layout.h"
#include "report/model/report.h"

enum { MAX_NAMED_FILES = 5 };

#define add_subentry(answer, label, ...) sl_add_labelled_text(answer, SL_NODE_SUBENTRY, label, __VA_ARGS__)

/* Returns the name of the string type that the program uses now. */
static const char *current_string_name(const sl_advice *advice)
{
    const char *const strategy = advice->current_string->strategy;
    return g_str_equal(strategy, SL_STANDARD_STRING) ? "std::string" : strategy;
}

static void append_time_saved(sl_node *text, sl_estimate ratio)
{
    sl_append_text(text, "%.1f%% less time (%.1f%% to %.1f%%, at 95%%)", 100 * (1 - ratio.median),
                   100 * (1 - ratio.high), 100 * (1 - ratio.low));
}

static void append_advice_to_switch(sl_node *text, const sl_advice *advice)
{
    sl_append_text(text, "switch to %s. A run takes ", advice->best.cell->strategy);
    append_time_saved(text, advice->best.time);
    sl_append_text(text, " than with %s", current_string_name(advice));
    if (!isnan(advice->best.peak_heap))
        sl_append_text(text, ", and %s times the peak heap", sl_rounded(advice->best.peak_heap).text);
    sl_append_text(text, ".");
}

static void append_advice_to_keep(sl_node *text, const sl_advice *advice)
{
    const sl_switch_candidate best = advice->best, most_promising = advice->lowest_interval;
    sl_append_text(text, "keep %s. ", current_string_name(advice));
    if (!best.cell) {
        sl_append_text(text, "No string that can safely replace it was measured.");
        return;
    }
    sl_append_text(text, "%s was shown to be over %g%% faster: the best, %s, takes %s times as long (%s-%s).",
                   advice->unsafe.cell ? "No safe string" : "Nothing", 100 * SL_MARGIN, best.cell->strategy,
                   sl_rounded(best.time.median).text, sl_rounded(best.time.low).text,
                   sl_rounded(best.time.high).text);
    if (most_promising.cell)
        sl_append_text(text, " A gain of up to %.1f%% with %s is not ruled out; more --rounds would tell.",
                       100 * (1 - most_promising.time.low), most_promising.cell->strategy);
}

static void add_switch_or_keep(sl_node *answer, const sl_group *group, const sl_advice *advice)
{
    sl_node *const text =
        sl_add_labelled_text(answer, SL_NODE_ENTRY, "Answer", "For %s, ", sl_program_title(group));
    if (advice->kind == SL_ADVISE_SWITCHING)
        append_advice_to_switch(text, advice);
    else if (advice->kind == SL_ADVISE_KEEPING)
        append_advice_to_keep(text, advice);
    else if (advice->kind == SL_ADVISE_MORE_ROUNDS)
        sl_append_text(text, "there are too few rounds for an answer; raise --rounds.");
    else
        sl_append_text(text, "there is no answer, since no two strings could be compared.");
    guint failed = 0;
    for (guint i = 0; i < group->cells->len; i++)
        failed += sl_cell_has_failed(group->cells->pdata[i]);
    if (failed && advice->kind != SL_ADVISE_NOTHING)
        sl_append_text(text, " This leaves out %u that failed.", failed);
}

/* Appends the flags with which a compiler finds strlab's headers, and then a space. */
static void append_include_flags(sl_node *text)
{
    if (sl_is_installed()) {
        sl_append_text(text, "$(pkg-config --cflags strlab) ");
        return;
    }
    g_autofree char *strategies = sl_include_path("strategies"),
                    *program = sl_include_path("harness/program");
    g_autofree char *first = sl_quote_shell_word(strategies), *second = sl_quote_shell_word(program);
    sl_append_text(text, "-I%s -I%s ", first, second);
}

static void add_how_to_switch(sl_node *answer, const sl_results *results, const char *name)
{
    const sl_manifest_strategy *const strategy = sl_manifest_find_strategy(results->manifest, name);
    sl_node *const text = add_subentry(answer, "How", "For %s, add to every compilation: ", name);
    if (g_strcmp0(strategy->switch_kind, "string") == 0)
        append_include_flags(text);
    sl_append_text(text, "%s", strategy->switch_flags ? strategy->switch_flags : "");
    if (strategy->switch_link_flags && *strategy->switch_link_flags)
        sl_append_text(text, " ; and at the end of every link: %s", strategy->switch_link_flags);
}

/* Notes that the advised standard library, such as libc++, replaces more than the strings. */
static void add_whole_library_note(sl_node *answer, const sl_advice *advice)
{
    sl_node *const text = add_subentry(
        answer, "Note", "%s replaces the streams and containers too, so the gain is not the string's alone.",
        advice->best.cell->strategy);
    if (advice->best_string.cell) {
        sl_append_text(text, " Changing only the string, to %s, takes ", advice->best_string.cell->strategy);
        append_time_saved(text, advice->best_string.time);
        sl_append_text(text, ".");
    }
}

/* Explains why a faster string that shares its bytes between copies is not advised. */
static void add_copy_on_write_note(sl_node *answer, const sl_advice *advice)
{
    sl_node *const text = add_subentry(answer, "Note", "%s takes ", advice->unsafe.cell->strategy);
    append_time_saved(text, advice->unsafe.time);
    sl_append_text(
        text,
        ", but is not advised. Its copies share their bytes, so reading a string can move it or race "
        "with another reader, which std::string never does. Look for copies that the program could avoid.");
}

/* Says how many source files were compiled with the replacement string, and how many strings one execution of
 * the program makes and converts. */
static void add_reach_of_replacement(sl_node *answer, const sl_advice *advice)
{
    sl_node *const text = add_subentry(answer, "Reach", "The switch went into %s source file%s.",
                                       sl_whole(advice->files).text, sl_plural(advice->files));
    if (!isnan(advice->strings))
        sl_append_text(text, " A run makes %s string%s, and copies %s to or from the standard library's own.",
                       sl_whole(advice->strings).text, sl_plural(advice->strings),
                       sl_whole(advice->conversions).text);
}

/* Adds each reason why the measurement may not reflect real use of the program. */
static void add_reasons_for_doubt(sl_node *answer, const sl_group *group, const sl_advice *advice)
{
    if (advice->exit_status > 0)
        add_subentry(answer, "Check",
                     "Every run exited with status %g. If that is an error, only the way to it was measured.",
                     advice->exit_status);
    if (advice->unoptimised_files > 0)
        add_subentry(
            answer, "Check",
            "%s of the files had -O0, which says little about a release. Build one, or add --cflags -O2.",
            sl_whole(advice->unoptimised_files).text);
    if (advice->is_short)
        add_subentry(
            answer, "Check",
            "A run is so short that starting it blurs the result. Give it a tenth of a second of work.");
    if (group->varying_files->len > 0)
        add_subentry(answer, "Check",
                     "These differ between runs of one build, so they were not compared: %s.",
                     sl_list_names(group->varying_files, MAX_NAMED_FILES));
}

/* `group` holds one program's results with every strategy. */
void sl_add_advice_for_group(sl_node *parent, const sl_results *results, const sl_group *group)
{
    const sl_advice advice = sl_advise_on_switching(results, group);
    sl_node *const answer = sl_add_node(parent, SL_NODE_ANSWER, NULL);
    add_switch_or_keep(answer, group, &advice);
    if (advice.kind == SL_ADVISE_NOTHING)
        return;
    if (advice.kind == SL_ADVISE_SWITCHING)
        add_how_to_switch(answer, results, advice.best.cell->strategy);
    if (advice.replaces_library)
        add_whole_library_note(answer, &advice);
    if (advice.best_string.cell)
        add_how_to_switch(answer, results, advice.best_string.cell->strategy);
    if (advice.unsafe.cell)
        add_copy_on_write_note(answer, &advice);
    if (advice.smallest.cell)
        add_subentry(answer, "Memory",
                     "%s has a peak heap %.0f%% below that of %s, and takes %s times as long.",
                     advice.smallest.cell->strategy, 100 * (1 - advice.smallest.peak_heap),
                     current_string_name(&advice), sl_rounded(advice.smallest.time.median).text);
    add_reach_of_replacement(answer, &advice);
    add_reasons_for_doubt(answer, group, &advice);
}

void sl_add_advice(sl_node *parent, const sl_report *report)
{
    const GPtrArray *const groups = report->results->groups;
    for (guint i = 0; i < groups->len; i++)
        if (sl_group_is_program(groups->pdata[i]))
            sl_add_advice_for_group(parent, report->results, groups->pdata[i]);
}
