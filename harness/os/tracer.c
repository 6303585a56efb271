/* Watches every process of a user's shell command with ptrace, and sends events to the harness. The shell's
 * exit status is not enough: it covers only the last command of a pipeline, and a script may hide a crash. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/counters.h"
#include "os/launcher.h"
#include "os/orphans.h"

static volatile sig_atomic_t has_waited_enough;

void sl_send_event(const sl_event *event)
{
    if (TEMP_FAILURE_RETRY(write(SL_REPORT_FD, event, sizeof *event)) != sizeof *event)
        raise(SIGTERM);
}

/* Each traced event stops a process for a moment, so a timed run has as few as possible. */
bool sl_tracer_attach(pid_t shell, sl_tracing tracing)
{
    long options = PTRACE_O_EXITKILL | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK;
    if (tracing == SL_TRACE_CODE)
        options |= PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT | PTRACE_O_TRACESECCOMP;
    return ptrace(PTRACE_SEIZE, shell, NULL, options) == 0;
}

typedef struct proc_path {
    char text[64];
} proc_path;

static proc_path path_in_proc(pid_t pid, const char *name)
{
    proc_path path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", (int)pid, name);
    return path;
}

/* Tells processes from threads, which ptrace also reports. Only a first thread has the process's ID. */
static bool is_process(pid_t id)
{
    return tgkill(id, id, 0) == 0;
}

static uint64_t cpu_ns_of(pid_t pid)
{
    clockid_t clock = 0;
    return clock_getcpuclockid(pid, &clock) == 0 ? sl_clock_ns(clock) : 0;
}

/* Returns how long a process has been ready to run while others had the CPU, which is the second number in
 * the file `schedstat`. Returns 0 if the kernel does not record it. */
static uint64_t queued_ns_of(pid_t pid)
{
    char text[64] = "";
    const int file = open(path_in_proc(pid, "schedstat").text, O_RDONLY | O_CLOEXEC);
    const char *const space = read(file, text, sizeof text - 1) > 0 ? strchr(text, ' ') : NULL;
    close(file);
    return space ? strtoull(space, NULL, 10) : 0;
}

static void send_event_with_process_name(sl_event_kind kind, pid_t pid, int wait_status)
{
    sl_event event = {.kind = kind, .pid = pid, .wait_status = wait_status};
    FILE *const file = fopen(path_in_proc(pid, "comm").text, "re");
    if (file && fgets(event.text, sizeof event.text, file))
        event.text[strcspn(event.text, "\n")] = '\0';
    if (file)
        fclose(file);
    sl_send_event(&event);
}

static void send_event_with_program_path(sl_event_kind kind, pid_t pid)
{
    sl_event event = {.kind = kind, .pid = pid, .cpu_ns = cpu_ns_of(pid)};
    if (readlink(path_in_proc(pid, "exe").text, event.text, sizeof event.text - 1) > 0)
        sl_send_event(&event);
}

/* A line of /proc/PID/maps is: addresses, permissions, three more fields, and the path if it has one. */
static void send_mapped_code(pid_t pid)
{
    FILE *const maps = fopen(path_in_proc(pid, "maps").text, "re");
    if (!maps)
        return;
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, maps) > 0;) {
        const char *const path = strchr(line, '/'), *const permissions = strchr(line, ' ') + 1;
        if (!path || permissions[2] != 'x')
            continue;
        sl_event event = {.kind = SL_EVENT_MAPPED, .pid = pid};
        snprintf(event.text, sizeof event.text, "%.*s", (int)strcspn(path, "\n"), path);
        sl_send_event(&event);
    }
    free(line);
    fclose(maps);
}

/* Reports why a traced thread stopped, and lets it continue. `stop` holds the signal in its low byte, and
 * above that the ptrace event, if there is one. */
