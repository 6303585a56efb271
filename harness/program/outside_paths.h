/* The files outside a program's folder that its commands name by relative paths, as `./app ../input` does.
 * They must be copied with the folder. Without its input, a program might do no work and still succeed. */
#ifndef SL_PROGRAM_OUTSIDE_PATHS_H
#define SL_PROGRAM_OUTSIDE_PATHS_H

#include "program/program.h"

/* Returns the absolute paths of those that exist, with wildcards expanded. It leaves out the folder's own
 * parents, and any path after a `cd`, since that starts from another folder. */
GPtrArray *sl_outside_paths(const sl_program *program);

#endif
