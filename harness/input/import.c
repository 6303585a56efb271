/* Converts an editing trace to a strlab trace (a text file of string operations), for `strlab import`. An
 * editing trace is JSON that records the edits to a document: startContent, endContent, and txns[].patches[]
 * of [position, deleted, "inserted"]. */
#include "input/trace.h"

#include <inttypes.h>

#include <jansson.h>

#include "base/text.h"
#include "input/source.h"
#include "input/trace_parser.h"

/* Finding a code point within a piece takes a scan, so pieces are short. */
enum { LONGEST_PIECE = 256 };

/* The size of some text, in bytes and in code points. */
typedef struct extent {
    uint32_t bytes, points;
} extent;

/* The document is a list of pieces of UTF-8, stored in order in a treap (a binary tree that random priorities
 * keep balanced). So a code point's byte offset is found in logarithmic time. NULL is the empty tree. */
typedef struct piece {
    struct piece *left, *right;
    const char *data; /* points into the parsed JSON */
    extent own, subtree;
    guint32 priority;
} piece;

static bool starts_code_point(char byte)
{
    return (byte & 0xc0) != 0x80;
}

static extent extent_of(const piece *tree)
{
    return tree ? tree->subtree : (extent){0};
}

static piece *update_extent(piece *tree)
{
    const extent left = extent_of(tree->left), right = extent_of(tree->right);
    tree->subtree =
        (extent){left.bytes + tree->own.bytes + right.bytes, left.points + tree->own.points + right.points};
    return tree;
}

