/* Tests which strategies are found to lead (no other strategy beats them), and the words for that in the
 * map and in the table of leaders. */
#include <math.h>
#include <string.h>

#include "analysis/map.h"
#include "analysis/partition.h"
#include "analysis/ranking.h"
#include "report/model/leaders.h"
#include "report/sample_results.h"
#include "support/suite.h"

static const char *const names[] = {"eager", "sso", "cow"};

/* Adds a group with these times, which also serve as its peak heaps. A time of 0 leaves that strategy out. */
static sl_group *add_group(sl_results *results, const char *settings, double eager, double sso, double cow)
{
    const double times[] = {eager, sso, cow};
    sl_group *const group = sl_sample_group(results, "copy", settings);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        if (times[i] > 0)
            sl_sample_rounds(sl_sample_cell(group, names[i], times[i], times[i]), times[i], SL_SAMPLE_ROUNDS,
                             0);
    return group;
}

/* Returns the table of leaders as interned text, with a line such as "a|b|c" for each row. Only with
 * `with_reasons` does it have the last column. */
static const char *describe_table(sl_results *results, sl_criterion criterion, bool with_reasons)
{
    sl_sample_finish(results);
    g_autoptr(GPtrArray) map = sl_compute_map(results->groups);
    g_autoptr(sl_table) table = sl_tabulate_leaders(results, map, criterion);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < table->rows->len; i++) {
        const sl_table_row *const row = sl_table_row_at(table, i);
        for (guint c = 0; c < row->items->len - !with_reasons; c++)
            g_string_append_printf(text, "%s%s", c ? "|" : "", sl_item_text(row->items, c));
        g_string_append_printf(text, "%s%s\n", row->note ? "|" : "", row->note ? row->note : "");
    }
    return g_intern_string(text->str);
}

#define fastest(results) describe_table(results, SL_BY_TIME, false)
#define smallest(results) describe_table(results, SL_BY_MEMORY, false)

static void a_win_gives_its_least_and_greatest_lead(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=16", 20, 10, 90);
    CU_ASSERT_STRING_EQUAL(fastest(results), "16 bytes|sso|2.00 times as fast\n");
    add_group(results, "length=23", 90, 10, 40);
    CU_ASSERT_STRING_EQUAL(fastest(results), "16 to 23 bytes|sso|2.00 to 4.00 times as fast\n");
    CU_ASSERT_STRING_EQUAL(smallest(results), "16 to 23 bytes|sso|50% to 75% less\n");
}

static void each_change_of_leaders_starts_a_range(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=1000", 100, 101, 600);
    add_group(results, "length=8", 30, 10, 20);
    add_group(results, "length=0..64", 10, 10.1, 20);
    add_group(results, "length=16", 30, 10, 10.1);
    add_group(results, "length=24", 30, 30, 10);
    add_group(results, "length=33", 30, 30.3, 60);
    CU_ASSERT_STRING_EQUAL(
        fastest(results),
        "8 bytes|sso|2.00 times as fast\n16 bytes|sso or cow|a tie\n24 bytes|cow|3.00 times as fast\n33 to "
        "1,000 bytes|eager or sso|a tie\na mix of 0 to 64 bytes|eager or sso|a tie\n");
}

static void the_reason_is_for_the_runner_up_and_leaves_out_small_counts(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "length=9", 900, 10, 80);
    double *const slow = sl_group_cell(group, "cow")->result, *const fast =
                                                                  sl_group_cell(group, "sso")->result;
    slow[SL_ATOMICS_PER_OP] = 2, fast[SL_ATOMICS_PER_OP] = 0;
    slow[SL_ALLOCS_PER_OP] = 0.001, fast[SL_ALLOCS_PER_OP] = 0;
    slow[SL_COPIED_BYTES_PER_OP] = 105, fast[SL_COPIED_BYTES_PER_OP] = 100;
    CU_ASSERT(g_str_has_suffix(
        describe_table(results, SL_BY_TIME, true),
        "|sso is 8.00 times as fast as cow. It runs 0 atomic instructions for each operation, against 2.\n"));
}

