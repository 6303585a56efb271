/* Tests the decoding of traces: what each step does when replayed, and the error for each kind of bad
 * input. */
#include "input/trace.h"
#include "support/suite.h"
#include "transcript.h"
#include <strlab/workload/trace.h>

#define TRACE(steps) SL_TRACE_HEADER "\n" steps "end\n"
#define TRACE_2(steps) SL_NEWEST_TRACE_HEADER "\n" steps "end\n"

static GBytes *decode(const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    return sl_trace_decode(bytes, "t", NULL);
}

static bool gives(const char *text, const char *pattern)
{
    g_autofree char *found = sl_transcript_of(text);
    const bool matches = g_pattern_match_simple(pattern, found);
    if (!matches)
        g_printerr("wanted %s\nfound  %s\n", pattern, found);
    return matches;
}

static uint64_t checksum_of(const char *text)
{
    g_autoptr(GBytes) decoded = decode(text);
    g_autoptr(GString) transcript = g_string_new(NULL);
    return sl_transcribe(decoded, false, transcript);
}

static void each_step_makes_the_right_bytes(void)
{
    CU_ASSERT(gives(TRACE("create 1 \"abc\"\ncopy 2 1\nappend 2 \"de\"\n"), "abc|abcde|"));
    CU_ASSERT(gives(TRACE("create 1 \"abc\"\nmove 2 1\nread 2\ncreate 1 \"x\"\ndrop 1\n"), "abc|x|abc|"));
    CU_ASSERT(gives(TRACE("create 1 \"abcd\"\nslice 2 1 1 2\nslice 3 1 4 0\n"), "abcd|bc||"));
    CU_ASSERT(gives(TRACE("create 1 \"a\"\ncreate 2 \"b\"\nconcat 3 2 1 2\n"), "a|b|bab|"));
    CU_ASSERT(gives(TRACE("create 1 \"abcd\"\nreserve 1 99\nsplice 1 1 2 \"XYZ\"\n"), "aXYZd|"));
    CU_ASSERT(gives(TRACE("create 1 \"abcd\"\ncreate 2 \"x\"\nassign 1 2\nassign 2 2\n"), "x|x|x|"));
    CU_ASSERT(
        gives(TRACE("create 1 \"\\\\\\\"\\n\\r\\t\\x00\\xfF # \xc3\xa9\"\n"), "\\\"\n\r\t@\xff # \xc3\xa9|"));
}

static void the_steps_of_version_2_make_the_right_bytes(void)
{
    CU_ASSERT(gives(TRACE_2("create 1 \"a\"\ncreate 2 \"bc\"\ntake 1 2\nappend 2 \"d\"\n"), "a|bc|d|"));
    CU_ASSERT(gives(TRACE_2("create 1 \"a\"\ncreate 2 \"bc\"\ntake 1 2\ndrop 2\ncopy 2 1\n"), "a|bc|bc|"));
    CU_ASSERT(gives(TRACE_2("create 1 \"abcd\"\ntruncate 1 3\nshrink 1\nslice 2 1 0 3\n"), "abc|abc|"));
    CU_ASSERT(gives(TRACE_2("create 1 \"abcd\"\nexpose 1\ncopy 2 1\nwrite 1 2 \"XY\"\n"), "abcd|abXY|abcd|"));
    CU_ASSERT(gives(TRACE_2("create 1 \"a\"\ncopy 2 1\ncopy 3 1\ndrop 2\nexit\nexit\ncreate 3 \"b\"\n"),
                    "a|a|a|b|"));
    CU_ASSERT(gives(TRACE_2("create 1 4\nexit\nread 1\n"), "t:4: read: string 1 was dropped*"));
    CU_ASSERT(gives(TRACE("create 1 4\nexit\n"), "t:3: exit: *\"strlab-trace 2\""));
    CU_ASSERT(gives(TRACE_2("create 1 4\nwrite 1 3 2\n"), "t:3: write: *out of bounds*"));
    CU_ASSERT(gives(TRACE_2("create 1 4\ntruncate 1 5\n"), "t:3: truncate: *out of bounds*"));
    CU_ASSERT(gives(TRACE_2("create 1 4\ntake 1 1\n"), "t:3: take: *its own value"));
    CU_ASSERT(gives(TRACE("create 1 4\nshrink 1\n"), "t:3: shrink: *\"strlab-trace 2\""));
}

