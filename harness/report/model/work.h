/* Puts the work that was measured into ordinary words, such as "copying at 8 to 23 bytes". A group is one
 * workload with one set of parameters, and reports call it a case. The functions return interned text. */
#ifndef SL_MODEL_WORK_H
#define SL_MODEL_WORK_H

#include "analysis/map.h"

/* Returns what a workload does, such as "counting words", or its name if it does not say. */
const char *sl_describe_activity(const sl_results *results, const char *workload);

/* Returns what a setting means, such as "finding rows by prefix" for op=prefix, or NULL if nothing says. */
const char *sl_explain_setting(const sl_results *results, const char *workload, const sl_setting *setting);

/* Describes what tells a row of the map from its workload's other rows. May return "". */
const char *sl_describe_row_settings(const sl_results *results, const sl_map_row *row);

/* Describes the lengths or the input of neighbouring groups of a row: "8 to 23 bytes", or "GPL-3". Returns ""
 * for a workload that has neither. */
const char *sl_describe_place(const GPtrArray *groups);

/* The same for one group. */
const char *sl_describe_group_place(const sl_group *group);

/* Describes a group without its length or input: "creating (the string outlives its function)". */
const char *sl_describe_work(const sl_results *results, const sl_group *group);

/* Describes one group: "creating (the string outlives its function) at 8 bytes". */
const char *sl_describe_case(const sl_results *results, const sl_group *group);

/* Returns a strategy's name for a sentence, which is "std::string" for libstdcxx. */
const char *sl_strategy_in_sentence(const char *strategy);

#endif
