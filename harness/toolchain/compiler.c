/* Checks the compiler and flags that the user chose, and turns them into command-line arguments. */
#include "toolchain/compiler.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "config.h"
#include "os/subprocess.h"

enum { MOST_RESPONSE_FILES = 100, LONGEST_RESPONSE_FILE = 1 << 20 };

const char *sl_words_text(const GPtrArray *words)
{
    return sl_intern_and_free(sl_quote_shell_words(words));
}

bool sl_compiler_is_chosen(const sl_compiler *compiler)
{
    return compiler->program || compiler->flags;
}

const char *sl_compiler_version(const sl_compiler *compiler)
{
    return compiler->version ? compiler->version : SL_COMPILER;
}

bool sl_compiler_is_clang(const sl_compiler *compiler)
{
    return g_str_has_prefix(sl_compiler_version(compiler), "clang");
}

/* Returns the C++ driver for a C driver, such as x86_64-linux-gnu-g++-12 for x86_64-linux-gnu-gcc-12. Returns
 * NULL if the name is not a C driver's, or the C++ driver is not installed. */
static char *find_cpp_driver(const char *c_driver)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?!-)(.*[-/]|)(gcc|clang|cc)((?:-[^/]*)?)$", c_driver, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return NULL;
    const char *const name = g_str_equal(parts[2], "gcc")  ? "g"
                             : g_str_equal(parts[2], "cc") ? "c"
                                                           : parts[2];
    g_autofree char *driver = g_strconcat(parts[1], name, "++", parts[3], NULL);
    g_autofree char *found = g_find_program_in_path(driver);
    return found ? g_steal_pointer(&driver) : NULL;
}

bool sl_add_compiler_program(GPtrArray *words, const sl_compiler *compiler, bool for_cpp)
{
    static const char *const c_command[] = {SL_C_COMMAND NULL}, *const cpp_command[] = {SL_CPP_COMMAND NULL};
    const guint first = words->len;
    if (compiler->program)
        sl_add_shell_words(words, compiler->program, NULL);
    else
        sl_add_words(words, for_cpp ? cpp_command : c_command);
    if (!compiler->program || !for_cpp)
        return true;
    for (guint i = first; i < words->len; i++) {
        char *const driver = find_cpp_driver(words->pdata[i]);
        if (driver) {
            g_free(words->pdata[i]);
            words->pdata[i] = driver;
            return true;
        }
    }
    return false;
}

void sl_add_chosen_flags(GPtrArray *words, const sl_compiler *compiler)
{
    /* If GCC cannot find the profile it only warns, and strlab does not show the compiler's warnings. */
    if (compiler->flags && strstr(compiler->flags, "-fprofile-use") && !sl_compiler_is_clang(compiler))
        SL_ADD_WORDS(words, "-Werror=missing-profile");
    sl_add_shell_words(words, compiler->flags, NULL);
}

void sl_add_timing_flags(GPtrArray *words, const sl_compiler *compiler)
{
    static const char *const for_all[] = {SL_STRATEGY_FLAGS NULL}, *const for_clang[] = {SL_CLANG_FLAGS NULL};
    static const char *const for_gcc[] = {SL_GCC_FLAGS NULL};
    sl_add_words(words, for_all);
    sl_add_words(words, sl_compiler_is_clang(compiler) ? for_clang : for_gcc);
    sl_add_chosen_flags(words, compiler);
}

const char *sl_compiler_program_text(const sl_compiler *compiler, bool for_cpp)
{
    g_autoptr(GPtrArray) words = sl_words_new();
    sl_add_compiler_program(words, compiler, for_cpp);
    return sl_words_text(words);
}

const char *sl_timing_flags_text(const sl_compiler *compiler)
{
    g_autoptr(GPtrArray) words = sl_words_new();
    sl_add_timing_flags(words, compiler);
    return sl_words_text(words);
}

bool sl_expand_response_files(GPtrArray *flags, GError **error)
{
    for (guint i = 0, files = 0; i < flags->len;) {
        if (*(const char *)flags->pdata[i] != '@') {
            i++;
            continue;
        }
        g_autofree char *word = g_ptr_array_steal_index(flags, i);
        if (++files > MOST_RESPONSE_FILES)
            return sl_refuse(error, "over %d response files are read; does '%s' name itself?",
                             MOST_RESPONSE_FILES, word + 1);
        g_autoptr(GBytes) bytes = sl_read_file(word + 1, LONGEST_RESPONSE_FILE, error);
        if (!bytes)
            return false;
        const sl_bytes contents = sl_without_byte_order_mark(sl_gbytes_contents(bytes));
        g_autofree char *text = g_strndup(contents.data, contents.len);
        g_autoptr(GPtrArray) inside = sl_words_new();
        if (!sl_add_shell_words(inside, g_strdelimit(text, "\r", ' '), error))
            return false;
        while (inside->len)
            g_ptr_array_insert(flags, (gint)i, g_ptr_array_steal_index(inside, inside->len - 1));
    }
    return true;
}

