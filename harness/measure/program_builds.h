/* The builds of a run's programs. Each is made once, however many groups use it. */
#ifndef SL_MEASURE_PROGRAM_BUILDS_H
#define SL_MEASURE_PROGRAM_BUILDS_H

#include "program/rebuild.h"

typedef struct sl_program_builds {
    GHashTable *made;
    void (*announce)(const char *activity, void *data); /* hears of each build as it starts */
    void *data;
} sl_program_builds;

void sl_program_builds_clear(sl_program_builds *builds);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_program_builds, sl_program_builds_clear)

/* The build may have failed, and lasts as long as `builds`. With `counts_strings`, the wrapper is the one
 * that counts the strings of this strategy. */
const sl_build *sl_build_once(sl_program_builds *builds, const sl_program *program, const sl_wrapper *wrapper,
                              const char *strategy, bool counts_strings);

#endif
