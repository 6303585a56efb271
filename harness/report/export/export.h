/* Writes results in the formats that other programs read. docs/exports.md describes each format. */
#ifndef SL_EXPORT_EXPORT_H
#define SL_EXPORT_EXPORT_H

#include <stdio.h>

#include "analysis/comparison.h"
#include "report/model/columns.h"

/* Writes every cell (one string implementation on one workload with one set of parameters), or averages if
 * `view.summary` is set. */
typedef void sl_exporter(FILE *out, const sl_results *results, sl_view view);

sl_exporter sl_export_csv, sl_export_json;

/* Writes macros with which a paper can cite any number or include any table. Only this format uses
 * `view.columns`. */
sl_exporter sl_export_latex;

/* These write each timed round as Google Benchmark and `go test -bench` would. They ignore `view`. */
sl_exporter sl_export_gbench, sl_export_gobench;

/* These write the sites of a profile, and ignore `view`. */
sl_exporter sl_export_profile_csv, sl_export_profile_json;

void sl_export_comparison_csv(FILE *out, const sl_comparison *comparison);
void sl_export_comparison_json(FILE *out, const sl_comparison *comparison);

#endif
