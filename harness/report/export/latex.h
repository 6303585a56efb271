/* Writes the pieces of the `latex` format. That format typesets nothing itself: it defines numbers and
 * tables, which a paper then cites with \strlabfigure{GROUP}{STRATEGY}{FIELD}, \strlabtable{WORKLOAD} and
 * \strlabsummary{BASELINE}. */
#ifndef SL_EXPORT_LATEX_H
#define SL_EXPORT_LATEX_H

#include <stdio.h>

#include "report/model/table.h"

/* Writes the definitions of those macros, which must come first. */
void sl_latex_write_macros(FILE *out);

/* Starts the definition of all the fields of one GROUP and STRATEGY. It replaces any earlier definition of
 * them. */
void sl_latex_begin_fields(FILE *out, const char *group, const char *strategy);
void sl_latex_write_field(FILE *out, const char *field, const char *text);

/* Starts the definition of what \strlabtable{name} shows if `kind` is "table", or \strlabsummary{name} if
 * "summary". */
void sl_latex_begin_tables(FILE *out, const char *kind, const char *name);
void sl_latex_write_table(FILE *out, const sl_table *table);
void sl_latex_write_table_key(FILE *out, const char *text);

/* Ends a definition of either sort. */
void sl_latex_end_definition(FILE *out);

#endif
