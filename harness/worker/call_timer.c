/* Wraps each slot (function) in the table of a strategy (string implementation) in one that reads the clock
 * before and after the call. Neither the strategy nor the workload is compiled differently for this, so any
 * plugin and any workload can be timed call by call. */
#include "worker/call_timer.h"

#include "os/counters.h"
#include <strlab/workload/table.h>

static sl_strategy real;
static bool is_timing;

/* Each thread takes a histogram at its first timed call, so that threads share no counter. */
static sl_latency histograms[SL_MAX_THREADS];
static unsigned histograms_taken;
static _Thread_local sl_latency *own_histogram;

static uint64_t start_call(void)
{
    return is_timing ? sl_clock_ns(CLOCK_MONOTONIC) : 0;
}

static void end_call(uint64_t start)
{
    if (!is_timing)
        return;
    const uint64_t ns = sl_clock_ns(CLOCK_MONOTONIC) - start;
    if (!own_histogram)
        own_histogram =
            &histograms[__atomic_fetch_add(&histograms_taken, 1, __ATOMIC_RELAXED) % SL_MAX_THREADS];
    sl_latency_add_call(own_histogram, ns);
}

/* The slots that work on strings: the type of the result, the name, the parameters, and the arguments. */
// clang-format off
#define SLOTS_WITH_A_RESULT(X) \
    X(sl_status, init, (sl_str *s, sl_bytes from), (s, from)) \
    X(sl_status, copy, (sl_str *s, const sl_str *from), (s, from)) \
    X(sl_bytes, view, (const sl_str *s), (s)) \
    X(sl_status, splice, (sl_str *s, size_t at, size_t removed, sl_bytes inserted), (s, at, removed, inserted)) \
    X(size_t, length, (const sl_str *s), (s)) \
    X(size_t, capacity, (const sl_str *s), (s)) \
    X(sl_status, reserve, (sl_str *s, size_t capacity), (s, capacity)) \
    X(sl_status, append, (sl_str *s, sl_bytes tail), (s, tail)) \
    X(sl_status, set_byte, (sl_str *s, size_t at, char byte), (s, at, byte)) \
    X(sl_status, slice, (sl_str *s, const sl_str *from, size_t at, size_t len), (s, from, at, len)) \
    X(sl_status, concat, (sl_str *s, const sl_str *const *parts, size_t count), (s, parts, count)) \
    X(bool, equal, (const sl_str *a, const sl_str *b), (a, b)) \
    X(int, compare, (const sl_str *a, const sl_str *b), (a, b)) \
    X(uint64_t, hash, (const sl_str *s), (s)) \
    X(sl_bytes, chunk, (const sl_str *s, size_t at), (s, at)) \
    X(sl_status, from_cstr, (sl_str *s, const char *text), (s, text)) \
    X(sl_status, borrow, (sl_str *s, sl_bytes from), (s, from)) \
    X(sl_status, to_cstr, (sl_cstr *out, const sl_str *from), (out, from)) \
    X(sl_status, init_local, (sl_str *s, sl_bytes from, sl_scratch *scratch), (s, from, scratch)) \
    X(sl_status, concat_local, (sl_str *s, const sl_str *const *parts, size_t count, sl_scratch *scratch), (s, parts, count, scratch)) \
    X(sl_status, buffer_init, (sl_buffer *b), (b)) \
    X(sl_status, buffer_from, (sl_buffer *b, const sl_str *from), (b, from)) \
    X(sl_status, buffer_append, (sl_buffer *b, sl_bytes tail), (b, tail)) \
    X(sl_status, buffer_set_byte, (sl_buffer *b, size_t at, char byte), (b, at, byte)) \
    X(sl_bytes, buffer_view, (const sl_buffer *b), (b)) \
    X(size_t, buffer_capacity, (const sl_buffer *b), (b)) \
    X(sl_status, buffer_to_string, (sl_str *s, const sl_buffer *from), (s, from)) \
    X(sl_status, buffer_freeze, (sl_str *s, sl_buffer *from), (s, from)) \
    X(sl_status, buffer_from_local, (sl_buffer *b, const sl_str *from, sl_scratch *scratch), (b, from, scratch)) \
    X(sl_status, append_string, (sl_str *s, const sl_str *tail), (s, tail)) \
    X(const char *, c_str, (const sl_str *s), (s)) \
    X(sl_status, expose, (sl_str *s), (s)) \
    X(sl_status, truncate, (sl_str *s, size_t len), (s, len)) \
    X(sl_status, assign, (sl_str *s, const sl_str *from), (s, from))
#define SLOTS_WITHOUT_A_RESULT(X) \
    X(void, drop, (sl_str *s), (s)) \
    X(void, move, (sl_str *s, sl_str *from), (s, from)) \
    X(void, buffer_drop, (sl_buffer *b), (b)) \
    X(void, move_assign, (sl_str *s, sl_str *from), (s, from))
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists of parameters
#define DEFINE_TIMER(type, slot, parameters, arguments) \
    static type time_##slot parameters                  \
    {                                                   \
        const uint64_t start = start_call();            \
        type const result = real.slot arguments;        \
        end_call(start);                                \
        return result;                                  \
    }
#define DEFINE_VOID_TIMER(type, slot, parameters, arguments) \
    static type time_##slot parameters                       \
    {                                                        \
        const uint64_t start = start_call();                 \
        real.slot arguments;                                 \
        end_call(start);                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

SLOTS_WITH_A_RESULT(DEFINE_TIMER)
SLOTS_WITHOUT_A_RESULT(DEFINE_VOID_TIMER)

/* `each_chunk` calls back into the workload, whose time is not the strategy's. So the clock stops during each
 * callback, and each step from one chunk to the next counts as a call. */
typedef struct chunk_walk {
    sl_chunk_visitor visit;
    void *context;
    uint64_t start;
} chunk_walk;

static bool visit_untimed(void *data, sl_bytes chunk)
{
    chunk_walk *const walk = data;
    end_call(walk->start);
    const bool goes_on = walk->visit(walk->context, chunk);
    walk->start = start_call();
    return goes_on;
}

static bool time_each_chunk(const sl_str *s, sl_chunk_visitor visit, void *context)
{
    chunk_walk walk = {visit, context, start_call()};
    const bool visited_all = real.each_chunk(s, visit_untimed, &walk);
    end_call(walk.start);
    return visited_all;
}

/* A slot that the strategy leaves empty stays empty, so that the workload uses the same default for it. */
#define INSTALL_TIMER(type, slot, ...) timed.slot = real.slot ? time_##slot : NULL;

const sl_strategy *sl_wrap_slots_in_timers(const sl_strategy *strategy)
{
    static sl_strategy timed;
    timed = real = *strategy;
    SLOTS_WITH_A_RESULT(INSTALL_TIMER)
    SLOTS_WITHOUT_A_RESULT(INSTALL_TIMER)
    timed.each_chunk = real.each_chunk ? time_each_chunk : NULL;
    return &timed;
}

void sl_set_call_timing(bool is_on)
{
    is_timing = is_on;
}

void sl_collect_call_times(sl_latency *total)
{
    for (unsigned i = 0; i < histograms_taken && i < SL_MAX_THREADS; i++)
        sl_latency_merge(total, &histograms[i]);
}
