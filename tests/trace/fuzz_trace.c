/* A libFuzzer target for the trace decoder. Any input must be refused with a line number, or replay
 * correctly. */
#include "input/trace.h"
#include "input/trace_parser.h"
#include "transcript.h"
#include <strlab/workload/table.h>

enum { LONGEST_TRIED = 1 << 16 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Returns whether the input has a number that could be a long but valid length, which would only slow the
 * fuzzer. Numbers over the limit are still tried. */
static bool has_slow_length(const char *data, size_t size)
{
    for (size_t at = 0; at < size; at++) {
        if (!g_ascii_isdigit(data[at]) || (at > 0 && g_ascii_isalnum(data[at - 1])))
            continue;
        const char *const newline = memchr(data + at, '\n', size - at);
        sl_trace_line line = {data + at, newline ? newline : data + size};
        uint64_t number = 0;
        if (sl_trace_read_number(&line, "", &number, NULL) && number > LONGEST_TRIED &&
            number <= SL_STRING_LIMIT)
            return true;
    }
    return false;
}

static void keep_longest(uint64_t length, void *longest)
{
    *(uint64_t *)longest = MAX(*(uint64_t *)longest, length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (has_slow_length((const char *)data, size))
        return 0;
    g_autoptr(GBytes) text = g_bytes_new_static(data, size);
    g_autoptr(GError) error = NULL;
    uint64_t longest = 0;
    g_autoptr(GBytes) decoded = sl_trace_decode_with_lengths(text, "t", keep_longest, &longest, &error);
    if (!decoded) {
        g_assert_true(g_str_has_prefix(error->message, "t:") && g_ascii_isdigit(error->message[2]));
        g_assert_true(g_str_is_ascii(error->message));
        return 0;
    }
    g_assert_true(!error && longest <= SL_STRING_LIMIT);
    if (longest <= LONGEST_TRIED) {
        g_autoptr(GString) copied = g_string_new(NULL);
        g_autoptr(GString) shared = g_string_new(NULL);
        g_assert_true(sl_transcribe(decoded, false, copied) == sl_transcribe(decoded, true, shared));
        g_assert_true(g_string_equal(copied, shared));
    }
    return 0;
}
