/* Runs a user's shell command through the helper program strlab-launcher, and collects the command's output
 * and the launcher's events, which say what each process ran and how it ended. */
#include "os/shell.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/names.h"
#include "os/layout.h"

enum { KEPT_ERRORS = 4096, PIPE_SIZE = 1 << 20 };
enum { OUTPUT = SL_STANDARD_OUTPUT, ERRORS = SL_STANDARD_ERROR, REPORT, STREAMS };

/* A command while it runs. */
typedef struct running {
    const sl_shell_command *command;
    sl_shell_result *result;
    pid_t launcher;       /* 0 if it could not be started */
    pid_t process_group;  /* of the command, or 0 until it has started */
    bool is_stopped;      /* it is waiting for its next time slice */
    struct pollfd *pipes; /* one for each of the STREAMS; a pipe that has been closed is -1 */
    sl_event event;       /* the launcher's next event, of which `event_bytes` have arrived */
    size_t event_bytes;
    GHashTable *processes; /* the sl_process of each process ID that is still running */
} running;

void sl_shell_result_clear(sl_shell_result *result)
{
    g_clear_pointer(&result->processes, g_ptr_array_unref);
    g_clear_pointer(&result->read, g_hash_table_unref);
    g_clear_pointer(&result->written, g_hash_table_unref);
    if (result->errors)
        g_string_free(result->errors, TRUE);
    *result = (sl_shell_result){0};
}

/* Starts the launcher. Returns an errno value, or 0. */
static int spawn_launcher(const sl_shell_command *command, int pipes[STREAMS][2], pid_t *launcher)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, pipes[OUTPUT][1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, pipes[command->merges_errors ? OUTPUT : ERRORS][1],
                                     STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&files, pipes[REPORT][1], SL_REPORT_FD);
    /* The launcher gets its own process group, so that Ctrl-C reaches only the harness and is never recorded
     * as a crash. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    g_autofree char *program = sl_built_path("harness/strlab-launcher");
    g_autofree char *limit = g_strdup_printf("%" PRIu64, command->memory_limit);
    g_autofree char *tracing = g_strdup_printf("%d", (int)command->tracing);
    g_autofree char *cpu = command->cpu ? g_strdup_printf("%u", *command->cpu) : g_strdup("");
    const char *const arguments[SL_ARG_COUNT + 1] = {
        program,
        [SL_ARG_TEXT] = command->text,
        [SL_ARG_FOLDER] = command->folder,
        [SL_ARG_PRELOAD] = command->preload ? command->preload : "",
        [SL_ARG_MEMORY_LIMIT] = limit,
        [SL_ARG_TRACING] = tracing,
        [SL_ARG_CPU] = cpu,
        [SL_ARG_MOUNTED] = command->mounted ? command->mounted : "",
        [SL_ARG_MOUNT_POINT] = command->mounted ? command->mount_point : ""};
    const int problem =
        posix_spawn(launcher, program, &files, &attributes, (char *const *)arguments, command->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return problem;
}

static void free_process(gpointer process)
{
    g_ptr_array_unref(((sl_process *)process)->code);
    g_free(process);
}

/* Until a process ends, its `cpu_ns` holds the CPU time that it had used before it began this program. */
static void add_process(const running *run, const sl_event *event)
{
    const bool is_exec = event->kind == SL_EVENT_EXECUTED;
    sl_process *const process = g_new(sl_process, 1);
    *process = (sl_process){.pid = event->pid,
                            .program = g_intern_string(event->text),
                            .began_with_exec = is_exec,
                            .code = g_ptr_array_new(),
                            .cpu_ns = is_exec ? event->cpu_ns : 0};
    sl_names_add(process->code, event->text);
    g_ptr_array_add(run->result->processes, process);
    g_hash_table_insert(run->processes, GINT_TO_POINTER(event->pid), process);
}

static void record_process_event(const running *run, const sl_event *event)
{
    sl_process *const process = g_hash_table_lookup(run->processes, GINT_TO_POINTER(event->pid));
    if (process && event->kind == SL_EVENT_MAPPED)
        sl_names_add(process->code, event->text);
    if (process && (event->kind == SL_EVENT_EXECUTED || event->kind == SL_EVENT_ENDED)) {
        process->cpu_ns = event->cpu_ns - MIN(process->cpu_ns, event->cpu_ns);
        process->exit_status = WEXITSTATUS(event->wait_status);
        g_hash_table_remove(run->processes, GINT_TO_POINTER(event->pid));
    }
    if (event->kind == SL_EVENT_EXECUTED || (event->kind == SL_EVENT_EXITING && !process))
        add_process(run, event);
}

