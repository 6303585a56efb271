/* The strategies (string implementations) that a run can use. A strategy is built in, or is a user's plugin,
 * or is a variant: another strategy's source compiled with other values of its knobs, which are macros such
 * as SSO_INLINE. All strings are interned. */
#ifndef SL_TOOLCHAIN_STRATEGIES_H
#define SL_TOOLCHAIN_STRATEGIES_H

#include <jansson.h>

#include <strlab/strategy.h>

#include "base/protocol.h"
#include "toolchain/modules.h"

typedef struct sl_known_strategy {
    const char *name;
    /* Where the user asked for a plugin or variant: "FILE:LINE: ", or "" for the command line. It is NULL
     * for a built-in strategy. */
    const char *origin;
    const char *packages;    /* the Debian packages that a built-in strategy needs, with commas, or "" */
    const char *other_needs; /* what else must be installed, which Debian does not have, or "" */
    int style;               /* a built-in strategy's index, which fixes its colour in figures; else -1 */
    sl_build_spec spec;
    bool vtable_only;   /* the plugin is a shared library, so it cannot be inlined into a workload */
    const char *family; /* the name of the strategy that this is a variant of, or NULL */
    json_t *knobs;      /* an object with a variant's value for each knob; otherwise empty */

    /* sl_load_strategy sets these. */
    const char *missing;         /* a message that says what to install, or NULL if the strategy was built */
    const char *module, *sha256; /* the path and hash of its shared library */
    sl_description about;        /* what the strategy says about itself */
    GArray *declared_knobs;      /* an sl_knob for each knob that the source declares */

    /* These are set when the modules for a run are built. */
    const char *counted; /* the path of the module that counts operations and is not timed */
    GHashTable *inlined; /* maps a workload's name to the module that has this strategy inlined into it */
} sl_known_strategy;

/* Returns a strategy with no name that is not loaded yet. Takes ownership of the arrays in `spec`. */
sl_known_strategy *sl_known_strategy_new(sl_build_spec spec);
void sl_known_strategy_free(sl_known_strategy *strategy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_known_strategy, sl_known_strategy_free)

typedef struct sl_strategy_list {
    GPtrArray *all;             /* of sl_known_strategy */
    sl_known_strategy *nothing; /* a strategy that does no work, used to measure a workload's own cost */
    sl_compiler compiler;       /* builds the workloads, and each strategy that names no other compiler */
} sl_strategy_list;

/* Returns a list of the built-in strategies, none of which is loaded yet. */
sl_strategy_list *sl_strategy_list_new(void);
void sl_strategy_list_free(sl_strategy_list *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_strategy_list, sl_strategy_list_free)

/* Applies the settings `cc` and `cflags`, either of which may be NULL. Call it before loading a strategy. */
bool sl_strategy_list_use_compiler(sl_strategy_list *list, const sl_entry *program, const sl_entry *flags,
                                   GError **error);

/* Returns the strategy with exactly this name, or NULL. */
sl_known_strategy *sl_find_strategy(const sl_strategy_list *list, const char *name);

/* Finds a strategy by a name in any letter case, or returns NULL with an error that starts with `origin`. */
sl_known_strategy *sl_choose_strategy(const sl_strategy_list *list, const char *name, const char *origin,
                                      GError **error);

/* Loading builds a strategy's module (shared library) and asks a child process to describe it. If the build
 * fails for lack of a package, loading succeeds and sets `missing`. sl_load_strategies loads several
 * strategies in parallel. */
bool sl_load_strategy(sl_known_strategy *strategy, GError **error);
bool sl_load_strategies(const GPtrArray *strategies, GError **error);

/* Tests in a child process whether copies of a string share their bytes. Returns true if the child fails. */
bool sl_strategy_shares_bytes(const sl_known_strategy *strategy);

/* Puts "cannot use the strategy 'NAME': ", or the like for a plugin, before the error's message. */
void sl_prefix_error_with_strategy(const sl_known_strategy *strategy, GError **error);

/* Loads the strategy of a [plugin] section, for the caller to free. It has no name, and is not in `list`. */
sl_known_strategy *sl_load_plugin(const sl_strategy_list *list, const sl_section *plugin, GError **error);

/* Loads a plugin and adds it. The plugin gets the section's name if there is one, or else the name in its
 * source. */
bool sl_strategy_list_add_plugin(sl_strategy_list *list, const sl_section *plugin, GError **error);

/* Loads and adds a variant for each combination of knob values. `knobs` may be NULL, and its values have the
 * form STRATEGY:MACRO=LIST. Add the plugins first, since STRATEGY may be a plugin. */
bool sl_strategy_list_add_variants(sl_strategy_list *list, const sl_entry *knobs, GError **error);

/* Returns the loaded variants of `family` that `strlab check` tests: one for each listed value of each knob,
 * and each end of a range. Skips knobs that are already set, and values that change no code. */
GPtrArray *sl_variants_to_check(const sl_known_strategy *family, GError **error);

#endif
