/* The script that a program's build gets as CXX. */
#ifndef SL_PROGRAM_WRAPPER_H
#define SL_PROGRAM_WRAPPER_H

#include "toolchain/cache.h"
#include "toolchain/compiler.h"

/* It runs: compiler, switching, the build's own arguments, overriding, and linking if the call links. It adds
 * -O2 where a build names no level. A build system's feature tests get no `switching`, so that every build is
 * configured alike. Each list is of words, and owns them. */
typedef struct sl_wrapper {
    GPtrArray *compiler, *switching, *overriding, *linking;
    const char *files_hash; /* of the files that the user's flags name, or NULL */
    const char *sha256;     /* set by sl_wrapper_seal; interned */
} sl_wrapper;

/* One that switches nothing. The user's flags override. */
sl_wrapper sl_wrapper_new(const sl_compiler *compiler);
void sl_wrapper_clear(sl_wrapper *wrapper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_wrapper, sl_wrapper_clear)

/* Adds flags that may name strlab's headers. One of those must include <strlab/switch/mark.hpp>. */
void sl_wrapper_switch(sl_wrapper *wrapper, const char *const *flags);
bool sl_wrapper_switches(const sl_wrapper *wrapper);

/* Hashes the flags, the compiler, and the headers and objects that the flags bring in, to describe the switch
 * in the results. Where strlab itself lies plays no part. */
bool sl_wrapper_seal(sl_wrapper *wrapper, GError **error);

/* The script keeps a record in the file `calls`, for sl_calls_read. It uses ccache if that is installed. */
char *sl_wrapper_script(const sl_wrapper *wrapper, const char *calls);

#endif
