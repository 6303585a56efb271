/* Decides which line of the user's source pays for an instruction, and for which string operation. The line
 * is the innermost of the user's on the call stack. The operation is that of the outermost string function
 * beneath that line. */
#ifndef SL_PROFILE_ATTRIBUTION_H
#define SL_PROFILE_ATTRIBUTION_H

#include <stdint.h>

#include "profile/usage.h"
#include "program/build.h"

/* What one instruction's functions say. It has several functions if some were inlined. */
typedef struct sl_instruction {
    const sl_source_line *line;   /* the innermost line of the user's, or NULL in a library's function */
    const sl_source_line *caller; /* the next such line, if the function of `line` was inlined */
    sl_function_usage usage;      /* of all the functions beneath `line` together */
    /* If an inlined function decides `usage.of_all_work`, these identify that inlined copy, and give the
     * address at which it starts. */
    const void *inlining;
    uint64_t entry;
    bool is_on_wide_string;
    sl_usage_kind usage_when_called; /* `of_all_work` for the outermost function alone */
} sl_instruction;

/* Collects costs into a profile, and remembers what it has looked up. */
typedef struct sl_attribution sl_attribution;

sl_attribution *sl_attribution_new(const sl_build *build, sl_profile *profile);
void sl_attribution_free(sl_attribution *attribution);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_attribution, sl_attribution_free)

/* In these, `binary` is the interned path that a program or library had during the run. */
bool sl_binary_is_from_build(const sl_attribution *attribution, const char *binary);
bool sl_binary_has_lines(sl_attribution *attribution, const char *binary);
const sl_instruction *sl_look_up_instruction(sl_attribution *attribution, const char *binary,
                                             uint64_t address);

/* Returns whether any instruction that was looked up had a line of the user's. */
bool sl_found_any_line(const sl_attribution *attribution);

/* Returns the array of costs to add to, for a usage on a line. `line` is NULL for work outside any line. */
double *sl_costs_of(sl_attribution *attribution, const sl_source_line *line, sl_usage_kind usage);

/* Records that a call from the line `caller` led to this much of the work on `line`. */
void sl_add_caller(sl_attribution *attribution, const sl_source_line *line, const sl_source_line *caller,
                   double work);

/* excerpts.c */

/* Keeps the main callers of each line, and reads the text of the lines and callers from the build's files. */
void sl_add_source_text(sl_profile *profile, const sl_build *build);

#endif
