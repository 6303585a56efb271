/* Reads a results folder. The manifest lists the groups that were planned, where a group is one workload with
 * one set of parameters. The lines of the samples files then fill in the groups that were measured. */
#include "store/folder.h"

#include <errno.h>
#include <stdio.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/names.h"
#include "store/manifest.h"
#include "store/record.h"

typedef struct reader {
    sl_results *results;
    GPtrArray *groups;  /* the planned groups; a group's first line replaces it and sets its `host` */
    GHashTable *places; /* maps sl_group_key to an index in `groups` */
} reader;

/* Adds one line, which describes a machine or one round of a group. Returns false if the line does not belong
 * to the experiment. A line with a higher `attempt`, as --retry writes, replaces all the group's earlier
 * rounds. A line is ignored if it has a lower `attempt`, comes from another kind of machine, or repeats a
 * round. */
static bool add_record(const reader *state, json_t *record)
{
    const char *const host = sl_json_member_text(record, "host");
    json_t *const machine = json_object_get(record, "machine");
    if (machine)
        return host && json_object_set(state->results->machines, host, machine) == 0;
    g_autoptr(sl_group) group = sl_group_from_json(record);
    g_autofree char *key = group ? sl_group_key(group) : NULL;
    gpointer place = NULL;
    if (!key || !g_hash_table_lookup_extended(state->places, key, NULL, &place))
        return false;
    group->place = GPOINTER_TO_UINT(place);
    sl_group *const existing = state->groups->pdata[group->place];
    if (!existing->host || group->attempt > existing->attempt) {
        state->groups->pdata[existing->place] = g_steal_pointer(&group);
        sl_group_free(existing);
        return true;
    }
    return group->attempt < existing->attempt || !sl_is_same_kind_of_host(group->host, existing->host) ||
           sl_merge_visit(existing, group);
}

static bool read_shard(const reader *state, const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    g_autofree char *line = NULL;
    size_t size = 0, number = 1;
    for (ssize_t len; file && (len = getline(&line, &size, file)) > 0; number++) {
        g_autoptr(json_t) record = sl_decode_record(line, (size_t)len);
        if (!record && (line[len - 1] != '\n' || strspn(line, " \r\n") == (size_t)len))
            continue;
        if (!record)
            return sl_refuse(
                error, "%s:%zu: the line is damaged; delete it, and the same run measures that part again",
                path, number);
        if (sl_json_member_text(record, "fingerprint") != state->results->manifest->fingerprint)
            return sl_refuse(error,
                             "%s:%zu: these samples come from another experiment, input or build than "
                             "the manifest beside them; move the file out of the folder",
                             path, number);
        if (!add_record(state, record))
            return sl_refuse(error, "%s:%zu: the line is not a group of this folder's experiment", path,
                             number);
    }
    return (file && !ferror(file)) || sl_refuse(error, "cannot read '%s': %s", path, g_strerror(errno));
}

static GPtrArray *list_matching_files(const char *folder, const char *pattern, GError **error)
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

static bool read_shards(const reader *state, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) names = list_matching_files(folder, SL_SAMPLES_FILES, error);
    if (!names)
        return false;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!read_shard(state, path, error))
            return false;
    }
    return true;
}

static void set_family_and_knobs(sl_cell *cell, const sl_manifest *manifest)
{
    const sl_manifest_strategy *const strategy = sl_manifest_find_strategy(manifest, cell->strategy);
    cell->family = strategy->family;
    cell->knobs = strategy->knobs;
}

/* Reading the clocks can add this much CPU time to a pass, if each pass is timed separately. */
enum { CLOCKS_NS_PER_PASS = 1000 };

/* Returns whether most samples took over 1.25 times as much CPU time as wall time. That shows several
 * threads, since even a waiting thread spins. */
static bool kept_several_cpus_busy(const sl_group *group)
{
    guint samples = 0, parallel = 0;
    for (guint i = 0; i < group->cells->len; i++) {
        const GArray *const rounds = ((const sl_cell *)group->cells->pdata[i])->samples;
        for (guint round = 0; round < rounds->len; round++, samples++) {
            const guint64 *const sum = g_array_index(rounds, sl_sample, round).column;
            parallel += sum[SL_SAMPLE_CPU_NS] >
                        sum[SL_SAMPLE_NS] / 4 * 5 + CLOCKS_NS_PER_PASS * sum[SL_SAMPLE_PASSES];
        }
    }
    return 2 * parallel > samples;
}

/* Sets `threads` and `counts_race` for a group from an older folder, whose lines have neither. The workloads
 * named here are the built-in ones that had threads then, so the list never grows. A user's workload, which
 * is the only kind with a hash, is judged by its CPU time. */
static void infer_threads(sl_group *group, const sl_manifest *manifest)
{
    if (group->threads || sl_group_is_program(group))
        return;
    const char *const threads = sl_group_param(group, "threads");
    group->counts_race = g_str_equal(group->workload, "unshare-race");
    if (sl_manifest_find_workload(manifest, group->workload)->sha256)
        group->threads = kept_several_cpus_busy(group) ? 2 : 1;
    else if (threads)
        group->threads = (guint)g_ascii_strtoull(threads, NULL, 10);
    else
        group->threads = group->counts_race || g_str_equal(group->workload, "handoff") ? 2 : 1;
}

static sl_results *read_folder(const char *folder, GError **error)
{
    g_autoptr(sl_results) results = sl_results_new(folder);
    g_autoptr(json_t) manifest = sl_read_manifest(folder, error);
    if (!manifest)
        return NULL;
    results->manifest = sl_parse_manifest(manifest);
    g_autoptr(GPtrArray) matrices =
        sl_matrices_from_json(json_object_get(json_object_get(manifest, "experiment"), "blocks"));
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
        g_hash_table_insert(places, sl_group_key(group), GUINT_TO_POINTER(i));
    }
    if (!read_shards(&(reader){results, groups, places}, folder, error))
        return NULL;
    for (guint i = 0; i < groups->len; i++) {
        sl_group *const group = g_steal_pointer(&groups->pdata[i]);
        for (guint c = 0; c < group->cells->len; c++)
            set_family_and_knobs(group->cells->pdata[c], results->manifest);
        if (group->control)
            set_family_and_knobs(group->control, results->manifest);
        infer_threads(group, results->manifest);
        g_ptr_array_add(group->host ? results->groups : results->missing, group);
    }
    return g_steal_pointer(&results);
}

sl_results *sl_results_read(const char *folder, GError **error)
{
    g_autoptr(sl_results) results = read_folder(folder, error);
    g_autoptr(GPtrArray) names =
        results ? list_matching_files(folder, SL_RECHECK_PREFIX "????????", error) : NULL;
    if (!names)
        return NULL;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *inner = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *manifest = g_build_filename(inner, SL_MANIFEST_FILE, NULL);
        if (!g_file_test(manifest, G_FILE_TEST_EXISTS)) /* the recheck was killed before it wrote anything */
            continue;
        sl_results *const recheck = read_folder(inner, error);
        if (!recheck)
            return NULL;
        g_ptr_array_add(results->rechecks, recheck);
    }
    return g_steal_pointer(&results);
}
