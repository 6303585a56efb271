/* Tests the advice on which string a whole program should use, from made-up times and peak heaps. */
#include "report/model/report.h"
#include "report/print.h"
#include "report/sample_results.h"
#include "support/suite.h"

enum { RUN_NS = 200000000, HEAP = 1000000 };

/* Records how a program is switched to the strategy: the kind of change, and the compiler flags. */
static void set_switch(const sl_results *results, const char *strategy, const char *kind, const char *flags)
{
    sl_manifest_strategy *const entry = sl_manifest_add_strategy(results->manifest, strategy);
    entry->switch_kind = g_intern_string(kind);
    entry->switch_flags = g_intern_string(flags);
}

static sl_group *add_program(sl_results *results)
{
    sl_group *const group = sl_sample_group(results, SL_PROGRAM_WORKLOAD, "input=app");
    group->baseline = g_intern_string(SL_STANDARD_STRING);
    sl_sample_cell(group, SL_STANDARD_STRING, RUN_NS, HEAP);
    set_switch(results, "sso-std", "string", "-DSL_SWITCH_TO=sso");
    set_switch(results, "libcxx", "library", "-stdlib=libc++");
    return group;
}

/* Returns whether the advice for the first group, as lines of "Label: text", matches a regular expression.
 * A line to copy has the label "$". */
static bool advice_matches(sl_results *results, const char *pattern)
{
    sl_sample_finish(results);
    g_autoptr(sl_node) root = sl_node_new();
    sl_add_advice(root, &(sl_report){.results = results});
    const GPtrArray *const entries = ((const sl_node *)root->children->pdata[0])->children;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < entries->len; i++) {
        const sl_node *const entry = entries->pdata[i];
        g_string_append_printf(text, "%s: %s\n", entry->label ? entry->label : "$", entry->text->str);
    }
    const bool matches = g_regex_match_simple(pattern, text->str, 0, 0);
    if (!matches)
        fputs(text->str, stderr);
    return matches;
}

static void a_clear_gain_comes_with_its_interval_and_flags(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group *const group = add_program(results);
    sl_sample_cell(group, "libcxx", 0.9 * RUN_NS, HEAP);
    sl_sample_cell(group, "sso-std", 0.8 * RUN_NS, HEAP / 2.0)->result[SL_ALLOCS_PER_OP] = 10;
    sl_group_cell(group, SL_STANDARD_STRING)->result[SL_ALLOCS_PER_OP] = 40;
    CU_ASSERT(advice_matches(
        results, "switch to sso-std. .* a run takes (19|20).\\d% less time \\(19.\\d% to 20.\\d% less\\).* "
                 "50.0% less peak heap and makes 75.0% fewer allocations.\nHow: .*\n\\$: -I/.* "
                 "-DSL_SWITCH_TO=sso\nMethod"));
}

static void a_gain_within_the_margin_keeps_the_standard_string(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_cell(add_program(results), "sso-std", 0.995 * RUN_NS, 0.8 * HEAP);
    CU_ASSERT(
        advice_matches(results, "keep std::string.*\\).\nMemory: .* sso-std needs 20.0% less peak heap"));
}

static void a_peak_that_varies_between_equal_builds_is_not_compared(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group *const group = add_program(results);
    sl_sample_cell(group, "sso-std", 0.995 * RUN_NS, 0.8 * HEAP);
    group->control = sl_cell_new(group, SL_STANDARD_STRING);
    group->control->result[SL_PEAK_HEAP_BYTES] = 0.9 * HEAP;
    CU_ASSERT(advice_matches(results, "keep std::string.*\\).\nNext: .*strlab profile.*\nMethod"));
}

static void a_noisy_lead_is_undecided_and_gets_a_command(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_rounds(sl_sample_cell(add_program(results), "sso-std", RUN_NS, HEAP), 0.95 * RUN_NS,
                     SL_SAMPLE_ROUNDS, 0.4);
    results->manifest->command = "strlab try --rounds 16 -o old --run ./app";
    CU_ASSERT(advice_matches(results,
                             "undecided whether sso-std is over 2% faster.* between .* less and .* more .*\n"
                             "Next: .*\n\\$: strlab try --run ./app --rounds \\d{3,}\n"));
}

/* The edit takes `ratio` times as long, give or take the fraction `spread` in each round. */
static sl_group *add_edit(sl_results *results, double ratio, double spread)
{
    sl_group *const group = sl_sample_group(results, SL_PROGRAM_WORKLOAD, "input=app");
    sl_manifest_add_input(results->manifest, "app")->against = "HEAD";
    group->baseline = g_intern_string(SL_BEFORE);
    sl_sample_cell(group, SL_BEFORE, RUN_NS, HEAP);
    sl_sample_rounds(sl_sample_cell(group, SL_AFTER, RUN_NS, HEAP), ratio * RUN_NS, SL_SAMPLE_ROUNDS, spread);
    return group;
}

