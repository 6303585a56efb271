/* Text as the workloads see it. */
#ifndef SL_INPUT_TEXT_H
#define SL_INPUT_TEXT_H

#include <glib.h>

#include <strlab/workload/text.h>

enum { SL_MOST_LINES = 50000000, SL_MOST_WORDS = 200000000 };

typedef enum sl_text_form {
    SL_TEXT_LINES,
    SL_TEXT_VALUES /* each a length, as four bytes with the lowest first, and then what stands for one line */
} sl_text_form;

/* What an input has that its text lacks. Either may hold white space. */
typedef struct sl_left_out {
    size_t blank_lines;
    size_t empty_values; /* records with no value for the chosen field */
} sl_left_out;

/* Splitting takes three steps, so that the caller can place the block, and free `raw` before the last.
 * `raw` is any bytes, under 4 GiB and followed by a NUL. Lines end at CR or LF, and blank ones are left out.
 * White space ends a word; that, or one of , ; | ends a field. */

/* Makes the block's header, and adds to `left_out`. Refuses a text that has no word, or is over a limit. */
bool sl_text_count(GBytes *raw, sl_text_form form, const char *name, sl_text *header, sl_left_out *left_out,
                   GError **error);
size_t sl_text_size(const sl_text *header);

/* `text` has sl_text_size bytes, and starts with the header. */
void sl_text_fill(sl_text *text, GBytes *raw, sl_text_form form);

/* Ranks the lines, and counts the distinct lines and words. */
void sl_text_finish(sl_text *text);

/* In the order of the choices of the parameter `text`. */
typedef enum sl_text_shape {
    SL_TEXT_WORDS,
    SL_TEXT_PATHS,
    SL_TEXT_URLS,
    SL_TEXT_IDS,
    SL_TEXT_CODE
} sl_text_shape;

GBytes *sl_text_generate(sl_text_shape shape, uint64_t seed);

#endif
