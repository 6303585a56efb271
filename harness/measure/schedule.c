/* The rules that size warm-ups, bursts (timed runs of a workload's passes) and rounds (the bursts that add up
 * to one sample). A pilot is the trial run whose times these rules use. */
#include "measure/schedule.h"

#include <math.h>

#include <glib.h>

#include "base/sample.h"
#include <strlab/workload/random.h>

#define STEADY_ROUND_NS 2e6 /* limits the bursts of a round when each is one long pass */
#define SHORTEST_PILOT_NS 4e6
#define USUAL_PILOT_NS 25e6 /* after this long, a pilot may end with fewer than PILOT_OPERATIONS */
#define LONGEST_PILOT_NS 250e6
#define LONGEST_ROUND_NS 400e6
#define SHORTEST_STALL_NS 100e3
#define STALL_SHARE_THAT_MATTERS 0.05
#define LONGEST_WARMING_PASS_NS 2e6 /* a longer pass gets no untimed pass to fill the caches */
#define LONG_PASS_NS 20e6
#define RARE_COST_MARGIN 1.2 /* cycles and the gaps between stalls vary in length */
#define BURST_MARGIN 1.1     /* a burst may be slower than the pilot's */
#define MESSAGES_NS 30e3
#define FAULT_NS 1000.0
#define MEMORY_BOUND_CYCLE_NS 1.25e6
#define MEMORY_BOUND_ROUND_NS 8e6
#define CACHE_COMPETITION_ROUND_NS 32e6
#define SHORTEST_PROGRAM_ROUND_NS 100e6
#define TOLERATED_SHARE_OF_RUN 0.02
#define TOLERATED_WAIT_NS 1e6
#define TOLERATED_HELPERS_NS 5e6 /* enough for the shell and a few small commands, such as mkdir */
#define TOLERATED_SLOWDOWN_IN_TRIAL 1.6

enum { PILOT_OPERATIONS = 1 << 17, STALLS_IN_A_PILOT = 8, STALLS_IN_A_ROUND = 12, MOST_WARM_UP_STEPS = 12 };
enum {
    MEMORY_BOUND_BURSTS = 8,
    MOST_TURNS_OF_A_PROGRAM = 10,
    MOST_ROUNDS_OF_A_PROGRAM = 150,
    SHORTEST_LIMIT_SECONDS = 20,
    TIMES_THE_REFERENCE = 50
};

/* A median's confidence interval narrows in steps as rounds are added. With one comparison such a step comes
 * at 17 rounds, and with three comparisons at 14. */
unsigned sl_default_rounds(size_t cells)
{
    return cells <= 2 ? 17 : cells <= 4 ? 14 : cells <= 13 ? 18 : 22;
}

double sl_default_time_limit(double reference_seconds)
{
    return round(SHORTEST_LIMIT_SECONDS + TIMES_THE_REFERENCE * reference_seconds);
}

/* The builds take an even number of turns if there is time, so that each order is followed by its reverse. */
sl_program_schedule sl_schedule_program(double turn_ns, size_t cells)
{
    const double fewest_rounds = sl_default_rounds(cells),
                 all_turns = SL_SECONDS_FOR_A_PROGRAM * 1e9 / turn_ns;
    unsigned turns = (unsigned)fmin(ceil(SHORTEST_PROGRAM_ROUND_NS / turn_ns), MOST_TURNS_OF_A_PROGRAM);
    if (all_turns >= 4 * fewest_rounds)
        turns += turns % 2;
    return (sl_program_schedule){
        (unsigned)fmax(fmin(all_turns / turns, MOST_ROUNDS_OF_A_PROGRAM), fewest_rounds), turns};
}

/* The cost of refilling the caches grows with the number of slices, so the trial's short slices magnify it
 * more than tenfold. That makes it stand out from the noise of a single run. A run that fits in one ordinary
 * slice is never interrupted. */
bool sl_is_slowed_by_slices(double alone_ns, double trial_ns)
{
    return alone_ns > SL_SLICE_MS * 1e6 && trial_ns > TOLERATED_SLOWDOWN_IN_TRIAL * alone_ns;
}

