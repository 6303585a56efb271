/* Finds a commit, and checks out the files that have changed since. Only git commands that never
 * rewrite the user's index are used. */
#include "program/revision.h"

#include <errno.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "os/subprocess.h"

/* This keeps a command line within the system's limit. */
enum { PATHS_FOR_ONE_COMMAND = 200 };

#define SUBMODULE_MODE "160000"
#define GIT_WITHOUT_HOOKS "git", "-c", "core.hooksPath=/dev/null"

/* Runs git in `folder`, and returns what it printed. The caller frees that. */
static char *ask_git(const char *folder, const char *const *command, GError **error)
{
    g_auto(sl_tool_output) output = {0};
    return sl_run_tool(command, folder, &output, error) ? g_steal_pointer(&output.out) : NULL;
}

const char *sl_revision_find_commit(const char *source, const char *revision, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autofree char *top = ask_git(source, SL_WORDS("git", "rev-parse", "--show-toplevel"), &problem);
    if (!top) {
        sl_refuse(error, "the source has no revisions, since %s", g_strdelimit(problem->message, "\n", ' '));
        return NULL;
    }
    g_autofree char *as_commit = g_strconcat(revision, "^{commit}", NULL);
    g_autofree char *commit =
        ask_git(source, SL_WORDS("git", "rev-parse", "--verify", "--end-of-options", as_commit), NULL);
    g_autofree char *files =
        commit ? ask_git(source, SL_WORDS("git", "ls-tree", g_strchomp(commit)), NULL) : NULL;
    if (files && *files)
        return g_intern_string(commit);
    if (files)
        sl_refuse(error, "that revision has no files in '%s'", source);
    else
        sl_refuse(error, "the repository '%s' has no such revision", g_strchomp(top));
    return NULL;
}

bool sl_revision_is_committed(const char *source)
{
    g_autofree char *changes = sl_revision_find_commit(source, "HEAD", NULL)
                                   ? ask_git(source,
                                             SL_WORDS("git", "--no-optional-locks", "status", "--porcelain",
                                                      "--untracked-files=no", "."),
                                             NULL)
                                   : NULL;
    return changes && !*changes;
}

static bool is_inside_any(const char *path, const GPtrArray *folders)
{
    for (guint i = 0; i < folders->len; i++)
        if (sl_subpath_if_inside(path, folders->pdata[i]))
            return true;
    return false;
}

/* Removes from the mirror each file that differs from the commit, and adds those that the commit has to
 * `wanted`. For each file git prints ":OLD_MODE NEW_MODE OLD_HASH NEW_HASH STATUS", a NUL, the path from
 * `top`, and a NUL. The old mode is 000000 if the commit lacks the file. */
static bool remove_changed_files(const char *mirror, const char *top, const char *commit,
                                 const GPtrArray *copied, GPtrArray *wanted, GError **error)
{
    g_autofree char *changes = ask_git(
        top, SL_WORDS("git", "diff-index", "-z", "--ignore-submodules=untracked", commit, "--"), error);
    for (const char *modes = changes, *name = NULL; modes && *modes; modes = name + strlen(name) + 1) {
        name = modes + strlen(modes) + 1;
        g_autofree char *path = g_build_filename(top, name, NULL);
        if (!is_inside_any(path, copied))
            continue;
        if (g_str_has_prefix(modes, ":" SUBMODULE_MODE))
            return sl_refuse(
                error,
                "the submodule '%s' differs in that revision; check the revision out in another folder, "
                "with its submodules, and compare against the folder",
                name);
        g_autofree char *copy = g_build_filename(mirror, path, NULL);
        sl_tree_remove(copy);
        if (!g_str_has_prefix(modes, ":000000"))
            SL_ADD_WORDS(wanted, name);
    }
    return changes != NULL;
}

bool sl_revision_restore(sl_workspace *workspace, const char *source, const char *commit,
                         const GPtrArray *copied, GError **error)
{
    g_autofree char *top = ask_git(source, SL_WORDS("git", "rev-parse", "--show-toplevel"), error);
    g_autoptr(GPtrArray) wanted = sl_words_new();
    if (!top || !remove_changed_files(workspace->work_dir, g_strchomp(top), commit, copied, wanted, error))
        return false;
    g_autofree char *index = g_strconcat("GIT_INDEX_FILE=", sl_workspace_new_path(workspace), NULL);
    g_autofree char *prefix = g_strconcat("--prefix=", workspace->work_dir, top, "/", NULL);
    g_autofree char *printed = ask_git(
        top, SL_WORDS("env", index, GIT_WITHOUT_HOOKS, "read-tree", "--no-sparse-checkout", commit), error);
    for (guint done = 0; printed && done < wanted->len;) {
        g_autoptr(GPtrArray) command = sl_words_new();
        SL_ADD_WORDS(command, "env", index, GIT_WITHOUT_HOOKS, "-C", top, "checkout-index", "--force", prefix,
                     "--");
        for (const guint end = MIN(done + PATHS_FOR_ONE_COMMAND, wanted->len); done < end; done++)
            SL_ADD_WORDS(command, wanted->pdata[done]);
        g_auto(sl_tool_output) output = {0};
        if (!sl_run_word_list(command, &output, error))
            return false;
    }
    return printed != NULL;
}

bool sl_revision_set_aside_ignored(const sl_workspace *workspace, const char *source, GError **error)
{
    g_autofree char *names = ask_git(
        source, SL_WORDS("git", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", ":/"),
        error);
    for (const char *name = names; name && *name; name += strlen(name) + 1) {
        g_autofree char *path = g_canonicalize_filename(name, source);
        g_autofree char *copy = g_build_filename(workspace->work_dir, path, NULL);
        g_autofree char *aside = g_build_filename(workspace->ignored, path, NULL),
                        *parent = g_path_get_dirname(aside);
        struct stat about;
        if (lstat(copy, &about) != 0)
            continue;
        sl_tree_remove(aside);
        if (g_mkdir_with_parents(parent, 0777) != 0)
            return sl_cannot_write(parent, error);
        if (!sl_move_path(copy, aside, error))
            return false;
    }
    return names != NULL;
}

bool sl_revision_add_ignored(const sl_workspace *workspace, GError **error)
{
    g_autoptr(GPtrArray) files = sl_tree_list(workspace->ignored, error);
    for (guint i = 0; files && i < files->len; i++) {
        const sl_tree_entry *const file = files->pdata[i];
        g_autofree char *copy =
            g_strconcat(workspace->work_dir, file->path + strlen(workspace->ignored), NULL);
        g_autofree char *target = g_file_read_link(file->path, NULL);
        struct stat present;
        if (lstat(copy, &present) == 0 || errno != ENOENT)
            continue;
        if (S_ISREG(file->about.st_mode) && !sl_copy_file(file->path, copy, &file->about, error))
            return false;
        if (!S_ISREG(file->about.st_mode) && (target ? symlink(target, copy) : mkdir(copy, 0777)) != 0)
            return sl_cannot_write(copy, error);
    }
    return files != NULL;
}
