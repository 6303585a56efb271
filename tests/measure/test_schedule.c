#include "measure/schedule.h"

#include "analysis/statistics.h"
#include "support/suite.h"

enum { MOST_PILOT_BURSTS = 4000, PASS_NS = 10000, PASSES = 10, OPERATIONS = 1000 };

/* Runs a pilot on a made-up clock, with a stall of 2 ms in every `period`th burst. */
static sl_pilot pilot_with_stalls(size_t period)
{
    static sl_burst bursts[MOST_PILOT_BURSTS];
    size_t count = 0;
    do {
        count++;
        bursts[count - 1] =
            (sl_burst){.passes = PASSES, .ns = PASSES * PASS_NS + (count % period ? 0 : 2000000)};
    } while (count < MOST_PILOT_BURSTS && !sl_pilot_is_done(bursts, count, OPERATIONS));
    CU_ASSERT(count < MOST_PILOT_BURSTS);
    return sl_summarise_pilot(bursts, count);
}

static void steady_work_gets_ten_short_bursts(void)
{
    const sl_pilot pilot = pilot_with_stalls(SIZE_MAX);
    const sl_pace pace = sl_pace_for(pilot, sl_bursts_wanted(pilot));
    CU_ASSERT_EQUAL(sl_bursts_wanted(pilot), 10);
    CU_ASSERT(pace.passes == PASSES && pace.warms_caches && !pace.ends_on_collection);
}

static void a_round_covers_many_stalls_and_hides_none(void)
{
    const sl_pilot pilot = pilot_with_stalls(25);
    const sl_pace pace = sl_pace_for(pilot, 8);
    CU_ASSERT_DOUBLE_EQUAL(pilot.pass_ns, PASS_NS + 2e6 / (25 * PASSES), 1);
    CU_ASSERT(8 * pace.passes >= 10 * 25 * PASSES);
    CU_ASSERT_FALSE(pace.warms_caches);
}

static void the_work_between_tiny_passes_does_not_stretch_a_round(void)
{
    const sl_burst tiny = {.passes = 100, .ns = 100 * 20, .spent_ns = 100 * 1000};
    CU_ASSERT_EQUAL(sl_passes_for_a_burst(&tiny), 2 * SL_BURST_NS / 1000);
    CU_ASSERT_EQUAL(sl_pace_for(sl_summarise_pilot(&tiny, 1), SL_MOST_BURSTS).passes, 2 * SL_BURST_NS / 1000);
}

static void passes_that_are_longer_than_a_burst_fill_two_milliseconds(void)
{
    CU_ASSERT_EQUAL(sl_bursts_wanted((sl_pilot){.pass_ns = 200e3}), 10);
    CU_ASSERT_EQUAL(sl_bursts_wanted((sl_pilot){.pass_ns = 500e3}), 4);
}

static void the_time_kept_free_for_a_burst_covers_its_untimed_work(void)
{
    const sl_burst restoring = {.passes = PASSES, .ns = PASSES * PASS_NS, .spent_ns = 2 * PASSES * PASS_NS};
    const sl_pilot pilot = sl_summarise_pilot(&restoring, 1);
    const uint64_t ns = sl_time_for_a_burst(pilot, sl_pace_for(pilot, SL_MOST_BURSTS));
    CU_ASSERT(ns > 2 * (PASSES + 1) * PASS_NS && ns < 3 * PASSES * PASS_NS);
}

static void a_long_pass_gets_one_burst(void)
{
    const sl_pilot pilot = {.pass_ns = 1e9};
    CU_ASSERT_EQUAL(sl_bursts_wanted(pilot), 1);
    CU_ASSERT_EQUAL(sl_pace_for(pilot, 1).passes, 1);
}

static void a_collector_is_timed_over_whole_cycles(void)
{
    const sl_pace pace = sl_pace_for((sl_pilot){.pass_ns = PASS_NS, .cycle_passes = 1000}, 8);
    CU_ASSERT(pace.ends_on_collection && !pace.warms_caches);
    CU_ASSERT_EQUAL(pace.passes, 1000 / 8);
}

static void a_heap_that_turns_over_fast_gets_whole_laps_in_each_burst(void)
{
    sl_pilot pilot = {.pass_ns = PASS_NS, .cycle_passes = 50};
    CU_ASSERT_EQUAL(sl_pace_for(pilot, 8).passes, 2 * 50);
    CU_ASSERT_EQUAL(sl_bursts_wanted(pilot), 8);
    pilot.competes_for_cache = true;
    CU_ASSERT_EQUAL(sl_pace_for(pilot, 8).passes, 8 * 50);
}

static void warming_waits_for_faults_and_three_collections(void)
{
    const sl_burst calm = {.passes = 1, .ns = 200000}, faulting = {.passes = 1, .ns = 200000, .faults = 50};
    CU_ASSERT_TRUE(sl_is_warm(&calm, 2, false, 0));
    CU_ASSERT_FALSE(sl_is_warm(&calm, 1, false, 0));
    CU_ASSERT_FALSE(sl_is_warm(&faulting, 5, false, 0));
    CU_ASSERT_FALSE(sl_is_warm(&calm, 99, true, 2));
    CU_ASSERT_TRUE(sl_is_warm(&calm, 3, true, 3));
}

