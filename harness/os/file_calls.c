/* Reports which files a user's command opens or changes. A seccomp filter stops a process only at the system
 * calls in the table below, so all its other calls run at nearly full speed. The filter is for observing a
 * program and forbids nothing. */
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "os/launcher.h"

enum { NONE = -1 };

/* The last three members are positions among the call's arguments, or NONE. A call without `flags` always
 * counts as a change. */
typedef struct file_call {
    unsigned number;
    int descriptor; /* of the folder in which a relative path starts, or of the file if there is no path */
    int path;
    int flags;
} file_call;

static const file_call file_calls[] = {
    {SYS_openat, 0, 1, 2},       {SYS_openat2, 0, 1, NONE},     {SYS_mkdirat, 0, 1, NONE},
    {SYS_mknodat, 0, 1, NONE},   {SYS_unlinkat, 0, 1, NONE},    {SYS_renameat, 2, 3, NONE},
    {SYS_renameat2, 2, 3, NONE}, {SYS_linkat, 2, 3, NONE},      {SYS_symlinkat, 1, 2, NONE},
    {SYS_flock, 0, NONE, NONE},  {SYS_truncate, NONE, 0, NONE}, {SYS_bind, NONE, NONE, NONE},
#ifdef SYS_open /* newer architectures, such as AArch64, lack these */
    {SYS_open, NONE, 0, 1},      {SYS_creat, NONE, 0, NONE},    {SYS_mkdir, NONE, 0, NONE},
    {SYS_rmdir, NONE, 0, NONE},  {SYS_unlink, NONE, 0, NONE},   {SYS_rename, NONE, 1, NONE},
    {SYS_link, NONE, 1, NONE},   {SYS_symlink, NONE, 1, NONE},
#endif
};

enum { FILE_CALLS = sizeof file_calls / sizeof *file_calls };

/* The filter compares the call's number with each row of the table, and passes the tracer the row's index. */
bool sl_stop_at_file_calls(void)
{
    struct sock_filter filter[2 * FILE_CALLS + 2] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr))};
    unsigned short length = 1;
    for (unsigned row = 0; row < FILE_CALLS; row++) {
        filter[length++] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, file_calls[row].number, 0, 1);
        filter[length++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_TRACE | row);
    }
    filter[length++] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){length, filter}) == 0;
}

/* Copies a string out of the thread's memory into a zeroed buffer. */
static bool read_string(pid_t thread, uint64_t address, char text[PATH_MAX])
{
    char name[64];
    snprintf(name, sizeof name, "/proc/%d/mem", (int)thread);
    const int memory = open(name, O_RDONLY | O_CLOEXEC);
    const bool was_read = pread(memory, text, PATH_MAX - 1, (off_t)address) > 0;
    close(memory);
    return was_read;
}

/* Writes the path of one of the thread's descriptors, or of its current folder, into a zeroed buffer. */
static bool read_descriptor_path(pid_t thread, int descriptor, char path[PATH_MAX])
{
    char link[64];
    if (descriptor == AT_FDCWD)
        snprintf(link, sizeof link, "/proc/%d/cwd", (int)thread);
    else
        snprintf(link, sizeof link, "/proc/%d/fd/%d", (int)thread, descriptor);
    return readlink(link, path, PATH_MAX - 1) > 0;
}

/* Returns false if the arguments are invalid, in which case the call will fail too. */
static bool find_absolute_path(pid_t thread, const file_call *call, const uint64_t *arguments,
                               char whole[PATH_MAX])
{
    char folder[PATH_MAX] = "", path[PATH_MAX] = "";
    const int descriptor = call->descriptor == NONE ? AT_FDCWD : (int)arguments[call->descriptor];
    return (call->path == NONE || read_string(thread, arguments[call->path], path)) &&
           (path[0] == '/' || read_descriptor_path(thread, descriptor, folder)) &&
           snprintf(whole, PATH_MAX, "%s%s%s", folder, *folder ? "/" : "", path) < PATH_MAX;
}

/* O_TMPFILE makes a file without a name, which no other process can meet. */
static bool opens_for_writing(uint64_t flags)
{
    return (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) && (flags & O_TMPFILE) != O_TMPFILE;
}

void sl_report_file_call(pid_t thread)
{
    struct __ptrace_syscall_info stop;
    if (ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof stop, &stop) <= 0 ||
        stop.seccomp.ret_data >= FILE_CALLS)
        return;
    const file_call *const call = &file_calls[stop.seccomp.ret_data];
    const bool writes = call->flags == NONE || opens_for_writing(stop.seccomp.args[call->flags]);
    sl_event event = {.kind = writes ? SL_EVENT_WRITES : SL_EVENT_READS, .pid = thread};
    if (call->number == SYS_bind)
        snprintf(event.text, sizeof event.text, "a socket");
    else if (!find_absolute_path(thread, call, stop.seccomp.args, event.text))
        return;
    sl_send_event(&event);
}
