/* The parts of the report on a profile (what strings cost on each line of a program), and the wording that
 * its text, its page and its exports share. Text that is returned is interned. */
#ifndef SL_MODEL_PROFILE_H
#define SL_MODEL_PROFILE_H

#include "analysis/remedies.h"
#include "report/model/report.h"

/* profile.c: the one screen that the terminal shows, with which the page starts too. */
sl_report_part sl_add_profile_answer, sl_add_profile_tables, sl_add_profile_warnings,
    sl_add_profile_next_steps;

/* These return the lines of the two tables. A list is empty if the strings' share there is small. */
GPtrArray *sl_costliest_lines(const sl_profile *profile);
GPtrArray *sl_largest_lines(const sl_profile *profile);

/* profile_lines.c: the page's figure, and its section for each line of the tables. */
sl_report_part sl_add_profile_lines;

/* profile_wording.c */

/* Formats a share from 0 to 1, as "12%" or "0.4%". */
const char *sl_format_share(double share);

/* Formats bytes, as "512 B" or "12.3 MB". */
const char *sl_format_bytes(double bytes);

/* Returns "FILE:LINE". */
const char *sl_format_place(sl_source_line place);

/* Returns how often an operation ran on a line: "1,200", "~1,200" for an estimate, or "-". */
const char *sl_format_calls(const sl_profile_line *line, sl_string_operation operation);

/* Returns the operation that has the most of a cost on a line. */
sl_string_operation sl_main_operation(const sl_profile_line *line, sl_cost_kind kind);

/* Returns a remedy's name of a word or two, and its advice, which is a sentence without a full stop. */
const char *sl_remedy_name(sl_remedy_kind kind);
const char *sl_remedy_advice(sl_remedy_kind kind);

/* Returns one sentence with the advice and the most that it could gain, or NULL for SL_NO_REMEDY. */
const char *sl_describe_remedy(const sl_profile *profile, sl_remedy remedy);

#endif
