/* The built-in corpora: real text, such as prose or file paths, that is taken from the files of Debian
 * packages. A user selects one with --input corpus:NAME. */
#include "input/source.h"

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include <strlab/workload/random.h>

#define FORTUNES "/usr/share/games/fortunes/"
/* Matches any line but the "%" that separates two fortunes. */
#define FORTUNE_LINE "^(?!%$).+"
#define CHECKSUMS "/var/lib/dpkg/info/cmake-data.md5sums"

enum { MOST_FILES = 2, LONGEST_FILE = 16 << 20 };

typedef struct corpus {
    const char *name, *package;
    const char *files[MOST_FILES];
    const char *line; /* a regular expression, each match of which becomes a line */
    bool shuffled;    /* set if the file is sorted or nearly so, unlike typical data */
} corpus;

static const corpus corpora[] = {
    {"prose", "fortunes", {FORTUNES "cookie"}, FORTUNE_LINE, false},
    {"code", "libstb-dev", {"/usr/include/stb/stb_image.h"}, "^.+", false},
    {"paths", "cmake-data", {CHECKSUMS}, "^\\w+ +\\K.+", true},
    {"domains", "publicsuffix", {"/usr/share/publicsuffix/public_suffix_list.dat"}, "^(?!//).+", true},
    {"hashes", "cmake-data", {CHECKSUMS}, "^\\w+", false},
    {"russian", "fortunes-ru", {FORTUNES "ru/education", FORTUNES "ru/knowledge"}, FORTUNE_LINE, false},
    {"companies", "pci.ids", {"/usr/share/misc/pci.ids"}, "^[0-9a-f]{4}  \\K.+", true},
    {"unicode", "unicode-data", {"/usr/share/unicode/Scripts.txt"}, "^[0-9A-F].+", true},
};

const char *sl_corpus_name(const char *input)
{
    static const char prefix[] = "corpus:";
    return input && g_str_has_prefix(input, prefix) ? input + strlen(prefix) : NULL;
}

static const corpus *find_corpus(const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(corpora); i++)
        sl_names_add(names, corpora[i].name);
    guint index = 0;
    return g_ptr_array_find(names, sl_match_choice(names, name, "corpus", "", error), &index)
               ? &corpora[index]
               : NULL;
}

const char *sl_corpus_package(const char *input)
{
    const corpus *const wanted = sl_corpus_name(input) ? find_corpus(sl_corpus_name(input), NULL) : NULL;
    return wanted ? wanted->package : NULL;
}

static bool add_matching_lines(GPtrArray *lines, const corpus *wanted, const char *file, GError **error)
{
    const char *const root = g_getenv("STRLAB_CORPUS_ROOT");
    g_autofree char *path = g_strconcat(root ? root : "", file, NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) raw = sl_read_file(path, LONGEST_FILE, &cause);
    if (!raw) {
        g_autoptr(GPtrArray) all = g_ptr_array_new();
        for (size_t i = 0; i < G_N_ELEMENTS(corpora); i++)
            sl_names_add(all, corpora[i].package);
        g_ptr_array_add(all, NULL);
        g_autofree char *packages = g_strjoinv(" ", (char **)all->pdata);
        return sl_refuse(
            error, "the corpus '%s' needs Debian's package %s (%s); to have every corpus: apt-get install %s",
            wanted->name, wanted->package, cause->message, packages);
    }
    g_autoptr(GRegex) pattern =
        g_regex_new(wanted->line, G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, g_bytes_get_data(raw, NULL), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(lines, g_match_info_fetch(match, 0));
    return true;
}

GBytes *sl_corpus_read(const char *name, GError **error)
{
    const corpus *const wanted = find_corpus(name, error);
    if (!wanted)
        return NULL;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < MOST_FILES && wanted->files[i]; i++)
        if (!add_matching_lines(lines, wanted, wanted->files[i], error))
            return NULL;
    g_autofree uint32_t *order = g_new(uint32_t, lines->len);
    for (guint i = 0; i < lines->len; i++)
        order[i] = i;
    if (wanted->shuffled)
        sl_random_shuffle(&(sl_random){1}, order, lines->len);
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)lines->pdata[order[i]]);
    return g_string_free_to_bytes(text);
}
