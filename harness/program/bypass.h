/* Finds code that kept the standard string because it went round the wrapper. A build with such code would
 * read as a tie. Both checks need the build's files on the stage. */
#ifndef SL_PROGRAM_BYPASS_H
#define SL_PROGRAM_BYPASS_H

#include "os/shell.h"
#include "program/rebuild.h"

/* Fails if the wrapper compiled nothing, or if the build made or linked an object that uses std::string
 * without the switch. `made` is what sl_snapshot_changes gave after the build. */
bool sl_check_build_used_wrapper(const sl_build *build, const GPtrArray *made, GError **error);

/* Fails if a run started nothing that the build made, or did much of its work in a program whose strings were
 * not switched. It must have been traced with SL_TRACE_CODE. */
bool sl_check_run_used_build(const sl_build *build, const sl_outcome *outcome, GError **error);

/* Whether the process held any code that the build made. */
bool sl_process_is_of_build(const sl_process *process, const sl_build *build);

#endif
