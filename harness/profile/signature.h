/* Turns the name of a C++ function, as a compiler records it, into a short form that is easy to match. */
#ifndef SL_PROFILE_SIGNATURE_H
#define SL_PROFILE_SIGNATURE_H

#include <stdbool.h>

#include <glib.h>

/* Loads the C++ library's demangler. This must succeed before sl_signature_of is called. */
bool sl_load_demangler(GError **error);

/* Returns newly allocated text of the form NAME<ARGUMENTS>(PARAMETERS). NAME has its namespaces and classes
 * but no template arguments, and ARGUMENTS are the first such list that it had. Every basic_string is written
 * as std::string, whatever its library and its type of character. For example:
 *
 *     std::map::find<std::string, int, std::less<std::string >, ...>(std::string const&)
 *
 * `name_length` receives the length of NAME. */
char *sl_signature_of(const char *function, size_t *name_length);

#endif
