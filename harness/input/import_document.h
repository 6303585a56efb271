/* A UTF-8 document that is edited by code point and reports each edit in bytes. An edit takes time
 * proportional to its own size plus the logarithm of the document's size. */
#ifndef SL_INPUT_IMPORT_DOCUMENT_H
#define SL_INPUT_IMPORT_DOCUMENT_H

#include <glib.h>

#include <strlab/bytes.h>

#include <strlab/workload/random.h>

/* A zeroed sl_document is empty. */
typedef struct sl_document {
    struct sl_piece *root;
    sl_random priorities;
} sl_document;

/* The offset of an edit and the length that it removed, both in bytes. */
typedef struct sl_edit {
    size_t at, removed;
} sl_edit;

void sl_document_clear(sl_document *document);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_document, sl_document_clear)

size_t sl_document_code_points(const sl_document *document);

/* Replaces `count` code points, starting at code point `point`, with `text`. The range must exist. `text`
 * must be valid UTF-8, and must outlive the document since it is not copied. */
sl_edit sl_document_splice(sl_document *document, size_t point, size_t count, sl_bytes text);

void sl_document_append_to(const sl_document *document, GString *out);

#endif
