/* Where strlab's own files are. A build folder and an installation both have the same subfolders as the
 * source tree, so one relative path, such as "harness/strlab-worker", works in either. */
#ifndef SL_OS_LAYOUT_H
#define SL_OS_LAYOUT_H

#include <stdbool.h>

/* These return the absolute path of a built file and of a source file. The caller frees every path here. */
char *sl_built_path(const char *relative);
char *sl_source_path(const char *relative);

/* Returns the folder with the public headers that the source tree keeps in `part`/include. */
char *sl_include_path(const char *part);

bool sl_is_installed(void);

/* Returns what the user types to run strlab, for the commands that it suggests. That is "strlab", unless the
 * script ./lab has named itself in STRLAB_COMMAND. */
const char *sl_own_command(void);

#endif
