/* strlab-checker [--races] SEED [MODULE.so] is the program behind `strlab check`. The checker tests the
 * strategy (string implementation) in MODULE.so, or else the strategy linked into the checker. The report
 * goes to file descriptor 3, since a strategy may print. --races runs only the threaded test cases, in a
 * build with ThreadSanitizer. */
#include <errno.h>
#include <math.h>
#include <signal.h>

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
    void (*run_at_length)(size_t len); /* set instead of `run` for a case that is repeated at many lengths */
    bool is_threaded;
} check_case;

static const check_case cases[] = {
    {"making, copying and dropping", .run_at_length = sl_case_plain_values},
    {"a string as its own argument", .run_at_length = sl_case_own_argument},
    {"edits do not show in copies", .run_at_length = sl_case_sharing},
    {"shared spare capacity", .run_at_length = sl_case_spare_capacity},
    {"crossing the inline boundary", .run = sl_case_inline_boundary},
    {"allocations at the inline boundary", .run = sl_case_inline_allocations},
    {"bytes that look like tags", .run = sl_case_tag_bytes},
    {"moving a handle", .run_at_length = sl_case_moving},
    {"size overflow", .run = sl_case_size_overflow},
    {"one value by different routes", .run_at_length = sl_case_stale_padding},
    {"many copies of one string", .run = sl_case_many_copies},
    {"every length to 300", .run = sl_case_short_lengths},
    {"every offset to 300", .run = sl_case_offsets},
    {"lengths and offsets around powers of two, to 16 MiB", .run = sl_case_long_lengths},
    {"pairs that differ in one or two places", .run = sl_case_near_pairs},
    {"colliding hashes", .run = sl_case_collisions},
    {"long edit histories", .run = sl_case_edit_runs},
    {"exposed bytes and reserved room", .run = sl_case_expose},
    {"random sequences", .run = sl_case_random_sequences},
    {"leaks", .run = sl_case_leaks},
    {"failed allocations", .run = sl_case_failed_allocations},
    {"threads with separate strings", .run = sl_case_separate_strings, .is_threaded = true},
    {"threads that read one string", .run = sl_case_shared_reads, .is_threaded = true},
    {"threads that edit their copies", .run = sl_case_threads, .is_threaded = true},
};

static void print_first_lines(FILE *out, const char *indent, const char *text)
{
    for (int lines = 0; *text && lines < SHOWN_LINES; lines++) {
        const size_t len = strcspn(text, "\n");
        if (len > 0)
            fprintf(out, "%s%.*s\n", indent, len < SHOWN_COLUMNS ? (int)len : SHOWN_COLUMNS, text);
        text += len + (text[len] == '\n');
    }
}

static void shrink_and_print_failure(FILE *out, const sl_child_job *job, sl_child_result *result)
{
    if (result->sequence.count > 0) {
        const bool shrunk = sl_shrink_sequence(job, result);
        fputs(shrunk ? INDENT "shortest sequence found:\n"
                     : INDENT "last sequence, which did not fail again by itself:\n",
              out);
        sl_print_sequence(out, INDENT " ", &result->sequence);
    }
    print_first_lines(out, INDENT, result->message);
    print_first_lines(out, INDENT "| ", result->diagnostics);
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
    job.run = test->run ? test->run : sl_run_case_at_each_length;
    job.run_at_length = test->run_at_length;
    job.threads = test->is_threaded ? 1 + SL_PAIR_SIZE : 1;
    sl_run_in_child(&job, &result);
    if (result.status == SL_CHILD_PASSED) {
        print_case_line(out, &job, "ok", test->name, NULL);
    } else if (result.status == SL_CHILD_SKIPPED) {
        print_case_line(out, &job, "skipped", test->name, result.message);
    } else {
        print_case_line(out, &job, "FAILED", test->name, NULL);
        shrink_and_print_failure(out, &job, &result);
    }
    return result.status;
}

static bool is_case_chosen(const sl_child_job *job, const check_case *test)
{
    const char *const words = getenv("STRLAB_CHECK_ONLY");
    return (!job->detects_races || test->is_threaded) && (!words || strstr(test->name, words));
}

/* Runs the chosen cases. After a hang, or a failure of the first and simplest case, the rest are skipped:
 * they would only fail slowly for the same reason. */
static int run_cases(FILE *out, const sl_child_job *job)
{
    int exit_status = STATUS_PASSED;
    const char *skip_reason = NULL;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (!is_case_chosen(job, &cases[i]))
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

/* Checks that the module loads, runs the cases, and then names the optional slots that the strategy lacks. */
static int check_strategy(FILE *out, const sl_child_job *job)
{
    static sl_child_result loading;
    sl_run_in_child(job, &loading);
    if (loading.status != SL_CHILD_PASSED) {
        fprintf(out, "%s%s\n", loading.status == SL_CHILD_FAILED ? "" : "while loading: ", loading.message);
        print_first_lines(out, "| ", loading.diagnostics);
        return STATUS_UNUSABLE;
    }
    const int status = run_cases(out, job);
    if (loading.message[0] && !job->detects_races)
        print_case_line(out, job, "note", "these slots fall back to defaults", loading.message);
    return status;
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
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (is_case_chosen(&(sl_child_job){0}, &cases[i]))
            return NULL;
    return "STRLAB_CHECK_ONLY is part of no case's name";
}

int main(int argc, char **argv)
{
    FILE *const out = fdopen(SL_CHECK_REPORT_FD, "w");
    if (!out) {
        fputs("strlab-checker writes its report to descriptor 3: run it with 3>&1\n", stderr);
        return STATUS_UNUSABLE;
    }
    setvbuf(out, NULL, _IOLBF, 0);
    signal(SIGCHLD, SIG_DFL); /* if SIGCHLD was inherited as ignored, no exit status could be read */
    sl_orphans_adopt();
    sl_kill_descendants_on_signal(true);
    sl_child_job job = {0};
    const char *const problem = parse_arguments(argc, argv, &job);
    if (problem) {
        fprintf(out, "%s\n", problem);
        return STATUS_UNUSABLE;
    }
    return check_strategy(out, &job);
}
