/* Builds the HTML page's section for each workload: the fastest and the smallest strategies (string
 * implementations) and why they are, beside the main figures, and then, hidden until clicked, the other
 * figures, every measurement, and every pair of strategies. A group is the workload with one set of
 * parameters, and has a cell of results for each strategy. */
#include <math.h>

#include "analysis/caveats.h"
#include "analysis/partition.h"
#include "analysis/ranking.h"
#include "base/names.h"
#include "report/model/leaders.h"

enum { MAX_PAIRED_STRATEGIES = 24 };

static const sl_field count_columns[] = {SL_ALLOCS_PER_OP,  SL_BYTES_PER_OP,    SL_COPIED_BYTES_PER_OP,
                                         SL_ATOMICS_PER_OP, SL_PEAK_HEAP_BYTES, SL_PEAK_LIVE_BYTES,
                                         SL_RETAINED_BYTES};

guint sl_add_figures(sl_node *parent, const sl_report *report, sl_figure_place place)
{
    sl_node *const figures = sl_add_node(parent, SL_NODE_FIGURES, NULL);
    for (guint i = 0; report->figures && i < report->figures->len; i++) {
        const sl_figure_place candidate = g_array_index(report->figures, sl_figure_place, i);
        if (candidate.workload == place.workload && candidate.is_of_knob == place.is_of_knob &&
            candidate.is_main == place.is_main &&
            (!place.is_main || candidate.is_of_memory == place.is_of_memory))
            sl_add_node(figures, SL_NODE_FIGURE, NULL)->figure = i;
    }
    return figures->children->len;
}

void sl_add_main_figures(sl_node *parent, const sl_report *report)
{
    sl_add_figures(parent, report, (sl_figure_place){.is_main = true});
}

void sl_add_folded_figures(sl_node *parent, const sl_report *report, sl_figure_place place)
{
    sl_node *const fold = sl_add_node(parent, SL_NODE_FOLD, NULL);
    const guint count = sl_add_figures(fold, report, place);
    fold->label = sl_intern_printf("%u more figure%s of time and memory", count, sl_plural(count));
    if (count == 0)
        g_ptr_array_remove(parent->children, fold);
}

static char *describe_group(const sl_group *group, bool name_host)
{
    g_autofree char *label = sl_group_label(group);
    return g_strconcat(label, name_host ? " on " : NULL, group->host, NULL);
}

static void add_time_and_counts(sl_table *table, const sl_cell *cell)
{
    const double *const values = cell->result;
    const sl_estimate time = {values[SL_PAIRED_NS_PER_OP], values[SL_PAIRED_NS_LOW],
                              values[SL_PAIRED_NS_HIGH]};
    sl_table_add_estimate(table, sl_rounded_time(time.median).text, time, "ns");
    sl_table_add_value(table, isnan(time.low) ? "-"
                                              : sl_intern_printf("%s to %s", sl_rounded_time(time.low).text,
                                                                 sl_rounded_time(time.high).text));
    for (size_t i = 0; i < G_N_ELEMENTS(count_columns); i++) {
        const sl_field field = count_columns[i];
        sl_table_add_number(table, sl_field_digits(field, values[field]).text, values[field], NULL);
    }
}

static const char *note_on_measurement(const sl_cell *cell)
{
    const char *const note = sl_cell_note(cell);
    return cell->ratio_moves ? sl_intern_printf("%s%sits ratio to %s varied by over 15%% during the run",
                                                note, *note ? "; " : "", cell->group->baseline)
                             : note;
}

static sl_table *tabulate_measurements(const GPtrArray *groups, bool name_host)
{
    sl_table *const table = sl_table_new(
        SL_TABLE_OF_CELLS,
        sl_intern_printf("The measurements of %s", ((const sl_group *)groups->pdata[0])->workload), "case");
    sl_table_add_columns(table, "strategy", "time", "95% interval", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(count_columns); i++)
        sl_table_add_columns(table, sl_count_names[count_columns[i]], NULL);
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        g_autofree char *block = describe_group(cell->group, name_host);
        sl_table_add_row(table, block, cell->strategy);
        if (cell->status == SL_CELL_OK)
            add_time_and_counts(table, cell);
        sl_table_set_note(table, note_on_measurement(cell));
    }
    sl_table_add_to_key(table, sl_intern_printf("The time and the next four counts are for one operation. "
                                                "Each strategy was timed in turn with %s, and "
                                                "its time is that one's median multiplied by their ratio, "
                                                "which cancels changes in the machine's speed.",
                                                ((const sl_group *)groups->pdata[0])->baseline));
    return table;
}

/* Returns a table with a triangle for each group: each strategy's time over each earlier strategy's. */
static sl_table *tabulate_pairwise_ratios(const GPtrArray *groups, const GPtrArray *strategies,
                                          bool name_host)
{
    sl_table *const table = sl_table_new(
        SL_TABLE_OF_PAIRS,
        sl_intern_printf("The ratios of times in %s", ((const sl_group *)groups->pdata[0])->workload),
        "case");
    sl_table_add_columns(table, "strategy", NULL);
    for (guint column = 0; column + 1 < strategies->len; column++)
        sl_table_add_columns(table, sl_intern_printf("over %s", (const char *)strategies->pdata[column]),
                             NULL);
    for (guint i = 0; i < groups->len; i++) {
        const sl_group *const group = groups->pdata[i];
        g_autofree char *block = describe_group(group, name_host);
        for (guint row = 1; row < strategies->len; row++) {
            if (!sl_timed_cell(group, strategies->pdata[row]))
                continue;
            sl_table_add_row(table, block, strategies->pdata[row]);
            for (guint column = 0; column < row; column++)
                sl_table_add_ratio(table, sl_ratio_between_strategies(group, strategies->pdata[row],
                                                                      strategies->pdata[column]));
        }
    }
    sl_table_add_to_key(
        table, "Each is the row's time over the column's, with a 95% interval that holds for all pairs at "
               "once. It is the median of that pair's own rounds, so it may differ a little from the "
               "quotient of their times.");
    return table;
}

