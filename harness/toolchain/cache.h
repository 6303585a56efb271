/* Compiles and links through a cache folder. As in make, a source is compiled again when a file that the
 * compiler lists as a dependency has changed. Several threads and processes may use the cache at once. */
#ifndef SL_TOOLCHAIN_CACHE_H
#define SL_TOOLCHAIN_CACHE_H

#include "os/subprocess.h"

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

/* Returns the newly allocated path of NAME + EXTENSION in the cache folder, usually ~/.cache/strlab. */
char *sl_cached_path(const char *name, const char *extension);

/* These return the interned path of the object file and of the linked file. On failure they return NULL, and
 * the error holds the compiler's message. The error's code is SL_ERROR_MISSING if the compiler cannot run, or
 * if preprocessing or linking failed, since a header or a library is then probably not installed. */
const char *sl_compile(const sl_recipe *recipe, GError **error);
const char *sl_compile_and_link(const sl_recipe *recipe, GError **error);

/* Asks the compiler for the paths of the recipe's source and of every header that the source includes. */
GPtrArray *sl_list_dependencies(const sl_recipe *recipe, GError **error);

#endif
