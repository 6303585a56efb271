/* Rounds are scheduled over a fake executor, so these tests need no process and no clock. */
#include "measure/group.h"

#include "support/suite.h"

enum { TURNS = 4 };

/* A cell's turn takes 100 ns times its place in the list, counted from 1. The control is the fourth. */
static struct {
    GString *turns;      /* a letter for each turn taken: 'a' for the first cell */
    int failing_index;   /* this cell fails in its second turn */
    const char *skipped; /* this strategy cannot run */
    unsigned preparations, last_turns;
} fake;

static void skip_cells(G_GNUC_UNUSED const sl_run_context *context, sl_group *group)
{
    if (fake.skipped)
        sl_cell_mark_failed(sl_group_cell(group, fake.skipped), SL_CELL_SKIPPED, "not installed");
}

static void prepare(sl_group_run *run)
{
    fake.preparations++;
    run->turns = TURNS;
    sl_add_control(run);
}

static void begin_round(G_GNUC_UNUSED sl_group_run *run, G_GNUC_UNUSED guint round,
                        G_GNUC_UNUSED const uint32_t *order)
{
    g_string_truncate(fake.turns, 0);
}

static bool take_turn(sl_group_run *run, guint index, bool is_last_turn, sl_burst *timed)
{
    const char letter = (char)('a' + index);
    const bool fails = (int)index == fake.failing_index && strchr(fake.turns->str, letter);
    g_string_append_c(fake.turns, letter);
    fake.last_turns += is_last_turn;
    if (fails)
        sl_cell_mark_failed(run->cells->pdata[index], SL_CELL_CRASHED, "planted");
    *timed = (sl_burst){.passes = 1, .ns = 100 * ((uint64_t)index + 1), .faults = 2};
    return !fails;
}

static void end_round(G_GNUC_UNUSED sl_group_run *run, G_GNUC_UNUSED guint round)
{
}

static const sl_executor fake_executor = {.skip_cells = skip_cells,
                                          .prepare = prepare,
                                          .begin_round = begin_round,
                                          .take_turn = take_turn,
                                          .end_round = end_round};
static const sl_plan plan = {.seed = 7};
static const sl_run_context context = {.plan = &plan};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_group_run, sl_group_run_clear)

static sl_group *new_group(void)
{
    sl_group *const group = sl_group_new("fake");
    group->baseline = g_intern_string("eager");
    group->planned_rounds = 3;
    g_ptr_array_add(group->cells, sl_cell_new(group, "eager"));
    g_ptr_array_add(group->cells, sl_cell_new(group, "cow"));
    g_ptr_array_add(group->cells, sl_cell_new(group, "sso"));
    return group;
}

static sl_group_run start(sl_group *group, const sl_group *stored)
{
    fake.turns = fake.turns ? fake.turns : g_string_new(NULL);
    fake.failing_index = -1;
    fake.skipped = NULL;
    fake.preparations = fake.last_turns = 0;
    return (sl_group_run){.context = &context, .executor = &fake_executor, .group = group, .stored = stored};
}

static guint64 sum_of(const sl_cell *cell, sl_sample_column column)
{
    return cell->samples->len == 1 ? g_array_index(cell->samples, sl_sample, 0).column[column] : 0;
}

static void each_round_adds_its_own_turns_into_one_sample(void)
{
    g_autoptr(sl_group) group = new_group();
    g_auto(sl_group_run) run = start(group, NULL);
    for (guint round = 0; round < 2; round++) {
        CU_ASSERT(sl_run_round(&run, round));
        CU_ASSERT_EQUAL(sum_of(sl_group_cell(group, "cow"), SL_SAMPLE_PASSES), TURNS);
        CU_ASSERT_EQUAL(sum_of(sl_group_cell(group, "cow"), SL_SAMPLE_NS), TURNS * 200);
        CU_ASSERT_EQUAL(sum_of(sl_group_cell(group, "sso"), SL_SAMPLE_FAULTS), TURNS * 2);
        CU_ASSERT_EQUAL(sum_of(group->control, SL_SAMPLE_NS), TURNS * 400);
    }
    CU_ASSERT_EQUAL(fake.preparations, 1);
    CU_ASSERT_EQUAL(fake.last_turns, 2 * 4);
}