static void free_tree(piece *document)
{
    if (!document)
        return;
    free_tree(document->left);
    free_tree(document->right);
    g_free(document);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(piece, free_tree)

static piece *join_trees(piece *first, piece *second)
{
    if (!first || !second)
        return first ? first : second;
    if (first->priority > second->priority) {
        first->right = join_trees(first->right, second);
        return update_extent(first);
    }
    second->left = join_trees(first, second->left);
    return update_extent(second);
}

typedef struct halves {
    piece *before, *after;
    sl_bytes cut; /* if the split fell inside a piece, the rest of that piece, which is in neither tree */
} halves;

/* Splits a tree before the code point with the index `point`. */
static halves split_tree(piece *tree, size_t point)
{
    if (!tree)
        return (halves){0};
    const size_t start = extent_of(tree->left).points, end = start + tree->own.points;
    if (point <= start) {
        const halves left = split_tree(tree->left, point);
        tree->left = left.after;
        return (halves){left.before, update_extent(tree), left.cut};
    }
    if (point >= end) {
        const halves right = split_tree(tree->right, point - end);
        tree->right = right.before;
        return (halves){update_extent(tree), right.after, right.cut};
    }
    const char *const middle = g_utf8_offset_to_pointer(tree->data, (glong)(point - start));
    const extent kept = {(uint32_t)(middle - tree->data), (uint32_t)(point - start)};
    const sl_bytes cut = sl_bytes_of(middle, tree->own.bytes - kept.bytes);
    piece *const after = g_steal_pointer(&tree->right);
    tree->own = kept;
    return (halves){update_extent(tree), after, cut};
}

static piece *build_tree(sl_bytes text)
{
    piece *tree = NULL;
    for (size_t start = 0, end = 0; start < text.len; start = end) {
        end = MIN(start + LONGEST_PIECE, text.len);
        while (end < text.len && !starts_code_point(text.data[end]))
            end--;
        piece *const added = g_new(piece, 1);
        *added = (piece){
            .data = text.data + start, .own.bytes = (uint32_t)(end - start), .priority = g_random_int()};
        for (size_t i = start; i < end; i++)
            added->own.points += starts_code_point(text.data[i]);
        tree = join_trees(tree, update_extent(added));
    }
    return tree;
}

/* Takes the first `points` code points out of the document. */
static piece *remove_front(piece **document, size_t points)
{
    const halves parts = split_tree(*document, points);
    *document = join_trees(build_tree(parts.cut), parts.after);
    return parts.before;
}

static void append_tree_text(const piece *document, GString *out)
{
    for (; document; document = document->right) {
        append_tree_text(document->left, out);
        g_string_append_len(out, document->data, document->own.bytes);
    }
}

static bool load_json(GBytes *file, json_t **root, GError **error)
{
    const sl_bytes text = sl_without_byte_order_mark(sl_gbytes_contents(file));
    if (text.len == 0)
        return sl_refuse(error, "the file is empty");
    json_error_t problem;
    *root = json_loadb(text.data, text.len, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &problem);
    return *root || sl_refuse(error, "not valid UTF-8 JSON at line %d, column %d: %s", problem.line,
                              problem.column, problem.text);
}

static sl_bytes json_string_bytes(const json_t *string)
{
    return sl_bytes_of(json_string_value(string), json_string_length(string));
}

static bool is_nonnegative_integer(const json_t *value)
{
    return json_is_integer(value) && json_integer_value(value) >= 0;
}

/* Applies one edit to `document` and writes it as a splice. The edit's positions are in code points, and the
 * splice's are in bytes. */
static bool apply_patch(const json_t *patch, piece **document, GString *out, GError **error)
{
    const json_t *const position = json_array_get(patch, 0), *const deleted = json_array_get(patch, 1);
    const json_t *const inserted = json_array_get(patch, 2);
    if (!is_nonnegative_integer(position) || !is_nonnegative_integer(deleted) || !json_is_string(inserted))
        return sl_refuse(error, "expected [position, deleted, \"inserted\"], with whole numbers from 0");
    const size_t point = (size_t)json_integer_value(position), count = (size_t)json_integer_value(deleted);
    if (point + count > extent_of(*document).points)
        return sl_refuse(error, "position %zu with %zu deleted is outside the document's %zu code points",
                         point, count, (size_t)extent_of(*document).points);
    piece *const before = remove_front(document, point);
    g_autoptr(piece) removed = remove_front(document, count);
    g_string_append_printf(out, "splice 1 %" PRIu32 " %" PRIu32 " ", extent_of(before).bytes,
                           extent_of(removed).bytes);
    *document = join_trees(join_trees(before, build_tree(json_string_bytes(inserted))), *document);
    sl_trace_append_quoted(out, json_string_bytes(inserted));
    g_string_append_c(out, '\n');
    return true;
}

static bool apply_transactions(const json_t *txns, piece **document, GString *out, GError **error)
{
    for (size_t txn = 0; txn < json_array_size(txns); txn++) {
        const json_t *const patches = json_object_get(json_array_get(txns, txn), "patches");
        if (!json_is_array(patches))
            return sl_refuse(error, "txns[%zu] has no list \"patches\"", txn);
        for (size_t patch = 0; patch < json_array_size(patches); patch++) {
            if (!apply_patch(json_array_get(patches, patch), document, out, error)) {
                g_prefix_error(error, "txns[%zu].patches[%zu]: ", txn, patch);
                return false;
            }
        }
    }
    return true;
}

static bool check_final_document(const piece *document, sl_bytes expected, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_tree_text(document, text);
    const sl_bytes result = sl_bytes_of(text->str, text->len);
    if (sl_equal_bytes(result, expected))
        return true;
    size_t same = 0;
    while (same < MIN(result.len, expected.len) && result.data[same] == expected.data[same])
        same++;
    return sl_refuse(error,
                     "the edits do not produce endContent: they give %zu bytes against its %zu, and the "
                     "first difference is at offset %zu",
                     result.len, expected.len, same);
}

static bool convert_editing_trace(const json_t *root, GString *out, GError **error)
{
    const json_t *const start = json_object_get(root, "startContent");
    const json_t *const end = json_object_get(root, "endContent");
    const json_t *const txns = json_object_get(root, "txns");
    if (!json_is_string(start) || !json_is_string(end))
        return sl_refuse(error, "not a sequential editing trace: it has no string \"%s\"",
                         json_is_string(start) ? "endContent" : "startContent");
    if (!json_is_array(txns))
        return sl_refuse(error, "not a sequential editing trace: it has no list \"txns\"");

    g_autoptr(piece) document = build_tree(json_string_bytes(start));
    g_string_append(out, SL_TRACE_HEADER "\ncreate 1 ");
    sl_trace_append_quoted(out, json_string_bytes(start));
    g_string_append_c(out, '\n');
    if (!apply_transactions(txns, &document, out, error))
        return false;
    g_string_append(out, "read 1\nend\n");
    return check_final_document(document, json_string_bytes(end), error);
}

bool sl_import_editing_trace(const char *path, GString *out, GError **error)
{
    g_autoptr(GBytes) file = sl_read_unpacked(path, SL_IMPORT_LIMIT, error);
    if (!file || !sl_check_is_text(sl_gbytes_contents(file), path, error))
        return false;
    const size_t former_length = out->len;
    json_auto_t *root = NULL;
    if (load_json(file, &root, error) && convert_editing_trace(root, out, error))
        return true;
    g_string_truncate(out, former_length);
    g_prefix_error(error, "%s: ", path);
    return false;
}
