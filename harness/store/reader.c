/* Reads a results folder. Its manifest.json lists the planned groups. A group is one workload (benchmark)
 * with one set of parameters, and has a cell for each strategy (string implementation). Each line of the
 * samples files holds one round (one repetition) of a group, and this file joins the rounds. */
#include "store/folder.h"

#include "base/error.h"
#include "base/file.h"
#include "store/manifest.h"
#include "store/profile.h"
#include "store/record.h"

typedef struct reader {
    sl_results *results;
    GPtrArray *groups;  /* the planned groups; a group's first line replaces it and sets its `host` */
    GHashTable *places; /* maps sl_group_key to an index in `groups` */
} reader;

/* Merges a later round's metrics (the extra results that a workload reports) into the cell's. A number
 * becomes the mean over the rounds. A series of points is measured only once, so the first is kept. */
static void merge_metrics(sl_cell *cell, json_t *metrics)
{
    const char *name = NULL;
    json_t *value = NULL;
    if (metrics && !cell->metrics)
        cell->metrics = json_object();
    json_object_foreach(metrics, name, value) {
        const json_t *const kept = json_object_get(cell->metrics, name);
        const double mean = json_number_value(kept);
        if (!kept)
            json_object_set(cell->metrics, name, value);
        else if (json_is_number(kept))
            json_object_set_new(cell->metrics, name,
                                json_real(mean + (json_number_value(value) - mean) / cell->samples->len));
    }
}

static void merge_latency(sl_latency **all_rounds, const sl_latency *later)
{
    if (later && !*all_rounds)
        *all_rounds = g_new0(sl_latency, 1);
    if (later)
        sl_latency_merge(*all_rounds, later);
}

/* Adds a strategy's later round to its earlier ones. One failed round makes the whole cell fail. */
static void merge_cell(sl_cell *cell, const sl_cell *later)
{
    if (cell->status != SL_CELL_OK)
        return;
    if (later->status != SL_CELL_OK) {
        sl_cell_mark_failed(cell, later->status, later->message);
        return;
    }
    if (!cell->memory_basis && later->memory_basis) {
        cell->memory_basis = later->memory_basis;
        cell->default_slots = later->default_slots;
        memcpy(cell->result, later->result, sizeof cell->result);
    }
    g_array_append_vals(cell->samples, later->samples->data, later->samples->len);
    merge_metrics(cell, later->metrics);
    merge_latency(&cell->latency, later->latency);
}

/* Adds the one round that `later` holds to `group`, unless `group` already has that round. Returns false if
 * the two do not have the same strategies in the same order. */
static bool merge_round(sl_group *group, const sl_group *later)
{
    if (later->visits->len == 0 || sl_group_has_round(group, g_array_index(later->visits, sl_visit, 0).round))
        return true;
    if (later->cells->len != group->cells->len)
        return false;
    for (guint i = 0; i < group->cells->len; i++) {
        sl_cell *const cell = group->cells->pdata[i];
        if (cell->strategy != ((const sl_cell *)later->cells->pdata[i])->strategy)
            return false;
        merge_cell(cell, later->cells->pdata[i]);
    }
    if (group->control && later->control)
        merge_cell(group->control, later->control);
    else
        g_clear_pointer(&group->control, sl_cell_free);
    merge_latency(&group->empty_calls, later->empty_calls);
    g_ptr_array_extend(group->varying_files, later->varying_files, NULL, NULL);
    group->output_sha256 = later->output_sha256;
    g_array_append_vals(group->visits, later->visits->data, 1);
    return true;
}

/* Adds one line, which describes a machine or one round of a group. Returns false if the line does not belong
 * to the experiment. A line with a higher `attempt`, as --retry writes, replaces all the group's earlier
 * rounds. A line is ignored if it has a lower `attempt`, comes from another kind of machine, or repeats a
 * round. */
static bool add_line(const reader *state, const sl_token *record)
{
    const sl_token *const machine = sl_token_member(record, "machine");
    if (machine) {
        const char *const host = sl_token_member_text(record, "host");
        return host && json_object_set_new(state->results->machines, host, sl_token_to_json(machine)) == 0;
    }
    g_autoptr(sl_group) group = sl_group_from_record(record);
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
           merge_round(existing, group);
}

