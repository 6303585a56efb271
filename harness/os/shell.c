#include "os/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/layout.h"

enum { TICK_MS = 200, KEPT_ERRORS = 4096, PIPE_SIZE = 1 << 20, LONGEST_QUOTE = 400 };
enum { OUTPUT = SL_STANDARD_OUTPUT, ERRORS = SL_STANDARD_ERROR, REPORT, STREAMS };

/* A command while it runs. */
typedef struct running {
    const sl_shell_command *command;
    sl_outcome *outcome;
    sl_event event; /* the one that is being read */
    size_t event_bytes;
} running;

void sl_outcome_clear(sl_outcome *outcome)
{
    sl_processes_clear(&outcome->processes);
    if (outcome->errors)
        g_string_free(outcome->errors, TRUE);
    *outcome = (sl_outcome){0};
}

/* Returns an error number, or 0. */
static int spawn(const sl_shell_command *command, int pipes[STREAMS][2], pid_t *launcher)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addchdir_np(&files, command->folder);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, pipes[OUTPUT][1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, pipes[command->merges_errors ? OUTPUT : ERRORS][1],
                                     STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, pipes[REPORT][1], SL_REPORT_FD);
    /* In a group of its own, so that Ctrl-C reaches only the harness and is never recorded as a crash. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    g_autofree char *program = sl_built_path("harness/strlab-launcher");
    g_autofree char *limit = g_strdup_printf("%" PRIu64, command->memory_limit);
    g_autofree char *tracing = g_strdup_printf("%d", (int)command->tracing);
    char *const arguments[] = {
        program, (char *)command->text, (char *)(command->preload ? command->preload : ""), limit, tracing,
        NULL};
    const int problem = posix_spawn(launcher, program, &files, &attributes, arguments, command->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return problem;
}

/* The first crash is kept, since later ones often follow from it. */
static void take_event(const sl_event *event, sl_outcome *outcome)
{
    const bool is_fault = event->kind == SL_EVENT_CRASHED || event->kind == SL_EVENT_OUTLIVED;
    if (event->kind == SL_EVENT_FINISHED)
        outcome->usage = event->usage;
    if (!is_fault && event->kind != SL_EVENT_FINISHED) {
        sl_processes_update(&outcome->processes, event);
    } else if (!outcome->culprit) {
        const int status = event->wait_status;
        outcome->culprit = is_fault ? g_intern_string(event->text) : NULL;
        outcome->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
        outcome->ending = event->kind == SL_EVENT_OUTLIVED ? SL_OUTLIVED
                          : WIFSIGNALED(status)            ? SL_KILLED
                                                           : SL_EXITED;
    }
}

/* Each of these two is false once its pipe has ended. */
static bool read_report(int fd, running *run)
{
    const ssize_t got = TEMP_FAILURE_RETRY(
        read(fd, (char *)&run->event + run->event_bytes, sizeof run->event - run->event_bytes));
    if (got <= 0)
        return false;
    run->event_bytes = (run->event_bytes + (size_t)got) % sizeof run->event;
    if (run->event_bytes == 0)
        take_event(&run->event, run->outcome);
    return true;
}

static bool read_output(sl_stream stream, int fd, const running *run)
{
    char block[1 << 16];
    const ssize_t got = TEMP_FAILURE_RETRY(read(fd, block, sizeof block));
    if (got <= 0)
        return false;
    if (run->command->sink)
        run->command->sink(stream, block, (size_t)got, run->command->sink_data);
    if (stream == SL_STANDARD_ERROR) {
        GString *const errors = g_string_append_len(run->outcome->errors, block, got);
        g_string_erase(errors, 0, MAX((gssize)errors->len - KEPT_ERRORS, 0));
    }
    return true;
}

/* Reads until the launcher has gone and the pipes are empty. A wait counts as one tick at most, so that time
 * spent suspended is not a timeout. False if the time ran out, or strlab was interrupted. */
