/* Builds a user's program in a private copy, with $CXX naming a wrapper script that adds flags. The build
 * command runs every time, since only the build knows all that it depends on.
 *
 *     sl_program_prepare(&program, error);
 *     g_auto(sl_wrapper) wrapper = sl_wrapper_new(&compiler);
 *     sl_wrapper_add_switch(&wrapper, SL_WORDS("-include", "strlab/mine.hpp"));
 *     g_autoptr(sl_build) build = sl_build_program(&program, &wrapper, "mine", NULL);
 *     sl_launch_program(&(sl_launch){build, ...}, error);
 *
 * Only the main thread may call these functions. They fail once sl_interrupted is set. */
#ifndef SL_PROGRAM_BUILD_H
#define SL_PROGRAM_BUILD_H

#include "program/call.h"
#include "program/program.h"
#include "program/wrapper.h"

/* Copies the user's folder into a workspace, runs the `prepare` command there, and hashes the result. */
bool sl_program_prepare(sl_program *program, GError **error);

/* After sl_program_prepare, does the same for the earlier source that --against names, if there is one. */
bool sl_program_prepare_earlier(sl_program *program, GError **error);

typedef enum sl_build_status {
    SL_BUILT,
    SL_BUILD_FAILED,
    SL_BUILD_TIMED_OUT,
    SL_BUILD_BYPASSED, /* it compiled code without the wrapper, and would do so with any string type */
} sl_build_status;

/* All text is interned. */
typedef struct sl_build {
    const sl_program *program;
    const char *name; /* escaped, so that it can be part of a file's name */
    sl_build_status status;
    const char *message;   /* says why the build failed, or is NULL */
    bool is_switched;      /* the wrapper replaced std::string */
    const char *copy;      /* where the build's files are kept between runs */
    sl_snapshot *snapshot; /* those files as the build left them */
    sl_calls calls;        /* what the build asked the compiler to do */
    GHashTable *linked; /* the paths, in the work folder, of the programs and shared libraries that it made */
    GHashTable *used;   /* those of them that an untimed run has loaded */
} sl_build;

/* Is told every second or so how far a build has got, with text such as "40 s, 12 files so far". */
typedef struct sl_build_listener {
    void (*report)(const char *progress, void *data);
    void *data;
} sl_build_listener;

/* Returns a build even on failure; see its `status`. If the program has an earlier source, the name SL_BEFORE
 * builds that. `listener` may be NULL. */
sl_build *sl_build_program(const sl_program *program, const sl_wrapper *wrapper, const char *name,
                           const sl_build_listener *listener);

/* Returns the same build with a separate copy of its files. */
sl_build *sl_build_duplicate(const sl_build *build, GError **error);

/* Replaces the programs and libraries that runs use with new copies. Where a file lies in physical memory
 * decides which of its code collides in the CPU's caches, and can change its speed by 2%. */
bool sl_build_renew_programs(const sl_build *build, GError **error);

void sl_build_free(sl_build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_build, sl_build_free)

#endif
