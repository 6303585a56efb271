/* The choice of columns in the main tables of results, which the terminal, Markdown and LaTeX all show. A
 * cell is one strategy (string implementation) on one workload with one set of parameters, and a group is the
 * cells that differ only in strategy. */
#ifndef SL_MODEL_COLUMNS_H
#define SL_MODEL_COLUMNS_H

#include "base/model.h"

/* The options of `strlab report` that choose what its tables show. */
typedef struct sl_view {
    bool summary;             /* averages for each workload and strategy replace the rows of single cells */
    const GPtrArray *columns; /* the names of the columns, in order; NULL for the default columns */
    bool map;                 /* a table of which strategy wins where replaces the other tables */
    bool pivot;               /* each strategy gets a column, and each of `columns` a block of rows */
    const GPtrArray *strategies; /* as the user named them, which orders the columns of `pivot`; or NULL */
    bool answer;                 /* the summary with which a run ends replaces the tables */
} sl_view;

/* Checks the names in `view.columns`, and returns them as strlab spells them. If the results have no column
 * of some name, it returns NULL and sets an error that lists the choices. */
GPtrArray *sl_resolve_column_names(const sl_results *results, sl_view view, GError **error);

/* Returns `view.columns`, or the default columns if that is NULL. The caller must unref the array. */
GPtrArray *sl_columns_to_show(sl_view view);

/* The same for a table of these groups' cells. By default it has live bytes beside the peak heap, if any peak
 * includes garbage. */
GPtrArray *sl_columns_for_groups(const GPtrArray *groups, sl_view view);

/* Returns the numeric result field that a column shows, or SL_FIELD_COUNT if it shows something else. */
sl_field sl_column_field(const char *column);

/* A metric is a number that a workload or a strategy reports under its own name. This returns the interned
 * name of its column: "growth_factor" stays as it is, but "ratio" is taken and becomes "metrics.ratio". */
const char *sl_metric_column(const char *metric);

/* Returns a cell's value in the column of a metric, or NAN if the cell lacks that metric. */
double sl_metric_in_column(const sl_cell *cell, const char *column);

/* Returns interned text, perhaps empty, that explains the columns and marks in these groups' tables. A table
 * of `view.pivot` has its own key, so the text is then empty. */
const char *sl_explain_columns(const GPtrArray *groups, sl_view view);

#endif
