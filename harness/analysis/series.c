/* Finds a series of [x, y] points among the metrics (extra results) that a workload reported. */
#include "analysis/series.h"

#include "base/protocol.h"

const json_t *sl_find_series(const sl_cell *cell, const char *name)
{
    const json_t *const series = cell ? json_object_get(cell->metrics, name) : NULL;
    return json_array_size(series) > 0 ? series : NULL;
}

sl_series_xy sl_series_point(const json_t *series, size_t index)
{
    const json_t *const point = json_array_get(series, index);
    return (sl_series_xy){sl_json_number(json_array_get(point, 0)), sl_json_number(json_array_get(point, 1))};
}

sl_memory_series sl_find_memory_series(const sl_cell *cell)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(cell ? cell->metrics : NULL, name, value) {
        if (!g_str_has_prefix(name, SL_RESIDENT_SERIES) || json_array_size(value) == 0)
            continue;
        const char *const x_name = name + strlen(SL_RESIDENT_SERIES);
        g_autofree char *live = g_strconcat(SL_LIVE_SERIES, x_name, NULL);
        return (sl_memory_series){x_name, sl_find_series(cell, live), value};
    }
    return (sl_memory_series){0};
}
