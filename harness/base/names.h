/* Lists of names. A list is a GPtrArray of strings interned by g_intern_string, so the strings are never
 * freed and can be compared as pointers. */
#ifndef SL_BASE_NAMES_H
#define SL_BASE_NAMES_H

#include <stdbool.h>

#include <glib.h>

/* Splits `list` at commas and trims each name. Empty and repeated names are left out. */
GPtrArray *sl_names_split(const char *list);

/* Appends `name`, unless it is NULL or the list already has it. */
void sl_names_add(GPtrArray *names, const char *name);
bool sl_names_have(const GPtrArray *names, const char *name);
void sl_names_sort(GPtrArray *names);

/* Returns a newly allocated string such as "a, b, c". */
char *sl_names_join(const GPtrArray *names);

/* Returns the choice that equals `name`, or else the only choice that equals it apart from letter case.
 * Otherwise it returns NULL with an error such as "a.ini:3: unknown strategy 'x'; choose from: ...", where
 * "a.ini:3: " is `origin` and "strategy" is `what`. */
const char *sl_match_choice(const GPtrArray *choices, const char *name, const char *what, const char *origin,
                            GError **error);

/* Calls sl_match_choice for each name. Returns the choices without repeats, or NULL if any call fails. */
GPtrArray *sl_match_choices(const GPtrArray *choices, const GPtrArray *names, const char *what,
                            const char *origin, GError **error);

#endif
