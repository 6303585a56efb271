/* Parses the values that people type for a benchmark's parameters, an experiment's settings, and the knobs
 * (compile-time options) of a string implementation. */
#ifndef SL_BASE_VALUES_H
#define SL_BASE_VALUES_H

#include <strlab/workload/table.h>

#include "base/section.h"

/* Parses a whole number with an optional unit in any letter case. k, KB and KiB all mean 1,024, and m, g and
 * t follow the same pattern. A number that overflows becomes UINT64_MAX, so that range checks reject it. */
bool sl_parse_size(const char *text, uint64_t *size);

/* Parses a size such as 4k, or a range of sizes such as 0..64. */
bool sl_parse_range(const char *text, sl_value *range);

/* Returns a range as interned text in the form that results store: "4096" or "0..64". */
const char *sl_range_text(sl_value range);

/* Parses and checks a parameter's value. Returns its interned stored form, such as "4096" for 4k, or NULL. */
const char *sl_parse_value(const sl_param *param, const char *text, sl_value *value, GError **error);

/* These parse a number of seconds, and true or false. If `entry` is NULL they succeed and change nothing. */
bool sl_parse_seconds_entry(const sl_entry *entry, double *seconds, GError **error);
bool sl_parse_boolean_entry(const sl_entry *entry, bool *flag, GError **error);

/* The limit on combinations of knob values, each of which must be compiled three times. */
enum { SL_MOST_VARIANTS = 128 };

/* Expands a list such as "ON, 7, 16..32/8" into interned values: ON, 7, 16, 24 and 32. With `ends_only`, a
 * range gives only its first and last value. Returns NULL if the list is malformed or too long. */
GPtrArray *sl_parse_knob_values(const char *list, bool ends_only, GError **error);

/* Returns whether a list of knob values includes `value`. SL_MOST_VARIANTS does not limit this list. */
bool sl_knob_list_has(const char *list, const char *value);

#endif
