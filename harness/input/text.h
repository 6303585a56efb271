/* Splits text into the lines, words and fields that benchmarks read (text.c), and generates text for when the
 * user gives no input file (text_generate.c). */
#ifndef SL_INPUT_TEXT_H
#define SL_INPUT_TEXT_H

#include <glib.h>

#include <strlab/workload/text.h>

enum { SL_MOST_LINES = 50000000, SL_MOST_WORDS = 200000000 };

typedef enum sl_text_form {
    SL_TEXT_LINES, /* ordinary text */
    SL_TEXT_VALUES /* one line after another, each preceded by its length as 32 bits, little-endian */
} sl_text_form;

/* Counts what was left out of an input because it was empty or only white space. */
typedef struct sl_left_out {
    size_t blank_lines;
    size_t empty_values; /* records with no value for the chosen field */
} sl_left_out;

/* An sl_text is built in three steps (count, fill, rank), so that the caller can allocate it and can free
 * `raw` before the last. `raw` is any bytes, under 4 GiB and followed by a NUL. Lines end at CR or LF, and
 * blank ones are left out. A word ends at white space. A field ends at white space or at one of , ; | */

/* Counts the lines, words and fields into `header`, and adds the blank lines to `left_out`. Refuses a text
 * that has no word or is over a limit. */
bool sl_text_count_parts(GBytes *raw, sl_text_form form, const char *name, sl_text *header,
                         sl_left_out *left_out, GError **error);
size_t sl_text_size(const sl_text *header);

/* Fills `text`, which must have sl_text_size bytes and already start with the header. */
void sl_text_fill(sl_text *text, GBytes *raw, sl_text_form form);

/* Records each line's position in sorted order, and counts the distinct lines and words. */
void sl_text_rank_and_count_distinct(sl_text *text);

/* The kinds of generated text, in the same order as the choices of the parameter `text`. */
typedef enum sl_text_shape {
    SL_TEXT_WORDS,
    SL_TEXT_PATHS,
    SL_TEXT_URLS,
    SL_TEXT_IDS,
    SL_TEXT_CODE
} sl_text_shape;

GBytes *sl_text_generate(sl_text_shape shape, uint64_t seed);

#endif
