/* A record is one row of an export, held as a JSON object. The JSON formats print records as they are, and
 * the CSV formats flatten them. Functions that return a json_t return a new reference, and functions that
 * print one free it. */
#ifndef SL_EXPORT_RECORDS_H
#define SL_EXPORT_RECORDS_H

#include <stdio.h>

#include "report/model/report.h"

/* Both give JSON's null for a value that is not finite. The second gives an integer for a whole count. */
json_t *sl_number_to_json(double value);
json_t *sl_field_to_json(sl_field field, double value);

/* Returns a record of just the workload and the parameters that a group of measurements shares. */
json_t *sl_group_record(const sl_group *group);

/* Returns a record of all that is known about one strategy on one workload with one set of parameters. */
json_t *sl_cell_record(const sl_cell *cell);

/* Returns a record of one strategy's averages on one workload. */
json_t *sl_score_record(const sl_summary *summary, const sl_score *score);

/* Prints a value on one line, with numbers rounded to twelve significant digits. */
void sl_print_json(FILE *out, json_t *value);

/* Prints an element of a JSON array on its own line, after a comma unless `index` is 0. */
void sl_print_json_element(FILE *out, json_t *value, size_t index);

/* Prints the text of each warning that a part of the report gives, as the elements of a JSON array. */
void sl_print_json_warnings(FILE *out, sl_report_part *add_warnings, sl_report report);

/* The members "params", "metrics" (extra results) and "knobs" (compile-time options) of a record are objects,
 * and CSV gives each of their keys a column. This returns the headings of those columns: {"params":
 * {"length": "length"}, "metrics": {"x": "metrics.x"}, ...}. */
json_t *sl_csv_nested_headings(const sl_results *results);

/* Prints a record's values as one line of CSV or, if `headings` is set, its keys. `nested` may be NULL. */
void sl_print_csv_line(FILE *out, json_t *record, const json_t *nested, bool headings);

#endif
