#include "base/fields.h"

#include <stddef.h>

const sl_field_info sl_fields[SL_FIELD_COUNT] = {
    [SL_NS_PER_OP] = {"ns_per_op", "ns/op", SL_QUANTITY_NS},
    [SL_NS_LOW] = {"ns_per_op_low", NULL, SL_QUANTITY_NS},
    [SL_NS_HIGH] = {"ns_per_op_high", NULL, SL_QUANTITY_NS},
    [SL_CPU_NS_PER_OP] = {"cpu_ns_per_op", NULL, SL_QUANTITY_NS},
    [SL_RATIO] = {"ratio", "ratio", SL_QUANTITY_RATIO},
    [SL_RATIO_LOW] = {"ratio_low", "low", SL_QUANTITY_RATIO},
    [SL_RATIO_HIGH] = {"ratio_high", "high", SL_QUANTITY_RATIO},
    [SL_ALLOCS_PER_OP] = {"allocs_per_op", "allocs/op", SL_QUANTITY_RATE},
    [SL_BYTES_PER_OP] = {"bytes_per_op", "B/op", SL_QUANTITY_RATE},
    [SL_REQUESTED_BYTES_PER_OP] = {"requested_bytes_per_op", NULL, SL_QUANTITY_RATE},
    [SL_COPIED_BYTES_PER_OP] = {"copied_bytes_per_op", "copied/op", SL_QUANTITY_RATE},
    [SL_ATOMICS_PER_OP] = {"atomics_per_op", "atomics/op", SL_QUANTITY_RATE},
    [SL_HANDLE_BYTES] = {"handle_bytes", NULL, SL_QUANTITY_WHOLE},
    [SL_PEAK_HEAP_BYTES] = {"peak_heap_bytes", "peak B", SL_QUANTITY_WHOLE},
    [SL_RETAINED_BYTES] = {"retained_bytes", "retained B", SL_QUANTITY_WHOLE},
    [SL_RSS_GROWTH_BYTES] = {"rss_growth_bytes", NULL, SL_QUANTITY_WHOLE},
    [SL_INSTRUCTIONS_PER_OP] = {"instructions_per_op", NULL, SL_QUANTITY_RATE},
    [SL_CYCLES_PER_OP] = {"cycles_per_op", NULL, SL_QUANTITY_RATE},
    [SL_ROUNDS] = {"rounds", NULL, SL_QUANTITY_WHOLE},
    [SL_OPERATIONS_PER_PASS] = {"operations_per_pass", NULL, SL_QUANTITY_WHOLE},
    /* A round may miss a cost that comes less often than once in this many operations. */
    [SL_OPERATIONS_PER_ROUND] = {"operations_per_round", NULL, SL_QUANTITY_WHOLE},
    /* Both are totals over the timed bursts of all rounds. */
    [SL_PAGE_FAULTS] = {"page_faults", NULL, SL_QUANTITY_WHOLE},
    [SL_COLLECTIONS] = {"collections", NULL, SL_QUANTITY_WHOLE},
    /* The share of the bursts' wall time in which another process had the CPU. It is left out
     * of the times. */
    [SL_PREEMPTED_SHARE] = {"preempted_share", NULL, SL_QUANTITY_RATIO},
    /* The mean of the rounds' times over their median. Far from 1, ns_per_op misses a rare cost or noise. */
    [SL_MEAN_OVER_MEDIAN] = {"mean_over_median", NULL, SL_QUANTITY_RATIO},
    /* The baseline's time multiplied by the ratio, so that times shown side by side agree with their ratios.
     * Where there is no ratio, it is ns_per_op. */
    [SL_PAIRED_NS_PER_OP] = {"paired_ns_per_op", "paired ns/op", SL_QUANTITY_NS},
    /* From the group's first round to its last. An interval covers only what the machine did meanwhile. */
    [SL_SPREAD_SECONDS] = {"spread_seconds", NULL, SL_QUANTITY_RATE},
    /* The interval of ns_per_op, scaled to the paired time. */
    [SL_PAIRED_NS_LOW] = {"paired_ns_per_op_low", NULL, SL_QUANTITY_NS},
    [SL_PAIRED_NS_HIGH] = {"paired_ns_per_op_high", NULL, SL_QUANTITY_NS},
};