static void checksums_follow_comparisons_and_hashes(void)
{
#define AB(b, step) checksum_of(TRACE("create 1 \"m\"\ncreate 2 \"" b "\"\n" step "\n"))
    CU_ASSERT_EQUAL(AB("n", "compare 1 2"), AB("z", "compare 1 2"));
    CU_ASSERT_NOT_EQUAL(AB("n", "compare 1 2"), AB("a", "compare 1 2"));
    CU_ASSERT_NOT_EQUAL(AB("n", "compare 1 2"), AB("m", "compare 1 2"));
    CU_ASSERT_EQUAL(AB("n", "equal 1 2"), AB("a", "equal 1 2"));
    CU_ASSERT_NOT_EQUAL(AB("n", "equal 1 2"), AB("m", "equal 1 2"));
    CU_ASSERT_NOT_EQUAL(AB("n", "hash 2"), AB("m", "hash 2"));
    CU_ASSERT_NOT_EQUAL(AB("n", "read 1\nread 2"), AB("n", "read 2\nread 1"));
}

static void layout_and_numbering_change_nothing(void)
{
    static const char *const variants[] = {
        "\xef\xbb\xbfstrlab-trace 1\r\ncreate 1 \"a b\"\r\ncopy 2 1\r\nappend 2 3\r\nend\r\n",
        "# made by me\n\nstrlab-trace 1 # v\n\tcreate\t1  \"a b\"# c\n \n copy 2 1 \nappend 2 03#\nend",
        TRACE("create 18446744073709551615 \"a b\"\ncopy 0 0xFFFFffffFFFFffff\nappend 0 3\n") "\n# done",
        TRACE("create 0x100000000 \"a\\x20b\"\ncopy 0x200000000 4294967296\nappend 0x200000000 3\n"),
    };
    g_autoptr(GBytes) plain = decode(TRACE("create 1 \"a b\"\ncopy 2 1\nappend 2 3\n"));
    for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autoptr(GBytes) variant = decode(variants[i]);
        CU_ASSERT(variant && g_bytes_equal(variant, plain));
    }
}

static void a_bad_step_is_refused_with_its_line_and_cause(void)
{
    static const char *const cases[][2] = {
        {"frob 1", "unknown step: *found \"frob\""},
        {"read\x1b 1", "unknown step: *\"read\\x1b\""},
        {"read 2", "read: string 2 was dropped*"},
        {"copy 3 2", "copy: string 2 was dropped*"},
        {"concat 3 1 3", "concat: string 3 *never made"},
        {"move 1 1", "move: string 1 already exists*"},
        {"slice 3 1 2 4", "slice: *out of bounds: string 1 has length 5"},
        {"splice 1 6 0 1", "splice: *out of bounds*"},
        {"slice 3 1 2 18446744073709551615", "*out of bounds*"},
        {"read 18446744073709551616", "*64 bits*"},
        {"read -1", "*expected a string number, found \"-1\""},
        {"concat 3", "*found the end of the line"},
        {"drop 1 1", "*expected the end of the line*"},
        {"append 1 hello", "*a length or a quoted text*"},
        {"append 1 1,000", "*found \"1,000\""},
        {"append 1 \"open", "*no closing quote*"},
        {"append 1 \"\\x4\"", "*after a backslash*"},
        {"append 1 \"\\", "*after a backslash*"},
        {"append 1 1073741820", "*1073741825 bytes are more than*"},
        {"reserve 1 4294967297", "*bytes are more than*"},
        {"end now", "expected the end of the line*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(TRACE("create 1 5\n\ncreate 2 0\ndrop 2\n%s\n"), cases[i][0]);
        g_autofree char *pattern = g_strconcat("t:6: ", cases[i][1], NULL);
        CU_ASSERT(gives(text, pattern));
    }
    CU_ASSERT(gives(TRACE("create 1 5\nmove 2 1\nread 1\n"), "t:4: *moved away*"));
    CU_ASSERT(gives(TRACE("create 1 600000000\nconcat 2 1 1\n"), "t:3: *1200000000 bytes are more*"));
}

static void a_bad_frame_is_refused_with_its_cause(void)
{
    CU_ASSERT(gives("", "t:1: the trace is empty"));
    CU_ASSERT(gives(TRACE(""), "t:2: the trace has no steps"));
    CU_ASSERT(gives("create 1 5\nend\n", "t:1: *starts with \"strlab-trace 1\"*"));
    CU_ASSERT(gives("strlab-trace 3\nnovelty\n", "t:1: *version 3*newer strlab"));
    CU_ASSERT(gives("strlab-trace 1\rcreate 1 5\rend\r", "t:1: *CR alone*"));
    CU_ASSERT(gives("{\"txns\": []}", "t:1: *strlab import*"));
    CU_ASSERT(gives("\xff\xfes", "t:1: *UTF-16*"));
    CU_ASSERT(gives(TRACE("create 1 5\n") TRACE("create 1 5\n"), "t:4: *nothing after \"end\"*"));
}

static void a_file_cut_at_any_byte_is_refused(void)
{
    static const char whole[] = TRACE("create 10 \"abc\"\nslice 20 10 1 2\ndrop 10\n");
    for (size_t len = strlen(SL_TRACE_HEADER); len < strlen(whole) - 1; len++) {
        g_autofree char *part = g_strndup(whole, len);
        CU_ASSERT(gives(part, "t:?: the trace is cut off*"));
    }
}

static void filled_texts_differ_and_share_memory(void)
{
    enum { COUNT = 1000, LENGTH = 5000 };
    g_autoptr(GString) text = g_string_new(SL_TRACE_HEADER "\n");
    for (int i = 0; i < COUNT; i++)
        g_string_append_printf(text, "create %d %d\ndrop %d\n", i, i % 2 ? LENGTH : 8, i);
    g_autoptr(GBytes) decoded = decode(g_string_append(text, "end")->str);
    CU_ASSERT(g_bytes_get_size(decoded) < text->len * 2 + LENGTH);
    CU_ASSERT_EQUAL(((const sl_trace *)g_bytes_get_data(decoded, NULL))->slot_count, 1);

    g_autofree char *transcript = sl_transcript_of(text->str);
    g_auto(GStrv) strings = g_strsplit(transcript, "|", -1);
    g_autoptr(GHashTable) distinct = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < COUNT; i++)
        CU_ASSERT(strlen(strings[i]) == (i % 2 ? LENGTH : 8) && g_hash_table_add(distinct, strings[i]));
}

