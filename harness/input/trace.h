/* Reads, writes, generates and imports traces. A trace is a text file that lists string operations, one step
 * to a line, for the `replay` benchmark. docs/traces.md gives the format. */
#ifndef SL_INPUT_TRACE_H
#define SL_INPUT_TRACE_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

#define SL_TRACE_MAGIC "strlab-trace"
#define SL_TRACE_HEADER SL_TRACE_MAGIC " 1" /* generated and imported traces need only version 1 */
#define SL_NEWEST_TRACE_HEADER SL_TRACE_MAGIC " 2"
enum { SL_TRACE_VERSION = 2 };

/* Returns whether the first line of `text`, apart from blank lines and comments, starts with
 * SL_TRACE_MAGIC. */
bool sl_is_trace(GBytes *text);

/* Validates `text`, and returns bytes that hold an sl_trace, or NULL with the error "NAME:LINE: cause". */
GBytes *sl_trace_decode(GBytes *text, const char *name, GError **error);

/* Decodes as sl_trace_decode does, and calls `visit` with the string's new length after each step that
 * creates or edits a string. */
GBytes *sl_trace_decode_with_lengths(GBytes *text, const char *name,
                                     void (*visit)(uint64_t length, void *data), void *data, GError **error);

/* Returns the text of a seeded trace of about 20,000 steps that imitates a server. */
GBytes *sl_trace_generate(uint64_t seed);

/* Returns whether `path` is a regular file that starts like a trace, plain or gzipped. */
bool sl_is_trace_file(const char *path);

/* Checks that the folder of `path` is writable, and that no file other than a trace would be replaced. */
bool sl_check_trace_destination(const char *path, GError **error);

/* Writes a trace, gzipped if `path` ends in ".gz". A failure leaves an existing file unchanged. */
bool sl_write_trace_file(const char *path, GBytes *text, GError **error);

/* The largest file for sl_import_editing_trace, in bytes after decompression. Parsing takes 35 times as much
 * memory. */
#define SL_IMPORT_LIMIT ((size_t)128 << 20)

/* Converts an editing trace, which is a JSON record of a text editor's edits, and appends the strlab trace to
 * `out`. The file may be gzipped. A failure leaves `out` unchanged. */
bool sl_import_editing_trace(const char *path, GString *out, GError **error);

#endif
