/* Conversions between JSON values and the harness's strings. */
#ifndef SL_BASE_JSON_H
#define SL_BASE_JSON_H

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

json_t *sl_names_to_json(const GPtrArray *names);

/* A JSON string from bytes that may not be UTF-8, or JSON's null from NULL. */
json_t *sl_json_text(const char *text);

/* Returns a member of an object as an interned string, or NULL if the member is absent or is not a string. */
const char *sl_json_member_text(const json_t *object, const char *member);

#endif
