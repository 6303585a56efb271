/* Runs the compiler and the linker, and keeps their output in the cache folder for later runs.
 *
 *   objects/COMMAND.d      the dependency file that the compiler last wrote for a command
 *   objects/COMMAND.lock   locked while the command runs, so that a second process waits for its output
 *   objects/INPUTS.o       an object, named by its command and the version of each dependency
 *   HASH                   a linked shared library or program
 *
 * Each word in capitals is a SHA-256. An object is up to date exactly if a file with its name exists. */
#include "toolchain/cache.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

sl_recipe sl_recipe_new(void)
{
    return (sl_recipe){sl_words_new(), sl_words_new(), sl_words_new(), .language = "c"};
}

void sl_recipe_clear(sl_recipe *recipe)
{
    g_ptr_array_unref(recipe->compiler);
    g_ptr_array_unref(recipe->sources);
    g_ptr_array_unref(recipe->linking);
}

/* Runs the recipe's compiler with the arguments `first` and then `rest`, which may be NULL. */
static bool run_compiler(const sl_recipe *recipe, const char *const *first, GPtrArray *rest,
                         sl_tool_output *output, GError **error)
{
    g_autoptr(GPtrArray) command = sl_words_new();
    sl_add_word_list(command, recipe->compiler);
    sl_add_words(command, first);
    if (rest)
        sl_add_word_list(command, rest);
    return sl_run_word_list(command, output, error);
}

/* Changes the error's code to say that a compiler, header or library is not installed. Returns NULL. */
static void *mark_error_as_missing(GError **error)
{
    if (error && *error)
        (*error)->code = SL_ERROR_MISSING;
    return NULL;
}

char *sl_cached_path(const char *name, const char *extension)
{
    g_autofree char *relative = g_strdup_printf("%s/strlab/%s%s", g_get_user_cache_dir(), name, extension);
    return g_canonicalize_filename(relative, NULL);
}

