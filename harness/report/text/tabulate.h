/* What goes in the tables for people. */
#ifndef SL_TEXT_TABULATE_H
#define SL_TEXT_TABULATE_H

#include "analysis/summary.h"
#include "report/text/table.h"

#define SL_MODELLED_MARK "*"
#define SL_INCOMPLETE_MARK "!"
#define SL_MOVING_MARK "~"

/* What the tables show. */
typedef struct sl_view {
    bool summary;             /* a row for each workload and strategy, and not for each cell */
    const GPtrArray *columns; /* names of fields or scalar metrics, in order; NULL for the usual ones */
    bool map;                 /* the winners, in place of any other table */
} sl_view;

/* The columns that `view.columns` mean. NULL, with the choices, if these results cannot fill one. */
GPtrArray *sl_choose_columns(const sl_results *results, sl_view view, GError **error);

/* A metric's own name, or metrics.NAME, as in CSV, if a field has that name. Interned. */
const char *sl_metric_column(const char *name);

/* Why the cell has no result, or else its scalar metrics. It may be empty. */
char *sl_cell_note(const sl_cell *cell);

/* `groups` is one of sl_scenarios. `columns` is as in sl_view. */
sl_table *sl_tabulate_cells(const GPtrArray *groups, bool name_host, const GPtrArray *columns);
sl_table *sl_tabulate_summary(const sl_summary *summary, const GPtrArray *columns);

/* Explains the columns and marks of the tables of these groups. It may be empty. */
char *sl_tables_legend(const GPtrArray *groups, sl_view view);

#endif
