/* Walks, copies, hashes and removes files and folders. Walking and removing never follow a symbolic link. */
#ifndef SL_PROGRAM_TREE_H
#define SL_PROGRAM_TREE_H

#include <stdbool.h>
#include <sys/stat.h>

#include <glib.h>

/* A visitor sets `*enters` to false to skip a folder's contents, and returns false to end the walk. */
typedef bool sl_tree_visitor(const char *path, const struct stat *about, bool *enters, void *data,
                             GError **error);

/* Visits `path` and all below it, in the order of their names, each folder before its contents. A path that
 * does not exist is no error. */
bool sl_tree_walk(const char *path, sl_tree_visitor *visit, void *data, GError **error);

/* Returns the sorted names in one folder. */
GPtrArray *sl_folder_names(const char *folder, GError **error);

/* Removes a file, or a folder with everything in it. */
void sl_tree_remove(const char *path);

/* Makes the new file `to` with the contents of `from`, and the permissions and time that `about` gives. */
bool sl_copy_file(const char *from, const char *to, const struct stat *about, GError **error);

/* Sets the error to "cannot write PATH" with the reason in errno, and returns false. */
bool sl_cannot_write(const char *path, GError **error);

/* Adds a file's contents, however long, to a hash. */
bool sl_hash_contents(GChecksum *hash, const char *path, GError **error);

/* Works like realpath, but the last parts of the path need not exist. */
char *sl_resolve_path(const char *path);

/* Returns `path` relative to `folder`, such as "../lib/a.cc". Both must be canonical. */
char *sl_relative_path(const char *folder, const char *path);

#endif
