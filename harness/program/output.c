/* Saves the outputs of the first run of a user's program, and compares later runs with the first. An output
 * is standard output, standard error, or a file that the run creates, changes or removes. */
#include "program/output.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

/* A message quotes this many bytes of a line that differs, starting this many before the difference. */
enum { QUOTED_BYTES = 60, QUOTED_BEFORE = 20 };

/* Compares text that arrives in pieces with the expected text, and keeps only as much as a message needs. */
typedef struct text_comparison {
    GBytes *expected;
    size_t equal_bytes;
    char other[QUOTED_BYTES]; /* the first bytes that arrived after the equal ones */
    size_t other_bytes;
} text_comparison;

static size_t common_prefix_length(const char *one, const char *other, size_t len)
{
    size_t common = memcmp(one, other, len) == 0 ? len : 0; /* memcmp is much faster than the loop */
    while (common < len && one[common] == other[common])
        common++;
    return common;
}

static void compare_piece(text_comparison *comparison, const char *bytes, size_t len)
{
    const sl_bytes expected = sl_gbytes_contents(comparison->expected);
    const size_t comparable = comparison->other_bytes ? 0 : MIN(len, expected.len - comparison->equal_bytes);
    const size_t equal = common_prefix_length(expected.data + comparison->equal_bytes, bytes, comparable);
    comparison->equal_bytes += equal;
    const size_t kept = MIN(len - equal, QUOTED_BYTES - comparison->other_bytes);
    memcpy(comparison->other + comparison->other_bytes, bytes + equal, kept);
    comparison->other_bytes += kept;
}

/* Joins two pieces of a line, and returns them shortened, printable and in quotes. */
static char *quote_excerpt(const char *before, size_t before_len, const char *after, size_t after_len)
{
    if (before_len + after_len == 0)
        return g_strdup("nothing");
    g_autoptr(GString) text = g_string_new_len(before, (gssize)before_len);
    g_string_append_len(text, after, (gssize)MIN(after_len, QUOTED_BYTES - before_len));
    for (size_t i = 0; i < text->len; i++)
        if (!text->str[i])
            text->str[i] = ' ';
    g_autofree char *line = sl_quotable_line(text->str);
    return g_strdup_printf("'%s'", line);
}

/* Call after the last piece. Returns text such as "line 2 has 'a', not 'b'", or NULL if nothing differs. */
static char *describe_text_difference(const text_comparison *comparison)
{
    size_t line = 1, line_start = 0;
    const char *const expected = sl_gbytes_contents(comparison->expected).data;
    const size_t size = g_bytes_get_size(comparison->expected), at = comparison->equal_bytes;
    if (at == size && comparison->other_bytes == 0)
        return NULL;
    for (const char *end; (end = memchr(expected + line_start, '\n', at - line_start)); line++)
        line_start = (size_t)(end - expected) + 1;
    const size_t before = MIN(at - line_start, QUOTED_BEFORE);
    g_autofree char *is =
        quote_excerpt(expected + at - before, before, comparison->other, comparison->other_bytes);
    g_autofree char *was = quote_excerpt(expected + at - before, before, expected + at, size - at);
    return g_strdup_printf("line %zu has %s, not %s", line, is, was);
}

static const char *const stream_names[SL_STREAM_COUNT] = {SL_STDOUT_NAME, SL_STDERR_NAME};

/* The state of one output after a run. All text is interned. */
typedef struct output_state {
    const char *state;    /* such as "a file", "a link to 'x'" or "removed" */
    const char *contents; /* the path of a file with the output's bytes, or NULL if it has none */
    const char *sha256;   /* the hash of those bytes, or NULL until it is needed */
} output_state;

struct sl_expected_output {
    const sl_program *program;
    bool is_known;
    GTree *outputs; /* the output_state for each name */
};

struct sl_output_check {
    sl_expected_output *expected;
    int files[SL_STREAM_COUNT]; /* the first run's streams are written to these */
    int write_problem;
    text_comparison streams[SL_STREAM_COUNT]; /* later runs' streams are compared as they arrive */
    GArray *differences;
};

