/* Tests the report of where a plugin lost while strlab's defaults stood in for slots that it lacks. */
#include "report/model/report.h"
#include "report/sample_results.h"
#include "support/suite.h"

static const sl_cell *add_loss(sl_results *results, const char *settings, const char *strategy, double ratio,
                               const char *slots)
{
    sl_group *const group = sl_sample_group(results, "concat", settings);
    sl_sample_rounds(sl_sample_cell(group, "eager", 100, 1), 100, SL_SAMPLE_ROUNDS, 0);
    sl_group_cell(group, "eager")->default_slots = "hash";
    sl_cell *const cell = sl_sample_cell(group, strategy, 100 * ratio, 1);
    sl_sample_rounds(cell, 100 * ratio, SL_SAMPLE_ROUNDS, 0);
    cell->default_slots = slots;
    return cell;
}

static void the_worst_loss_is_named_for_each_set_of_slots_that_the_baseline_has(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_loss(results, "length=8", "mine", 1.5, "concat,hash,reserve");
    add_loss(results, "length=16", "mine", 1.84, "concat,reserve");
    add_loss(results, "length=24", "mine", 3, "hash");
    add_loss(results, "length=32", "mine", 0.9, "slice");
    add_loss(results, "length=40", "mine", 4, NULL);
    const sl_cell *const built_in = add_loss(results, "length=48", "sso", 5, "borrow");
    sl_sample_finish(results);
    g_autoptr(sl_node) root = sl_node_new();
    sl_add_default_slots(root, &(sl_report){.results = results});
    g_autofree char *losses = sl_node_plain_text(root->children->pdata[1]);
    CU_ASSERT_STRING_EQUAL(losses, "mine lacks the optional concat and reserve, and took 1.84 times as long "
                                   "as eager in concat at 16 bytes.");
    CU_ASSERT_STRING_EQUAL(sl_cell_note(built_in), "used the default borrow");
}

static void results_without_such_a_loss_say_nothing(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    g_autoptr(sl_node) root = sl_node_new();
    sl_add_default_slots(root, &(sl_report){.results = results});
    CU_ASSERT_EQUAL(root->children->len, 0);
}

SL_TEST_MAIN("default slots", SL_TEST(the_worst_loss_is_named_for_each_set_of_slots_that_the_baseline_has),
             SL_TEST(results_without_such_a_loss_say_nothing))
