/* How a workload describes itself. The table only grows, at its end. */
#ifndef STRLAB_WORKLOAD_TABLE_H
#define STRLAB_WORKLOAD_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <strlab/strategy.h>

#define SL_WORKLOAD_VERSION 1

enum { SL_MAX_PARAMS = 6, SL_MAX_PRESETS = 4, SL_MAX_MEANINGS = 8, SL_MAX_THREADS = 256 };

#define SL_STRING_LIMIT ((uint64_t)1 << 30)
#define SL_COUNT_LIMIT ((uint64_t)100000000)

typedef enum sl_param_kind { SL_PARAM_LENGTH, SL_PARAM_NUMBER, SL_PARAM_CHOICE } sl_param_kind;
typedef enum sl_input_kind { SL_INPUT_NONE, SL_INPUT_TEXT, SL_INPUT_TRACE } sl_input_kind;

typedef struct sl_param {
    const char *name;
    sl_param_kind kind;
    const char *unit;
    const char *defaults; /* comma-separated, as on the command line */
    const char *choices;
    uint64_t min, max;
} sl_param;

// clang-format off
#define SL_LENGTH_PARAM(name, defaults) {name, SL_PARAM_LENGTH, "bytes", defaults, NULL, 0, SL_STRING_LIMIT}
#define SL_NUMBER_PARAM(name, unit, defaults, min, max) {name, SL_PARAM_NUMBER, unit, defaults, NULL, min, max}
#define SL_CHOICE_PARAM(name, defaults, choices) {name, SL_PARAM_CHOICE, "", defaults, choices, 0, 0}
// clang-format on

/* Its value is 0 for false and 1 for true. */
#define SL_ESCAPES_PARAM(defaults) SL_CHOICE_PARAM("escapes", defaults, "false,true")

/* How much of a string a workload takes when it reads one. */
typedef enum sl_reading { SL_READ_ENDS, SL_READ_ALL } sl_reading;
#define SL_READ_PARAM SL_CHOICE_PARAM("read", "ends", "ends,all")

/* Both sides of the inline limits 15 and 23 and of Go's 32, two lengths off allocator edges, and a mix. */
#define SL_USUAL_LENGTHS "8,15,16,23,24,32,33,1000,50000,0..64"

/* A length's range. A number, or the index of a choice, is in both members. */
typedef struct sl_value {
    uint64_t low, high;
} sl_value;

/* A name for values that belong together, as "key=value,key=value". */
typedef struct sl_preset {
    const char *name;
    const char *settings;
} sl_preset;

/* How reports explain a parameter. The key is "name=value" for one value, as in {"op=load", "loading the
 * rows"}, or the name alone, and the value then replaces {} in the words: {"keep", "{} bytes are kept"}. */
typedef struct sl_meaning {
    const char *key, *words;
} sl_meaning;

typedef struct sl_job {
    sl_value values[SL_MAX_PARAMS]; /* in the order of the workload's parameters */
    uint64_t seed;
    const void *input; /* an sl_text or an sl_trace, by the workload's kind of input */
} sl_job;

typedef struct sl_workload {
    uint32_t version; /* set by SL_WORKLOAD */
    const char *name;
    const char *operation; /* what one operation is */
    sl_param params[SL_MAX_PARAMS] SL_OPTIONAL;
    sl_preset presets[SL_MAX_PRESETS] SL_OPTIONAL;
    sl_input_kind input SL_OPTIONAL;
    bool interprets SL_OPTIONAL;         /* its own cost is measured too, with a strategy that does nothing */
    bool threads_work_alone SL_OPTIONAL; /* each does whole operations, so counts are divided among them */

    /* Optional: why these values make no sense together, or NULL. */
    const char *(*refuse)(const sl_value *values)SL_OPTIONAL;
    /* Optional: how many threads run `pass` at once. */
    unsigned (*threads)(const sl_value *values) SL_OPTIONAL;
    /* Runs once in a process, untimed. Returns the operations in one thread's pass. */
    uint64_t (*prepare)(const sl_job *job) SL_OPTIONAL;
    /* The timed work. Every pass returns the same checksum. */
    uint64_t (*pass)(unsigned thread) SL_OPTIONAL;
    /* Optional and untimed: undoes a pass. */
    void (*restore)(void) SL_OPTIONAL;
    /* Optional and untimed: calls sl_report_metric or sl_report_point after the last pass. */
    void (*report)(void) SL_OPTIONAL;

    /* What is allocated or copied depends on which thread wins a race, so the counts differ from run to run.
     * That is assumed of the peak heap wherever there are several threads. */
    bool counts_race SL_OPTIONAL;

    /* Optional words for reports. The activity completes "Use sso for ...", as "counting words" does. */
    const char *activity SL_OPTIONAL;
    sl_meaning meanings[SL_MAX_MEANINGS] SL_OPTIONAL;
} sl_workload;

/* Ends a workload's file. Its arguments name the members of sl_workload, in the order above. */
#define SL_WORKLOAD(...) \
    static const sl_workload sl_this_workload = {.version = SL_WORKLOAD_VERSION, __VA_ARGS__}

#endif
