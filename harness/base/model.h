/* The measurements, as every stage of strlab hands them to the next.
 *
 * A strategy is a string implementation, and a workload is a benchmark that works with any strategy. A cell
 * is one strategy on one workload with one set of parameters, such as `sso` on `copy length=8`. A group is
 * the cells that differ only in strategy, such as every strategy on `copy length=8`.
 *
 * A round takes one sample of every cell in a group, close together in time. Cells are compared round by
 * round, so a change in the machine's speed between rounds affects them all alike.
 *
 * The baseline is the strategy by whose time the others' times are divided. The control is an extra cell that
 * measures the baseline again. The two cells run the same code, so any difference between them is noise.
 *
 * Every `const char *` member of these structs is interned by g_intern_string, so it is never freed and can
 * be compared with ==. */
#ifndef SL_BASE_MODEL_H
#define SL_BASE_MODEL_H

#include <strlab/workload/table.h>

#include "base/fields.h"
#include "base/latency.h"
#include "base/manifest.h"
#include "base/profile.h"

/* The versions of the formats of a results folder and of the JSON report. */
enum { SL_FOLDER_VERSION = 2, SL_REPORT_VERSION = 1 };

/* The name of the workload that runs a user's whole program. Its parameter `input` names the program. */
#define SL_PROGRAM_WORKLOAD "program"

/* The strategy that leaves a program on GCC's std::string. Every other build must give the same output. */
#define SL_STANDARD_STRING "libstdcxx"

/* The value of the parameter `input` where the user gave no file, and strlab generated the text or trace. */
#define SL_GENERATED_INPUT "generated"

/* With `try --against`, these two cells hold the program as it was and as it is, both with their own strings.
 * SL_BEFORE then gives the output that every other build must match. */
#define SL_BEFORE "before"
#define SL_AFTER "after"

/* How the builds of a user's program are timed, from the least precise way to the most. */
typedef enum sl_timing {
    SL_WALL_TIME,          /* one run after another, each with all the CPUs */
    SL_CPU_TIME_IN_TURNS,  /* one run after another, all on the same CPU */
    SL_CPU_TIME_IN_SLICES, /* the runs start together, and share one CPU in time slices */
    SL_TIMING_COUNT
} sl_timing;

extern const char *const sl_timing_names[SL_TIMING_COUNT];

typedef enum sl_cell_status {
    SL_CELL_OK,
    SL_CELL_WRONG, /* the strategy gave a wrong result */
    SL_CELL_CRASHED,
    SL_CELL_TIMEOUT,
    SL_CELL_NO_MEMORY,
    SL_CELL_SKIPPED,
    SL_CELL_STATUS_COUNT
} sl_cell_status;

extern const char *const sl_cell_status_names[SL_CELL_STATUS_COUNT];

/* What the confidence interval of a ratio of times shows. SL_UNCLEAR means that it is too wide to tell. */
typedef enum sl_verdict { SL_NO_VERDICT, SL_FASTER, SL_SLOWER, SL_SAME, SL_UNCLEAR } sl_verdict;

/* A parameter and its value, such as length=8. */
typedef struct sl_setting {
    const char *name;
    const char *value;
    sl_value parsed; /* set only during a run; stored results have just the text */
} sl_setting;

/* A visit is the measuring of one round of a group. This records which round it was, and when. */
typedef struct sl_visit {
    guint round; /* from 0 */
    double time; /* in seconds since 1970 */
} sl_visit;

typedef struct sl_group sl_group;

typedef struct sl_cell {
    const sl_group *group;
    const char *strategy;
    /* A variant is a strategy compiled with chosen values of its knobs (compile-time options). For the
     * variant hybrid:A=1, `family` is "hybrid" and `knobs` is {"A": "1"}, which the manifest owns. Otherwise
     * both are NULL. */
    const char *family;
    json_t *knobs;
    sl_cell_status status;
    const char *message;      /* why the cell failed or was skipped, or NULL */
    const char *memory_basis; /* "measured" or "modelled"; NULL unless the cell is ok */
    GArray *samples;          /* of sl_sample, one for each round */
    /* Any extra results that the workload reported, as a JSON object, or NULL. Each member is a number, or a
     * series of [x, y] points with a name of the form "Y by X". */
    json_t *metrics;
    /* The optional functions (slots) that the workload called and the strategy lacks, so that strlab's
     * defaults ran, as in "append,concat". It is NULL if that is unknown. */
    const char *default_slots;
    sl_latency *latency;           /* with --latency, the times of single calls; otherwise NULL */
    double result[SL_FIELD_COUNT]; /* the results, such as result[SL_NS_PER_OP]; NAN if unknown */
    const char *build_sha256;      /* for a program, a hash of the built files that it ran; otherwise NULL */
    sl_verdict verdict;            /* against the baseline */
    bool ratio_moves; /* its ratio to the baseline varied between rounds far more than the control's */
} sl_cell;

