/* Tests how input text is split into lines, words and fields, and that generated text resembles real data. */
#include "input/text.h"

#include <math.h>

#include "support/suite.h"

#define SPLIT(literal) split(literal, sizeof(literal) - 1)

static GBytes *split(const char *bytes, size_t len)
{
    g_autoptr(GBytes) raw = g_bytes_new_static(bytes, len);
    sl_text header;
    CU_ASSERT_FATAL(sl_text_count_parts(raw, SL_TEXT_LINES, "t", &header, &(sl_left_out){0}, NULL));
    sl_text *const text = g_malloc(sl_text_size(&header));
    *text = header;
    sl_text_fill(text, raw, SL_TEXT_LINES);
    sl_text_rank_and_count_distinct(text);
    return g_bytes_new_take(text, sl_text_size(text));
}

static void lines_words_and_fields_are_found(void)
{
    g_autoptr(GBytes) block = SPLIT("b,c d\0e\na\nb,c d\0e\n");
    const sl_text *const text = g_bytes_get_data(block, NULL);
    CU_ASSERT(text->line_count == 3 && text->word_count == 5 && text->field_count == 7);
    CU_ASSERT(text->distinct_lines == 2 && text->distinct_words == 3);
    CU_ASSERT(sl_equal_bytes(sl_span_of(sl_text_data(text), sl_text_words(text)[1]), sl_bytes_of("d\0e", 3)));
    const sl_line *const lines = sl_text_lines(text);
    CU_ASSERT(lines[0].rank == 1 && lines[1].rank == 0 && lines[2].rank == 2);
}

static bool field_is(GBytes *block, size_t index, const char *expected)
{
    const sl_text *const text = g_bytes_get_data(block, NULL);
    return sl_equal_bytes(sl_span_of(sl_text_data(text), sl_text_fields(text)[index]),
                          sl_bytes_of(expected, strlen(expected)));
}

static void fields_are_stored_only_if_they_differ_from_the_words(void)
{
    g_autoptr(GBytes) same = SPLIT("a b\nc\n");
    CU_ASSERT(field_is(same, 1, "b") && field_is(same, 2, "c"));
    CU_ASSERT(g_bytes_get_size(same) == sizeof(sl_text) + 2 * sizeof(sl_line) + 3 * sizeof(sl_span) + 4);
    g_autoptr(GBytes) as_many = SPLIT("a b,\n;\n");
    CU_ASSERT(field_is(as_many, 1, "b") && field_is(as_many, 2, ""));
}

static void the_way_a_file_was_saved_changes_nothing(void)
{
    g_autoptr(GBytes) clean = SPLIT("one two\nthree\n");
    GBytes *const others[] = {SPLIT("one two\nthree"), SPLIT("\xef\xbb\xbfone two\r\nthree\r\n"),
                              SPLIT("one two\rthree\r"), SPLIT("\n\none two\n \t\nthree\n\n")};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        CU_ASSERT(g_bytes_equal(others[i], clean));
        g_bytes_unref(others[i]);
    }
}

static void generated_text_follows_its_seed(void)
{
    for (sl_text_shape shape = SL_TEXT_WORDS; shape <= SL_TEXT_CODE; shape++) {
        g_autoptr(GBytes) first = sl_text_generate(shape, 1);
        g_autoptr(GBytes) again = sl_text_generate(shape, 1);
        g_autoptr(GBytes) other = sl_text_generate(shape, 2);
        CU_ASSERT(g_bytes_equal(first, again) && !g_bytes_equal(first, other));
    }
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Returns whether two means are within 25% of the given ones: that of a line's length, and that of the prefix
 * that a line shares with the one before it in sorted order. */
static bool shape_has(sl_text_shape shape, double length, double shared)
{
    g_autoptr(GBytes) raw = sl_text_generate(shape, 7);
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(raw, NULL), "\n", -1);
    const size_t count = g_strv_length(lines) - 1;
    qsort(lines, count, sizeof *lines, by_text);
    double shared_bytes = 0, distinct = 0;
    for (size_t i = 1; i < count; i++) {
        if (g_str_equal(lines[i], lines[i - 1]))
            continue;
        distinct++;
        for (size_t at = 0; lines[i][at] == lines[i - 1][at]; at++)
            shared_bytes++;
    }
    const double mean_length = (double)g_bytes_get_size(raw) / (double)count - 1;
    return fabs(mean_length / length - 1) < 0.25 && fabs(shared_bytes / distinct / shared - 1) < 0.25;
}

/* The figures are the medians of the real data in docs/inputs.md. */
static void shapes_resemble_real_data(void)
{
    CU_ASSERT(shape_has(SL_TEXT_PATHS, 58, 40));
    CU_ASSERT(shape_has(SL_TEXT_URLS, 35, 21));
    CU_ASSERT(shape_has(SL_TEXT_IDS, 32, 3));
    CU_ASSERT(shape_has(SL_TEXT_CODE, 33, 14));
}

SL_TEST_MAIN("text", SL_TEST(lines_words_and_fields_are_found),
             SL_TEST(fields_are_stored_only_if_they_differ_from_the_words),
             SL_TEST(the_way_a_file_was_saved_changes_nothing), SL_TEST(generated_text_follows_its_seed),
             SL_TEST(shapes_resemble_real_data))
