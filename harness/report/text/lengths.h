/* How long the strings of a run's inputs are, and how many were left out. */
#ifndef SL_TEXT_LENGTHS_H
#define SL_TEXT_LENGTHS_H

#include <stdio.h>

#include "base/model.h"
#include "report/text/knobs.h"

/* "9 lines: median 5 B, ..." for an input of the manifest. NULL if it has no strings. */
char *sl_describe_lengths(const json_t *input);

/* "2 blank lines and 1 empty value". NULL if there were none, or if the manifest is too old to say. */
char *sl_describe_left_out(const json_t *input);

/* A line for each input that a group has. */
void sl_print_input_lengths(FILE *out, const sl_results *results);

/* A paragraph for each of those inputs from which something was left out. */
void sl_print_left_out(FILE *out, const sl_results *results, sl_paragraph_printer *print);

#endif
