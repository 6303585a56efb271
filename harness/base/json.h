/* Helpers for Jansson's JSON values: automatic clean-up, and conversions to and from C strings. */
#ifndef SL_BASE_JSON_H
#define SL_BASE_JSON_H

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Returns a JSON array of the strings in `names`. */
json_t *sl_names_to_json(const GPtrArray *names);

/* Returns `text` as a JSON string, with any invalid UTF-8 replaced. A NULL `text` gives JSON's null. */
json_t *sl_json_text(const char *text);

/* Returns the present time as a JSON string in UTC, such as "2026-01-31T09:00:00Z". */
json_t *sl_json_time_now(void);

/* Returns a JSON number as a double. Returns NAN if `value` is NULL or is not a number. */
double sl_json_number(const json_t *value);

/* Returns a member of an object as an interned string, or NULL if the member is absent or is not a string. */
const char *sl_json_member_text(const json_t *object, const char *member);

#endif
