/* strlab-launcher, whose arguments os/launcher.h lists, runs a shell command, reports the time and memory
 * that it used, and kills any process that it leaves behind. This is a separate, small program because a
 * child inherits its parent's peak resident size, and the harness's is large. */
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/counters.h"
#include "os/launcher.h"
#include "os/orphans.h"
#include "os/process.h"

static bool write_setting(const char *path, const char *text)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    return file >= 0 && dprintf(file, "%s", text) > 0 && close(file) == 0;
}

/* An ordinary user may mount only in a user namespace. The user and the group keep their IDs in it. */
static bool enter_user_and_mount_namespaces(void)
{
    char users[32], groups[32];
    snprintf(users, sizeof users, "%u %u 1", geteuid(), geteuid());
    snprintf(groups, sizeof groups, "%u %u 1", getegid(), getegid());
    return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && write_setting("/proc/self/uid_map", users) &&
           write_setting("/proc/self/setgroups", "deny") && write_setting("/proc/self/gid_map", groups);
}

/* Makes `folder` appear at `mount_point`, for this process and its descendants only. */
static bool mount_privately(const char *folder, const char *mount_point)
{
    return (unshare(CLONE_NEWNS) == 0 || enter_user_and_mount_namespaces()) &&
           mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) == 0 &&
           mount(folder, mount_point, NULL, MS_BIND, NULL) == 0;
}

/* Sets up the mount, the current folder and the CPU, all of which the shell inherits. */
static bool set_up_surroundings(char **argv)
{
    if (*argv[SL_ARG_MOUNTED] && !mount_privately(argv[SL_ARG_MOUNTED], argv[SL_ARG_MOUNT_POINT]))
        perror("cannot mount a folder privately");
    else if (chdir(argv[SL_ARG_FOLDER]) != 0)
        perror(argv[SL_ARG_FOLDER]);
    else if (*argv[SL_ARG_CPU] && !sl_pin_to_cpu((unsigned)strtoul(argv[SL_ARG_CPU], NULL, 10)))
        perror("cannot choose a CPU");
    else
        return true;
    return false;
}

static _Noreturn void exec_shell(char **argv, sl_tracing tracing)
{
    const char *const preload = argv[SL_ARG_PRELOAD];
    const uint64_t memory_limit = strtoull(argv[SL_ARG_MEMORY_LIMIT], NULL, 10);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (memory_limit)
        sl_limit_memory(memory_limit);
    if (*preload)
        setenv("LD_PRELOAD", preload, 1);
    if (tracing == SL_TRACE_CODE && !sl_stop_at_file_calls())
        perror("strlab watches a run's files with seccomp, which the system's settings prevent here");
    else
        execl("/bin/sh", "sh", "-c", "--", argv[SL_ARG_TEXT], (char *)NULL);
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
            exec_shell(argv, tracing);
        _exit(SL_CANNOT_START);
    }
    if (tracing != SL_TRACE_NOTHING && !sl_tracer_attach(shell, tracing)) {
        perror("strlab watches a run with ptrace, which a debugger or the system's settings prevent here");
        sl_kill_descendants();
        return -1;
    }
    /* The shell gets its own process group, so that `kill 0` in the command does not kill the launcher. */
    setpgid(shell, shell);
    sl_send_event(&(sl_event){.kind = SL_EVENT_STARTED, .pid = shell});
    close(gate[1]);
    return shell;
}

static uint64_t ns_of(struct timeval time)
{
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_usec * 1000;
}

int main(int argc, char **argv)
{
    if (argc != SL_ARG_COUNT || fcntl(SL_REPORT_FD, F_SETFD, FD_CLOEXEC) != 0 || !set_up_surroundings(argv))
        return SL_CANNOT_START;
    const sl_tracing tracing = (sl_tracing)strtol(argv[SL_ARG_TRACING], NULL, 10);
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
        finished.wait_status = sl_tracer_follow(shell, tracing, &finished.usage);
    const uint64_t end = sl_clock_ns(CLOCK_MONOTONIC);
    struct rusage used = {0};
    getrusage(RUSAGE_CHILDREN, &used);
    finished.usage.timed = (sl_burst){.passes = 1,
                                      .ns = end - start,
                                      .cpu_ns = ns_of(used.ru_utime) + ns_of(used.ru_stime),
                                      .faults = (uint64_t)(used.ru_minflt + used.ru_majflt),
                                      .instructions = sl_counter_read(instructions),
                                      .cycles = sl_counter_read(cycles)};
    finished.usage.peak_resident_bytes = (uint64_t)used.ru_maxrss * 1024;
    kill(-shell, SIGKILL);
    sl_kill_descendants();
    sl_send_event(&finished);
    return 0;
}
