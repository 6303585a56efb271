/* Tests the reader of experiment files, and the parsing of the values in them. */
#include "base/names.h"
#include "base/values.h"
#include "plan/experiment.h"
#include "support/suite.h"

/* Returns the values of a key in the first workload or program section, or the parser's error message. */
static char *read_key(const char *text, const char *key)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(sl_experiment) experiment = sl_experiment_parse(text, strlen(text), "study/a.ini", &error);
    if (!experiment)
        return g_strdup(error->message);
    const GPtrArray *const sections =
        experiment->programs->len ? experiment->programs : experiment->workloads;
    const sl_entry *const entry = sl_section_find(sections->pdata[0], key);
    return entry ? sl_names_join(entry->values) : g_strdup("absent");
}

static void expect(const char *text, const char *key, const char *start)
{
    g_autofree char *found = read_key(text, key);
    if (!g_str_has_prefix(found, start))
        printf("expected '%s', found '%s'\n", start, found);
    CU_ASSERT(g_str_has_prefix(found, start));
}

static void files_as_people_save_them_read_alike(void)
{
    static const char *const texts[] = {
        "[workload copy]\nlength=8,4k,0..64",
        "\xef\xbb\xbf[workload copy]\r\nlength = 8, 4k, 0..64\r\n",
        "[workload copy]\rlength = 8, 4k, 0..64\r",
        "# top\n  [ Workload  copy ]  ; why\n\tLength\t=\t8 ,4k  , 0..64,  # more\n\n",
        "[workload copy]\nlength: 8,\n4k\n   0..64\n",
        "[workload copy]\nlength =\n  8\n  # not 16\n  4k, 0..64\n",
        "[workload copy]\nlength = \"8, 4k, 0..64\"\n",
        "[workload\u00a0copy]\nlength\u00a0=\u00a08,\u00a04k\u00a0; pasted\n\u00a00..64\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        expect(texts[i], "length", "8, 4k, 0..64");
}

static void a_command_is_left_to_the_shell(void)
{
    expect("[program a]\r\nrun = ./a 1,2 ; echo '#' # b\r\n", "run", "./a 1,2 ; echo '#' # b");
    expect("[program a]\nrun = \"./a b\"\n", "run", "./a b");
    expect("[program a]\nbuild = \"$CXX\" \"a b.cc\"\n", "build", "\"$CXX\" \"a b.cc\"");
    expect("[program a]\nbuild = cmake \\\n  -DA=1 &&\n  # why\n  X=1 make\n", "build",
           "cmake \\\n-DA=1 &&\nX=1 make");
    expect("[program a]\n  run = ./a\n  ignore_output = true\n", "run",
           "study/a.ini:3: unknown key 'ignore_output'");
}

static void a_long_list_loses_nothing(void)
{
    g_autoptr(GString) list = g_string_new("0");
    for (int length = 1; length < 5000; length++)
        g_string_append_printf(list, ", %d", length);
    g_autofree char *text = g_strconcat("[workload copy]\nlength = ", list->str, NULL);
    expect(text, "length", list->str);
}

static void a_path_is_relative_to_the_file_and_stays_whole(void)
{
    expect("[workload sort]\ninput = a, b.txt ; note\n", "input", "study/a, b.txt");
    expect("[workload sort]\ninput = \"/x #1.txt\"\n", "input", "/x #1.txt");
    expect("[workload sort]\ninput =\u00a0a\u00a0b\n", "input", "study/a\u00a0b");
    g_autofree char *in_home = g_build_filename(g_get_home_dir(), "a.txt", NULL);
    expect("[workload sort]\ninput = ~/a.txt\n", "input", in_home);
    expect("[workload sort]\ninput = ~a.txt\n", "input", "study/~a.txt");
}

static void definitions_go_on_after_a_comma(void)
{
    static const char text[] = "[Plugin p]\nDefinitions = A=1,\n  B=2,\nSource = p.c\n";
    g_autoptr(sl_experiment) experiment = sl_experiment_parse(text, strlen(text), "a.ini", NULL);
    g_assert(experiment);
    g_autofree char *definitions =
        sl_names_join(sl_section_find(experiment->plugins->pdata[0], "definitions")->values);
    CU_ASSERT_STRING_EQUAL(definitions, "A=1, B=2");
    CU_ASSERT_PTR_NOT_NULL(sl_section_find(experiment->plugins->pdata[0], "source"));
}

static void only_a_list_that_may_be_one_number_is_ambiguous(void)
{
    static const char *const lists[][2] = {
        {"1,500", "1,500"},      {"65,536", "65,536"},     {"8, 1,500, 4k", "1,500"},
        {"8,16,1,500", "1,500"}, {"0..1,500", "0..1,500"}, {"1,500,2,500", "1,500"},
        {"1, 500", NULL},        {"8,100", NULL},          {"64,128,256", NULL},
        {"8,33,200", NULL},      {"8,1000", NULL},         {"0,500", NULL},
        {"1000,500", NULL},      {"8\n 200", NULL},        {"8,\n200", NULL}};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *text = g_strconcat("[experiment]\nlength = ", lists[i][0], NULL);
        g_autoptr(sl_experiment) experiment = sl_experiment_parse(text, strlen(text), "a.ini", NULL);
        CU_ASSERT_PTR_EQUAL(sl_section_find(experiment->general, "length")->ambiguous_number,
                            g_intern_string(lists[i][1]));
    }
}