/* Returns the path in the cache's `subfolder` of a file that is named by the hash of two texts. */
static char *hashed_path(const char *subfolder, const char *key, const char *more_key, const char *extension)
{
    g_autofree char *whole = g_strconcat(key, more_key, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    g_autofree char *name = g_build_filename(subfolder, hash, NULL);
    return sl_cached_path(name, extension);
}

/* Returns an unused path in the cache. Every file is written under such a name and then renamed, so no other
 * process sees half of it. */
static char *new_temporary_path(GError **error)
{
    g_autofree char *cache = sl_cached_path("", ""), *objects = sl_cached_path("objects", "");
    if (g_mkdir_with_parents(objects, 0700) == 0 && access(cache, W_OK) == 0)
        return g_strdup_printf("%s/unfinished-%08x%08x", cache, g_random_int(), g_random_int());
    sl_refuse(error, "cannot write the cache '%s': %s; XDG_CACHE_HOME moves it", cache, g_strerror(errno));
    return NULL;
}

/* Renames `temporary` to `path`, unless that exists, and returns `path` interned. If `path` is NULL, it
 * only deletes `temporary`. */
static const char *move_into_cache(const char *temporary, const char *path, GError **error)
{
    const bool moved =
        path && (g_file_test(path, G_FILE_TEST_EXISTS) || sl_move_path(temporary, path, error));
    g_remove(temporary);
    return moved ? g_intern_string(path) : NULL;
}

/* Waits for the lock on a command. Closing the returned file releases the lock. Locks only prevent duplicate
 * work, so callers go on without one where the file system is read-only or cannot lock. */
static FILE *lock_command(const char *command_key)
{
    g_autofree char *objects = sl_cached_path("objects", "");
    g_autofree char *path = hashed_path("objects", command_key, "", ".lock");
    FILE *const lock = g_mkdir_with_parents(objects, 0700) == 0 ? fopen(path, "ae") : NULL;
    if (lock)
        flock(fileno(lock), LOCK_EX);
    return lock;
}

/* With -###, a compiler prints its version and every flag in force, with -march=native spelt out. */
static const char *ask_compiler_settings(const sl_recipe *recipe, GError **error)
{
    g_auto(sl_tool_output) output = {0};
    if (!run_compiler(recipe, SL_WORDS("-E", "-###", "-x", recipe->language, "/dev/null"), NULL, &output,
                      error))
        return mark_error_as_missing(error);
    g_autoptr(GString) settings = g_string_new(output.err);
    /* Clang also prints the current folder, which has no effect on the code. */
    g_autofree char *folder = g_get_current_dir();
    g_autofree char *folder_flag = g_strconcat("-compilation-dir=", folder, NULL);
    g_string_replace(settings, folder_flag, "", 0);
    return g_intern_string(settings->str);
}

/* Remembers the answer for each compiler and its flags, since starting Clang takes longer than all the rest
 * of a build that is already cached. */
static const char *get_compiler_settings(const sl_recipe *recipe, GError **error)
{
    static GMutex mutex;
    static GData *known;
    g_autofree char *command = sl_quote_shell_words(recipe->compiler); /* its -std flag shows the language */
    g_mutex_lock(&mutex);
    const char *settings = g_datalist_get_data(&known, command);
    if (!settings && (settings = ask_compiler_settings(recipe, error)))
        g_datalist_set_data(&known, command, (gpointer)settings);
    g_mutex_unlock(&mutex);
    return settings;
}

/* Returns text that holds the compiler's settings and arguments. For a user's code the text also holds the
 * preprocessed source, which shows changes that a list of dependencies misses: a new header that hides an old
 * one, another answer from __has_include, or a link that is pointed elsewhere while the compiler runs. */
static char *make_compile_key(const sl_recipe *recipe, GError **error)
{
    const char *const settings = get_compiler_settings(recipe, error);
    if (!settings)
        return NULL;
    g_autofree char *arguments = sl_quote_shell_words(recipe->sources);
    GString *const key = g_string_new(NULL);
    g_string_printf(key, "%s\n%s\n%s", settings, arguments, recipe->files_hash ? recipe->files_hash : "");
    for (const char *const *name = SL_WORDS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH");
         *name; name++)
        g_string_append_printf(key, "\n%s", g_getenv(*name) ? g_getenv(*name) : "");
    g_auto(sl_tool_output) preprocessed = {0}; /* if preprocessing fails, the compilation will say why */
    if (!recipe->is_built_in &&
        run_compiler(recipe, SL_WORDS("-E", "-P"), recipe->sources, &preprocessed, NULL))
        g_string_append(key, preprocessed.out);
    return g_string_free(key, FALSE);
}

/* Returns the prerequisites of the first make rule in `rules`, which a compiler wrote for -M or -MD.
 * Compilers write a blank as "\ ", with the backslashes before it doubled, '#' as "\#" and '$' as "$$". */
static GPtrArray *parse_dependencies(const char *rules)
{
    g_autoptr(GString) rule = g_string_new(rules);
    g_string_replace(rule, " \\\n", " ", 0);
    const char *const colon = strstr(rule->str, ": ");
    GPtrArray *const paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = colon ? colon + 1 : ""; *(at += strspn(at, " ")) && *at != '\n';) {
        GString *const path = g_string_new(NULL);
        for (; *at && *at != ' ' && *at != '\n'; at++) {
            const size_t backslashes = strspn(at, "\\");
            if (backslashes && g_ascii_isspace(at[backslashes])) {
                g_string_append_len(path, at, (gssize)(backslashes / 2));
                at += backslashes;
            } else if (g_str_has_prefix(at, "\\#") || g_str_has_prefix(at, "$$")) {
                at++;
            }
            g_string_append_c(path, *at);
        }
        g_ptr_array_add(paths, g_string_free(path, FALSE));
    }
    return paths;
}

/* Some file systems keep only whole seconds, so a time with no fraction may be any moment in its second. */
static bool is_surely_before(struct timespec changed, struct timespec limit)
{
    return changed.tv_sec < limit.tv_sec ||
           (changed.tv_sec == limit.tv_sec && changed.tv_nsec != 0 && changed.tv_nsec < limit.tv_nsec);
}

/* Returns text that differs after any of the files changes, or NULL if one is missing or was changed at or
 * after `unchanged_since`, which may be NULL. The text holds each file's ctime, because `cp -p` and `touch`
 * can give a changed file its old mtime. */
static char *describe_file_versions(const GPtrArray *paths, const struct timespec *unchanged_since)
{
    g_autoptr(GString) versions = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *const path = paths->pdata[i];
        struct stat file;
        if (stat(path, &file) != 0 || (unchanged_since && !is_surely_before(file.st_ctim, *unchanged_since)))
            return NULL;
        g_string_append_printf(versions, "%lld.%09ld %lld %llu %s\n", (long long)file.st_ctim.tv_sec,
                               file.st_ctim.tv_nsec, (long long)file.st_size, (unsigned long long)file.st_ino,
                               path);
    }
    return paths->len ? g_strdup(versions->str) : NULL;
}

