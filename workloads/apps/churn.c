/* The life of a long-running store, in four stages. It makes `count` strings, replaces them at random while
 * their lengths drift from the input's shortest lines to its longest, drops nine strings in ten, and goes on
 * replacing the others. The holes that the old strings leave show as resident memory that is not live. */
#include <strlab/workload.h>

enum { SL_CHURN_COUNT, SL_CHURN_REPLACEMENTS, SL_CHURN_READ };

/* Lengths come from a sorted sample of the input's lines, through a window that slides along the sample. */
enum { SL_CHURN_LENGTHS = 1024, SL_CHURN_WINDOW = SL_CHURN_LENGTHS / 4 };
enum { SL_CHURN_KEEPS_ONE_IN = 10, SL_CHURN_POINTS = 100 };

static struct {
    uint32_t *lengths;
    const char *bytes; /* string number i starts at bytes + i, so the strings differ */
    sl_str *strings;
    size_t count, replacements;
    size_t kept, later_replacements; /* in the last stage */
    size_t between_points;           /* the operations from one report of memory to the next */
    uint64_t seed;
    sl_reading reading;
} sl_churn;

/* Sorts by insertion, because qsort may call malloc and so change the heap. */
static uint32_t *sl_churn_sample_lengths(const sl_text *text, sl_random *random)
{
    uint32_t *const lengths = (uint32_t *)sl_new_table(SL_CHURN_LENGTHS, sizeof *lengths);
    for (size_t i = 0; i < SL_CHURN_LENGTHS; i++) {
        const uint32_t len = sl_text_lines(text)[sl_random_below(random, text->line_count)].span.len;
        size_t at = i;
        for (; at > 0 && lengths[at - 1] > len; at--)
            lengths[at] = lengths[at - 1];
        lengths[at] = len;
    }
    return lengths;
}

static uint64_t sl_churn_prepare(const sl_job *job)
{
    sl_random random = {job->seed};
    const size_t count = job->values[SL_CHURN_COUNT].low;
    sl_churn.lengths = sl_churn_sample_lengths((const sl_text *)job->input, &random);
    const size_t size = count + sl_churn.lengths[SL_CHURN_LENGTHS - 1];
    char *const bytes = (char *)sl_new_table(size, 1);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(1 + sl_random_next(&random) % 255);
    sl_churn.bytes = bytes;
    sl_churn.strings = sl_new_handles(count);
    sl_churn.count = count;
    sl_churn.replacements = job->values[SL_CHURN_REPLACEMENTS].low;
    sl_churn.kept = (count - 1) / SL_CHURN_KEEPS_ONE_IN + 1;
    sl_churn.later_replacements = sl_churn.replacements / 10;
    sl_churn.seed = sl_random_next(&random);
    sl_churn.reading = (sl_reading)job->values[SL_CHURN_READ].low;
    const uint64_t operations =
        count + sl_churn.replacements + (count - sl_churn.kept) + sl_churn.later_replacements;
    sl_churn.between_points = operations / SL_CHURN_POINTS + 1;
    return operations;
}

/* The state of one pass. */
typedef struct sl_churn_life {
    sl_random random;
    uint64_t operations, checksum;
    size_t window; /* the index of the shortest length that a new string may have */
} sl_churn_life;

SL_INLINE void sl_churn_make(sl_churn_life *life, size_t index, sl_reading reading)
{
    const size_t len = sl_churn.lengths[life->window + sl_random_next(&life->random) % SL_CHURN_WINDOW];
    sl_str *const s = sl_at(sl_churn.strings, index);
    sl_must(sl_init(s, sl_bytes_of(sl_churn.bytes + index, len)));
    life->checksum += sl_consume(s, reading);
}

/* Picks one of `count` strings by the product of two uniform fractions. Low numbers come up often and the
 * highest hardly ever, so most strings die young and a few last, as in a real store. */
SL_INLINE size_t sl_churn_pick(sl_churn_life *life, size_t count)
{
    const uint64_t bits = sl_random_next(&life->random);
    return ((bits >> 32) * (bits & UINT32_MAX) >> 32) * count >> 32;
}

SL_INLINE void sl_churn_replace(sl_churn_life *life, size_t index, sl_reading reading)
{
    sl_drop(sl_at(sl_churn.strings, index));
    sl_churn_make(life, index, reading);
}

/* Counts an operation, and reports the memory at even steps and at the end of each stage. */
SL_INLINE void sl_churn_end_operation(sl_churn_life *life, bool ends_stage)
{
    life->operations++;
    if (SL_KEEPS_POINTS && (ends_stage || life->operations % sl_churn.between_points == 0))
        sl_report_memory("operations", (double)life->operations);
}

SL_INLINE uint64_t sl_churn_run(sl_reading reading)
{
    const size_t count = sl_churn.count, replacements = sl_churn.replacements;
    const uint64_t window_step = ((uint64_t)(SL_CHURN_LENGTHS - SL_CHURN_WINDOW) << 32) / replacements;
    sl_churn_life life = {{sl_churn.seed}, 0, 0, 0};
    sl_report_memory("operations", 0);
    for (size_t i = 0; i < count; i++) {
        sl_churn_make(&life, i, reading);
        sl_churn_end_operation(&life, i + 1 == count);
    }
    for (size_t i = 1; i <= replacements; i++) {
        life.window = (i * window_step + UINT32_MAX) >> 32;
        sl_churn_replace(&life, sl_churn_pick(&life, count), reading);
        sl_churn_end_operation(&life, i == replacements);
    }
    for (size_t i = 0, left = count - sl_churn.kept; i < count; i++) {
        if (i % SL_CHURN_KEEPS_ONE_IN == 0)
            continue;
        sl_drop(sl_at(sl_churn.strings, i));
        sl_churn_end_operation(&life, --left == 0);
    }
    for (size_t i = 1; i <= sl_churn.later_replacements; i++) {
        sl_churn_replace(&life, sl_churn_pick(&life, sl_churn.kept) * SL_CHURN_KEEPS_ONE_IN, reading);
        sl_churn_end_operation(&life, i == sl_churn.later_replacements);
    }
    for (size_t i = 0; i < count; i += SL_CHURN_KEEPS_ONE_IN)
        sl_audit(sl_at(sl_churn.strings, i));
    return life.checksum;
}

SL_PASS uint64_t sl_churn_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_churn.reading, sl_churn_run);
}

static void sl_churn_restore(void)
{
    for (size_t i = 0; i < sl_churn.count; i += SL_CHURN_KEEPS_ONE_IN)
        sl_drop(sl_at(sl_churn.strings, i));
}

SL_WORKLOAD(.name = "churn", .operation = "Make, replace or drop one of many strings whose lengths drift",
            .params = {SL_NUMBER_PARAM("count", "strings", "50000", 1, SL_COUNT_LIMIT),
                       SL_NUMBER_PARAM("replacements", "strings", "2000000", 1, SL_COUNT_LIMIT),
                       SL_READ_PARAM},
            .input = SL_INPUT_TEXT, .prepare = sl_churn_prepare, .pass = sl_churn_pass,
            .restore = sl_churn_restore, .activity = "replacing long-lived strings",
            .meanings = {{"count", "up to {} strings are alive"}, {"replacements", "{} are replaced"}});
