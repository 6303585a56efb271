/* Tests the conversions and checks that jsmn leaves to its caller. */
#include "store/tokens.h"
#include "support/suite.h"

static void numbers_and_escapes_are_read_exactly(void)
{
    const char text[] = "{\"list\":[{\"most\":1},[]],\"most\":9223372036854775807,\"real\":-2.5E-3,"
                        "\"least\":-9223372036854775808,\"yes\":true,"
                        "\"\\u0068ost\":\"a\\\"b\\\\\\né\\ud83d\\ude00\"}";
    g_auto(sl_tokens) tokens = {0};
    const sl_token *const object = sl_tokenize_object(&tokens, text, strlen(text));
    CU_ASSERT(sl_token_integer(sl_token_member(object, "most")) == G_MAXINT64);
    CU_ASSERT(sl_token_integer(sl_token_member(object, "least")) == G_MININT64);
    CU_ASSERT(sl_token_number(sl_token_member(object, "real"), 0) == -2.5E-3);
    CU_ASSERT(sl_token_is(sl_token_member(object, "yes"), JSON_TRUE));
    CU_ASSERT(g_strcmp0(sl_token_member_text(object, "host"), "a\"b\\\né😀") == 0);
}

static void wrong_members_are_refused(void)
{
    const char *const members[] = {"\"a\"",
                                   "\"a\":",
                                   "\"a\":\"b\" \"c\"",
                                   "\"a\":[1:2]",
                                   "\"a\":12x",
                                   "\"a\":tru",
                                   "\"a\":1e999",
                                   "\"a\":\"\\ud83d\"",
                                   "\"a\":\"\\u0000\"",
                                   "\"a\":\"\xff\"",
                                   "}{",
                                   "\"a\":9223372036854775808"};
    g_auto(sl_tokens) tokens = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        g_autofree char *text = g_strconcat("{", members[i], "}", NULL);
        CU_ASSERT_PTR_NULL(sl_tokenize_object(&tokens, text, strlen(text)));
    }
}

SL_TEST_MAIN("tokens", SL_TEST(numbers_and_escapes_are_read_exactly), SL_TEST(wrong_members_are_refused))
