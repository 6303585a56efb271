/* strlab-checker [--races] SEED [MODULE.so]: the program behind `strlab check`, which tests a string
 * implementation. It reports on descriptor 3, since a plugin may print. Without a module it tests the plugin
 * that is linked into it. --races runs only the threaded cases, in a build with ThreadSanitizer. */
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check/cases.h"
#include "check/sequence_run.h"
#include "check/thread_pair.h"
#include "os/orphans.h"

enum { STATUS_PASSED, STATUS_FAILED, STATUS_UNUSABLE };
enum { DEFAULT_SECONDS = 4, SHOWN_LINES = 12, SHOWN_COLUMNS = 300 };

#define INDENT "            "

typedef struct check_case {
    const char *name;
    void (*run)(void);
    unsigned threads;
} check_case;

static const check_case cases[] = {
    {"making, copying and dropping", sl_case_plain_values, 1},
    {"a string as its own argument", sl_case_own_argument, 1},
    {"edits do not show in copies", sl_case_sharing, 1},
    {"shared spare capacity", sl_case_spare_capacity, 1},
    {"crossing the inline boundary", sl_case_inline_boundary, 1},
    {"allocations at the inline boundary", sl_case_inline_allocations, 1},
    {"bytes that look like tags", sl_case_tag_bytes, 1},
    {"moving a handle", sl_case_moving, 1},
    {"size overflow", sl_case_size_overflow, 1},
    {"one value by different routes", sl_case_stale_padding, 1},
    {"many copies of one string", sl_case_many_copies, 1},
    {"every length to 300", sl_case_short_lengths, 1},
    {"every offset to 300", sl_case_offsets, 1},
    {"lengths and offsets around powers of two, to 16 MiB", sl_case_long_lengths, 1},
    {"pairs that differ in one or two places", sl_case_near_pairs, 1},
    {"colliding hashes", sl_case_collisions, 1},
    {"long edit histories", sl_case_edit_runs, 1},
    {"exposed bytes and reserved room", sl_case_expose, 1},
    {"random sequences", sl_case_random_sequences, 1},
    {"leaks", sl_case_leaks, 1},
    {"failed allocations", sl_case_failed_allocations, 1},
    {"threads with separate strings", sl_case_separate_strings, 1 + SL_PAIR_SIZE},
    {"threads that read one string", sl_case_shared_reads, 1 + SL_PAIR_SIZE},
    {"threads that edit their copies", sl_case_threads, 1 + SL_PAIR_SIZE},
};

static void print_lines(FILE *out, const char *indent, const char *text)
{
    for (int lines = 0; *text && lines < SHOWN_LINES; lines++) {
        const size_t len = strcspn(text, "\n");
        if (len > 0)
            fprintf(out, "%s%.*s\n", indent, len < SHOWN_COLUMNS ? (int)len : SHOWN_COLUMNS, text);
        text += len + (text[len] == '\n');
    }
}

static void explain_failure(FILE *out, const sl_child_job *job, sl_child_result *result)
{
    if (result->sequence.count > 0) {
        const bool shrunk = sl_shrink_sequence(job, result);
        fputs(shrunk ? INDENT "shortest sequence found:\n"
                     : INDENT "last sequence, which did not fail again by itself:\n",
              out);
        sl_print_sequence(out, INDENT " ", &result->sequence);
    }
    print_lines(out, INDENT, result->message);
    print_lines(out, INDENT "| ", result->diagnostics);
}

static void print_case_line(FILE *out, const sl_child_job *job, const char *label, const char *name,
                            const char *why)
{
    fprintf(out, "  %-8s%s%s%s%s\n", label, name, job->detects_races ? ", under ThreadSanitizer" : "",
            why ? ": " : "", why ? why : "");
}

