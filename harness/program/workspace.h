/* A workspace is the folder in strlab's cache where one strlab process builds and runs a user's program.
 *
 * Every build has its own copy of the program's files. While a copy is being built or run, it is moved to the
 * work folder. So all builds see the same absolute paths, and a program that prints a path prints the same
 * one in each. Unless two strlab processes run at once, the work folder is the same each time, which lets
 * ccache reuse its objects. */
#ifndef SL_PROGRAM_WORKSPACE_H
#define SL_PROGRAM_WORKSPACE_H

#include <stdio.h>

#include "program/snapshot.h"

/* All text is interned. */
typedef struct sl_workspace {
    const char *folder;    /* holds the logs, which stay after the command */
    const char *work_dir;  /* holds the current copy, laid out as program/mirror.h describes */
    const char *source;    /* the program's own folder within the work folder, where its commands run */
    const char *kept;      /* holds a folder of built programs for each build, and stays after the command */
    const char *ignored;   /* with --against REVISION, holds the files that git ignores, in the same layout */
    sl_snapshot *prepared; /* the files that every build starts from, except that of an earlier source */
    sl_snapshot *prepared_earlier; /* the files of the earlier source that --against names, or NULL */
    unsigned paths_given;
    FILE *lock; /* locked while the workspace is in use */
} sl_workspace;

/* Takes the first workspace of this name that no other process is using, and removes its temporary files. */
sl_workspace *sl_workspace_open(const char *name, const char *source, GError **error);
void sl_workspace_close(sl_workspace *workspace);

/* Returns an unused path. Whatever is put there is removed when the workspace is closed. */
const char *sl_workspace_new_path(sl_workspace *workspace);

/* Returns a newly allocated path as the user would write it: a file in the work folder becomes relative to
 * the program's own folder. */
char *sl_workspace_display_path(const sl_workspace *workspace, const char *path);

#endif
