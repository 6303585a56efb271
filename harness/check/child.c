/* Forks a child process for one test case of `strlab check`, and watches it for hangs. How the child ended is
 * worked out from its exit status, its standard error and a page of shared memory. */
#include "check/child.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/counters.h"
#include "os/orphans.h"
#include "worker/heap_hooks.h"
#include "worker/interpose.h"
#include "worker/module.h"
#include <strlab/workload/calls.h>

/* Even a child that keeps making progress is killed after TOTAL_TIME_FACTOR times seconds_allowed. */
enum { TOTAL_TIME_FACTOR = 30, CONTEXT_SIZE = 256 };

typedef struct shared_page {
    uint64_t progress;
    bool status_claimed;
    sl_child_status status;
    char message[SL_MESSAGE_SIZE - CONTEXT_SIZE];
    char context[CONTEXT_SIZE];
    sl_sequence call_log;
} shared_page;

static shared_page *shared;
const sl_child_job *sl_current_job;
sl_sequence *sl_call_log;

#if SL_SANITIZED
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a declaration
#define SANITIZER_HOOK(declaration) \
    SL_HOOK declaration;            \
    SL_UNSANITIZED declaration
// NOLINTEND(bugprone-macro-parentheses)

/* The cases request huge blocks on purpose, and look for leaks themselves. New blocks are filled with junk,
 * so that no byte is right by luck. Locals stay on the real stack, where a garbage collector looks for
 * them. */
SANITIZER_HOOK(const char *__asan_default_options(void))
{
    return "allocator_may_return_null=1:detect_leaks=0:max_malloc_fill_size=100000000:"
           "detect_stack_use_after_return=0";
}

SANITIZER_HOOK(const char *__tsan_default_options(void))
{
    return "allocator_may_return_null=1:halt_on_error=1";
}

SANITIZER_HOOK(const char *__ubsan_default_options(void))
{
    return "halt_on_error=1";
}

SANITIZER_HOOK(void __asan_on_error(void))
{
    if (sl_current_job && sl_current_job->skips_sanitizer_report)
        _exit(EXIT_FAILURE);
}
#endif

double sl_monotonic_seconds(void)
{
    return (double)sl_clock_ns(CLOCK_MONOTONIC) * 1e-9;
}

static _Noreturn void end_child(sl_child_status status, const char *message)
{
    while (__atomic_test_and_set(&shared->status_claimed, __ATOMIC_RELAXED))
        pause(); /* another thread is ending the process */
    snprintf(shared->message, sizeof shared->message, "%s", message);
    shared->status = status;
    _exit(EXIT_SUCCESS);
}

void sl_fail_case(const char *format, ...)
{
    char message[sizeof shared->message];
    sl_hooks_set_counting(false);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    end_child(SL_CHILD_FAILED, message);
}

void sl_skip_case(const char *why)
{
    end_child(SL_CHILD_SKIPPED, why);
}

void sl_note_progress(void)
{
    __atomic_fetch_add(&shared->progress, 1, __ATOMIC_RELAXED);
}

void sl_set_failure_context(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(shared->context, sizeof shared->context, format, arguments);
    va_end(arguments);
}

/* Makes the child die with its parent, pipes its standard error, and discards its other output. */
static void isolate_child(pid_t parent, int errors)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent)
        _exit(EXIT_FAILURE);
    sl_kill_descendants_on_signal(false);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    dup2(errors, STDERR_FILENO);
    const int nowhere = open("/dev/null", O_RDWR);
    dup2(nowhere, STDIN_FILENO);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, SL_CHECK_REPORT_FD);
    mallopt(M_PERTURB, 0xdd); /* fills freed memory, so that stale bytes are not right by luck */
}

static _Noreturn void run_job(const sl_child_job *job)
{
    sl_current_job = job;
    sl_call_log = &shared->call_log;
    const char *const problem = sl_module_load_strategy(job->module);
    if (problem)
        end_child(SL_CHILD_FAILED, problem);
    if (job->threads == 0) {
        char slots[sizeof shared->message];
        sl_list_default_slots(slots, sizeof slots);
        end_child(SL_CHILD_PASSED, slots);
    }
    sl_set_failure_context("in start");
    if (SL_SLOTS->start && SL_SLOTS->start(job->threads) != SL_OK)
        sl_fail_case("the strategy reported a failure");
    sl_set_failure_context("%s", "");
    job->run();
    sl_set_failure_context("in stop");
    if (SL_SLOTS->stop)
        SL_SLOTS->stop();
    end_child(SL_CHILD_PASSED, "");
}

static char *find_sanitizer_report(char *text)
{
    static const char *const marks[] = {"ERROR: AddressSanitizer",
                                        "ThreadSanitizer: ", "runtime error: ", "Sanitizer CHECK failed",
                                        "Sanitizer: CHECK failed"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        char *const mark = strstr(text, marks[i]);
        if (mark) {
            char *const newline = memrchr(text, '\n', (size_t)(mark - text));
            return newline ? newline + 1 : text;
        }
    }
    return NULL;
}

static void discard_text_before(char *text, const char *kept)
{
    memmove(text, kept, strlen(kept) + 1);
}

