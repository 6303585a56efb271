/* Tests that a timing leaves out the time in which another process had the CPU. A burst is one timed series
 * of calls. */
#include "worker/burst.h"

#include "support/suite.h"

static sl_burst burst_of(uint64_t ns, uint64_t cpu_ns)
{
    sl_burst burst = {.ns = ns, .cpu_ns = cpu_ns};
    burst.preempted_ns = sl_time_off_cpu(&burst);
    return burst;
}

static void another_processes_turn_is_left_out_and_reported(void)
{
    const sl_burst burst = sl_without_preemption(burst_of(3200000, 200000), false, 1);
    CU_ASSERT(burst.ns == 200000 && burst.preempted_ns == 3000000);
}

static void the_gap_between_the_two_clocks_is_no_preemption(void)
{
    CU_ASSERT_EQUAL(sl_without_preemption(burst_of(201000, 200000), false, 1).ns, 201000);
    CU_ASSERT_EQUAL(sl_without_preemption(burst_of(200000, 201000), false, 1).ns, 200000);
}

static void sleeping_and_waiting_for_threads_are_the_strategys_own_time(void)
{
    const sl_burst slept = sl_without_preemption(burst_of(3200000, 200000), true, 1);
    const sl_burst threaded = sl_without_preemption(burst_of(3200000, 200000), false, 2);
    CU_ASSERT(slept.ns == 3200000 && slept.preempted_ns == 0);
    CU_ASSERT(threaded.ns == 3200000 && threaded.preempted_ns == 0);
}

static void a_burst_never_takes_no_time(void)
{
    CU_ASSERT_EQUAL(sl_without_preemption(burst_of(5000, 0), false, 1).ns, 1);
}

SL_TEST_MAIN("preemption", SL_TEST(another_processes_turn_is_left_out_and_reported),
             SL_TEST(the_gap_between_the_two_clocks_is_no_preemption),
             SL_TEST(sleeping_and_waiting_for_threads_are_the_strategys_own_time),
             SL_TEST(a_burst_never_takes_no_time))
