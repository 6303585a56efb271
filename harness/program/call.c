/* Parses one command line of a C++ compiler, and writes and reads the file that records all the compiler
 * calls of a user's build. */
#include "program/call.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/names.h"
#include "base/text.h"
#include "program/binary.h"
#include "toolchain/compiler.h"

/* The first letter of each entry of the record. A file's name follows, and then a NUL. */
enum {
    COMPILED = 'c',
    COMPILED_UNOPTIMISED = 'u',
    GIVEN_O2 = 'g',
    ONLY_NAMED = 'n',
    UNSWITCHED_OBJECT = 'o'
};

/* The suffixes are those that GCC and Clang know. */
static bool is_header(const char *path)
{
    return sl_matches_regex("\\.(h|hh|H|hp|hxx|hpp|HPP|h\\+\\+|tcc)$", path);
}

static bool is_source(const char *path)
{
    return sl_matches_regex("\\.(c|cc|cp|cxx|cpp|CPP|c\\+\\+|C|cppm|ii)$", path) || is_header(path);
}

/* Returns whether the next word is this option's value, which must not be mistaken for a file to compile. */
static bool takes_next_word(const char *option)
{
    return g_strv_contains(SL_WORDS("-o", "-x", "-I", "-L", "-l", "-D", "-U", "-MF", "-MT", "-MQ", "-MJ",
                                    "-include", "-include-pch", "-imacros", "-isystem", "-iquote",
                                    "-idirafter", "-isysroot", "-Xclang", "-Xlinker", "-Xpreprocessor",
                                    "-Xassembler", "--param", "-target", "-mllvm"),
                           option);
}

/* `next` is the option's value if that is a separate word, as in `-I dir`, and is "" otherwise. */
static void read_option(sl_call *call, const char *option, const char *next)
{
    g_autofree char *joined = g_strconcat(option, next, NULL);
    if (g_strv_contains(SL_WORDS("-E", "-M", "-MM"), option))
        call->last_step = SL_PREPROCESSES;
    else if (g_strv_contains(SL_WORDS("-c", "-S", "-fsyntax-only"), option))
        call->last_step = MIN(call->last_step, SL_COMPILES);
    else if (g_str_has_prefix(option, "-O"))
        call->level = g_intern_string(option);
    else if (g_str_has_prefix(option, "-I"))
        sl_names_add(call->folders, joined + strlen("-I"));
    else if (g_str_has_prefix(option, "-l"))
        sl_names_add(call->linked, joined);
    else if (g_str_equal(option, "-include") && !call->first_include)
        call->first_include = g_intern_string(next);
}

sl_call sl_call_parse(GPtrArray *arguments)
{
    sl_call call = {SL_LINKS, .sources = g_ptr_array_new(), .linked = g_ptr_array_new(),
                    .folders = g_ptr_array_new()};
    sl_names_add(call.folders, ".");
    sl_expand_response_files(arguments, NULL); /* the compiler will complain of one that cannot be read */
    bool has_language = false, reads_input = false, keeps_output = true;
    for (guint i = 0; i < arguments->len; i++) {
        const char *const word = arguments->pdata[i];
        const char *const next = takes_next_word(word) && i + 1 < arguments->len ? arguments->pdata[++i] : "";
        if (g_str_has_prefix(word, "-x"))
            has_language = !g_str_equal(*next ? next : word + strlen("-x"), "none");
        else if (g_str_equal(word, "-o"))
            keeps_output = !g_str_equal(next, "/dev/null");
        else if (g_str_equal(word, "-"))
            reads_input = true;
        else if (*word == '-')
            read_option(&call, word, next);
        else if (!g_str_equal(word, "/dev/null"))
            sl_names_add(has_language || is_source(word) ? call.sources : call.linked, word);
    }
    /* Makefiles test flags by compiling standard input to /dev/null or with -E. That is not part of the
     * program. */
    if (reads_input && keeps_output && call.last_step != SL_PREPROCESSES)
        sl_names_add(call.sources, "-");
    return call;
}

void sl_call_clear(sl_call *call)
{
    g_ptr_array_unref(call->sources);
    g_ptr_array_unref(call->linked);
    g_ptr_array_unref(call->folders);
}

