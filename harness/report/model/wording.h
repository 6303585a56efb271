/* Formats numbers, lists and the names of measurements for people to read, the same in every locale. */
#ifndef SL_MODEL_WORDING_H
#define SL_MODEL_WORDING_H

#include "analysis/statistics.h"
#include "base/text.h"

#define SL_MODELLED_MARK "*"   /* memory is computed by the rules of a runtime such as Go, not measured */
#define SL_INCOMPLETE_MARK "!" /* some results are missing from a comparison or an average */

#define SL_LIVE_BYTES_NOTE "Garbage is left out where a collector's minimum heap size decides the peak."

/* A formatted number. It is returned by value, so `sl_rounded(x).text` can be an argument of printf. */
typedef struct sl_digits {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} sl_digits;

/* Rounds to three significant digits: "0.0123", "1.00", "12,300". Except for sl_precise, each function that
 * returns sl_digits formats a value that is not finite as "-". */
sl_digits sl_rounded(double value);

/* Rounds to the nearest whole number: "12,345". */
sl_digits sl_whole(double value);

/* Formats a whole number exactly, and any other number to three significant digits. */
sl_digits sl_whole_or_rounded(double value);

/* Rounds a time to three significant digits, in the unit that suits its size: "12.3 ns", "1.23 ms". */
sl_digits sl_rounded_time(double ns);

/* Formats a result field's value as a whole number or to three significant digits, as suits the field. */
sl_digits sl_field_digits(sl_field field, double value);

/* Formats a number for other programs: exactly if it is whole, or else to twelve significant digits.
 * A value that is not finite gives "". */
sl_digits sl_precise(double value);

/* Returns newly allocated text such as "40 s", "3 min 20 s" or "2 h 5 min". */
char *sl_format_duration(double seconds);

/* Returns the ending of a noun: "" for a count of 1, and otherwise "s". */
const char *sl_plural(double count);

/* Returns the number of characters in UTF-8 text. */
int sl_text_width(const char *text);

/* The functions below that return `const char *` intern their text, so the caller never frees it. */

/* For a ratio of 0.919, these return "8.1%" and "8.1% less". */
const char *sl_percent_from(double ratio);
const char *sl_more_or_less(double ratio);

/* Describes the interval of a ratio: "7.4% to 8.9% less", or "between 8.9% less and 1.4% more". */
const char *sl_describe_range(sl_estimate ratio);

/* Joins names as "a, b and c". With more than `most` names, it gives "a, b and 3 more". */
const char *sl_list_names(const GPtrArray *names, guint most);

/* The same with "or": "a, b or c". */
const char *sl_list_choices(const GPtrArray *names, guint most);

/* What a reader calls each exact count, such as "bytes copied". The other fields have NULL. */
extern const char *const sl_count_names[SL_FIELD_COUNT];

/* Names a cell, which is one string implementation on one workload with one set of parameters: "go on create
 * length=8". */
const char *sl_cell_label(const sl_cell *cell);

/* Gives a cell's status and any message: "crashed: killed by signal 11". */
const char *sl_describe_status(const sl_cell *cell);

/* Gives a cell's label and then its status: "go on create length=8 (crashed: killed by signal 11)". */
const char *sl_cell_label_and_status(const sl_cell *cell);

/* Counts cells and names up to `most` of them: "2 measurements: a and b." or "9 measurements, such as a and
 * b." The elements may have any type that `name` accepts. If `name` is NULL, sl_cell_label names them. */
typedef const char *sl_namer(const void *cell);
const char *sl_list_cells(const GPtrArray *cells, sl_namer *name, guint most);

/* Returns newly allocated text that says what an average over these groups (sets of parameters) covers:
 * "geometric means of 2 cases; length 8, 24". Returns "" if fewer than two groups were
 * timed. */
char *sl_describe_weights(const GPtrArray *groups);

#endif
