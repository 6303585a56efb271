/* The strategies that a run can use: the built-in ones, and plugins. All text is interned. */
#ifndef SL_TOOLCHAIN_ROSTER_H
#define SL_TOOLCHAIN_ROSTER_H

#include <jansson.h>

#include <strlab/strategy.h>

#include "base/protocol.h"
#include "base/section.h"
#include "toolchain/modules.h"

/* A strategy as the harness knows it. */
typedef struct sl_contender {
    const char *name;
    const char *origin;   /* where a plugin or variant was asked for, to start a message with; else NULL */
    const char *packages; /* the Debian packages that a built-in one needs, comma-separated, or "" */
    const char *also;     /* what else it needs, which Debian lacks, or "" */
    int style;            /* a built-in strategy's place among them all, or -1 */
    sl_build_spec spec;
    bool vtable_only;
    const char *family; /* the strategy that this is a variant of, or NULL */
    json_t *knobs;      /* an object: the value of each macro that makes it a variant */

    /* Set by sl_contender_load. */
    const char *missing; /* why it cannot be built here, or NULL */
    const char *module, *sha256;
    sl_description about;
    GArray *declared; /* of sl_knob */

    /* Set when a run is built. */
    const char *counted;
    GHashTable *inlined; /* a module for each workload's name */
} sl_contender;

typedef struct sl_roster {
    GPtrArray *contenders;
    sl_contender *nothing; /* does no work, to show a workload's own cost */
    sl_compiler compiler;  /* for the workloads, and every strategy that names none of its own */
} sl_roster;

sl_roster *sl_roster_new(void);
void sl_roster_free(sl_roster *roster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_roster, sl_roster_free)

/* From the settings `cc` and `cflags`, which may be NULL. Call it before anything is loaded. */
bool sl_roster_use_compiler(sl_roster *roster, const sl_entry *program, const sl_entry *flags,
                            GError **error);

/* By its exact name. NULL if there is none. */
sl_contender *sl_roster_find(const sl_roster *roster, const char *name);

/* By a name as people type it. Refuses an unknown one, with `origin` before the message. */
sl_contender *sl_roster_choose(const sl_roster *roster, const char *name, const char *origin, GError **error);

/* Builds the strategy alone, and has a worker describe it. A missing package is no error. */
bool sl_contender_load(sl_contender *contender, GError **error);

/* The same for several at once. */
bool sl_contenders_load(const GPtrArray *contenders, GError **error);

/* Asks a worker whether a loaded strategy's copies share their bytes. One that gives no answer is taken to.
 */
bool sl_contender_shares_bytes(const sl_contender *contender);

/* Puts the strategy's name before an error in building it. */
void sl_contender_blame(const sl_contender *contender, GError **error);

/* A loaded plugin, from its section of an experiment. */
sl_contender *sl_plugin_load(const sl_roster *roster, const sl_section *plugin, GError **error);

/* One with the same source and build, but no name yet, and not loaded. */
sl_contender *sl_contender_copy(const sl_contender *contender);
void sl_contender_free(sl_contender *contender);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_contender, sl_contender_free)

/* Loads a plugin, which takes its table's name unless the section has one. */
bool sl_roster_add_plugin(sl_roster *roster, const sl_section *plugin, GError **error);

#endif