static void a_round_warms_up_only_as_long_as_the_pilot_needed(void)
{
    const sl_burst calm = {.passes = 100, .ns = 200000},
                   faulting = {.passes = 100, .ns = 200000, .faults = 50};
    const sl_burst short_cycle = {.passes = 50, .ns = 100000};
    CU_ASSERT_EQUAL(sl_warm_up_steps_needed((const sl_burst[]){calm, calm}, 2), 1);
    CU_ASSERT_EQUAL(sl_warm_up_steps_needed((const sl_burst[]){faulting, calm, calm}, 3), 1);
    CU_ASSERT_EQUAL(sl_warm_up_steps_needed((const sl_burst[]){faulting, faulting, calm}, 3), 2);
    CU_ASSERT_EQUAL(sl_warm_up_steps_needed((const sl_burst[]){faulting, short_cycle, calm}, 3), 2);
    CU_ASSERT_EQUAL(sl_warm_up_steps_needed((const sl_burst[]){calm, calm, faulting}, 3), 3);
}

static void each_pair_of_turns_gives_every_cell_the_same_mean_place(void)
{
    for (uint32_t count = 1; count <= 20; count++)
        for (uint64_t turn = 0; turn < 16; turn += 2) {
            uint32_t order[20], places[20] = {0};
            for (uint64_t half = 0; half < 2; half++) {
                sl_turn_order(7, turn + half, order, count);
                for (uint32_t place = 0; place < count; place++)
                    places[order[place]] += place + 1;
            }
            for (uint32_t cell = 0; cell < count; cell++)
                CU_ASSERT_EQUAL(places[cell], count + 1);
        }
}

static void the_default_rounds_give_every_group_an_interval(void)
{
    for (size_t cells = 2; cells <= 1000; cells++)
        CU_ASSERT(sl_samples_beyond_interval(sl_default_rounds(cells), cells - 1) >= 0);
}

static void a_program_is_timed_for_under_a_minute_unless_its_runs_are_long(void)
{
    for (unsigned turn_ms = 1; turn_ms < 100000; turn_ms += 1 + turn_ms / 2) {
        const double turn_ns = 1e6 * turn_ms;
        const sl_program_schedule schedule = sl_schedule_program(turn_ns, 3);
        const double seconds = schedule.rounds * schedule.turns * turn_ns / 1e9;
        CU_ASSERT(schedule.turns >= 1 && schedule.rounds >= sl_default_rounds(3));
        CU_ASSERT(seconds <= SL_SECONDS_FOR_A_PROGRAM ||
                  schedule.rounds * schedule.turns == sl_default_rounds(3));
        CU_ASSERT(turn_ns < 200e6 || seconds > 0.9 * SL_SECONDS_FOR_A_PROGRAM);
    }
}

/* The arguments are in milliseconds. `queued` is the time spent waiting for a CPU. */
static sl_run_kind classify(uint64_t wall, uint64_t cpu, uint64_t busiest, uint64_t queued)
{
    const uint64_t ms = 1000000;
    return sl_classify_run(&(sl_resource_usage){.timed = {.ns = wall * ms, .cpu_ns = cpu * ms},
                                                .busiest_cpu_ns = busiest * ms,
                                                .delay_ns = queued * ms});
}

static void waiting_for_a_busy_cpu_is_told_from_sleeping(void)
{
    CU_ASSERT_EQUAL(classify(201, 200, 199, 0), SL_RUN_COMPUTES);
    CU_ASSERT_EQUAL(classify(600, 200, 199, 399), SL_RUN_COMPUTES);
    CU_ASSERT_EQUAL(classify(220, 200, 199, 0), SL_RUN_WAITS);
    CU_ASSERT_EQUAL(classify(600, 200, 199, 300), SL_RUN_WAITS);
}

static void processes_are_parallel_only_if_they_overlap_and_share_the_work(void)
{
    CU_ASSERT_EQUAL(classify(101, 200, 100, 0), SL_RUN_IS_PARALLEL);
    CU_ASSERT_EQUAL(classify(200, 200, 100, 200), SL_RUN_IS_PARALLEL); /* they had to share one CPU */
    CU_ASSERT_EQUAL(classify(200, 200, 100, 0), SL_RUN_COMPUTES);
    CU_ASSERT_EQUAL(classify(300, 105, 100, 205), SL_RUN_COMPUTES); /* small commands on a busy machine */
    CU_ASSERT_EQUAL(classify(400, 200, 197, 500), SL_RUN_COMPUTES); /* a pipe's idle reader was queued too */
}

static void only_a_long_run_that_slows_greatly_is_kept_out_of_slices(void)
{
    CU_ASSERT(sl_is_slowed_by_slices(200e6, 400e6));
    CU_ASSERT(!sl_is_slowed_by_slices(200e6, 240e6));
    CU_ASSERT(!sl_is_slowed_by_slices(2e6, 4e6));
}

SL_TEST_MAIN("schedule", SL_TEST(a_program_is_timed_for_under_a_minute_unless_its_runs_are_long),
             SL_TEST(waiting_for_a_busy_cpu_is_told_from_sleeping),
             SL_TEST(processes_are_parallel_only_if_they_overlap_and_share_the_work),
             SL_TEST(only_a_long_run_that_slows_greatly_is_kept_out_of_slices),
             SL_TEST(steady_work_gets_ten_short_bursts), SL_TEST(a_round_covers_many_stalls_and_hides_none),
             SL_TEST(a_long_pass_gets_one_burst),
             SL_TEST(the_work_between_tiny_passes_does_not_stretch_a_round),
             SL_TEST(passes_that_are_longer_than_a_burst_fill_two_milliseconds),
             SL_TEST(the_time_kept_free_for_a_burst_covers_its_untimed_work),
             SL_TEST(a_collector_is_timed_over_whole_cycles),
             SL_TEST(a_heap_that_turns_over_fast_gets_whole_laps_in_each_burst),
             SL_TEST(warming_waits_for_faults_and_three_collections),
             SL_TEST(a_round_warms_up_only_as_long_as_the_pilot_needed),
             SL_TEST(each_pair_of_turns_gives_every_cell_the_same_mean_place),
             SL_TEST(the_default_rounds_give_every_group_an_interval))
