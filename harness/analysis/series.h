/* Reads the series that a workload (benchmark) reports for a cell, which is one strategy (string
 * implementation) on that workload. A series is a JSON array of [x, y] points, named "Y by X". */
#ifndef SL_ANALYSIS_SERIES_H
#define SL_ANALYSIS_SERIES_H

#include "base/model.h"

typedef struct sl_series_xy {
    double x, y;
} sl_series_xy;

/* Returns the points of a series, or NULL if `cell` is NULL, has failed, or has no point of that series. */
const json_t *sl_find_series(const sl_cell *cell, const char *name);

sl_series_xy sl_series_point(const json_t *series, size_t index);

/* The two series that sl_report_memory gives. `live` is NULL for a garbage collector that cannot tell its
 * live bytes, and every member is NULL if the cell has no series of resident bytes. */
typedef struct sl_memory_series {
    const char *x_name; /* such as "operations" */
    const json_t *live, *resident;
} sl_memory_series;

sl_memory_series sl_find_memory_series(const sl_cell *cell);

#endif
