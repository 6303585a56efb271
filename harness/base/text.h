/* Distinguishes text from binary data, cleans up text that people save or type, and quotes for a shell. */
#ifndef SL_BASE_TEXT_H
#define SL_BASE_TEXT_H

#include <stdbool.h>

#include <glib.h>

#include <strlab/bytes.h>

/* Returns the contents of `bytes` without copying them. */
sl_bytes sl_gbytes_contents(GBytes *bytes);

/* Returns whether `contents` is UTF-16 or other binary data: it starts with a UTF-16 byte-order mark, or has
 * NUL bytes. Up to `nuls_allowed` NULs are tolerated if the rest is valid UTF-8. Latin-1 counts as text. */
bool sl_is_binary(sl_bytes contents, size_t nuls_allowed);

/* Refuses a file that is binary or has any NUL byte, with the error "NAME:LINE: cause and remedy". */
bool sl_check_is_text(sl_bytes contents, const char *name, GError **error);

/* Returns `text` without the UTF-8 byte-order marks at its start. */
sl_bytes sl_without_byte_order_mark(sl_bytes text);

/* Turns each no-break space, as pasted from a web page, into two spaces, in place. Returns `text`. */
char *sl_replace_no_break_spaces(char *text);

/* Returns a copy of `text` that a shell reads as one word. It is quoted only if it needs to be. */
char *sl_quote_shell_word(const char *text);

/* Quotes each of `words` as sl_quote_shell_word does, and joins them with spaces. */
char *sl_quote_shell_words(const GPtrArray *words);

#endif
