/* Creates a results folder, with a manifest.json that describes the run. Appends measurements a line at a
 * time, so that a killed run can be resumed. Several processes may each measure a shard (a part) of one run
 * at once, and each appends to its own samples file. */
#include "store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "store/manifest.h"
#include "store/profile.h"
#include "store/record.h"

bool sl_folder_has_plots(const char *folder)
{
    return sl_folder_has_entry(folder, "index.html") || sl_folder_has_entry(folder, "plots");
}

bool sl_refuse_unwritable(const char *folder, GError **error)
{
    return sl_refuse(error, "cannot write results to '%s': %s", folder, g_strerror(errno));
}

/* Creates the folder and its manifest. Processes that start together may all try, so each writes a temporary
 * file and calls link(), which never replaces a file. rename() is for file systems without links. */
static bool write_manifest_if_absent(const char *folder, const json_t *manifest, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0)
        return sl_refuse_unwritable(folder, error);
    if (sl_folder_has_entry(folder, SL_MANIFEST_FILE))
        return true;
    /* The manifest is looked for again, since another process may have just written it and its samples. */
    if ((sl_folder_has_match(folder, SL_SAMPLES_FILES) || sl_folder_has_plots(folder)) &&
        !sl_folder_has_entry(folder, SL_MANIFEST_FILE))
        return sl_refuse(
            error, "'%s' has no %s, but has files that a run would take for its own; choose another folder",
            folder, SL_MANIFEST_FILE);
    g_autofree char *path = g_build_filename(folder, SL_MANIFEST_FILE, NULL);
    g_autofree char *unfinished = g_strdup_printf("%s.%08x", path, g_random_int());
    g_autofree char *text = json_dumps(manifest, JSON_INDENT(1));
    const bool written =
        g_file_set_contents_full(unfinished, text, -1, G_FILE_SET_CONTENTS_DURABLE, 0666, error) &&
        (link(unfinished, path) == 0 || errno == EEXIST || g_rename(unfinished, path) == 0 ||
         sl_refuse_unwritable(folder, error));
    g_remove(unfinished);
    return written;
}

static bool check_stored_manifest_matches(const char *folder, json_t *manifest, GError **error)
{
    g_autoptr(json_t) stored = sl_read_manifest(folder, error);
    if (sl_is_profile_manifest(stored))
        return sl_refuse(error, "'%s' holds a profile; choose another folder", folder);
    g_autofree char *difference = stored ? sl_describe_manifest_change(stored, manifest) : NULL;
    if (difference)
        return sl_refuse(error, "'%s' holds a different experiment: %s. Choose another folder", folder,
                         difference);
    return stored != NULL;
}

/* A killed run may leave a last line with no newline. This adds the newline if the line's checksum is right,
 * and otherwise removes the line. */
static bool repair_last_line(const sl_samples_file *log, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(log->fd, FALSE, error);
    if (!file)
        return false;
    const char *const text = g_mapped_file_get_contents(file);
    const size_t len = g_mapped_file_get_length(file);
    if (len == 0 || text[len - 1] == '\n')
        return true;
    const char *const newline = memrchr(text, '\n', len), *const last = newline ? newline + 1 : text;
    g_auto(sl_tokens) tokens = {0};
    const sl_token *const record = sl_decode_record(&tokens, last, (size_t)(text + len - last));
    return (record ? write(log->fd, "\n", 1) == 1 : ftruncate(log->fd, last - text) == 0) ||
           sl_refuse_unwritable(log->path, error);
}

static bool open_and_lock_samples_file(sl_samples_file *log, const char *folder, GError **error)
{
    log->fd = open(log->path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    if (log->fd < 0)
        return sl_refuse_unwritable(folder, error);
    if (flock(log->fd, LOCK_EX | LOCK_NB) == 0)
        return true;
    return sl_refuse(error, "cannot lock '%s': %s", log->path,
                     errno == EWOULDBLOCK ? "another run is already writing this shard" : g_strerror(errno));
}

/* A run in which every program failed saves only the errors, and at most one time for each. The user will
 * now change the program and repeat the command, so those files make way for the new run. */
static void remove_if_only_errors(const char *folder)
{
    g_autofree char *manifest = g_build_filename(folder, SL_MANIFEST_FILE, NULL);
    g_autoptr(GPtrArray) samples = sl_folder_paths(folder, SL_SAMPLES_FILES, NULL);
    if (!samples || samples->len != 1 || sl_folder_has_entry(folder, "plots"))
        return;
    g_autoptr(sl_results) stored = sl_results_read(folder, NULL);
    bool has_only_errors = stored && sl_all_programs_failed(stored);
    for (guint i = 0; has_only_errors && i < stored->groups->len; i++)
        has_only_errors = ((const sl_group *)stored->groups->pdata[i])->planned_rounds == 1;
    if (has_only_errors && g_remove(samples->pdata[0]) == 0)
        g_remove(manifest);
}

sl_samples_file *sl_samples_file_open(const char *folder, json_t *manifest, unsigned shard, unsigned shards,
                                      GError **error)
{
    g_autofree char *name = g_strdup_printf("samples-%u-of-%u.jsonl", shard, shards);
    g_autoptr(sl_samples_file) log = g_new(sl_samples_file, 1);
    *log = (sl_samples_file){.path = g_build_filename(folder, name, NULL), .fd = -1};
    if (shards == 1)
        remove_if_only_errors(folder);
    const bool is_new = !sl_folder_has_entry(folder, name);
    if (!write_manifest_if_absent(folder, manifest, error) ||
        !check_stored_manifest_matches(folder, manifest, error) ||
        !open_and_lock_samples_file(log, folder, error))
        return NULL;
    log->stored = sl_results_read(folder, error);
    if (!log->stored && is_new)
        g_remove(log->path);
    return log->stored && repair_last_line(log, error) ? g_steal_pointer(&log) : NULL;
}

void sl_samples_file_close(sl_samples_file *log)
{
    if (log->fd >= 0)
        close(log->fd);
    g_free(log->path);
    g_clear_pointer(&log->stored, sl_results_free);
    g_free(log);
}

bool sl_samples_file_sync(sl_samples_file *log, GError **error)
{
    log->synced = g_get_monotonic_time();
    return fdatasync(log->fd) == 0 || sl_cannot_write(log->path, error);
}

bool sl_samples_file_append(sl_samples_file *log, json_t *record, GError **error)
{
    json_object_set_new(record, "fingerprint", json_string(log->stored->manifest->fingerprint));
    g_autofree char *line = sl_encode_record(record);
    if (!sl_write_all(log->fd, line, strlen(line)))
        return sl_cannot_write(log->path, error);
    return g_get_monotonic_time() - log->synced < G_USEC_PER_SEC || sl_samples_file_sync(log, error);
}

char *sl_new_results_folder(const char *parent, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_mkdir_with_parents(parent, 0777);
    for (unsigned attempt = 1;; attempt++) {
        g_autofree char *name = attempt > 1 ? g_strdup_printf("%s-%u", time, attempt) : g_strdup(time);
        g_autofree char *folder = g_build_filename(parent, name, NULL);
        g_autofree char *latest = g_build_filename(parent, "latest", NULL);
        g_autofree char *new_link = g_strconcat(folder, ".latest", NULL);
        const bool made = g_mkdir(folder, 0777) == 0;
        if (!made && errno == EEXIST)
            continue;
        if (made && symlink(name, new_link) == 0 && g_rename(new_link, latest) == 0)
            return g_steal_pointer(&folder);
        sl_refuse_unwritable(made ? latest : parent, error);
        g_remove(new_link);
        g_rmdir(folder);
        return NULL;
    }
}
