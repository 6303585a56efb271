/* Tests the conversion of a text editor's JSON edit log to a trace, as `strlab import` does it. */
#include <unistd.h>

#include <zlib.h>

#include "input/trace.h"
#include "support/suite.h"
#include "transcript.h"
#include <strlab/workload/random.h>

#define EDITS(start, patches, end) \
    "{\"startContent\":\"" start "\",\"endContent\":\"" end "\",\"txns\":[{\"patches\":[" patches "]}]}"

static const char plain[] = "wT", gzipped[] = "w";

static char *write_file(const char *json, const char *mode)
{
    char *path = NULL;
    gzFile file = gzdopen(g_file_open_tmp("strlab-XXXXXX", &path, NULL), mode);
    gzputs(file, json);
    gzclose(file);
    return path;
}

/* Imports the file, and returns whether the replay's transcript, or else the error, matches the glob
 * `pattern`. */
static bool path_gives(const char *path, const char *pattern)
{
    g_autoptr(GString) trace = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    const bool imported = sl_import_editing_trace(path, trace, &error);
    CU_ASSERT(imported || (trace->len == 0 && strstr(error->message, path)));
    g_autofree char *found = imported ? sl_transcript_of(trace->str) : g_strdup(error->message);
    const bool matches = g_pattern_match_simple(pattern, found);
    if (!matches)
        g_printerr("wanted %s\nfound  %s\n", pattern, found);
    return matches;
}

static bool gives(const char *json, const char *mode, const char *pattern)
{
    g_autofree char *path = write_file(json, mode);
    const bool matches = path_gives(path, pattern);
    unlink(path);
    return matches;
}

static void plain_and_gzipped_files_give_the_final_document(void)
{
    static const char json[] = EDITS("held", "[3,1,\"lo\"],[0,0,\"\\\"\\n\"]", "\\\"\\nhello");
    CU_ASSERT(gives(json, plain, "\"\nhello|\"\nhello|"));
    CU_ASSERT(gives(json, gzipped, "\"\nhello|\"\nhello|"));
    CU_ASSERT(gives("\xef\xbb\xbf" EDITS("a", "", "a") "\r\n", plain, "a|a|"));
}

static void nuls_and_surrogate_pairs_are_one_code_point(void)
{
    CU_ASSERT(
        gives(EDITS("\\u0000\\ud83d\\ude00ab", "[2,1,\"\"],[1,1,\"x\"]", "\\u0000xb"), plain, "@xb|@xb|"));
}

static void random_edits_of_wide_characters_land_on_the_right_bytes(void)
{
    static const char *const pieces[] = {
        "", "a", "xyz", "\xc3\xa9", "\xe2\x82\xac!", "\xf0\x9f\x98\x80\xc3\x9f"};
    sl_random random = {7};
    g_autoptr(GString) model = g_string_new(NULL);
    g_autoptr(GString) patches = g_string_new("[0,0,\"\"]");
    for (int i = 0; i < 2000; i++) {
        const uint64_t points = (uint64_t)g_utf8_strlen(model->str, -1),
                       at = sl_random_below(&random, points + 1);
        const long deleted = (long)sl_random_below(&random, MIN(points - at, 2) + 1);
        const char *const piece = pieces[sl_random_below(&random, G_N_ELEMENTS(pieces))];
        const char *const start = g_utf8_offset_to_pointer(model->str, (long)at);
        const gssize offset = start - model->str;
        g_string_insert(g_string_erase(model, offset, g_utf8_offset_to_pointer(start, deleted) - start),
                        offset, piece);
        g_string_append_printf(patches, ",[%ld,%ld,\"%s\"]", (long)at, deleted, piece);
    }
    g_autofree char *json =
        g_strdup_printf("{\"startContent\":\"\",\"txns\":[{\"patches\":[%s]}],\"endContent\":\"%s\"}",
                        patches->str, model->str);
    g_autofree char *expected = g_strdup_printf("%s|%s|", model->str, model->str);
    CU_ASSERT(gives(json, plain, expected));
}

/* The document is stored in pieces of up to 256 bytes, which is not a multiple of this character's 3
 * bytes. */
static void edits_may_alternate_between_the_ends_of_a_long_document(void)
{
    g_autoptr(GString) middle = g_string_new(NULL);
    for (int i = 0; i < 1000; i++)
        g_string_append(middle, "\xe2\x82\xac");
    g_autofree char *json =
        g_strdup_printf(EDITS("%s", "[1000,0,\">\"],[0,0,\"<\"],[999,2,\"%s\"],[1,998,\"\"]", "<%s>"),
                        middle->str, middle->str, middle->str);
    g_autofree char *expected = g_strdup_printf("<%s>|<%s>|", middle->str, middle->str);
    CU_ASSERT(gives(json, plain, expected));
}

static void wrong_edits_are_named(void)
{
    CU_ASSERT(gives(EDITS("ab", "[1,1,\"c\"]", "ad"), plain, "*do not produce endContent*offset 1"));
    CU_ASSERT(
        gives(EDITS("\\u00e9", "[0,0,\"\"],[1,1,\"\"]", ""), plain, "*txns[0].patches[1]: *1 code points"));
    CU_ASSERT(gives(EDITS("a", "[-1,0,\"\"]", "a"), plain, "*txns[0].patches[0]: expected [position*"));
    CU_ASSERT(gives(EDITS("a", "[0,0.5,\"\"]", "a"), plain, "*patches[0]: expected*"));
    CU_ASSERT(gives(EDITS("a", "7", "a"), plain, "*patches[0]: expected*"));
}

static void other_files_are_refused_with_the_cause(void)
{
    CU_ASSERT(gives("", plain, "*the file is empty"));
    CU_ASSERT(gives("{\n\"txns\": [", plain, "*JSON at line 2*"));
    CU_ASSERT(gives("\xff\xfe{", plain, "*UTF-16*"));
    CU_ASSERT(gives("[]", plain, "*no string \"startContent\""));
    CU_ASSERT(gives("{\"startContent\":\"\",\"endContent\":\"\"}", plain, "*no list \"txns\""));
    CU_ASSERT(
        gives("{\"startContent\":\"\",\"endContent\":\"\",\"txns\":[1]}", plain, "*txns[0] has no list*"));
    CU_ASSERT(path_gives(g_get_tmp_dir(), "*a folder*"));

    g_autofree char *path = write_file(EDITS("a", "", "a"), gzipped);
    CU_ASSERT(truncate(path, 30) == 0 && path_gives(path, "*gzip data is cut off"));
    CU_ASSERT(truncate(path, SL_IMPORT_LIMIT + 1) == 0 && path_gives(path, "*limit of 128 MiB"));
    CU_ASSERT(unlink(path) == 0 && path_gives(path, "*No such file*"));
}

SL_TEST_MAIN("import", SL_TEST(plain_and_gzipped_files_give_the_final_document),
             SL_TEST(nuls_and_surrogate_pairs_are_one_code_point),
             SL_TEST(random_edits_of_wide_characters_land_on_the_right_bytes),
             SL_TEST(edits_may_alternate_between_the_ends_of_a_long_document), SL_TEST(wrong_edits_are_named),
             SL_TEST(other_files_are_refused_with_the_cause))
