/* A record is one row of an export, held as a JSON object. The JSON formats print records as they are, and
 * the CSV formats flatten them. The caller owns each returned json_t, and the functions that print a json_t
 * free it. */
#ifndef SL_EXPORT_RECORDS_H
#define SL_EXPORT_RECORDS_H

#include <stdio.h>

#include "report/model/report.h"

/* Both give JSON's null for a value that is not finite. sl_field_to_json gives a whole count as an
 * integer. */
json_t *sl_number_to_json(double value);
json_t *sl_field_to_json(sl_field field, double value);

/* Returns a record of just the workload and the parameters that a group of measurements shares. */
json_t *sl_group_record(const sl_group *group);

/* Returns a record of the results of one strategy (string implementation) on one workload with one set of
 * parameters. */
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
