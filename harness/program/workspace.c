/* Creates and locks the folder in strlab's cache where a user's program is built and run. */
#include "program/workspace.h"

#include <errno.h>
#include <sys/file.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "toolchain/cache.h"

#define TEMPORARY "temporary"

sl_workspace *sl_workspace_open(const char *name, const char *source, GError **error)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    g_autofree char *typed = sl_cached_path("programs", ""), *programs = sl_resolve_path(typed);
    for (unsigned number = 1;; number++) {
        g_autofree char *folder = g_strdup_printf("%s/%.12s-%u", programs, hash, number);
        g_autofree char *lock_path = g_build_filename(folder, "lock", NULL);
        g_autoptr(FILE) lock = g_mkdir_with_parents(folder, 0700) == 0 ? fopen(lock_path, "a+e") : NULL;
        const bool is_locked = lock && flock(fileno(lock), LOCK_EX | LOCK_NB) == 0;
        if (!is_locked && errno == EWOULDBLOCK)
            continue;
        const char *const temporary = sl_intern_printf("%s/" TEMPORARY, folder);
        const char *const work_dir = sl_intern_printf("%s/stage", temporary);
        if (is_locked)
            sl_tree_remove(temporary);
        if (!is_locked || g_mkdir_with_parents(work_dir, 0700) != 0) {
            sl_fail(error, "cannot write '%s': %s; XDG_CACHE_HOME moves it", folder, g_strerror(errno));
            return NULL;
        }
        const sl_workspace workspace = {.folder = g_intern_string(folder),
                                        .work_dir = work_dir,
                                        .ignored = sl_intern_printf("%s/ignored", temporary),
                                        .kept = sl_intern_printf("%s/built", folder),
                                        .source =
                                            sl_intern_and_free(g_build_filename(work_dir, source, NULL)),
                                        .lock = g_steal_pointer(&lock)};
        return g_memdup2(&workspace, sizeof workspace);
    }
}

void sl_workspace_close(sl_workspace *workspace)
{
    sl_tree_remove(sl_intern_printf("%s/" TEMPORARY, workspace->folder));
    fclose(workspace->lock);
    g_clear_pointer(&workspace->prepared, g_hash_table_unref);
    g_clear_pointer(&workspace->prepared_earlier, g_hash_table_unref);
    g_free(workspace);
}

const char *sl_workspace_new_path(sl_workspace *workspace)
{
    return sl_intern_printf("%s/" TEMPORARY "/%u", workspace->folder, ++workspace->paths_given);
}

char *sl_workspace_display_path(const sl_workspace *workspace, const char *path)
{
    return sl_subpath_if_inside(path, workspace->work_dir) ? sl_relative_path(workspace->source, path)
                                                           : g_strdup(path);
}