struct sl_group {
    const char *workload;
    /* An array of sl_setting: the workload's own parameters, then `input` if it takes one, and then
     * `dispatch`, `allocator` and `process`. */
    GArray *params;
    guint place;             /* its index among all the groups of the experiment */
    guint attempt;           /* how many times the group has been measured afresh, as by --retry */
    guint planned_rounds;    /* 0 in a folder of format version 1, which holds only complete groups */
    guint threads;           /* how many threads the workload ran; 0 for a program */
    bool counts_race;        /* the workload declares that its counts depend on a race between its threads */
    GArray *visits;          /* of sl_visit, in the order of the cells' samples; empty in format version 1 */
    const char *host;        /* a key of sl_results.machines; times from two hosts are not comparable */
    const char *baseline;    /* the name of the baseline strategy, whose cell may be in `hidden` */
    GPtrArray *cells;        /* of sl_cell */
    GPtrArray *hidden;       /* of sl_cell: the cells that the user left out of a report with -s */
    sl_cell *control;        /* or NULL */
    sl_latency *empty_calls; /* with --latency, the times of calls that do nothing; otherwise NULL */
    /* For a program only: the names of the output files that differ between any two runs, and a hash of all
     * the other output. The hash may be NULL. */
    GPtrArray *varying_files;
    const char *output_sha256;
    /* For a program only. The reason says why no more precise way was used, as in "the program starts
     * threads". It is NULL for the most precise way, and in older results, which always hold wall time. */
    sl_timing timing;
    const char *timing_reason;
};

/* The contents of a results folder. */
typedef struct sl_results {
    char *folder;
    sl_manifest *manifest; /* the description of the run; the caller of sl_results_new must set it */
    json_t *machines;      /* maps each host's name to an object with "cpu", "kernel", "libc" and so on */
    GPtrArray *groups;     /* of sl_group, in the experiment's order */
    GPtrArray *missing;    /* of sl_group, without cells: the groups that were planned but not measured */
    GPtrArray *rechecks;   /* of sl_results: later runs that timed the fastest variants again */
    sl_profile *profile;   /* NULL, unless `strlab profile` wrote the folder; there are then no groups */
} sl_results;

sl_results *sl_results_new(const char *folder);
void sl_results_free(sl_results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_results, sl_results_free)

/* Returns a string that was recorded about a host's machine, such as its "cpu" or "kernel", or else NULL. */
const char *sl_machine_property(const sl_results *results, const char *host, const char *member);

/* Returns whether two hosts have the same CPU and kernel, by comparing the hashes that end their names. */
bool sl_is_same_kind_of_host(const char *host, const char *other);

sl_group *sl_group_new(const char *workload);
void sl_group_free(sl_group *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_group, sl_group_free)

void sl_group_add_param(sl_group *group, const char *name, const char *value);

bool sl_group_is_program(const sl_group *group);

/* Returns the value of one of the group's parameters, or NULL if it has no such parameter. */
const char *sl_group_param(const sl_group *group, const char *name);

/* Like sl_group_param, except for a few parameters that a group may lack, such as `read` and `text`. For such
 * a parameter it returns the value that their absence implies. */
const char *sl_group_param_or_implied(const sl_group *group, const char *name);

/* Returns the name under which the manifest lists the group's input (data file), or NULL if the workload
 * takes no input. The name is normally the parameter `input`. Generated text with text=paths, say, is listed
 * as "generated/paths". */
const char *sl_group_input(const sl_group *group);

/* Returns the name under which the manifest lists a kind of generated text: "generated/paths" for "paths". */
const char *sl_generated_input_name(const char *shape);

/* Returns a strategy's cell, or NULL if the group has no such cell or the cell is hidden. */
const sl_cell *sl_shown_cell(const sl_group *group, const char *strategy);

/* Returns a strategy's cell, even if it is hidden, or NULL if the group has no cell for the strategy. */
sl_cell *sl_group_cell(const sl_group *group, const char *strategy);

/* Returns whether nothing is left to measure: the group has all its rounds, or none of its cells is ok. */
bool sl_group_is_complete(const sl_group *group);

/* Returns whether failures have left a group with fewer than two cells, and so with nothing to compare. */
bool sl_group_lost_its_comparison(const sl_group *group);

/* Returns whether the results are only of users' programs, and failures left nothing to compare in any. */
bool sl_all_programs_failed(const sl_results *results);

/* Returns a newly allocated label such as "create length=8 escapes=true", without default settings. */
char *sl_group_label(const sl_group *group);

/* Returns whether a group's setting is a default that labels leave out: that of `dispatch`, `allocator` or
 * `process`, or a value that the parameter's absence implies, such as read=ends. */
bool sl_setting_is_default(const sl_group *group, const sl_setting *setting);

/* Returns a cell whose status is ok, with no samples or results. The caller adds it to the group. */
sl_cell *sl_cell_new(const sl_group *group, const char *strategy);
void sl_cell_free(sl_cell *cell);

/* Marks the cell as failed or skipped, and discards its samples and results. */
void sl_cell_mark_failed(sl_cell *cell, sl_cell_status status, const char *message);

/* Returns whether the cell failed. A skipped cell does not count as failed. */
bool sl_cell_has_failed(const sl_cell *cell);

/* Returns whether any sl_cell in the array has neither failed nor been skipped. */
bool sl_any_cell_is_ok(const GPtrArray *cells);

/* Returns one number of a round's sample, divided by the number of operations in that round. */
double sl_cell_per_op(const sl_cell *cell, guint round, sl_sample_column column);

#endif
