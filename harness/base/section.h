/* One section of an experiment file, such as [workload copy], as keys with lists of values. Command-line
 * options are stored in sections too. All strings are interned. */
#ifndef SL_BASE_SECTION_H
#define SL_BASE_SECTION_H

#include <stdbool.h>

#include <glib.h>

typedef struct sl_entry {
    const char *key;
    GPtrArray *values;  /* at least one string */
    const char *origin; /* the prefix for messages: "FILE:LINE: ", or "" for the command line */
    /* A part of the list, such as "1,500", that was read as two values but may mean one number; or NULL. */
    const char *ambiguous_number;
} sl_entry;

typedef struct sl_section {
    const char *name;   /* the name of the workload, plugin or user's program, or NULL */
    const char *origin; /* as in sl_entry */
    GPtrArray *entries; /* of sl_entry, in the order in which they were added */
    GHashTable *by_key;
} sl_section;

sl_section *sl_section_new(const char *name, const char *origin);
void sl_section_free(sl_section *section);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_section, sl_section_free)

/* Returns the entry for `key`, or NULL if the key is not set or `section` is NULL. */
const sl_entry *sl_section_find(const sl_section *section, const char *key);

/* Appends one value, which may hold commas, to the key's values. It does nothing if `value` is NULL. */
void sl_section_add(sl_section *section, const char *key, const char *value, const char *origin);

/* Appends each item of a comma-separated list to the key's values. An empty list is an error. */
bool sl_section_add_list(sl_section *section, const char *key, const char *list, const char *origin,
                         GError **error);

/* These keys configure an experiment as a whole. Any other key is a parameter of a workload (a benchmark). */
#define SL_EXPERIMENT_KEYS                                                                                \
    "strategies, workloads, baseline, input, field, rounds, seed, timeout, memory-limit, retry, spread, " \
    "latency, cc, cflags, knob"
bool sl_is_experiment_key(const char *key);

#endif
