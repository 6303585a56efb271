/* Copies a user's folder, and whatever its links lead to, into a folder of strlab's: the mirror. Each file
 * has the same path below the mirror as it has below "/". So links keep working, and none leads back to the
 * user's files. Only links to devices, and to other users' unwritable files, still lead out. */
#ifndef SL_PROGRAM_MIRROR_H
#define SL_PROGRAM_MIRROR_H

#include <stdbool.h>

#include <glib.h>

/* `source` is canonical. Files keep their times. It leaves out version control, strlab's own results, traces
 * and cache, and what CMake or Meson has configured, whose paths would lead a build back to the original.
 * The files and folders of `other_paths` are copied too. */
bool sl_mirror_folder(const char *mirror, const char *source, const GPtrArray *other_paths, GError **error);

/* For each link that leaves the mirror, copies its target in, and points the link at the copy. A command that
 * ran in the mirror may have made such links. Hard links become separate files. */
bool sl_mirror_confine_links(const char *mirror, const char *source, GError **error);

/* Removes what sl_mirror_folder leaves out. It also makes compiled files older than all others, so that Make
 * builds again those that it has rules for. They were not compiled with the switch. */
bool sl_mirror_ready_for_builds(const char *mirror, const char *source, GError **error);

/* A hash of the files' names and contents. */
char *sl_mirror_hash(const char *mirror, const char *source, GError **error);

#endif
