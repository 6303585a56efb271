/* Tests the sentences with which a run's summary and its page open. */
#include <string.h>

#include "report/model/report.h"
#include "report/sample_results.h"
#include "support/suite.h"

static const char *const names[] = {"eager", "sso", "libstdcxx"};

/* The times also serve as the peaks. A time of 0 leaves that strategy out. */
static sl_group *add_group(sl_results *results, const char *workload, const char *settings,
                           const double times[3])
{
    sl_group *const group = sl_sample_group(results, workload, settings);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (times[i] > 0)
            sl_sample_rounds(sl_sample_cell(group, names[i], times[i], times[i]), times[i], SL_SAMPLE_ROUNDS,
                             0);
    return group;
}
#define ADD(workload, settings, ...) add_group(results, workload, settings, (const double[3]){__VA_ARGS__})

static bool says(sl_results *results, sl_report_part *part, const char *words)
{
    sl_sample_finish(results);
    g_autoptr(GPtrArray) map = sl_compute_map(results->groups);
    g_autoptr(sl_node) answer = sl_node_new();
    part(answer, &(sl_report){.results = results, .map = map});
    g_autofree char *text = sl_node_plain_text(answer);
    if (!strstr(text, words))
        g_printerr("The answer is: %s\n", text);
    return strstr(text, words);
}

static void a_winner_is_named_with_its_work_and_only_that_works_margin(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_manifest_add_workload(results->manifest, "copy")->activity = "copying";
    sl_manifest_add_workload(results->manifest, "concat")->activity = "joining";
    ADD("copy", "length=8", 40, 10);
    ADD("copy", "length=23", 30, 10);
    ADD("copy", "length=24", 10, 15);
    ADD("copy", "length=1000", 11, 10);
    ADD("concat", "length=8", 20, 10);
    ADD("concat", "length=23", 20, 10);
    ADD("concat", "length=24", 10, 10);
    CU_ASSERT(says(
        results, sl_add_answer,
        "For speed:Use sso for strings of 8 to 23 bytes: copying and joining. In that work it is 2.00 to "
        "4.00 times as fast as eager"));
    CU_ASSERT(
        says(results, sl_add_answer,
             "Use eager for strings of 24 bytes: copying. In that work it is 1.50 times as fast as sso"));
    CU_ASSERT(says(results, sl_add_answer, "In that work it needs 50% to 75% less than eager"));
    CU_ASSERT(
        says(results, sl_add_answer, "for everything, use sso. On average over 7 cases it is 1.66 times"));
    CU_ASSERT(
        says(results, sl_add_answer, "At worst, copying at 24 bytes, it takes 1.50 times as long as eager."));
    CU_ASSERT(says(results, sl_add_answer, "In 1 of the 7 cases none was clearly the fastest."));
}

static void a_win_at_one_setting_is_not_claimed_for_the_whole_workload(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_manifest_workload *const column = sl_manifest_add_workload(results->manifest, "column");
    column->activity = "columns";
    column->meanings = json_pack("{ss ss}", "op=load", "loading", "op", "doing {}");
    ADD("column", "op=load input=generated", 20, 10);
    ADD("column", "op=sum input=generated", 10, 30);
    CU_ASSERT(says(results, sl_add_answer, "Use sso for columns (loading). "));
    CU_ASSERT(says(results, sl_add_answer, "Use eager for columns (doing sum). "));
}

static void each_own_input_is_answered_against_the_standard_string(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    ADD("sort", "input=a.txt", 20, 10, 80);
    ADD("json", "input=a.txt", 20, 10, 20);
    ADD("sort", "input=b.txt", 20, 40, 10);
    CU_ASSERT(says(results, sl_add_answer,
                   "On the input a.txt, averaged over 2 cases of sort and json:For speed, use sso. It is "
                   "4.00 times as fast as std::string"));
    CU_ASSERT(says(results, sl_add_answer, "The widest lead over std::string is in sort."));
    CU_ASSERT(says(results, sl_add_answer,
                   "use sso. It needs 75% less than std::string, and 50% less than the next best, eager."));
    CU_ASSERT(says(results, sl_add_answer,
                   "On the input b.txt, for sort:For speed, use std::string. It is 2.00 times as fast as the "
                   "next best, eager"));
    CU_ASSERT(
        says(results, sl_add_explanations, "In sort on a.txt, sso is 8.00 times as fast as std::string"));
}

