/* Makes the private copy of a user's program, called the mirror, in which it is built and run. Whatever its
 * symbolic links lead to is copied too, so that no write through a link reaches the user's own files. */
#include "program/mirror.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/profile.h"
#include "base/text.h"
#include "input/trace.h"
#include "program/binary.h"
#include "program/revision.h"
#include "toolchain/cache.h"

enum { MOST_FILES = 500000, MOST_GIB = 4 };

/* The modification time given to compiled files. It is not 0, which Make would take for a missing file. */
enum { LONG_AGO_SECONDS = 24 * 60 * 60 };

/* Returns whether the path is version control, strlab's own output, Python's compiled modules, or something
 * that CMake, Meson or Cargo configured. Configured files hold absolute paths, which would lead a build back
 * to the user's folder. Python's modules would save compiling for one source but not for another. */
static bool is_left_out(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (g_strv_contains(SL_WORDS(".git", ".hg", ".svn", "__pycache__"), name))
        return true;
    if (g_strv_contains(SL_WORDS("CMakeCache.txt", "CMakeFiles", "Makefile", "build.ninja"), name) &&
        sl_folder_has_entry(folder, "CMakeFiles"))
        return true;
    if (strstr(name, ".trace") && sl_is_trace_file(path))
        return true;
    const bool is_configured = sl_folder_has_entry(path, "CMakeCache.txt") ||
                               sl_folder_has_entry(path, "meson-private") ||
                               sl_folder_has_entry(path, ".rustc_info.json");
    const bool holds_results =
        sl_folder_has_entry(path, "manifest.json") &&
        (sl_folder_has_match(path, "samples-*-of-*.jsonl") || sl_folder_has_entry(path, SL_PROFILE_FILE));
    return (is_configured && !sl_folder_has_entry(path, "CMakeLists.txt")) || holds_results;
}

typedef struct copying {
    const char *mirror, *source;
    const char *earlier_folder; /* the folder that is being copied to the place of `source`, or NULL */
    char *cache;
    GPtrArray *copied; /* the paths whose places in the mirror have been filled */
    GPtrArray *links;  /* the mirror's symbolic links, which may still point outside it */
    const char *top;   /* the file or folder that is being copied now */
    uint64_t files, bytes;
} copying;

static copying start_copying(const sl_program *program)
{
    g_autofree char *cache = sl_cached_path("", "");
    return (copying){.mirror = program->workspace->work_dir,
                     .source = program->source,
                     .cache = sl_resolve_path(cache),
                     .copied = g_ptr_array_new_with_free_func(g_free),
                     .links = g_ptr_array_new_with_free_func(g_free)};
}