static gint compare_names(gconstpointer one, gconstpointer other, G_GNUC_UNUSED gpointer unused)
{
    return strcmp(one, other);
}

static void add_output(GTree *outputs, const char *name, output_state one)
{
    g_tree_insert(outputs, (gpointer)g_intern_string(name), g_memdup2(&one, sizeof one));
}

sl_expected_output *sl_expected_output_new(const sl_program *program)
{
    sl_expected_output *const expected = g_new(sl_expected_output, 1);
    *expected = (sl_expected_output){program, false, g_tree_new_full(compare_names, NULL, NULL, g_free)};
    return expected;
}

void sl_expected_output_free(sl_expected_output *expected)
{
    g_tree_unref(expected->outputs);
    g_free(expected);
}

/* A file that cannot be read is treated as empty. */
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
            const output_state *const kept = g_tree_lookup(expected->outputs, stream_names[stream]);
            check->streams[stream].expected = map_contents(kept->contents);
            continue;
        }
        const char *const path = sl_workspace_new_path(expected->program->workspace);
        add_output(expected->outputs, stream_names[stream], (output_state){"a stream", .contents = path});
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
        compare_piece(&check->streams[stream], bytes, len);
    else if (!check->write_problem && !sl_write_all(check->files[stream], bytes, len))
        check->write_problem = errno;
}

/* Returns whether --ignore-file covers the file. As in .gitignore, a pattern without a slash matches in any
 * folder, and a pattern that matches a folder covers everything in it. */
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

static output_state describe_file(const char *path)
{
    struct stat about;
    if (lstat(path, &about) != 0)
        return (output_state){.state = "removed"};
    if (S_ISREG(about.st_mode))
        return (output_state){"a file", .contents = g_intern_string(path)};
    g_autofree char *target = g_file_read_link(path, NULL);
    if (target)
        return (output_state){.state = sl_intern_printf("a link to '%s'", target)};
    return (output_state){.state = S_ISDIR(about.st_mode) ? "a folder" : "a pipe or socket"};
}

static GTree *list_files_written(const sl_build *build, GError **error)
{
    const sl_workspace *const workspace = build->program->workspace;
    g_autoptr(GPtrArray) changes = sl_snapshot_changes(build->snapshot, workspace->work_dir, error);
    GTree *const outputs = changes ? g_tree_new_full(compare_names, NULL, NULL, g_free) : NULL;
    for (guint i = 0; changes && i < changes->len; i++) {
        g_autofree char *path = g_build_filename(workspace->work_dir, changes->pdata[i], NULL);
        g_autofree char *name = sl_relative_path(workspace->source, path);
        if (!is_ignored(build->program, name))
            add_output(outputs, name, describe_file(path));
    }
    return outputs;
}

static bool save_as_expected(sl_expected_output *expected, GTree *written, GError **error)
{
    for (GTreeNode *at = g_tree_node_first(written); at; at = g_tree_node_next(at)) {
        output_state one = *(const output_state *)g_tree_node_value(at);
        const char *const written_path = one.contents;
        one.contents = written_path ? sl_workspace_new_path(expected->program->workspace) : NULL;
        struct stat about;
        if (written_path &&
            (stat(written_path, &about) != 0 ? !sl_cannot_write(written_path, error)
                                             : !sl_copy_file(written_path, one.contents, &about, error)))
            return false;
        add_output(expected->outputs, g_tree_node_key(at), one);
    }
    expected->is_known = true;
    return true;
}

/* Frees `detail`. A NULL `detail` means that there is no difference, and adds nothing. */
static void add_difference(sl_output_check *check, const char *name, char *detail, bool is_unexpected)
{
    const sl_output_difference difference = {g_intern_string(name), g_intern_string(detail), is_unexpected};
    if (detail)
        g_array_append_val(check->differences, difference);
    g_free(detail);
}

