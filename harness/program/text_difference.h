/* Compares text that arrives in pieces with the text that is expected, and keeps only what a message needs.
 */
#ifndef SL_PROGRAM_TEXT_DIFFERENCE_H
#define SL_PROGRAM_TEXT_DIFFERENCE_H

#include <glib.h>

enum { SL_QUOTED_BYTES = 60 };

/* All zeros but `expected` at the start. */
typedef struct sl_text_comparison {
    GBytes *expected;
    size_t equal_bytes;
    char other[SL_QUOTED_BYTES]; /* the first bytes that came after the equal ones */
    size_t other_bytes;
} sl_text_comparison;

void sl_compare_piece(sl_text_comparison *comparison, const char *bytes, size_t len);

/* After the last piece: NULL if the texts are equal, and else such as "line 2 has 'a', not 'b'". */
char *sl_describe_text_difference(const sl_text_comparison *comparison);

#endif