static void clear_copying(copying *job)
{
    g_free(job->cache);
    g_ptr_array_unref(job->copied);
    g_ptr_array_unref(job->links);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(copying, clear_copying)

/* Returns whether the kernel provides this path, like /dev/stdout, whose target differs in each process. */
static bool is_kernel_path(const char *path)
{
    return sl_matches_regex("^/(dev/(std|fd/)|proc/|sys/)", path);
}

/* Returns the absolute path that a link points to, even if nothing is there yet. */
static char *link_target(const char *link)
{
    g_autofree char *text = g_file_read_link(link, NULL), *parent = g_path_get_dirname(link);
    g_autofree char *path = g_build_filename(text && *text == '/' ? "/" : parent, text, NULL);
    return is_kernel_path(path) ? g_strdup(path) : sl_resolve_path(path);
}

/* Returns the path that a file has below the mirror. That is its own path, unless it is in `earlier_folder`.
 */
static char *find_path_in_mirror(const copying *job, const char *path)
{
    const char *const inside = job->earlier_folder ? sl_subpath_if_inside(path, job->earlier_folder) : NULL;
    return inside ? g_build_filename(job->source, inside, NULL) : g_strdup(path);
}

/* Copies a file or a link, or makes an empty folder. Devices, pipes and sockets are not copied. */
static bool copy_one_entry(copying *job, const char *from, struct stat about, const char *to, GError **error)
{
    if (S_ISDIR(about.st_mode))
        return mkdir(to, 0777) == 0 || sl_cannot_write(to, error);
    about.st_mode |= S_IWUSR;
    if (!S_ISLNK(about.st_mode))
        return !S_ISREG(about.st_mode) || sl_copy_file(from, to, &about, error);
    g_autofree char *target = link_target(from), *place = find_path_in_mirror(job, target);
    g_ptr_array_add(job->links, g_strdup(to));
    return symlink(place, to) == 0 || sl_cannot_write(to, error);
}

/* Returns the target of a link from `earlier_folder` into the program's own folder, or NULL for any other
 * file. Such a link cannot be kept, since its target's place in the mirror is taken. */
static char *find_target_in_new_source(const copying *job, const char *path)
{
    if (!job->earlier_folder || !sl_subpath_if_inside(path, job->earlier_folder) ||
        !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return NULL;
    g_autofree char *target = link_target(path);
    return sl_subpath_if_inside(target, job->source) && !sl_subpath_if_inside(target, job->earlier_folder)
               ? g_steal_pointer(&target)
               : NULL;
}

/* Copies a file or a folder to `place` below the mirror, except for whatever is there already or is to be
 * left out. */
static bool copy_recursively(copying *job, const char *named, const char *place, GError **error)
{
    g_autofree char *in_new_source = find_target_in_new_source(job, named);
    const char *const path = in_new_source ? in_new_source : named;
    struct stat about, present;
    if (lstat(path, &about) != 0)
        return errno == ENOENT || sl_cannot_read(path, error);
    const bool is_top = g_str_equal(path, job->top);
    if (g_str_equal(path, job->cache) ||
        (!is_top &&
         (g_ptr_array_find_with_equal_func(job->copied, place, g_str_equal, NULL) || is_left_out(path))))
        return true;
    job->bytes += (uint64_t)about.st_size;
    if (++job->files > MOST_FILES || job->bytes >> 30 >= MOST_GIB)
        return sl_refuse(error, "'%s'%s is over the limit of 500,000 files or %d GiB; each build copies it",
                         job->top, job->copied->len == 0 ? "" : ", which a link or a command leads to,",
                         MOST_GIB);
    if (sl_check_interrupted(error))
        return false;
    g_autofree char *to = g_build_filename(job->mirror, place, NULL);
    const bool is_present = lstat(to, &present) == 0;
    if (!is_present && !copy_one_entry(job, path, about, to, error))
        return false;
    if (!S_ISDIR(about.st_mode) || (is_present && !S_ISDIR(present.st_mode)))
        return true;
    g_autoptr(GPtrArray) inside = sl_folder_paths(path, "*", error);
    for (guint i = 0; inside && i < inside->len; i++) {
        g_autofree char *inner_place = g_build_filename(place, strrchr(inside->pdata[i], '/'), NULL);
        if (!copy_recursively(job, inside->pdata[i], inner_place, error))
            return false;
    }
    return inside != NULL;
}

static bool copy_into_mirror(copying *job, const char *path, const char *place, GError **error)
{
    for (guint i = 0; i < job->copied->len; i++)
        if (sl_subpath_if_inside(place, job->copied->pdata[i]))
            return true;
    g_autofree char *parent = g_path_get_dirname(path), *parents_place = g_path_get_dirname(place);
    g_autofree char *copy = g_build_filename(job->mirror, parents_place, NULL);
    if (g_file_test(parent, G_FILE_TEST_IS_DIR) && g_mkdir_with_parents(copy, 0777) != 0)
        return sl_cannot_write(copy, error);
    job->top = path;
    if (!copy_recursively(job, path, place, error))
        return false;
    g_ptr_array_add(job->copied, g_strdup(place));
    return true;
}

/* Returns whether a link's target must be copied. A device is not copied, nor is another user's file that
 * cannot be written. */
static bool needs_copy(const char *target)
{
    struct stat about;
    if (is_kernel_path(target))
        return false;
    if (lstat(target, &about) != 0) /* a write would create it */
        return true;
    const bool is_ordinary = S_ISREG(about.st_mode) || S_ISDIR(about.st_mode) || S_ISLNK(about.st_mode);
    return is_ordinary && (about.st_uid == geteuid() || access(target, W_OK) == 0);
}

static bool redirect_link_to_copy(copying *job, const char *link, GError **error)
{
    g_autofree char *target = link_target(link);
    if (sl_subpath_if_inside(target, job->mirror) || !needs_copy(target))
        return true;
    g_autofree char *copy = g_build_filename(job->mirror, target, NULL), *parent = g_path_get_dirname(link);
    g_autofree char *way = sl_relative_path(parent, copy);
    return copy_into_mirror(job, target, target, error) &&
           ((unlink(link) == 0 && symlink(way, link) == 0) || sl_cannot_write(link, error));
}

/* Copies the target of each link that points outside the mirror, and points the link at the copy. The list
 * grows during the loop if a target contains more links. */
static bool confine_links(copying *job, GError **error)
{
    for (guint i = 0; i < job->links->len; i++)
        if (!redirect_link_to_copy(job, job->links->pdata[i], error))
            return false;
    return true;
}

/* Adds the paths that match a shell pattern such as ../in*.txt, except `source` and the folders above it. */
static void add_matching_paths(GPtrArray *paths, const char *source, const char *relative_pattern)
{
    g_autoptr(GRegex) wildcard = g_regex_new("[*?[\\\\]", G_REGEX_RAW, 0, NULL);
    g_autofree char *folder = g_regex_replace(wildcard, source, -1, 0, "\\\\\\0", 0, NULL); /* escapes each */
    g_autofree char *pattern = g_canonicalize_filename(relative_pattern, folder);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!sl_subpath_if_inside(source, found.gl_pathv[i]))
            g_ptr_array_add(paths, g_strdup(found.gl_pathv[i]));
    globfree(&found);
}

/* Returns whether a word is `cd`. Words are split only at blanks, so this accepts "make;cd" too. */
static bool is_cd(const char *word)
{
    return sl_matches_regex("(^|[(;&])cd$", word);
}

/* Adds the existing paths outside the program's folder that a command names, such as ../input in `./app
 * ../input`. Without its input, a program might do no work and still succeed. Words after a `cd` are relative
 * to another folder, and are ignored. */
static void add_paths_named_in(GPtrArray *paths, const char *source, const char *command)
{
    g_auto(GStrv) words = NULL;
    if (!command || !g_shell_parse_argv(command, NULL, &words, NULL))
        return;
    g_autoptr(GRegex) outside_path = g_regex_new("(?<![./])\\.\\./[^;|&<>)]*", G_REGEX_RAW, 0, NULL);
    for (char **word = words; *word && !is_cd(*word); word++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(outside_path, *word, 0, &match))
            continue;
        g_autofree char *pattern = g_match_info_fetch(match, 0);
        add_matching_paths(paths, source, pattern);
    }
}

