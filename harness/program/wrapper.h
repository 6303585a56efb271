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

/* Returns the script's text, which the caller frees. The script records its calls in the file `calls`, adds
 * -O2 if the build gives no -O option, and uses ccache if that is installed. */
char *sl_wrapper_script(const sl_wrapper *wrapper, const char *calls);

#endif
