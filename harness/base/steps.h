/* Ranges with a step, such as 8..512/32, which stand for a list of numbers. They are written alike for a
 * benchmark's parameters and for the knobs (compile-time options) of a string implementation. */
#ifndef SL_BASE_STEPS_H
#define SL_BASE_STEPS_H

#include <stdbool.h>

#include <glib.h>

#include <strlab/workload/table.h>

/* The numbers first, first + step and so on, up to and including last. */
typedef struct sl_steps {
    gint64 first, last, step;
} sl_steps;

/* Parses FIRST..LAST/STEP, or FIRST..LAST for a step of 1. The ends may be negative, and each number may have
 * a unit, as in 4k. LAST is lowered to the last value that the steps reach. An error gives only the cause,
 * such as "the step must be 1 or more", so the caller says what was being parsed. */
bool sl_parse_steps(const char *text, sl_steps *steps, GError **error);

gint64 sl_count_steps(sl_steps steps);

/* Returns the number at `index`, counting from 0, as interned text. */
const char *sl_step_text(sl_steps steps, gint64 index);

/* The limit on the values that the steps in one parameter's list may give. */
enum { SL_MOST_STEPS = 10000 };

/* Returns the values that a user listed for a parameter, with each range such as 8..72/32 replaced by its
 * steps: 8, 40 and 72. A range without a step counts up by 1 for a number, and is left as it is for a length,
 * where it means a mix of lengths. Returns NULL if a range is malformed or has too many steps. */
GPtrArray *sl_expand_steps(const char *name, sl_param_kind kind, const GPtrArray *texts, GError **error);

#endif
