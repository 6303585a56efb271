#include "report/text/advice.h"

#include <math.h>

#include "analysis/advice.h"
#include "base/text.h"
#include "os/layout.h"
#include "report/text/programs.h"
#include "report/text/wording.h"

enum { MOST_NAMED_FILES = 5 };

static const char *name_of_incumbent(const sl_advice *advice)
{
    return g_str_equal(advice->incumbent->strategy, SL_STANDARD_STRING) ? "std::string"
                                                                        : advice->incumbent->strategy;
}

static void append_gain(GString *text, sl_estimate time)
{
    g_string_append_printf(text, "%.1f%% less time (%.1f%% to %.1f%%, at 95%%)", 100 * (1 - time.median),
                           100 * (1 - time.high), 100 * (1 - time.low));
}

static void append_switching(GString *text, const sl_advice *advice)
{
    g_string_append_printf(text, "switch to %s. A run takes ", advice->best.cell->strategy);
    append_gain(text, advice->best.time);
    g_string_append_printf(text, " than with %s", name_of_incumbent(advice));
    if (!isnan(advice->best.peak_heap))
        g_string_append_printf(text, ", and %s times the peak heap", sl_rounded(advice->best.peak_heap).text);
    g_string_append_c(text, '.');
}

static void append_keeping(GString *text, const sl_advice *advice)
{
    const sl_offer best = advice->best, hopeful = advice->most_hopeful;
    if (!best.cell) {
        g_string_append_printf(text, "keep %s. No string that can safely replace it was measured.",
                               name_of_incumbent(advice));
        return;
    }
    g_string_append_printf(text,
                           "keep %s. %s was shown to be over %g%% faster: the best, %s, takes %s times as "
                           "long (%s-%s).",
                           name_of_incumbent(advice), advice->unsafe.cell ? "No safe string" : "Nothing",
                           100 * SL_MARGIN, best.cell->strategy, sl_rounded(best.time.median).text,
                           sl_rounded(best.time.low).text, sl_rounded(best.time.high).text);
    if (hopeful.cell)
        g_string_append_printf(text,
                               " A gain of up to %.1f%% with %s is not ruled out; more --rounds would tell.",
                               100 * (1 - hopeful.time.low), hopeful.cell->strategy);
}

static char *say_answer(const sl_group *group, const sl_advice *advice)
{
    g_autofree char *title = sl_program_title(group);
    GString *const text = g_string_new(NULL);
    g_string_printf(text, "For %s, ", title);
    if (advice->kind == SL_ADVISE_SWITCHING)
        append_switching(text, advice);
    else if (advice->kind == SL_ADVISE_KEEPING)
        append_keeping(text, advice);
    else
        g_string_append(text, advice->kind == SL_ADVISE_MORE_ROUNDS
                                  ? "there are too few rounds for an answer; raise --rounds."
                                  : "there is no answer, since no two strings could be compared.");
    guint failed = 0;
    for (guint i = 0; i < group->cells->len; i++)
        failed += sl_cell_failed(group->cells->pdata[i]);
    if (failed && advice->kind != SL_ADVISE_NOTHING)
        g_string_append_printf(text, " This leaves out %u that failed.", failed);
    return g_string_free(text, FALSE);
}

static char *header_flags(void)
{
    if (sl_is_installed())
        return g_strdup("$(pkg-config --cflags strlab) ");
    g_autofree char *strategies = sl_include_path("strategies"),
                    *program = sl_include_path("harness/program");
    g_autofree char *first = sl_shell_word(strategies), *second = sl_shell_word(program);
    return g_strdup_printf("-I%s -I%s ", first, second);
}

static char *say_how(const sl_results *results, const sl_cell *cell)
{
    const char *const kind = sl_switch_detail(results, cell, "switch_kind");
    const char *const flags = sl_switch_detail(results, cell, "switch_flags");
    const char *const linking = sl_switch_detail(results, cell, "switch_link_flags");
    g_autofree char *headers = g_str_equal(kind, "string") ? header_flags() : g_strdup("");
    return g_strdup_printf("For %s, add to every compilation: %s%s%s%s", cell->strategy, headers, flags,
                           *linking ? " ; and at the end of every link: " : "", linking);
}

static char *say_reach(const sl_advice *advice)
{
    GString *const text = g_string_new(NULL);
    g_string_printf(text, "The switch went into %s source file%s.", sl_whole(advice->files).text,
                    sl_plural(advice->files));
    if (!isnan(advice->strings))
        g_string_append_printf(
            text, " A run makes %s string%s, and copies %s to or from the standard library's own.",
            sl_whole(advice->strings).text, sl_plural(advice->strings), sl_whole(advice->conversions).text);
    return g_string_free(text, FALSE);
}