static void an_edit_is_judged_by_its_whole_interval(void)
{
    static const struct {
        double ratio, spread;
        const char *answer;
    } edits[] = {{0.95, 0, "the edit is faster"},
                 {1.05, 0, "the edit is slower"},
                 {0.99, 0, "the edit changes the time by under 3%"},
                 {1.025, 0.04, "the edit is not 3% faster"},
                 {1, 0.2, "it is undecided whether the edit is over 2% faster"}};
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(sl_results) results = sl_sample_empty();
        add_edit(results, edits[i].ratio, edits[i].spread);
        CU_ASSERT(advice_matches(results, edits[i].answer));
    }
}

static void an_edit_and_a_switch_are_judged_apart_and_together(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_cell(add_edit(results, 0.8, 0), "sso-std", 0.6 * RUN_NS, HEAP);
    CU_ASSERT(advice_matches(results,
                             "Compared with 'HEAD', a run takes (19|20).\\d% less.*\nString: .* switch to "
                             "sso-std.* (24|25).\\d% less.* together take (39|40).\\d% less"));
}

static void the_table_has_the_figures_of_the_answer(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_edit(results, 0.8, 0.1);
    sl_sample_finish(results);
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&text, &size);
    sl_print_part(out, sl_add_program_table, (sl_report){.results = results});
    sl_print_part(out, sl_add_advice, (sl_report){.results = results});
    fclose(out);
    CU_ASSERT(g_regex_match_simple(
        "-(\\S+) +-(\\S+) to -(\\S+) +faster .*takes \\1 less time\\s+\\(\\3\\s+to\\s+\\2\\s", text,
        G_REGEX_DOTALL, 0));
}

static void a_whole_library_is_told_apart_from_a_string(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group *const group = add_program(results);
    sl_sample_cell(group, "libcxx", 0.7 * RUN_NS, HEAP);
    sl_sample_cell(group, "sso-std", 0.9 * RUN_NS, HEAP);
    CU_ASSERT(advice_matches(
        results,
        "switch to libcxx.*\nHow: .*\n.*libc\\+\\+\nNote: .*only the string, to sso-std.*\nHow: .*\n.*=sso"));
}

static void a_string_that_shares_bytes_is_never_advised(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group *const group = add_program(results);
    sl_manifest_strategy *const mine = sl_manifest_add_strategy(results->manifest, "mine");
    mine->switch_shares_bytes = mine->records_shares_bytes = true;
    sl_sample_cell(group, "mine", 0.5 * RUN_NS, HEAP / 2.0);
    sl_sample_cell(group, "sso-std", RUN_NS, HEAP);
    CU_ASSERT(advice_matches(
        results, "keep std::string. No safe string .*\nNote: mine takes .* not advised.*\nNext: .*\nMethod"));
}

static void released_results_do_not_advise_copy_on_write_either(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_cell(add_program(results), "libstdcxx-cow", 0.5 * RUN_NS, HEAP);
    CU_ASSERT(advice_matches(results, "keep std::string. No string that can safely .*\nNote: libstdcxx-cow"));
}

static void failures_alone_give_no_answer(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_failure(add_program(results), "sso-std", SL_CELL_CRASHED, "the build failed");
    CU_ASSERT(advice_matches(results, "\\AAnswer: For app, there is no answer.*\n\\z"));
}

static void too_few_rounds_give_no_answer(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_rounds(sl_sample_cell(add_program(results), "sso-std", RUN_NS, HEAP), 0.5 * RUN_NS, 3, 0);
    CU_ASSERT(advice_matches(results, "too few rounds to tell"));
}

SL_TEST_MAIN("advice", SL_TEST(a_clear_gain_comes_with_its_interval_and_flags),
             SL_TEST(a_gain_within_the_margin_keeps_the_standard_string),
             SL_TEST(a_peak_that_varies_between_equal_builds_is_not_compared),
             SL_TEST(a_noisy_lead_is_undecided_and_gets_a_command),
             SL_TEST(an_edit_and_a_switch_are_judged_apart_and_together),
             SL_TEST(an_edit_is_judged_by_its_whole_interval),
             SL_TEST(the_table_has_the_figures_of_the_answer),
             SL_TEST(a_whole_library_is_told_apart_from_a_string),
             SL_TEST(a_string_that_shares_bytes_is_never_advised),
             SL_TEST(released_results_do_not_advise_copy_on_write_either),
             SL_TEST(failures_alone_give_no_answer), SL_TEST(too_few_rounds_give_no_answer))
