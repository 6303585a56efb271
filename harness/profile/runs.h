/* The runs of a user's program from which a profile gets its costs. */
#ifndef SL_PROFILE_RUNS_H
#define SL_PROFILE_RUNS_H

#include "profile/attribution.h"
#include "program/launch.h"

/* What all the runs share. */
typedef struct sl_profiling {
    const sl_build *build;
    sl_profile *profile;
    sl_attribution *attribution;
    double seconds; /* the longest that one run may take */
    /* The statuses of the first run, which had no tool: the shell's, and the highest of the build's programs.
     */
    int exit_status, highest_status;
    sl_expected_output *output; /* what that run printed and wrote */
    bool may_sample_instead;    /* the user did not ask for counts, and the run is long enough to sample */
} sl_profiling;

/* Fails unless a run ended as the first did. `how` completes "the run ...", as "under Valgrind" does. This is
 * in profiler.c. */
bool sl_check_profiled_run(const sl_profiling *profiling, const sl_program_result *result, const char *how,
                           GError **error);

/* valgrind.c. Counts every instruction of one run. If the program does other work under Valgrind and
 * `may_sample_instead` is set, this only changes the profile's basis to SL_SAMPLED_TIME. */
bool sl_count_instructions(const sl_profiling *profiling, GError **error);

/* stacks.c. The first adds the samples of one run to the profile. The second adds the allocations and the
 * peak memory; `expected_peak` is that of an earlier run. */
bool sl_sample_time(const sl_profiling *profiling, GError **error);
bool sl_follow_heap(const sl_profiling *profiling, uint64_t expected_peak, GError **error);

#endif
