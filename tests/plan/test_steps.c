/* Tests of ranges with a step, such as 8..512/32, in the values of a benchmark's parameter and of a knob (a
 * compile-time option of a string implementation). */
#include "base/names.h"
#include "base/steps.h"
#include "base/values.h"
#include "support/suite.h"

/* `expected` is the whole list of values, or else part of the message if there is an error. */
static void expect_values(const GPtrArray *values, const GError *error, const char *expected)
{
    g_autofree char *found = values ? sl_names_join(values) : g_strdup(error->message);
    const bool matches = values ? g_str_equal(found, expected) : strstr(found, expected) != NULL;
    if (!matches)
        g_printerr("expected '%s', found '%s'\n", expected, found);
    CU_ASSERT(matches);
}

static void expect_param(sl_param_kind kind, const char *list, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) texts = sl_names_split(list);
    g_autoptr(GPtrArray) values = sl_expand_steps("n", kind, texts, &error);
    expect_values(values, error, expected);
}

static void expect_knob(const char *list, bool ends_only, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) values = sl_parse_knob_values(list, ends_only, &error);
    expect_values(values, error, expected);
}

static void steps_read_alike_for_lengths_numbers_and_knobs(void)
{
    static const char *const cases[][2] = {
        {"8..72/32", "8, 40, 72"},
        {"1, 8 .. 100 / 32, 200", "1, 8, 40, 72, 200"},
        {"1k..3KiB/1K", "1024, 2048, 3072"},
        {"7..7/1", "7"},
        {"8..512/0", "the step must be 1 or more"},
        {"8..512/-8", "the step must be 1 or more"},
        {"8..512/", "FIRST..LAST/STEP"},
        {"..512/8", "FIRST..LAST/STEP"},
        {"512..8/8", "the smaller number first"},
        {"8..512/1.5", "'1.5' is not a whole number"},
        {"1,000..2000/500", "leading zeros"},
        {"0..99999999999999999999/1", "too large"},
        {"0..999999999999999999/1", "the limit of"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_param(SL_PARAM_LENGTH, cases[i][0], cases[i][1]);
        expect_param(SL_PARAM_NUMBER, cases[i][0], cases[i][1]);
        expect_knob(cases[i][0], false, cases[i][1]);
    }
}

static void a_range_without_a_step_is_a_mix_only_for_a_length(void)
{
    expect_param(SL_PARAM_LENGTH, "1..3", "1..3");
    expect_param(SL_PARAM_NUMBER, "1..3", "1, 2, 3");
    expect_knob("-1..1", false, "-1, 0, 1");
    expect_param(SL_PARAM_CHOICE, "1..3/1", "1..3/1");
}

static void the_limit_holds_for_all_the_ranges_of_a_list_together(void)
{
    expect_param(SL_PARAM_NUMBER, "1..10000, 20000..20000", "10001 values, over the limit of 10000");
}

static void a_knobs_range_ends_at_its_last_step(void)
{
    expect_knob("15..100/8", true, "15, 95");
    CU_ASSERT(sl_knob_list_has("15..100/8", "95"));
    CU_ASSERT_FALSE(sl_knob_list_has("15..100/8", "100"));
}

SL_TEST_MAIN("steps", SL_TEST(steps_read_alike_for_lengths_numbers_and_knobs),
             SL_TEST(a_range_without_a_step_is_a_mix_only_for_a_length),
             SL_TEST(the_limit_holds_for_all_the_ranges_of_a_list_together),
             SL_TEST(a_knobs_range_ends_at_its_last_step))
