/* Tests how numbers are formatted for people. */
#include <math.h>

#include "report/model/wording.h"
#include "support/suite.h"

static void rounding_keeps_three_digits_across_powers_of_ten(void)
{
    static const struct {
        double value;
        const char *text;
    } cases[] = {
        {0, "0"},          {1, "1.00"},       {9.996, "10.0"},     {999.6, "1,000"},     {0.012345, "0.0123"},
        {-45.67, "-45.7"}, {12345, "12,300"}, {1e-12, "1.00e-12"}, {1e300, "1.00e+300"}, {NAN, "-"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const sl_digits digits = sl_rounded(cases[i].value);
        CU_ASSERT_STRING_EQUAL(digits.text, cases[i].text);
    }
}

static void whole_counts_stay_exact(void)
{
    CU_ASSERT(g_strcmp0(sl_whole(-123456).text, "-123,456") == 0);
    CU_ASSERT(g_strcmp0(sl_field_digits(SL_BYTES_PER_OP, 50016).text, "50,016") == 0);
    CU_ASSERT(g_strcmp0(sl_precise(1234567890123456).text, "1234567890123456") == 0);
}

SL_TEST_MAIN("wording", SL_TEST(rounding_keeps_three_digits_across_powers_of_ten),
             SL_TEST(whole_counts_stay_exact))