/* Copies `folder` to the place of the program's own folder, and with it each path such as ../input that the
 * commands name. */
static bool copy_with_named_paths(copying *job, const sl_program *program, const char *folder, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_strdup(folder));
    add_paths_named_in(paths, folder, program->build);
    add_paths_named_in(paths, folder, program->run);
    add_paths_named_in(paths, folder, program->prepare);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *relative = sl_relative_path(folder, paths->pdata[i]);
        g_autofree char *place = g_canonicalize_filename(relative, program->source);
        if (!copy_into_mirror(job, paths->pdata[i], place, error))
            return false;
    }
    return true;
}

static bool copy_own_source(copying *job, const sl_program *program, GError **error)
{
    return copy_with_named_paths(job, program, program->source, error) && confine_links(job, error) &&
           (!program->against_commit ||
            sl_revision_set_aside_ignored(program->workspace, program->source, error));
}

bool sl_mirror_program(const sl_program *program, GError **error)
{
    g_auto(copying) job = start_copying(program);
    return copy_own_source(&job, program, error);
}

/* A path such as ../input that is not beside the earlier folder comes from beside the program's own. */
bool sl_mirror_earlier_source(const sl_program *program, GError **error)
{
    g_auto(copying) job = start_copying(program);
    job.earlier_folder = program->against_folder;
    if (job.earlier_folder && !copy_with_named_paths(&job, program, job.earlier_folder, error))
        return false;
    job.earlier_folder = NULL;
    return copy_own_source(&job, program, error) &&
           (!program->against_commit || (sl_revision_restore(program->workspace, program->source,
                                                             program->against_commit, job.copied, error) &&
                                         sl_mirror_confine_links(program, error)));
}

