#include "program/output.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

#include "base/file.h"
#include "program/text_difference.h"
#include "program/tree.h"

static const char *const stream_parts[SL_STREAM_COUNT] = {SL_OUTPUT_PART, SL_ERRORS_PART};

/* What a run left at one path. All text is interned. */
typedef struct part {
    const char *state;    /* such as "a file", "a link to 'x'" or "removed" */
    const char *contents; /* the path of a file that holds them, or NULL */
    const char *sha256;   /* of those, once it has been needed */
} part;

struct sl_expected_output {
    const sl_program *program;
    bool is_known;
    GTree *parts; /* by name */
};

struct sl_output_check {
    sl_expected_output *expected;
    int files[SL_STREAM_COUNT]; /* the first run's streams are written to these */
    int write_problem;
    sl_text_comparison streams[SL_STREAM_COUNT]; /* and later runs' are compared */
    GArray *differences;
};

static gint by_name(gconstpointer one, gconstpointer other, G_GNUC_UNUSED gpointer unused)
{
    return strcmp(one, other);
}

static void put(GTree *parts, const char *name, part one)
{
    g_tree_insert(parts, (gpointer)g_intern_string(name), g_memdup2(&one, sizeof one));
}

sl_expected_output *sl_expected_output_new(const sl_program *program)
{
    sl_expected_output *const expected = g_new(sl_expected_output, 1);
    *expected = (sl_expected_output){program, false, g_tree_new_full(by_name, NULL, NULL, g_free)};
    return expected;
}

void sl_expected_output_free(sl_expected_output *expected)
{
    g_tree_unref(expected->parts);
    g_free(expected);
}

/* A file that cannot be read counts as empty, and so differs. */
static GBytes *map_contents(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
}

sl_output_check *sl_output_check_new(sl_expected_output *expected)
{
    sl_output_check *const check = g_new(sl_output_check, 1);
    *check = (sl_output_check){
        expected, {-1, -1}, .differences = g_array_new(FALSE, FALSE, sizeof(sl_output_difference))};
    for (sl_stream stream = 0; stream < SL_STREAM_COUNT; stream++) {
        if (expected->is_known) {
            const part *const kept = g_tree_lookup(expected->parts, stream_parts[stream]);
            check->streams[stream].expected = map_contents(kept->contents);
            continue;
        }
        const char *const path = sl_workspace_new_path(expected->program->workspace);
        put(expected->parts, stream_parts[stream], (part){"a stream", .contents = path});
        check->files[stream] = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (check->files[stream] < 0)
            check->write_problem = errno;
    }
    return check;
}

void sl_output_check_free(sl_output_check *check)
{
    for (sl_stream stream = 0; stream < SL_STREAM_COUNT; stream++) {
        if (check->files[stream] >= 0)
            close(check->files[stream]);
        g_clear_pointer(&check->streams[stream].expected, g_bytes_unref);
    }
    g_array_unref(check->differences);
    g_free(check);
}

void sl_output_check_stream(sl_stream stream, const char *bytes, size_t len, void *data)
{
    sl_output_check *const check = data;
    if (check->expected->is_known)
        sl_compare_piece(&check->streams[stream], bytes, len);
    else if (!check->write_problem && !sl_write_all(check->files[stream], bytes, len))
        check->write_problem = errno;
}

/* As in .gitignore, a pattern without a slash matches in any folder, and a folder stands for all that is in
 * it.
 */
static bool is_ignored(const sl_program *program, const char *name)
{
    for (guint i = 0; program->ignored_files && i < program->ignored_files->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(program->ignored_files->pdata[i], program->source);
        g_autofree char *pattern = sl_relative_path(program->source, whole);
        g_autofree char *anywhere = g_strconcat("*/", pattern, NULL);
        if (fnmatch(pattern, name, FNM_PATHNAME | FNM_LEADING_DIR) == 0 ||
            (!strchr(pattern, '/') && fnmatch(anywhere, name, FNM_LEADING_DIR) == 0))
            return true;
    }
    return false;
}

static part part_at(const char *path)
{
    struct stat about;
    if (lstat(path, &about) != 0)
        return (part){.state = "removed"};
    if (S_ISREG(about.st_mode))
        return (part){"a file", .contents = g_intern_string(path)};
    g_autofree char *target = g_file_read_link(path, NULL);
    g_autofree char *link = target ? g_strdup_printf("a link to '%s'", target) : NULL;
    return (part){.state = link                     ? g_intern_string(link)
                           : S_ISDIR(about.st_mode) ? "a folder"
                                                    : "a pipe or socket"};
}

static GTree *parts_written(const sl_build *build, GError **error)
{
    const sl_workspace *const workspace = build->program->workspace;
    g_autoptr(GPtrArray) changes = sl_snapshot_changes(build->snapshot, workspace->stage, error);
    GTree *const parts = changes ? g_tree_new_full(by_name, NULL, NULL, g_free) : NULL;
    for (guint i = 0; changes && i < changes->len; i++) {
        g_autofree char *path = g_build_filename(workspace->stage, changes->pdata[i], NULL);
        g_autofree char *name = sl_relative_path(workspace->source, path);
        if (!is_ignored(build->program, name))
            put(parts, name, part_at(path));
    }
    return parts;
}

