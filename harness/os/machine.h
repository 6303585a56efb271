/* The machine that a run measures on: which CPUs and how much memory this process may use, and what kind of
 * processor it has. */
#ifndef SL_OS_MACHINE_H
#define SL_OS_MACHINE_H

#include <glib.h>
#include <jansson.h>

#include <strlab/workload/table.h>

typedef struct sl_machine {
    const char *host;   /* the host name, then a short hash of the CPU model, core type and kernel */
    unsigned cpu_count; /* how many threads can run at once, within the affinity and the container's limit */
    /* Thread i of a workload runs on cpus[i]. Separate cores come before second threads of a core. */
    uint16_t cpus[SL_MAX_THREADS];
    uint64_t memory; /* in bytes, within the container's limit */
} sl_machine;

/* Inspects this machine, and chooses cpus[0] with sl_claim_free_cpu, starting from the current CPU. */
sl_machine sl_this_machine(void);

/* Returns the JSON object that describes the machine in stored results. */
json_t *sl_describe_machine(const sl_machine *machine);

/* The functions below take the system's files as arguments, so that tests can supply their own. `devices`
 * stands for /sys/devices. */

/* Claims and returns the first of the machine's CPUs that no other strlab process has claimed, so that two
 * runs do not take turns on one CPU while another is idle. It considers only cores of the same type as
 * cpus[0], and returns cpus[0] if none is free. A claim lasts until the next call or the process's end. */
int sl_claim_free_cpu(const char *devices, const sl_machine *machine);

/* Returns the name of the CPU's model, or "unknown". `cpuinfo` is the text of /proc/cpuinfo. */
char *sl_read_cpu_model(const char *cpuinfo, int cpu);

/* Returns the type of the CPU's core, such as "efficiency", or NULL if all cores are of one type. */
char *sl_read_core_type(const char *devices, int cpu);

typedef struct sl_container_limits {
    double cpus, memory; /* a number of CPUs and of bytes; each is INFINITY if it has no limit */
} sl_container_limits;

/* Returns the tightest limits of this process's cgroups. `membership` is the text of /proc/self/cgroup, and
 * `root` stands for /sys/fs/cgroup. */
sl_container_limits sl_read_container_limits(const char *membership, const char *root);

#endif
