/* Compiles and links through a cache folder. As in make, a source is compiled again when a file that the
 * compiler lists as a dependency has changed. Several threads and processes may use the cache at once. */
#ifndef SL_TOOLCHAIN_CACHE_H
#define SL_TOOLCHAIN_CACHE_H

#include <stdbool.h>
#include <time.h>

#include <glib.h>

/* A NULL-terminated array of command-line arguments. */
#define SL_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Appends a copy of each string in the NULL-terminated array `words` to `list`. */
void sl_add_words(GPtrArray *list, const char *const *words);

/* The commands that compile one source file and link it. Each array holds arguments, and owns them. */
typedef struct sl_recipe {
    GPtrArray *compiler;  /* the program, and the flags for both compiling and linking */
    GPtrArray *sources;   /* the flags for compiling only, and the source file */
    GPtrArray *linking;   /* the flags, objects and libraries for linking only */
    const char *language; /* "c" or "c++" */
    /* True if no file or flag comes from the user. The cache then assumes that no new header hides one that
     * was used before, and that static libraries change only together with their headers. */
    bool is_built_in;
    const char *files_hash; /* a hash of the files that flags name, such as a profile; may be NULL */
} sl_recipe;

sl_recipe sl_recipe_new(void);
void sl_recipe_clear(sl_recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_recipe, sl_recipe_clear)

/* Returns the absolute path of NAME + EXTENSION in the cache folder, which is usually ~/.cache/strlab. */
char *sl_cached_path(const char *name, const char *extension);

/* These return the interned path of the object file and of the linked file. On failure they return NULL, and
 * the error holds the compiler's message. Its code is SL_ERROR_MISSING if the compiler or a header was not
 * found, or if linking failed. */
const char *sl_compile(const sl_recipe *recipe, GError **error);
const char *sl_compile_and_link(const sl_recipe *recipe, GError **error);

/* Asks the compiler for the paths of the recipe's source and of every header that the source includes. */
GPtrArray *sl_list_dependencies(const sl_recipe *recipe, GError **error);

/* Returns the prerequisites of the first make rule in `rules`, which a compiler wrote for -M or -MD. */
GPtrArray *sl_parse_dependencies(const char *rules);

/* Returns text that describes the present version of each file, and differs after any of them changes.
 * Returns NULL if a file is missing, or was changed at or after `unchanged_since`, which may be NULL. */
char *sl_describe_file_versions(const GPtrArray *paths, const struct timespec *unchanged_since);

#endif
