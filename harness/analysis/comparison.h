/* Compares an old benchmark run with a new one, cell by cell. A cell is one strategy (string implementation)
 * on one workload with one set of parameters. Counts, such as allocations, are compared directly. A machine's
 * speed drifts, so times are compared as ratios to a baseline strategy in the same run. */
#ifndef SL_ANALYSIS_COMPARISON_H
#define SL_ANALYSIS_COMPARISON_H

#include "analysis/caveats.h"
#include "analysis/statistics.h"

/* A run whose timings span less than SL_MIN_RELIABLE_SPREAD seconds sees the machine in only one state. Such
 * a run's intervals are widened each way by SL_DRIFT, the largest disagreement seen between two short runs of
 * one build. SL_THREADED_DRIFT is the same for cells with several threads. */
#define SL_DRIFT 1.5
#define SL_THREADED_DRIFT 2.5

/* A heap larger than a core's own cache competes with other processes for the last-level cache. The load from
 * those processes may differ between two runs of any length, so the intervals of such cells are widened by
 * this factor. */
#define SL_SHARED_CACHE_BYTES (1 << 20)
#define SL_SHARED_CACHE_DRIFT 1.25

/* The result fields that are exact counts, so that any difference between two runs is real. */
enum { SL_EXACT_FIELD_COUNT = 9 };
extern const sl_field sl_exact_fields[SL_EXACT_FIELD_COUNT];

typedef enum sl_side { SL_OLD, SL_NEW, SL_SIDE_COUNT } sl_side;

/* One cell that both runs have. */
typedef struct sl_change {
    const sl_cell *cell[SL_SIDE_COUNT];
    const char *baseline;        /* the old or the new run's baseline; NULL unless both runs measured it */
    double ratio[SL_SIDE_COUNT]; /* the cell's time divided by that baseline's, in each run */
    sl_estimate time;            /* the new ratio divided by the old; all NAN for the baseline itself */
    sl_verdict verdict;
} sl_change;

typedef struct sl_compare_options {
    bool counts_only;    /* do not compare times */
    bool trust_baseline; /* compare times even if the baseline's code differs between the runs */
} sl_compare_options;

/* A comparison points into both runs' results, which must outlive it. */
typedef struct sl_comparison {
    const sl_results *run[SL_SIDE_COUNT];
    sl_compare_options options;
    GArray *changes;                    /* of sl_change, in the new run's order */
    GPtrArray *unpaired[SL_SIDE_COUNT]; /* of const sl_cell: the cells that only that run has */
    GArray *differences;                /* of sl_difference */
    GPtrArray *changed_baselines;       /* the names of the baselines whose code differs between the runs */
    guint timed;       /* how many changes compare times; all their intervals hold at once, 95% of the time */
    bool same_samples; /* the two runs have identical samples, so the user gave the same run twice */
} sl_comparison;

sl_comparison *sl_compare_runs(const sl_results *old, const sl_results *new, sl_compare_options options);
void sl_comparison_free(sl_comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_comparison, sl_comparison_free)

/* Returns whether a count differs between the runs. A count that is unknown, or that depends on a race
 * between threads, never differs. */
bool sl_count_changed(const sl_change *change, sl_field field);

/* A predicate for sl_changes_where. */
typedef bool sl_change_test(const sl_change *change);

sl_change_test sl_is_slower, sl_is_faster, sl_any_count_changed, sl_newly_fails, sl_no_longer_fails;

/* True if the cell became slower or faster, or any of its counts changed. */
sl_change_test sl_time_or_count_changed;

/* True if the cell's interval was widened because one of the runs was short. */
sl_change_test sl_interval_was_widened;

/* True if some of the cell's counts depend on a race between threads, and so are not compared. */
sl_change_test sl_has_racy_counts;

/* True if the times were compared, but the interval is missing or too wide to detect a doubling. */
sl_change_test sl_is_imprecise;

/* True if the cell succeeded in both runs, but there is no baseline time to divide its times by. */
sl_change_test sl_lacks_baseline;

/* Returns an array of pointers to the changes that pass the test. */
GPtrArray *sl_changes_where(const sl_comparison *comparison, sl_change_test *test);

/* Returns pointers to all the changes, the most notable first: clear changes of time, then changed counts,
 * and then the rest. Within each kind, the time that changed by the largest factor comes first. */
GPtrArray *sl_rank_changes(const sl_comparison *comparison);

/* Returns the smallest slowdown that the comparison would detect in the median cell, as a factor such
 * as 1.08. Returns NAN if no cell has an interval. */
double sl_median_detectable_slowdown(const sl_comparison *comparison);

/* differences.c */

/* A fact that the two runs recorded with different values, such as the "flags" of the strategy "sso". */
typedef struct sl_difference {
    const char *part; /* "strlab", "build", "experiment", "strategies", "workloads", "inputs" or "machine" */
    const char *name; /* of the strategy, workload or input; NULL for the other parts */
    const char *member;
    json_t *value[SL_SIDE_COUNT]; /* JSON's null if absent, and a list if one run's machines disagree */
} sl_difference;

/* Returns an array of sl_difference. A fact is skipped if only one run's version of strlab recorded it. */
GArray *sl_find_differences(const sl_results *old, const sl_results *new);

/* Returns whether `differences` has an entry for that part, name and member. A NULL `member` matches any
 * hash, and so asks whether the code or the contents have changed. */
bool sl_has_difference(const GArray *differences, const char *part, const char *name, const char *member);

bool sl_difference_is_of_hash(const sl_difference *difference);

/* Whether a change in the headers of a user's workload would be noticed. Older folders have a hash of the
 * workload's source, but none of the headers that it includes. */
typedef enum sl_header_hash_state {
    SL_HEADERS_KNOWN,    /* any change in the headers is among the differences */
    SL_HEADERS_UNHASHED, /* one run shows that the workload has headers, and the other has no hash of them */
    SL_HEADERS_UNKNOWN,  /* neither run says whether it has headers, and the runs' compiled code differs */
} sl_header_hash_state;

sl_header_hash_state sl_get_header_hash_state(const sl_results *old, const sl_results *new,
                                              const char *workload);

/* obstacles.c */

/* The reasons for which a comparison would be meaningless. */
typedef enum sl_obstacle_kind {
    SL_NO_OBSTACLE,
    SL_SANITIZED_RUN,      /* a run was built with a sanitizer */
    SL_EMPTY_RUN,          /* a run has no measurements */
    SL_NO_SHARED_CELL,     /* the runs have no cell in common */
    SL_OTHER_INPUT,        /* a data file has the same name in both runs, but other contents */
    SL_OTHER_PROGRAM,      /* a user's program has other files or commands */
    SL_OTHER_WORKLOAD,     /* a workload's code has changed */
    SL_UNHASHED_HEADERS,   /* a workload's headers may have changed; see SL_HEADERS_UNHASHED */
    SL_OTHER_BASELINE,     /* a baseline's code has changed */
    SL_NO_SHARED_BASELINE, /* no baseline was measured in both runs */
} sl_obstacle_kind;

typedef struct sl_obstacle {
    sl_obstacle_kind kind;
    const char *name; /* of the folder, input, workload or baseline at fault, or NULL */
} sl_obstacle;

/* Returns the first reason found why the runs cannot be compared, or else SL_NO_OBSTACLE. */
sl_obstacle sl_find_obstacle(const sl_comparison *comparison);

/* Returns the names of the strategies that could be the baseline: both runs measured the same code. */
GPtrArray *sl_possible_baselines(const sl_comparison *comparison);

#endif
