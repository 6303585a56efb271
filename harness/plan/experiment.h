/* An experiment as the user wrote it: the sections of an INI file, and the command-line options that override
 * them. The names in the experiment have not yet been checked. */
#ifndef SL_PLAN_EXPERIMENT_H
#define SL_PLAN_EXPERIMENT_H

#include "base/section.h"

typedef struct sl_experiment {
    const char *name;
    sl_section *general;                       /* the [experiment] section */
    sl_section *overrides;                     /* the command line */
    GPtrArray *workloads, *plugins, *programs; /* of sl_section */
} sl_experiment;

sl_experiment *sl_experiment_new(const char *name);
void sl_experiment_free(sl_experiment *experiment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_experiment, sl_experiment_free)

/* Looks for `key` on the command line, then in `section`, which may be NULL, and then in [experiment]. */
const sl_entry *sl_experiment_find_setting(const sl_experiment *experiment, const sl_section *section,
                                           const char *key);

/* These list and read the experiment files that come with strlab. Two of those files also supply the default
 * string implementations to compare: default.ini for workloads, and programs.ini for users' programs. */
GPtrArray *sl_stock_experiment_names(void);
sl_experiment *sl_read_stock_experiment(const char *name, GError **error);

/* Reads the experiment for a run that names none. Its [workload] sections are left out if `overrides`, the
 * command line's settings, choose the workloads. So `-w churn` measures `churn` at the defaults that `strlab
 * list` shows. */
sl_experiment *sl_read_default_experiment(const sl_section *overrides, GError **error);

/* Reads the file `name`, or the stock experiment of that name if there is no such file. */
sl_experiment *sl_experiment_read(const char *name, GError **error);

/* Parses the text of the file `path`. Relative paths in the text are taken from that file's folder. */
sl_experiment *sl_experiment_parse(const char *text, size_t len, const char *path, GError **error);

#endif
