/* Sets the resource limits and CPU affinity of the current process, and reads its resident size. */
#include "os/process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

static cpu_set_t former_cpus;

static void lower_limit(__rlimit_resource_t resource, uint64_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

void sl_set_up_worker_process(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    lower_limit(RLIMIT_CORE, 0);
}

void sl_limit_memory(uint64_t bytes)
{
    lower_limit(RLIMIT_DATA, bytes);
}

bool sl_pin_to_cpu(unsigned cpu)
{
    if (CPU_COUNT(&former_cpus) == 0)
        sched_getaffinity(0, sizeof former_cpus, &former_cpus);
    cpu_set_t set;
    CPU_ZERO(&set);
    CPU_SET(cpu, &set);
    return sched_setaffinity(0, sizeof set, &set) == 0;
}

void sl_unpin(void)
{
    sched_setaffinity(0, sizeof former_cpus, &former_cpus);
}

/* Reads a line such as "VmRSS: 1234 kB" from a file in /proc. */
static uint64_t read_proc_bytes(const char *path, const char *key)
{
    char status[4096] = "";
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const char *const line = read(file, status, sizeof status - 1) > 0 ? strstr(status, key) : NULL;
    close(file);
    return line ? strtoull(line + strlen(key), NULL, 10) * 1024 : 0;
}

uint64_t sl_resident_bytes(void)
{
    return read_proc_bytes("/proc/self/status", "VmRSS:");
}

/* getrusage's ru_maxrss is not used, because a child inherits its parent's value. */
uint64_t sl_peak_resident_bytes(void)
{
    return read_proc_bytes("/proc/self/status", "VmHWM:");
}

/* The kernel counts this file's pages when it is read, whereas the totals in `status` may lag behind. */
uint64_t sl_anonymous_resident_bytes(void)
{
    return read_proc_bytes("/proc/self/smaps_rollup", "\nAnonymous:");
}