/* Adds a table that is hidden until `label` is clicked, unless it has no rows. Takes ownership of the table.
 */
static void add_folded_table(sl_node *parent, const char *label, sl_table *table)
{
    if (table->rows->len == 0)
        sl_table_free(table);
    else
        sl_add_table(sl_add_node(parent, SL_NODE_FOLD, label), table);
}

static void add_pairwise_ratios(sl_node *section, const GPtrArray *groups, bool name_host)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    if (strategies->len > MAX_PAIRED_STRATEGIES) {
        sl_node *const hint =
            sl_add_text(section, SL_NODE_ASIDE, "For a table of pairs, choose up to %d strategies with ",
                        MAX_PAIRED_STRATEGIES);
        sl_add_text(hint, SL_NODE_CODE, "strlab plot -s");
        sl_append_text(hint, ".");
        return;
    }
    add_folded_table(section, "Every pair of strategies",
                     tabulate_pairwise_ratios(groups, strategies, name_host));
}

void sl_add_workload_settings(sl_node *section, const sl_results *results, const char *workload)
{
    g_autoptr(GPtrArray) groups = sl_groups_of_workload(results->groups, workload);
    sl_node *const list = sl_add_node(section, SL_NODE_ASIDE, NULL);
    g_autoptr(GPtrArray) done = g_ptr_array_new();
    for (guint g = 0; g < groups->len; g++) {
        const sl_group *const group = groups->pdata[g];
        for (guint i = 0; i < group->params->len; i++) {
            const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
            const char *const name = sl_intern_printf("%s=%s", setting->name, setting->value);
            const char *const own_words = sl_explain_setting(results, group->workload, setting);
            const bool is_mix =
                sl_manifest_find_param(results->manifest, group->workload, setting->name)->is_length &&
                isnan(sl_value_as_number(setting->value));
            if ((!own_words && !is_mix) || sl_names_have(done, name) ||
                (sl_setting_is_default(group, setting) && !sl_setting_varies(groups, setting)))
                continue;
            sl_names_add(done, name);
            sl_add_text(list, SL_NODE_CODE, "%s", name);
            sl_append_text(list, ": %s. ",
                           own_words ? own_words : "a random mix of the lengths in that range");
        }
    }
}

static void add_workload_section(sl_node *parent, const sl_report *report, const GPtrArray *rows)
{
    const char *const workload = ((const sl_map_row *)rows->pdata[0])->workload;
    g_autoptr(GPtrArray) groups = sl_groups_of_workload(report->results->groups, workload);
    const char *const operation = sl_manifest_find_workload(report->results->manifest, workload)->operation;
    sl_node *const section =
        sl_add_anchored_text(parent, SL_NODE_SECTION, sl_leaders_anchor(workload, SL_BY_TIME), "");
    sl_node *const header = sl_add_node(section, SL_NODE_HEADER, workload);
    if (operation)
        sl_add_text(header, SL_NODE_PARAGRAPH, "One operation: %s.", operation);
    const double step_ns = sl_mean_replay_overhead_ns(groups);
    if (!isnan(step_ns))
        sl_add_text(header, SL_NODE_PARAGRAPH, "Each time includes %s ns for replaying the step.",
                    sl_rounded(step_ns).text);
    sl_add_workload_settings(section, report->results, workload);

    for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++) {
        const bool is_of_memory = criterion == SL_BY_MEMORY;
        sl_node *const sides = sl_add_anchored_text(
            section, SL_NODE_SIDE_BY_SIDE, is_of_memory ? sl_leaders_anchor(workload, criterion) : NULL, "");
        sl_add_table(sides, sl_tabulate_leaders(report->results, rows, criterion));
        sl_add_figures(
            sides, report,
            (sl_figure_place){.workload = workload, .is_of_memory = is_of_memory, .is_main = true});
    }
    sl_add_folded_figures(section, report, (sl_figure_place){.workload = workload});

    const bool name_host = sl_has_several_hosts(report->results->groups);
    add_folded_table(section, "Every measurement", tabulate_measurements(groups, name_host));
    add_folded_table(section, "Slow calls", sl_tabulate_latency(groups));
    add_folded_table(section, "Fragmentation", sl_tabulate_resident_memory(groups));
    add_pairwise_ratios(section, groups, name_host);
}

void sl_add_workload_sections(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (guint i = 0; i < report->map->len; i++) {
        sl_map_row *const row = report->map->pdata[i];
        g_ptr_array_add(rows, row);
        if (i + 1 < report->map->len &&
            ((const sl_map_row *)report->map->pdata[i + 1])->workload == row->workload)
            continue;
        add_workload_section(parent, report, rows);
        g_ptr_array_set_size(rows, 0);
    }
}