static bool keep_parts(sl_expected_output *expected, GTree *written, GError **error)
{
    for (GTreeNode *at = g_tree_node_first(written); at; at = g_tree_node_next(at)) {
        part one = *(const part *)g_tree_node_value(at);
        const char *const on_stage = one.contents;
        one.contents = on_stage ? sl_workspace_new_path(expected->program->workspace) : NULL;
        struct stat about;
        if (on_stage && (stat(on_stage, &about) != 0 ? !sl_cannot_write(on_stage, error)
                                                     : !sl_copy_file(on_stage, one.contents, &about, error)))
            return false;
        put(expected->parts, g_tree_node_key(at), one);
    }
    expected->is_known = true;
    return true;
}

/* Takes the detail, which is NULL if there is no difference. */
static void note(sl_output_check *check, const char *name, char *detail, bool is_unexpected)
{
    const sl_output_difference difference = {g_intern_string(name), g_intern_string(detail), is_unexpected};
    if (detail)
        g_array_append_val(check->differences, difference);
    g_free(detail);
}

static char *describe_difference(const part *is, const part *was)
{
    const char *const state = is ? is->state : "untouched", *const former = was ? was->state : "untouched";
    if (!is || !was || !g_str_equal(state, former))
        return g_strdup_printf("it is %s, not %s", state, former);
    if (!is->contents)
        return NULL;
    g_autoptr(GBytes) expected = map_contents(was->contents), actual = map_contents(is->contents);
    sl_text_comparison comparison = {.expected = expected};
    if (g_bytes_get_size(actual) > 0)
        sl_compare_piece(&comparison, g_bytes_get_data(actual, NULL), g_bytes_get_size(actual));
    return sl_describe_text_difference(&comparison);
}

static void compare_parts(sl_output_check *check, GTree *written)
{
    GTree *const expected = check->expected->parts;
    for (sl_stream stream = 0; stream < SL_STREAM_COUNT; stream++)
        note(check, stream_parts[stream], sl_describe_text_difference(&check->streams[stream]), false);
    for (GTreeNode *at = g_tree_node_first(expected); at; at = g_tree_node_next(at)) {
        const char *const name = g_tree_node_key(at);
        if (!g_path_is_absolute(name))
            note(check, name, describe_difference(g_tree_lookup(written, name), g_tree_node_value(at)),
                 false);
    }
    for (GTreeNode *at = g_tree_node_first(written); at; at = g_tree_node_next(at))
        if (!g_tree_lookup(expected, g_tree_node_key(at)))
            note(check, g_tree_node_key(at), describe_difference(g_tree_node_value(at), NULL), true);
}

bool sl_output_check_files(sl_output_check *check, const sl_build *build, GError **error)
{
    if (check->write_problem) {
        errno = check->write_problem;
        return sl_cannot_write(build->program->workspace->folder, error);
    }
    g_autoptr(GTree) written = parts_written(build, error);
    if (written && !check->expected->is_known)
        return keep_parts(check->expected, written, error);
    if (written)
        compare_parts(check, written);
    return written != NULL;
}

/* "logs/" for "logs/1.txt", and "./" for "1.txt". */
static char *folder_of(const char *name)
{
    g_autofree char *folder = g_path_get_dirname(name);
    return g_strconcat(folder, "/", NULL);
}

static bool is_in_varying_folder(const char *name, GHashTable *varying)
{
    g_autofree char *folder = folder_of(name), *parent = g_path_get_dirname(name);
    return g_hash_table_contains(varying, folder) ||
           (!g_str_equal(parent, ".") && is_in_varying_folder(parent, varying));
}

static bool is_excused(const sl_output_difference *difference, GHashTable *varying)
{
    return difference->is_unexpected ? is_in_varying_folder(difference->part, varying)
                                     : g_hash_table_contains(varying, difference->part);
}

const sl_output_difference *sl_output_first_difference(const sl_output_check *check, GHashTable *varying)
{
    for (guint i = 0; i < check->differences->len; i++)
        if (!is_excused(&g_array_index(check->differences, sl_output_difference, i), varying))
            return &g_array_index(check->differences, sl_output_difference, i);
    return NULL;
}

void sl_output_note_varying(const sl_output_check *check, GHashTable *varying)
{
    for (guint i = 0; i < check->differences->len; i++) {
        const sl_output_difference *const difference =
            &g_array_index(check->differences, sl_output_difference, i);
        g_autofree char *folder = folder_of(difference->part);
        if (!is_excused(difference, varying))
            g_hash_table_add(
                varying, (gpointer)(difference->is_unexpected ? g_intern_string(folder) : difference->part));
    }
}

const char *sl_expected_output_hash(sl_expected_output *expected, GHashTable *varying, GError **error)
{
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    for (GTreeNode *at = g_tree_node_first(expected->parts); at; at = g_tree_node_next(at)) {
        part *const one = g_tree_node_value(at);
        if (g_hash_table_contains(varying, g_tree_node_key(at)))
            continue;
        g_autoptr(GChecksum) contents = g_checksum_new(G_CHECKSUM_SHA256);
        if (!one->sha256 && one->contents && !sl_hash_contents(contents, one->contents, error))
            return NULL;
        one->sha256 = one->sha256 ? one->sha256 : g_intern_string(g_checksum_get_string(contents));
        g_autofree char *line = g_strjoin("\n", g_tree_node_key(at), one->state, one->sha256, NULL);
        g_checksum_update(all, (const guchar *)line, (gssize)strlen(line) + 1);
    }
    return g_intern_string(g_checksum_get_string(all));
}
