/* The wrapper is the script that a user's build gets as $CXX. The script runs the real compiler with strlab's
 * flags added. */
#ifndef SL_PROGRAM_WRAPPER_H
#define SL_PROGRAM_WRAPPER_H

#include "toolchain/compiler.h"

/* Each list owns its strings. */
typedef struct sl_wrapper {
    GPtrArray *compiler;
    GPtrArray *switching;   /* the flags that replace std::string; not given to configure's test compiles */
    GPtrArray *overriding;  /* flags that come after the build's own, and so override them */
    GPtrArray *linking;     /* flags for calls that link */
    const char *files_hash; /* the hash of any files that the user's flags name, or NULL */
    const char *sha256;     /* set by sl_wrapper_compute_hash; interned */
    bool is_clang;
} sl_wrapper;

/* Returns a wrapper that keeps std::string. The flags that the user gave strlab go into `overriding`. */
sl_wrapper sl_wrapper_new(const sl_compiler *compiler);
void sl_wrapper_clear(sl_wrapper *wrapper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_wrapper, sl_wrapper_clear)

/* Adds `flags`, and the folders of strlab's headers, to `switching`. The flags must cause
 * <strlab/switch/mark.hpp> to be included, since that is how compiled files are recognised as having the
 * replacement. */
void sl_wrapper_add_switch(sl_wrapper *wrapper, const char *const *flags);

/* Sets `sha256` to a hash of the compiler, the flags, and the headers and objects that the flags name. The
 * path of strlab's installation does not affect it. */
bool sl_wrapper_compute_hash(sl_wrapper *wrapper, GError **error);

/* How one build uses a wrapper. The first three members are paths at which nothing exists yet. */
typedef struct sl_wrapper_setup {
    const char *script;
    const char *calls;         /* the file in which the script records its calls */
    const char *precompiled;   /* the folder for precompiled headers, which the caller removes afterwards */
    bool optimises_by_default; /* a call that has no -O option gets -O2 */
} sl_wrapper_setup;

/* Writes the script. It uses ccache if that is installed. */
bool sl_wrapper_write_script(const sl_wrapper *wrapper, sl_wrapper_setup setup, GError **error);

#endif
