/* What can be read from a compiled file. Each function takes any file, and says "no" if it cannot read it. */
#ifndef SL_PROGRAM_BINARY_H
#define SL_PROGRAM_BINARY_H

#include <stdbool.h>

#include <glib.h>

typedef enum sl_binary_kind {
    SL_NOT_COMPILED,
    SL_PRECOMPILED_HEADER,
    SL_OBJECT, /* or an archive of them */
    SL_LINKED, /* a program or a shared library */
} sl_binary_kind;

sl_binary_kind sl_binary_kind_of(const char *path);

/* Whether some of its code uses the standard library's std::string. */
bool sl_binary_uses_standard_string(const char *path);

/* Whether some of its code was compiled with <strlab/switch/mark.hpp>. */
bool sl_binary_is_switched(const char *path);

/* Whether it uses std::string and is not switched. */
bool sl_binary_keeps_standard_string(const char *path);

/* The names, without folders, of the source files that a linked file was made from. A stripped one has none.
 */
GPtrArray *sl_binary_sources(const char *path);

#endif