static void report_stop_and_resume(pid_t id, int stop)
{
    const int event = stop >> 8, signal_number = stop & 0xff;
    if (event == PTRACE_EVENT_EXEC)
        send_event_with_program_path(SL_EVENT_EXECUTED, id);
    if (event == PTRACE_EVENT_SECCOMP)
        sl_report_file_call(id);
    if (event == PTRACE_EVENT_EXIT && is_process(id)) {
        send_event_with_program_path(SL_EVENT_EXITING, id);
        send_mapped_code(id);
    }
    if (event == PTRACE_EVENT_STOP && signal_number != SIGTRAP) /* it stays stopped until it gets SIGCONT */
        ptrace(PTRACE_LISTEN, id, NULL, NULL);
    else
        ptrace(PTRACE_CONT, id, NULL, (long)(event ? 0 : signal_number));
}

/* SIGPIPE, SIGTERM, SIGINT and SIGHUP are not crashes. Commands stop their helpers with them, as in
 * `yes | head` or `kill $server`. */
static bool is_crash(int signal_number)
{
    return signal_number != SIGPIPE && signal_number != SIGTERM && signal_number != SIGINT &&
           signal_number != SIGHUP;
}

/* The process must not be reaped yet, or its name and its CPU time would be gone. */
static void record_process_ending(const siginfo_t *ending, sl_tracing tracing, sl_resource_usage *usage)
{
    const pid_t pid = ending->si_pid;
    const uint64_t cpu_ns = cpu_ns_of(pid);
    usage->busiest_cpu_ns = cpu_ns > usage->busiest_cpu_ns ? cpu_ns : usage->busiest_cpu_ns;
    usage->delay_ns += queued_ns_of(pid);
    const bool has_exited = ending->si_code == CLD_EXITED;
    const int status = has_exited ? W_EXITCODE(ending->si_status, 0) : W_EXITCODE(0, ending->si_status);
    if (!has_exited && is_crash(ending->si_status))
        send_event_with_process_name(SL_EVENT_CRASHED, pid, status);
    if (tracing == SL_TRACE_CODE)
        sl_send_event(
            &(sl_event){.kind = SL_EVENT_ENDED, .pid = pid, .wait_status = status, .cpu_ns = cpu_ns});
}

/* Sets the alarm again, in case SIGALRM arrived just before waitid() blocked. */
static void stop_waiting(int signal_number)
{
    (void)signal_number;
    has_waited_enough = true;
    alarm(1);
}

/* Returns how long the launcher has been running or ready to run. A traced process waits for it meanwhile. */
static uint64_t launcher_busy_ns(void)
{
    return cpu_ns_of(getpid()) + queued_ns_of(getpid());
}

int sl_tracer_follow(pid_t shell, sl_tracing tracing, sl_resource_usage *usage)
{
    const uint64_t busy_before = launcher_busy_ns();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = stop_waiting}, NULL);
    const pid_t process_group = shell;
    int shell_status = 0;
    siginfo_t next;
    while (!has_waited_enough && waitid(P_ALL, 0, &next, WEXITED | WNOWAIT | __WALL) == 0) {
        if (next.si_code == CLD_TRAPPED) {
            report_stop_and_resume(next.si_pid, next.si_status);
            continue;
        }
        usage->left_process_group |= getpgid(next.si_pid) != process_group;
        if (is_process(next.si_pid))
            record_process_ending(&next, tracing, usage);
        else
            usage->has_threads = true;
        int status = 0;
        TEMP_FAILURE_RETRY(waitpid(next.si_pid, &status, __WALL));
        if (next.si_pid == shell) {
            shell_status = status;
            shell = 0; /* another process may now get the same ID */
            alarm(SL_SECONDS_FOR_CHILDREN);
        }
    }
    alarm(0);
    usage->delay_ns += launcher_busy_ns() - busy_before;
    const pid_t left = sl_oldest_child();
    if (left)
        send_event_with_process_name(SL_EVENT_LEFT_RUNNING, left, 0);
    return shell_status;
}
