/* Jansson is the reference: the tokens must accept the same texts, and give the same values. */
#include "store/tokens.h"
#include "support/suite.h"

static const char *const examples[] = {
    "{}",
    " {\"crc\": \"ba08\", \"time\":1798779437.607,\t\"cells\":[{\"samples\":[[1640,0]]},{}],\"a\":[ ]}\r\n",
    "{\"n\":[-1,-0,0.5,1e3,2.5E-3,9223372036854775807,-9223372036854775808,1e308,123456789012345678]}",
    "{\"\\u0068ost\":\"a\\\"b\\\\\\n\",\"é\":\"中\\ud83d\\ude00\",\"t\":true,\"f\":false,\"n\":null}",
    "{\"twice\":1,\"twice\":{\"\":\"a text that is longer than the sixty-four bytes kept on the stack\"}}"};

static void assert_same_value(const sl_token *token, json_t *expected)
{
    CU_ASSERT_FATAL(sl_token_is(token, json_typeof(expected)));
    CU_ASSERT(sl_token_integer(token) == json_integer_value(expected));
    CU_ASSERT(sl_token_number(token, 0) == json_number_value(expected));
    CU_ASSERT(g_strcmp0(sl_token_text(token), json_string_value(expected)) == 0);
    g_autoptr(json_t) converted = sl_token_to_json(token);
    CU_ASSERT(json_equal(converted, expected));

    const sl_token *element = sl_token_first_element(token);
    for (size_t i = 0; i < json_array_size(expected); i++, element = sl_token_next(token, element))
        assert_same_value(element, json_array_get(expected, i));
    CU_ASSERT_PTR_NULL(element);
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach(expected, name, member) {
        assert_same_value(sl_token_member(token, name), member);
    }
    CU_ASSERT_PTR_NULL(sl_token_member(token, "absent"));
}

/* Returns whether the text is valid. It reads a copy with no terminator, so that a sanitizer sees any read
 * beyond the end. */
static bool assert_agrees(const char *text, size_t len)
{
    g_autofree char *copy = g_memdup2(text, len);
    g_auto(sl_tokens) tokens = {0};
    const sl_token *const object = sl_tokenize_object(&tokens, copy, len);
    g_autoptr(json_t) expected = json_loadb(text, len, 0, NULL);
    if (json_is_object(expected))
        assert_same_value(object, expected);
    else
        CU_ASSERT_PTR_NULL(object);
    return object != NULL;
}

static void valid_lines_give_the_values_that_jansson_gives(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++)
        CU_ASSERT(assert_agrees(examples[i], strlen(examples[i])));
}

static void a_line_that_is_cut_or_has_a_wrong_byte_is_judged_as_jansson_judges_it(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        const size_t len = strlen(examples[i]);
        g_autofree char *text = g_strdup(examples[i]);
        for (size_t at = 0; at < len; at++) {
            assert_agrees(text, at);
            for (const char *byte = "{}[]\",:.\\ -09e\f\x7f\xff"; *byte; byte++) {
                text[at] = *byte;
                assert_agrees(text, len);
                assert_agrees(text, at + 1);
            }
            text[at] = examples[i][at];
        }
    }
}

static void deep_nesting_is_refused_without_exhausting_the_stack(void)
{
    g_autofree char *opening = g_strnfill(1000000, '['), *closing = g_strnfill(1000000, ']');
    g_autofree char *text = g_strconcat("{\"a\":", opening, closing, "}", NULL);
    CU_ASSERT_FALSE(assert_agrees(text, strlen(text)));
}

SL_TEST_MAIN("tokens", SL_TEST(valid_lines_give_the_values_that_jansson_gives),
             SL_TEST(a_line_that_is_cut_or_has_a_wrong_byte_is_judged_as_jansson_judges_it),
             SL_TEST(deep_nesting_is_refused_without_exhausting_the_stack))
