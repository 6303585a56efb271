/* Lists, copies, hashes and removes files and folders. Listing and removing never follow a symbolic link. */
#ifndef SL_PROGRAM_TREE_H
#define SL_PROGRAM_TREE_H

#include <stdbool.h>
#include <sys/stat.h>

#include <glib.h>

typedef struct sl_tree_entry {
    struct stat about;
    char path[];
} sl_tree_entry;

/* Returns an sl_tree_entry for `path` and for everything below it, in the order of their names, each folder
 * before its contents. The list is empty if the path does not exist. */
GPtrArray *sl_tree_list(const char *path, GError **error);

/* Returns the sorted paths of what is directly in one folder. */
GPtrArray *sl_folder_paths(const char *folder, GError **error);

/* Removes a file, or a folder with everything in it. */
void sl_tree_remove(const char *path);

/* Makes the new file `to` with the contents of `from`, and the permissions and time that `about` gives. */
bool sl_copy_file(const char *from, const char *to, const struct stat *about, GError **error);

/* Renames a file or a folder. */
bool sl_move_path(const char *from, const char *to, GError **error);

/* These set the error to "cannot read PATH" or "cannot write PATH" with the reason in errno, and return
 * false. */
bool sl_cannot_read(const char *path, GError **error);
bool sl_cannot_write(const char *path, GError **error);

/* Adds a file's contents, however long, to a hash. */
bool sl_hash_contents(GChecksum *hash, const char *path, GError **error);

/* Works like realpath, but the last parts of the path need not exist. */
char *sl_resolve_path(const char *path);

/* Returns `path` relative to `folder`, such as "../lib/a.cc". Both must be canonical. */
char *sl_relative_path(const char *folder, const char *path);

#endif
