#include "program/mirror.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "input/trace_file.h"
#include "os/worker_client.h"
#include "program/binary.h"
#include "program/tree.h"
#include "toolchain/cache.h"

enum { MOST_FILES = 500000, MOST_GIB = 4 };

/* Make takes a time of 0 for a missing file. */
enum { LONG_AGO_SECONDS = 24 * 60 * 60 };

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool holds_results(const char *folder)
{
    g_autoptr(GDir) listing = holds(folder, "manifest.json") ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_pattern_match_simple("samples-*-of-*.jsonl", name))
            return true;
    return false;
}

static bool is_left_out(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (g_strv_contains(SL_WORDS(".git", ".hg", ".svn"), name))
        return true;
    if (g_strv_contains(SL_WORDS("CMakeCache.txt", "CMakeFiles", "Makefile", "build.ninja"), name) &&
        holds(folder, "CMakeFiles"))
        return true;
    if (strstr(name, ".trace") && sl_is_trace_file(path))
        return true;
    const bool is_configured = holds(path, "CMakeCache.txt") || holds(path, "meson-private");
    return (is_configured && !holds(path, "CMakeLists.txt")) || holds_results(path);
}

typedef struct copying {
    const char *mirror, *source;
    char *cache;
    GPtrArray *copied; /* the user's folders and files that the mirror has, each with all that is below it */
    GPtrArray *links;  /* the paths of the mirror's links, which may still lead out of it */
    const char *top;   /* the one that is being copied */
    uint64_t files, bytes;
} copying;

