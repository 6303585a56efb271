/* The parameters of a workload (a benchmark): those that it declares, and those common to all workloads. */
#ifndef SL_BASE_PARAMS_H
#define SL_BASE_PARAMS_H

#include <glib.h>

#include <strlab/workload/table.h>

enum { SL_DISPATCH_PARAM, SL_ALLOCATOR_PARAM, SL_PROCESS_PARAM, SL_COMMON_PARAM_COUNT };

static const sl_param sl_common_params[SL_COMMON_PARAM_COUNT] = {
    SL_CHOICE_PARAM("dispatch", "inline", "inline,vtable"),
    SL_CHOICE_PARAM("allocator", "system", "system,mimalloc,jemalloc"),
    SL_CHOICE_PARAM("process", "threaded", "threaded,single"),
};

/* Returns the entry of sl_common_params that has this name, or NULL. */
const sl_param *sl_find_common_param(const char *name);

/* This parameter chooses the kind of text that is generated for a workload that is given no input file. */
static const sl_param sl_text_param = SL_CHOICE_PARAM("text", "words", "words,paths,urls,ids,code");

/* Returns the value that a parameter stands for when a workload's results lack it, such as "ends" for `read`,
 * or NULL for most parameters. Results stored before the workload had the parameter were measured at the
 * implied value. Labels and file names omit that value, so that old and new results have the same labels. */
const char *sl_implied_param_value(const char *workload, const char *name);

/* Returns the words for a parameter that several workloads share, or NULL. `key` is as in sl_meaning. */
const char *sl_shared_param_meaning(const char *key);

/* Returns how many parameters the workload declares itself. */
size_t sl_own_param_count(const sl_workload *workload);

/* Returns parameter `index`, counting the workload's own and then the common ones, or NULL past the end. */
const sl_param *sl_param_at(const sl_workload *workload, size_t index);

/* Returns the keys that a user may set for a workload: its parameters, and perhaps `preset` and `text`. */
GPtrArray *sl_settable_param_names(const sl_workload *workload);

/* Returns the names of the workload's presets. A preset is a named set of parameter values. */
GPtrArray *sl_preset_names(const sl_workload *workload);

#endif
