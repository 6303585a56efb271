/* Reads Callgrind's output into a call graph. Valgrind's manual describes the format. With the options that
 * valgrind.c passes, it looks like this:
 *
 *     ob=(1) /path/to/app      the binary, and then the function, of the lines that follow;
 *     fn=(7) parse'main        a number alone repeats an earlier name
 *     0x11a0 500               this instruction ran 500 times
 *     cob=(2) /lib/libc.so.6   the binary, if it is another, and the function that the next call goes to
 *     cfn=(9) malloc'parse
 *     calls=500 0x98920        500 calls to that address
 *     0x11a5 21000             were made by this instruction, and ran 21,000 instructions in all
 */
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "profile/call_graph.h"

typedef struct graph_reader {
    sl_attribution *attribution;
    GPtrArray *nodes;
    GHashTable *nodes_by_name;
    /* The rest is for the current file. */
    GHashTable *binary_names, *function_names; /* these map a number to its name */
    const char *binary, *called_binary;
    sl_graph_node *function, *called_function;
    sl_graph_call call; /* has a `target` if the next line completes it */
} graph_reader;

/* Reads "(7) name" or "(7)". The table owns the name. */
static const char *read_name(GHashTable *names, const char *text)
{
    char *end = NULL;
    const gpointer number = GSIZE_TO_POINTER(*text == '(' ? g_ascii_strtoull(text + 1, &end, 10) : 0);
    if (end && g_str_has_prefix(end, ") "))
        g_hash_table_insert(names, number, g_strdup(end + strlen(") ")));
    const char *const name = g_hash_table_lookup(names, number);
    return name ? name : text;
}

static void free_node(gpointer data)
{
    sl_graph_node *const node = data;
    g_hash_table_unref(node->counts);
    g_hash_table_unref(node->calls_out);
    g_array_unref(node->calls_in);
    g_free(node);
}

static sl_graph_node *find_node(const graph_reader *reader, const char *binary, const char *name_text)
{
    /* The key is a hash, because a chain of C++ names can take kilobytes. */
    g_autofree char *name = g_strconcat(binary, "\n", read_name(reader->function_names, name_text), NULL);
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_MD5, name, -1);
    sl_graph_node *node = g_hash_table_lookup(reader->nodes_by_name, key);
    if (!node) {
        node = g_new0(sl_graph_node, 1);
        node->binary = binary;
        node->counts = g_hash_table_new(NULL, NULL);
        node->calls_out = g_hash_table_new(NULL, NULL);
        node->calls_in = g_array_new(FALSE, FALSE, sizeof(sl_graph_call));
        g_ptr_array_add(reader->nodes, node);
        g_hash_table_insert(reader->nodes_by_name, g_steal_pointer(&key), node);
    }
    return node;
}

static void add_to_address(GHashTable *counts, guint64 address, guint64 count)
{
    const gsize so_far = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, GSIZE_TO_POINTER(address)));
    g_hash_table_insert(counts, GSIZE_TO_POINTER(address), GSIZE_TO_POINTER(so_far + count));
}

static void read_count(graph_reader *reader, const char *line)
{
    char *end = NULL;
    const guint64 address = g_ascii_strtoull(line, &end, 0), count = g_ascii_strtoull(end, NULL, 10);
    sl_graph_node *const function = reader->function;
    if (!reader->call.target) {
        add_to_address(function->counts, address, count);
        return;
    }
    add_to_address(function->calls_out, address, (guint64)reader->call.calls);
    reader->call.from = function;
    reader->call.instruction = sl_look_up_instruction(reader->attribution, function->binary, address);
    reader->call.inclusive = (double)count;
    if (reader->called_function != function) /* a recursive call within one node leads to no other line */
        g_array_append_val(reader->called_function->calls_in, reader->call);
    reader->call.target = NULL;
    reader->called_binary = reader->binary;
}

