/* Finds code that still uses the standard std::string because the build compiled it without strlab's compiler
 * wrapper. Such a program would run at the same speed with every string type, and wrongly look like a tie.
 * Both checks need the build's files to be in the work folder. */
#ifndef SL_PROGRAM_BYPASS_H
#define SL_PROGRAM_BYPASS_H

#include "os/shell.h"
#include "program/build.h"

/* Fails if the wrapper compiled nothing, or if the build made or linked an object that still uses the
 * standard std::string. `made` lists the files that the build wrote. */
bool sl_check_build_used_wrapper(const sl_build *build, const GPtrArray *made, GError **error);

/* Fails if a run started nothing that the build made, or did much of its work in a program that still uses
 * the standard std::string. The run must have been traced with SL_TRACE_CODE. */
bool sl_check_run_used_build(const sl_build *build, const sl_shell_result *result, GError **error);

/* Returns whether the process loaded a program or library that the build made. */
bool sl_process_runs_build(const sl_process *process, const sl_build *build);

#endif
