/* Chooses what to do about a costly line of a profile, from what was measured on that line. */
#ifndef SL_ANALYSIS_REMEDIES_H
#define SL_ANALYSIS_REMEDIES_H

#include "base/profile.h"

typedef enum sl_remedy_kind {
    SL_NO_REMEDY,
    SL_REMEDY_VIEW,
    SL_REMEDY_NO_COPY,
    SL_REMEDY_INLINE,
    SL_REMEDY_INTERN,
    SL_REMEDY_SHRINK,
    SL_REMEDY_NO_STRING,
    SL_REMEDY_APPEND_IN_BULK,
    SL_REMEDY_APPEND_IN_PLACE,
    SL_REMEDY_HASH_KEYS,
    SL_REMEDY_COMPARE_LENGTHS,
    SL_REMEDY_NO_STREAM,
    SL_REMEDY_BUFFER_WRITES,
    SL_REMEDY_KINDS,
} sl_remedy_kind;

typedef struct sl_remedy {
    sl_remedy_kind kind;
    bool saves_memory;
    double most_gain; /* from 0 to 1: of the peak heap if `saves_memory`, and otherwise of the run */
} sl_remedy;

/* These return the remedy that could save the most time, or the most memory, for one operation on a line or
 * for SL_ANY_OPERATION. There is none if it could save less than half a percent. */
sl_remedy sl_find_time_remedy(const sl_profile *profile, const sl_profile_line *line,
                              sl_string_operation operation);
sl_remedy sl_find_memory_remedy(const sl_profile *profile, const sl_profile_line *line,
                                sl_string_operation operation);

/* Return the strings' share of the run and of the peak heap, from 0 to 1. The second may be NAN. */
double sl_string_share(const sl_profile *profile);
double sl_string_heap_share(const sl_profile *profile);

/* Below these shares, strings are not worth a user's effort. */
#define SL_SMALL_STRING_SHARE 0.05
#define SL_SMALL_STRING_HEAP_SHARE 0.10

#endif
