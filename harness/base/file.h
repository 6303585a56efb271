/* Reads, writes and hashes whole files, and handles their paths. */
#ifndef SL_BASE_FILE_H
#define SL_BASE_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

#define SL_STANDARD_INPUT "-"

/* Returns the whole contents of a file or a pipe, or of standard input if `path` is "-". A NUL follows the
 * contents in memory. Contents of more than `limit` bytes are refused. */
GBytes *sl_read_file(const char *path, size_t limit, GError **error);

bool sl_folder_has_entry(const char *folder, const char *name);

/* Returns a copy of `path` in which a leading "~/" is replaced by the user's home folder. */
char *sl_expand_home(const char *path);

/* Returns `path` relative to `folder`, such as "b/c" for "/a/b/c" and "/a", or NULL if `path` is outside the
 * folder. Both arguments must be canonical paths. */
const char *sl_path_relative_to(const char *path, const char *folder);

/* Writes all of `data`, continuing after partial writes. On failure it returns false with errno set. */
bool sl_write_all(int fd, const char *data, size_t size);

/* Returns the SHA-256 hash of the file, in hexadecimal. */
char *sl_hash_file(const char *path, GError **error);

#endif
