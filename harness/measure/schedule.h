/* Decides how long to warm up, how long bursts and rounds are, and in what order strategies (string
 * implementations) take turns. A pass is a workload's fixed sequence of operations, a burst is one timed run
 * of whole passes, and a round adds up several bursts into one sample. These functions are pure, so they are
 * tested without a clock. */
#ifndef SL_MEASURE_SCHEDULE_H
#define SL_MEASURE_SCHEDULE_H

#include "base/model.h"
#include "base/protocol.h"
#include "os/launcher.h"

/* The machine's speed changes from one millisecond to the next. With many short bursts, all the strategies
 * meet nearly the same speeds. */
enum { SL_BURST_NS = 100000, SL_MOST_BURSTS = 10 };

/* With --latency, each round also times single calls for at least this long. */
enum { SL_CALL_TIMING_NS = 10000000 };

/* Each round starts new workers (the child processes that are timed). A worker's first bursts are up to 10%
 * slower, so a round starts with some untimed bursts. */
enum { SL_BURSTS_FOR_EACH_UNTIMED_TURN = 8 };

/* The findings of a pilot, which is a trial run of one strategy before the rounds. A stall is a burst that
 * takes over twice the median time, for example because a hash table grew. */
typedef struct sl_pilot {
    double pass_ns;          /* the mean time of a pass, including stalls */
    double spent_ns;         /* the same, with any untimed work between passes; 0 if not known */
    uint64_t cycle_passes;   /* the passes from one garbage collection to the next; 0 if there are none */
    double stall_apart_ns;   /* the mean time between stalls; 0 if they take too little time to matter */
    unsigned warm_up_steps;  /* how many untimed bursts a new worker needs to reach its steady speed */
    bool competes_for_cache; /* more than one strategy in the group is memory-bound */
} sl_pilot;

/* What one strategy does in each burst of a round. */
typedef struct sl_pace {
    uint64_t passes;
    bool warms_caches;       /* an untimed pass comes before each burst */
    bool ends_on_collection; /* the last burst runs until a garbage collection, so whole cycles are timed */
} sl_pace;

unsigned sl_default_rounds(size_t cells);

/* Returns a strategy's time limit in seconds, given how long the reference took for the same work. */
double sl_default_time_limit(double reference_seconds);

/* By default, a user's program is timed for about this long at most, unless a single run is long. */
enum { SL_SECONDS_FOR_A_PROGRAM = 50 };

typedef struct sl_program_schedule {
    unsigned rounds; /* the default number */
    unsigned turns;  /* how many runs of each build make up one sample */
} sl_program_schedule;

/* `turn_ns` is how long one run of each of a program's builds takes in all. */
sl_program_schedule sl_schedule_program(double turn_ns, size_t cells);

/* The length of a time slice when builds share a CPU, and the length in a trial beforehand. */
enum { SL_SLICE_MS = 40, SL_TRIAL_SLICE_MS = 2 };

/* Returns whether a build loses so much to refilling the CPU's caches after each slice that its time would be
 * distorted. The arguments are its CPU time alone, and in the trial. */
bool sl_is_slowed_by_slices(double alone_ns, double trial_ns);

typedef enum sl_run_kind {
    SL_RUN_COMPUTES, /* on an idle machine, its wall time would be its CPU time */
    SL_RUN_WAITS,
    SL_RUN_IS_PARALLEL,
} sl_run_kind;

/* Judges one run of a user's program, however busy the machine was. */
sl_run_kind sl_classify_run(const sl_resource_usage *usage);

/* Returns whether timing must cover whole garbage collection cycles. If passes make very little garbage,
 * neither the collections nor the page faults of a growing heap reach 1% of the time, and a cycle would take
 * very long. */
bool sl_garbage_matters(double bytes_per_pass, const sl_burst *example);

/* Returns whether the warm-up can end after `steps` bursts. `last` is the latest burst, and `collections`
 * counts the garbage collections in all of them. */
bool sl_is_warm(const sl_burst *last, unsigned steps, bool collects, uint64_t collections);

/* Returns how many of the `count` warm-up bursts were needed before the rest resembled the last; at least
 * 1. */
unsigned sl_warm_up_steps_needed(const sl_burst *steps, unsigned count);

/* Returns how many passes take about SL_BURST_NS, judging by a burst that has run. */
uint64_t sl_passes_for_a_burst(const sl_burst *example);

/* `bursts` holds the pilot's bursts so far, which all have the same number of passes. */
bool sl_pilot_is_done(const sl_burst *bursts, size_t count, uint64_t operations_per_pass);
sl_pilot sl_summarise_pilot(const sl_burst *bursts, size_t count);

/* Returns whether a garbage collector cycles through its heap so fast that it needs the last-level cache to
 * itself. Other workers evict that heap between short bursts, which can double the measured time, so such a
 * strategy gets longer bursts. */
bool sl_is_memory_bound(sl_pilot pilot);

/* Returns how many bursts in a round would suit this strategy. A group uses the smallest such number. */
unsigned sl_bursts_wanted(sl_pilot pilot);

sl_pace sl_pace_for(sl_pilot pilot, unsigned bursts);

/* Returns how long the CPU should be free of interrupts for one burst, with its messages and untimed pass. */
uint64_t sl_time_for_a_burst(sl_pilot pilot, sl_pace pace);

/* Returns enough passes to include one of the garbage collections or stalls that the pilot saw; at least 1.
 */
uint64_t sl_passes_for_a_collection_or_stall(sl_pilot pilot);

/* Fills `order` with the numbers 0 to `count` - 1. Even turns get a random order, and each odd turn gets the
 * previous order in reverse (ABC, CBA), which cancels a steady change in the machine's speed. */
void sl_turn_order(uint64_t seed, uint64_t turn, uint32_t *order, size_t count);

#endif
