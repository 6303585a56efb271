/* Ends the processes that a plugin starts, even those that leave its session. */
#ifndef SL_OS_ORPHANS_H
#define SL_OS_ORPHANS_H

#include <stdbool.h>
#include <sys/types.h>

/* Makes this process a subreaper. It comes before the rest. */
void sl_orphans_adopt(void);

/* Spares the present children, which a shell may have left, as it does for `> >(tee log)`. */
void sl_orphans_spare_present(void);

/* The number of the oldest child, or 0 if there is none. */
pid_t sl_orphans_first(void);

/* Kills and reaps every descendant. */
void sl_orphans_kill(void);

/* Sets whether a signal that stops this process kills its descendants first. */
void sl_orphans_kill_on_stop(bool killing);

#endif