GPtrArray *sl_list_dependencies(const sl_recipe *recipe, GError **error)
{
    g_auto(sl_tool_output) output = {0};
    return run_compiler(recipe, SL_WORDS("-M", "-MF", "-"), recipe->sources, &output, error)
               ? parse_dependencies(output.out)
               : mark_error_as_missing(error);
}

static GPtrArray *read_dependency_file(const char *path)
{
    g_autofree char *rules = NULL;
    return g_file_get_contents(path, &rules, NULL, NULL) ? parse_dependencies(rules) : NULL;
}

/* Returns the interned path of an up-to-date object, or NULL. */
static const char *find_cached_object(const char *key, const char *dependency_file)
{
    g_autoptr(GPtrArray) files = read_dependency_file(dependency_file);
    g_autofree char *versions = files ? describe_file_versions(files, NULL) : NULL;
    g_autofree char *object = versions ? hashed_path("objects", key, versions, ".o") : NULL;
    return object && g_file_test(object, G_FILE_TEST_EXISTS) ? g_intern_string(object) : NULL;
}

static const char *compile_object(const sl_recipe *recipe, const char *key, const char *dependency_file,
                                  GError **error)
{
    g_autofree char *temporary = new_temporary_path(error);
    if (!temporary)
        return NULL;
    g_autofree char *rules = g_strconcat(temporary, ".d", NULL);
    g_auto(sl_tool_output) output = {0};
    struct timespec started;
    clock_gettime(CLOCK_REALTIME_COARSE, &started); /* the clock that dates files */
    const bool compiled = run_compiler(recipe, SL_WORDS("-c", "-MD", "-MF", rules, "-o", temporary),
                                       recipe->sources, &output, error);
    g_autoptr(GPtrArray) files = read_dependency_file(rules);
    g_rename(rules, dependency_file);
    if (!compiled) {
        g_remove(temporary);
        /* A compiler that was killed, say for lack of memory, must not be taken for a missing header. */
        g_autoptr(GPtrArray) headers = sl_list_dependencies(recipe, NULL);
        return headers ? NULL : mark_error_as_missing(error);
    }
    /* If a file changed during the compilation, the object gets a random name that no later run looks up. */
    g_autofree char *versions = files ? describe_file_versions(files, &started) : NULL;
    g_autofree char *object = hashed_path("objects", key, versions ? versions : temporary, ".o");
    return move_into_cache(temporary, object, error);
}

const char *sl_compile(const sl_recipe *recipe, GError **error)
{
    g_autofree char *key = make_compile_key(recipe, error);
    if (!key)
        return NULL;
    G_GNUC_UNUSED g_autoptr(FILE) lock = lock_command(key);
    g_autofree char *dependency_file = hashed_path("objects", key, "", ".d");
    const char *const cached = find_cached_object(key, dependency_file);
    return cached ? cached : compile_object(recipe, key, dependency_file, error);
}

/* Links into `path`. If that is NULL, the linked file is named by the hash of its bytes. */
static const char *link_object(const sl_recipe *recipe, const char *object, const char *path, GError **error)
{
    g_autofree char *temporary = new_temporary_path(error);
    if (!temporary)
        return NULL;
    g_auto(sl_tool_output) output = {0};
    if (!run_compiler(recipe, SL_WORDS(object, "-o", temporary), recipe->linking, &output, error)) {
        g_remove(temporary);
        return mark_error_as_missing(error);
    }
    g_autofree char *hash = path ? NULL : sl_hash_file(temporary, error);
    g_autofree char *path_of_hash = hash ? sl_cached_path(hash, "") : NULL;
    return move_into_cache(temporary, path ? path : path_of_hash, error);
}

const char *sl_compile_and_link(const sl_recipe *recipe, GError **error)
{
    const char *const object = sl_compile(recipe, error);
    if (!object)
        return NULL;
    /* A user's code is linked in every run, since only the linker knows which libraries it will read. */
    if (!recipe->is_built_in)
        return link_object(recipe, object, NULL, error);
    g_autofree char *arguments = sl_quote_shell_words(recipe->linking);
    g_autofree char *path = hashed_path("", object, arguments, "");
    G_GNUC_UNUSED g_autoptr(FILE) lock = lock_command(path);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_intern_string(path)
                                                 : link_object(recipe, object, path, error);
}
