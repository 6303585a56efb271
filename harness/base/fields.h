/* Lists the numeric results (fields) of a cell, which is one string implementation on one benchmark. Reports
 * and exports are written from `sl_fields`, and docs/exports.md describes each field. An op is the
 * benchmark's unit of work, and a round is one of the repeated timings of a cell. */
#ifndef SL_BASE_FIELDS_H
#define SL_BASE_FIELDS_H

#include "base/sample.h"

typedef enum sl_field {
    SL_NS_PER_OP,
    SL_NS_LOW,
    SL_NS_HIGH,
    SL_CPU_NS_PER_OP,
    SL_RATIO,
    SL_RATIO_LOW,
    SL_RATIO_HIGH,
    SL_ALLOCS_PER_OP,
    SL_BYTES_PER_OP,
    SL_REQUESTED_BYTES_PER_OP,
    SL_COPIED_BYTES_PER_OP,
    SL_ATOMICS_PER_OP,
    SL_HANDLE_BYTES,
    SL_PEAK_HEAP_BYTES,
    SL_RETAINED_BYTES,
    SL_RSS_GROWTH_BYTES,
    SL_INSTRUCTIONS_PER_OP,
    SL_CYCLES_PER_OP,
    SL_ROUNDS,
    SL_OPERATIONS_PER_PASS,
    SL_OPERATIONS_PER_ROUND,
    SL_PAGE_FAULTS,
    SL_COLLECTIONS,
    SL_PREEMPTED_SHARE,
    SL_MEAN_OVER_MEDIAN,
    SL_PAIRED_NS_PER_OP,
    SL_SPREAD_SECONDS,
    SL_PAIRED_NS_LOW,
    SL_PAIRED_NS_HIGH,
    SL_PEAK_LIVE_BYTES,
    SL_COMPARED_PEAK_BYTES,
    SL_CALL_P50_NS,
    SL_CALL_P99_NS,
    SL_CALL_P999_NS,
    SL_CALL_MAX_NS,
    SL_CALLS_TIMED,
    SL_EMPTY_CALL_P50_NS,
    SL_EMPTY_CALL_P99_NS,
    SL_EMPTY_CALL_P999_NS,
    SL_EMPTY_CALL_MAX_NS,
    SL_FIELD_COUNT
} sl_field;

/* The kind of number decides how it is rounded for display. */
typedef enum sl_quantity {
    SL_QUANTITY_NS,
    SL_QUANTITY_RATIO,
    SL_QUANTITY_RATE,
    SL_QUANTITY_WHOLE
} sl_quantity;

/* How a field is computed from the cell's samples. A sample is one round's row of raw numbers. */
typedef enum sl_field_source {
    SL_NOT_FROM_SAMPLES,  /* code in measure/ or analysis/estimates.c sets the field */
    SL_COLUMN_TOTAL,      /* the sum over all rounds */
    SL_MEDIAN_PER_OP,     /* the median over the rounds of the column divided by the operations */
    SL_MEDIAN_IF_COUNTED, /* as SL_MEDIAN_PER_OP, but 0 means that the machine could not count it */
} sl_field_source;

typedef struct sl_field_info {
    const char *name;    /* the key in every export, which users rely on */
    const char *heading; /* the heading of its column in a printed table, or NULL to use the name */
    sl_quantity quantity;
    sl_field_source source;
    sl_sample_column column;
} sl_field_info;

