/* The headers that are part of a user's workload. */
#ifndef SL_TOOLCHAIN_HEADERS_H
#define SL_TOOLCHAIN_HEADERS_H

#include "toolchain/compiler.h"

/* Sets `*sha256` to the interned hash of all that the compiler reads beside `source`, or to NULL if there is
 * nothing. The paths play no part, so a workload may move. Nor do strlab's headers and those in the
 * compiler's default folders, so that it stays the same workload under another release, compiler or C
 * library. */
bool sl_hash_workload_headers(const sl_compiler *compiler, const char *source, const char **sha256,
                              GError **error);

#endif
