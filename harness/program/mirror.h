/* Copies a user's program into a folder of strlab's, called the mirror. Each file has the same path below the
 * mirror as it has below "/", so relative paths and links keep working. Nothing in the mirror leads back to
 * the user's files, except links to devices and to other users' read-only files. */
#ifndef SL_PROGRAM_MIRROR_H
#define SL_PROGRAM_MIRROR_H

#include "program/program.h"

/* Makes the work folder of the program's workspace a mirror of: the program's folder, the targets of its
 * links, and any path such as ../input that its commands name. Version control, strlab's own output, and the
 * files that CMake, Meson or Cargo configured are left out. Files keep their modification times. With
 * --against REVISION, the files that git ignores are set aside; see program/revision.h. */
bool sl_mirror_program(const sl_program *program, GError **error);

/* Makes the same kind of mirror of the earlier source that --against names. That source takes the place of
 * the program's folder, so that its build and its runs see the same paths. */
bool sl_mirror_earlier_source(const sl_program *program, GError **error);

/* Copies in the target of each link that points outside the mirror, and points the link at the copy. Hard
 * links become separate files. Call this after a command has run in the mirror, since it may have made new
 * links. */
bool sl_mirror_confine_links(const sl_program *program, GError **error);

/* Removes the kinds of file that sl_mirror_program leaves out, in case `prepare` made any. Also makes
 * compiled files older than all others, so that Make compiles them again with the new string type. */
bool sl_mirror_clean_for_builds(const sl_workspace *workspace, GError **error);

/* Returns an interned hash of the names and contents of the mirror's files, and of those set aside. */
const char *sl_mirror_hash(const sl_workspace *workspace, GError **error);

#endif
