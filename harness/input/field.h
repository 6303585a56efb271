/* One field of a file of records: a column of CSV or TSV, or a member of JSON Lines. */
#ifndef SL_INPUT_FIELD_H
#define SL_INPUT_FIELD_H

#include <stdbool.h>

#include <glib.h>

#include "input/text.h"

/* Whether the name ends as those of such files do, gzipped or not. */
bool sl_is_named_like_records(const char *path);

/* The field's values, in the form SL_TEXT_VALUES of input/text.h, which does not depend on how the file was
 * saved. `raw` is followed by a NUL. Anything that the user should know of is added to `doubts`, as names. */
GBytes *sl_read_field(GBytes *raw, const char *path, const char *field, GPtrArray *doubts,
                      sl_left_out *left_out, GError **error);

#endif
