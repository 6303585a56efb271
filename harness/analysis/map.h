/* Computes the map: which strategies (string implementations) lead each kind of work. A group is the results
 * of one workload with one set of parameters. A row of the map holds the groups that differ only in the
 * length of their strings or, if the workload has no length, in their input (data file). */
#ifndef SL_ANALYSIS_MAP_H
#define SL_ANALYSIS_MAP_H

#include "analysis/leaders.h"

typedef struct sl_map_row {
    const char *workload;
    bool has_length;                      /* the row runs along lengths, and not along inputs */
    GPtrArray *groups;                    /* of const sl_group, shortest first */
    GArray *settings;                     /* from sl_list_row_settings */
    GPtrArray *leads[SL_CRITERION_COUNT]; /* of sl_lead, from sl_split_by_leaders */
} sl_map_row;

/* Returns an array of sl_map_row, in which a workload's rows are together. Users' programs are left out. */
GPtrArray *sl_compute_map(const GPtrArray *groups);

/* Returns an array of sl_setting: those that tell the group's row from the other rows of its workload.
 * Defaults are left out, and so is a workload's own parameter that has one value in all `workload_groups`. */
GArray *sl_list_row_settings(const sl_group *group, const GPtrArray *workload_groups);

/* Returns whether the group's row runs along lengths, and not along inputs. */
bool sl_group_has_length(const sl_group *group);

/* Returns whether the group's input is a file or a corpus that the user chose, and was not generated. */
bool sl_group_has_own_input(const sl_group *group);

#endif
