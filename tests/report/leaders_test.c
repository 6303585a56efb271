/* Tests which strategies are found to lead (no other strategy beats them), and the words for that in the
 * map's tiles and in the table of leaders. */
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

/* Returns the interned text of a tile that covers all the groups. */
static const char *tile_text(sl_results *results, sl_criterion criterion)
{
    sl_sample_finish(results);
    g_autoptr(sl_node) row = sl_node_new();
    g_autofree char *text =
        sl_node_plain_text(sl_add_tile(row, &(sl_report){.results = results}, results->groups, criterion));
    return g_intern_string(text);
}

/* Returns the table of leaders as interned text, with a line such as "a|b|c" for each row. */
static const char *leaders_text(sl_results *results)
{
    sl_sample_finish(results);
    g_autoptr(sl_table) table = sl_tabulate_leaders(&(sl_report){.results = results}, results->groups);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < table->rows->len; i++) {
        const GArray *const values = sl_table_row_at(table, i)->items;
        for (guint c = 0; c < values->len; c++)
            g_string_append_printf(text, "%s%c", sl_item_text(values, c), c + 1 < values->len ? '|' : '\n');
    }
    return g_intern_string(text->str);
}

static void a_win_gives_its_least_and_greatest_lead(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=16", 20, 10, 90);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "sso 2.00x");
    add_group(results, "length=23", 90, 10, 40);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_PEAK_HEAP), "sso 2.00-4.00x");
    add_group(results, "length=24", 10, 10.1, 40);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "sso up to 4.00x");
}

static void opposite_differences_do_not_cancel(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=16", 26, 10, 0);
    add_group(results, "length=33", 10, 26, 0);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "sso->eager at 33");
    add_group(results, "length=40", 30, 10, 10);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "sso->eager->others at 33, 40");
}

static void losing_to_a_tie_and_ending_in_one_are_both_reported(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=1000", 100, 101, 600);
    add_group(results, "length=8", 30, 10, 20);
    add_group(results, "length=0..64", 10, 10, 20);
    add_group(results, "length=16", 30, 10, 10);
    add_group(results, "length=24", 30, 30, 10);
    add_group(results, "length=33", 30, 30, 60);
    CU_ASSERT_STRING_EQUAL(leaders_text(results),
                           "8|sso|2.00x|eager 3.00x|not in the counts\n"
                           "16|sso, cow|tie|eager 3.00x sso's|not in the counts\n"
                           "24|cow|3.00x|eager 3.00x|not in the counts\n"
                           "33 to 1000|eager, sso|tie|cow 6.00x eager's at 1000|not in the counts\n"
                           "0..64|eager, sso|tie|cow 2.00x eager's|not in the counts\n");
}

static void the_reason_is_for_the_widest_gap_and_from_its_own_group(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8", 11, 10, 12);
    const sl_group *const group = add_group(results, "length=9", 11, 10, 80);
    double *const slow = sl_group_cell(group, "cow")->result, *const fast =
                                                                  sl_group_cell(group, "sso")->result;
    slow[SL_ATOMICS_PER_OP] = 2, fast[SL_ATOMICS_PER_OP] = 0;
    slow[SL_ALLOCS_PER_OP] = 0.001, fast[SL_ALLOCS_PER_OP] = 0;
    slow[SL_COPIED_BYTES_PER_OP] = 105, fast[SL_COPIED_BYTES_PER_OP] = 100;
    CU_ASSERT_STRING_EQUAL(leaders_text(results), "8 to 9|sso|1.10x|cow 8.00x at 9|atomics 2 vs 0\n");
}

static void doubt_is_neither_a_win_nor_a_tie(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "length=8", 10, 50, 12);
    sl_sample_rounds(sl_group_cell(group, "cow"), 12, SL_SAMPLE_ROUNDS, 0.9);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "eager, cow unclear");
    sl_sample_rounds(sl_group_cell(group, "cow"), 10, SL_SAMPLE_ROUNDS, 0.1);
    CU_ASSERT(g_regex_match_simple("^eager, cow within \\d+%$", tile_text(results, SL_BY_TIME), 0, 0));
    for (guint i = 0; i < group->cells->len; i++)
        sl_sample_rounds(group->cells->pdata[i], 10 * (i + 1), 1, 0);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "all 3 unclear");
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_PEAK_HEAP), "eager 1.20x");
}

