/* Tests the warnings and the description of noise, by spoiling one thing at a time in sample results. */
#include <string.h>

#include "report/model/report.h"
#include "report/sample_results.h"
#include "support/suite.h"

static guint count_warnings(const sl_results *results)
{
    g_autoptr(sl_node) warnings = sl_node_new();
    sl_add_warnings(warnings, &(sl_report){.results = results});
    return warnings->children->len;
}

static bool warns_only_of(const sl_results *results, const char *words)
{
    g_autoptr(sl_node) warnings = sl_node_new();
    sl_add_warnings(warnings, &(sl_report){.results = results});
    return warnings->children->len == 1 &&
           strstr(((const sl_node *)warnings->children->pdata[0])->text->str, words);
}

static sl_group *group_at(const sl_results *results, guint index)
{
    return results->groups->pdata[index];
}

static void each_suspect_figure_warns_only_past_its_limit(void)
{
    /* The cell is sso at 0.9 ns, with 16 rounds of 100,000 operations and a peak of 24 bytes. */
    static const struct {
        sl_field field;
        double harmless, suspect;
        const char *words;
    } cases[] = {
        {SL_PAGE_FAULTS, 140, 150, "Page faults"},
        {SL_RSS_GROWTH_BYTES, (16 << 20) + 72, (16 << 20) + 73, "grew far more"},
        {SL_OPERATIONS_PER_PASS, 115, 105, "within 100 ns"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(sl_results) results = sl_sample_results();
        double *const result = sl_group_cell(group_at(results, 0), "sso")->result;
        result[cases[i].field] = cases[i].harmless;
        CU_ASSERT_EQUAL(count_warnings(results), 0);
        result[cases[i].field] = cases[i].suspect;
        CU_ASSERT(warns_only_of(results, cases[i].words));
        CU_ASSERT(warns_only_of(results, "1 measurement: sso on create length=8 escapes=true."));
        CU_ASSERT(strstr(sl_cell_note(sl_group_cell(group_at(results, 0), "sso")), "warning: ") != NULL);
        CU_ASSERT_STRING_EQUAL(sl_cell_warnings(sl_group_cell(group_at(results, 0), "cow")), "");
    }
}

static void one_bad_round_is_the_machines_doing_and_two_warn(void)
{
    static const struct {
        sl_sample_column column;
        const char *words;
    } cases[] = {{SL_SAMPLE_NS, "--latency"}, {SL_SAMPLE_PREEMPTED_NS, "Other processes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(sl_results) results = sl_sample_results();
        sl_sample *const rounds = (sl_sample *)sl_group_cell(group_at(results, 0), "sso")->samples->data;
        rounds[0].column[cases[i].column] = 20 * rounds[0].column[SL_SAMPLE_NS];
        sl_sample_finish(results);
        CU_ASSERT_EQUAL(count_warnings(results), 0);
        rounds[1] = rounds[0];
        sl_sample_finish(results);
        CU_ASSERT(warns_only_of(results, cases[i].words));
    }
}

static void rounds_in_which_every_strategy_is_slow_do_not_warn(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    const sl_group *const group = group_at(results, 0);
    for (guint i = 0; i <= group->cells->len; i++)
        for (guint round = 0; round < 4; round++)
            g_array_index(
                (i < group->cells->len ? (sl_cell *)group->cells->pdata[i] : group->control)->samples,
                sl_sample, round)
                .column[SL_SAMPLE_NS] *= 5;
    sl_sample_finish(results);
    CU_ASSERT(sl_group_cell(group, "sso")->result[SL_MEAN_OVER_MEDIAN] > 1.5 && count_warnings(results) == 0);
}

static void a_ratio_that_varied_is_no_warning(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    sl_group_cell(group_at(results, 0), "sso")->ratio_moves = true;
    CU_ASSERT_EQUAL(count_warnings(results), 0);
}

static void scattered_controls_warn(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    for (guint i = 0; i < 3; i++)
        group_at(results, i)->control->result[SL_RATIO] = 0.88;
    CU_ASSERT_DOUBLE_EQUAL(sl_estimate_noise(results).error, 0.12, 1e-9);
    CU_ASSERT(warns_only_of(results, "too high to trust"));
}

static void controls_called_different_warn(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    group_at(results, 0)->control->verdict = SL_SLOWER;
    CU_ASSERT(warns_only_of(results, "1 of 18"));
}

static void noise_without_controls_is_unknown(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const char *const noise = sl_describe_noise(results);
    CU_ASSERT_STRING_EQUAL(noise, "No strategy was timed twice, so the noise is not known.");
}

static void too_few_rounds_warn_once_for_all_cells(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    sl_sample_rounds(sl_group_cell(group_at(results, 0), "eager"), 12.27, 5, 0);
    sl_sample_finish(results);
    CU_ASSERT(warns_only_of(results, "confidence interval in 4 measurements, such as go on create"));
}

static void missing_groups_are_named(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    g_ptr_array_add(results->missing, g_ptr_array_steal_index(results->groups, 1));
    CU_ASSERT(warns_only_of(results, "missing: create length=23 escapes=true."));
}

static void several_hosts_are_named(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    group_at(results, 1)->host = g_intern_string("other");
    CU_ASSERT(warns_only_of(results, "2 hosts (host and other)"));
}

SL_TEST_MAIN("caveats", SL_TEST(each_suspect_figure_warns_only_past_its_limit),
             SL_TEST(one_bad_round_is_the_machines_doing_and_two_warn),
             SL_TEST(rounds_in_which_every_strategy_is_slow_do_not_warn),
             SL_TEST(a_ratio_that_varied_is_no_warning), SL_TEST(scattered_controls_warn),
             SL_TEST(controls_called_different_warn), SL_TEST(noise_without_controls_is_unknown),
             SL_TEST(too_few_rounds_warn_once_for_all_cells), SL_TEST(missing_groups_are_named),
             SL_TEST(several_hosts_are_named))
