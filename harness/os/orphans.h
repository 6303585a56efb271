/* Kills all the descendants of this process, even those whose parents have died or that started a new
 * session. A plugin or a user's command may leave such processes behind. */
#ifndef SL_OS_ORPHANS_H
#define SL_OS_ORPHANS_H

#include <stdbool.h>
#include <sys/types.h>

/* Makes this process a subreaper, so that orphaned descendants become its children. Call this first. */
void sl_orphans_adopt(void);

/* Exempts the current children from being killed. Those children are the user's, as tee is in `strlab > >(tee
 * log)`. */
void sl_spare_current_children(void);

/* Returns the process ID of the oldest child, or 0 if there is none. */
pid_t sl_oldest_child(void);

/* Kills and reaps every descendant, except the spared children and their own descendants. */
void sl_kill_descendants(void);

/* Sets whether a signal that stops this process kills its descendants first. */
void sl_kill_descendants_on_signal(bool killing);

#endif