static copying start_copying(const char *mirror, const char *source)
{
    g_autofree char *cache = sl_cached_path("", "");
    return (copying){.mirror = mirror,
                     .source = source,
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

/* A file that the kernel makes up, such as /dev/stdout, which leads elsewhere in each process. */
static bool is_virtual(const char *path)
{
    return g_regex_match_simple("^/(dev/(std|fd/)|proc/|sys/)", path, G_REGEX_RAW, 0);
}

/* Where a link leads, even if nothing is there yet. */
static char *target_of(const char *link)
{
    g_autofree char *text = g_file_read_link(link, NULL), *parent = g_path_get_dirname(link);
    g_autofree char *path = g_build_filename(text && *text == '/' ? "/" : parent, text, NULL);
    return is_virtual(path) ? g_strdup(path) : sl_resolve_path(path);
}

static bool copy_link(copying *job, const char *from, const char *to, GError **error)
{
    g_autofree char *target = target_of(from);
    g_ptr_array_add(job->links, g_strdup(to));
    return symlink(target, to) == 0 || sl_cannot_write(to, error);
}

static bool copy_entry(const char *path, const struct stat *about, bool *enters, void *data, GError **error)
{
    copying *const job = data;
    const bool is_top = g_str_equal(path, job->top);
    *enters = !g_str_equal(path, job->cache) &&
              (is_top || !(g_ptr_array_find_with_equal_func(job->copied, path, g_str_equal, NULL) ||
                           is_left_out(path)));
    if (!*enters)
        return true;
    job->bytes += (uint64_t)about->st_size;
    if (++job->files > MOST_FILES || job->bytes >> 30 >= MOST_GIB)
        return sl_refuse(
            error, "'%s'%s is over the limit of 500,000 files or %d GiB; each build copies it", job->top,
            g_str_equal(job->top, job->source) ? "" : ", which a link or a command leads to,", MOST_GIB);
    g_autofree char *to = g_build_filename(job->mirror, path, NULL);
    struct stat writable = *about, present;
    writable.st_mode |= S_IWUSR;
    if (sl_check_interrupted(error))
        return false;
    if (lstat(to, &present) == 0) {
        *enters = S_ISDIR(present.st_mode);
        return true;
    }
    if (S_ISDIR(about->st_mode))
        return mkdir(to, 0777) == 0 || sl_cannot_write(to, error);
    if (S_ISLNK(about->st_mode))
        return copy_link(job, path, to, error);
    return !S_ISREG(about->st_mode) || sl_copy_file(path, to, &writable, error);
}

static bool copy_tree(copying *job, const char *path, GError **error)
{
    for (guint i = 0; i < job->copied->len; i++)
        if (sl_path_within(path, job->copied->pdata[i]))
            return true;
    g_autofree char *parent = g_path_get_dirname(path), *copy = g_build_filename(job->mirror, parent, NULL);
    if (g_file_test(parent, G_FILE_TEST_IS_DIR) && g_mkdir_with_parents(copy, 0777) != 0)
        return sl_cannot_write(copy, error);
    job->top = path;
    if (!sl_tree_walk(path, copy_entry, job, error))
        return false;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        g_ptr_array_add(job->copied, g_strdup(path));
    return true;
}

/* A device is shared, and so is what belongs to another user and cannot be written. */
static bool needs_copy(const char *target)
{
    struct stat about;
    if (is_virtual(target))
        return false;
    if (lstat(target, &about) != 0) /* a write would create it */
        return true;
    const bool is_ordinary = S_ISREG(about.st_mode) || S_ISDIR(about.st_mode) || S_ISLNK(about.st_mode);
    return is_ordinary && (about.st_uid == geteuid() || access(target, W_OK) == 0);
}

static bool confine_link(copying *job, const char *link, GError **error)
{
    g_autofree char *target = target_of(link);
    if (sl_path_within(target, job->mirror) || !needs_copy(target))
        return true;
    g_autofree char *copy = g_build_filename(job->mirror, target, NULL), *parent = g_path_get_dirname(link);
    g_autofree char *way = sl_relative_path(parent, copy);
    return copy_tree(job, target, error) &&
           ((unlink(link) == 0 && symlink(way, link) == 0) || sl_cannot_write(link, error));
}

/* The list grows as the targets bring links of their own. */
static bool confine_links(copying *job, GError **error)
{
    for (guint i = 0; i < job->links->len; i++)
        if (!confine_link(job, job->links->pdata[i], error))
            return false;
    return true;
}

bool sl_mirror_folder(const char *mirror, const char *source, const GPtrArray *other_paths, GError **error)
{
    g_auto(copying) job = start_copying(mirror, source);
    bool copied = copy_tree(&job, source, error);
    for (guint i = 0; copied && i < other_paths->len; i++)
        copied = copy_tree(&job, other_paths->pdata[i], error);
    return copied && confine_links(&job, error);
}

/* A write to a file with several names would change it under all of them, and one may be the user's. */
static bool separate_hard_link(const char *path, const struct stat *about, GError **error)
{
    g_autofree char *copy = g_strconcat(path, ".strlab-copy", NULL);
    return sl_copy_file(path, copy, about, error) &&
           (rename(copy, path) == 0 || sl_cannot_write(path, error));
}

/* Lists a symbolic link, and replaces a hard link with a copy. */
static bool visit_link(const char *path, const struct stat *about, G_GNUC_UNUSED bool *enters, void *links,
                       GError **error)
{
    if (S_ISLNK(about->st_mode))
        g_ptr_array_add(links, g_strdup(path));
    return !S_ISREG(about->st_mode) || about->st_nlink == 1 || separate_hard_link(path, about, error);
}

bool sl_mirror_confine_links(const char *mirror, const char *source, GError **error)
{
    g_auto(copying) job = start_copying(mirror, source);
    g_ptr_array_add(job.copied, g_strdup(source));
    return sl_tree_walk(mirror, visit_link, job.links, error) && confine_links(&job, error);
}

typedef struct readying {
    const char *source_copy;
    GPtrArray *left_out; /* removed after the walk, since one of them may be why another is left out */
} readying;

static bool ready_entry(const char *path, const struct stat *about, bool *enters, void *data, GError **error)
{
    const readying *const job = data;
    *enters = sl_path_within(job->source_copy, path) || !is_left_out(path);
    if (!*enters)
        g_ptr_array_add(job->left_out, g_strdup(path));
    const struct timespec long_ago = {.tv_sec = LONG_AGO_SECONDS};
    return !S_ISREG(about->st_mode) || sl_binary_kind_of(path) == SL_NOT_COMPILED ||
           utimensat(AT_FDCWD, path, (struct timespec[]){long_ago, long_ago}, 0) == 0 ||
           sl_cannot_write(path, error);
}

bool sl_mirror_ready_for_builds(const char *mirror, const char *source, GError **error)
{
    g_autofree char *source_copy = g_build_filename(mirror, source, NULL);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    if (!sl_tree_walk(mirror, ready_entry, &(readying){source_copy, left_out}, error))
        return false;
    for (guint i = 0; i < left_out->len; i++)
        sl_tree_remove(left_out->pdata[i]);
    return true;
}

typedef struct hashing {
    const char *source_copy;
    GChecksum *all;
} hashing;

/* Folders play no part, so the one that holds a run's results changes nothing by appearing. */
static bool hash_entry(const char *path, const struct stat *about, G_GNUC_UNUSED bool *enters, void *data,
                       GError **error)
{
    const hashing *const job = data;
    const bool is_file = S_ISREG(about->st_mode);
    if (!is_file && !S_ISLNK(about->st_mode))
        return true;
    g_autofree char *relative = sl_relative_path(job->source_copy, path);
    g_autofree char *target = is_file ? NULL : g_file_read_link(path, NULL);
    g_autofree char *heading =
        g_strdup_printf("%s\n%s\n%lld %d", relative, target ? target : "",
                        is_file ? (long long)about->st_size : 0, is_file && about->st_mode & S_IXUSR);
    g_checksum_update(job->all, (const guchar *)heading, (gssize)strlen(heading) + 1);
    return !is_file || sl_hash_contents(job->all, path, error);
}

char *sl_mirror_hash(const char *mirror, const char *source, GError **error)
{
    g_autofree char *source_copy = g_build_filename(mirror, source, NULL);
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    return sl_tree_walk(mirror, hash_entry, &(hashing){source_copy, all}, error)
               ? g_strdup(g_checksum_get_string(all))
               : NULL;
}