static char *say_library(const sl_advice *advice)
{
    GString *const text = g_string_new(advice->best.cell->strategy);
    g_string_append(text, " replaces the streams and containers too, so the gain is not the string's alone.");
    if (advice->best_string.cell) {
        g_string_append_printf(text, " Changing only the string, to %s, takes ",
                               advice->best_string.cell->strategy);
        append_gain(text, advice->best_string.time);
        g_string_append_c(text, '.');
    }
    return g_string_free(text, FALSE);
}

static char *say_unsafe(const sl_advice *advice)
{
    GString *const text = g_string_new(advice->unsafe.cell->strategy);
    g_string_append(text, " takes ");
    append_gain(text, advice->unsafe.time);
    g_string_append(
        text,
        ", but is not advised. Its copies share their bytes, so reading a string can move it or race with "
        "another reader, which std::string never does. Look for copies that the program could avoid.");
    return g_string_free(text, FALSE);
}

static char *say_varying(const sl_group *group)
{
    g_autofree char *names = sl_list_names(group->varying_files, MOST_NAMED_FILES);
    return g_strdup_printf("These differ between runs of one build, so they were not compared: %s.", names);
}

static char *say_memory(const sl_advice *advice)
{
    return g_strdup_printf("%s has a peak heap %.0f%% below that of %s, and takes %s times as long.",
                           advice->smallest.cell->strategy, 100 * (1 - advice->smallest.peak_heap),
                           name_of_incumbent(advice), sl_rounded(advice->smallest.time.median).text);
}

/* Takes the text. */
static void remark(GArray *remarks, const char *topic, char *text)
{
    g_array_append_vals(remarks, &(sl_remark){topic, text}, 1);
}

static void add_doubts(GArray *remarks, const sl_advice *advice)
{
    if (advice->exit_status > 0)
        remark(remarks, "Check",
               g_strdup_printf("Every run exited with status %g. If that is an error, only the way to it was "
                               "measured.",
                               advice->exit_status));
    if (advice->unoptimised_files > 0)
        remark(
            remarks, "Check",
            g_strdup_printf("%s of the files had -O0, which says little about a release. Build one, or add "
                            "--cflags -O2.",
                            sl_whole(advice->unoptimised_files).text));
    if (advice->is_short)
        remark(
            remarks, "Check",
            g_strdup(
                "A run is so short that starting it blurs the result. Give it a tenth of a second of work."));
}

static void clear_remark(gpointer one)
{
    g_free(((sl_remark *)one)->text);
}

GArray *sl_say_advice(const sl_results *results, const sl_group *group)
{
    const sl_advice advice = sl_advise(results, group);
    GArray *const remarks = g_array_new(FALSE, FALSE, sizeof(sl_remark));
    g_array_set_clear_func(remarks, clear_remark);
    remark(remarks, "Answer", say_answer(group, &advice));
    if (advice.kind == SL_ADVISE_NOTHING)
        return remarks;
    if (advice.kind == SL_ADVISE_SWITCHING)
        remark(remarks, "How", say_how(results, advice.best.cell));
    if (advice.replaces_library)
        remark(remarks, "Note", say_library(&advice));
    if (advice.best_string.cell)
        remark(remarks, "How", say_how(results, advice.best_string.cell));
    if (advice.unsafe.cell)
        remark(remarks, "Note", say_unsafe(&advice));
    if (advice.smallest.cell)
        remark(remarks, "Memory", say_memory(&advice));
    remark(remarks, "Reach", say_reach(&advice));
    add_doubts(remarks, &advice);
    if (group->varying_files->len > 0)
        remark(remarks, "Check", say_varying(group));
    return remarks;
}

void sl_print_advice(FILE *out, const sl_results *results, sl_paragraph_printer *print)
{
    for (guint g = 0; g < results->groups->len; g++) {
        const sl_group *const group = results->groups->pdata[g];
        g_autoptr(GArray) remarks = sl_group_is_program(group) ? sl_say_advice(results, group) : NULL;
        for (guint i = 0; remarks && i < remarks->len; i++) {
            const sl_remark *const one = &g_array_index(remarks, sl_remark, i);
            g_autofree char *topic = g_strconcat(one->topic, ":", NULL);
            g_autofree char *label = g_strdup_printf(i ? "  %-8s" : "%s ", topic);
            print(out, label, one->text);
        }
    }
}
