/* The catalogue is the list of workloads (benchmarks) that a run can use: the built-in ones and the user's
 * own. A child process, the worker, loads their modules (shared libraries) and describes them. All strings
 * are interned. */
#ifndef SL_TOOLCHAIN_CATALOGUE_H
#define SL_TOOLCHAIN_CATALOGUE_H

#include <strlab/workload/table.h>

#include "toolchain/modules.h"

typedef struct sl_known_workload {
    sl_workload table; /* copied from the worker, so its function pointers may only be tested for NULL */
    sl_workload_source source;
    const char *sha256;         /* the hash of a user's source file; NULL for a built-in workload */
    const char *headers_sha256; /* the hash of the user's headers that the source includes, if any */
    const char *counted;        /* the path of the module that counts operations and is not timed */
    const char *module;         /* the path of the module for dispatch=vtable; NULL until a run builds it */
} sl_known_workload;

/* Returns an array of sl_known_workload that holds the built-in workloads. */
GPtrArray *sl_catalogue_new(const sl_compiler *compiler, GError **error);

/* Returns whether the user named a workload by its source file, such as mine.c, rather than by its name. */
bool sl_is_workload_file(const char *name);

bool sl_workload_name_is_taken(const GPtrArray *catalogue, const char *name);

/* Compiles a user's workload and adds it to the catalogue. Adding a file again does nothing. */
bool sl_catalogue_add_file(GPtrArray *catalogue, const sl_compiler *compiler, const char *path,
                           GError **error);

/* Finds a workload by its name, in any letter case, or by the path of a file that was added. If there is
 * none, it returns NULL with an error that starts with `origin`, such as "FILE:LINE: ". */
sl_known_workload *sl_catalogue_choose(const GPtrArray *catalogue, const char *name, const char *origin,
                                       GError **error);

typedef struct sl_constraints {
    uint64_t threads;    /* how many threads the workload runs */
    const char *refusal; /* why the workload rejects this combination of values, or NULL */
    const char *failure; /* why the workload gave no usable answer, or NULL */
} sl_constraints;

/* Asks the workload whether it can run with these values of its own parameters, and on how many threads. */
sl_constraints sl_ask_workload_constraints(const sl_known_workload *workload,
                                           const sl_value values[SL_MAX_PARAMS]);

/* Checks the name of a workload, parameter or preset. `what` describes the name in the error message. */
bool sl_check_identifier(const char *name, const char *what, GError **error);

/* Checks the table in which a user's workload describes itself, so that the harness can rely on it. */
bool sl_check_workload_table(const sl_workload *table, GError **error);

/* Sets `*sha256` to a hash of the user's headers that `source` includes, or to NULL if there are none. */
bool sl_hash_workload_headers(const sl_compiler *compiler, const char *source, const char **sha256,
                              GError **error);

#endif
