#include "report/text/details.h"

#include <math.h>

#include "analysis/by_input.h"
#include "analysis/partition.h"
#include "analysis/ranking.h"
#include "report/text/tabulate.h"
#include "report/text/wording.h"

static const struct {
    sl_field field;
    const char *heading;
} counts[] = {
    {SL_ALLOCS_PER_OP, "allocations"},      {SL_BYTES_PER_OP, "allocated (B)"},
    {SL_COPIED_BYTES_PER_OP, "copied (B)"}, {SL_ATOMICS_PER_OP, "atomics"},
    {SL_PEAK_HEAP_BYTES, "peak heap (B)"},  {SL_RETAINED_BYTES, "retained (B)"},
};

static char *describe_group(const sl_group *group, bool name_host)
{
    g_autofree char *label = sl_group_label(group);
    return g_strconcat(label, name_host ? " on " : NULL, group->host, NULL);
}

static void add_cell(sl_table *table, const sl_cell *cell)
{
    const double *const figure = cell->figure;
    const sl_estimate time = {figure[SL_PAIRED_NS_PER_OP], figure[SL_PAIRED_NS_LOW],
                              figure[SL_PAIRED_NS_HIGH]};
    g_autofree char *interval =
        g_strconcat(sl_duration(time.low).text, " – ", sl_duration(time.high).text, NULL);
    g_autofree char *marks = g_strconcat(sl_cell_is_modelled(cell) ? SL_MODELLED_MARK : "",
                                         cell->ratio_moves ? " " SL_MOVING_MARK : "", NULL);
    sl_table_add_value(table, sl_duration(time.median).text, marks);
    sl_table_add_value(table, isnan(time.low) ? "-" : interval, "");
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        sl_table_add_value(table, sl_field_digits(counts[i].field, figure[counts[i].field]).text, "");
}

sl_table *sl_tabulate_details(const GPtrArray *groups, bool name_host)
{
    sl_table *const table = sl_table_new("", "group");
    sl_table_add_column(table, "strategy");
    sl_table_add_column(table, "paired time");
    sl_table_add_column(table, "95% interval");
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        sl_table_add_column(table, counts[i].heading);
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        g_autofree char *block = describe_group(cell->group, name_host), *note = sl_cell_note(cell);
        sl_table_add_row(table, block);
        sl_table_add_value(table, cell->strategy, "");
        if (cell->status == SL_CELL_OK)
            add_cell(table, cell);
        sl_table_set_note(table, note);
    }
    return table;
}

void sl_table_add_ratio(sl_table *table, sl_estimate ratio)
{
    const sl_verdict verdict = sl_judge(ratio);
    g_autofree char *bounded = g_strdup_printf("%s (%s–%s)", sl_rounded(ratio.median).text,
                                               sl_rounded(ratio.low).text, sl_rounded(ratio.high).text);
    sl_table_add_value(table, isnan(ratio.low) ? sl_rounded(ratio.median).text : bounded,
                       verdict == SL_SAME      ? " ="
                       : verdict == SL_UNCLEAR ? " ?"
                                               : "");
}

sl_table *sl_tabulate_input_rankings(const GPtrArray *rankings, const GPtrArray *strategies)
{
    sl_table *const table = sl_table_new("", "");
    sl_table_add_column(table, "strategy");
    for (guint i = 0; i < rankings->len; i++)
        sl_table_add_column(table, ((const sl_input_ranking *)rankings->pdata[i])->input);
    for (guint s = 0; s < strategies->len; s++) {
        sl_table_add_row(table, "");
        sl_table_add_value(table, strategies->pdata[s], "");
        for (guint i = 0; i < rankings->len; i++) {
            const GArray *const standings = ((const sl_input_ranking *)rankings->pdata[i])->standings;
            const sl_standing *const standing = sl_standing_of(standings, strategies->pdata[s]);
            if (!standing)
                sl_table_add_value(table, "-", "");
            else if (standing == &g_array_index(standings, sl_standing, 0))
                sl_table_add_value(table, "first", "");
            else
                sl_table_add_ratio(table, standing->over_leader);
        }
    }
    return table;
}

sl_table *sl_tabulate_pairs(const GPtrArray *groups, bool name_host)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    sl_table *const table = sl_table_new("", "group");
    sl_table_add_column(table, "strategy");
    for (guint below = 0; below + 1 < strategies->len; below++) {
        g_autofree char *heading = g_strconcat("over ", strategies->pdata[below], NULL);
        sl_table_add_column(table, heading);
    }
    for (guint i = 0; i < groups->len; i++) {
        g_autofree char *block = describe_group(groups->pdata[i], name_host);
        for (guint above = 1; above < strategies->len; above++) {
            if (!sl_timed_cell(groups->pdata[i], strategies->pdata[above]))
                continue;
            sl_table_add_row(table, block);
            sl_table_add_value(table, strategies->pdata[above], "");
            for (guint below = 0; below < above; below++)
                sl_table_add_ratio(table, sl_pair_ratio(groups->pdata[i], strategies->pdata[above],
                                                        strategies->pdata[below]));
        }
    }
    return table;
}
