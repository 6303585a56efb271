/* Reads the data that a benchmark processes, called its input, from a file, which may be gzipped, or a
 * corpus. A corpus is real text from a Debian package, and is named as "corpus:NAME". */
#ifndef SL_INPUT_SOURCE_H
#define SL_INPUT_SOURCE_H

#include <glib.h>

/* Reads a whole file as sl_read_file does, and unpacks it if it is gzipped. `limit` applies to both the
 * packed and the unpacked size. Other compressed formats are refused. */
GBytes *sl_read_unpacked(const char *path, size_t limit, GError **error);

/* Returns NAME if `input` is "corpus:NAME", and otherwise NULL. */
const char *sl_corpus_name(const char *input);

/* Returns the Debian package that holds the corpus that `input` names, or NULL if it names no corpus. */
const char *sl_corpus_package(const char *input);

/* Returns the lines of a corpus, followed in memory by a NUL. The package's files are looked for under
 * $STRLAB_CORPUS_ROOT if that is set, and otherwise under /. */
GBytes *sl_corpus_read(const char *name, GError **error);

#endif
