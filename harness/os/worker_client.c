/* Starts a worker (a child process that runs the code being measured), exchanges messages with it over a
 * socket, and turns a crash, a timeout or an error reply into a message for the user. */
#include "os/worker_client.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "os/layout.h"

enum { SECONDS_TO_ANSWER = 10, LONGEST_ERROR_LINE = 200, FIRST_SPARE_FD = 10 };

/* Sets the worker's status and message. Always returns false. */
G_GNUC_PRINTF(3, 4)
static bool mark_failed(sl_worker *worker, sl_worker_status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    worker->status = status;
    worker->message = sl_intern_and_free(sl_printable(message));
    return false;
}

/* posix_spawn, since a fork would copy the page tables of a large experiment for every worker. */
static int spawn_worker(sl_worker *worker, const char *program, char **environment, int socket, int input)
{
    /* The descriptor `input` is copied to a high number, since it might be SL_CONTROL_FD, which dup2
     * closes. */
    const int spare_input = input >= 0 ? fcntl(input, F_DUPFD_CLOEXEC, FIRST_SPARE_FD) : -1;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&files, worker->output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, socket, SL_CONTROL_FD);
    if (spare_input >= 0)
        posix_spawn_file_actions_adddup2(&files, spare_input, SL_INPUT_FD);
    /* The worker gets its own process group, so that Ctrl-C reaches only the harness and is never recorded as
     * a crash. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *const arguments[] = {(char *)program, NULL};
    const int problem = posix_spawn(&worker->pid, program, &files, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (spare_input >= 0)
        close(spare_input);
    return problem;
}

/* Makes the in-memory file for a worker's standard error. The file cannot grow, so that a plugin which prints
 * for ever cannot fill the memory. */
static int new_stderr_file(void)
{
    const int output = memfd_create("strlab-output", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (ftruncate(output, 1 << 16) == 0)
        fcntl(output, F_ADD_SEALS, F_SEAL_GROW);
    return output;
}

sl_worker *sl_worker_start(const char *program, const sl_setup *setup, int input, sl_wait_limit wait_limit)
{
    g_auto(GStrv) environment = sl_environment_without_tuning();
    if (setup->allocator_library[0])
        environment = g_environ_setenv(environment, "LD_PRELOAD", setup->allocator_library, TRUE);

    sl_worker *const worker = g_new(sl_worker, 1);
    int ends[2] = {-1, -1};
    int problem = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) ? errno : 0;
    *worker = (sl_worker){.socket = ends[0], .output = new_stderr_file(), .wait_limit = wait_limit};
    if (!problem)
        problem = spawn_worker(worker, program, environment, ends[1], input);
    close(ends[1]);
    if (problem)
        mark_failed(worker, SL_WORKER_CRASHED, "cannot start %s: %s", program, g_strerror(problem));
    else
        send(worker->socket, setup, sizeof *setup, MSG_NOSIGNAL);
    return worker;
}

/* Workloads are loaded from their counting build, which needs symbols that only strlab-counter defines. */
sl_worker *sl_worker_start_for_question(const sl_setup *setup)
{
    g_autofree char *program =
        sl_built_path(setup->workload_module[0] ? "harness/strlab-counter" : "harness/strlab-worker");
    return sl_worker_start(program, setup, -1, (sl_wait_limit){.seconds = SECONDS_TO_ANSWER});
}

static int kill_and_reap(sl_worker *worker)
{
    int status = 0;
    if (worker->pid > 0) {
        kill(-worker->pid, SIGKILL);
        kill(worker->pid, SIGKILL);
        TEMP_FAILURE_RETRY(waitpid(worker->pid, &status, 0));
    }
    worker->pid = 0;
    return status;
}

void sl_worker_free(sl_worker *worker)
{
    kill_and_reap(worker);
    close(worker->socket);
    close(worker->output);
    g_free(worker);
}

void sl_worker_send(sl_worker *worker, sl_request request)
{
    if (worker->status == SL_WORKER_ALIVE)
        send(worker->socket, &request, sizeof request, MSG_NOSIGNAL);
}