void sl_call_add_options(GPtrArray *options, const GPtrArray *arguments, const sl_call *call)
{
    for (guint i = 0; i < arguments->len; i++) {
        const char *const word = arguments->pdata[i];
        const char *const next =
            takes_next_word(word) && i + 1 < arguments->len ? arguments->pdata[++i] : NULL;
        if (!sl_matches_regex("^-(o|M|Wp,-M)", word) && !sl_names_have(call->sources, word) &&
            !sl_names_have(call->linked, word))
            SL_ADD_WORDS(options, word, next);
    }
}

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* A name such as conftest.cpp is not enough, since a user's file could have it too. But CMake and Meson run
 * their tests in folders of their own, and confdefs.h exists only while `configure` is running. */
bool sl_call_is_feature_test(const sl_call *call)
{
    g_autofree char *folder = g_get_current_dir();
    const GPtrArray *const files = call->sources->len ? call->sources : call->linked;
    const char *const file = files->len ? files->pdata[0] : "";
    const bool is_cmakes =
        sl_matches_regex("/CMakeFiles/(CMakeTmp|CMakeScratch|_CMakeLTOTest|[^/]+/CompilerId)", folder);
    /* Meson runs some tests in the system's temporary folder, such as whether -std=c++11 is accepted. */
    const bool is_mesons = sl_matches_regex("/meson-private(/tmp[^/]+)?$", folder) ||
                           sl_matches_regex("^/.*/tmp\\w{8}/testfile\\.cpp$", file);
    const bool is_autoconfs =
        sl_matches_regex("(^|/)conftest[^/]*$", file) && (exists("confdefs.h") || exists("../confdefs.h"));
    return is_cmakes || is_mesons || is_autoconfs;
}

bool sl_call_needs_precompiled_header(const sl_call *call)
{
    for (guint i = 0; call->first_include && i < call->folders->len; i++) {
        g_autofree char *folder = g_canonicalize_filename(call->folders->pdata[i], NULL);
        g_autofree char *header = g_canonicalize_filename(call->first_include, folder);
        g_autofree char *precompiled = g_strconcat(header, ".gch", NULL);
        if (exists(precompiled))
            return !exists(header);
    }
    return false;
}

static void add_record_entry(GString *entries, char kind, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_string_append_printf(entries, "%c%s%c", kind, name, '\0');
}

/* The entries are appended with one write, since a parallel build makes several calls at once. */
bool sl_call_record(const sl_call *call, const char *record)
{
    g_autoptr(GString) entries = g_string_new(NULL);
    const char compiled = call->is_given_o2                    ? GIVEN_O2
                          : g_strcmp0(call->level, "-O0") == 0 ? COMPILED_UNOPTIMISED
                                                               : COMPILED;
    for (guint i = 0; i < call->sources->len; i++) {
        const char *const path = call->sources->pdata[i];
        add_record_entry(entries,
                         call->last_step == SL_PREPROCESSES || is_header(path) ? (char)ONLY_NAMED : compiled,
                         path);
    }
    for (guint i = 0; i < call->linked->len; i++) {
        const char *const path = call->linked->pdata[i];
        const bool is_unswitched = g_str_has_suffix(path, ".o") && sl_binary_keeps_standard_string(path);
        add_record_entry(entries, is_unswitched ? UNSWITCHED_OBJECT : ONLY_NAMED, path);
    }
    const int file = open(record, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    return file >= 0 && sl_write_all(file, entries->str, entries->len) && close(file) == 0;
}

sl_calls sl_calls_read(const char *record)
{
    sl_calls calls = {.names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_autofree char *entries = NULL;
    gsize len = 0;
    g_file_get_contents(record, &entries, &len, NULL);
    for (gsize at = 0; at < len; at += strlen(entries + at) + 1) {
        calls.compiled +=
            entries[at] == COMPILED || entries[at] == COMPILED_UNOPTIMISED || entries[at] == GIVEN_O2;
        calls.given_o2 += entries[at] == GIVEN_O2;
        calls.unoptimised += entries[at] == COMPILED_UNOPTIMISED;
        if (entries[at] == UNSWITCHED_OBJECT)
            calls.unswitched_object = g_intern_string(entries + at + 1);
        g_hash_table_add(calls.names, g_strdup(entries + at + 1));
    }
    return calls;
}

bool sl_calls_mention_file(const sl_calls *calls, const char *file_name)
{
    const char *const stem = file_name + (g_str_has_prefix(file_name, "lib") ? strlen("lib") : 0);
    g_autofree char *by_stem = g_strdup_printf("-l%.*s", (int)strcspn(stem, "."), stem);
    g_autofree char *by_name = g_strconcat("-l:", file_name, NULL);
    return g_hash_table_contains(calls->names, file_name) || g_hash_table_contains(calls->names, by_stem) ||
           g_hash_table_contains(calls->names, by_name);
}
