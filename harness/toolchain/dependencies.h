/* Which files a compiler read, by its own account. */
#ifndef SL_TOOLCHAIN_DEPENDENCIES_H
#define SL_TOOLCHAIN_DEPENDENCIES_H

#include <glib.h>

/* The paths that a rule written by the compiler's -MD depends on, in the order in which they were read. */
GPtrArray *sl_read_dependencies(const char *rule_path, GError **error);

#endif
