/* Profiles a user's program: builds it once with debug information, runs it under the tools that count its
 * work and follow its heap, and finds what its strings cost on each line. */
#ifndef SL_PROFILE_PROFILER_H
#define SL_PROFILE_PROFILER_H

#include "base/profile.h"
#include "program/build.h"

typedef struct sl_profile_options {
    const sl_profile_basis *basis; /* NULL chooses by the length of the run */
    double seconds;                /* the longest that one run may take */
    void (*announce)(const char *activity);
} sl_profile_options;

/* Fails, with the package to install, if a tool that the profile may need is missing. */
bool sl_check_profiling_tools(const sl_profile_options *options, GError **error);

/* Returns the wrapper (see program/wrapper.h) with which to build the program. */
sl_wrapper sl_compiler_wrapper_for_profile(const sl_compiler *compiler);

/* Returns the profile, without the members for the commands that a report suggests. */
sl_profile *sl_profile_build(const sl_build *build, const sl_profile_options *options, GError **error);

#endif
