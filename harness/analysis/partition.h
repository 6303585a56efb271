/* Selects, divides and sorts groups of measurements. A group is one workload (benchmark) with one set of
 * parameters, and has a cell for each strategy (string implementation). Arrays are returned in order of first
 * appearance, and do not own their groups or cells. The caller frees each returned array, and each returned
 * `char *`. */
#ifndef SL_ANALYSIS_PARTITION_H
#define SL_ANALYSIS_PARTITION_H

#include "base/model.h"
#include "base/section.h"

/* Narrows the results to the user's `choices`, which may set "strategies", "workloads", "baseline" and any
 * parameter. A parameter narrows only the workloads that have it. The cells of other strategies move to their
 * group's `hidden` array, and the remaining cells' ratios do not change. */
bool sl_results_apply_choices(sl_results *results, const sl_section *choices, GError **error);

/* Returns a newly allocated string that is equal for the groups of one set, or NULL to leave the group
 * out. */
typedef char *sl_partition_key(const sl_group *group);

/* Divides the groups into sets with equal keys. Returns an array of non-empty arrays of sl_group. */
GPtrArray *sl_partition(const GPtrArray *groups, sl_partition_key *key);

/* Like sl_partition, with a set for each workload. */
GPtrArray *sl_partition_by_workload(const GPtrArray *groups);

/* Returns the groups of one workload, whose name must be interned. */
GPtrArray *sl_groups_of_workload(const GPtrArray *groups, const char *workload);

/* Like sl_partition, with a set for each scenario: the groups that have the same workload, host, `input`
 * (data file), `text`, `read`, `dispatch`, `allocator` and `process`, and in `copy` and `template` the same
 * `source`. A scenario's groups differ in parameters such as length. */
GPtrArray *sl_partition_by_scenario(const GPtrArray *groups);

/* Like sl_partition, with sets whose groups differ only in `length`, each sorted shortest first. A group is
 * left out if it has no length, or a range of lengths. */
GPtrArray *sl_partition_by_all_but_length(const GPtrArray *groups);

/* Returns a label such as "sort input=words dispatch=vtable". `with_host` appends " on HOST". */
char *sl_scenario_label(const sl_group *group, bool with_host);

/* Returns a label such as "sort input=words", with `text`, `source` and `read` too unless they are defaults.
 */
char *sl_format_workload_and_input(const sl_group *group);

/* Returns the settings of dispatch, allocator and process that are not the defaults, each after a space, as
 * in " dispatch=vtable allocator=mimalloc". The string may be empty. */
char *sl_format_common_settings(const sl_group *group);

/* Returns the settings that distinguish the groups of a scenario, as in "length=8 escapes=true". The
 * parameter `except` is left out, unless it is NULL. */
char *sl_format_own_settings(const sl_group *group, const char *except);

/* Returns whether any of the groups has a different value for the setting's parameter. */
bool sl_setting_varies(const GPtrArray *groups, const sl_setting *setting);

/* Returns a parameter's value as a number, or NAN if it is NULL, a word, or a range such as 0..64. */
double sl_value_as_number(const char *value);

/* Returns the group's `length`, or NAN if it has none or has a range. */
double sl_group_length(const sl_group *group);

/* Returns the distinct values of a parameter: the numbers in ascending order, and then the other values. */
GPtrArray *sl_param_values(const GPtrArray *groups, const char *param);

/* Sorts the groups by a parameter, into the order of sl_param_values. */
void sl_sort_by_param(GPtrArray *groups, const char *param);

/* These return the distinct names of the groups' hosts and strategies. */
GPtrArray *sl_hosts_of(const GPtrArray *groups);
GPtrArray *sl_strategies_of(const GPtrArray *groups);

bool sl_has_several_hosts(const GPtrArray *groups);
bool sl_any_group_has_input(const GPtrArray *groups, const char *input); /* `input` is an interned name */

/* Returns the cells of all the groups, except those that sl_results_apply_choices hid. */
GPtrArray *sl_cells_of(const GPtrArray *groups);

/* Returns a strategy's cell, or NULL if the cell is absent, hidden or without a time, as when it failed. */
const sl_cell *sl_timed_cell(const sl_group *group, const char *strategy);

/* Returns the groups in which at least one strategy has a time. */
GPtrArray *sl_timed_groups(const GPtrArray *groups);

/* Returns whether the cell's memory results come from a model of another runtime's heap, such as Go's. */
bool sl_cell_memory_is_modelled(const sl_cell *cell);

/* Returns whether sl_cell_memory_is_modelled is true of the strategy in any of the groups. */
bool sl_strategy_memory_is_modelled(const GPtrArray *groups, const char *strategy);

/* Returns whether `test` holds for any cell of the groups. A baseline strategy that the user hid from a
 * report counts too, because the ratios are still to that baseline. */
bool sl_any_cell(const GPtrArray *groups, bool (*test)(const sl_cell *cell));

#endif
