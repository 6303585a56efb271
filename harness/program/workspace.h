/* The folder of strlab's cache in which one strlab process builds and runs a program.
 *
 * Every build has a copy of the program's files. A copy is moved to one place, `stage`, while it is built or
 * run. So all builds see the same paths, and a program that prints or stores a path does so alike in each.
 * The place is the same each time strlab runs, which lets ccache reuse its objects. */
#ifndef SL_PROGRAM_WORKSPACE_H
#define SL_PROGRAM_WORKSPACE_H

#include "program/snapshot.h"

/* All text is interned. */
typedef struct sl_workspace {
    const char *folder;    /* holds the logs, which stay after the command */
    const char *stage;     /* a mirror, as program/mirror.h describes it */
    const char *source;    /* the program's own folder within the stage, where its commands run */
    sl_snapshot *prepared; /* what every build starts from */
    unsigned paths_given;
    int lock;
} sl_workspace;

/* Takes the first workspace of this name that no other command is using, and empties it. */
sl_workspace *sl_workspace_open(const char *name, const char *source, GError **error);
void sl_workspace_close(sl_workspace *workspace);

/* A path that nothing has yet. What is put there is removed when the workspace is closed. */
const char *sl_workspace_new_path(sl_workspace *workspace);

/* Each moves a copy, onto the stage or off it. */
bool sl_workspace_enter(const sl_workspace *workspace, const char *copy, GError **error);
bool sl_workspace_leave(const sl_workspace *workspace, const char *copy, GError **error);

#endif
