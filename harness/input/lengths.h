/* Counts how many strings of an input (a data file) have each length, for the input's entry in the manifest.
 */
#ifndef SL_INPUT_LENGTHS_H
#define SL_INPUT_LENGTHS_H

#include <stdint.h>

#include "base/json.h"

typedef struct sl_length_counts sl_length_counts;

sl_length_counts *sl_length_counts_new(void);
void sl_length_counts_free(sl_length_counts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_length_counts, sl_length_counts_free)

/* Counts one string. `data` is an sl_length_counts. */
void sl_count_length(uint64_t length, void *data);

/* Adds a histogram to the member "lengths" of an input's description, and the median and the longest length
 * to "exact_lengths". `counted` is their key there, such as "lines". */
void sl_record_lengths(json_t *description, const char *counted, const sl_length_counts *counts);

#endif