static void a_lead_that_garbage_may_undo_is_not_recommended(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const char *const settings[] = {"input=a.txt", "input=generated"};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        sl_cell *const go = sl_sample_cell(ADD("sort", settings[i], 30, 20), "go", 50, 4e6);
        go->result[SL_COMPARED_PEAK_BYTES] = go->result[SL_PEAK_LIVE_BYTES] = 15;
    }
    CU_ASSERT(says(results, sl_add_answer,
                   "For the least memory, use sso. It needs 33% less than the next best, eager."));
    CU_ASSERT(says(results, sl_add_answer, "go averages less, but some of its figures leave out garbage"));
    CU_ASSERT(says(results, sl_add_answer, "The only wins in memory leave out garbage"));
}

static void a_tie_is_not_said_to_beat_a_strategy_that_kept_up_with_it(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    ADD("copy", "length=8", 100, 100, 150);
    ADD("copy", "length=9", 100, 100, 99);
    CU_ASSERT(says(results, sl_add_answer, "cannot tell which strategy is fastest.No one strategy needs"));
}

static void allocators_are_not_averaged_together(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    ADD("sort", "input=a.txt", 20, 10);
    ADD("sort", "input=a.txt allocator=mimalloc", 10, 20);
    CU_ASSERT(says(results, sl_add_answer, "On the input a.txt, for sort:For speed, use sso."));
    CU_ASSERT(says(results, sl_add_answer, "allocator=mimalloc, for sort:For speed, use eager."));
}

static void nothing_is_recommended_without_a_difference_or_a_rival(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    ADD("copy", "length=8", 10);
    CU_ASSERT(says(results, sl_add_answer, "only one strategy, eager"));
    ADD("copy", "length=9", 10, 10);
    CU_ASSERT(
        says(results, sl_add_answer, "This run cannot tell which strategy is fastest.No one strategy needs"));
}

static void a_saved_table_has_plain_numbers_and_runs_no_formula(void)
{
    g_autoptr(sl_table) table = sl_table_new(SL_TABLE_OF_CELLS, "", "case");
    sl_table_add_columns(table, "strategy", "time", "ratio", NULL);
    sl_table_add_row(table, "a,b", "=1+1");
    sl_table_add_time(table, 1234567);
    sl_table_add_ratio(table, (sl_estimate){0.5, 0.25, 0.75});
    sl_table_add_row(table, "a,b", "cow");
    sl_table_set_note(table, "crashed");
    g_autoptr(GString) csv = sl_table_to_csv(table);
    CU_ASSERT_STRING_EQUAL(
        csv->str, "case,strategy,time (ns),ratio,ratio low,ratio "
                  "high,note\r\n\"a,b\",'=1+1,1234567,0.5,0.25,0.75,\r\n\"a,b\",cow,,,,,crashed\r\n");
}

SL_TEST_MAIN("answer", SL_TEST(a_winner_is_named_with_its_work_and_only_that_works_margin),
             SL_TEST(a_win_at_one_setting_is_not_claimed_for_the_whole_workload),
             SL_TEST(each_own_input_is_answered_against_the_standard_string),
             SL_TEST(a_lead_that_garbage_may_undo_is_not_recommended),
             SL_TEST(a_tie_is_not_said_to_beat_a_strategy_that_kept_up_with_it),
             SL_TEST(allocators_are_not_averaged_together),
             SL_TEST(nothing_is_recommended_without_a_difference_or_a_rival),
             SL_TEST(a_saved_table_has_plain_numbers_and_runs_no_formula))
