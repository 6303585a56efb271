/* Inspects compiled files, to find code that still uses the standard std::string. Each function accepts any
 * file; one that cannot be read gives false, an empty list or SL_NOT_COMPILED. */
#ifndef SL_PROGRAM_BINARY_H
#define SL_PROGRAM_BINARY_H

#include <stdbool.h>

#include <glib.h>

typedef enum sl_binary_kind {
    SL_NOT_COMPILED,
    SL_OBJECT, /* an object file, an archive of them, or a precompiled header */
    SL_LINKED, /* a program or a shared library */
} sl_binary_kind;

sl_binary_kind sl_binary_kind_of(const char *path);

/* Returns whether any code in the file uses std::string, whether or not strlab replaced that class. */
bool sl_binary_uses_standard_string(const char *path);

/* Returns whether any code in the file was compiled with strlab's replacement for std::string. Such code
 * contains a marker from <strlab/switch/mark.hpp>. */
bool sl_binary_is_switched(const char *path);

/* Returns whether the file uses std::string, and none of its code has the replacement. */
bool sl_binary_keeps_standard_string(const char *path);

/* Returns whether the file has a runtime that takes its memory straight from the kernel, and not from malloc:
 * Go's, or jemalloc or mimalloc as Rust programs link them. */
bool sl_binary_has_own_heap(const char *path);

/* Returns the base names of the source files in a linked file's symbol table. A stripped file has none. */
GPtrArray *sl_binary_sources(const char *path);

#endif