void sl_hash_files(GChecksum *all, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++) {
        const char *const path = words->pdata[i];
        g_autofree char *hash = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? sl_hash_file(path, NULL) : NULL;
        g_checksum_update(all, (const guchar *)(hash ? hash : ""), -1);
    }
}

/* Hashes every file that a flag names, as -fprofile-use=FILE does. When a profile flag names a folder or
 * nothing, Clang reads default.profdata in that folder or the current one. */
static const char *hash_named_files(const GPtrArray *flags)
{
    g_autoptr(GPtrArray) paths = sl_words_new();
    for (guint i = 0; i < flags->len; i++) {
        const char *const flag = flags->pdata[i], *const equals = strchr(flag, '=');
        SL_ADD_WORDS(paths, equals ? equals + 1 : flag);
        if (g_str_has_prefix(flag, "-fprofile"))
            g_ptr_array_add(paths, g_build_filename(equals ? equals + 1 : ".", "default.profdata", NULL));
    }
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    sl_hash_files(all, paths);
    return g_intern_string(g_checksum_get_string(all));
}

/* Returns the compiler's predefined macros. They identify the compiler, which a name such as cc does not. */
static char *list_predefined_macros(const sl_compiler *compiler, bool for_cpp, GError **error)
{
    g_autoptr(GPtrArray) command = sl_words_new();
    sl_add_compiler_program(command, compiler, for_cpp);
    sl_add_shell_words(command, compiler->flags, NULL);
    SL_ADD_WORDS(command, "-E", "-dM", "-x", for_cpp ? "c++" : "c", "/dev/null");
    g_auto(sl_tool_output) output = {0};
    return sl_run_word_list(command, &output, error) ? g_steal_pointer(&output.out) : NULL;
}

/* Returns the value of the macro `name` in a list of #define lines, or -1 if it is not defined. */
static int read_macro_number(const char *macros, const char *name)
{
    g_autofree char *start = g_strdup_printf("#define %s ", name);
    const char *const line = strstr(macros, start);
    return line ? (int)g_ascii_strtoll(line + strlen(start), NULL, 10) : -1;
}

static bool choose_program(sl_compiler *compiler, const char *typed, GError **error)
{
    g_autoptr(GPtrArray) words = sl_words_new();
    if (strchr(typed, '/') && g_file_test(typed, G_FILE_TEST_IS_REGULAR)) /* a path may hold spaces */
        g_ptr_array_add(words, g_strdup(typed));
    else if (!sl_add_shell_words(words, typed, error))
        return false;
    const sl_compiler without_flags = {.program = sl_words_text(words)};
    if (words->len == 0)
        return sl_refuse(error, "it names no program");
    g_autofree char *macros = list_predefined_macros(&without_flags, false, error);
    if (!macros)
        return false;
    if (read_macro_number(macros, "__GNUC__") < 0)
        return sl_refuse(error, "it is neither GCC nor Clang");
    const bool clang = read_macro_number(macros, "__clang__") > 0;
    compiler->version =
        sl_intern_printf("%s %d.%d.%d", clang ? "clang" : "gcc",
                         read_macro_number(macros, clang ? "__clang_major__" : "__GNUC__"),
                         read_macro_number(macros, clang ? "__clang_minor__" : "__GNUC_MINOR__"),
                         read_macro_number(macros, clang ? "__clang_patchlevel__" : "__GNUC_PATCHLEVEL__"));
    compiler->program = without_flags.program;
    return true;
}

static bool choose_flags(sl_compiler *compiler, const GPtrArray *texts, bool for_cpp, GError **error)
{
    g_autoptr(GPtrArray) flags = sl_words_new();
    sl_add_shell_words(flags, compiler->flags, NULL);
    for (guint i = 0; i < texts->len; i++)
        if (!sl_add_shell_words(flags, texts->pdata[i], error))
            return false;
    /* The cache key and the stored results must hold the flags themselves, not a file's name. */
    if (!sl_expand_response_files(flags, error))
        return false;
    compiler->flags = flags->len ? sl_words_text(flags) : NULL;
    compiler->files_hash = hash_named_files(flags);
    g_autofree char *macros = list_predefined_macros(compiler, for_cpp, error);
    return macros != NULL;
}

bool sl_compiler_choose(sl_compiler *compiler, const sl_entry *program, const sl_entry *flags, bool for_cpp,
                        GError **error)
{
    if (program && !choose_program(compiler, program->values->pdata[0], error)) {
        g_prefix_error(error, "%scannot use the compiler '%s': ", program->origin,
                       (const char *)program->values->pdata[0]);
        return false;
    }
    if (flags && !choose_flags(compiler, flags->values, for_cpp, error)) {
        g_prefix_error(error, "%scannot use the compiler's flags: ", flags->origin);
        return false;
    }
    return true;
}
