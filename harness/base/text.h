/* Distinguishes text from binary data, cleans text up, quotes words for a shell, and interns strings. */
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

/* Returns a newly allocated copy of `text` that a shell reads as one word. A plain word gets no quotes. */
char *sl_quote_shell_word(const char *text);

/* Returns newly allocated text: `words`, each quoted by sl_quote_shell_word, with spaces between. */
char *sl_quote_shell_words(const GPtrArray *words);

/* Returns a newly allocated copy of `text` that is safe to print on one line: invalid UTF-8 is repaired, and
 * control characters become spaces. */
char *sl_printable(const char *text);

/* Both return an interned string (see g_intern_string), which is never freed and can be compared with ==.
 * sl_intern_and_free frees `text`, and sl_intern_printf formats like printf. */
const char *sl_intern_and_free(char *text);
G_GNUC_PRINTF(1, 2) const char *sl_intern_printf(const char *format, ...);

/* Returns whether a Perl-style regular expression matches anywhere in `text`, which need not be UTF-8. */
#define sl_matches_regex(pattern, text) g_regex_match_simple(pattern, text, G_REGEX_RAW, 0)

#endif
