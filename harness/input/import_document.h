/* A UTF-8 document that is edited by code point and reports each edit in bytes. An edit takes time
 * proportional to its own size plus the logarithm of the document's size. */
#ifndef SL_INPUT_IMPORT_DOCUMENT_H
#define SL_INPUT_IMPORT_DOCUMENT_H

#include <glib.h>

#include <strlab/bytes.h>

typedef struct sl_document sl_document; /* NULL is the empty document */

/* The offset of an edit and the length that it removed, both in bytes. */
typedef struct sl_edit {
    size_t at, removed;
} sl_edit;

void sl_document_free(sl_document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_document, sl_document_free)

size_t sl_document_code_points(const sl_document *document);

/* Replaces `count` code points, starting at code point `point`, with `text`. The range must exist. `text`
 * must be valid UTF-8, and must outlive the document since it is not copied. */
sl_edit sl_document_splice(sl_document **document, size_t point, size_t count, sl_bytes text);

void sl_document_append_to(const sl_document *document, GString *out);

#endif
