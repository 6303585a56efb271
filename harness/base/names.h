/* Lists of names: GPtrArrays of strings interned by g_intern_string, which need no freeing. */
#ifndef SL_BASE_NAMES_H
#define SL_BASE_NAMES_H

#include <stdbool.h>

#include <glib.h>

/* Splits at commas, trims, and leaves out what is empty or repeated. */
GPtrArray *sl_names_split(const char *list);

/* Adds `name` unless it is there. */
void sl_names_add(GPtrArray *names, const char *name);

bool sl_names_have(const GPtrArray *names, const char *name);

void sl_names_sort(GPtrArray *names);

/* "a, b, c" */
char *sl_names_join(const GPtrArray *names);

/* The choice that `name` means: itself, or else the only one that differs just in letter case. Otherwise
 * NULL, refused with "ORIGINunknown WHAT 'NAME'; choose from: ...". */
const char *sl_names_choose(const GPtrArray *choices, const char *name, const char *what, const char *origin,
                            GError **error);

/* The choices that `names` mean, each once, or NULL. */
GPtrArray *sl_names_choose_all(const GPtrArray *choices, const GPtrArray *names, const char *what,
                               const char *origin, GError **error);

#endif
