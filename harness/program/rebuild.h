/* Builds a program in a private copy, with CXX naming a wrapper that adds flags. The build command runs every
 * time, since only the build knows all that it depends on.
 *
 *     sl_program_prepare(&program, error);
 *     g_auto(sl_wrapper) wrapper = sl_wrapper_new(&compiler);
 *     sl_wrapper_switch(&wrapper, SL_WORDS("-include", "strlab/mine.hpp"));
 *     g_autoptr(sl_build) build = sl_rebuild(&program, &wrapper, "mine");
 *     sl_launch_program(build, (sl_launch){...}, &launched, error);
 *
 * Only the main thread may call these. They fail once sl_interrupted is set. */
#ifndef SL_PROGRAM_REBUILD_H
#define SL_PROGRAM_REBUILD_H

#include "program/call.h"
#include "program/program.h"
#include "program/wrapper.h"

/* Copies the user's folder into a workspace, runs the `prepare` command there, and hashes the result. */
bool sl_program_prepare(sl_program *program, GError **error);

typedef enum sl_build_status {
    SL_BUILT,
    SL_BUILD_FAILED,
    SL_BUILD_TIMED_OUT,
    SL_BUILD_BYPASSED, /* it did not use the wrapper for all its strings, whichever string was asked for */
} sl_build_status;

/* All text is interned. */
typedef struct sl_build {
    const sl_program *program;
    sl_build_status status;
    const char *message; /* unless it is built; it quotes the first error */
    bool is_switched;
    const char *copy;      /* where its files are while they are not on the stage */
    sl_snapshot *snapshot; /* of those files as the build left them */
    sl_calls calls;
    GHashTable *linked; /* the programs and shared libraries that it made, by their paths on the stage */
} sl_build;

/* Never NULL. `name` goes into the name of the log. */
sl_build *sl_rebuild(const sl_program *program, const sl_wrapper *wrapper, const char *name);

/* The same build in a copy of its own. */
sl_build *sl_build_duplicate(const sl_build *build, GError **error);

void sl_build_free(sl_build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_build, sl_build_free)

#endif
