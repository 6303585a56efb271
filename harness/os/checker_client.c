/* Starts strlab-checker, the program that tests a string implementation, and relays its report. */
#include "os/checker_client.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <glib-unix.h>

#include "os/worker_client.h"

/* Runs in the child before exec. Address randomisation is turned off, since it can stop a sanitizer from
 * starting. */
static void prepare_child(G_GNUC_UNUSED gpointer unused)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    personality(ADDR_NO_RANDOMIZE);
}

bool sl_checker_start(sl_checker *checker, const char *const *command, GError **error)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return false;
    g_auto(GStrv) environment = sl_environment_without_tuning();
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, command, (const char *const *)environment,
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL, prepare_child,
        NULL, -1, -1, -1, &ends[1], (const int[]){SL_CONTROL_FD}, 1, &checker->pid, NULL, NULL, NULL, error);
    close(ends[1]);
    checker->report = ends[0];
    return started;
}

sl_checker_exit sl_checker_finish(const sl_checker *checker, FILE *out)
{
    bool reported = false;
    char text[BUFSIZ];
    for (ssize_t got; (got = read(checker->report, text, sizeof text)) > 0; reported = true) {
        fwrite(text, 1, (size_t)got, out);
        fflush(out);
    }
    close(checker->report);
    int status = 0;
    waitpid(checker->pid, &status, 0);
    return WIFSIGNALED(status) ? (sl_checker_exit){reported, WTERMSIG(status), 0}
                               : (sl_checker_exit){reported, 0, WEXITSTATUS(status)};
}
