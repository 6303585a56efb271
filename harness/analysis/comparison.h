/* Two runs, cell by cell. Counts are compared directly. Times are not, since a machine's speed drifts: what
 * is compared is each cell's ratio to a baseline that was measured beside it in both runs. */
#ifndef SL_ANALYSIS_COMPARISON_H
#define SL_ANALYSIS_COMPARISON_H

#include "analysis/caveats.h"
#include "analysis/differences.h"
#include "analysis/statistics.h"

/* Rounds that span less than SL_SHORTEST_SOUND_SPREAD see one state of the machine. Their intervals are
 * widened each way by the most that such runs of one build have been seen to disagree. */
#define SL_DRIFT 1.5
#define SL_THREADED_DRIFT 2.5

/* A heap beyond a core's own cache competes with the machine's other tenants, who may change only between
 * runs, however long. */
#define SL_SHARED_CACHE_BYTES (1 << 20)
#define SL_SHARED_CACHE_DRIFT 1.25

enum { SL_EXACT_FIELD_COUNT = 8 };
extern const sl_field sl_exact_fields[SL_EXACT_FIELD_COUNT];

typedef struct sl_change {
    const sl_cell *cell[SL_SIDE_COUNT];
    const char *baseline;        /* that of one of the two groups; NULL unless both measured it */
    double ratio[SL_SIDE_COUNT]; /* to that baseline, in each run */
    sl_estimate time;            /* the new ratio over the old; all NAN for the baseline itself */
    sl_verdict verdict;
    bool widened; /* because a run was short */
} sl_change;

typedef struct sl_compare_options {
    bool counts_only;
    bool trust_baseline; /* though its code differs */
} sl_compare_options;

/* It points into both results, which must outlive it. */
typedef struct sl_comparison {
    const sl_results *run[SL_SIDE_COUNT];
    sl_compare_options options;
    GArray *changes;                    /* of sl_change, for every pair of cells, in the new run's order */
    GPtrArray *unpaired[SL_SIDE_COUNT]; /* of const sl_cell */
    GArray *differences;                /* of sl_difference */
    GPtrArray *changed_baselines;       /* names */
    guint timed;                        /* changes in time, whose intervals hold together at 95% */
    bool same_samples;                  /* one run was given twice */
} sl_comparison;

sl_comparison *sl_compare(const sl_results *old, const sl_results *new, sl_compare_options options);
void sl_comparison_free(sl_comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_comparison, sl_comparison_free)

bool sl_count_changed(const sl_change *change, sl_field field);

typedef bool sl_change_test(const sl_change *change);

sl_change_test sl_is_slower, sl_is_faster, sl_any_count_changed, sl_newly_fails, sl_no_longer_fails;
sl_change_test sl_was_widened;

/* Some of its counts depend on a race between threads, and are not compared. */
sl_change_test sl_has_racy_counts;

/* It has a change in time, but no interval, or one so wide that twice the time could go unseen. */
sl_change_test sl_is_imprecise;

/* It is ok in both runs and is not a baseline, yet has no baseline's time beside it in one of them. */
sl_change_test sl_lacks_baseline;

/* Both are of const sl_change. The second has those whose whole interval is more than `percent` slower. */
GPtrArray *sl_changes_where(const sl_comparison *comparison, sl_change_test *test);
GPtrArray *sl_slower_than(const sl_comparison *comparison, double percent);

/* The median over the cells of the least slowdown that would be called one, as a factor; or NAN. */
double sl_typical_resolution(const sl_comparison *comparison);

#endif
