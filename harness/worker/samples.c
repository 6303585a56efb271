/* Generates the strings for the microbenchmarks: distinct, seeded, and spread evenly over a range of
 * lengths. */
#include <sys/param.h>

#include <strlab/workload/samples.h>

enum { STRIDE = 4, MOST_SAMPLES = 256 };

/* Writes the first STRIDE bytes of string number `index`. Those bytes are the index in base 255, with each
 * digit scrambled by the digits before it, so that the strings all differ. */
static void write_unique_start(char *to, uint64_t index, uint64_t seed)
{
    sl_random scrambler = {seed};
    for (size_t i = 0; i < STRIDE; i++, index /= 255) {
        const uint64_t digit = (index + sl_random_below(&scrambler, 255)) % 255;
        to[i] = (char)(digit + 1);
        scrambler.state += digit;
    }
}

/* Makes `count` strings, which all differ if they are long enough. The strings are overlapping windows on one
 * buffer. The memory needed is therefore about their count plus the longest length. */
const sl_bytes *sl_new_distinct_bytes(sl_value length, size_t count, uint64_t seed)
{
    const size_t starts = count + length.high / STRIDE + 1;
    char *const buffer = sl_new_table(starts, STRIDE);
    for (size_t i = 0; i < starts; i++)
        write_unique_start(buffer + i * STRIDE, i, seed);

    sl_bytes *const strings = sl_new_table(count, sizeof *strings);
    sl_random random = {seed};
    const uint64_t span = length.high - length.low + 1;
    for (size_t i = 0; i < count; i++) {
        const size_t other = sl_random_below(&random, i + 1);
        strings[i] = sl_bytes_of(buffer + i * STRIDE, strings[other].len);
        strings[other].len = length.low + (2 * i + 1) * span / (2 * count);
    }
    return strings;
}

/* Returns how many strings to make: 8 for one length, up to 256 for a range, and about 64 MiB at most. */
static size_t sample_count(sl_value length)
{
    const uint64_t span = length.high - length.low + 1;
    const size_t wanted = span == 1 ? 8 : span <= MOST_SAMPLES ? MOST_SAMPLES / span * span : MOST_SAMPLES;
    const size_t affordable = ((size_t)64 << 20) / (length.high + 1) + 1;
    return MIN(wanted, affordable);
}

/* Makes the strings, and the order in which a pass (one call of the timed loop) visits them. Each visit is an
 * operation, and makes about `calls` string calls. */
sl_samples sl_new_samples(sl_value length, uint64_t seed, size_t calls)
{
    /* 1,200 divides evenly into the blocks of an allocator that packs small strings. */
    const bool mixed = length.low != length.high;
    const size_t most = mixed ? 32768 : 1200, work_in_a_pass = mixed ? 4000000 : 200000;
    const size_t work = (length.low + length.high) / 2 + 64 * calls;
    /* One call may take constant time at any length, so a pass needs enough of them to hide its overhead. */
    const size_t fewest = calls == 1 ? MIN(256, ((size_t)16 << 20) / work) : 1;
    const size_t affordable = work_in_a_pass / work > fewest ? work_in_a_pass / work : fewest;
    const size_t count = sample_count(length), wanted = MIN(affordable, most);
    const size_t operations = wanted < count ? count : wanted / count * count;

    uint8_t *const order = sl_new_table(operations, 1);
    sl_random random = {~seed};
    for (size_t i = 0; i < operations; i++) {
        const size_t other = mixed ? sl_random_below(&random, i + 1) : i;
        order[i] = order[other];
        order[other] = (uint8_t)(i % count);
    }
    return (sl_samples){sl_new_distinct_bytes(length, count, seed), count, order, operations};
}
