/* Whether a run of a rebuilt program did what the build with libstdc++'s string does. Each function gives new
 * text that says what was wrong, or NULL. */
#ifndef SL_PROGRAM_VERDICT_H
#define SL_PROGRAM_VERDICT_H

#include "base/model.h"
#include "program/launch.h"

/* A run that did not come to a normal end. `seconds` was its time limit. */
char *sl_explain_bad_ending(const sl_outcome *outcome, double seconds, sl_cell_status *status);

/* `expected` is the first run with libstdc++'s string, and `is_same_build` says that this one had it too. */
char *sl_explain_other_status(const sl_launched *launched, const sl_launched *expected, bool is_same_build);
char *sl_explain_other_output(const sl_output_difference *difference, bool is_same_build);

/* Two runs of one build, which should have done the same work. */
char *sl_explain_drift(const sl_program_heap *first, const sl_program_heap *later);

#endif