static const sl_field_info sl_fields[SL_FIELD_COUNT] = {
    [SL_NS_PER_OP] = {"ns_per_op", "ns/op", .quantity = SL_QUANTITY_NS},
    [SL_NS_LOW] = {"ns_per_op_low", NULL, .quantity = SL_QUANTITY_NS},
    [SL_NS_HIGH] = {"ns_per_op_high", NULL, .quantity = SL_QUANTITY_NS},
    [SL_CPU_NS_PER_OP] = {"cpu_ns_per_op", NULL, SL_QUANTITY_NS, SL_MEDIAN_PER_OP, SL_SAMPLE_CPU_NS},
    [SL_RATIO] = {"ratio", "ratio", .quantity = SL_QUANTITY_RATIO},
    [SL_RATIO_LOW] = {"ratio_low", "low", .quantity = SL_QUANTITY_RATIO},
    [SL_RATIO_HIGH] = {"ratio_high", "high", .quantity = SL_QUANTITY_RATIO},
    [SL_ALLOCS_PER_OP] = {"allocs_per_op", "allocs/op", .quantity = SL_QUANTITY_RATE},
    [SL_BYTES_PER_OP] = {"bytes_per_op", "B/op", .quantity = SL_QUANTITY_RATE},
    [SL_REQUESTED_BYTES_PER_OP] = {"requested_bytes_per_op", NULL, .quantity = SL_QUANTITY_RATE},
    [SL_COPIED_BYTES_PER_OP] = {"copied_bytes_per_op", "copied/op", .quantity = SL_QUANTITY_RATE},
    [SL_ATOMICS_PER_OP] = {"atomics_per_op", "atomics/op", .quantity = SL_QUANTITY_RATE},
    [SL_HANDLE_BYTES] = {"handle_bytes", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_PEAK_HEAP_BYTES] = {"peak_heap_bytes", "peak B", .quantity = SL_QUANTITY_WHOLE},
    [SL_RETAINED_BYTES] = {"retained_bytes", "retained B", .quantity = SL_QUANTITY_WHOLE},
    [SL_RSS_GROWTH_BYTES] = {"rss_growth_bytes", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_INSTRUCTIONS_PER_OP] = {"instructions_per_op", NULL, SL_QUANTITY_RATE, SL_MEDIAN_IF_COUNTED,
                                SL_SAMPLE_INSTRUCTIONS},
    [SL_CYCLES_PER_OP] = {"cycles_per_op", NULL, SL_QUANTITY_RATE, SL_MEDIAN_IF_COUNTED, SL_SAMPLE_CYCLES},
    [SL_ROUNDS] = {"rounds", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_OPERATIONS_PER_PASS] = {"operations_per_pass", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_OPERATIONS_PER_ROUND] = {"operations_per_round", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_PAGE_FAULTS] = {"page_faults", NULL, SL_QUANTITY_WHOLE, SL_COLUMN_TOTAL, SL_SAMPLE_FAULTS},
    [SL_COLLECTIONS] = {"collections", NULL, SL_QUANTITY_WHOLE, SL_COLUMN_TOTAL, SL_SAMPLE_COLLECTIONS},
    /* The share of the timed period in which another process had the CPU. The times exclude that share. */
    [SL_PREEMPTED_SHARE] = {"preempted_share", NULL, .quantity = SL_QUANTITY_RATIO},
    /* The mean of the rounds' times over their median. It is far from 1 if a few rounds were much slower. */
    [SL_MEAN_OVER_MEDIAN] = {"mean_over_median", NULL, .quantity = SL_QUANTITY_RATIO},
    /* The time of the baseline (the implementation that ratios divide by) multiplied by this cell's ratio, so
       that times shown side by side agree with their ratios. Without a ratio, it is ns_per_op. */
    [SL_PAIRED_NS_PER_OP] = {"paired_ns_per_op", "paired ns/op", .quantity = SL_QUANTITY_NS},
    /* The time from the cell's first round to its last. */
    [SL_SPREAD_SECONDS] = {"spread_seconds", NULL, .quantity = SL_QUANTITY_RATE},
    /* The interval of ns_per_op, scaled to the paired time. */
    [SL_PAIRED_NS_LOW] = {"paired_ns_per_op_low", NULL, .quantity = SL_QUANTITY_NS},
    [SL_PAIRED_NS_HIGH] = {"paired_ns_per_op_high", NULL, .quantity = SL_QUANTITY_NS},
    /* The peak heap without garbage that awaits a collection. */
    [SL_PEAK_LIVE_BYTES] = {"peak_live_bytes", "live B", .quantity = SL_QUANTITY_WHOLE},
    /* The peak on which strategies are compared: the live one if a collector's minimum heap decides the
       other. */
    [SL_COMPARED_PEAK_BYTES] = {"compared_peak_bytes", NULL, .quantity = SL_QUANTITY_WHOLE},
    /* With --latency, the time of one call of one of the strategy's functions, over all rounds. */
    [SL_CALL_P50_NS] = {"call_p50_ns", "p50 ns", .quantity = SL_QUANTITY_WHOLE},
    [SL_CALL_P99_NS] = {"call_p99_ns", "p99 ns", .quantity = SL_QUANTITY_WHOLE},
    [SL_CALL_P999_NS] = {"call_p999_ns", "p99.9 ns", .quantity = SL_QUANTITY_WHOLE},
    [SL_CALL_MAX_NS] = {"call_max_ns", "max ns", .quantity = SL_QUANTITY_WHOLE},
    [SL_CALLS_TIMED] = {"calls_timed", NULL, .quantity = SL_QUANTITY_WHOLE},
    /* The same for calls that do nothing, which show the timer's cost and the machine's own pauses. */
    [SL_EMPTY_CALL_P50_NS] = {"empty_call_p50_ns", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_EMPTY_CALL_P99_NS] = {"empty_call_p99_ns", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_EMPTY_CALL_P999_NS] = {"empty_call_p999_ns", NULL, .quantity = SL_QUANTITY_WHOLE},
    [SL_EMPTY_CALL_MAX_NS] = {"empty_call_max_ns", NULL, .quantity = SL_QUANTITY_WHOLE},
};

#endif
