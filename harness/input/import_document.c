/* A UTF-8 document that converts edits by code point into edits by byte. The text is a list of pieces, stored
 * in order in a treap (a binary tree that random priorities keep balanced). A document is its root piece. */
#include "input/import_document.h"

/* Finding a code point within a piece takes a scan, so pieces are short. */
enum { LONGEST_PIECE = 256 };

/* The size of some text, in bytes and in code points. */
typedef struct extent {
    uint32_t bytes, points;
} extent;

typedef struct sl_document {
    struct sl_document *left, *right;
    const char *data;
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

void sl_document_free(sl_document *document)
{
    if (!document)
        return;
    sl_document_free(document->left);
    sl_document_free(document->right);
    g_free(document);
}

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
static piece *remove_front(sl_document **document, size_t points)
{
    const halves parts = split_tree(*document, points);
    *document = join_trees(build_tree(parts.cut), parts.after);
    return parts.before;
}

size_t sl_document_code_points(const sl_document *document)
{
    return extent_of(document).points;
}

sl_edit sl_document_splice(sl_document **document, size_t point, size_t count, sl_bytes text)
{
    piece *const before = remove_front(document, point);
    piece *const removed = remove_front(document, count);
    const sl_edit edit = {extent_of(before).bytes, extent_of(removed).bytes};
    sl_document_free(removed);
    *document = join_trees(join_trees(before, build_tree(text)), *document);
    return edit;
}

void sl_document_append_to(const sl_document *document, GString *out)
{
    for (; document; document = document->right) {
        sl_document_append_to(document->left, out);
        g_string_append_len(out, document->data, document->own.bytes);
    }
}
