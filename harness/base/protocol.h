/* The messages between strlab and a worker: the child process that runs one strategy (string implementation)
 * on one workload. Both come from one build. Messages are fixed-size packets on their own socket, so a
 * plugin's output cannot be mistaken for one. A pass is one call of the workload's timed loop. */
#ifndef SL_BASE_PROTOCOL_H
#define SL_BASE_PROTOCOL_H

#include <strlab/workload/table.h>

#include "base/sample.h"

enum { SL_CONTROL_FD = 3, SL_INPUT_FD = 4, SL_EXIT_NO_MEMORY = 71, SL_PATH_SIZE = 4096, SL_NAME_SIZE = 72 };

/* A worker fixes glibc's malloc thresholds at these values. Otherwise glibc adapts them to the sizes of the
 * first large blocks that are freed, and times would depend on what ran before. A worker that watches
 * resident memory leaves them alone, since they decide when glibc gives memory back. */
enum { SL_TRIM_THRESHOLD = 1 << 30, SL_MMAP_THRESHOLD = 32 << 20 };

/* A worker that is started with a question sends the replies listed here, and exits. */
typedef enum sl_question {
    SL_NO_QUESTION,     /* it prepares to run the workload, sends SL_REPLY_READY, and awaits requests */
    SL_ASK_ALLOCATOR,   /* SL_REPLY_READY, if malloc really comes from the chosen allocator */
    SL_ASK_STRATEGY,    /* three SL_REPLY_TEXTs for each compile-time option; then SL_REPLY_STRATEGY */
    SL_ASK_SHARING,     /* SL_REPLY_READY, if a copy of a string does not share the original's bytes */
    SL_ASK_WORKLOADS,   /* SL_REPLY_WORKLOAD and its texts for each workload; then SL_REPLY_FINISHED */
    SL_ASK_CONSTRAINTS, /* SL_REPLY_THREADS, or SL_REPLY_REFUSED if the workload rejects the parameters */
} sl_question;

/* What a worker does with the workload. */
typedef enum sl_task {
    SL_TIME_PASSES,    /* strlab-worker times bursts of whole passes */
    SL_TIME_CALLS,     /* strlab-call-timer times each call to the strategy */
    SL_COUNT_WORK,     /* strlab-counter counts allocations, live bytes and copies */
    SL_WATCH_RESIDENT, /* strlab-counter counts nothing, and reports how much memory is resident */
} sl_task;

/* The first message to a worker. */
typedef struct sl_setup {
    uint64_t question;
    char module[SL_PATH_SIZE]; /* the strategy's shared library; empty for strlab's reference string */
    char workload_module[SL_PATH_SIZE]; /* with dispatch=inline, this is the same file as `module` */
    char workload[SL_NAME_SIZE];
    char allocator[SL_NAME_SIZE];
    char allocator_library[SL_NAME_SIZE]; /* the library to preload; empty for glibc's malloc */
    sl_value values[SL_MAX_PARAMS];
    uint64_t seed;
    uint64_t input_size;
    uint64_t memory_limit;
    uint64_t placement_seed; /* seeds random gaps between heap blocks; 0 (none) when memory is measured */
    uint64_t checksum;       /* what each pass must return */
    uint64_t ignores_checksum;
    uint64_t task;
    uint64_t single_threaded_process;
    uint64_t threads;
    uint16_t cpus[SL_MAX_THREADS];
} sl_setup;

/* The requests for bursts come first, and end with SL_REQUEST_FINISH_CYCLE. */
typedef enum sl_request_kind {
    SL_REQUEST_BURST,        /* time `passes` passes */
    SL_REQUEST_WARMED_BURST, /* the same, after one untimed pass that refills the caches */
    SL_REQUEST_FINISH_CYCLE, /* time passes until one triggers a garbage collection, `passes` at most */
    SL_REQUEST_COUNT,        /* strlab-counter: count the work of a pass, or watch resident memory */
    SL_REQUEST_FINISH,       /* send the workload's extra results, then SL_REPLY_FINISHED */
    SL_REQUEST_TIME_CALLS,   /* time each call of at least `passes` passes, for at least `ns` */
} sl_request_kind;

typedef struct sl_request {
    uint64_t kind;
    uint64_t passes;
    uint64_t ns;
} sl_request;

