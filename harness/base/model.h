/* Cells, groups and results: what every stage hands to the next, and all that reports and plots read.
 * Every `const char *` here is interned by g_intern_string, so it is never freed and compares by address. */
#ifndef SL_BASE_MODEL_H
#define SL_BASE_MODEL_H

#include <stdbool.h>

#include <glib.h>
#include <jansson.h>

#include <strlab/workload/table.h>

#include "base/fields.h"
#include "base/manifest.h"

enum { SL_FOLDER_VERSION = 2, SL_REPORT_VERSION = 1 };

/* The workload that is one run of a user's program, whose name is the parameter `input`. */
#define SL_PROGRAM_WORKLOAD "program"

/* The build of a program that the others must agree with. */
#define SL_STANDARD_STRING "libstdcxx"

typedef enum sl_cell_status {
    SL_CELL_OK,
    SL_CELL_WRONG,
    SL_CELL_CRASHED,
    SL_CELL_TIMEOUT,
    SL_CELL_NO_MEMORY,
    SL_CELL_SKIPPED,
    SL_CELL_STATUS_COUNT
} sl_cell_status;

extern const char *const sl_cell_status_names[SL_CELL_STATUS_COUNT];

typedef enum sl_verdict { SL_NO_VERDICT, SL_FASTER, SL_SLOWER, SL_SAME, SL_UNCLEAR } sl_verdict;

/* The columns of a raw sample. Each is a sum over the round's bursts. */
typedef enum sl_sample_column {
    SL_SAMPLE_PASSES,
    SL_SAMPLE_NS,
    SL_SAMPLE_CPU_NS,
    SL_SAMPLE_PREEMPTED_NS,
    SL_SAMPLE_FAULTS,
    SL_SAMPLE_COLLECTIONS,
    SL_SAMPLE_INSTRUCTIONS,
    SL_SAMPLE_CYCLES,
    SL_SAMPLE_COLUMN_COUNT
} sl_sample_column;

/* One round of one cell. */
typedef struct sl_sample {
    guint64 column[SL_SAMPLE_COLUMN_COUNT];
} sl_sample;

typedef struct sl_setting {
    const char *name;
    const char *value;
    sl_value parsed; /* only in a plan; stored results keep the text */
} sl_setting;

/* The taking of one round of a group. */
typedef struct sl_visit {
    guint round; /* from 0 */
    double time; /* in seconds since 1970 */
} sl_visit;

typedef struct sl_group sl_group;

typedef struct sl_cell {
    const sl_group *group;
    const char *strategy;
    const char *family; /* the strategy that it is a variant of, or NULL */
    json_t *knobs;      /* the manifest's object of each macro's value, or NULL */
    sl_cell_status status;
    const char *message;      /* or NULL */
    const char *memory_basis; /* "measured", "modelled", or NULL unless the cell is ok */
    GArray *samples;          /* of sl_sample; round i of every cell of a group was taken together */
    /* An object, or NULL. A member is a number, or a series named "Y by X": an array of [x, y]. */
    json_t *metrics;
    double figure[SL_FIELD_COUNT]; /* NAN where not known */
    const char *build_sha256;      /* for a program, of the built code that it ran; or NULL */
    sl_verdict verdict;
    bool ratio_moves; /* from visit to visit, far more than identical code does */
} sl_cell;

struct sl_group {
    const char *workload;
    /* Of sl_setting: the workload's own, then `input` if it takes one, `dispatch`, `allocator`, `process`. */
    GArray *params;
    guint place;          /* among all the groups of the experiment, from 0 */
    guint attempt;        /* how many times --retry has measured it again */
    guint planned_rounds; /* 0 in a folder of version 1, whose groups are all whole */
    guint threads;        /* that ran each pass; 0 for a program */
    bool counts_race;     /* as the workload declares */
    GArray *visits;       /* of sl_visit, in the order of the cells' samples; empty in version 1 */
    const char *host;     /* a key of sl_results.machines; times from two hosts are not comparable */
    const char *baseline; /* what `ratio` is against; a selection may have removed its cell from `cells` */
    GPtrArray *cells;     /* of sl_cell */
    GPtrArray *hidden;    /* of sl_cell: those that a selection removed */
    /* For a program: the files that differ from run to run anyway, and a hash of all its other output or
     * NULL. */
    GPtrArray *varying_files;
    const char *output_sha256;
    sl_cell
        *control; /* a second cell of the run's baseline, whose ratio to the first shows the noise; or NULL */
};

