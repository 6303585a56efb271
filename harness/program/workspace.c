/* Creates and locks the folder in strlab's cache where a user's program is built and run. */
#include "program/workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "program/tree.h"
#include "toolchain/cache.h"

#define TEMPORARY "temporary"

static const char *join(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_intern_string(path);
}

/* Creates and locks the folder. Returns the lock's file descriptor, or -1 with errno set. */
static int lock_folder(const char *folder)
{
    const int lock = g_mkdir_with_parents(folder, 0700) == 0
                         ? open(join(folder, "lock"), O_RDWR | O_CREAT | O_CLOEXEC, 0666)
                         : -1;
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    const int problem = errno;
    close(lock);
    errno = problem;
    return -1;
}

sl_workspace *sl_workspace_open(const char *name, const char *source, GError **error)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    g_autofree char *typed = sl_cached_path("programs", ""), *programs = sl_resolve_path(typed);
    for (unsigned number = 1;; number++) {
        g_autofree char *folder = g_strdup_printf("%s/%.12s-%u", programs, hash, number);
        const int lock = lock_folder(folder);
        if (lock < 0 && errno == EWOULDBLOCK)
            continue;
        const char *const temporary = join(folder, TEMPORARY), *const work_dir = join(temporary, "stage");
        if (lock >= 0)
            sl_tree_remove(temporary);
        if (lock < 0 || g_mkdir_with_parents(work_dir, 0700) != 0) {
            sl_fail(error, "cannot write '%s': %s; XDG_CACHE_HOME moves it", folder, g_strerror(errno));
            close(lock);
            return NULL;
        }
        const sl_workspace workspace = {.folder = g_intern_string(folder),
                                        .work_dir = work_dir,
                                        .source = join(work_dir, source),
                                        .lock = lock};
        return g_memdup2(&workspace, sizeof workspace);
    }
}

void sl_workspace_close(sl_workspace *workspace)
{
    sl_tree_remove(join(workspace->folder, TEMPORARY));
    close(workspace->lock);
    g_clear_pointer(&workspace->prepared, sl_snapshot_free);
    g_free(workspace);
}

const char *sl_workspace_new_path(sl_workspace *workspace)
{
    g_autofree char *name = g_strdup_printf(TEMPORARY "/%u", ++workspace->paths_given);
    return join(workspace->folder, name);
}

char *sl_workspace_display_path(const sl_workspace *workspace, const char *path)
{
    return sl_path_within(path, workspace->work_dir) ? sl_relative_path(workspace->source, path)
                                                     : g_strdup(path);
}

bool sl_workspace_enter(const sl_workspace *workspace, const char *copy, GError **error)
{
    return rename(copy, workspace->work_dir) == 0 || sl_cannot_write(workspace->work_dir, error);
}

bool sl_workspace_leave(const sl_workspace *workspace, const char *copy, GError **error)
{
    return rename(workspace->work_dir, copy) == 0 || sl_cannot_write(copy, error);
}
