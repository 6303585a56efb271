/* The strategies that a run can use: the built-in ones, and plugins. All text is interned. */
#ifndef SL_TOOLCHAIN_STRATEGIES_H
#define SL_TOOLCHAIN_STRATEGIES_H

#include <jansson.h>

#include <strlab/strategy.h>

#include "base/protocol.h"
#include "base/section.h"
#include "toolchain/modules.h"

/* A strategy as the harness knows it. */
typedef struct sl_known_strategy {
    const char *name;
    const char *origin;   /* where a plugin or variant was asked for, to start a message with; else NULL */
    const char *packages; /* the Debian packages that a built-in one needs, comma-separated, or "" */
    const char *also;     /* what else it needs, which Debian lacks, or "" */
    int style;            /* a built-in strategy's place among them all, or -1 */
    sl_build_spec spec;
    bool vtable_only;
    const char *family; /* the strategy that this is a variant of, or NULL */
    json_t *knobs;      /* an object: the value of each macro that makes it a variant */

    /* Set by sl_load_strategy. */
    const char *missing; /* why it cannot be built here, or NULL */
    const char *module, *sha256;
    sl_description about;
    GArray *declared; /* of sl_knob */

    /* Set when a run is built. */
    const char *counted;
    GHashTable *inlined; /* a module for each workload's name */
} sl_known_strategy;

typedef struct sl_strategy_list {
    GPtrArray *all;             /* of sl_known_strategy */
    sl_known_strategy *nothing; /* does no work, to show a workload's own cost */
    sl_compiler compiler;       /* for the workloads, and every strategy that names none of its own */
} sl_strategy_list;

sl_strategy_list *sl_strategy_list_new(void);
void sl_strategy_list_free(sl_strategy_list *strategy_list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_strategy_list, sl_strategy_list_free)

/* From the settings `cc` and `cflags`, which may be NULL. Call it before anything is loaded. */
bool sl_strategy_list_use_compiler(sl_strategy_list *strategy_list, const sl_entry *program,
                                   const sl_entry *flags, GError **error);

/* By its exact name. NULL if there is none. */
sl_known_strategy *sl_find_strategy(const sl_strategy_list *strategy_list, const char *name);

/* By a name as people type it. Refuses an unknown one, with `origin` before the message. */
sl_known_strategy *sl_choose_strategy(const sl_strategy_list *strategy_list, const char *name,
                                      const char *origin, GError **error);

/* Builds the strategy alone, and has a worker describe it. A missing package is no error. */
bool sl_load_strategy(sl_known_strategy *strategy, GError **error);

/* The same for several at once. */
bool sl_load_strategies(const GPtrArray *strategies, GError **error);

/* Asks a worker whether a loaded strategy's copies share their bytes. One that gives no answer is taken to.
 */
bool sl_strategy_shares_bytes(const sl_known_strategy *strategy);

/* Puts the strategy's name before an error in building it. */
void sl_prefix_error_with_strategy(const sl_known_strategy *strategy, GError **error);

/* A loaded plugin, from its section of an experiment. */
sl_known_strategy *sl_plugin_load(const sl_strategy_list *strategy_list, const sl_section *plugin,
                                  GError **error);

/* One with the same source and build, but no name yet, and not loaded. */
sl_known_strategy *sl_known_strategy_copy(const sl_known_strategy *strategy);
void sl_known_strategy_free(sl_known_strategy *strategy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_known_strategy, sl_known_strategy_free)

/* Loads a plugin, which takes its table's name unless the section has one. */
bool sl_strategy_list_add_plugin(sl_strategy_list *strategy_list, const sl_section *plugin, GError **error);

#endif
