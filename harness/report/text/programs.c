#include "report/text/programs.h"

#include <math.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "report/text/document.h"
#include "report/text/knobs.h"
#include "report/text/wording.h"

#define MIB (1024.0 * 1024.0)

bool sl_has_only_programs(const sl_results *results)
{
    for (guint i = 0; i < results->groups->len; i++)
        if (!sl_group_is_program(results->groups->pdata[i]))
            return false;
    return results->groups->len > 0;
}

char *sl_program_title(const sl_group *group)
{
    g_autofree char *settings = sl_unusual_settings(group);
    return g_strconcat(sl_group_input(group) ? sl_group_input(group) : "", settings, NULL);
}

static void add_figures(sl_table *table, const sl_cell *cell)
{
    const double *const figure = cell->figure;
    const bool is_baseline = cell->strategy == cell->group->baseline;
    g_autofree char *interval = g_strdup_printf("%s-%s", sl_rounded(figure[SL_RATIO_LOW]).text,
                                                sl_rounded(figure[SL_RATIO_HIGH]).text);
    sl_table_add_value(table, sl_rounded(sl_shown_ns(cell) / 1e6).text, "");
    sl_table_add_value(table, sl_rounded(figure[SL_CPU_NS_PER_OP] / 1e6).text, "");
    sl_table_add_value(table, sl_rounded(figure[SL_RATIO]).text, "");
    sl_table_add_value(table, is_baseline || isnan(figure[SL_RATIO_LOW]) ? "-" : interval, "");
    sl_table_add_value(table,
                       is_baseline     ? "baseline"
                       : cell->verdict ? sl_verdict_name(cell->verdict)
                                       : "-",
                       "");
    sl_table_add_value(table, sl_rounded(figure[SL_PEAK_HEAP_BYTES] / MIB).text, "");
    sl_table_add_value(table, sl_rounded(figure[SL_RSS_GROWTH_BYTES] / MIB).text, "");
    sl_table_add_value(table, sl_whole(figure[SL_ALLOCS_PER_OP]).text, "");
}

static void add_group(sl_table *table, const sl_group *group)
{
    g_autofree char *title = sl_program_title(group);
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        sl_table_add_row(table, title);
        sl_table_add_value(table, cell->strategy, "");
        if (cell->status == SL_CELL_OK)
            add_figures(table, cell);
        else
            sl_table_set_note(table, sl_cell_status_names[cell->status]);
    }
}

/* Cells that failed alike share one paragraph. */
static void print_failures(FILE *out, const sl_group *group)
{
    g_autofree char *title = sl_program_title(group);
    g_autoptr(GPtrArray) told = g_ptr_array_new();
    for (guint i = 0; i < group->cells->len; i++) {
        const sl_cell *const cell = group->cells->pdata[i];
        if (!cell->message || sl_names_have(told, cell->message))
            continue;
        sl_names_add(told, cell->message);
        g_autoptr(GPtrArray) alike = g_ptr_array_new();
        for (guint j = i; j < group->cells->len; j++)
            if (((const sl_cell *)group->cells->pdata[j])->message == cell->message)
                sl_names_add(alike, ((const sl_cell *)group->cells->pdata[j])->strategy);
        g_autofree char *names = sl_list_names(alike, G_MAXUINT);
        g_autofree char *text = g_strdup_printf("%s on %s: %s", names, title, cell->message);
        sl_print_paragraph(out, sl_cell_failed(cell) ? "Failed: " : "Skipped: ", text);
    }
}

sl_table *sl_tabulate_programs(const GPtrArray *groups)
{
    static const char *const headings[] = {"strategy", "paired ms",     "CPU ms",       "ratio",      "95%",
                                           "verdict",  "peak heap MiB", "resident MiB", "allocations"};
    sl_table *const table = sl_table_new("One whole run of each program", "program");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        sl_table_add_column(table, headings[i]);
    for (guint i = 0; i < groups->len; i++)
        if (sl_group_is_program(groups->pdata[i]))
            add_group(table, groups->pdata[i]);
    return table;
}

void sl_print_program_brief(FILE *out, const sl_results *results)
{
    g_autoptr(sl_table) table = sl_tabulate_programs(results->groups);
    sl_table_print(out, table);
    for (guint i = 0; i < results->groups->len; i++)
        print_failures(out, results->groups->pdata[i]);
    sl_print_tunings(out, results, sl_print_paragraph, SL_BRIEF_TUNINGS);
    sl_print_caveats(out, results);
}
