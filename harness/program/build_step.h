/* Runs a program's `prepare` or `build` command on the stage, and keeps its log. */
#ifndef SL_PROGRAM_BUILD_STEP_H
#define SL_PROGRAM_BUILD_STEP_H

#include "program/program.h"

typedef struct sl_build_step {
    const char *noun; /* for a message, as in "the build failed" */
    const char *command;
    char **environment;
    const char *log_name;
    bool ran_out_of_time; /* set by sl_run_build_step */
} sl_build_step;

/* A failure quotes the log's first error. Afterwards no link leads from the stage to the user's files. */
bool sl_run_build_step(const sl_program *program, sl_build_step *step, GError **error);

#endif
