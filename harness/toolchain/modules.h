/* Builds any strategy, alone or with any workload. An installed copy has the built-in ones ready. */
#ifndef SL_TOOLCHAIN_MODULES_H
#define SL_TOOLCHAIN_MODULES_H

#include "toolchain/cache.h"
#include "toolchain/compiler.h"

/* What a strategy is built from. All text is interned. */
typedef struct sl_build_spec {
    const char *source;
    const char *built_in; /* its name, if it is a built-in strategy as it stands */
    GPtrArray *definitions, *libraries, *includes, *objects;
    sl_compiler compiler;
} sl_build_spec;

/* With no path it stands for all the built-in workloads. */
typedef struct sl_workload_source {
    const char *path;
    bool is_users;
} sl_workload_source;

#define SL_ALL_WORKLOADS ((sl_workload_source){NULL, false})

typedef enum sl_source_form { SL_SOURCE_C, SL_SOURCE_CPP, SL_SOURCE_BUILT, SL_SOURCE_UNKNOWN } sl_source_form;

sl_source_form sl_source_form_of(const char *path);

/* Adds the flags for its definitions, headers, objects and libraries. */
void sl_add_strategy_needs(sl_recipe *recipe, const sl_build_spec *strategy);

/* Each returns an interned path, or NULL with an error as sl_compile gives. A counted module is for the
 * untimed pass. */
const char *sl_build_strategy(const sl_build_spec *strategy, bool counted, GError **error);
const char *sl_build_inlined(const sl_build_spec *strategy, sl_workload_source workload, GError **error);
const char *sl_build_workloads(const sl_compiler *compiler, sl_workload_source workload, bool counted,
                               GError **error);

/* The paths of the files that the compiler reads for a timed build of this workload, its source among them.
 */
GPtrArray *sl_workload_dependencies(const sl_compiler *compiler, const char *source, GError **error);

/* The conformance suite with the strategy linked in. `sanitizer` is "address" or "thread". */
const char *sl_build_checker(const sl_build_spec *strategy, const char *sanitizer, GError **error);
bool sl_compiler_has_sanitizer(const sl_compiler *compiler, const char *sanitizer);

/* The file name under which an installed copy keeps a module. `strategy` is NULL for the workloads. */
char *sl_installed_module_name(const char *strategy, const char *kind);

#endif
