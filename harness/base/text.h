/* Text as people save and type it. */
#ifndef SL_BASE_TEXT_H
#define SL_BASE_TEXT_H

#include <stdbool.h>

#include <glib.h>

const char *sl_skip_byte_order_mark(const char *text);

/* By its byte-order mark. */
bool sl_starts_like_utf16(const char *text);

/* Turns each no-break space, as pasted from a web page, into two spaces, in place. Returns `text`. */
char *sl_plain_spaces(char *text);

/* `text` as a shell would need it typed. */
char *sl_shell_word(const char *text);

/* The same for several words, with spaces between them. */
char *sl_shell_words(const GPtrArray *words);

#endif
