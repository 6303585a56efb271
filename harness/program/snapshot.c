/* Detects changes in a folder by comparing each file's inode, size and times with a snapshot, and undoes them
 * by copying the original files back. */
#include "program/snapshot.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/names.h"
#include "os/subprocess.h"

enum { MICROSECONDS_BETWEEN_LOOKS = 1000 };

/* A snapshot maps each interned relative path to one of these. The path "" is the folder itself. */
typedef struct entry {
    struct stat about;  /* the file's status when it last matched the snapshot */
    const char *source; /* the file to restore it from, or a link's target; interned */
} entry;

sl_snapshot *sl_snapshot_new(const char *original, GError **error)
{
    g_autoptr(GPtrArray) files = sl_tree_list(original, error);
    sl_snapshot *const snapshot = files ? g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free) : NULL;
    for (guint i = 0; files && i < files->len; i++) {
        const sl_tree_entry *const file = files->pdata[i];
        g_autofree char *target = S_ISLNK(file->about.st_mode) ? g_file_read_link(file->path, NULL) : NULL;
        const entry found = {file->about, g_intern_string(target ? target : file->path)};
        g_hash_table_insert(snapshot, (gpointer)g_intern_string(sl_subpath_if_inside(file->path, original)),
                            g_memdup2(&found, sizeof found));
    }
    return snapshot;
}

sl_snapshot *sl_snapshot_copy(sl_snapshot *snapshot)
{
    sl_snapshot *const copy = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GHashTableIter at;
    g_hash_table_iter_init(&at, snapshot);
    for (gpointer relative, saved; g_hash_table_iter_next(&at, &relative, &saved);)
        g_hash_table_insert(copy, relative, g_memdup2(saved, sizeof(entry)));
    return copy;
}

static bool is_same_time(struct timespec one, struct timespec other)
{
    return one.tv_sec == other.tv_sec && one.tv_nsec == other.tv_nsec;
}

static bool is_folder(const entry *one)
{
    return one && S_ISDIR(one->about.st_mode);
}

/* Returns whether a file is unchanged. st_ctim is compared too, because a process can set st_mtim back but
 * cannot set st_ctim back. */
static bool is_unchanged(const entry *was, const entry *is)
{
    return was && is && was->about.st_mode == is->about.st_mode &&
           (is_folder(is) ||
            (was->about.st_ino == is->about.st_ino && was->about.st_size == is->about.st_size &&
             is_same_time(was->about.st_mtim, is->about.st_mtim) &&
             is_same_time(was->about.st_ctim, is->about.st_ctim)));
}

GPtrArray *sl_snapshot_changes(sl_snapshot *snapshot, const char *folder, GError **error)
{
    g_autoptr(sl_snapshot) now = sl_snapshot_new(folder, error);
    if (!now)
        return NULL;
    GPtrArray *const paths = g_ptr_array_new();
    GHashTableIter at;
    g_hash_table_iter_init(&at, snapshot);
    for (gpointer relative, was; g_hash_table_iter_next(&at, &relative, &was);)
        if (!is_unchanged(was, g_hash_table_lookup(now, relative)))
            g_ptr_array_add(paths, relative);
    g_hash_table_iter_init(&at, now);
    for (gpointer relative; g_hash_table_iter_next(&at, &relative, NULL);)
        if (!g_hash_table_lookup(snapshot, relative))
            g_ptr_array_add(paths, relative);
    sl_names_sort(paths);
    return paths;
}

/* Waits until the file system's timestamps advance, which happens only every few milliseconds. Otherwise a
 * file that is written straight after its status was recorded could keep its times, and seem unchanged. */
static void wait_for_new_timestamp(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    struct stat first, now;
    if (utimensat(AT_FDCWD, parent, NULL, 0) != 0 || stat(parent, &first) != 0)
        return;
    while (utimensat(AT_FDCWD, parent, NULL, 0) == 0 && stat(parent, &now) == 0 &&
           is_same_time(first.st_ctim, now.st_ctim))
        g_usleep(MICROSECONDS_BETWEEN_LOOKS);
}