static bool collect(int pipes[STREAMS][2], running *run)
{
    const sl_wait_limit limit = run->command->wait_limit;
    struct pollfd open[STREAMS];
    for (int stream = 0; stream < STREAMS; stream++)
        open[stream] = (struct pollfd){.fd = pipes[stream][0], .events = POLLIN};
    gint64 last = g_get_monotonic_time();
    for (double left_ms = limit.seconds * 1000; !sl_interrupted;) {
        const bool has_ended = open[REPORT].fd < 0;
        if (left_ms <= 0)
            return false;
        const int ready = poll(open, STREAMS, has_ended ? 0 : (int)MIN(left_ms + 1, TICK_MS));
        if (ready == 0 && has_ended)
            return true;
        for (int stream = 0; ready > 0 && stream < STREAMS; stream++)
            if (open[stream].revents &&
                !(stream == REPORT ? read_report(open[stream].fd, run)
                                   : read_output((sl_stream)stream, open[stream].fd, run)))
                open[stream].fd = -1;
        if (ready == 0 && limit.tick)
            limit.tick(limit.data);
        const gint64 now = g_get_monotonic_time();
        left_ms -= MIN((double)(now - last) / 1000, TICK_MS);
        last = now;
    }
    return false;
}

/* It has reported how the command ended, unless the command killed it. */
static void await_launcher(pid_t launcher, bool has_finished, sl_outcome *outcome)
{
    if (!has_finished)
        kill(launcher, SIGTERM);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(launcher, &status, 0));
    if (sl_interrupted)
        outcome->ending = SL_INTERRUPTED;
    else if (!has_finished && !outcome->culprit)
        outcome->ending = SL_TIMED_OUT;
    else if (WIFSIGNALED(status))
        take_event(&(sl_event){.kind = SL_EVENT_FINISHED, .wait_status = status}, outcome);
}

sl_outcome sl_run_shell(const sl_shell_command *command)
{
    sl_outcome outcome = {
        .ending = SL_NOT_STARTED, .errors = g_string_new(NULL), .processes = sl_processes_new()};
    int pipes[STREAMS][2] = {{-1, -1}, {-1, -1}, {-1, -1}}, problem = 0;
    for (int stream = 0; stream < STREAMS && !problem; stream++)
        problem = pipe2(pipes[stream], O_CLOEXEC) == 0 ? 0 : errno;
    pid_t launcher = 0;
    if (!problem) {
        fcntl(pipes[OUTPUT][0], F_SETPIPE_SZ, PIPE_SIZE); /* so that a timed program seldom waits for us */
        problem = spawn(command, pipes, &launcher);
    }
    for (int stream = 0; stream < STREAMS; stream++)
        close(pipes[stream][1]);
    if (problem) {
        g_string_printf(outcome.errors, "in '%s': %s", command->folder, g_strerror(problem));
    } else {
        running run = {.command = command, .outcome = &outcome};
        await_launcher(launcher, collect(pipes, &run), &outcome);
    }
    for (int stream = 0; stream < STREAMS; stream++)
        close(pipes[stream][0]);
    return outcome;
}

char *sl_quotable_line(const char *line)
{
    g_autofree char *start = g_strndup(line, MIN(strcspn(line, "\n"), LONGEST_QUOTE));
    char *const valid = g_utf8_make_valid(start, -1);
    for (char *at = valid; *at; at++)
        *at = g_ascii_iscntrl(*at) ? ' ' : *at;
    return g_strstrip(valid);
}

char *sl_last_line(const GString *text)
{
    size_t end = text->len;
    while (end > 0 && g_ascii_isspace(text->str[end - 1]))
        end--;
    const char *const newline = memrchr(text->str, '\n', end);
    return sl_quotable_line(newline ? newline + 1 : text->str);
}

char *sl_describe_ending(const sl_outcome *outcome)
{
    if (outcome->ending == SL_TIMED_OUT || outcome->ending == SL_INTERRUPTED)
        return g_strdup(outcome->ending == SL_TIMED_OUT ? "ran out of time" : "was interrupted");
    g_autofree char *name = sl_quotable_line(outcome->culprit ? outcome->culprit : "sh");
    if (outcome->ending == SL_OUTLIVED)
        return g_strdup_printf(
            "left '%s' running %d s after its command had ended; have the command wait for "
            "that process, or end it",
            name, SL_SECONDS_FOR_CHILDREN);
    g_autofree char *words = sl_last_line(outcome->errors);
    const char *const colon = *words ? ": " : "";
    if (outcome->ending == SL_NOT_STARTED)
        return g_strdup_printf("could not start%s%s", colon, words);
    if (outcome->ending == SL_KILLED)
        return g_strdup_printf("crashed: '%s' was killed by signal %d (%s)%s%s", name, outcome->code,
                               g_strsignal(outcome->code), colon, words);
    return g_strdup_printf("exited with status %d%s%s", outcome->code, colon, words);
}
