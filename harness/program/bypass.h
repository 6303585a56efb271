/* Detects a run of a user's program that did its work in code which the build compiled without strlab's $CXX.
 * Such a program would run at the same speed with every string type, and wrongly look like a tie. */
#ifndef SL_PROGRAM_BYPASS_H
#define SL_PROGRAM_BYPASS_H

#include "os/shell.h"
#include "program/build.h"

/* Fails if a run started nothing that the build made, or did much of its work in a program that still uses
 * the standard std::string. The run must have been traced with SL_TRACE_CODE, and the build must still be in
 * the work folder. */
bool sl_check_run_used_build(const sl_build *build, const sl_shell_result *result, GError **error);

/* Returns whether the process loaded a program or library that the build made. */
bool sl_process_runs_build(const sl_process *process, const sl_build *build);

#endif