bool sl_mirror_confine_links(const sl_program *program, GError **error)
{
    g_auto(copying) job = start_copying(program);
    g_ptr_array_add(job.copied, g_strdup(program->source));
    g_autoptr(GPtrArray) files = sl_tree_list(job.mirror, error);
    for (guint i = 0; files && i < files->len; i++) {
        const sl_tree_entry *const file = files->pdata[i];
        if (S_ISLNK(file->about.st_mode))
            g_ptr_array_add(job.links, g_strdup(file->path));
        /* A hard link is replaced with a copy, since the file's other name may be in the user's folder. */
        g_autofree char *copy = g_strconcat(file->path, ".strlab-copy", NULL);
        if (S_ISREG(file->about.st_mode) && file->about.st_nlink > 1 &&
            !(sl_copy_file(file->path, copy, &file->about, error) && sl_move_path(copy, file->path, error)))
            return false;
    }
    return files && confine_links(&job, error);
}

bool sl_mirror_clean_for_builds(const sl_workspace *workspace, GError **error)
{
    const struct timespec long_ago[] = {{.tv_sec = LONG_AGO_SECONDS}, {.tv_sec = LONG_AGO_SECONDS}};
    g_autoptr(GPtrArray) files = sl_tree_list(workspace->work_dir, error), left_out = g_ptr_array_new();
    for (guint i = 0; files && i < files->len; i++) {
        sl_tree_entry *const file = files->pdata[i];
        if (!sl_subpath_if_inside(workspace->source, file->path) && is_left_out(file->path))
            g_ptr_array_add(left_out, file->path);
        if (S_ISREG(file->about.st_mode) && sl_binary_kind_of(file->path) != SL_NOT_COMPILED &&
            utimensat(AT_FDCWD, file->path, long_ago, 0) != 0)
            return sl_cannot_write(file->path, error);
    }
    for (guint i = 0; i < left_out->len; i++) /* only now, since is_left_out looks at neighbouring files */
        sl_tree_remove(left_out->pdata[i]);
    return files != NULL;
}

/* Only files and links are hashed. Otherwise, creating a folder for results would change the hash. */
const char *sl_mirror_hash(const sl_workspace *workspace, GError **error)
{
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GPtrArray) files = sl_tree_list(workspace->work_dir, error);
    GPtrArray *const ignored = files ? sl_tree_list(workspace->ignored, error) : NULL;
    if (!ignored)
        return NULL;
    g_ptr_array_extend_and_steal(files, ignored);
    for (guint i = 0; i < files->len; i++) {
        const sl_tree_entry *const file = files->pdata[i];
        const bool is_file = S_ISREG(file->about.st_mode);
        if (!is_file && !S_ISLNK(file->about.st_mode))
            continue;
        g_autofree char *relative = sl_relative_path(workspace->source, file->path);
        g_autofree char *target = is_file ? NULL : g_file_read_link(file->path, NULL);
        g_autofree char *heading = g_strdup_printf("%s\n%s\n%lld %d", relative, target ? target : "",
                                                   is_file ? (long long)file->about.st_size : 0,
                                                   is_file && file->about.st_mode & S_IXUSR);
        g_checksum_update(all, (const guchar *)heading, (gssize)strlen(heading) + 1);
        if (is_file && !sl_hash_contents(all, file->path, error))
            return NULL;
    }
    return g_intern_string(g_checksum_get_string(all));
}