/* Only the first crash is recorded, since later ones often follow from it. */
static void record_event(const running *run, const sl_event *event)
{
    sl_shell_result *const result = run->result;
    const bool is_fault = event->kind == SL_EVENT_CRASHED || event->kind == SL_EVENT_LEFT_RUNNING;
    if (event->kind == SL_EVENT_FINISHED)
        result->usage = event->usage;
    if (event->kind == SL_EVENT_READS || event->kind == SL_EVENT_WRITES) {
        g_hash_table_add(event->kind == SL_EVENT_READS ? result->read : result->written,
                         *event->text == '/' ? g_canonicalize_filename(event->text, "/")
                                             : g_strdup(event->text));
    } else if (!is_fault && event->kind != SL_EVENT_FINISHED) {
        record_process_event(run, event);
    } else if (!result->culprit) {
        const int status = event->wait_status;
        result->culprit = is_fault ? g_intern_string(event->text) : NULL;
        result->code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
        result->ending = event->kind == SL_EVENT_LEFT_RUNNING ? SL_LEFT_RUNNING
                         : WIFSIGNALED(status)                ? SL_KILLED
                                                              : SL_EXITED;
    }
}

/* read_launcher_event and read_output each read from a pipe, and return false once the pipe is closed. */
static bool read_launcher_event(int fd, running *run)
{
    const ssize_t got = TEMP_FAILURE_RETRY(
        read(fd, (char *)&run->event + run->event_bytes, sizeof run->event - run->event_bytes));
    if (got <= 0)
        return false;
    run->event_bytes = (run->event_bytes + (size_t)got) % sizeof run->event;
    if (run->event_bytes == 0 && run->event.kind == SL_EVENT_STARTED)
        run->process_group = run->event.pid;
    else if (run->event_bytes == 0)
        record_event(run, &run->event);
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
        GString *const errors = g_string_append_len(run->result->errors, block, got);
        g_string_erase(errors, 0, MAX((gssize)errors->len - KEPT_ERRORS, 0));
    }
    return true;
}

static void read_ready_pipes(running *run)
{
    for (int stream = 0; stream < STREAMS; stream++) {
        struct pollfd *const pipe = &run->pipes[stream];
        if (pipe->revents && !(stream == REPORT ? read_launcher_event(pipe->fd, run)
                                                : read_output((sl_stream)stream, pipe->fd, run))) {
            close(pipe->fd);
            pipe->fd = -1;
        }
    }
}

static bool has_launcher_exited(const running *run)
{
    return run->pipes[REPORT].fd < 0;
}

/* Which of several commands may run now. */
typedef struct time_slice {
    size_t owner;
    gint64 end; /* in microseconds of the monotonic clock */
} time_slice;

/* Starts the next command's slice if this one is over, and stops or continues each command to match. Returns
 * false once all the commands have ended. */
static bool rotate_commands(running *runs, size_t count, time_slice *slice, int slice_ms)
{
    const gint64 now = g_get_monotonic_time();
    for (size_t i = 0; i < count && (now >= slice->end || has_launcher_exited(&runs[slice->owner])); i++)
        *slice = (time_slice){(slice->owner + 1) % count, now + slice_ms * G_TIME_SPAN_MILLISECOND};
    for (size_t i = 0; i < count; i++) {
        running *const run = &runs[i];
        if (run->process_group && !has_launcher_exited(run) && run->is_stopped == (i == slice->owner)) {
            run->is_stopped = !run->is_stopped;
            kill(-run->process_group, run->is_stopped ? SIGSTOP : SIGCONT);
        }
    }
    return !has_launcher_exited(&runs[slice->owner]);
}

/* Reads until every launcher has exited and the pipes are empty, or the time runs out, or strlab is
 * interrupted. The pipes of all the runs are one array. Each wait counts as SL_TICK_MS at most, so that
 * suspending strlab does not cause a timeout. */
static void read_all_pipes(running *runs, size_t count, int slice_ms)
{
    const sl_wait_limit limit = runs[0].command->wait_limit;
    gint64 last = g_get_monotonic_time(), last_tick = last;
    time_slice slice = {.owner = count - 1}; /* it is over already, so the first command goes first */
    for (double left_ms = limit.seconds * 1000; left_ms > 0 && !sl_interrupted;) {
        const bool have_ended = !rotate_commands(runs, count, &slice, slice_ms);
        const double wait_ms = MIN(left_ms, (double)MAX(slice.end - g_get_monotonic_time(), 0) / 1000);
        const int ready =
            poll(runs[0].pipes, count * STREAMS, have_ended ? 0 : (int)MIN(wait_ms + 1, SL_TICK_MS));
        if (ready == 0 && have_ended)
            return;
        for (size_t i = 0; ready > 0 && i < count; i++)
            read_ready_pipes(&runs[i]);
        const gint64 now = g_get_monotonic_time();
        if (limit.tick && (now - last_tick) / 1000 >= SL_TICK_MS) {
            limit.tick(limit.data);
            last_tick = now;
        }
        left_ms -= MIN((double)(now - last) / 1000, SL_TICK_MS);
        last = now;
    }
}

