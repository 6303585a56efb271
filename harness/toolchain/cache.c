#include "toolchain/cache.h"

#include <errno.h>
#include <unistd.h>

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "os/tool.h"
#include "toolchain/dependencies.h"
#include "toolchain/stamps.h"

sl_recipe sl_recipe_new(void)
{
    return (sl_recipe){g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free),
                       "c",
                       false,
                       NULL};
}

void sl_recipe_clear(sl_recipe *recipe)
{
    g_ptr_array_unref(recipe->compiler);
    g_ptr_array_unref(recipe->sources);
    g_ptr_array_unref(recipe->linking);
}

void sl_add_words(GPtrArray *list, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(list, g_strdup(*words));
}

static bool run(const sl_recipe *recipe, const char *const *first, const GPtrArray *rest,
                sl_tool_output *output, GError **error)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new();
    g_ptr_array_extend(command, recipe->compiler, NULL, NULL);
    for (; *first; first++)
        g_ptr_array_add(command, (gpointer)*first);
    if (rest)
        g_ptr_array_extend(command, (GPtrArray *)rest, NULL, NULL);
    g_ptr_array_add(command, NULL);
    return sl_run_tool((const char *const *)command->pdata, NULL, output, error);
}

static void *blame_what_is_missing(GError **error)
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

static char *path_for(const char *key, const char *more_key, const char *extension)
{
    g_autofree char *whole = g_strconcat(key, more_key, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    return sl_cached_path(hash, extension);
}

/* A file is built under this name and then renamed, so runs that share the cache never see half of it. */
static char *unfinished_path(GError **error)
{
    g_autofree char *cache = sl_cached_path("", "");
    if (g_mkdir_with_parents(cache, 0700) == 0 && access(cache, W_OK) == 0)
        return g_strdup_printf("%s/unfinished-%08x%08x", cache, g_random_int(), g_random_int());
    sl_refuse(error, "cannot write the cache '%s': %s; XDG_CACHE_HOME moves it", cache, g_strerror(errno));
    return NULL;
}

static const char *keep(const char *unfinished, const char *path, GError **error)
{
    const bool kept = path && (g_file_test(path, G_FILE_TEST_EXISTS) || g_rename(unfinished, path) == 0 ||
                               sl_fail(error, "cannot write '%s': %s", path, g_strerror(errno)));
    g_remove(unfinished);
    return kept ? g_intern_string(path) : NULL;
}

static void append_lines(GString *text, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)words->pdata[i]);
}

/* The compiler's own account of its version and of every flag in force, with -march=native spelt out. */
static const char *ask_for_account(const sl_recipe *recipe, GError **error)
{
    g_auto(sl_tool_output) output = {0};
    if (!run(recipe, SL_WORDS("-E", "-###", "-x", recipe->language, "/dev/null"), NULL, &output, error))
        return blame_what_is_missing(error);
    g_autoptr(GString) account = g_string_new(output.err);
    g_autofree char *here = g_get_current_dir();
    g_autofree char *clang_folder = g_strconcat("-compilation-dir=", here, NULL); /* it shapes no code */
    g_string_replace(account, clang_folder, "", 0);
    return g_intern_string(account->str);
}

/* Each compiler is asked once for each set of flags, since starting Clang is most of a cached build. */
static const char *compiler_account(const sl_recipe *recipe, GError **error)
{
    static GMutex lock;
    static GData *known;
    g_autoptr(GString) question = g_string_new(recipe->language);
    append_lines(question, recipe->compiler);
    g_mutex_lock(&lock);
    const char *account = g_datalist_get_data(&known, question->str);
    if (!account && (account = ask_for_account(recipe, error)))
        g_datalist_set_data(&known, question->str, (gpointer)account);
    g_mutex_unlock(&lock);
    return account;
}

