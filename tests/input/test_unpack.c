/* Tests the reading of gzipped files, and the refusal of damaged ones and of other compressed formats. */
#include "input/source.h"

#include <stdbool.h>
#include <unistd.h>

#include <zlib.h>

#include "support/suite.h"

enum { LIMIT = 1 << 20 };

static const char plain[] = "aT", gzipped[] = "a";
static const char path[] = "test-unpack.tmp"; /* in the build folder */

#define APPEND(mode, literal) append(mode, literal, sizeof(literal) - 1)

static void append(const char *mode, const char *bytes, size_t len)
{
    gzFile file = gzopen(path, mode);
    gzwrite(file, bytes, (unsigned)len);
    gzclose(file);
}

/* Reads and deletes the file. Returns whether its contents, or else the error, match the glob `pattern`. */
static bool gives(const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = sl_read_unpacked(path, LIMIT, &error);
    unlink(path);
    return g_pattern_match_simple(pattern, contents ? g_bytes_get_data(contents, NULL) : error->message);
}

static void every_member_is_read_and_padding_is_not(void)
{
    APPEND(gzipped, "one ");
    APPEND(gzipped, "two");
    APPEND(plain, "\0\0\0");
    CU_ASSERT(gives("one two"));
}

static void no_part_of_a_broken_file_is_taken(void)
{
    for (off_t kept = 2; kept < 23; kept++) {
        APPEND(gzipped, "one");
        CU_ASSERT(truncate(path, kept) == 0 && gives("*cut off"));
    }
    APPEND(gzipped, "one");
    CU_ASSERT(truncate(path, 15) == 0);
    APPEND(plain, "crc!\3\0\0\0");
    CU_ASSERT(gives("*damaged"));
    APPEND(gzipped, "one");
    APPEND(plain, "two");
    CU_ASSERT(gives("*damaged"));
}

static void the_limit_is_on_the_unpacked_size(void)
{
    g_autofree char *text = g_strnfill(LIMIT + 1, 'x');
    append(gzipped, text, LIMIT);
    CU_ASSERT(gives("x*"));
    append(gzipped, text, LIMIT + 1);
    CU_ASSERT(gives("*unpacks to more than the limit of 1 MiB"));
}

static void other_formats_are_named(void)
{
    APPEND(plain, "BZh51AY&SY\x80");
    CU_ASSERT(gives("*compressed (application/*bzip*);*"));
    APPEND(gzipped, "\x28\xb5\x2f\xfd");
    CU_ASSERT(gives("*compressed (application/zstd);*"));
    APPEND(plain, "BZh is a word");
    CU_ASSERT(gives("BZh is a word"));
    APPEND(plain, "]");
    CU_ASSERT(gives("]"));
}

SL_TEST_MAIN("unpack", SL_TEST(every_member_is_read_and_padding_is_not),
             SL_TEST(no_part_of_a_broken_file_is_taken), SL_TEST(the_limit_is_on_the_unpacked_size),
             SL_TEST(other_formats_are_named))
