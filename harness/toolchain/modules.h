/* Builds modules: the shared libraries that hold a strategy (a string implementation), workloads, or both.
 * An installed copy of strlab comes with the modules of the built-in strategies and workloads. */
#ifndef SL_TOOLCHAIN_MODULES_H
#define SL_TOOLCHAIN_MODULES_H

#include "toolchain/cache.h"
#include "toolchain/compiler.h"

/* What a strategy is built from. All strings are interned. */
typedef struct sl_build_spec {
    const char *source;
    const char *built_in; /* the name of a built-in strategy; NULL for a plugin, or if macros were changed */
    GPtrArray *definitions, *libraries, *includes, *objects; /* for -D, -l, -I, and the linker */
    sl_compiler compiler;
} sl_build_spec;

typedef struct sl_workload_source {
    const char *path; /* NULL means all the built-in workloads together */
    bool is_users;    /* the user wrote this file */
} sl_workload_source;

#define SL_ALL_WORKLOADS ((sl_workload_source){NULL, false})

/* What a file's extension says that it holds. SL_SOURCE_BUILT is a shared library. */
typedef enum sl_source_form { SL_SOURCE_C, SL_SOURCE_CPP, SL_SOURCE_BUILT, SL_SOURCE_UNKNOWN } sl_source_form;
sl_source_form sl_source_form_of(const char *path);

/* Adds the flags for the strategy's definitions, include folders, objects and libraries to `recipe`. */
void sl_add_strategy_flags(sl_recipe *recipe, const sl_build_spec *strategy);

/* These build a strategy alone, a strategy in one translation unit with workloads, and workloads alone. Each
 * returns the module's interned path, or NULL with an error from sl_compile_and_link. A `counted` module
 * counts what its code does, such as bytes copied, and is never timed. */
const char *sl_build_strategy(const sl_build_spec *strategy, bool counted, GError **error);
const char *sl_build_inlined(const sl_build_spec *strategy, sl_workload_source workload, GError **error);
const char *sl_build_workloads(const sl_compiler *compiler, sl_workload_source workload, bool counted,
                               GError **error);

/* Returns the paths of a workload's source file and of every header that it includes. */
GPtrArray *sl_list_workload_files(const sl_compiler *compiler, const char *source, GError **error);

/* Builds a program that runs the conformance tests on the strategy. `sanitizer` is "address" or "thread". */
const char *sl_build_checker(const sl_build_spec *strategy, const char *sanitizer, GError **error);
bool sl_compiler_has_sanitizer(const sl_compiler *compiler, const char *sanitizer);

/* Returns the file name of an installed module, such as sso.counted.so for "sso" and ".counted". `strategy`
 * is NULL for the module of workloads. */
char *sl_installed_module_name(const char *strategy, const char *suffix);

#endif
