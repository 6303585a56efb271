/* manifest.json: what a results folder says about its run, and whether another run is the same one. */
#ifndef SL_STORE_MANIFEST_H
#define SL_STORE_MANIFEST_H

#include "base/matrix.h"

#define SL_MANIFEST_FILE "manifest.json"

json_t *sl_read_manifest(const char *folder, GError **error);

/* Converts a manifest from JSON to types. Members that are missing or of the wrong type are left blank. */
sl_manifest *sl_parse_manifest(const json_t *json);

/* The experiment's "blocks". Reading gives NULL if they are damaged. */
json_t *sl_matrices_to_json(const GPtrArray *matrices);
GPtrArray *sl_matrices_from_json(const json_t *blocks);

/* The first difference that would change the results, in words, or NULL. */
char *sl_manifest_difference(json_t *stored, json_t *wanted);

#endif
