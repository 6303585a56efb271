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

/* Prints the short summary with which a run ends. */
void sl_print_brief(FILE *out, const sl_results *results);

/* Prints which string each whole program should use. It prints nothing if the run measured no programs. */
void sl_print_program_advice(FILE *out, const sl_results *results);

/* Prints the noise and the warnings. */
void sl_print_caveats(FILE *out, const sl_results *results);

typedef enum sl_comparison_format {
    SL_COMPARISON_TABLE,
    SL_COMPARISON_MARKDOWN,
    SL_COMPARISON_CSV,
    SL_COMPARISON_JSON,
    SL_COMPARISON_HTML,
} sl_comparison_format;

/* Finds the format with that name, in any letter case, or refuses with a list of the choices. */
bool sl_parse_comparison_format(const char *name, sl_comparison_format *format, GError **error);

/* Prints a comparison to `out`. CSV has no place for the sentences that sum it up, so those then go to
 * `findings_out`. It fails only if the template of the HTML page cannot be read. */
bool sl_print_comparison(FILE *out, FILE *findings_out, const sl_comparison *comparison,
                         sl_comparison_format format, GError **error);

#endif
