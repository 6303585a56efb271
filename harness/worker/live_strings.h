/* Reads the strings that are live in a profiled program's heap. */
#ifndef SL_WORKER_LIVE_STRINGS_H
#define SL_WORKER_LIVE_STRINGS_H

/* Replaces each call stack's counts for the peak with those of its blocks that are live now. A block's tag
 * must be its stack's index, plus SL_MOST_STACKS times a number that grows with time. `being_freed` is a
 * block that is about to be freed, or NULL. The caller holds the lock of the heap's hooks. */
void sl_count_live_strings(const void *being_freed);

#endif