static void note_length(uint64_t length, void *list)
{
    g_string_append_printf(list, "%u ", (unsigned)length);
}

static void lengths_are_those_of_the_values_made(void)
{
    static const char trace[] = TRACE("create 1 5\ncopy 2 1\nmove 3 2\nappend 3 2\nconcat 4 1 3\n"
                                      "slice 5 4 1 3\nsplice 4 0 4 1\nread 4\nassign 1 4\n");
    g_autoptr(GBytes) text = g_bytes_new_static(trace, strlen(trace));
    g_autoptr(GString) list = g_string_new(NULL);
    g_bytes_unref(sl_trace_decode_with_lengths(text, "t", note_length, list, NULL));
    CU_ASSERT_STRING_EQUAL(list->str, "5 5 7 12 3 9 9 ");
}

static void generated_traces_are_valid_seeded_and_use_every_step(void)
{
    for (uint64_t seed = 0; seed < 5; seed++) {
        g_autoptr(GBytes) text = sl_trace_generate(seed);
        g_autoptr(GBytes) again = sl_trace_generate(seed);
        g_autoptr(GBytes) other = sl_trace_generate(seed + 1);
        CU_ASSERT(g_bytes_equal(text, again) && !g_bytes_equal(text, other));
        g_autoptr(GBytes) decoded = sl_trace_decode(text, "t", NULL);
        CU_ASSERT_PTR_NOT_NULL_FATAL(decoded);
        const sl_trace *const trace = g_bytes_get_data(decoded, NULL);
        unsigned kinds = 0;
        for (size_t i = 0; i < trace->step_count; i++)
            kinds |= 1u << sl_trace_steps(trace)[i].kind;
        CU_ASSERT_EQUAL(kinds, (2u << SL_STEP_HASH) - 1);

        g_autoptr(GString) copied = g_string_new(NULL);
        g_autoptr(GString) shared = g_string_new(NULL);
        CU_ASSERT_EQUAL(sl_transcribe(decoded, false, copied), sl_transcribe(decoded, true, shared));
        CU_ASSERT(g_string_equal(copied, shared));
    }
}

SL_TEST_MAIN("trace", SL_TEST(each_step_makes_the_right_bytes),
             SL_TEST(the_steps_of_version_2_make_the_right_bytes),
             SL_TEST(checksums_follow_comparisons_and_hashes), SL_TEST(layout_and_numbering_change_nothing),
             SL_TEST(a_bad_step_is_refused_with_its_line_and_cause),
             SL_TEST(a_bad_frame_is_refused_with_its_cause), SL_TEST(a_file_cut_at_any_byte_is_refused),
             SL_TEST(filled_texts_differ_and_share_memory), SL_TEST(lengths_are_those_of_the_values_made),
             SL_TEST(generated_traces_are_valid_seeded_and_use_every_step))
