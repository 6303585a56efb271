/* Listing and removing a folder with all that is in it. Neither follows a link. */
#ifndef SL_PROGRAM_TREE_H
#define SL_PROGRAM_TREE_H

#include <stdbool.h>
#include <sys/stat.h>

#include <glib.h>

/* Sets `*enters` to false to pass over what is in a folder. Returning false ends the walk. */
typedef bool sl_tree_visitor(const char *path, const struct stat *about, bool *enters, void *data,
                             GError **error);

/* Visits `path` and all below it, in the order of their names, each folder before its contents. A path that
 * does not exist is no error. */
bool sl_tree_walk(const char *path, sl_tree_visitor *visit, void *data, GError **error);

/* The names in one folder, sorted. */
GPtrArray *sl_folder_names(const char *folder, GError **error);

/* Removes a file too. */
void sl_tree_remove(const char *path);

/* Makes the new file `to` with the contents of `from`, and the permissions and time that `about` gives. */
bool sl_copy_file(const char *from, const char *to, const struct stat *about, GError **error);

/* Fails with the reason that errno gives. */
bool sl_cannot_write(const char *path, GError **error);

/* Adds a file's contents, however long, to a hash. */
bool sl_hash_contents(GChecksum *hash, const char *path, GError **error);

/* The path with the links of as much of it as exists resolved. */
char *sl_resolve_path(const char *path);

/* The way from a folder to `path`, such as "../lib/a.cc". Both are canonical. */
char *sl_relative_path(const char *folder, const char *path);

#endif