static void an_exact_name_wins_over_one_in_another_case(void)
{
    g_autoptr(GPtrArray) names = sl_names_split("sso,SSO,cow");
    CU_ASSERT_PTR_EQUAL(sl_match_choice(names, "SSO", "", "", NULL), names->pdata[1]);
    CU_ASSERT_PTR_EQUAL(sl_match_choice(names, "Cow", "", "", NULL), names->pdata[2]);
    CU_ASSERT_PTR_NULL(sl_match_choice(names, "Sso", "", "", NULL));
}

static void a_mistake_has_its_line_and_cause(void)
{
    expect("\n\nlength = 8\n", "", "study/a.ini:3: 'length' stands before any section");
    expect("[workload copy]\r\n\r\nlength 8\r\n", "", "study/a.ini:3: expected 'key = value'");
    expect("[workload copy]\nlength = 8\nlength = 9\n", "", "study/a.ini:3: 'length' is set twice");
    expect("# note\n[copy]\n", "", "study/a.ini:2: unknown section '[copy]'");
    expect("[workload copy]\nlength =\n", "", "study/a.ini:2: 'length' has no value");
    expect("[plugin p]\nflags = -O3\n", "", "study/a.ini:2: unknown key 'flags'");
    expect("# only a note\n", "", "study/a.ini:1: the experiment file is empty");
}

static void lengths_are_recorded_in_one_form(void)
{
    static const sl_param length = SL_LENGTH_PARAM("length", "");
    static const char *const forms[][2] = {
        {"33", "33"},         {"4K", "4096"},   {"0 .. 1k", "0..1024"}, {"7..7", "7"},
        {"1g", "1073741824"}, {"4KiB", "4096"}, {"4 kb", "4096"},       {"64B..1 MB", "64..1048576"}};
    sl_value value;
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        CU_ASSERT_PTR_EQUAL(sl_parse_value(&length, forms[i][0], &value, NULL), g_intern_string(forms[i][1]));
    CU_ASSERT_PTR_NULL(sl_parse_value(&length, "17179869184g", &value, NULL));
    CU_ASSERT_PTR_NULL(sl_parse_value(&length, "4iB", &value, NULL));
    CU_ASSERT_PTR_NULL(sl_parse_value(&length, "4 096", &value, NULL));
}

SL_TEST_MAIN("experiment files", SL_TEST(files_as_people_save_them_read_alike),
             SL_TEST(a_command_is_left_to_the_shell), SL_TEST(a_long_list_loses_nothing),
             SL_TEST(a_path_is_relative_to_the_file_and_stays_whole),
             SL_TEST(definitions_go_on_after_a_comma),
             SL_TEST(only_a_list_that_may_be_one_number_is_ambiguous),
             SL_TEST(an_exact_name_wins_over_one_in_another_case), SL_TEST(a_mistake_has_its_line_and_cause),
             SL_TEST(lengths_are_recorded_in_one_form))