static bool read_samples_file(const reader *state, const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    g_autofree char *line = NULL;
    g_auto(sl_tokens) tokens = {0};
    size_t size = 0, number = 1;
    for (ssize_t len; file && (len = getline(&line, &size, file)) > 0; number++) {
        const sl_token *const record = sl_decode_record(&tokens, line, (size_t)len);
        if (!record && (line[len - 1] != '\n' || strspn(line, " \r\n") == (size_t)len))
            continue;
        if (!record)
            return sl_refuse(
                error, "%s:%zu: the line is damaged; delete it, and the same run measures that part again",
                path, number);
        if (sl_token_member_text(record, "fingerprint") != state->results->manifest->fingerprint)
            return sl_refuse(error,
                             "%s:%zu: these samples come from another experiment, input or build than "
                             "the manifest beside them; move the file out of the folder",
                             path, number);
        if (!add_line(state, record))
            return sl_refuse(error, "%s:%zu: the line is not a case of this folder's experiment", path,
                             number);
    }
    return (file && !ferror(file)) || sl_cannot_read(path, error);
}

static bool read_all_samples_files(const reader *state, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = sl_folder_paths(folder, SL_SAMPLES_FILES, error);
    for (guint i = 0; paths && i < paths->len; i++)
        if (!read_samples_file(state, paths->pdata[i], error))
            return false;
    return paths != NULL;
}

/* For a variant such as sso:SSO_INLINE=23, copies the name sso and the compile-time options to the cell. */
static void copy_variant_details(sl_cell *cell, const sl_manifest *manifest)
{
    const sl_manifest_strategy *const strategy = sl_manifest_find_strategy(manifest, cell->strategy);
    cell->family = strategy->family;
    cell->knobs = strategy->knobs;
}

/* Reading the clocks can add this much CPU time to each call of the workload's timed loop. */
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
 * named here are the built-in ones that had threads then, so the list never grows. Only a user's workload has
 * a `sha256`, and its threads are inferred from its CPU time. */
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

/* Reads one folder, but not its rechecks: the subfolders of runs that timed the fastest variants again. */
static sl_results *read_folder_without_rechecks(const char *folder, GError **error)
{
    g_autoptr(sl_results) results = sl_results_new(folder);
    g_autoptr(json_t) manifest = sl_read_manifest(folder, error);
    if (!manifest)
        return NULL;
    results->manifest = sl_parse_manifest(manifest);
    if (sl_is_profile_manifest(manifest))
        return (results->profile = sl_read_profile(folder, error)) ? g_steal_pointer(&results) : NULL;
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
    if (!read_all_samples_files(&(reader){results, groups, places}, folder, error))
        return NULL;
    for (guint i = 0; i < groups->len; i++) {
        sl_group *const group = g_steal_pointer(&groups->pdata[i]);
        for (guint c = 0; c < group->cells->len; c++)
            copy_variant_details(group->cells->pdata[c], results->manifest);
        if (group->control)
            copy_variant_details(group->control, results->manifest);
        infer_threads(group, results->manifest);
        g_ptr_array_add(group->host ? results->groups : results->missing, group);
    }
    return g_steal_pointer(&results);
}

sl_results *sl_results_read(const char *folder, GError **error)
{
    g_autoptr(sl_results) results = read_folder_without_rechecks(folder, error);
    g_autoptr(GPtrArray) rechecks =
        results ? sl_folder_paths(folder, SL_RECHECK_PREFIX "????????", error) : NULL;
    if (!rechecks)
        return NULL;
    for (guint i = 0; i < rechecks->len; i++) {
        if (!sl_folder_has_entry(rechecks->pdata[i], SL_MANIFEST_FILE))
            continue; /* the recheck was killed before it wrote anything */
        sl_results *const recheck = read_folder_without_rechecks(rechecks->pdata[i], error);
        if (!recheck)
            return NULL;
        g_ptr_array_add(results->rechecks, recheck);
    }
    return g_steal_pointer(&results);
}