static char *describe_difference(const output_state *is, const output_state *was)
{
    const char *const state = is ? is->state : "untouched", *const former = was ? was->state : "untouched";
    if (!is || !was || !g_str_equal(state, former))
        return g_strdup_printf("it is %s, not %s", state, former);
    if (!is->contents)
        return NULL;
    g_autoptr(GBytes) expected = map_contents(was->contents), actual = map_contents(is->contents);
    text_comparison comparison = {.expected = expected};
    compare_piece(&comparison, sl_gbytes_contents(actual).data, g_bytes_get_size(actual));
    return describe_text_difference(&comparison);
}

static void compare_with_expected(sl_output_check *check, GTree *written)
{
    GTree *const expected = check->expected->outputs;
    for (sl_stream stream = 0; stream < SL_STREAM_COUNT; stream++)
        add_difference(check, stream_names[stream], describe_text_difference(&check->streams[stream]), false);
    for (GTreeNode *at = g_tree_node_first(expected); at; at = g_tree_node_next(at)) {
        const char *const name = g_tree_node_key(at);
        if (!g_path_is_absolute(name))
            add_difference(check, name,
                           describe_difference(g_tree_lookup(written, name), g_tree_node_value(at)), false);
    }
    for (GTreeNode *at = g_tree_node_first(written); at; at = g_tree_node_next(at))
        if (!g_tree_lookup(expected, g_tree_node_key(at)))
            add_difference(check, g_tree_node_key(at), describe_difference(g_tree_node_value(at), NULL),
                           true);
}

bool sl_output_check_files(sl_output_check *check, const sl_build *build, GError **error)
{
    if (check->write_problem) {
        errno = check->write_problem;
        return sl_cannot_write(build->program->workspace->folder, error);
    }
    g_autoptr(GTree) written = list_files_written(build, error);
    if (!written)
        return false;
    if (!check->expected->is_known)
        return save_as_expected(check->expected, written, error);
    compare_with_expected(check, written);
    return true;
}

/* Returns "logs/" for "logs/1.txt", and "./" for "1.txt". */
static char *folder_of(const char *name)
{
    g_autofree char *folder = g_path_get_dirname(name);
    return g_strconcat(folder, "/", NULL);
}

/* `varying` holds the names of the outputs, and of the folders, that differ between runs of one build. */
static bool is_in_varying_folder(const char *name, GHashTable *varying)
{
    g_autofree char *folder = folder_of(name), *parent = g_path_get_dirname(name);
    return g_hash_table_contains(varying, folder) ||
           (!g_str_equal(parent, ".") && is_in_varying_folder(parent, varying));
}

static bool is_known_to_vary(const sl_output_difference *difference, GHashTable *varying)
{
    return difference->is_unexpected ? is_in_varying_folder(difference->name, varying)
                                     : g_hash_table_contains(varying, difference->name);
}

const sl_output_difference *sl_output_first_difference(const sl_output_check *check, GHashTable *varying)
{
    for (guint i = 0; i < check->differences->len; i++)
        if (!is_known_to_vary(&g_array_index(check->differences, sl_output_difference, i), varying))
            return &g_array_index(check->differences, sl_output_difference, i);
    return NULL;
}

void sl_output_add_varying(const sl_output_check *check, GHashTable *varying)
{
    for (guint i = 0; i < check->differences->len; i++) {
        const sl_output_difference *const difference =
            &g_array_index(check->differences, sl_output_difference, i);
        g_autofree char *folder = folder_of(difference->name);
        if (!is_known_to_vary(difference, varying))
            g_hash_table_add(
                varying, (gpointer)(difference->is_unexpected ? g_intern_string(folder) : difference->name));
    }
}

const char *sl_expected_output_hash(sl_expected_output *expected, GHashTable *varying, GError **error)
{
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    for (GTreeNode *at = g_tree_node_first(expected->outputs); at; at = g_tree_node_next(at)) {
        output_state *const one = g_tree_node_value(at);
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