/* Time in which a process was running or ready to run is busy time. One process at a time has as much busy
 * time as wall time. Less means that all were asleep for a while, and more that several were ready at once,
 * which matters only if the others do some of the work. */
sl_run_kind sl_classify_run(const sl_resource_usage *usage)
{
    const double wall = (double)usage->timed.ns, cpu = (double)usage->timed.cpu_ns;
    const double busy = cpu + (double)usage->delay_ns, others_cpu = cpu - (double)usage->busiest_cpu_ns;
    const double tolerated = TOLERATED_SHARE_OF_RUN * cpu;
    if (wall - busy > tolerated + TOLERATED_WAIT_NS)
        return SL_RUN_WAITS;
    return fmin(busy - wall, others_cpu) > tolerated + TOLERATED_HELPERS_NS ? SL_RUN_IS_PARALLEL
                                                                            : SL_RUN_COMPUTES;
}

bool sl_garbage_matters(double bytes_per_pass, const sl_burst *example)
{
    const double page = 4096, faults = bytes_per_pass * (double)example->passes / page;
    return example->collections > 0 || faults * FAULT_NS > 0.005 * (double)example->ns;
}

static bool faults_matter(const sl_burst *burst)
{
    return (double)burst->faults * FAULT_NS > 0.02 * (double)burst->ns;
}

bool sl_is_warm(const sl_burst *last, unsigned steps, bool collects, uint64_t collections)
{
    if (collects && collections < 3)
        return false;
    return steps >= MOST_WARM_UP_STEPS ||
           (!faults_matter(last) && (steps >= 2 || (double)last->ns > LONG_PASS_NS));
}

/* A warm-up burst, or step, resembles the last one if it has few page faults, and the same number of passes
 * to within 10%. The number of passes varies only with a garbage collector, where each step is one collection
 * cycle. */
unsigned sl_warm_up_steps_needed(const sl_burst *steps, unsigned count)
{
    const double settled = (double)steps[count - 1].passes;
    while (count > 1 && !faults_matter(&steps[count - 1]) &&
           fabs((double)steps[count - 1].passes - settled) <= 0.1 * settled + 1)
        count--;
    return count;
}

static uint64_t at_least_one(double number)
{
    return number < 1 ? 1 : (uint64_t)round(number);
}

/* Returns the time that is used to size bursts. Some workloads reset their data between passes, untimed. If
 * the passes are tiny, that takes nearly all the time, so half of the total CPU time counts instead. */
static double sizing_ns(const sl_burst *burst)
{
    return fmax((double)burst->ns, (double)burst->spent_ns / 2);
}

uint64_t sl_passes_for_a_burst(const sl_burst *example)
{
    /* The growth is limited to 32 times, because a very short time may be mostly the clock's error. */
    const double passes = (double)example->passes;
    return at_least_one(fmin(SL_BURST_NS * passes / sizing_ns(example), 32 * passes));
}

typedef struct stalls {
    double total_ns, stalled_ns;
    size_t count;
} stalls;

static double total_ns(const sl_burst *bursts, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += sizing_ns(&bursts[i]);
    return total;
}

/* A stall is a burst that takes over twice the median. */
static stalls find_stalls(const sl_burst *bursts, size_t count)
{
    g_autofree double *times = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        times[i] = sizing_ns(&bursts[i]);
    const double usual = sl_quantile(times, count, 0.5);
    stalls found = {.total_ns = total_ns(bursts, count)};
    for (size_t i = 0; i < count; i++)
        if (times[i] - usual > fmax(usual, SHORTEST_STALL_NS)) {
            found.stalled_ns += times[i] - usual;
            found.count++;
        }
    return found;
}

static bool stalls_matter(stalls found)
{
    return found.stalled_ns > STALL_SHARE_THAT_MATTERS * found.total_ns;
}

