/* Reads, writes, hashes, lists, copies and removes files and folders, and handles their paths. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include <gio/gio.h>

#include "base/error.h"
#include "base/names.h"

GBytes *sl_read_file(const char *path, size_t limit, GError **error)
{
    g_autoptr(FILE) file =
        g_str_equal(path, SL_STANDARD_INPUT) ? fdopen(dup(STDIN_FILENO), "rb") : fopen(path, "rbe");
    struct stat status = {0};
    g_autoptr(GString) contents = g_string_new(NULL);
    if (file && fstat(fileno(file), &status) == 0 && (size_t)status.st_size <= limit) {
        char block[1 << 16];
        for (size_t got; contents->len <= limit && (got = fread(block, 1, sizeof block, file));)
            g_string_append_len(contents, block, (gssize)got);
    }
    if (S_ISDIR(status.st_mode))
        sl_refuse(error, "'%s' is a folder, not a file", path);
    else if (!file || ferror(file))
        sl_cannot_read(path, error);
    else if ((size_t)status.st_size > limit || contents->len > limit)
        sl_refuse(error, "'%s' is over the limit of %zu MiB", path, limit >> 20);
    else
        return g_string_free_to_bytes(g_steal_pointer(&contents));
    return NULL;
}

bool sl_read_record(const char *path, void *record, size_t size)
{
    g_autofree char *bytes = NULL;
    gsize len = 0;
    return g_file_get_contents(path, &bytes, &len, NULL) && len == size && memcpy(record, bytes, size);
}

bool sl_folder_has_entry(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *sl_expand_home(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL) : g_strdup(path);
}

const char *sl_subpath_if_inside(const char *path, const char *folder)
{
    const size_t len = g_str_equal(folder, "/") ? 0 : strlen(folder);
    const bool is_within = strncmp(path, folder, len) == 0 && (path[len] == '/' || !path[len]);
    return is_within ? path + len + (path[len] == '/') : NULL;
}

bool sl_write_all(int fd, const char *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(fd, data + done, size - done));
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

char *sl_hash_file(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = sl_read_file(path, (size_t)1 << 30, error);
    return contents ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents) : NULL;
}

bool sl_cannot_read(const char *path, GError **error)
{
    return sl_refuse(error, "cannot read '%s': %s", path, g_strerror(errno));
}

GPtrArray *sl_folder_paths(const char *folder, const char *pattern, GError **error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    if (!listing) {
        sl_cannot_read(folder, error);
        return NULL;
    }
    GPtrArray *const paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(listing));)
        if (g_pattern_match_simple(pattern, name))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    sl_names_sort(paths);
    return paths;
}

bool sl_folder_has_match(const char *folder, const char *pattern)
{
    g_autoptr(GPtrArray) paths = sl_folder_paths(folder, pattern, NULL);
    return paths && paths->len > 0;
}

static bool add_tree_entries(GPtrArray *entries, const char *path, GError **error)
{
    struct stat about;
    if (lstat(path, &about) != 0)
        return errno == ENOENT || sl_cannot_read(path, error);
    sl_tree_entry *const entry = g_malloc(sizeof *entry + strlen(path) + 1);
    entry->about = about;
    g_stpcpy(entry->path, path);
    g_ptr_array_add(entries, entry);
    if (!S_ISDIR(about.st_mode))
        return true;
    g_autoptr(GPtrArray) inside = sl_folder_paths(path, "*", error);
    for (guint i = 0; inside && i < inside->len; i++)
        if (!add_tree_entries(entries, inside->pdata[i], error))
            return false;
    return inside != NULL;
}

GPtrArray *sl_tree_list(const char *path, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    return add_tree_entries(entries, path, error) ? g_steal_pointer(&entries) : NULL;
}

void sl_tree_remove(const char *path)
{
    if (unlink(path) == 0 || errno != EISDIR)
        return;
    chmod(path, S_IRWXU); /* a build may have made it read-only */
    g_autoptr(GPtrArray) inside = sl_folder_paths(path, "*", NULL);
    for (guint i = 0; inside && i < inside->len; i++)
        sl_tree_remove(inside->pdata[i]);
    rmdir(path);
}

bool sl_cannot_write(const char *path, GError **error)
{
    return sl_fail(error, "cannot write '%s': %s", path, g_strerror(errno));
}

bool sl_move_path(const char *from, const char *to, GError **error)
{
    return rename(from, to) == 0 || sl_cannot_write(to, error);
}

bool sl_copy_file(const char *from, const char *to, const struct stat *about, GError **error)
{
    g_autoptr(GFile) original = g_file_new_for_path(from), copy = g_file_new_for_path(to);
    return g_file_copy(original, copy, G_FILE_COPY_NONE, NULL, NULL, NULL, error) &&
           ((chmod(to, about->st_mode & ACCESSPERMS) == 0 &&
             utimensat(AT_FDCWD, to, (struct timespec[]){about->st_mtim, about->st_mtim}, 0) == 0) ||
            sl_cannot_write(to, error));
}

bool sl_hash_contents(GChecksum *hash, const char *path, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "rbe");
    guchar block[1 << 16];
    for (size_t got; file && (got = fread(block, 1, sizeof block, file));)
        g_checksum_update(hash, block, (gssize)got);
    return (file && !ferror(file)) || sl_cannot_read(path, error);
}

char *sl_resolve_path(const char *path)
{
    char *const existing = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(path), *last = g_path_get_basename(path);
    if (existing || g_str_equal(parent, path))
        return existing ? existing : g_strdup(path);
    g_autofree char *start = sl_resolve_path(parent);
    return g_canonicalize_filename(last, start);
}

char *sl_relative_path(const char *folder, const char *path)
{
    const char *const inside = sl_subpath_if_inside(path, folder);
    if (inside)
        return g_strdup(*inside ? inside : ".");
    g_autofree char *parent = g_path_get_dirname(folder), *rest = sl_relative_path(parent, path);
    return g_str_equal(rest, ".") ? g_strdup("..") : g_strconcat("../", rest, NULL);
}
