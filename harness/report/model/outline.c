/* Lists the parts of each report that strlab prints, in order, and names the parts that an HTML page can
 * show. A part is a function that adds sentences or tables to the report, and an outline is a list of parts.
 */
#include "report/model/profile.h"

static void add_blank_line(sl_node *parent, const sl_report *report G_GNUC_UNUSED)
{
    sl_add_node(parent, SL_NODE_BLANK_LINE, NULL);
}

static void add_tables_chosen_by_options(sl_node *parent, const sl_report *report)
{
    sl_add_result_tables(parent, report);
    if (!report->view.summary && !report->view.columns && !report->view.pivot) {
        sl_add_latency(parent, report);
        sl_add_resident_memory(parent, report);
    }
}

static void add_map(sl_node *parent, const sl_report *report)
{
    sl_add_table_unless_empty(parent, sl_tabulate_map(report));
    sl_add_program_table(parent, report);
    if (report->map->len > 0)
        sl_add_text(parent, SL_NODE_PARAGRAPH, "%s", sl_explain_peak_memory(report->results));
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

/* `strlab run` and `strlab try` end with this, and `strlab report --answer` prints it again. */
sl_report_part *const sl_answer_outline[] = {sl_add_answer,
                                             add_blank_line,
                                             sl_add_answer_table,
                                             sl_add_latency,
                                             sl_add_resident_memory,
                                             sl_add_strategy_list,
                                             sl_add_input_lengths,
                                             sl_add_skipped_lines,
                                             sl_add_replay_savings,
                                             sl_add_default_slots,
                                             sl_add_failure_examples,
                                             sl_add_warnings,
                                             NULL};

sl_report_part *const sl_map_outline[] = {add_map, sl_add_strategy_list, sl_add_caveats, NULL};

/* `strlab profile` prints this, and so does `strlab report` for its folder. */
sl_report_part *const sl_profile_outline[] = {
    sl_add_profile_answer, sl_add_profile_warnings,   add_blank_line,
    sl_add_profile_tables, sl_add_profile_next_steps, NULL};

sl_report_part *const sl_comparison_outline[] = {sl_add_findings, add_blank_line, sl_add_change_tables,
                                                 sl_add_strategy_list, NULL};

/* The templates in plots/ choose among these parts, and set their order. */
static const struct {
    const char *name;
    sl_report_part *add;
} page_parts[] = {
    {"name", sl_add_run_name},
    {"lede", sl_add_introduction},
    {"alert", sl_add_link_to_problems},
    {"answer", sl_add_answer},
    {"answer_table", sl_add_answer_table},
    {"why", sl_add_explanations},
    {"map", sl_add_maps},
    {"strategies", sl_add_strategy_list},
    {"knobs_link", sl_add_knobs_link},
    {"knobs", sl_add_knobs_section},
    {"program_figures", sl_add_program_figures},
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
    {"figure", sl_add_main_figures},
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
