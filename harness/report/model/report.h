/* The parts of a report, and the outlines that list which parts each command prints. A part is a function
 * that adds sentences, tables or figures to a tree of nodes. To add a part, declare it here and list it in
 * outline.c, and for the page in plots/page.html. The terminal can print any part, but leaves out its
 * graphics.
 *
 * A cell is one strategy (string implementation) on one workload with one set of parameters, and a group is
 * the cells that differ only in strategy. Text that is returned as `const char *` is never freed. */
#ifndef SL_MODEL_REPORT_H
#define SL_MODEL_REPORT_H

#include "analysis/advice.h"
#include "analysis/comparison.h"
#include "analysis/map.h"
#include "analysis/summary.h"
#include "report/model/columns.h"
#include "report/model/node.h"
#include "report/model/wording.h"

/* Says in which section of the page a figure belongs. */
typedef struct sl_figure_place {
    const char *workload; /* interned; NULL for a figure about the inputs (data files) */
    bool is_of_knob;      /* the x axis is a knob, which is a compile-time option of a strategy */
    bool is_of_memory;    /* it belongs beside the table of the smallest strategies */
    bool is_main;         /* the figure is shown at once, and not inside a fold */
} sl_figure_place;

/* What a report is about, and how much of it to show. */
typedef struct sl_report {
    const sl_results *results;
    const sl_comparison *comparison; /* or NULL; if it is set, `results` is its new run */
    const GPtrArray *map;            /* from sl_compute_map; only the answer, the map and the page need it */
    const GArray *figures;           /* of sl_figure_place, one for each figure of the page; or NULL */
    sl_view view;
    bool is_brief; /* long lists are cut short, as in the summary at the end of a run */
} sl_report;

typedef void sl_report_part(sl_node *parent, const sl_report *report);

/* outline.c. An outline is a list of parts that ends with NULL. */
extern sl_report_part *const sl_full_outline[], *const sl_answer_outline[], *const sl_map_outline[];
extern sl_report_part *const sl_profile_outline[];
extern sl_report_part *const sl_comparison_outline[];

/* Returns the part that fills {{name}} in a page's template, or NULL if there is no such part. */
sl_report_part *sl_find_page_part(const char *name);

/* answer.c: what to use and how sure that is, a small table, why the winners win, and what each strategy is.
 */
sl_report_part sl_add_answer, sl_add_answer_table, sl_add_explanations, sl_add_strategy_list;

/* overview.c: the top of the page. */
sl_report_part sl_add_run_name, sl_add_introduction, sl_add_link_to_problems, sl_add_section_links;

/* Appends the day on which a run started, such as ", 2026-01-31", if the results record it. */
void sl_append_start_date(sl_node *sentence, const sl_results *results);

/* Returns the name by which links find a workload's section of the page, or its table of the smallest. */
const char *sl_leaders_anchor(const char *workload, sl_criterion criterion);

/* result_tables.c: a table of every cell or of averages, as `view` asks. */
sl_report_part sl_add_result_tables;

/* Divides groups into the sets that share a table, and returns the table of one such set. */
GPtrArray *sl_partition_into_tables(const GPtrArray *groups, sl_view view);
sl_table *sl_tabulate_cells(const sl_results *results, const GPtrArray *groups, sl_view view);

/* Returns a table of each strategy's averages on each workload. */
sl_table *sl_tabulate_summary(const sl_results *results, const sl_summary *summary, sl_view view);

/* These format what a column, such as "ratio", shows for a cell that is ok or for a row of averages. */
const char *sl_format_cell_value(const sl_cell *cell, const char *column);
const char *sl_format_score_value(const sl_score *score, const char *column);

/* Adds a table, and takes ownership of it. If the table has no rows, this adds nothing and returns false. */
bool sl_add_table_unless_empty(sl_node *parent, sl_table *table);

/* Returns a note for a cell's row: why the cell has no result, or else its metrics, the default slots that
 * may have slowed it, and its warnings. The note may be empty. */
const char *sl_cell_note(const sl_cell *cell);

/* map.c: which strategies are fastest and smallest, as the page's rows of tiles or as one table. */
sl_report_part sl_add_maps;
sl_table *sl_tabulate_map(const sl_report *report);

/* workloads.c: the page's section for each workload. */
sl_report_part sl_add_workload_sections;

