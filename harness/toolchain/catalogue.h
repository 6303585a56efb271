/* The workloads that a run can use, as a worker has described them. All text is interned. */
#ifndef SL_TOOLCHAIN_CATALOGUE_H
#define SL_TOOLCHAIN_CATALOGUE_H

#include <glib.h>

#include <strlab/workload/table.h>

#include "toolchain/modules.h"

typedef struct sl_known_workload {
    sl_workload table; /* its functions cannot be called here */
    sl_workload_source source;
    const char *sha256;         /* of a user's source, or NULL */
    const char *headers_sha256; /* of the user's headers that it includes, or NULL */
    const char *counted;        /* its module for the untimed pass */
    const char *module;         /* its module for dispatch=vtable, once a run has needed it */
} sl_known_workload;

/* Of sl_known_workload: the built-in ones, in their order. */
GPtrArray *sl_catalogue_new(const sl_compiler *compiler, GError **error);

/* Whether what stands for a workload is the path of its source, and not a name. */
bool sl_is_workload_file(const char *name);

bool sl_workload_name_is_taken(const GPtrArray *catalogue, const char *name);

/* Compiles a user's workload and adds it, unless it is there. */
bool sl_catalogue_add_file(GPtrArray *catalogue, const sl_compiler *compiler, const char *path,
                           GError **error);

/* By a name as people type it, or the path of a file that was added. Refuses an unknown one, with `origin`
 * before the message. */
sl_known_workload *sl_catalogue_choose(const GPtrArray *catalogue, const char *name, const char *origin,
                                       GError **error);

typedef struct sl_constraints {
    uint64_t threads;
    const char *refusal; /* why the values make no sense together, or NULL */
    const char *failure; /* why the workload could not be asked, or NULL */
} sl_constraints;

/* `values` has one for each of its own parameters. */
sl_constraints sl_workload_constraints(const sl_known_workload *workload,
                                       const sl_value values[SL_MAX_PARAMS]);

#endif