static void a_noisy_leader_does_not_shield_the_slow(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "length=8", 11, 10, 12);
    sl_sample_rounds(sl_group_cell(group, "sso"), 10, SL_SAMPLE_ROUNDS, 0.9);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "eager, sso unclear");
}

static void the_usual_settings_do_not_fall_under_anothers_heading(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8 dispatch=vtable", 1, 2, 3);
    add_group(results, "length=8", 1, 2, 3);
    sl_sample_finish(results);
    g_autoptr(sl_table) table = sl_tabulate_leaders(&(sl_report){.results = results}, results->groups);
    CU_ASSERT(sl_table_starts_block(table, 0) && sl_table_starts_block(table, 1));
}

static void a_peak_that_depends_on_a_race_has_no_winner(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_group(results, "length=8", 20, 10, 0);
    add_group(results, "length=9", 20, 10, 0)->threads = 2;
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_PEAK_HEAP), "varies by a race");
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "sso 2.00x");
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

static void a_missing_result_is_marked(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_failure(sl_sample_group(results, "copy", "length=7"), "sso", SL_CELL_TIMEOUT, NULL);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "none no result !");
    sl_sample_failure(add_group(results, "length=8", 20, 0, 0), "sso", SL_CELL_CRASHED, NULL);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "eager no rival !");
    add_group(results, "length=9", 20, 10, 0);
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_TIME), "eager->sso at 9 !");
}

static void a_lead_that_moves_is_marked(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_group *const group = add_group(results, "length=8", 20, 10, 40);
    sl_sample_finish(results);
    sl_group_cell(group, "cow")->ratio_moves = true;
    g_autoptr(sl_lead) steady = sl_find_leaders(results->groups, SL_BY_TIME);
    sl_group_cell(group, "eager")->ratio_moves = true;
    g_autoptr(sl_node) row = sl_node_new();
    const sl_node *const tile =
        sl_add_tile(row, &(sl_report){.results = results}, results->groups, SL_BY_TIME);
    const sl_node *const mark = tile->children->pdata[tile->children->len - 1];
    CU_ASSERT(!steady->moves && tile->tile.is_unstable && g_str_equal(mark->text->str, " ~"));
}

static void an_empty_heap_has_no_ratio(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group_cell(add_group(results, "length=8", 20, 10, 0), "sso")->result[SL_PEAK_HEAP_BYTES] = 0;
    CU_ASSERT_STRING_EQUAL(tile_text(results, SL_BY_PEAK_HEAP), "sso no heap");
}

static bool is_best(const sl_group *group, const char *strategy)
{
    for (guint i = 0; i < group->cells->len; i++)
        if (((const sl_cell *)group->cells->pdata[i])->result[SL_PEAK_HEAP_BYTES] <
            sl_group_cell(group, strategy)->result[SL_PEAK_HEAP_BYTES])
            return false;
    return true;
}

/* Checks that the leaders are exactly the strategies that are best in all the lead's groups. If `uniform` is
 * set, it also checks that no other strategy is best in any of the groups. */
static void check_lead(const sl_lead *lead, bool uniform)
{
    for (size_t s = 0; s < G_N_ELEMENTS(names); s++) {
        guint best_in = 0;
        for (guint g = 0; g < lead->groups->len; g++)
            best_in += is_best(lead->groups->pdata[g], names[s]);
        const bool named = g_ptr_array_find(lead->leaders, g_intern_string(names[s]), NULL);
        CU_ASSERT_EQUAL(named, best_in == lead->groups->len);
        CU_ASSERT(named || best_in == 0 || (!uniform && lead->outcome != SL_WIN));
    }
    CU_ASSERT_EQUAL(lead->outcome == SL_DEPENDS, lead->leaders->len == 0);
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
            g_autoptr(sl_lead) whole = sl_find_leaders(results->groups, criterion);
            g_autoptr(GPtrArray) stretches =
                sl_split_by_leaders(results->groups, criterion, SL_SPLIT_AT_ANY_CHANGE);
            check_lead(whole, false);
            guint covered = 0;
            for (guint i = 0; i < stretches->len; i++) {
                check_lead(stretches->pdata[i], true);
                covered += ((const sl_lead *)stretches->pdata[i])->groups->len;
            }
            CU_ASSERT_EQUAL(covered, results->groups->len);
        }
    }
}

