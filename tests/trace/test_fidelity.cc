/* Tests that replaying a trace allocates as the recorded program did. Seeded random programs run on
 * std::string and again on recorded_string, and their traces are then replayed on the strategy that wraps
 * std::string. */
#include <strlab/record.h>

#include "members.hpp"
#include "recording.h"
#include "support/suite.h"

extern "C" {
#include "input/trace.h"
}

#define SL_INLINE_DISPATCH
#include "../../strategies/peers/std_string.cc"
#include "../../workloads/apps/replay.c"

namespace
{

struct heap_figures {
    size_t allocations, held, peak;
} heap;

constexpr size_t member_count = std::size(members<std::string>), calls = 150;
sources inputs;
std::vector<void *> tables;
size_t favourite, calls_made;
const char *last_call;

/* Every third call is of the member under test. The other calls put the strings into varied states. */
template <typename S> bool run_program()
{
    sl_random random = {favourite};
    const auto below = [&](size_t limit) { return sl_random_next(&random) % limit; };
    S strings[3];
    for (size_t i = 0; i < calls_made; i++) {
        const size_t target = below(3), size = strings[target].size(), at = below(size + 1);
        const member<S> &chosen = members<S>[i % 3 == 2 ? favourite : below(member_count)];
        last_call = chosen.source;
        chosen.run({strings[target], strings[(target + 1 + below(2)) % 3], at, below(size - at + 1),
                    below(below(2) ? 40 : sources::longest), inputs});
    }
    return true;
}

heap_figures replay(const char *trace)
{
    g_autoptr(GBytes) text = g_bytes_new_static(trace, strlen(trace));
    g_autoptr(GError) error = nullptr;
    g_autoptr(GBytes) decoded = sl_trace_decode(text, "t", &error);
    g_assert_no_error(error);
    sl_job job = {};
    job.input = g_bytes_get_data(decoded, nullptr);
    sl_this_workload.prepare(&job);
    heap = {};
    sl_this_workload.pass(0);
    const heap_figures figures = heap;
    for (; !tables.empty(); tables.pop_back())
        g_free(tables.back());
    return figures;
}

bool replay_agrees(size_t call_count)
{
    calls_made = call_count;
    heap = {};
    run_program<std::string>();
    const heap_figures native = heap;
    g_autofree char *trace = sl_recording_of(run_program<strlab::recorded_string>, false);
    const heap_figures replayed = replay(trace);
    return replayed.allocations == native.allocations && replayed.peak == native.peak;
}

void every_member_replays_with_its_allocations_and_peak()
{
    for (favourite = 0; favourite < member_count; favourite++) {
        const bool agrees = replay_agrees(calls);
        CU_ASSERT(agrees);
        if (agrees)
            continue;
        size_t count = 1;
        while (replay_agrees(count))
            count++;
        g_printerr("program %zu departs at call %zu, %s\n", favourite, count, last_call);
    }
}

} // namespace

/* Each block starts with its size. */
void *operator new(size_t size)
{
    size_t *const block = static_cast<size_t *>(g_malloc(size + sizeof(max_align_t)));
    heap.allocations++;
    heap.held += *block = size;
    heap.peak = std::max(heap.peak, heap.held);
    return reinterpret_cast<max_align_t *>(block) + 1;
}

void operator delete(void *start) noexcept
{
    if (!start)
        return;
    void *const block = static_cast<max_align_t *>(start) - 1;
    heap.held -= *static_cast<size_t *>(block);
    g_free(block);
}

void operator delete(void *start, size_t) noexcept
{
    operator delete(start);
}

void sl_give_up(sl_status status)
{
    g_error("the replay gave up with status %d", status);
}

void *sl_new_table(size_t count, size_t size)
{
    return tables.emplace_back(g_malloc0_n(count, size));
}

sl_str *sl_new_handles(size_t count)
{
    return static_cast<sl_str *>(sl_new_table(count, sizeof(sl_str)));
}

SL_TEST_MAIN("fidelity", SL_TEST(every_member_replays_with_its_allocations_and_peak))
