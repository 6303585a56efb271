#include "store/reader.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/names.h"
#include "store/manifest.h"
#include "store/merge.h"
#include "store/record.h"
#include "store/upgrade.h"

typedef struct reader {
    sl_results *results;
    GPtrArray *groups;  /* as planned, each replaced when it is found; a found one has a host */
    GHashTable *places; /* by key */
} reader;

/* Runs that were sharded differently can both have measured a round. The first one counts, until --retry or
 * another kind of machine makes a later attempt. */
static bool take_record(const reader *reading, json_t *record)
{
    const char *const host = json_string_value(json_object_get(record, "host"));
    json_t *const machine = json_object_get(record, "machine");
    if (machine)
        return host && json_object_set(reading->results->machines, host, machine) == 0;
    g_autoptr(sl_group) group = sl_group_from_json(record);
    g_autofree char *key = group ? sl_group_identity(group) : NULL;
    gpointer place = NULL;
    if (!key || !g_hash_table_lookup_extended(reading->places, key, NULL, &place))
        return false;
    group->place = GPOINTER_TO_UINT(place);
    sl_group *const planned = reading->groups->pdata[group->place];
    if (!planned->host || group->attempt > planned->attempt) {
        reading->groups->pdata[planned->place] = g_steal_pointer(&group);
        sl_group_free(planned);
        return true;
    }
    return group->attempt < planned->attempt || !sl_is_same_kind_of_host(group->host, planned->host) ||
           sl_merge_visit(planned, group);
}

static const char *fingerprint_of(const json_t *object)
{
    return json_string_value(json_object_get(object, "fingerprint"));
}

static bool read_shard(const reader *reading, const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    g_autofree char *line = NULL;
    size_t size = 0, number = 1;
    for (ssize_t len; file && (len = getline(&line, &size, file)) > 0; number++) {
        g_autoptr(json_t) record = sl_open_line(line, (size_t)len);
        if (!record && (line[len - 1] != '\n' || strspn(line, " \r\n") == (size_t)len))
            continue;
        if (!record)
            return sl_refuse(
                error, "%s:%zu: the line is damaged; delete it, and the same run measures that part again",
                path, number);
        if (g_strcmp0(fingerprint_of(record), fingerprint_of(reading->results->manifest)) != 0)
            return sl_refuse(error,
                             "%s:%zu: these samples come from another experiment, input or build than "
                             "the manifest beside them; move the file out of the folder",
                             path, number);
        if (!take_record(reading, record))
            return sl_refuse(error, "%s:%zu: the line is not a group of this folder's experiment", path,
                             number);
    }
    return (file && !ferror(file)) || sl_refuse(error, "cannot read '%s': %s", path, g_strerror(errno));
}

static GPtrArray *names_in(const char *folder, const char *pattern, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
    if (!listing)
        return NULL;
    GPtrArray *const names = g_ptr_array_new();
    for (const char *name; (name = g_dir_read_name(listing));)
        if (g_pattern_match_simple(pattern, name))
            sl_names_add(names, name);
    sl_names_sort(names);
    return names;
}

static bool read_shards(const reader *reading, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = names_in(folder, SL_SAMPLES_FILES, error);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!read_shard(reading, path, error))
            return false;
    }
    return true;
}

static void name_knobs(sl_cell *cell, const json_t *manifest)
{
    const json_t *const strategy = json_object_get(json_object_get(manifest, "strategies"), cell->strategy);
    json_t *const knobs = json_object_get(strategy, "knobs");
    cell->family = g_intern_string(json_string_value(json_object_get(strategy, "family")));
    cell->knobs = json_is_object(knobs) ? knobs : NULL;
}

static sl_results *read_folder(const char *folder, GError **error)
{
    g_autoptr(sl_results) results = sl_results_new(folder);
    if (!(results->manifest = sl_read_manifest(folder, error)))
        return NULL;
    results->typed_manifest = sl_parse_manifest(results->manifest);
    g_autoptr(GPtrArray) matrices =
        sl_matrices_from_json(json_object_get(json_object_get(results->manifest, "experiment"), "blocks"));
    g_autoptr(GPtrArray) groups = matrices ? sl_expand_groups(matrices) : NULL;
    if (!groups) {
        sl_refuse(error, "%s/%s: the manifest is damaged: its experiment cannot be read", folder,
                  SL_MANIFEST_FILE);
        return NULL;
    }
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < groups->len; i++) {
        sl_group *const group = groups->pdata[i];
        g_ptr_array_set_size(group->cells, 0);
        g_hash_table_insert(places, sl_group_identity(group), GUINT_TO_POINTER(i));
    }
    if (!read_shards(&(reader){results, groups, places}, folder, error))
        return NULL;
    for (guint i = 0; i < groups->len; i++) {
        sl_group *const group = g_steal_pointer(&groups->pdata[i]);
        for (guint c = 0; c < group->cells->len; c++)
            name_knobs(group->cells->pdata[c], results->manifest);
        if (group->control)
            name_knobs(group->control, results->manifest);
        sl_upgrade_group(group, results->manifest);
        g_ptr_array_add(group->host ? results->groups : results->missing, group);
    }
    return g_steal_pointer(&results);
}

sl_results *sl_results_read(const char *folder, GError **error)
{
    g_autoptr(sl_results) results = read_folder(folder, error);
    g_autoptr(GPtrArray) names = results ? names_in(folder, SL_RECHECK_PREFIX "????????", error) : NULL;
    if (!names)
        return NULL;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *inner = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *manifest = g_build_filename(inner, SL_MANIFEST_FILE, NULL);
        if (!g_file_test(manifest, G_FILE_TEST_EXISTS)) /* its run was killed as it began */
            continue;
        sl_results *const recheck = read_folder(inner, error);
        if (!recheck)
            return NULL;
        g_ptr_array_add(results->rechecks, recheck);
    }
    return g_steal_pointer(&results);
}
