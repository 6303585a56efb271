/* Reading and writing whole files. */
#ifndef SL_BASE_FILE_H
#define SL_BASE_FILE_H

#include <stdbool.h>
#include <stdio.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

#define SL_STANDARD_INPUT "-"

/* The whole of a file, a pipe or standard input, followed in memory by a NUL. It is refused past `limit`
 * bytes. */
GBytes *sl_read_file(const char *path, size_t limit, GError **error);

/* A copy of `path`, with the home folder for a leading "~/". */
char *sl_expand_home(const char *path);

/* The rest of `path` after `folder` and its slash, or NULL if it lies elsewhere. Both are canonical. */
const char *sl_path_within(const char *path, const char *folder);

/* False, with errno set, if not all could be written. */
bool sl_write_all(int fd, const char *data, size_t size);

/* The file's SHA-256 in hexadecimal. */
char *sl_hash_file(const char *path, GError **error);

#endif
