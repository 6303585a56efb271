/* Takes the same seeded steps on a few strings of each class and on as many std::strings. */
#include <stdio.h>

#include <strlab/workload/random.h>

#include "any_design.hpp"
#include "steps.hpp"
#include "strings.hpp"

/* The linker sends this program's own calls here, and those of the C++ library to malloc as usual. */
static long allocations_until_failure = -1;

static bool allocation_fails()
{
    return allocations_until_failure >= 0 && allocations_until_failure-- == 0;
}

extern "C" {
void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size)
{
    return allocation_fails() ? nullptr : __real_malloc(size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return allocation_fails() ? nullptr : __real_realloc(block, size);
}
}

namespace
{

constexpr size_t pool_size = 3, rounds = 20;

struct choice {
    size_t step, s, t;
    size_t text_owner, text_at; /* an owner of pool_size means `outside` */
    std::string outside;
    numbers arguments;
};

template <class S> struct pool {
    S strings[pool_size];

    /* The result, or the kind of exception. */
    std::string perform(const choice &chosen)
    {
        const char *const text =
            chosen.text_owner < pool_size ? strings[chosen.text_owner].c_str() : chosen.outside.c_str();
        scene<S> here{chosen.arguments, strings[chosen.s], strings[chosen.t], text + chosen.text_at};
        std::string result;
        try {
            here.step(chosen.step, &result);
        } catch (const std::out_of_range &) {
            return "out_of_range";
        } catch (const std::length_error &) {
            return "length_error";
        } catch (const std::bad_alloc &) {
            return "bad_alloc";
        }
        return result;
    }
};

using model = pool<std::string>;

const char *text_of_step(size_t index)
{
    std::string unused;
    return scene<std::string>{{}, unused, unused, ""}.step(index, nullptr);
}

/* Lengths lie on both sides of every limit of the designs, and of the buffers of the class. */
size_t any_length(sl_random &chance)
{
    static const size_t around[] = {1, 1, 4, 8, 15, 23, 39, 127, 128, 254, 256, 1024};
    return around[sl_random_below(&chance, std::size(around))] + sl_random_below(&chance, 3) - 1;
}

/* Few kinds of byte, so that searches succeed and strings share their start. */
char any_byte(sl_random &chance)
{
    return "aaaaaaaaaaaabbb\xff"[sl_random_below(&chance, 17)];
}

std::string any_text(sl_random &chance)
{
    std::string text(any_length(chance), 'a');
    for (size_t i = 0; i < text.size(); i += 1 + i / 32)
        text[i] = any_byte(chance);
    return text;
}

choice choose(sl_random &chance, const model &expected, size_t step)
{
    const auto up_to = [&](size_t most) -> size_t { return sl_random_below(&chance, most + 1); };
    const auto within = [&](size_t most) { return up_to(2) ? up_to(most) : up_to(1) * most; };
    choice chosen{step, up_to(pool_size - 1), up_to(pool_size - 1), up_to(pool_size), 0, any_text(chance),
                  {}};
    const size_t size = expected.strings[chosen.s].size();
    const size_t text_size =
        chosen.text_owner < pool_size ? expected.strings[chosen.text_owner].size() : chosen.outside.size();
    chosen.text_at = within(text_size);
    const size_t i = within(size);
    chosen.arguments = {up_to(7)   ? within(size)
                        : up_to(1) ? size + 1
                                   : SIZE_MAX,
                        up_to(3) ? up_to(size + 1) : SIZE_MAX,
                        i,
                        i + within(size - i),
                        within(text_size - chosen.text_at),
                        any_length(chance),
                        any_byte(chance)};
    return chosen;
}

/* Comparing every pair finds bytes left behind in a handle's padding. */
template <class S> bool agree(const pool<S> &actual, const model &expected)
{
    for (size_t a = 0; a < pool_size; a++) {
        const S &s = actual.strings[a];
        const std::string &wanted = expected.strings[a];
        if (s.size() != wanted.size() || s.capacity() < s.size() ||
            memcmp(s.c_str(), wanted.c_str(), s.size() + 1) != 0 || s != S(wanted))
            return false;
        for (size_t b = 0; b < pool_size; b++)
            if (sign(s.compare(actual.strings[b])) != sign(wanted.compare(expected.strings[b])))
                return false;
    }
    return true;
}

/* Fails each allocation of a step in turn, until the step gets through. */
template <class S>
bool perform_with_failures(pool<S> &actual, const model &before, const choice &chosen, std::string &result,
                           size_t &failures)
{
    for (long allowed = 0;; allowed++) {
        allocations_until_failure = allowed;
        result = actual.perform(chosen);
        allocations_until_failure = -1;
        if (result != "bad_alloc")
            return true;
        failures++;
        if (!agree(actual, before))
            return false;
    }
}

void compare_with_std_string(const char *name, bool fails_allocations)
{
    using S = strlab::string_over<any_design>;
    sl_random chance = {fails_allocations ? 2u : 1u};
    size_t steps = 0, failures = 0;
    while (text_of_step(steps))
        steps++;
    pool<S> actual;
    model expected;
    for (size_t turn = 0; turn < 2 * rounds * steps; turn++) {
        const size_t renewed = sl_random_below(&chance, 4 * pool_size);
        for (size_t i = 0; i < pool_size; i++)
            if (i == renewed || expected.strings[i].size() > 4096)
                actual.strings[i] = S(expected.strings[i] = any_text(chance));
        if (renewed == pool_size) {
            actual.strings[0] = actual.strings[1];
            expected.strings[0] = expected.strings[1];
        }
        /* Every step comes in its turn, after one that is picked at random. */
        const choice chosen =
            choose(chance, expected, turn % 2 ? turn / 2 % steps : sl_random_below(&chance, steps));
        std::string result;
        bool same = true;
        if (fails_allocations)
            same = perform_with_failures(actual, expected, chosen, result, failures);
        else
            result = actual.perform(chosen);
        same = same && result == expected.perform(chosen) && agree(actual, expected);
        if (!same)
            printf("\n%s\nturn %zu: %s\n", name, turn, text_of_step(chosen.step));
        CU_ASSERT(same);
        if (!same)
            return;
    }
    CU_ASSERT(!fails_allocations || failures > 10 * rounds);
}

template <class S> void with_memory()
{
    any_design::become(static_cast<S *>(nullptr));
    compare_with_std_string(__PRETTY_FUNCTION__, false);
}

template <class S> void without_memory()
{
    any_design::become(static_cast<S *>(nullptr));
    compare_with_std_string(__PRETTY_FUNCTION__, true);
}

void every_member_agrees_with_std_string()
{
    FOR_EACH_STRING(with_memory);
}

void a_failed_allocation_changes_nothing()
{
    FOR_EACH_STRING(without_memory);
}

} // namespace

SL_TEST_MAIN("differential", SL_TEST(every_member_agrees_with_std_string),
             SL_TEST(a_failed_allocation_changes_nothing))
