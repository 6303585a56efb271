/* Writes the pieces of the `latex` format. That format typesets nothing itself. The format defines numbers
 * and tables for each strategy (string implementation), which a paper then cites with
 * \strlabfigure{GROUP}{STRATEGY}{FIELD}, \strlabtable{WORKLOAD} and \strlabsummary{BASELINE}. */
#ifndef SL_EXPORT_LATEX_H
#define SL_EXPORT_LATEX_H

#include <stdio.h>

#include "report/model/table.h"

/* The definitions of \strlabfigure and the other macros. They must be written first. */
extern const char sl_latex_macros[];

/* The further macros that a table of the kind SL_TABLE_PIVOTED needs. */
extern const char sl_latex_pivot_macros[];

/* Writes text so that LaTeX typesets it unchanged. A character that the fonts lack appears as (U+4E2D). */
void sl_latex_write_text(FILE *out, const char *text);

/* These define all the fields of one GROUP (such as "copy length=8") and STRATEGY, and replace any earlier
 * definition of them. A field whose text is NULL is left undefined. */
void sl_latex_begin_fields(FILE *out, const char *group, const char *strategy);
void sl_latex_write_field(FILE *out, const char *field, const char *text);
void sl_latex_end_fields(FILE *out);

/* These define what \strlabtable{name} shows if `kind` is "table", or \strlabsummary{name} if it is
 * "summary": some tables, and then text that explains their columns. */
void sl_latex_begin_tables(FILE *out, const char *kind, const char *name);
void sl_latex_write_table(FILE *out, const sl_table *table);
void sl_latex_end_tables(FILE *out, const char *explanation);

/* sl_latex_write_table calls this for a table that has a column for each strategy. */
void sl_latex_write_pivoted_table(FILE *out, const sl_table *table);

#endif
