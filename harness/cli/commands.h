/* The subcommands of strlab, such as `run` and `list`, and the helpers that they share. */
#ifndef SL_CLI_COMMANDS_H
#define SL_CLI_COMMANDS_H

#include "analysis/comparison.h"
#include "measure/run.h"
#include "report/page/plot.h"

#define SL_RESULTS_FOLDER "results"

typedef enum sl_exit {
    SL_EXIT_DONE = 0,
    SL_EXIT_FAILED = 1,
    SL_EXIT_BAD_INPUT = 2,
    SL_EXIT_TOO_SLOW = 3,
    SL_EXIT_INTERRUPTED = 130,
} sl_exit;

/* A subcommand gets its own name and then its arguments, and returns the exit status. If it sets the error,
 * the error's code decides the status instead. */
typedef sl_exit sl_command(char **arguments, GError **error);

sl_command sl_command_list, sl_command_check, sl_command_new, sl_command_run_or_try, sl_command_report,
    sl_command_compare, sl_command_plot, sl_command_profile, sl_command_record, sl_command_import;

/* Reads a results folder and computes its statistics. Returns NULL on an error. */
sl_results *sl_read_and_analyse(const char *folder, GError **error);

/* Parses the command line, reads the results folder, and keeps only the strategies (string implementations),
 * workloads and parameters that the options select. */
struct sl_usage;
sl_results *sl_read_selected_results(char **arguments, const struct sl_usage *usage, GError **error);

/* Draws the figures and the page into the results' own folder, and prints where they are to `out`. The
 * results are already saved, so a failure is only a warning. */
void sl_plot_saved_results(FILE *out, const sl_results *results);

/* Returns a command line as results record it: "strlab", `command`, and then all but the first argument. */
char *sl_format_command_line(const char *command, char **arguments);

/* Creates a folder under ./results, and returns its path. If ./results is inside the source of one of
 * `programs`, to which strlab never writes, the folder goes under $XDG_DATA_HOME instead. */
char *sl_make_default_folder(const GPtrArray *programs, GError **error);

/* With true, SIGINT and SIGTERM only set sl_interrupted. With false, they end the process again. */
void sl_catch_interrupts(bool is_on);

/* Prints "strlab: ..." and a newline to standard error. */
G_GNUC_PRINTF(1, 2) void sl_print_message(const char *format, ...);

/* These show progress on standard error. sl_show_status prints only if that is a terminal, where
 * SL_ERASE_LINE removes the status again. */
sl_progress_listener sl_show_progress;
void sl_show_status(const char *text);
#define SL_ERASE_LINE "\r\033[K"

/* The rest of this header is the gate: the option --fail-if-slower, which lets CI fail when a strategy
 * (string implementation) is too slow. The gate also fails when nothing could be compared, so that a broken
 * run is never taken for a pass. */

/* Parses the option's value, such as "5" or "5%". If `text` is NULL, it succeeds and stores NAN. */
bool sl_parse_slowdown_limit(const char *text, double *percent, GError **error);

/* Before measuring, refuses a run that could never fail the gate: one with too few rounds for a confidence
 * interval, or with no strategy besides the baseline. */
bool sl_check_gate_can_fail(const sl_run *run, GError **error);

/* Returns the exit status for the part of a run that is in `shard`. Also prints each strategy whose whole
 * confidence interval is more than `percent` slower than the baseline. With --against, only the edit is
 * judged. */
sl_exit sl_gate_exit_for_run(const sl_results *results, sl_shard shard, double percent);

/* Returns the exit status for a comparison. Also prints each strategy whose whole confidence interval is more
 * than `percent` slower in the new run. A measurement that fails only in the new run fails the gate too. */
sl_exit sl_gate_exit_for_comparison(const sl_comparison *comparison, double percent);

#endif
