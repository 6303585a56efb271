/* Lists the parts of each report that strlab prints, in order, and names the parts that an HTML page can
 * show. A part is a function that adds sentences or tables to the report, and an outline is a list of parts.
 * A cell is one strategy (string implementation) on one workload with one set of parameters. */
#include "analysis/map.h"
#include "analysis/partition.h"
#include "report/model/profile.h"

enum { SMALL_RUN_CELLS = 24, SMALL_RUN_MAP_ROWS = 3 };

static void add_blank_line(sl_node *parent, const sl_report *report G_GNUC_UNUSED)
{
    sl_add_node(parent, SL_NODE_BLANK_LINE, NULL);
}

/* Adds the map of which strategy wins where. If the run is small, more detailed tables go before the map. */
static void add_results_by_size_of_run(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(report->results->groups);
    g_autoptr(GPtrArray) map_rows = sl_partition_into_map_rows(report->results->groups);
    if (cells->len <= SMALL_RUN_CELLS) {
        sl_add_result_tables(parent, report);
        add_blank_line(parent, report);
    }
    if (map_rows->len <= SMALL_RUN_MAP_ROWS)
        sl_add_leader_tables(parent, report);
    if (cells->len > 0)
        sl_add_map_for_terminal(parent, report);
}

/* Adds the tables of results, or with --map the map of winners. With --summary, rankings follow them. */
static void add_tables_chosen_by_options(sl_node *parent, const sl_report *report)
{
    if (report->view.map && report->results->groups->len > 0)
        sl_add_map_for_terminal(parent, report);
    else
        sl_add_result_tables(parent, report);
    if (report->view.summary)
        sl_add_input_rankings(parent, report);
    if (!report->view.map && !report->view.summary && !report->view.columns && !report->view.pivot) {
        sl_add_latency(parent, report);
        sl_add_resident_memory(parent, report);
    }
}

/* `strlab report` prints this outline. */
sl_report_part *const sl_full_outline[] = {add_tables_chosen_by_options,
                                           sl_add_skipped_lines,
                                           sl_add_replay_savings,
                                           sl_add_best_knob_values,
                                           sl_add_advice,
                                           sl_add_default_slots,
                                           sl_add_caveats,
                                           NULL};

/* `strlab run` ends by printing sl_brief_outline, or sl_program_brief_outline if it measured only users'
 * programs. */
sl_report_part *const sl_brief_outline[] = {
    add_results_by_size_of_run, sl_add_latency,          sl_add_resident_memory, sl_add_default_slots,
    sl_add_input_rankings,      sl_add_input_lengths,    sl_add_skipped_lines,   sl_add_replay_savings,
    sl_add_best_knob_values,    sl_add_failure_examples, sl_add_caveats,         NULL};

sl_report_part *const sl_program_brief_outline[] = {sl_add_program_table, sl_add_program_failures,
                                                    sl_add_best_knob_values, sl_add_warnings, NULL};

/* `strlab report` prints this if there are only users' programs, and no option chooses other tables. */
sl_report_part *const sl_program_outline[] = {sl_add_program_table,    sl_add_program_failures,
                                              sl_add_best_knob_values, sl_add_warnings,
                                              sl_add_advice,           NULL};

/* `strlab profile` prints this, and so does `strlab report` for its folder. */
sl_report_part *const sl_profile_outline[] = {
    sl_add_profile_answer, sl_add_profile_warnings,   add_blank_line,
    sl_add_profile_tables, sl_add_profile_next_steps, NULL};

/* The findings go where the reader starts: at the bottom of a terminal, but at the top of a document. */
sl_report_part *const sl_comparison_outline[] = {sl_add_change_tables, add_blank_line, sl_add_findings, NULL};
sl_report_part *const sl_comparison_markdown_outline[] = {sl_add_findings, add_blank_line,
                                                          sl_add_change_tables, NULL};

/* The templates in plots/ choose among these parts, and set their order. */
static const struct {
    const char *name;
    sl_report_part *add;
} page_parts[] = {
    {"name", sl_add_run_name},
    {"lede", sl_add_introduction},
    {"alert", sl_add_link_to_problems},
    {"map", sl_add_map_for_page},
    {"strategies", sl_add_strategy_list},
    {"knobs_link", sl_add_knobs_link},
    {"knobs", sl_add_knobs_section},
    {"programs", sl_add_programs_section},
    {"workload_links", sl_add_section_links},
    {"workloads", sl_add_workload_sections},
    {"default_slots", sl_add_default_slots},
    {"inputs", sl_add_inputs_section},
    {"caveats", sl_add_caveats},
    {"failures", sl_add_failure_lists},
    {"provenance", sl_add_provenance},
    {"folders", sl_add_compared_folders},
    {"findings", sl_add_findings},
    {"change_map", sl_add_change_map},
    {"changes", sl_add_change_sections},
    {"old_provenance", sl_add_old_provenance},
    {"profile_answer", sl_add_profile_answer},
    {"profile_warnings", sl_add_profile_warnings},
    {"profile_tables", sl_add_profile_tables},
    {"profile_figure", sl_add_profile_figure},
    {"profile_next_steps", sl_add_profile_next_steps},
    {"profile_lines", sl_add_profile_lines},
};

sl_report_part *sl_find_page_part(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(page_parts); i++)
        if (g_str_equal(page_parts[i].name, name))
            return page_parts[i].add;
    return NULL;
}
