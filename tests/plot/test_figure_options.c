/* Tests of how the name of a figure and the range of an axis are read, as a user types them. */
#include <math.h>

#include "plot/showcase.h"
#include "report/figure/figure.h"
#include "support/suite.h"

/* Returns the names of the showcase's figures that `typed` means, with spaces between, or else the error. */
static char *names_meant_by(const char *typed)
{
    g_autoptr(sl_results) results = sl_showcase(2);
    g_autoptr(GPtrArray) figures = sl_plan_figures(results, NULL);
    g_autoptr(GError) error = NULL;
    if (!sl_keep_named_figures(figures, typed, &error))
        return g_strdup(error->message);
    GString *const names = g_string_new(NULL);
    for (guint i = 0; i < figures->len; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "", ((const sl_figure *)figures->pdata[i])->name);
    return g_string_free(names, FALSE);
}

static void a_name_may_leave_out_only_parameters(void)
{
    static const char *const cases[][2] = {
        {"create-time", "create-time-escapes=false create-time-escapes=true"},
        {"share-time-length=8", "share-time-length=8"},
        {"plots/Slice-Time.pdf", "slice-time"},
        {"winners", "the selected results have no figure 'winners'; choose from: "
                    "copy-modify-winners-modified, share-winners-threads"},
        {"word-count-t", "the selected results have no figure 'word-count-t'; choose from: word-count-time"},
        {"build-capacity",
         "the selected results have no figure 'build-capacity'; choose from: build-capacity-by-length"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *names = names_meant_by(cases[i][0]);
        CU_ASSERT_STRING_EQUAL(names, cases[i][1]);
    }
}

static void ranges_are_read_as_people_type_them(void)
{
    sl_axis_range range = {0};
    CU_ASSERT(sl_parse_axis_range("1k..64K", 'x', &range, NULL) && range.low == 1000 && range.high == 65536);
    CU_ASSERT(sl_parse_axis_range("1 KiB..2M", 'y', &range, NULL) && range.low == 1024 && range.high == 2e6);
    CU_ASSERT(sl_parse_axis_range(" .5 .. 1e3 ", 'y', &range, NULL) && range.low == 0.5 &&
              range.high == 1000);
    CU_ASSERT(sl_parse_axis_range("..100", 'y', &range, NULL) && isnan(range.low) && range.high == 100);
    CU_ASSERT(sl_parse_axis_range("8..", 'x', &range, NULL) && range.low == 8 && isnan(range.high));
    static const char *const bad[] = {"",       "..",     "8",        "8-64", "1...5", "1..2..3",
                                      "1,5..2", "1..inf", "1..1e999", "2..1", "5..5",  "1ms..2ms"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        CU_ASSERT_FALSE(sl_parse_axis_range(bad[i], 'y', &range, NULL));
}

SL_TEST_MAIN("figure-options", SL_TEST(a_name_may_leave_out_only_parameters),
             SL_TEST(ranges_are_read_as_people_type_them))
