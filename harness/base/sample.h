/* The raw numbers of a timing. A burst is one uninterrupted timed stretch. A sample is the sum of the few
 * bursts that a string implementation runs in one round of measuring. To measure something new, add it to
 * sl_burst, sl_sample_column and sl_add_to_sample, set it in worker/burst.c, and give it a result field in
 * base/fields.h. */
#ifndef SL_BASE_SAMPLE_H
#define SL_BASE_SAMPLE_H

#include <stddef.h>
#include <stdint.h>

typedef struct sl_burst {
    uint64_t passes; /* how many times the workload's timed loop, or a user's program, was run */
    uint64_t ns;
    uint64_t cpu_ns;
    uint64_t preempted_ns; /* the time when another process had the CPU, which is not part of `ns` */
    uint64_t faults;
    uint64_t collections;
    uint64_t instructions; /* this and `cycles` are 0 where the CPU's counters are not allowed */
    uint64_t cycles;
    uint64_t spent_ns; /* the first thread's CPU time, including untimed work between passes; not stored */
} sl_burst;

/* Columns are stored in this order, so a new column goes last. Older results read it as 0. */
typedef enum sl_sample_column {
    SL_SAMPLE_PASSES,
    SL_SAMPLE_NS,
    SL_SAMPLE_CPU_NS,
    SL_SAMPLE_PREEMPTED_NS,
    SL_SAMPLE_FAULTS,
    SL_SAMPLE_COLLECTIONS,
    SL_SAMPLE_INSTRUCTIONS,
    SL_SAMPLE_CYCLES,
    SL_SAMPLE_COLUMN_COUNT
} sl_sample_column;

typedef struct sl_sample {
    uint64_t column[SL_SAMPLE_COLUMN_COUNT];
} sl_sample;

static inline void sl_add_to_sample(sl_sample *sample, const sl_burst *burst)
{
    sample->column[SL_SAMPLE_PASSES] += burst->passes;
    sample->column[SL_SAMPLE_NS] += burst->ns;
    sample->column[SL_SAMPLE_CPU_NS] += burst->cpu_ns;
    sample->column[SL_SAMPLE_PREEMPTED_NS] += burst->preempted_ns;
    sample->column[SL_SAMPLE_FAULTS] += burst->faults;
    sample->column[SL_SAMPLE_COLLECTIONS] += burst->collections;
    sample->column[SL_SAMPLE_INSTRUCTIONS] += burst->instructions;
    sample->column[SL_SAMPLE_CYCLES] += burst->cycles;
}

/* Returns -1, 0 or 1, as a comparison function for sorting does. A NAN equals everything. */
static inline int sl_compare_numbers(double first, double second)
{
    return (first > second) - (first < second);
}

/* Sorts `values` in place and returns a quantile of them, such as the median for a `fraction` of 0.5. It
 * interpolates between neighbouring values, and returns NAN if there are none. */
double sl_quantile(double *values, size_t count, double fraction);

#endif