/* Creates a file, link or folder. A folder stays writable until restore_folder_metadata is called. */
static bool recreate_file(entry *wanted, const char *path, GError **error)
{
    const mode_t mode = wanted->about.st_mode;
    if (S_ISDIR(mode))
        return g_mkdir_with_parents(path, S_IRWXU) == 0 || sl_cannot_write(path, error);
    if (S_ISREG(mode) && !sl_copy_file(wanted->source, path, &wanted->about, error))
        return false;
    const bool is_made =
        S_ISREG(mode) || (S_ISLNK(mode) ? symlink(wanted->source, path) : mknod(path, mode, 0)) == 0;
    return (is_made && lstat(path, &wanted->about) == 0) || sl_cannot_write(path, error);
}

/* Removes what is at the path, unless a folder is there and `wanted`, which may be NULL, is a folder too. */
static void clear_path_for(const char *path, const entry *wanted)
{
    g_autofree char *parent = g_path_get_dirname(path);
    struct stat about;
    if (lstat(parent, &about) == 0 && S_ISDIR(about.st_mode) && !(about.st_mode & S_IWUSR))
        chmod(parent, about.st_mode | S_IWUSR);
    if (!(is_folder(wanted) && lstat(path, &about) == 0 && S_ISDIR(about.st_mode)))
        sl_tree_remove(path);
}

/* Gives each folder the permissions and modification time that the snapshot recorded. */
static bool restore_folder_metadata(sl_snapshot *snapshot, const char *folder, GError **error)
{
    GHashTableIter at;
    g_hash_table_iter_init(&at, snapshot);
    for (gpointer relative, one; g_hash_table_iter_next(&at, &relative, &one);) {
        const struct stat *const wanted = &((const entry *)one)->about;
        g_autofree char *path = is_folder(one) ? g_build_filename(folder, relative, NULL) : NULL;
        struct stat about;
        if (!path || (lstat(path, &about) == 0 && about.st_mode == wanted->st_mode &&
                      is_same_time(about.st_mtim, wanted->st_mtim)))
            continue;
        if (chmod(path, wanted->st_mode & ALLPERMS) != 0 ||
            utimensat(AT_FDCWD, path, (struct timespec[]){wanted->st_mtim, wanted->st_mtim}, 0) != 0)
            return sl_cannot_write(path, error);
    }
    return true;
}

bool sl_snapshot_restore(sl_snapshot *snapshot, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) changes = sl_snapshot_changes(snapshot, folder, error);
    if (!changes)
        return false;
    /* Everything is removed before anything is created, parents first. So if a run replaced a folder with a
     * symbolic link, nothing is removed or written through that link. */
    for (guint i = 0; i < changes->len; i++) {
        g_autofree char *path = g_build_filename(folder, changes->pdata[i], NULL);
        clear_path_for(path, g_hash_table_lookup(snapshot, changes->pdata[i]));
    }
    for (guint i = 0; i < changes->len; i++) {
        g_autofree char *path = g_build_filename(folder, changes->pdata[i], NULL);
        entry *const wanted = g_hash_table_lookup(snapshot, changes->pdata[i]);
        if (wanted && (sl_check_interrupted(error) || !recreate_file(wanted, path, error)))
            return false;
    }
    if (changes->len > 0)
        wait_for_new_timestamp(folder);
    return restore_folder_metadata(snapshot, folder, error);
}

sl_snapshot *sl_snapshot_after_changes(sl_snapshot *earlier, const char *folder, const char *store,
                                       GError **error)
{
    g_autoptr(sl_snapshot) now = sl_snapshot_new(folder, error);
    if (!now || (mkdir(store, S_IRWXU) != 0 && !sl_cannot_write(store, error)))
        return NULL;
    GHashTableIter at;
    g_hash_table_iter_init(&at, now);
    unsigned stored = 0;
    for (gpointer relative, value; g_hash_table_iter_next(&at, &relative, &value);) {
        entry *const is = value;
        const entry *const was = g_hash_table_lookup(earlier, relative);
        if (!S_ISREG(is->about.st_mode))
            continue;
        g_autofree char *kept = is_unchanged(was, is) ? NULL : g_strdup_printf("%s/%u", store, stored++);
        if (kept && (sl_check_interrupted(error) || !sl_copy_file(is->source, kept, &is->about, error)))
            return NULL;
        is->source = kept ? g_intern_string(kept) : was->source;
    }
    wait_for_new_timestamp(folder);
    return g_steal_pointer(&now);
}