/* All that shapes an object, but for its preprocessed text. */
static char *recipe_key(const sl_recipe *recipe, GError **error)
{
    const char *const account = compiler_account(recipe, error);
    if (!account)
        return NULL;
    GString *const key = g_string_new(account);
    append_lines(key, recipe->sources);
    g_string_append(key, recipe->files_hash ? recipe->files_hash : "");
    return g_string_free(key, FALSE);
}

/* Returns the paths of the files that were read. */
static GPtrArray *preprocess(const sl_recipe *recipe, sl_tool_output *text, GError **error)
{
    g_autofree char *rule = unfinished_path(error);
    if (!rule)
        return NULL;
    GPtrArray *const files =
        run(recipe, SL_WORDS("-E", "-P", "-MD", "-MF", rule), recipe->sources, text, error)
            ? sl_read_dependencies(rule, error)
            : blame_what_is_missing(error);
    g_remove(rule);
    return files;
}

GPtrArray *sl_dependencies_of(const sl_recipe *recipe, GError **error)
{
    g_auto(sl_tool_output) text = {0};
    return preprocess(recipe, &text, error);
}

/* `*stamps` is set to the state of the files that were read. */
static const char *compile(const sl_recipe *recipe, const char *key, const char *const *output_flags,
                           char **stamps, GError **error)
{
    g_auto(sl_tool_output) text = {0}, output = {0};
    g_autoptr(GPtrArray) files = preprocess(recipe, &text, error);
    g_autofree char *unfinished = files ? unfinished_path(error) : NULL;
    if (!unfinished)
        return NULL;
    *stamps = sl_stamp_files(files);
    g_autofree char *object = path_for(key, text.out, ".o");
    if (g_file_test(object, G_FILE_TEST_EXISTS))
        return g_intern_string(object);
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_ptr_array_extend(rest, recipe->sources, NULL, NULL);
    g_ptr_array_add(rest, (gpointer) "-o");
    g_ptr_array_add(rest, unfinished);
    return keep(unfinished, run(recipe, output_flags, rest, &output, error) ? object : NULL, error);
}

const char *sl_compile(const sl_recipe *recipe, const char *const *output_flags, GError **error)
{
    g_autofree char *key = recipe_key(recipe, error), *stamps = NULL;
    return key ? compile(recipe, key, output_flags, &stamps, error) : NULL;
}

/* Only the linker knows which archives it will read, so its outcome is named by the hash of its bytes. */
static const char *link_object(const sl_recipe *recipe, const char *object, GError **error)
{
    g_autofree char *unfinished = unfinished_path(error);
    if (!unfinished)
        return NULL;
    g_auto(sl_tool_output) output = {0};
    if (!run(recipe, SL_WORDS(object, "-o", unfinished), recipe->linking, &output, error))
        return blame_what_is_missing(error);
    g_autofree char *hash = sl_hash_file(unfinished, error);
    g_autofree char *product = hash ? sl_cached_path(hash, "") : NULL;
    return keep(unfinished, product, error);
}

/* Where to note what this recipe last made. The variables are those by which a compiler finds files. */
static char *note_path(const sl_recipe *recipe, const char *key)
{
    g_autoptr(GString) rest = g_string_new(NULL);
    append_lines(rest, recipe->linking);
    for (const char *const *name = SL_WORDS("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH");
         *name; name++)
        g_string_append_printf(rest, "%s\n", g_getenv(*name) ? g_getenv(*name) : "");
    return path_for(key, rest->str, ".stamps");
}

const char *sl_compile_and_link(const sl_recipe *recipe, GError **error)
{
    g_autofree char *key = recipe_key(recipe, error), *stamps = NULL;
    if (!key)
        return NULL;
    g_autofree char *note = recipe->is_built_in ? note_path(recipe, key) : NULL;
    const char *product = note ? sl_product_if_fresh(note) : NULL;
    if (product)
        return product;
    const char *const object = compile(recipe, key, SL_WORDS("-c"), &stamps, error);
    product = object ? link_object(recipe, object, error) : NULL;
    if (product && note && stamps)
        sl_note_product(note, product, stamps);
    return product;
}