static void a_gap_that_no_count_explains_is_given_to_the_layouts(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "length=9", 0, 10, 20);
    sl_cell *const fast = sl_group_cell(group, "sso"), *const slow = sl_group_cell(group, "cow");
    for (sl_field field = SL_ALLOCS_PER_OP; field <= SL_ATOMICS_PER_OP; field++)
        fast->result[field] = slow->result[field] = 0;
    fast->result[SL_HANDLE_BYTES] = 16, slow->result[SL_HANDLE_BYTES] = 8;
    sl_manifest_add_strategy(results->manifest, "sso")->layout = "a prefix";
    CU_ASSERT(
        g_str_has_suffix(describe_table(results, SL_BY_TIME, true),
                         "sso's 16-byte string object holds a prefix. cow's string object takes 8 bytes.\n"));
}

static void the_standard_string_is_explained_beside_the_runner_up(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_rounds(sl_sample_cell(add_group(results, "length=9", 20, 10, 0), "libstdcxx", 40, 40), 40,
                     SL_SAMPLE_ROUNDS, 0);
    const char *const speed = describe_table(results, SL_BY_TIME, true), *const memory = describe_table(
                                                                             results, SL_BY_MEMORY, true);
    CU_ASSERT(strstr(speed, "2.00 times as fast as eager") &&
              strstr(speed, "4.00 times as fast as std::string"));
    CU_ASSERT(strstr(memory, "50% less than eager") && strstr(memory, "75% less than std::string"));
}

static void doubt_is_neither_a_win_nor_a_tie(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "length=8", 10, 50, 12);
    sl_sample_rounds(sl_group_cell(group, "cow"), 10, SL_SAMPLE_ROUNDS, 0.1);
    CU_ASSERT(sl_matches_regex("^8 bytes.(eager or cow|cow or eager).no clear winner, within \\d+%$",
                               fastest(results)));
    for (guint i = 0; i < group->cells->len; i++)
        sl_sample_rounds(group->cells->pdata[i], 10 * (i + 1), 1, 0);
    CU_ASSERT_STRING_EQUAL(fastest(results), "8 bytes|eager, sso or cow|too few rounds to tell\n");
    CU_ASSERT_STRING_EQUAL(smallest(results), "8 bytes|eager|17% less\n");
}

static void nine_rounds_can_part_ten_strategies(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group *const group = sl_sample_group(results, "copy", "length=8");
    for (int i = 0; i < 10; i++) {
        const double ns = i == 9 ? 19 : 10 + i / 100.0;
        sl_sample_rounds(sl_sample_cell(group, i == 9 ? "rope" : sl_intern_printf("s%d", i), ns, 10), ns, 9,
                         0);
    }
    CU_ASSERT_STRING_EQUAL(fastest(results), "8 bytes|all but rope|a tie\n");
    CU_ASSERT_STRING_EQUAL(smallest(results), "8 bytes|s0, s1, s2 or 7 more|a tie\n");
}

static void a_noisy_leader_does_not_shield_the_slow(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "length=8", 11, 10, 12);
    sl_sample_rounds(sl_group_cell(group, "sso"), 10, SL_SAMPLE_ROUNDS, 0.9);
    CU_ASSERT(sl_matches_regex("^8 bytes.(eager or sso|sso or eager).no clear winner", fastest(results)));
}

static void a_peak_that_depends_on_a_race_has_no_winner(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8", 20, 10, 0)->threads = 2;
    CU_ASSERT_STRING_EQUAL(smallest(results), "8 bytes|none|varies between runs\n");
    CU_ASSERT_STRING_EQUAL(fastest(results), "8 bytes|sso|2.00 times as fast\n");
}

