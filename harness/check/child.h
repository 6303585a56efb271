/* Runs one test case of `strlab check` in a child process, so that the strategy (string implementation) under
 * test may crash, hang, exit or print without harming the checker. */
#ifndef SL_CHECK_CHILD_H
#define SL_CHECK_CHILD_H

#include "check/sequence.h"

enum { SL_CHECK_REPORT_FD = 3, SL_MESSAGE_SIZE = 1280, SL_DIAGNOSTICS_SIZE = 8192 };

typedef enum sl_child_status {
    SL_CHILD_DIED, /* killed by a signal or a sanitizer, or the plugin called exit */
    SL_CHILD_HUNG,
    SL_CHILD_FAILED, /* the case found a wrong result */
    SL_CHILD_SKIPPED,
    SL_CHILD_PASSED,
} sl_child_status;

typedef struct sl_child_result {
    sl_child_status status;
    char message[SL_MESSAGE_SIZE];
    char diagnostics[SL_DIAGNOSTICS_SIZE]; /* a sanitizer's report, or the last line of standard error */
    sl_sequence sequence;                  /* the calls made up to the failure, if a sequence was running */
} sl_child_result;

typedef struct sl_child_job {
    const char *module; /* the plugin's shared library, or NULL if it is linked into this program */
    uint64_t seed;
    double seconds_allowed; /* seconds without progress that count as a hang */
    /* The number of threads that the case uses. With 0, the child only loads the module, and its message
     * lists the optional functions that the strategy lacks. */
    unsigned threads;
    bool skips_sanitizer_report; /* the child exits at an error without the slow report */
    bool detects_races;          /* this program was built with ThreadSanitizer */
    void (*run)(void);
    void (*run_at_length)(size_t len); /* the case, if `run` is sl_run_case_at_each_length */
    const sl_sequence *sequence;       /* the sequence to repeat, while a failure is being shrunk */
} sl_child_job;

void sl_run_in_child(const sl_child_job *job, sl_child_result *result);

/* Returns the time of a monotonic clock, in seconds. */
double sl_monotonic_seconds(void);

/* The rest of this header is for the child. sl_fail_case and sl_skip_case end the child process. */
_Noreturn void sl_fail_case(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void sl_skip_case(const char *why);

/* Writes a list such as "slice, concat" of the optional functions that the strategy lacks. */
void sl_list_default_slots(char *text, size_t size);

/* Tells the parent that the child has not hung. */
void sl_note_progress(void);

extern const sl_child_job *sl_current_job;

/* The calls that the current sequence has made so far. They are in shared memory, to survive a crash. */
extern sl_sequence *sl_call_log;

/* Sets a phrase that is printed after any later failure or crash, such as "with 23 bytes". */
void sl_set_failure_context(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
