/* The messages between the harness and a worker: fixed-size packets on a socket of their own, so that
 * nothing a plugin prints can be taken for one. Both ends come from one build. */
#ifndef SL_BASE_PROTOCOL_H
#define SL_BASE_PROTOCOL_H

#include <strlab/workload/table.h>

enum { SL_CONTROL_FD = 3, SL_INPUT_FD = 4, SL_EXIT_NO_MEMORY = 71, SL_PATH_SIZE = 4096, SL_NAME_SIZE = 72 };

/* glibc's malloc thresholds are set to these. Left alone, it adapts them to whatever was freed first. */
enum { SL_TRIM_THRESHOLD = 1 << 30, SL_MMAP_THRESHOLD = 32 << 20 };

/* A worker that is asked one of these answers and exits. */
typedef enum sl_question {
    SL_NO_QUESTION,     /* it prepares a cell, and answers SL_REPLY_READY */
    SL_ASK_ALLOCATOR,   /* SL_REPLY_READY, if the allocator serves malloc */
    SL_ASK_STRATEGY,    /* three SL_REPLY_TEXTs for each knob; then SL_REPLY_STRATEGY */
    SL_ASK_SHARING,     /* SL_REPLY_READY, if a copy of a string has bytes of its own */
    SL_ASK_WORKLOADS,   /* for each, SL_REPLY_WORKLOAD and its texts; then SL_REPLY_FINISHED */
    SL_ASK_CONSTRAINTS, /* SL_REPLY_THREADS, or SL_REPLY_REFUSED if the values make no sense together */
} sl_question;

/* The first message to a worker. */
typedef struct sl_setup {
    uint64_t question;
    char module[SL_PATH_SIZE];          /* the strategy's; empty for the reference model */
    char workload_module[SL_PATH_SIZE]; /* the same file for inline dispatch */
    char workload[SL_NAME_SIZE];
    char allocator[SL_NAME_SIZE];
    char allocator_library[SL_NAME_SIZE]; /* to preload; empty for the system's */
    sl_value values[SL_MAX_PARAMS];
    uint64_t seed;
    uint64_t input_size;
    uint64_t memory_limit;
    uint64_t placement_seed; /* moves the blocks of a round; 0 wherever memory is measured */
    uint64_t checksum;
    uint64_t ignores_checksum;
    uint64_t counts; /* it is for the counting worker */
    uint64_t single_threaded_process;
    uint64_t threads;
    uint16_t cpus[SL_MAX_THREADS];
} sl_setup;

typedef enum sl_request_kind {
    SL_REQUEST_BURST,
    SL_REQUEST_WARMED_BURST, /* after one untimed pass, which refills the caches */
    SL_REQUEST_FINISH_CYCLE, /* until a pass has collected, and at most `passes` */
    SL_REQUEST_COUNT,        /* the untimed pass; for the counting worker only */
    SL_REQUEST_FINISH,       /* answered by any metrics, then SL_REPLY_FINISHED */
} sl_request_kind;

typedef struct sl_request {
    uint64_t kind;
    uint64_t passes;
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
    SL_REPLY_FINISHED,
    SL_REPLY_WRONG,
    SL_REPLY_NO_MEMORY,
    SL_REPLY_REFUSED,
} sl_reply_kind;

typedef struct sl_burst {
    uint64_t passes;
    uint64_t ns;
    uint64_t cpu_ns;
    uint64_t spent_ns;     /* the first thread's CPU time, with the untimed work between passes */
    uint64_t preempted_ns; /* while another process had the CPU; not part of `ns` */
    uint64_t faults;
    uint64_t collections;
    uint64_t instructions; /* both 0 where the counters are not allowed */
    uint64_t cycles;
} sl_burst;

/* Totals of one pass over all its threads. */
typedef struct sl_counts {
    uint64_t checksum;
    uint64_t audit; /* a hash of every byte read */
    uint64_t allocations;
    uint64_t allocated_bytes;
    uint64_t requested_bytes;
    uint64_t knows_work;
    uint64_t copied_bytes;
    uint64_t atomics;
    uint64_t peak_bytes;
    uint64_t retained_bytes;
    uint64_t hides_blocks; /* the strategy maps its own pages, so only the totals are known */
    uint64_t collects;     /* repeating the pass leads to collections */
} sl_counts;

typedef struct sl_description {
    uint64_t handle_size;
    uint64_t flags;
    uint64_t stands_in;          /* it fills the slots that std::string's interface needs */
    uint64_t libraries_hash;     /* of the code of the shared libraries that it brought in */
    char compiler[SL_NAME_SIZE]; /* empty if the module does not say */
    char name[SL_NAME_SIZE];
    char language[SL_NAME_SIZE];
    char library[SL_NAME_SIZE];
    char summary[216];
} sl_description;

typedef struct sl_point {
    double x, y; /* a metric has only y */
    char name[SL_NAME_SIZE];
} sl_point;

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
        uint64_t rss_growth;
        char message[sizeof(sl_workload)];
    };
} sl_reply;

enum { SL_WORKLOAD_TEXTS = 2 + 4 * SL_MAX_PARAMS + 2 * SL_MAX_PRESETS };

/* The members of a workload that point to text. Each that is set follows its SL_REPLY_WORKLOAD, in this
 * order. */
static inline void sl_workload_texts(sl_workload *workload, const char **texts[SL_WORKLOAD_TEXTS])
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
}

#endif
