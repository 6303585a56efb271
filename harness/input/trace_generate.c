/* Generates the default trace (a text file of string operations) for the `replay` benchmark. The trace
 * imitates a server that loops over a few common ways of using strings, such as parsing a setting or joining
 * a path. */
#include "input/trace.h"

#include <strlab/workload/random.h>

enum { STEPS = 20000, LONG_LIVED_STRINGS = 64, SHORTEST_LOOP = 8, LONGEST_LOOP = 40 };

/* Strings numbered below LONG_LIVED_STRINGS last for the whole trace. LINE to RESULT are short-lived. */
enum { LINE = LONG_LIVED_STRINGS, KEY, VALUE, RESULT };

typedef struct generator {
    GString *text;
    sl_random random;
    unsigned steps;
} generator;

G_GNUC_PRINTF(2, 3) static void write_step(generator *g, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(g->text, format, arguments);
    va_end(arguments);
    g_string_append_c(g->text, '\n');
    g->steps++;
}

static unsigned random_between(generator *g, unsigned low, unsigned high)
{
    return low + (unsigned)sl_random_below(&g->random, high - low + 1);
}

/* Returns mostly the lengths of words, sometimes of sentences, and rarely of documents. */
static unsigned random_length(generator *g)
{
    const unsigned percent = random_between(g, 1, 100);
    return percent <= 75   ? random_between(g, 1, 20)
           : percent <= 97 ? random_between(g, 21, 100)
                           : random_between(g, 101, 2000);
}

static unsigned random_long_lived(generator *g)
{
    return (unsigned)sl_random_skewed(&g->random, LONG_LIVED_STRINGS);
}

static void imitate_parse_setting(generator *g)
{
    const unsigned key = random_between(g, 2, 18), value = random_length(g), kept = random_long_lived(g);
    write_step(g, "create %d %u", LINE, key + 1 + value);
    write_step(g, "slice %d %d 0 %u", KEY, LINE, key);
    write_step(g, "slice %d %d %u %u", VALUE, LINE, key + 1, value);
    write_step(g, "drop %d", LINE);
    write_step(g, "hash %d", KEY);
    write_step(g, "equal %d %u", KEY, kept);
    write_step(g, "drop %u", kept);
    write_step(g, "move %u %d", kept, VALUE);
    write_step(g, "drop %d", KEY);
}

static void imitate_pass_by_value(generator *g)
{
    write_step(g, "copy %d %u", VALUE, random_long_lived(g));
    write_step(g, "read %d", VALUE);
    write_step(g, "compare %d %u", VALUE, random_long_lived(g));
    write_step(g, "drop %d", VALUE);
}

static void imitate_join_path(generator *g)
{
    write_step(g, "create %d \"/\"", KEY);
    write_step(g, "create %d %u", VALUE, random_between(g, 3, 14));
    write_step(g, "concat %d %u %d %d", RESULT, random_long_lived(g), KEY, VALUE);
    write_step(g, "read %d", RESULT);
    write_step(g, "drop %d", RESULT);
    write_step(g, "drop %d", VALUE);
    write_step(g, "drop %d", KEY);
}

static void imitate_build_message(generator *g)
{
    write_step(g, "create %d \"\"", RESULT);
    write_step(g, "reserve %d 48", RESULT);
    for (int field = 0; field < 3; field++)
        write_step(g, "append %d %u", RESULT, random_between(g, 1, 24));
    write_step(g, "read %d", RESULT);
    write_step(g, "drop %d", RESULT);
}

static void imitate_edit_copy(generator *g)
{
    write_step(g, "copy %d %u", VALUE, random_long_lived(g));
    write_step(g, "splice %d 0 1 %u", VALUE, random_between(g, 1, 4));
    write_step(g, "read %d", VALUE);
    write_step(g, "assign %d %u", VALUE, random_long_lived(g));
    write_step(g, "read %d", VALUE);
    write_step(g, "drop %d", VALUE);
}

GBytes *sl_trace_generate(uint64_t seed)
{
    static void (*const idioms[])(generator *) = {imitate_parse_setting, imitate_pass_by_value,
                                                  imitate_join_path, imitate_build_message,
                                                  imitate_edit_copy};
    generator g = {.text = g_string_new(SL_TRACE_HEADER "\n"), .random = {seed}};
    for (unsigned kept = 0; kept < LONG_LIVED_STRINGS; kept++)
        write_step(&g, "create %u %u", kept, random_length(&g));
    for (size_t loop = 0; g.steps < STEPS; loop++)
        for (unsigned left = random_between(&g, SHORTEST_LOOP, LONGEST_LOOP); left > 0; left--)
            idioms[loop % G_N_ELEMENTS(idioms)](&g);
    g_string_append(g.text, "end\n");
    return g_string_free_to_bytes(g.text);
}