static void a_peak_that_depends_on_a_race_is_left_out_of_a_ranking(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8", 20, 10, 0)->threads = 2;
    sl_sample_finish(results);
    g_autoptr(GArray) racing = sl_rank_strategies_timed_in_all(results->groups);
    CU_ASSERT(isnan(sl_standing_of(racing, g_intern_string("sso"))->peak_heap_bytes));
    const sl_cell *const steady = sl_group_cell(add_group(results, "length=9", 90, 40, 0), "sso");
    sl_sample_finish(results);
    g_autoptr(GArray) both = sl_rank_strategies_timed_in_all(results->groups);
    CU_ASSERT_EQUAL(sl_standing_of(both, steady->strategy)->peak_heap_bytes,
                    steady->result[SL_PEAK_HEAP_BYTES]);
}

static void a_missing_result_and_a_warning_are_marked(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_failure(sl_sample_group(results, "copy", "length=7"), "sso", SL_CELL_TIMEOUT, NULL);
    sl_sample_failure(add_group(results, "length=8", 20, 0, 0), "sso", SL_CELL_CRASHED, NULL);
    sl_group_cell(add_group(results, "length=9", 20, 10, 0), "sso")->result[SL_RSS_GROWTH_BYTES] = 1e9;
    CU_ASSERT_STRING_EQUAL(fastest(results),
                           "7 bytes|none|no result|sso has no result\n8 bytes|eager|nothing to compare|sso "
                           "has no result\n9 bytes|sso|2.00 times as fast|see the warnings\n");
}

static void only_an_empty_heap_saves_all_the_memory(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8", 20000, 10, 0);
    sl_group_cell(add_group(results, "length=9", 20, 10, 0), "sso")->result[SL_PEAK_HEAP_BYTES] = 0;
    CU_ASSERT_STRING_EQUAL(smallest(results), "8 to 9 bytes|sso|99% to 100% less\n");
}

static bool is_best(const sl_group *group, const char *strategy)
{
    for (guint i = 0; i < group->cells->len; i++)
        if (((const sl_cell *)group->cells->pdata[i])->result[SL_PEAK_HEAP_BYTES] <
            sl_group_cell(group, strategy)->result[SL_PEAK_HEAP_BYTES])
            return false;
    return true;
}

/* Checks that the leaders are exactly the strategies that are best in all the lead's groups, and that a
 * winner is alone in each. */
static void check_lead(const sl_lead *lead)
{
    for (size_t s = 0; s < G_N_ELEMENTS(names); s++) {
        guint best_in = 0;
        for (guint g = 0; g < lead->groups->len; g++)
            best_in += is_best(lead->groups->pdata[g], names[s]);
        const bool named = g_ptr_array_find(lead->leaders, g_intern_string(names[s]), NULL);
        CU_ASSERT_EQUAL(named, best_in == lead->groups->len);
        CU_ASSERT(named || best_in == 0 || lead->outcome != SL_WIN);
    }
    CU_ASSERT_EQUAL(lead->outcome == SL_WIN, lead->leaders->len == 1);
}

static void random_leads_hold_in_every_group(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 300; trial++) {
        g_autoptr(sl_results) results = sl_sample_empty();
        for (int length = 1 + trial % 5; length > 0; length--) {
            g_autofree char *settings = g_strdup_printf("length=%d", 100 - length);
            double ns[3];
            for (size_t i = 0; i < G_N_ELEMENTS(ns); i++)
                ns[i] = 10 * g_rand_int_range(random, 1, 4);
            add_group(results, settings, ns[0], ns[1], ns[2]);
        }
        sl_sample_finish(results);
        for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++) {
            g_autoptr(GPtrArray) stretches = sl_split_by_leaders(results->groups, criterion);
            guint covered = 0;
            for (guint i = 0; i < stretches->len; i++) {
                check_lead(stretches->pdata[i]);
                covered += ((const sl_lead *)stretches->pdata[i])->groups->len;
            }
            CU_ASSERT_EQUAL(covered, results->groups->len);
        }
    }
}

