/* Generates seeded text for when the user gives no input file: words, paths, URLs, UUIDs or source code. The
 * constants were chosen to match real data, and docs/inputs.md compares the two. */
#include "input/text.h"

#include <strlab/workload/random.h>

/* There are enough lines that a branch predictor cannot learn the whole text. */
enum { VOCABULARY = 8000, LINES = 12000, MOST_WORDS_IN_A_LINE = 12, FOLDERS = 1200, HOSTS = 6000 };

typedef struct writer {
    sl_random random;
    GPtrArray *vocabulary;
    GString *text;
} writer;

/* Makes the `rank`th most common word. The 100 commonest have 2 to 6 letters, and the rest up to 13, except
 * that one in twelve of those is a long identifier. */
static char *new_word(sl_random *random, size_t rank)
{
    static const char letters[] = "eeeeetttaaaooiinnssrrhhddlcumwfgypbvk";
    size_t len = rank < 100 ? 2 + sl_random_below(random, 5)
                            : 3 + sl_random_below(random, 6) + sl_random_below(random, 6);
    if (rank >= 100 && sl_random_below(random, 12) == 0)
        len = 14 + sl_random_below(random, 27);
    char *const word = g_malloc0(len + 1);
    for (size_t i = 0; i < len; i++)
        word[i] = letters[sl_random_below(random, sizeof letters - 1)];
    return word;
}

static bool one_in(writer *out, uint64_t chances)
{
    return sl_random_below(&out->random, chances) == 0;
}

/* Appends one of `choices` at random, with the earlier ones more likely. */
static void append_skewed(writer *out, const char *const *choices, size_t count)
{
    const size_t choice = sl_random_skewed(&out->random, count);
    g_assert(choice < count);
    g_string_append(out->text, choices[choice]);
}

static void append_skewed_from(writer *out, const GPtrArray *choices)
{
    append_skewed(out, (const char *const *)choices->pdata, choices->len);
}

static void append_uniform_from(writer *out, const GPtrArray *choices)
{
    g_string_append(out->text, choices->pdata[sl_random_below(&out->random, choices->len)]);
}

/* Moves the text written so far into `parts`, from which later lines are built. */
static void move_text_to(writer *out, GPtrArray *parts)
{
    g_ptr_array_add(parts, g_strdup(out->text->str));
    g_string_truncate(out->text, 0);
}

static void write_words(writer *out)
{
    for (size_t line = 0; line < LINES; line++)
        for (size_t left = 1 + sl_random_skewed(&out->random, MOST_WORDS_IN_A_LINE); left > 0; left--) {
            append_skewed_from(out, out->vocabulary);
            g_string_append_c(out->text, left > 1 ? ' ' : '\n');
        }
}

/* Writes the paths of files in a tree of folders, some of which hold far more files than others. */
static void write_paths(writer *out)
{
    static const char *const roots[] = {"/usr/share/", "/usr/lib/", "/usr/include/"};
    static const char *const endings[] = {".h\n", ".py\n", ".gz\n", ".html\n", ".png\n", ".json\n", "\n"};
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < FOLDERS; i++) {
        if (i < FOLDERS / 40)
            append_skewed(out, roots, G_N_ELEMENTS(roots));
        else
            append_uniform_from(out, folders);
        append_skewed_from(out, out->vocabulary);
        g_string_append_c(out->text, '/');
        move_text_to(out, folders);
    }
    for (size_t line = 0; line < LINES; line++) {
        append_uniform_from(out, folders);
        if (one_in(out, 2)) {
            append_skewed_from(out, out->vocabulary);
            g_string_append_c(out->text, '_');
        }
        append_uniform_from(out, out->vocabulary);
        append_skewed(out, endings, G_N_ELEMENTS(endings));
    }
}

/* Writes URLs. One site has a third of them, as a code host does among projects' home pages. */
static void write_urls(writer *out)
{
    static const char *const schemes[] = {"https://", "http://", "https://www.", "http://www."};
    static const char *const domains[] = {".com/", ".org/", ".net/", ".io/", ".de/"};
    g_autoptr(GPtrArray) hosts = g_ptr_array_new_with_free_func(g_free);
    g_string_append(out->text, "https://example.com/");
    for (size_t i = 0; i < HOSTS; i++) {
        move_text_to(out, hosts);
        append_skewed(out, schemes, G_N_ELEMENTS(schemes));
        append_uniform_from(out, out->vocabulary);
        append_skewed(out, domains, G_N_ELEMENTS(domains));
    }
    move_text_to(out, hosts);
    for (size_t line = 0; line < LINES; line++) {
        const bool hosted = one_in(out, 3);
        if (hosted)
            g_string_append(out->text, hosts->pdata[0]);
        else
            append_skewed_from(out, hosts);
        for (size_t left = hosted ? 2 : sl_random_below(&out->random, 3); left > 0; left--) {
            append_uniform_from(out, out->vocabulary);
            g_string_append(out->text, left > 1 ? "/" : "");
        }
        g_string_append_c(out->text, '\n');
    }
}

/* Writes random UUIDs in the form of RFC 9562. */
static void write_ids(writer *out)
{
    for (size_t line = 0; line < LINES; line++)
        for (const char *at = "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx\n"; *at; at++) {
            const uint64_t digit = sl_random_below(&out->random, 16);
            g_string_append_c(out->text, *at == 'x'   ? "0123456789abcdef"[digit]
                                         : *at == 'y' ? "89ab"[digit % 4]
                                                      : *at);
        }
}

/* Writes indented statements, mixed with short, frequently repeated lines such as "}". */
static void write_code(writer *out)
{
    static const char *const indents[] = {"    ", "        ", "", "            ", "                "};
    static const char *const whole_lines[] = {"}", "{", "} else {", "break;", "return 0;", "*/"};
    static const char *const openings[] = {"", "if (", "return ", "int ", "// ", "for (", "const "};
    static const char *const joints[] = {" ", ", ", " = ", "(", "->", " + ", ") ", " == "};
    for (size_t line = 0; line < LINES; line++) {
        append_skewed(out, indents, G_N_ELEMENTS(indents));
        if (one_in(out, 4)) {
            append_skewed(out, whole_lines, G_N_ELEMENTS(whole_lines));
        } else {
            append_skewed(out, openings, G_N_ELEMENTS(openings));
            for (size_t left = 1 + sl_random_below(&out->random, 8); left > 0; left--) {
                append_skewed(out, (const char *const *)out->vocabulary->pdata, VOCABULARY / 8);
                if (left > 1)
                    append_skewed(out, joints, G_N_ELEMENTS(joints));
            }
            g_string_append_c(out->text, ';');
        }
        g_string_append_c(out->text, '\n');
    }
}

GBytes *sl_text_generate(sl_text_shape shape, uint64_t seed)
{
    static void (*const writers[])(writer *) = {[SL_TEXT_WORDS] = write_words,
                                                [SL_TEXT_PATHS] = write_paths,
                                                [SL_TEXT_URLS] = write_urls,
                                                [SL_TEXT_IDS] = write_ids,
                                                [SL_TEXT_CODE] = write_code};
    g_autoptr(GPtrArray) vocabulary = g_ptr_array_new_with_free_func(g_free);
    writer out = {{seed}, vocabulary, g_string_new(NULL)};
    for (size_t rank = 0; rank < VOCABULARY; rank++)
        g_ptr_array_add(vocabulary, new_word(&out.random, rank));
    writers[shape](&out);
    return g_string_free_to_bytes(out.text);
}
