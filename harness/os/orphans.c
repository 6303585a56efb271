/* Finds this process's children in /proc, and kills them and their descendants. */
#include "os/orphans.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_CHILDREN = 256 };

typedef struct children {
    pid_t ids[MOST_CHILDREN];
    size_t count;
} children;

static const int stop_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
static char list_path[64];
static children spared;

/* Returns up to MOST_CHILDREN process IDs. The signal handler calls this, so it is async-signal-safe. */
static children list_children(void)
{
    children found = {0};
    const int list = open(list_path, O_RDONLY | O_CLOEXEC);
    if (list < 0)
        return found;
    char text[8 * MOST_CHILDREN];
    const ssize_t len = read(list, text, sizeof text);
    close(list);
    for (ssize_t at = 0; at < len && found.count < MOST_CHILDREN; at++) {
        if (text[at] == ' ')
            found.count++;
        else
            found.ids[found.count] = 10 * found.ids[found.count] + (text[at] - '0');
    }
    return found;
}

pid_t sl_oldest_child(void)
{
    return list_children().ids[0];
}

static bool is_spared(pid_t id)
{
    for (size_t i = 0; i < spared.count; i++)
        if (spared.ids[i] == id)
            return true;
    return false;
}

/* A traced process stops once more as it dies, and is not gone until its threads have been reaped too. */
static void await_death(pid_t id)
{
    int status = 0;
    for (pid_t next; (next = waitpid(-1, &status, __WALL)) > 0;) {
        if (WIFSTOPPED(status))
            ptrace(PTRACE_CONT, next, NULL, NULL);
        else if (next == id)
            return;
    }
}

/* When a child dies, its own children become children of this process, so this repeats until none is left. */
void sl_kill_descendants(void)
{
    for (bool killed = true; killed;) {
        const children found = list_children();
        killed = false;
        for (size_t i = 0; i < found.count; i++) {
            if (found.ids[i] > 0 && !is_spared(found.ids[i]) && kill(found.ids[i], SIGKILL) == 0) {
                await_death(found.ids[i]);
                killed = true;
            }
        }
    }
}

static void on_stop_signal(int number)
{
    sl_kill_descendants();
    signal(number, SIG_DFL);
    raise(number);
}

/* A signal that was already being ignored, as SIGHUP is under nohup, stays ignored. */
void sl_kill_descendants_on_signal(bool killing)
{
    for (size_t i = 0; i < sizeof stop_signals / sizeof *stop_signals; i++) {
        struct sigaction action;
        if (sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) {
            action = (struct sigaction){.sa_handler = killing ? on_stop_signal : SIG_DFL};
            sigfillset(&action.sa_mask);
            sigaction(stop_signals[i], &action, NULL);
        }
    }
}

void sl_orphans_adopt(void)
{
    snprintf(list_path, sizeof list_path, "/proc/self/task/%d/children", (int)getpid());
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void sl_spare_current_children(void)
{
    spared = list_children();
}