static void a_row_mixes_nothing_but_lengths(void)
{
    static const char *const settings[] = {"length=16 dispatch=vtable", "length=127", "length=0..64",
                                           "length=15", "length=17"};
    g_autoptr(sl_results) results = sl_sample_empty();
    json_object_set_new(results->machines, "far", json_object());
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        add_group(results, settings[i], 1, 2, 3)->host = g_intern_string(i == 4 ? "far" : "host");
    sl_sample_finish(results);
    g_autoptr(GPtrArray) map = sl_compute_map(results->groups);
    CU_ASSERT_EQUAL_FATAL(map->len, 3);
    const sl_map_row *const row = map->pdata[1];
    CU_ASSERT(row->groups->len == 3 && sl_group_length(row->groups->pdata[0]) == 15);
    CU_ASSERT_STRING_EQUAL(sl_describe_row_settings(results, map->pdata[0]),
                           "calling through function pointers, on host");
    CU_ASSERT_STRING_EQUAL(sl_describe_row_settings(results, map->pdata[2]), "on far");
}

static void the_usual_settings_do_not_fall_under_anothers_heading(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8 dispatch=vtable", 1, 2, 3);
    add_group(results, "length=8", 1, 2, 3);
    sl_sample_finish(results);
    g_autoptr(GPtrArray) map = sl_compute_map(results->groups);
    g_autoptr(sl_table) table = sl_tabulate_leaders(results, map, SL_BY_TIME);
    CU_ASSERT(sl_table_starts_block(table, 0) && sl_table_starts_block(table, 1));
}

static void the_pareto_front_is_of_geometric_means(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8", 80, 10, 1);
    add_group(results, "length=1000", 1000, 2000, 0);
    sl_sample_finish(results);
    g_autoptr(GArray) standings = sl_rank_strategies_timed_in_all(results->groups);
    CU_ASSERT_EQUAL_FATAL(standings->len, 2);
    const sl_standing *const sso = sl_standing_of(standings, g_intern_string("sso"));
    CU_ASSERT_DOUBLE_EQUAL(sso->ns_per_op, sqrt(10 * 2000), 1);
    CU_ASSERT(sso->on_pareto_front && !g_array_index(standings, sl_standing, 1).on_pareto_front);
}

static void a_repeated_run_is_whole_and_gets_a_new_folder(void)
{
    g_autofree char *command = sl_command_to_repeat_run(
        "strlab run -o 'a b' --input 'it'\\''s $x' --shard=1/2 --retry '' --seed 3", NULL);
    CU_ASSERT_STRING_EQUAL(command, "strlab run --input 'it'\\''s $x' '' --seed 3");
}

SL_TEST_MAIN("leaders", SL_TEST(a_win_gives_its_least_and_greatest_lead),
             SL_TEST(each_change_of_leaders_starts_a_range),
             SL_TEST(the_reason_is_for_the_runner_up_and_leaves_out_small_counts),
             SL_TEST(a_gap_that_no_count_explains_is_given_to_the_layouts),
             SL_TEST(the_standard_string_is_explained_beside_the_runner_up),
             SL_TEST(doubt_is_neither_a_win_nor_a_tie), SL_TEST(nine_rounds_can_part_ten_strategies),
             SL_TEST(a_noisy_leader_does_not_shield_the_slow),
             SL_TEST(a_peak_that_depends_on_a_race_has_no_winner),
             SL_TEST(a_peak_that_depends_on_a_race_is_left_out_of_a_ranking),
             SL_TEST(a_missing_result_and_a_warning_are_marked),
             SL_TEST(only_an_empty_heap_saves_all_the_memory), SL_TEST(random_leads_hold_in_every_group),
             SL_TEST(a_row_mixes_nothing_but_lengths),
             SL_TEST(the_usual_settings_do_not_fall_under_anothers_heading),
             SL_TEST(the_pareto_front_is_of_geometric_means),
             SL_TEST(a_repeated_run_is_whole_and_gets_a_new_folder))