/* Explains each setting that a workload's tables and figures name, apart from single lengths and inputs. */
void sl_add_workload_settings(sl_node *section, const sl_results *results, const char *workload);

/* Adds the figures that belong to no workload. */
sl_report_part sl_add_main_figures;

/* Both add the figures that belong in a place. sl_add_figures returns their number. sl_add_folded_figures
 * hides them until a click, and adds nothing if there are none. */
guint sl_add_figures(sl_node *parent, const sl_report *report, sl_figure_place place);
void sl_add_folded_figures(sl_node *parent, const sl_report *report, sl_figure_place place);

/* inputs.c: the lengths of the strings in each of the user's inputs, its skipped lines, and the page's list.
 */
sl_report_part sl_add_input_lengths, sl_add_skipped_lines, sl_add_inputs_section;

/* knobs.c: the best values of the compile-time options that the run varied. */
sl_report_part sl_add_best_knob_values, sl_explain_best_knob_values, sl_add_variant_table, sl_add_knobs_link,
    sl_add_knobs_section;

/* replays.c: the time that each strategy saves over a whole log of recorded string operations. */
sl_report_part sl_add_replay_savings;

/* latency.c and resident.c: the times of single calls, and live and resident memory over time. Each table has
 * no rows if the groups lack such results. */
sl_report_part sl_add_latency, sl_add_resident_memory;
sl_table *sl_tabulate_latency(const GPtrArray *groups);
sl_table *sl_tabulate_resident_memory(const GPtrArray *groups);
/* default_slots.c: where a plugin lost while strlab's defaults stood in for functions that it lacks. */
sl_report_part sl_add_default_slots;

/* If the cell was slower than the baseline, names the default slots that it used and the baseline did not, as
 * in "concat and reserve". Otherwise returns "". */
const char *sl_default_slots_behind_loss(const sl_cell *cell);

/* programs.c and advice.c: whole programs that were rebuilt with each strategy, and which strategy to use. */
sl_report_part sl_add_program_table, sl_add_program_figures, sl_add_advice;
bool sl_has_only_programs(const sl_results *results);

/* Returns a word or two such as "faster" or "undecided". */
const char *sl_gain_name(sl_gain gain);

/* Returns a title such as "ninja" or "ninja allocator=mimalloc". */
const char *sl_program_title(const sl_group *group);

/* failures.c: the cells that failed or were skipped. */
sl_report_part sl_add_failure_examples; /* names a few, or gives every message of a user's program */
sl_report_part sl_add_failure_lists;    /* names them all */

/* caveats.c: reasons to doubt the numbers. sl_add_caveats describes the noise, and then adds the warnings. */
sl_report_part sl_add_caveats, sl_add_warnings;

/* Says how far the times of identical code differed, and whether the run was too short to trust that. */
const char *sl_describe_noise(const sl_results *results);

/* Returns a few words for each warning that is about this cell, or "". */
const char *sl_cell_warnings(const sl_cell *cell);

/* Says what a workload's peak memory includes. */
const char *sl_explain_peak_memory(const sl_results *results);

/* provenance.c: how to repeat the run (or the old run of a comparison), and how it was built. */
sl_report_part sl_add_provenance, sl_add_old_provenance;

/* Returns a newly allocated copy of a recorded command, without -o, --shard, --retry and --no-plots.
 * `changes` is NULL, or a list of options and their values that ends with NULL. They replace any of the same
 * name. */
char *sl_command_to_repeat_run(const char *recorded, const char *const *changes);

/* findings.c: sentences on what changed between two runs. sl_add_findings ends by adding the warnings. */
sl_report_part sl_add_findings, sl_add_comparison_warnings;

/* differences.c: what differs in how the two runs were built and set up. */
sl_report_part sl_add_setup_differences;

/* changes.c: tables and a map of what changed between two runs, and the folders of those runs. */
sl_report_part sl_add_change_tables, sl_add_change_sections, sl_add_change_map, sl_add_compared_folders;

/* Returns the exact counts that changed, such as "allocations from 1 to 0". The text may be empty. */
const char *sl_describe_changed_counts(const sl_change *change);

/* obstacles.c. Returns a message that says why two runs cannot be compared and what to do about it, or
 * NULL if they can be compared. */
const char *sl_explain_why_not_comparable(const sl_comparison *comparison);

/* Returns a sentence, without its full stop, on how to get a baseline that is the same in both runs. */
const char *sl_suggest_baseline(const sl_comparison *comparison);

#endif