bool sl_pilot_is_done(const sl_burst *bursts, size_t count, uint64_t operations_per_pass)
{
    const double ns = total_ns(bursts, count);
    if (ns < SHORTEST_PILOT_NS ||
        (ns < USUAL_PILOT_NS && count * bursts[0].passes * operations_per_pass < PILOT_OPERATIONS))
        return false;
    const stalls found = find_stalls(bursts, count);
    return !stalls_matter(found) || found.count >= STALLS_IN_A_PILOT || ns >= LONGEST_PILOT_NS;
}

sl_pilot sl_summarise_pilot(const sl_burst *bursts, size_t count)
{
    const stalls found = find_stalls(bursts, count);
    const double passes = (double)(count * bursts[0].passes);
    double spent_ns = 0;
    for (size_t i = 0; i < count; i++)
        spent_ns += (double)bursts[i].spent_ns;
    return (sl_pilot){.pass_ns = found.total_ns / passes,
                      .spent_ns = spent_ns / passes,
                      .stall_apart_ns = stalls_matter(found) ? found.total_ns / (double)found.count : 0};
}

bool sl_is_memory_bound(sl_pilot pilot)
{
    return pilot.cycle_passes && (double)pilot.cycle_passes * pilot.pass_ns < MEMORY_BOUND_CYCLE_NS;
}

static double round_passes(sl_pilot pilot)
{
    const double memory_bound_ns =
        pilot.competes_for_cache ? CACHE_COMPETITION_ROUND_NS : MEMORY_BOUND_ROUND_NS;
    const double steady_ns = fmin(SL_MOST_BURSTS * fmax(SL_BURST_NS, pilot.pass_ns), STEADY_ROUND_NS);
    const double ns = fmax(sl_is_memory_bound(pilot) ? memory_bound_ns : steady_ns,
                           fmin(STALLS_IN_A_ROUND * pilot.stall_apart_ns, LONGEST_ROUND_NS));
    const double passes = ns / pilot.pass_ns, cycle = (double)pilot.cycle_passes;
    return pilot.cycle_passes ? (double)at_least_one(passes / cycle) * cycle : passes;
}

unsigned sl_bursts_wanted(sl_pilot pilot)
{
    return (unsigned)MIN(at_least_one(round_passes(pilot)),
                         sl_is_memory_bound(pilot) ? MEMORY_BOUND_BURSTS : SL_MOST_BURSTS);
}

sl_pace sl_pace_for(sl_pilot pilot, unsigned bursts)
{
    /* With collections or stalls there are no untimed passes, since those costs could fall in one and be
     * missed. With collections the passes are rounded down, and the last burst then completes the cycle. */
    const bool has_rare_costs = pilot.cycle_passes || pilot.stall_apart_ns > 0;
    const double passes = round_passes(pilot) / bursts;
    const bool warms_caches = !has_rare_costs && pilot.pass_ns < LONGEST_WARMING_PASS_NS;
    return (sl_pace){.passes = at_least_one(pilot.cycle_passes ? floor(passes) : passes),
                     .warms_caches = warms_caches,
                     .ends_on_collection = pilot.cycle_passes != 0};
}

uint64_t sl_time_for_a_burst(sl_pilot pilot, sl_pace pace)
{
    const double passes = (double)(pace.passes + pace.warms_caches);
    return (uint64_t)(MESSAGES_NS + BURST_MARGIN * passes * fmax(pilot.pass_ns, pilot.spent_ns));
}

uint64_t sl_passes_for_a_collection_or_stall(sl_pilot pilot)
{
    const double between_stalls = pilot.stall_apart_ns > 0 ? pilot.stall_apart_ns / pilot.pass_ns : 0;
    return at_least_one(ceil(RARE_COST_MARGIN * fmax((double)pilot.cycle_passes, between_stalls)));
}

void sl_turn_order(uint64_t seed, uint64_t turn, uint32_t *order, size_t count)
{
    sl_random random = {seed ^ (turn / 2) << 32};
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)i;
    sl_random_shuffle(&random, order, count);
    for (size_t i = 0; turn % 2 && i < count / 2; i++) {
        const uint32_t first = order[i];
        order[i] = order[count - 1 - i];
        order[count - 1 - i] = first;
    }
}
