/* Notes that a module is up to date while the files that it was made from are untouched, as make would have
 * it. This spares each run the preprocessing and linking of every built-in module. */
#ifndef SL_TOOLCHAIN_STAMPS_H
#define SL_TOOLCHAIN_STAMPS_H

#include <glib.h>

/* The state of each file. NULL if one is not found. */
char *sl_stamp_files(const GPtrArray *paths);

void sl_note_product(const char *note_path, const char *product, const char *stamps);

/* The interned path of the product, or NULL if it or one of its files has changed. */
const char *sl_product_if_fresh(const char *note_path);

#endif