/* Appends the child's next output to `text`. When `text` is full it keeps the start of a sanitizer's report,
 * or else the latest output. Returns false if there was nothing to read. */
static bool read_child_stderr(int errors, char *text)
{
    char piece[SL_DIAGNOSTICS_SIZE / 4];
    const ssize_t got = read(errors, piece, sizeof piece);
    if (got <= 0)
        return false;
    if (strlen(text) + (size_t)got >= SL_DIAGNOSTICS_SIZE) {
        const char *const report = find_sanitizer_report(text);
        discard_text_before(text, report ? report : text + SL_DIAGNOSTICS_SIZE / 2);
    }
    size_t len = strlen(text);
    for (ssize_t i = 0; i < got && len + 1 < SL_DIAGNOSTICS_SIZE; i++)
        text[len++] = (char)(piece[i] == '\n' || (piece[i] >= ' ' && piece[i] <= '~') ? piece[i] : '?');
    text[len] = '\0';
    return true;
}

/* Waits for the child, collecting its standard error. Returns false if it hung and had to be killed. */
static bool wait_for_child(pid_t child, int errors, double seconds_allowed, int *wait_status,
                           char *diagnostics)
{
    const double start = sl_monotonic_seconds();
    double last_change = start;
    uint64_t seen = 0;
    while (waitpid(child, wait_status, WNOHANG) == 0) {
        struct pollfd readable = {errors, POLLIN, 0};
        if (poll(&readable, 1, 20) > 0 && !read_child_stderr(errors, diagnostics))
            usleep(200); /* the pipe closes just before the child can be reaped */
        const double now = sl_monotonic_seconds();
        const uint64_t progress = __atomic_load_n(&shared->progress, __ATOMIC_RELAXED);
        if (progress != seen)
            last_change = now;
        seen = progress;
        if (now - last_change > seconds_allowed || now - start > TOTAL_TIME_FACTOR * seconds_allowed) {
            kill(child, SIGKILL);
            waitpid(child, wait_status, 0);
            return false;
        }
    }
    /* The reads are limited, in case the code under test has left behind a process that keeps writing. */
    for (int reads = 0; reads < 64 && read_child_stderr(errors, diagnostics); reads++)
        continue;
    return true;
}

static void keep_last_line(char *text)
{
    size_t len = strlen(text);
    while (len > 0 && text[len - 1] == '\n')
        text[--len] = '\0';
    const char *const newline = strrchr(text, '\n');
    discard_text_before(text, newline ? newline + 1 : text);
}

static void fill_result(sl_child_result *result, bool ended, int wait_status, double seconds_allowed)
{
    char *const cause = result->message;
    const size_t size = sizeof shared->message;
    const char *const report = find_sanitizer_report(result->diagnostics);
    result->status = SL_CHILD_DIED;
    if (report) {
        snprintf(cause, size, "a sanitizer found an error");
    } else if (!ended) {
        result->status = SL_CHILD_HUNG;
        snprintf(cause, size, "hung, or is far too slow (STRLAB_CHECK_SECONDS is %g)", seconds_allowed);
    } else if (WIFSIGNALED(wait_status)) {
        snprintf(cause, size, "crashed with signal %d (%s)", WTERMSIG(wait_status),
                 strsignal(WTERMSIG(wait_status)));
    } else if (WEXITSTATUS(wait_status) != EXIT_SUCCESS || shared->status == SL_CHILD_DIED) {
        snprintf(cause, size, "exited with status %d", WEXITSTATUS(wait_status));
    } else {
        result->status = shared->status;
        snprintf(cause, size, "%.*s", (int)size - 1, shared->message);
    }
    if (report)
        discard_text_before(result->diagnostics, report);
    else if (result->status == SL_CHILD_DIED)
        keep_last_line(result->diagnostics);
    else
        result->diagnostics[0] = '\0';
    if (shared->context[0] && result->status != SL_CHILD_PASSED && result->status != SL_CHILD_SKIPPED)
        snprintf(cause + strlen(cause), CONTEXT_SIZE, "\n%.*s", CONTEXT_SIZE - 2, shared->context);
    if (shared->call_log.count <= SL_MAX_CALLS)
        result->sequence = shared->call_log;
}

static bool fork_and_wait(const sl_child_job *job, const int errors[2], sl_child_result *result)
{
    const pid_t parent = getpid(), child = fork();
    if (child == 0) {
        isolate_child(parent, errors[1]);
        run_job(job);
    }
    close(errors[1]);
    if (child > 0) {
        int wait_status = 0;
        fcntl(errors[0], F_SETFL, O_NONBLOCK);
        const bool ended =
            wait_for_child(child, errors[0], job->seconds_allowed, &wait_status, result->diagnostics);
        sl_kill_descendants();
        fill_result(result, ended, wait_status, job->seconds_allowed);
    }
    close(errors[0]);
    return child > 0;
}

void sl_run_in_child(const sl_child_job *job, sl_child_result *result)
{
    int errors[2];
    memset(result, 0, sizeof *result);
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || pipe(errors) != 0 || !fork_and_wait(job, errors, result))
        snprintf(result->message, sizeof result->message, "cannot start a process: %s", strerror(errno));
    if (shared != MAP_FAILED)
        munmap(shared, sizeof *shared);
}
