/* strlab-launcher COMMAND PRELOAD MEMORY_LIMIT TRACING: runs a shell command, reports the time and memory
 * that it used, and kills any process that it leaves behind. This is a separate, small program because a
 * child inherits its parent's peak resident size, and the harness's is large. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/counters.h"
#include "os/launcher.h"
#include "os/orphans.h"
#include "os/process.h"

static _Noreturn void exec_shell(const char *command, const char *preload, uint64_t memory_limit)
{
    /* The shell gets its own process group, so that `kill 0` in the command does not kill the launcher. */
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (memory_limit)
        sl_limit_memory(memory_limit);
    if (*preload)
        setenv("LD_PRELOAD", preload, 1);
    execl("/bin/sh", "sh", "-c", "--", command, (char *)NULL);
    _exit(SL_CANNOT_START);
}

/* Returns the ID of the shell, or -1. The child waits for a pipe to close, so that it is traced first. */
static pid_t start_shell(char **argv, sl_tracing tracing)
{
    int gate[2];
    const pid_t shell = pipe2(gate, O_CLOEXEC) == 0 ? fork() : -1;
    if (shell < 0) {
        perror("cannot start a process");
        return -1;
    }
    if (shell == 0) {
        char nothing = 0;
        close(gate[1]);
        if (read(gate[0], &nothing, 1) == 0)
            exec_shell(argv[1], argv[2], strtoull(argv[3], NULL, 10));
        _exit(SL_CANNOT_START);
    }
    if (tracing != SL_TRACE_NOTHING && !sl_tracer_attach(shell, tracing)) {
        perror("strlab watches a run with ptrace, which a debugger or the system's settings prevent here");
        sl_kill_descendants();
        return -1;
    }
    close(gate[1]);
    return shell;
}

static uint64_t ns_of(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_usec * 1000;
}

int main(int argc, char **argv)
{
    if (argc != 5 || fcntl(SL_REPORT_FD, F_SETFD, FD_CLOEXEC) != 0)
        return SL_CANNOT_START;
    const sl_tracing tracing = (sl_tracing)strtol(argv[4], NULL, 10);
    sl_orphans_adopt();
    sl_kill_descendants_on_signal(true);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const int instructions = sl_counter_open(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS);
    const int cycles = sl_counter_open(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES);

    sl_event finished = {.kind = SL_EVENT_FINISHED};
    const uint64_t start = sl_clock_ns(CLOCK_MONOTONIC);
    const pid_t shell = start_shell(argv, tracing);
    if (shell < 0)
        return SL_CANNOT_START;
    if (tracing == SL_TRACE_NOTHING)
        TEMP_FAILURE_RETRY(waitpid(shell, &finished.wait_status, 0));
    else
        finished.wait_status = sl_tracer_follow(shell, tracing);
    const uint64_t end = sl_clock_ns(CLOCK_MONOTONIC);
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    finished.usage = (sl_resource_usage){.timed = {.passes = 1,
                                                   .ns = end - start,
                                                   .cpu_ns = ns_of(used.ru_utime) + ns_of(used.ru_stime),
                                                   .faults = (uint64_t)(used.ru_minflt + used.ru_majflt),
                                                   .instructions = sl_counter_read(instructions),
                                                   .cycles = sl_counter_read(cycles)},
                                         .peak_resident_bytes = (uint64_t)used.ru_maxrss * 1024};
    kill(-shell, SIGKILL);
    sl_kill_descendants();
    sl_send_event(&finished);
    return 0;
}
