/* Loads the shared libraries that hold a strategy (string implementation) and workloads (benchmarks). Only
 * child processes do this, since the main strlab process never runs a plugin's code. */
#ifndef SL_WORKER_MODULE_H
#define SL_WORKER_MODULE_H

#include <strlab/workload/table.h>

/* Fills sl_loaded_strategy from the library at `path`, or from this executable if `path` is NULL. Every
 * function in this header returns NULL on success, or else the reason for failure. */
const char *sl_module_load_strategy(const char *path);

/* Validates a strategy's table of functions and copies it to sl_loaded_strategy. A table from an older
 * version is shorter, and the functions that it lacks stay NULL. */
const char *sl_module_use_strategy(const sl_strategy *table);

/* Loads a library of workloads, makes them call `slots`, and returns their list in `*workloads`. */
const char *sl_module_load_workloads(const char *path, const sl_strategy *slots,
                                     const sl_workload *const **workloads);

#endif