/* Reaps the launcher. Normally the launcher has reported how the command ended. If the command killed the
 * launcher, the command counts as killed by that signal. */
static void wait_for_launcher(const running *run)
{
    const bool has_finished = has_launcher_exited(run);
    sl_shell_result *const result = run->result;
    if (!has_finished)
        kill(run->launcher, SIGTERM);
    int status = 0;
    TEMP_FAILURE_RETRY(waitpid(run->launcher, &status, 0));
    if (sl_interrupted)
        result->ending = SL_INTERRUPTED;
    else if (!has_finished && !result->culprit)
        result->ending = SL_TIMED_OUT;
    else if (WIFSIGNALED(status))
        record_event(run, &(sl_event){.kind = SL_EVENT_FINISHED, .wait_status = status});
}

static void start_command(running *run)
{
    *run->result = (sl_shell_result){.ending = SL_NOT_STARTED,
                                     .errors = g_string_new(NULL),
                                     .processes = g_ptr_array_new_with_free_func(free_process),
                                     .read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                     .written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    run->processes = g_hash_table_new(NULL, NULL);
    int pipes[STREAMS][2] = {{-1, -1}, {-1, -1}, {-1, -1}}, problem = 0;
    for (int stream = 0; stream < STREAMS && !problem; stream++)
        problem = pipe2(pipes[stream], O_CLOEXEC) == 0 ? 0 : errno;
    if (!problem) {
        /* The pipe is large so that a timed program seldom blocks on it. */
        fcntl(pipes[OUTPUT][0], F_SETPIPE_SZ, PIPE_SIZE);
        problem = spawn_launcher(run->command, pipes, &run->launcher);
    }
    for (int stream = 0; stream < STREAMS; stream++) {
        close(pipes[stream][1]);
        run->pipes[stream] = (struct pollfd){.fd = pipes[stream][0], .events = POLLIN};
    }
    if (problem)
        g_string_assign(run->result->errors, g_strerror(problem));
}

static void finish_command(const running *run)
{
    if (run->launcher)
        wait_for_launcher(run);
    for (int stream = 0; stream < STREAMS; stream++)
        close(run->pipes[stream].fd);
    g_hash_table_unref(run->processes);
}

void sl_run_shells(const sl_shell_command *commands, sl_shell_result *results, size_t count, int slice_ms)
{
    g_autofree running *runs = g_new(running, count);
    g_autofree struct pollfd *pipes = g_new(struct pollfd, count * STREAMS);
    for (size_t i = 0; i < count; i++) {
        runs[i] = (running){.command = &commands[i], .result = &results[i], .pipes = &pipes[i * STREAMS]};
        start_command(&runs[i]);
    }
    if (count > 0)
        read_all_pipes(runs, count, slice_ms);
    for (size_t i = 0; i < count; i++)
        finish_command(&runs[i]);
}

sl_shell_result sl_run_shell(const sl_shell_command *command)
{
    sl_shell_result result;
    sl_run_shells(command, &result, 1, SL_TICK_MS);
    return result;
}

char *sl_last_line(const GString *text)
{
    size_t end = text->len;
    while (end > 0 && g_ascii_isspace(text->str[end - 1]))
        end--;
    const char *const newline = memrchr(text->str, '\n', end);
    return sl_quotable_line(newline ? newline + 1 : text->str);
}

char *sl_describe_ending(const sl_shell_result *result)
{
    if (result->ending == SL_TIMED_OUT || result->ending == SL_INTERRUPTED)
        return g_strdup(result->ending == SL_TIMED_OUT ? "ran out of time" : "was interrupted");
    g_autofree char *name = sl_quotable_line(result->culprit ? result->culprit : "sh");
    if (result->ending == SL_LEFT_RUNNING)
        return g_strdup_printf(
            "left '%s' running %d s after its command had ended; have the command wait for "
            "that process, or end it",
            name, SL_SECONDS_FOR_CHILDREN);
    g_autofree char *words = sl_last_line(result->errors);
    const char *const colon = *words ? ": " : "";
    if (result->ending == SL_NOT_STARTED)
        return g_strdup_printf("could not start%s%s", colon, words);
    if (result->ending == SL_KILLED)
        return g_strdup_printf("crashed: '%s' was killed by signal %d (%s)%s%s", name, result->code,
                               g_strsignal(result->code), colon, words);
    return g_strdup_printf("exited with status %d%s%s", result->code, colon, words);
}