static void read_line(graph_reader *reader, const char *line)
{
    const char *const value = line + strcspn(line, "=") + 1;
    if (g_ascii_isdigit(*line) && reader->function) {
        read_count(reader, line);
    } else if (g_str_has_prefix(line, "ob=")) {
        reader->binary = reader->called_binary = g_intern_string(read_name(reader->binary_names, value));
    } else if (g_str_has_prefix(line, "cob=")) {
        reader->called_binary = g_intern_string(read_name(reader->binary_names, value));
    } else if (g_str_has_prefix(line, "fn=")) {
        reader->function = find_node(reader, reader->binary, value);
    } else if (g_str_has_prefix(line, "cfn=")) {
        reader->called_function = find_node(reader, reader->called_binary, value);
    } else if (g_str_has_prefix(line, "calls=") && reader->called_function) {
        char *end = NULL;
        reader->call.calls = (double)g_ascii_strtoull(value, &end, 10);
        reader->call.target = sl_look_up_instruction(reader->attribution, reader->called_function->binary,
                                                     g_ascii_strtoull(end, NULL, 0));
    }
}

static bool read_next_line(FILE *file, char **line, size_t *size)
{
    return file && getline(line, size, file) > 0 && g_strdelimit(*line, "\n", '\0');
}

static bool read_file(graph_reader *reader, const char *path, GError **error)
{
    g_hash_table_remove_all(reader->binary_names);
    g_hash_table_remove_all(reader->function_names);
    reader->binary = reader->called_binary = g_intern_string("???");
    reader->function = reader->called_function = NULL;
    g_autoptr(FILE) file = fopen(path, "re");
    g_autofree char *line = NULL;
    for (size_t size = 0; read_next_line(file, &line, &size);) {
        if (g_str_has_prefix(line, "totals:"))
            return true;
        read_line(reader, line);
    }
    return sl_fail(error, "Valgrind's output is cut off; see whether the disk of '%s' is full", path);
}

/* Returns interned text that identifies the process and the program of a file, or NULL if the file is empty.
 * Sets `*ran_build` if the file names a binary of the build. */
static const char *identify_process(const sl_attribution *attribution, const char *path, bool *ran_build)
{
    g_autoptr(FILE) file = fopen(path, "re");
    g_autoptr(GString) identity = g_string_new(NULL);
    g_autofree char *line = NULL;
    for (size_t size = 0; !*ran_build && read_next_line(file, &line, &size);) {
        if (g_str_has_prefix(line, "pid:") || g_str_has_prefix(line, "cmd:"))
            g_string_append(identity, line);
        else if ((g_str_has_prefix(line, "ob=") || g_str_has_prefix(line, "cob=")) && strchr(line, '/'))
            *ran_build = sl_binary_is_from_build(attribution, strchr(line, '/'));
    }
    return identity->len ? g_intern_string(identity->str) : NULL;
}

/* A process writes a file before each fork and exec, and some of its files may name no code of the build. */
GPtrArray *sl_read_call_graph(const char *folder, sl_attribution *attribution, GError **error)
{
    g_autoptr(GPtrArray) paths = sl_folder_paths(folder, "counts-*", error);
    if (!paths)
        return NULL;
    g_autoptr(GPtrArray) processes = g_ptr_array_new();
    g_autoptr(GHashTable) of_build = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < paths->len; i++) {
        bool ran_build = false;
        g_ptr_array_add(processes, (gpointer)identify_process(attribution, paths->pdata[i], &ran_build));
        if (ran_build)
            g_hash_table_add(of_build, processes->pdata[i]);
    }
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(free_node);
    g_autoptr(GHashTable) nodes_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) binary_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) function_names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    graph_reader reader = {attribution, nodes, nodes_by_name, binary_names, .function_names = function_names};
    for (guint i = 0; i < paths->len; i++)
        if (g_hash_table_contains(of_build, processes->pdata[i]) &&
            !read_file(&reader, paths->pdata[i], error))
            return NULL;
    return g_steal_pointer(&nodes);
}
