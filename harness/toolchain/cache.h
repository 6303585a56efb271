/* Runs the compiler through a cache. An object is keyed by its preprocessed text, so a changed header is a
 * change and a changed comment is not. Several threads, and several runs, may use the cache at once. */
#ifndef SL_TOOLCHAIN_CACHE_H
#define SL_TOOLCHAIN_CACHE_H

#include <stdbool.h>

#include <glib.h>

#define SL_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Each list is of words, and owns them. */
typedef struct sl_recipe {
    GPtrArray *compiler; /* with the flags that both steps take */
    GPtrArray *sources;  /* with the flags that only compiling takes */
    GPtrArray *linking;
    const char *language; /* as -x names it */
    /* It links no library of the user's, so it is up to date while its sources and headers are untouched. */
    bool is_built_in;
    const char *files_hash; /* of what the compiler reads but the preprocessor does not, or NULL */
} sl_recipe;

sl_recipe sl_recipe_new(void);
void sl_recipe_clear(sl_recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_recipe, sl_recipe_clear)

void sl_add_words(GPtrArray *list, const char *const *words);

/* The place in the cache of the file with this name. */
char *sl_cached_path(const char *name, const char *extension);

/* Both return an interned path. An error holds the compiler's message, and is SL_ERROR_MISSING unless the
 * fault is in the code itself. `output_flags` say how the sources become one object. */
const char *sl_compile(const sl_recipe *recipe, const char *const *output_flags, GError **error);
const char *sl_compile_and_link(const sl_recipe *recipe, GError **error);

/* The paths of the files that the compiler reads for a recipe with one source. */
GPtrArray *sl_dependencies_of(const sl_recipe *recipe, GError **error);

#endif
