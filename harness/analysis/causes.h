/* Looks in the exact counts for the cause of a gap in time or memory between two strategies (string
 * implementations). A count suggests a cause, and does not prove it. */
#ifndef SL_ANALYSIS_CAUSES_H
#define SL_ANALYSIS_CAUSES_H

#include "analysis/leaders.h"

/* What the strategy that is behind has more of. Of several causes, reports name the earliest here first. */
typedef enum sl_cause {
    SL_CAUSE_ALLOCATIONS,
    SL_CAUSE_GARBAGE, /* for time, collections; for memory, garbage that awaits one */
    SL_CAUSE_COPIED_BYTES,
    SL_CAUSE_ATOMICS,
    SL_CAUSE_ALLOCATED_BYTES,
    SL_CAUSE_HANDLE_SIZE,
    SL_CAUSE_NOT_COUNTED, /* none of the above, which leaves the layouts and the routines */
    SL_CAUSE_COUNT
} sl_cause;

bool sl_cause_explains_gap(sl_cause cause, sl_gap gap);

/* Returns the first cause that explains the gap, or SL_CAUSE_NOT_COUNTED. */
sl_cause sl_main_cause(sl_gap gap);

/* Returns an example from a non-empty array of sl_gap: the widest of those whose main cause accounts for most
 * of all the gaps, when their logarithms are added up. */
sl_gap sl_typical_gap(const GArray *gaps);

#endif
