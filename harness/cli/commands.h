/* The subcommands of strlab, such as `run` and `list`, and the helpers that they share. */
#ifndef SL_CLI_COMMANDS_H
#define SL_CLI_COMMANDS_H

#include "report/page/plot.h"

#define SL_RESULTS_FOLDER "results"

typedef enum sl_exit {
    SL_EXIT_DONE = 0,
    SL_EXIT_FAILED = 1,
    SL_EXIT_BAD_INPUT = 2,
    SL_EXIT_TOO_SLOW = 3,
    SL_EXIT_INTERRUPTED = 130,
} sl_exit;

/* A subcommand gets the arguments that follow its name, and returns the exit status. If it sets the error,
 * the error's code decides the status instead. */
typedef sl_exit sl_command(char **arguments, GError **error);

sl_command sl_command_list, sl_command_check, sl_command_new, sl_command_run, sl_command_try,
    sl_command_report, sl_command_compare, sl_command_plot, sl_command_record, sl_command_import;

/* Draws the figures and the page with strlab's own gnuplot scripts, and prints where they are. */
bool sl_draw(const sl_results *results, sl_plot_options options, GError **error);

/* With true, SIGINT and SIGTERM only set sl_interrupted. With false, they end the process again. */
void sl_catch_interrupts(bool is_on);

/* Prints "strlab: ..." and a newline to standard error. */
G_GNUC_PRINTF(1, 2) void sl_say(const char *format, ...);

#endif
