/* Tests container limits, core types, CPU names and the choice of a CPU. The folders beside this file imitate
 * parts of /sys. */
#include "os/machine.h"

#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/suite.h"

static void the_tightest_group_above_ours_counts(void)
{
    const sl_container_limits limits = sl_read_container_limits("0::/job/step\n", "cgroups");
    CU_ASSERT_EQUAL(limits.cpus, 1.5);
    CU_ASSERT_EQUAL(limits.memory, 1 << 30);
}

static void the_older_hierarchy_is_read_too(void)
{
    const sl_container_limits limits = sl_read_container_limits("4:memory:/\n2:cpu,cpuacct:/\n", "cgroups");
    CU_ASSERT_EQUAL(limits.cpus, 3);
    CU_ASSERT_EQUAL(limits.memory, 1 << 29);
}

static void no_file_means_no_limit(void)
{
    const sl_container_limits limits = sl_read_container_limits("0::/elsewhere\n", "cgroups");
    CU_ASSERT(isinf(limits.cpus) && isinf(limits.memory));
}

static bool core_type_is(const char *devices, int cpu, const char *expected)
{
    g_autofree char *found = sl_read_core_type(devices, cpu);
    return g_strcmp0(found, expected) == 0;
}

static void a_core_has_a_type_where_there_are_several(void)
{
    CU_ASSERT(core_type_is("intel", 3, "performance") && core_type_is("intel", 8, "performance"));
    CU_ASSERT(core_type_is("intel", 4, "efficiency"));
    CU_ASSERT(core_type_is("arm", 0, "capacity 446 of 1024"));
    CU_ASSERT(core_type_is("cgroups", 0, NULL));
}

/* Locks a CPU's folder as another strlab process would. Returns the descriptor, or -1 if it is locked. */
static int lock_folder(const char *folder)
{
    const int lock = open(folder, O_RDONLY);
    if (flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    close(lock);
    return -1;
}

/* In arm/, CPUs 0 and 2 are slow cores and CPU 1 is a fast one. */
static void a_run_claims_a_free_cpu_of_the_same_type(void)
{
    const sl_machine machine = {.cpu_count = 3, .cpus = {0, 1, 2}};
    const int first = lock_folder("arm/system/cpu/cpu0"), last = lock_folder("arm/system/cpu/cpu2");
    CU_ASSERT_EQUAL(sl_claim_free_cpu("arm", &machine), 0);
    close(last);
    CU_ASSERT_EQUAL(sl_claim_free_cpu("arm", &machine), 2);
    CU_ASSERT_EQUAL(lock_folder("arm/system/cpu/cpu2"), -1);
    CU_ASSERT_EQUAL(sl_claim_free_cpu("arm", &machine), 2); /* its own claim is no obstacle */
    close(first);
    CU_ASSERT_EQUAL(sl_claim_free_cpu("arm", &machine), 0);
    CU_ASSERT_EQUAL(sl_claim_free_cpu("absent", &machine), 0);
}

static bool model_is(const char *cpuinfo, int cpu, const char *expected)
{
    g_autofree char *found = sl_read_cpu_model(cpuinfo, cpu);
    return g_str_equal(found, expected);
}

#define AARCH64_CPU(number, implementer, part)                                    \
    "processor\t: " number "\nBogoMIPS\t: 48.00\nCPU implementer\t: " implementer \
    "\nCPU architecture: 8\nCPU variant\t: 0x1\nCPU part\t: " part "\nCPU revision\t: 0\n\n"

static void the_cpu_in_use_is_named(void)
{
    static const char aarch64[] = AARCH64_CPU("0", "0x41", "0xd05") AARCH64_CPU("1", "0x41", "0xd0b")
        AARCH64_CPU("12", "0x61", "0x022");
    CU_ASSERT(model_is(aarch64, 1, "Arm Cortex-A76 (implementer 0x41, part 0xd0b)"));
    CU_ASSERT(model_is(aarch64, 12, "AArch64 (implementer 0x61, part 0x022)"));
    CU_ASSERT(model_is(aarch64, 7, "Arm Cortex-A55 (implementer 0x41, part 0xd05)"));
    CU_ASSERT(model_is("processor\t: 0\nmodel\t\t: 85\nmodel name\t: Xeon: 2 GHz\n", 0, "Xeon: 2 GHz"));
    CU_ASSERT(model_is("", 0, "unknown"));
}

SL_TEST_MAIN("machine", SL_TEST(the_cpu_in_use_is_named), SL_TEST(a_core_has_a_type_where_there_are_several),
             SL_TEST(the_tightest_group_above_ours_counts), SL_TEST(the_older_hierarchy_is_read_too),
             SL_TEST(no_file_means_no_limit), SL_TEST(a_run_claims_a_free_cpu_of_the_same_type))
