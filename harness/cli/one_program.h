/* The command line of `strlab record` and `strlab profile`, which each build and run one program of a user's.
 * The program comes from --source, --build and --run, or from a [program] section of an experiment file. */
#ifndef SL_CLI_ONE_PROGRAM_H
#define SL_CLI_ONE_PROGRAM_H

#include "cli/options.h"
#include "program/build.h"

typedef struct sl_one_program {
    sl_experiment *experiment;
    const char *experiment_name; /* as typed, or NULL if the options describe the program */
    const sl_section *section;   /* the program's */
    gboolean lists_packages;
    /* Set by sl_one_program_read. */
    sl_program program;
    sl_compiler compiler;
    double seconds; /* the longest that a run may take */
} sl_one_program;

void sl_one_program_clear(sl_one_program *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_one_program, sl_one_program_clear)

/* Parses the shared options, and the command's own, which are `usage.more_options`. */
bool sl_one_program_parse(sl_one_program *chosen, char **arguments, sl_usage usage, GError **error);

/* Prints the Debian packages that the program's build needs, one on each line. */
void sl_one_program_print_packages(const sl_one_program *chosen);

/* Checks the program's folder and commands, the compiler and the time limit. */
bool sl_one_program_read(sl_one_program *chosen, GError **error);

/* Builds the prepared program, and shows the progress. `name` names the build's log. */
sl_build *sl_one_program_build(const sl_one_program *chosen, const sl_wrapper *wrapper, const char *name,
                               GError **error);

#endif
