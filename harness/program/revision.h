/* Uses git to turn a copy of a user's files back into an earlier revision. The user's repository, with its
 * index and its working files, is only read. */
#ifndef SL_PROGRAM_REVISION_H
#define SL_PROGRAM_REVISION_H

#include "program/workspace.h"

/* Returns the interned hash of the commit that `revision` names in the repository of the folder `source`. It
 * is an error if that commit has no such folder. The error's message is a clause to follow "and". */
const char *sl_revision_find_commit(const char *source, const char *revision, GError **error);

/* Returns whether the folder is in a git repository, and its tracked files are as in the last commit. */
bool sl_revision_is_committed(const char *source);

/* The workspace's work folder must hold a mirror (see program/mirror.h) of the user's paths in `copied`. This
 * makes each file there that the repository of `source` tracks, now or in `commit`, what it was in that
 * commit. Other files, such as inputs that were never committed, stay. */
bool sl_revision_restore(sl_workspace *workspace, const char *source, const char *commit,
                         const GPtrArray *copied, GError **error);

/* Moves the files that git ignores from such a mirror to the workspace's `ignored`. Many of them were
 * generated from the new source, and Make would take them for up to date in the earlier one. */
bool sl_revision_set_aside_ignored(const sl_workspace *workspace, const char *source, GError **error);

/* Copies those files back into the work folder, except where the build has made a file of the same name. A
 * run may need them as input. */
bool sl_revision_add_ignored(const sl_workspace *workspace, GError **error);

#endif