static void every_second_turn_reverses_the_order_of_the_cells(void)
{
    g_autoptr(sl_group) group = new_group();
    g_auto(sl_group_run) run = start(group, NULL);
    sl_run_round(&run, 0);
    CU_ASSERT_FATAL(fake.turns->len == (gsize)TURNS * 4);
    for (const char *pair = fake.turns->str; *pair; pair += 8)
        for (int i = 0; i < 4; i++)
            CU_ASSERT(pair[i] == pair[7 - i] && memchr(pair, 'a' + i, 4));
}

static void a_failed_cell_loses_its_times_and_the_others_go_on(void)
{
    g_autoptr(sl_group) group = new_group();
    g_auto(sl_group_run) run = start(group, NULL);
    fake.failing_index = 1;
    sl_run_round(&run, 0);
    CU_ASSERT_EQUAL(sl_group_cell(group, "cow")->samples->len, 0);
    CU_ASSERT_EQUAL(fake.turns->len, 3 * TURNS + 2);
    CU_ASSERT_EQUAL(sum_of(sl_group_cell(group, "sso"), SL_SAMPLE_PASSES), TURNS);
    CU_ASSERT(sl_group_needs_round(&run, 1) && !sl_group_needs_round(&run, 3));
}

static void the_baseline_and_its_control_fail_together(void)
{
    for (int failing = 0; failing <= 3; failing += 3) {
        g_autoptr(sl_group) group = new_group();
        g_auto(sl_group_run) run = start(group, NULL);
        fake.failing_index = failing;
        sl_run_round(&run, 0);
        CU_ASSERT_EQUAL(sl_group_cell(group, "eager")->status, SL_CELL_CRASHED);
        CU_ASSERT_EQUAL(group->control->status, SL_CELL_CRASHED);
    }
}

static void resuming_repeats_no_saved_round_and_no_failed_cell(void)
{
    g_autoptr(sl_group) group = new_group(), stored = new_group();
    sl_cell_mark_failed(sl_group_cell(stored, "sso"), SL_CELL_WRONG, "earlier");
    g_array_append_vals(stored->visits, &(sl_visit){.round = 0}, 1);
    g_auto(sl_group_run) run = start(group, stored);
    CU_ASSERT(!sl_group_needs_round(&run, 0) && sl_group_needs_round(&run, 1));
    sl_run_round(&run, 1);
    CU_ASSERT_EQUAL(sl_group_cell(group, "sso")->status, SL_CELL_WRONG);
    CU_ASSERT_PTR_NULL(strchr(fake.turns->str, 'c'));
}

static void a_skipped_cell_is_retried_only_once_it_can_run(void)
{
    for (int can_run = 0; can_run <= 1; can_run++) {
        g_autoptr(sl_group) group = new_group(), stored = new_group();
        g_auto(sl_group_run) run = start(group, stored);
        CU_ASSERT_FALSE(sl_group_deserves_retry(&run));
        sl_cell_mark_failed(sl_group_cell(stored, "cow"), SL_CELL_SKIPPED, "not installed");
        fake.skipped = can_run ? NULL : "cow";
        CU_ASSERT_EQUAL(sl_group_deserves_retry(&run), can_run);
    }
}

SL_TEST_MAIN("group", SL_TEST(each_round_adds_its_own_turns_into_one_sample),
             SL_TEST(every_second_turn_reverses_the_order_of_the_cells),
             SL_TEST(a_failed_cell_loses_its_times_and_the_others_go_on),
             SL_TEST(the_baseline_and_its_control_fail_together),
             SL_TEST(resuming_repeats_no_saved_round_and_no_failed_cell),
             SL_TEST(a_skipped_cell_is_retried_only_once_it_can_run))
