/* The command line of `strlab run` and `strlab try`. Both produce an experiment: `run` reads a file and
 * overrides it with the options, and `try` makes an experiment with one program. */
#ifndef SL_CLI_RUN_OPTIONS_H
#define SL_CLI_RUN_OPTIONS_H

#include "measure/run.h"

typedef struct sl_run_options {
    sl_experiment *experiment;
    char *output; /* the results folder, or NULL for the default */
    sl_shard shard;
    double slower_percent; /* the value of --fail-if-slower, or NAN if it is not given */
    gboolean dry_run, no_plots, list_packages;
} sl_run_options;

bool sl_read_run_options(char **arguments, bool is_try, sl_run_options *chosen, GError **error);

void sl_clear_run_options(sl_run_options *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_run_options, sl_clear_run_options)

#endif