typedef struct sl_results {
    char *folder;
    /* Described in docs/formats.md. Of interest to reports:
     *   "command": text;  "version": text;  "build": {"compiler", "flags", ...};
     *   "experiment": {"name", "seed", ...};
     *   "strategies": {NAME: {"summary", "library", "language", "style": its place among all built-in
     *                         strategies, or null for a plugin}}, in the order chosen;
     *   "workloads": {NAME: {"operation", "params": {NAME: {"kind": "length"|"number"|"choice", "unit"}}}};
     *   "inputs": [{"name": the `input` parameter's value, "kind": "text"|"trace", "bytes", "sha256",
     *               "lengths": {"words"|"lines"|"strings": [[shortest, longest, count], ...]}}]
     *             where the bins are single lengths up to 64 and double from there. */
    json_t *manifest;
    sl_manifest *typed_manifest; /* owned; NULL after sl_results_new */
    json_t *machines;            /* {HOST: {"cpu", "kernel", "cpus", "libc", ...}} */
    GPtrArray *groups;           /* of sl_group, in the experiment's order */
    GPtrArray *missing;          /* of sl_group without cells: planned, but not in the folder */
    GPtrArray *rechecks;         /* of sl_results: fresh rounds of the fastest variants */
} sl_results;

sl_results *sl_results_new(const char *folder);
void sl_results_free(sl_results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_results, sl_results_free)

/* Returns a string that was recorded about a host's machine, such as its "cpu" or "kernel", or else NULL. */
const char *sl_machine_text(const sl_results *results, const char *host, const char *member);

sl_group *sl_group_new(const char *workload);
void sl_group_free(sl_group *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_group, sl_group_free)

void sl_group_add_param(sl_group *group, const char *name, const char *value);

bool sl_group_is_program(const sl_group *group);

/* NULL if the group has no such parameter. */
const char *sl_group_param(const sl_group *group, const char *name);

/* The same, but one that older results lack has the value at which they were measured. */
const char *sl_group_param_or_implied(const sl_group *group, const char *name);

/* The name of its input in the manifest, or NULL. That is the parameter `input`, except for generated text of
 * another shape than `words`, which the second function names. */
const char *sl_group_input(const sl_group *group);
const char *sl_shaped_input_name(const char *shape);

/* Looks among the hidden cells too. NULL if there is none. */
sl_cell *sl_group_cell(const sl_group *group, const char *strategy);

/* Whether two hosts have the same CPU and kernel, whose hash ends their names. */
bool sl_is_same_kind_of_host(const char *host, const char *other);

/* Whether it has all its rounds, or no cell that could have more. */
bool sl_group_is_whole(const sl_group *group);

/* "create length=8 escapes=true", leaving out the usual settings. */
char *sl_group_label(const sl_group *group);

/* Whether this is a common parameter at its default, or any other at its implied value. */
bool sl_setting_is_usual(const sl_setting *setting);

/* An ok cell with no samples or figures, which the caller puts in the group. */
sl_cell *sl_cell_new(const sl_group *group, const char *strategy);
void sl_cell_free(sl_cell *cell);

/* Gives it a status other than ok, and drops all that was measured. */
void sl_cell_fail(sl_cell *cell, sl_cell_status status, const char *message);

/* Not ok, and not merely skipped. */
bool sl_cell_failed(const sl_cell *cell);

/* One round's figure for each operation. */
double sl_cell_per_op(const sl_cell *cell, guint round, sl_sample_column column);

#endif
