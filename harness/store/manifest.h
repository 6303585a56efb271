/* The file manifest.json, which describes the run in a results folder: reading it, converting it to the types
 * of base/manifest.h, and checking whether a new run may add to the folder. */
#ifndef SL_STORE_MANIFEST_H
#define SL_STORE_MANIFEST_H

#include "base/matrix.h"

#define SL_MANIFEST_FILE "manifest.json"

/* Returns the JSON of a folder's manifest. Fails if the file is missing or damaged, or has a newer format. */
json_t *sl_read_manifest(const char *folder, GError **error);

/* Converts a manifest from JSON to types. Members that are missing or of the wrong type are left blank. */
sl_manifest *sl_parse_manifest(const json_t *json);

/* Converts an array of sl_matrix (the plan of what to measure) to the manifest's "blocks". */
json_t *sl_matrices_to_json(const GPtrArray *matrices);

/* Converts "blocks" back to an array of sl_matrix. Returns NULL if they are damaged. */
GPtrArray *sl_matrices_from_json(const json_t *blocks);

/* Returns a newly allocated message about the first difference found between two manifests, such as another
 * seed, data file or compiled code. Returns NULL if the `wanted` run may continue the `stored` run. */
char *sl_describe_manifest_change(json_t *stored, json_t *wanted);

#endif