typedef enum sl_reply_kind {
    SL_REPLY_STRATEGY,
    SL_REPLY_WORKLOAD,
    SL_REPLY_TEXT,
    SL_REPLY_THREADS,
    SL_REPLY_READY,
    SL_REPLY_BURST,
    SL_REPLY_COUNTS,
    SL_REPLY_METRIC,
    SL_REPLY_POINT,
    SL_REPLY_DEFAULT_SLOT, /* the message names an optional function that the pass called and the strategy
                              lacks */
    SL_REPLY_BUCKET,
    SL_REPLY_CALLS_TIMED,
    SL_REPLY_FINISHED,
    SL_REPLY_WRONG,
    SL_REPLY_NO_MEMORY,
    SL_REPLY_REFUSED,
} sl_reply_kind;

/* Totals of one pass over all its threads. */
typedef struct sl_counts {
    uint64_t checksum;
    uint64_t audit; /* a hash of every byte read */
    uint64_t allocations;
    uint64_t allocated_bytes;
    uint64_t requested_bytes;
    uint64_t knows_work; /* the strategy reports `copied_bytes` and `atomics` */
    uint64_t copied_bytes;
    uint64_t atomics;
    uint64_t peak_bytes;
    uint64_t retained_bytes;
    uint64_t knows_live; /* false if garbage or a pool's free space cannot be told from live bytes */
    uint64_t peak_live_bytes;
    uint64_t minimum_heap;   /* as in the strategy's table */
    uint64_t hides_blocks;   /* the strategy bypasses malloc, so only its peak and retained bytes are known */
    uint64_t collects;       /* repeating the pass leads to garbage collections */
    uint64_t reports_memory; /* the workload called sl_report_memory */
} sl_counts;

/* What a strategy says about itself. */
typedef struct sl_description {
    uint64_t handle_size;
    uint64_t flags;
    uint64_t stands_in;          /* it has all the functions that are needed to replace std::string */
    uint64_t libraries_hash;     /* a hash of the code of the shared libraries that it loads */
    char compiler[SL_NAME_SIZE]; /* empty if the module does not say */
    char name[SL_NAME_SIZE];
    char language[SL_NAME_SIZE];
    char library[SL_NAME_SIZE];
    char summary[216];
    char layout[160];
} sl_description;

/* How the names of the two series from sl_report_memory start. The name of their x axis follows. */
#define SL_LIVE_SERIES "live bytes by "
#define SL_RESIDENT_SERIES "resident bytes by "

typedef struct sl_point {
    double x, y; /* SL_REPLY_METRIC uses only y */
    char name[SL_NAME_SIZE];
} sl_point;

/* How many calls fell into one bucket of the histogram that base/latency.h describes. */
typedef struct sl_bucket_count {
    uint64_t index, calls;
} sl_bucket_count;

/* The end of the answer to SL_REQUEST_TIME_CALLS, which follows an SL_REPLY_BUCKET for each bucket in use. */
typedef struct sl_timed_calls {
    uint64_t elapsed_ns;
    uint64_t max_ns;
} sl_timed_calls;

typedef struct sl_reply {
    uint64_t kind;
    union {
        sl_description strategy;
        sl_workload workload; /* its pointers belong to the worker: only test them for NULL */
        uint64_t threads;
        uint64_t operations; /* in one thread's pass */
        sl_burst burst;
        sl_counts counts;
        sl_point point;
        sl_bucket_count bucket;
        sl_timed_calls calls;
        uint64_t rss_growth;
        char message[sizeof(sl_workload)];
    };
} sl_reply;

enum { SL_WORKLOAD_TEXTS = 3 + 4 * SL_MAX_PARAMS + 2 * SL_MAX_PRESETS + 2 * SL_MAX_MEANINGS };

/* Lists the addresses of a workload's string members. Pointers cannot cross the socket, so after an
 * SL_REPLY_WORKLOAD the worker sends each string that is not NULL as an SL_REPLY_TEXT, in this order. */
static inline void sl_list_workload_strings(sl_workload *workload, const char **texts[SL_WORKLOAD_TEXTS])
{
    *texts++ = &workload->name;
    *texts++ = &workload->operation;
    for (sl_param *param = workload->params; param < workload->params + SL_MAX_PARAMS; param++) {
        *texts++ = &param->name;
        *texts++ = &param->unit;
        *texts++ = &param->defaults;
        *texts++ = &param->choices;
    }
    for (sl_preset *preset = workload->presets; preset < workload->presets + SL_MAX_PRESETS; preset++) {
        *texts++ = &preset->name;
        *texts++ = &preset->settings;
    }
    *texts++ = &workload->activity;
    for (sl_meaning *meaning = workload->meanings; meaning < workload->meanings + SL_MAX_MEANINGS;
         meaning++) {
        *texts++ = &meaning->key;
        *texts++ = &meaning->words;
    }
}

#endif