/* Returns ": " and the last line of the worker's standard error, such as a failed assertion; or "". */
static char *last_error_line(const sl_worker *worker)
{
    char text[LONGEST_ERROR_LINE + 1] = "";
    const off_t written = lseek(worker->output, 0, SEEK_CUR);
    if (pread(worker->output, text, LONGEST_ERROR_LINE, MAX(written - LONGEST_ERROR_LINE, 0)) <= 0 ||
        !*g_strchomp(text))
        return g_strdup("");
    const char *const newline = strrchr(text, '\n');
    return g_strconcat(": ", newline ? newline + 1 : text, NULL);
}

static bool record_early_exit(sl_worker *worker)
{
    const int status = kill_and_reap(worker);
    /* A job scheduler such as Slurm signals every process of a job, and a worker may die just before the
     * harness gets its own signal. Waiting a moment keeps that from being recorded as a crash. */
    if (WIFSIGNALED(status) &&
        (WTERMSIG(status) == SIGTERM || WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGINT))
        poll(NULL, 0, SL_TICK_MS);
    if (sl_interrupted)
        return mark_failed(worker, SL_WORKER_INTERRUPTED, "interrupted");
    if (WIFEXITED(status) && WEXITSTATUS(status) == SL_EXIT_NO_MEMORY)
        return mark_failed(worker, SL_WORKER_NO_MEMORY, "the table of live blocks ran out of memory");
    g_autofree char *words = last_error_line(worker);
    if (WIFSIGNALED(status))
        return mark_failed(worker, SL_WORKER_CRASHED, "the worker was killed by signal %d (%s)%s",
                           WTERMSIG(status), g_strsignal(WTERMSIG(status)), words);
    return mark_failed(worker, SL_WORKER_CRASHED, "the worker exited early, with status %d%s",
                       WEXITSTATUS(status), words);
}

/* Waits until a reply can be read. The wait counts polls instead of reading a clock, so that suspending
 * strlab does not cause a timeout. */
static bool await_reply(sl_worker *worker)
{
    struct pollfd wanted = {.fd = worker->socket, .events = POLLIN};
    for (double left_ms = worker->wait_limit.seconds * 1000; !sl_interrupted; left_ms -= SL_TICK_MS) {
        if (left_ms <= 0)
            return mark_failed(worker, SL_WORKER_TIMED_OUT, "no answer within %g s; --timeout allows longer",
                               worker->wait_limit.seconds);
        if (poll(&wanted, 1, (int)MIN(left_ms + 1, SL_TICK_MS)) > 0)
            return true;
        if (worker->wait_limit.tick)
            worker->wait_limit.tick(worker->wait_limit.data);
    }
    return mark_failed(worker, SL_WORKER_INTERRUPTED, "interrupted");
}

bool sl_worker_receive(sl_worker *worker, sl_reply *reply)
{
    if (worker->status != SL_WORKER_ALIVE)
        return false;
    if (!await_reply(worker)) {
        kill_and_reap(worker);
        return false;
    }
    const ssize_t got = TEMP_FAILURE_RETRY(recv(worker->socket, reply, sizeof *reply, MSG_TRUNC));
    if (got <= 0)
        return record_early_exit(worker);
    if (got != sizeof *reply || reply->kind > SL_REPLY_REFUSED)
        return mark_failed(worker, SL_WORKER_CRASHED, "the worker sent something that is not a reply");
    if (reply->kind < SL_REPLY_WRONG)
        return true;
    const sl_worker_status status = reply->kind == SL_REPLY_WRONG       ? SL_WORKER_WRONG
                                    : reply->kind == SL_REPLY_NO_MEMORY ? SL_WORKER_NO_MEMORY
                                                                        : SL_WORKER_REFUSED;
    return mark_failed(worker, status, "%s", sl_reply_text(reply));
}

const char *sl_reply_text(const sl_reply *reply)
{
    const size_t len = strnlen(reply->message, sizeof reply->message);
    return sl_intern_and_free(g_utf8_make_valid(reply->message, (gssize)len));
}

bool sl_worker_expect(sl_worker *worker, sl_reply_kind kind, sl_reply *reply)
{
    return sl_worker_receive(worker, reply) &&
           (reply->kind == kind || mark_failed(worker, SL_WORKER_CRASHED, "the worker answered out of turn"));
}