static void a_tile_mixes_nothing_but_the_lengths_of_its_band(void)
{
    static const char *const settings[] = {"length=127", "length=16",    "length=15",
                                           "length=128", "length=0..64", "length=16 dispatch=vtable",
                                           "length=17"};
    g_autoptr(sl_results) results = sl_sample_empty();
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        add_group(results, settings[i], 1, 2, 3)->host = g_intern_string(i == 6 ? "far" : "host");
    g_autoptr(GPtrArray) blocks = sl_lay_out_map(results->groups);
    const GPtrArray *const rows = ((const sl_map_block *)blocks->pdata[0])->rows;
    CU_ASSERT_FATAL(blocks->len == 1 && rows->len == 3);
    const sl_map_row *const row = rows->pdata[0];
    CU_ASSERT(row->tiles[0]->len == 1 && row->tiles[1]->len == 2 && row->tiles[2]->len == 1 &&
              row->tiles[3]->len == 1);
    CU_ASSERT_EQUAL(sl_group_length(row->tiles[1]->pdata[0]), 16);
    CU_ASSERT_STRING_EQUAL(((const sl_map_row *)rows->pdata[1])->settings, "dispatch=vtable on host");
    CU_ASSERT_STRING_EQUAL(((const sl_map_row *)rows->pdata[2])->settings, "on far");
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

static void the_notes_name_models_and_the_interpreter(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_sample_cell(add_group(results, "input=trace", 20, 10, 0), "go", 5, 5)->metrics =
        json_pack("{sf}", "interpreter_ns_per_op", 2.5);
    g_autoptr(sl_node) notes = sl_node_new();
    sl_add_measurement_notes(notes, &(sl_report){.results = results});
    CU_ASSERT_EQUAL_FATAL(notes->children->len, 2);
    const sl_node *const model = notes->children->pdata[0], *const interpreter = notes->children->pdata[1];
    CU_ASSERT(strstr(model->text->str, "go is a model. Times") && strstr(interpreter->text->str, "2.50 ns"));
}

static void a_repeated_run_is_whole_and_gets_a_new_folder(void)
{
    g_autofree char *command = sl_command_to_repeat_run(
        "strlab run -o 'a b' --input 'it'\\''s $x' --shard=1/2 --retry '' --seed 3", NULL);
    CU_ASSERT_STRING_EQUAL(command, "strlab run --input 'it'\\''s $x' '' --seed 3");
}

SL_TEST_MAIN("leaders", SL_TEST(a_win_gives_its_least_and_greatest_lead),
             SL_TEST(opposite_differences_do_not_cancel),
             SL_TEST(losing_to_a_tie_and_ending_in_one_are_both_reported),
             SL_TEST(the_reason_is_for_the_widest_gap_and_from_its_own_group),
             SL_TEST(doubt_is_neither_a_win_nor_a_tie),
             SL_TEST(a_peak_that_depends_on_a_race_is_left_out_of_a_ranking),
             SL_TEST(a_missing_result_is_marked), SL_TEST(a_noisy_leader_does_not_shield_the_slow),
             SL_TEST(the_usual_settings_do_not_fall_under_anothers_heading),
             SL_TEST(a_peak_that_depends_on_a_race_has_no_winner), SL_TEST(a_lead_that_moves_is_marked),
             SL_TEST(an_empty_heap_has_no_ratio), SL_TEST(random_leads_hold_in_every_group),
             SL_TEST(a_tile_mixes_nothing_but_the_lengths_of_its_band),
             SL_TEST(the_pareto_front_is_of_geometric_means),
             SL_TEST(the_notes_name_models_and_the_interpreter),
             SL_TEST(a_repeated_run_is_whole_and_gets_a_new_folder))
