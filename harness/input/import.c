/* Converts an editing trace to a strlab trace (a text file of string operations), for `strlab import`. An
 * editing trace is JSON that records the edits to a document: startContent, endContent, and txns[].patches[]
 * of [position, deleted, "inserted"]. */
#include "input/trace.h"

#include <jansson.h>

#include "base/text.h"
#include "input/import_document.h"
#include "input/source.h"
#include "input/trace_parser.h"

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

/* Applies one edit to `document` and writes it as a splice. The edit counts code points, the splice bytes. */
static bool apply_patch(const json_t *patch, sl_document **document, GString *out, GError **error)
{
    const json_t *const position = json_array_get(patch, 0), *const deleted = json_array_get(patch, 1);
    const json_t *const inserted = json_array_get(patch, 2);
    if (!is_nonnegative_integer(position) || !is_nonnegative_integer(deleted) || !json_is_string(inserted))
        return sl_refuse(error, "expected [position, deleted, \"inserted\"], with whole numbers from 0");
    const size_t point = (size_t)json_integer_value(position), count = (size_t)json_integer_value(deleted);
    if (point + count > sl_document_code_points(*document))
        return sl_refuse(error, "position %zu with %zu deleted is outside the document's %zu code points",
                         point, count, sl_document_code_points(*document));
    const sl_edit edit = sl_document_splice(document, point, count, json_string_bytes(inserted));
    g_string_append_printf(out, "splice 1 %zu %zu ", edit.at, edit.removed);
    sl_trace_append_quoted(out, json_string_bytes(inserted));
    g_string_append_c(out, '\n');
    return true;
}

static bool apply_transactions(const json_t *txns, sl_document **document, GString *out, GError **error)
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

static bool check_final_document(const sl_document *document, sl_bytes expected, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sl_document_append_to(document, text);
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

    g_autoptr(sl_document) document = NULL;
    sl_document_splice(&document, 0, 0, json_string_bytes(start));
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
