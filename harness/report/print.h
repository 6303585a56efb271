/* Prints the results of a run, or a comparison of two runs, in the format that the user chose. */
#ifndef SL_REPORT_PRINT_H
#define SL_REPORT_PRINT_H

#include <stdio.h>

#include "report/model/report.h"

/* Prints results to `out` in a format such as "table" or "csv". An unknown format or column is refused before
 * anything is written, and a failed write is an error too. A format such as CSV has no place for the noise
 * and the warnings, so they are then printed to `caveats_out`, unless that is NULL. */
bool sl_print_results(FILE *out, FILE *caveats_out, const sl_results *results, const char *format,
                      sl_view view, GError **error);

/* These refuse a format that sl_print_results does not know, for the results of a run or for a profile. */
bool sl_check_results_format(const char *name, GError **error);
bool sl_check_profile_format(const char *name, GError **error);

/* Prints the short summary with which a run ends. */
void sl_print_run_summary(FILE *out, const sl_results *results);

/* Prints one part of a report, such as sl_add_caveats, for a terminal. */
void sl_print_part(FILE *out, sl_report_part *part, sl_report report);

/* Prints a comparison to `out` in one of SL_COMPARISON_FORMATS. CSV has no place for the sentences that sum
 * it up, so with CSV those sentences go to `findings_out`. The function fails only if the HTML template
 * cannot be read. */
#define SL_COMPARISON_FORMATS "table,markdown,csv,json,html"
bool sl_print_comparison(FILE *out, FILE *findings_out, const sl_comparison *comparison, const char *format,
                         GError **error);

#endif
