/* Reads, writes, hashes, lists, copies and removes files and folders, and handles their paths. */
#ifndef SL_BASE_FILE_H
#define SL_BASE_FILE_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

#define SL_STANDARD_INPUT "-"

/* Returns the whole contents of a file or a pipe, or of standard input if `path` is "-". A NUL follows the
 * contents in memory. Contents of more than `limit` bytes are refused. */
GBytes *sl_read_file(const char *path, size_t limit, GError **error);

/* Copies a file into `record`, and returns true, if the file has exactly that size. */
bool sl_read_record(const char *path, void *record, size_t size);

bool sl_folder_has_entry(const char *folder, const char *name);

/* Returns a newly allocated copy of `path` in which a leading "~/" is replaced by the user's home folder. */
char *sl_expand_home(const char *path);

/* Returns `path` relative to `folder`, such as "b/c" for "/a/b/c" and "/a", or NULL if `path` is outside the
 * folder. Both arguments must be canonical paths. */
const char *sl_subpath_if_inside(const char *path, const char *folder);

/* Writes all of `data`, continuing after partial writes. On failure it returns false with errno set. */
bool sl_write_all(int fd, const char *data, size_t size);

/* Returns the SHA-256 hash of the file as newly allocated hexadecimal text. */
char *sl_hash_file(const char *path, GError **error);

typedef struct sl_tree_entry {
    struct stat about;
    char path[];
} sl_tree_entry;

/* Returns an sl_tree_entry for `path` and for everything below it, in the order of their names, each folder
 * before its contents. Symbolic links are not followed. The list is empty if the path does not exist. */
GPtrArray *sl_tree_list(const char *path, GError **error);

/* Returns the sorted paths of the folder's entries whose names match a pattern such as "*.so". */
GPtrArray *sl_folder_paths(const char *folder, const char *pattern, GError **error);
bool sl_folder_has_match(const char *folder, const char *pattern);

/* Removes a file, or a folder with everything in it. Follows no symbolic link, and ignores failures. */
void sl_tree_remove(const char *path);

/* Copies `from` to the new file `to`, which gets the permissions and modification time in `about`. */
bool sl_copy_file(const char *from, const char *to, const struct stat *about, GError **error);

/* Renames a file or a folder. */
bool sl_move_path(const char *from, const char *to, GError **error);

/* Both return false, and set the error to "cannot read PATH" or "cannot write PATH" with errno's text. */
bool sl_cannot_read(const char *path, GError **error);
bool sl_cannot_write(const char *path, GError **error);

/* Adds a file's contents, however long, to a hash. */
bool sl_hash_contents(GChecksum *hash, const char *path, GError **error);

/* Works like realpath, but the last parts of the path need not exist. The caller frees the result. */
char *sl_resolve_path(const char *path);

/* Returns `path` relative to `folder`, such as "../lib/a.cc", newly allocated. Both must be canonical. */
char *sl_relative_path(const char *folder, const char *path);

#endif