static sl_child_status run_case(FILE *out, sl_child_job job, const check_case *test)
{
    static sl_child_result result;
    job.run = test->run;
    job.threads = test->threads;
    sl_run_in_child(&job, &result);
    if (result.status == SL_CHILD_PASSED) {
        print_case_line(out, &job, "ok", test->name, NULL);
    } else if (result.status == SL_CHILD_SKIPPED) {
        print_case_line(out, &job, "skipped", test->name, result.message);
    } else {
        print_case_line(out, &job, "FAILED", test->name, NULL);
        explain_failure(out, &job, &result);
    }
    return result.status;
}

static bool is_chosen(const sl_child_job *job, const check_case *test)
{
    const char *const words = getenv("STRLAB_CHECK_ONLY");
    return (!job->detects_races || test->threads > 1) && (!words || strstr(test->name, words));
}

static bool any_is_chosen(void)
{
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (is_chosen(&(sl_child_job){0}, &cases[i]))
            return true;
    return false;
}

/* Runs the chosen cases. After a hang, or a failure of the first and simplest case, the rest are skipped:
 * they would only fail slowly for the same reason. */
static int run_cases(FILE *out, const sl_child_job *job)
{
    int exit_status = STATUS_PASSED;
    const char *skip_reason = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!is_chosen(job, &cases[i]))
            continue;
        if (skip_reason) {
            print_case_line(out, job, "skipped", cases[i].name, skip_reason);
            continue;
        }
        const sl_child_status status = run_case(out, *job, &cases[i]);
        if (status == SL_CHILD_PASSED || status == SL_CHILD_SKIPPED)
            continue;
        exit_status = STATUS_FAILED;
        if (status == SL_CHILD_HUNG)
            skip_reason = "an earlier case hung";
        else if (i == 0)
            skip_reason = "it builds on the first case";
    }
    return exit_status;
}

static bool module_is_usable(FILE *out, const sl_child_job *job)
{
    static sl_child_result result;
    sl_run_in_child(job, &result);
    if (result.status == SL_CHILD_PASSED)
        return true;
    fprintf(out, "%s%s\n", result.status == SL_CHILD_FAILED ? "" : "while loading: ", result.message);
    print_lines(out, "| ", result.diagnostics);
    return false;
}

/* Fills `job` from the command line and the environment. Returns NULL, or an error message. */
static const char *parse_arguments(int argc, char **argv, sl_child_job *job)
{
    job->detects_races = argc > 1 && strcmp(argv[1], "--races") == 0;
    argc -= job->detects_races;
    argv += job->detects_races;
    if (argc < 2 || argc > 3)
        return "usage: strlab-checker [--races] SEED [MODULE.so]";
    char *end = NULL;
    errno = 0;
    job->seed = strtoull(argv[1], &end, 10);
    if (argv[1][0] < '0' || argv[1][0] > '9' || *end || errno)
        return "the seed must be a whole number below 2^64";
    job->module = argv[2];
    const char *const seconds = getenv("STRLAB_CHECK_SECONDS");
    job->seconds_allowed = seconds ? strtod(seconds, &end) : DEFAULT_SECONDS;
    if (*end || !isfinite(job->seconds_allowed) || job->seconds_allowed <= 0)
        return "STRLAB_CHECK_SECONDS must be a positive number";
    return any_is_chosen() ? NULL : "STRLAB_CHECK_ONLY is part of no case's name";
}

int main(int argc, char **argv)
{
    FILE *const out = fdopen(SL_REPORT_FD, "w");
    if (!out) {
        fputs("strlab-checker writes its report to descriptor 3: run it with 3>&1\n", stderr);
        return STATUS_UNUSABLE;
    }
    setvbuf(out, NULL, _IOLBF, 0);
    signal(SIGCHLD, SIG_DFL); /* if SIGCHLD was inherited as ignored, no exit status could be read */
    sl_orphans_adopt();
    sl_orphans_kill_on_stop(true);
    sl_child_job job = {0};
    const char *const problem = parse_arguments(argc, argv, &job);
    if (problem) {
        fprintf(out, "%s\n", problem);
        return STATUS_UNUSABLE;
    }
    return module_is_usable(out, &job) ? run_cases(out, &job) : STATUS_UNUSABLE;
}
