/* Detects changes in a folder by comparing each file's inode, size and times with a snapshot, and undoes them
 * by copying the original files back. */
#include "program/snapshot.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "base/names.h"
#include "os/subprocess.h"
#include "program/tree.h"

enum { MICROSECONDS_BETWEEN_LOOKS = 1000 };

typedef struct entry {
    struct stat about;  /* the file's status when it last matched the snapshot */
    const char *source; /* the file to restore it from, or a link's target; interned */
} entry;

struct sl_snapshot {
    GHashTable *entries; /* an entry for each interned relative path; "" is the folder itself */
};

static sl_snapshot *new_snapshot(void)
{
    sl_snapshot *const snapshot = g_new(sl_snapshot, 1);
    snapshot->entries = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    return snapshot;
}

static void put(sl_snapshot *snapshot, const char *relative, entry one)
{
    g_hash_table_insert(snapshot->entries, (gpointer)g_intern_string(relative), g_memdup2(&one, sizeof one));
}

static entry entry_for(const char *path, const struct stat *about)
{
    g_autofree char *text = S_ISLNK(about->st_mode) ? g_file_read_link(path, NULL) : NULL;
    return (entry){*about, g_intern_string(text ? text : path)};
}

typedef struct listing {
    const char *folder;
    sl_snapshot *found;
} listing;

static bool list_entry(const char *path, const struct stat *about, G_GNUC_UNUSED bool *enters, void *data,
                       G_GNUC_UNUSED GError **error)
{
    const listing *const job = data;
    put(job->found, sl_path_within(path, job->folder), entry_for(path, about));
    return true;
}

sl_snapshot *sl_snapshot_new(const char *original, GError **error)
{
    g_autoptr(sl_snapshot) snapshot = new_snapshot();
    return sl_tree_walk(original, list_entry, &(listing){original, snapshot}, error)
               ? g_steal_pointer(&snapshot)
               : NULL;
}

sl_snapshot *sl_snapshot_copy(const sl_snapshot *snapshot)
{
    sl_snapshot *const copy = new_snapshot();
    GHashTableIter at;
    g_hash_table_iter_init(&at, snapshot->entries);
    for (gpointer relative, one; g_hash_table_iter_next(&at, &relative, &one);)
        put(copy, relative, *(const entry *)one);
    return copy;
}

void sl_snapshot_free(sl_snapshot *snapshot)
{
    g_hash_table_unref(snapshot->entries);
    g_free(snapshot);
}

static entry *find(const sl_snapshot *snapshot, const char *relative)
{
    return g_hash_table_lookup(snapshot->entries, relative);
}

static bool is_same_time(struct timespec one, struct timespec other)
{
    return one.tv_sec == other.tv_sec && one.tv_nsec == other.tv_nsec;
}

static bool is_folder(const entry *one)
{
    return one && S_ISDIR(one->about.st_mode);
}

/* A program can set a file's time of modification back, but not its time of status change, st_ctim. */
static bool is_same(const entry *was, const entry *is)
{
    return was && is && was->about.st_mode == is->about.st_mode &&
           (is_folder(is) ||
            (was->about.st_ino == is->about.st_ino && was->about.st_size == is->about.st_size &&
             is_same_time(was->about.st_mtim, is->about.st_mtim) &&
             is_same_time(was->about.st_ctim, is->about.st_ctim)));
}

/* Returns the sorted, interned paths whose entries differ. */
static GPtrArray *differences(const sl_snapshot *before, const sl_snapshot *now)
{
    GPtrArray *const paths = g_ptr_array_new();
    GHashTableIter at;
    g_hash_table_iter_init(&at, before->entries);
    for (gpointer relative, was; g_hash_table_iter_next(&at, &relative, &was);)
        if (!is_same(was, find(now, relative)))
            g_ptr_array_add(paths, relative);
    g_hash_table_iter_init(&at, now->entries);
    for (gpointer relative; g_hash_table_iter_next(&at, &relative, NULL);)
        if (!find(before, relative))
            g_ptr_array_add(paths, relative);
    sl_names_sort(paths);
    return paths;
}

GPtrArray *sl_snapshot_changes(const sl_snapshot *snapshot, const char *folder, GError **error)
{
    g_autoptr(sl_snapshot) now = sl_snapshot_new(folder, error);
    return now ? differences(snapshot, now) : NULL;
}

/* Waits until the file system's timestamps advance, which happens only every few milliseconds. Otherwise a
 * file that is written straight after its status was recorded could keep the same times, and seem unchanged.
 */
static void await_next_tick(const char *folder)
{
    g_autofree char *parent = g_path_get_dirname(folder);
    struct stat first, now;
    if (utimensat(AT_FDCWD, parent, NULL, 0) != 0 || stat(parent, &first) != 0)
        return;
    while (utimensat(AT_FDCWD, parent, NULL, 0) == 0 && stat(parent, &now) == 0 &&
           is_same_time(first.st_ctim, now.st_ctim))
        g_usleep(MICROSECONDS_BETWEEN_LOOKS);
}

/* Creates a file, link or folder. A folder is made writable; restore_folders sets its real permissions later.
 */
static bool create_entry(entry *wanted, const char *path, GError **error)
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

/* Removes what is at the path, unless that is a folder which should stay. */
static void remove_entry(const char *path, const entry *wanted)
{
    g_autofree char *parent = g_path_get_dirname(path);
    struct stat about;
    if (lstat(parent, &about) == 0 && S_ISDIR(about.st_mode) && !(about.st_mode & S_IWUSR))
        chmod(parent, about.st_mode | S_IWUSR);
    if (!(is_folder(wanted) && lstat(path, &about) == 0 && S_ISDIR(about.st_mode)))
        sl_tree_remove(path);
}

static bool restore_folders(const sl_snapshot *snapshot, const char *folder, GError **error)
{
    GHashTableIter at;
    g_hash_table_iter_init(&at, snapshot->entries);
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
        remove_entry(path, find(snapshot, changes->pdata[i]));
    }
    for (guint i = 0; i < changes->len; i++) {
        g_autofree char *path = g_build_filename(folder, changes->pdata[i], NULL);
        entry *const wanted = find(snapshot, changes->pdata[i]);
        if (wanted && (sl_check_interrupted(error) || !create_entry(wanted, path, error)))
            return false;
    }
    if (changes->len > 0)
        await_next_tick(folder);
    return restore_folders(snapshot, folder, error);
}

bool sl_snapshot_update(sl_snapshot *snapshot, const char *folder, const char *store, GError **error)
{
    g_autoptr(sl_snapshot) now = sl_snapshot_new(folder, error);
    if (!now || (mkdir(store, S_IRWXU) != 0 && !sl_cannot_write(store, error)))
        return false;
    GHashTableIter at;
    g_hash_table_iter_init(&at, now->entries);
    unsigned stored = 0;
    for (gpointer relative, one; g_hash_table_iter_next(&at, &relative, &one);) {
        entry *const is = one;
        const entry *const was = find(snapshot, relative);
        if (!S_ISREG(is->about.st_mode))
            continue;
        g_autofree char *kept = is_same(was, is) ? NULL : g_strdup_printf("%s/%u", store, stored++);
        if (kept && (sl_check_interrupted(error) || !sl_copy_file(is->source, kept, &is->about, error)))
            return false;
        is->source = kept ? g_intern_string(kept) : was->source;
    }
    GHashTable *const former = snapshot->entries;
    snapshot->entries = now->entries;
    now->entries = former;
    await_next_tick(folder);
    return true;
}
